"""SHACL with harld's shapes, reading included, beside pySHACL."""

import gzip

from benchmarks.inventories import write_inventory
from benchmarks.measuring import compare, in_turns, time_function
from harld import build
from harld.publish.validation.releases import site_shapes, validate_dump
from harld.workspace.releases import NTRIPLES

SENSES = 1_500


def run(options):
    senses = write_inventory(options.scratch / "shapes.tsv", SENSES)
    release = build(senses, options.scratch / "shapes", from_="senses").release
    # One fault, so that agreeing means more than finding nothing.
    text = gzip.decompress((release.dumps / NTRIPLES).read_bytes())
    dump = options.scratch / NTRIPLES
    dump.write_bytes(gzip.compress(text.replace(b'#similarity> "', b'#similarity> "-', 1), 1))
    ours, theirs = in_turns(
        options.repeats,
        lambda: time_function(1, with_harld, dump, release.iris),
        lambda: time_function(1, with_pyshacl, dump, release.iris),
    )
    agreement = "the same fault" if ours.answer == theirs.answer != [] else "DIFFERENT faults"
    work = f"SHACL, {release.manifest.counts.triples:,} triples"
    compare(work, "pySHACL", ours.cpu, theirs.cpu, "CPU s", agreement, (ours, theirs))


def with_harld(dump, iris):
    return lambda: [violation.node for violation in validate_dump(dump, iris).violations]


def with_pyshacl(dump, iris):
    import pyshacl
    from rdflib import SH, Graph

    def validate():
        with gzip.open(dump) as stream:
            data = Graph().parse(stream, format="nt")
        _, report, _ = pyshacl.validate(data, shacl_graph=Graph().parse(data=site_shapes(iris)))
        return [node.n3() for node in report.objects(None, SH.focusNode)]

    return validate
