"""Two senses of a word never assert one link, and a word's only synset is linked by default."""

import harld
from tests.support.sites import ANIMAL, DEVICE, publish


def asserted(site, word="mouse"):
    return [
        [link.synset for link in sense.links if link.asserted] for sense in harld.show(site, word)
    ]


def test_of_two_senses_with_one_synset_only_one_asserts_it(site):
    publish(site, {"mouse-0": ANIMAL, "mouse-1": f"lemming {ANIMAL}"}, language="en")
    assert sorted(asserted(site)) == [[], ["02330245-n"]]
    assert not any(sense.types for sense in harld.show(site, "mouse"))


def test_a_corrected_link_is_taken_from_the_other_sense(site):
    publish(site, senses := {"mouse-0": ANIMAL, "mouse-1": DEVICE}, language="en")
    (site / "corrections.tsv").write_text("mouse-n-1\tlink\t02330245-n\n")
    publish(site, senses, language="en")
    assert asserted(site) == [[], ["02330245-n"]]


def test_an_only_synset_is_linked_unless_the_members_speak_against_it(site):
    senses = {"gastritis-0": "dyspepsia reflux xqzt", "aardvark-0": DEVICE}
    publish(site, senses, language="en")
    assert asserted(site, "gastritis") != [[]] and asserted(site, "aardvark") == [[]]
