"""Ten times the counts, from the file to the thesaurus."""

import shutil

import polars as pl

from benchmarks.measuring import HARLD, state, time_commands
from harld.core.files import read_blocks

COPIES = 10


def run(options):
    """Each copy has words and features of its own, so that every table is ten times as long."""
    counts, site, rows = options.scratch / "large.tsv", options.scratch / "large", 0
    with counts.open("w", encoding="utf-8") as stream:
        for block in read_blocks(options.counts):
            lines = pl.Series(block.text.split("\n"))
            for copy in range(COPIES):
                renamed = f"{copy}" + lines.str.replace("\t", f"\t{copy}", literal=True)
                stream.write(renamed.str.join("\n").item() + "\n")
                rows += len(lines)
    command = [*HARLD, "build", counts, "--from", "counts", "--until", "thesaurus", "--out", site]
    runs = time_commands(1, lambda: [command])
    state(f"{rows:,} counts to a thesaurus", runs.wall, "s", runs, f"{runs.cpu[0]:,.0f} CPU s")
    shutil.rmtree(site)
    counts.unlink()
