"""Counts to a live release, beside loading the same dump, which is the floor."""

import shutil

import pyoxigraph as ox

from benchmarks.measuring import HARLD, compare, in_turns, time_commands, tool
from harld.workspace.releases import NTRIPLES, live_release


def run(options):
    site, store = options.scratch / "released", options.scratch / "loaded"

    def build():
        shutil.rmtree(site, ignore_errors=True)
        sources = [options.counts, "--from", "counts", "--hypernyms", options.hypernyms]
        return [[*HARLD, "build", *sources, "--out", site]]

    def load():
        shutil.rmtree(store, ignore_errors=True)
        dump = live_release(site).dumps / NTRIPLES
        oxigraph = tool("oxigraph")
        return [[oxigraph, "load", "-l", store, "-f", dump], [oxigraph, "optimize", "-l", store]]

    ours, theirs = in_turns(
        options.repeats, lambda: time_commands(1, build), lambda: time_commands(1, load)
    )
    triples = live_release(site).manifest.counts.triples
    agreement = "as many triples" if len(ox.Store.read_only(str(store))) == triples else "DIFFERENT"
    work = f"counts to a live release, {triples:,} triples"
    compare(work, "oxigraph load, optimize", ours.wall, theirs.wall, "s", agreement, (ours, theirs))
