"""An inventory the size of the paper's news-p1.6, and one a tenth of that."""

import shutil

from benchmarks.inventories import write_inventory
from benchmarks.measuring import HARLD, state, time_commands
from harld.workspace.releases import live_release

SENSES = 332_000


def run(options):
    site = options.scratch / "scale"
    for senses in (SENSES // 10, SENSES):
        path = write_inventory(options.scratch / "scale.tsv", senses)
        command = [*HARLD, "build", path, "--from", "senses", "--out", site]
        runs = time_commands(1, lambda command=command: [command])
        triples = live_release(site).manifest.counts.triples
        work = f"publishing {senses:,} senses, {triples:,} triples"
        remark = f"{runs.wall[0]:,.0f} s, {runs.cpu[0] / triples * 1e6:.1f} CPU µs a triple"
        state(work, [runs.wall[0] / triples * 1e6], "µs a triple", runs, remark)
        shutil.rmtree(site)
