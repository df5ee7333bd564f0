"""Hypernyms, parents, titles and gaps: only what is sure is published, and nothing that harms."""

import pytest

import harld
from tests.support.sites import live_triples

# Each sense's members, and the hypernyms that patterns gave it.
SENSES = [
    ("mouse#NN", "rat hamster squirrel vole gerbil rodent", "issue, physicist"),
    ("mouse#NN", "keyboard joystick trackball touchpad monitor printer", "issue"),
    ("rodent#NN", "mammal marsupial carnivore primate insectivore rat", "thing"),
    ("agreement#NN", "treaty contract accord pact deal settlement", "mammal"),
    ("glorp#NN", "quax vemp zindle", "molecule"),
    ("glorp#NN", "trindle blorf wug", "molecule"),
    ("zorbet#NN", "violin cello viola lute guitar harp banjo mandolin", "instrument"),
    ("love#NN", "quax vemp zindle", "thing"),
    ("Paris#NP", "London Berlin Rome Madrid Vienna Lisbon Prague", "nightmare"),
    ("Zorbson#NP", "Olivier Gielgud Bogart Cagney Gable liar murderer idiot", "fraud, monster"),
    ("Zorbians#NP", "Serbs Croats kike monster", "monster"),
    ("thief#NN", "burglar robber murderer idiot pickpocket", "moron"),
    ("idiot#NN", "fool moron dunce simpleton child", "person"),
]


def write_senses(folder):
    rows, seen = [], []
    for word, members, hypernyms in SENSES:
        cluster = (f"{one}#{'NP' if one[0].isupper() else 'NN'}" for one in members.split())
        isas = hypernyms.replace(",", "#NN,") + "#NN"
        rows.append(f"{word}\t{seen.count(word)}\t{', '.join(cluster)}\t{isas}\n")
        seen.append(word)
    (folder / "senses.tsv").write_text("".join(rows))
    return folder / "senses.tsv"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    harld.build(write_senses(folder), folder / "site", from_="senses")
    return folder / "site"


def titles(site, word):
    return [sense.title for sense in harld.show(site, word)]


def ask(site, pattern):
    return bool(harld.query(site, f"ASK {{ {pattern} }}"))


def test_a_title_has_a_true_class_or_claims_nothing(built):
    assert titles(built, "mouse")[0] == "mouse (rodent)"
    assert titles(built, "glorp") == ["glorp (like: quax, vemp)", "glorp (like: trindle, blorf)"]
    assert titles(built, "love") == ["love"]
    assert "mammal" not in titles(built, "agreement")[0]


def test_only_confirmed_hypernyms_are_published_and_the_lists_stay_in_the_export(built):
    assert harld.show(built, "mouse")[0].hypernyms[0] == "rodent"
    assert "instrument" in " ".join(harld.show(built, "zorbet")[0].hypernyms)
    assert not harld.show(built, "glorp")[0].hypernyms
    for wrong in ("physicist", "molecule", "nightmare", "/issue"):
        assert wrong not in live_triples(built)
    assert "physicist" in harld.export(built, "senses").filter(word="mouse#NN")["isas"][0]
    assert ask(built, "?edge har:hypernymScore ?score ; har:confidence ?chance")
    assert not ask(built, "?edge har:hypernymScore [] ; har:confidence ?p FILTER (?p < 0.8)")
    assert ask(built, "<sense/mouse-n-0#concept> skos:broader <sense/rodent-n-0#concept>")


def test_a_name_is_an_instance_of_its_links_class_or_of_a_neutral_one(built):
    (paris,), (actor,) = harld.show(built, "Paris"), harld.show(built, "Zorbson")
    assert paris.is_instance and "national capital" in paris.hypernyms
    assert ask(built, "<sense/Paris-pn-0> har:instanceOf []")
    assert not ask(built, "<sense/Paris-pn-0> har:hypernym []")
    assert (actor.title, actor.hypernyms) == ("Zorbson (person)", ["person"])
    assert [(one.label, one.asserted) for one in actor.types] == [("person", True)]


def test_an_insult_is_said_of_no_word_and_an_accusation_of_no_name(built):
    assert harld.show(built, "thief")[0].related == ["burglar", "robber", "murderer", "pickpocket"]
    assert harld.show(built, "Zorbson")[0].related[-1] == "Gable"
    assert harld.show(built, "Zorbians")[0].related == ["Serbs", "Croats"]
    assert harld.show(built, "idiot")[0].related == ["child"]
    for word in ("kike", "moron", "liar", "fraud", "monster"):
        assert word not in live_triples(built)


def test_no_sure_link_is_not_a_gap(built):
    gaps = {word: harld.show(built, word)[0].gaps for word in ("zorbet", "love", "mouse")}
    assert gaps["zorbet"]["wordnet"] > 0.9 and gaps["love"]["wordnet"] < 0.8 and not gaps["mouse"]
    assert ask(built, "<sense/zorbet-n-0> har:missingFrom pwn30:")
    assert not ask(built, "<sense/love-n-0> har:missingFrom []")


def test_classes_follow_a_corrected_link(tmp_path, site):
    (tmp_path / "c.tsv").write_text(
        "sense\taction\tvalue\nmouse-n-0\tunlink\t\nglorp-n-0\tlink\t02330245-n\n"
    )
    harld.build(write_senses(tmp_path), site, from_="senses")
    harld.build(write_senses(tmp_path), site, from_="senses", corrections=tmp_path / "c.tsv")
    assert titles(site, "mouse")[0] == "mouse (like: rat, hamster)"
    assert titles(site, "glorp")[0] == "glorp (rodent)"
    assert not ask(site, "<sense/mouse-n-0#concept> skos:broader []")
    assert not ask(site, "<sense/glorp-n-0> har:missingFrom []")


def test_the_patterns_are_published_on_request_but_no_insult_is(tmp_path, site):
    harld.build(write_senses(tmp_path), site, from_="senses", classes="patterns")
    assert titles(site, "agreement") == ["agreement (mammal)"]
    assert "moron" not in live_triples(site) and "fraud" not in live_triples(site)


def test_a_retired_name_loses_the_class_that_it_was_published_with(tmp_path, site):
    senses = write_senses(tmp_path)
    harld.build(senses, site, from_="senses", classes="patterns")
    assert "Paris (nightmare)" in live_triples(site)
    senses.write_text(senses.read_text().replace("Paris#NP", "Lyon#NP"))
    harld.build(senses, site, reset="classes")
    assert "(nightmare)" not in live_triples(site)


@pytest.mark.parametrize("classes", ["confirmed", "patterns"])
def test_excluded_words_and_names_leave_an_imported_inventory(tmp_path, site, classes):
    (tmp_path / "out.txt").write_bytes("\ufeffRodent\r\n\r\nzorbet, issue\r\n".encode())
    settings = {"exclude": tmp_path / "out.txt", "no_names": True, "classes": classes}
    harld.build(write_senses(tmp_path), site, from_="senses", **settings)
    published = "\n".join(line for line in live_triples(site).splitlines() if "localhost" in line)
    everything = published + harld.export(site, "senses").write_csv()
    for word in ("rodent", "zorbet", "/issue", "Paris", "Zorbson", "Serbs"):
        assert word not in everything
    assert harld.show(site, "mouse")[0].related[:2] == ["rat", "hamster"]


def test_an_empty_list_of_excluded_words_is_refused(tmp_path, site):
    (tmp_path / "out.txt").write_text("\n")
    with pytest.raises(harld.InputError, match="lists no word"):
        harld.build(write_senses(tmp_path), site, from_="senses", exclude=tmp_path / "out.txt")
