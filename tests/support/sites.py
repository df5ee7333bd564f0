"""Small inventories with known meanings, and reading a release as a consumer would."""

import gzip

import rdflib
from rdflib import DCTERMS, OWL, RDFS, SKOS

import harld
from harld.core import progress
from harld.workspace.releases import live_release

BASE = "http://localhost:8000/"
ANIMAL = "rat rabbit hamster squirrel rodent vole shrew gerbil"
DEVICE = "keyboard trackball joystick printer computer cursor keypad monitor"
COWARD = "coward weakling wimp sissy milksop craven softie chicken"


def write_senses(path, senses):
    """`senses` maps `mouse-0` to its members; a member like `rat-3` names a sense."""

    def item(rank, member):
        lemma, _, cid = member.partition("-")
        return f"{lemma}#NN#{cid or '?'}:{1 - rank / 200}"

    rows = (
        "{}#NN\t{}\t".format(*name.split("-"))
        + ",".join(item(*ranked) for ranked in enumerate(members.split()))
        for name, members in senses.items()
    )
    path.write_text("\n".join(rows) + "\n")
    return path


def publish(site, senses, **settings):
    """Without a lexicon, unless the language is English."""
    source = write_senses(site.with_name("senses.tsv"), senses)
    return harld.build(source, site, from_="senses", **{"language": "fi", **settings}).release


def dump_of(release):
    return (release.dumps / "harld.nt.gz").read_bytes()


def live_triples(site):
    return gzip.decompress(dump_of(live_release(site))).decode()


class Reader:
    def __init__(self, release):
        self.graph = rdflib.Graph().parse(data=gzip.decompress(dump_of(release)), format="nt")
        self.iris = release.iris

    def values(self, path, predicate):
        if ":" in predicate and not isinstance(predicate, rdflib.URIRef):
            predicate = rdflib.URIRef(self.iris.expand(predicate))
        found = self.graph.objects(rdflib.URIRef(self.iris.base + path), predicate)
        return {str(value).removeprefix(self.iris.base) for value in found}

    def members(self, sense):
        return {value.split("/")[1].split("-")[0] for value in self.values(sense, "har:related")}

    def label(self, path):
        (label,) = self.values(path, RDFS.label)
        return label

    def is_retired(self, path):
        return self.values(path, OWL.deprecated) == {"true"}

    def successors(self, path):
        return self.values(path, DCTERMS.isReplacedBy)

    def synsets(self, sense, relation=SKOS.closeMatch):
        return {iri.rpartition("/")[2] for iri in self.values(f"{sense}#concept", relation)}


class Notes(progress.Listener):
    def __init__(self):
        self.notes, self.tasks = [], []

    def start(self, task, total):
        self.tasks.append(task)

    def note(self, message):
        self.notes.append(message)
