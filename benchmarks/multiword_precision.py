"""How many of the top multiwords are Wikipedia titles or WordNet nouns, by DRUID and by frequency.

    python benchmarks/multiword_precision.py WORKSPACE CORPUS

The workspace was built with --find-multiwords. The titles are those of CORPUS's <doc> lines.
"""

import re
import sys
from pathlib import Path

import polars as pl

from harld.core.files import read_blocks
from harld.lexicon.model import embedded_wordnet
from harld.pipeline.corpus import RANKING
from harld.workspace.builds import current_build
from harld.workspace.inputs import list_files

TOP = 500
TITLE = re.compile(r'^<doc .* title="(.*?)(?: \(.*\))?">$', re.MULTILINE)

if __name__ == "__main__":
    workspace, corpus = map(Path, sys.argv[1:])
    build = current_build(workspace)
    ranking = pl.read_csv(build.find(build.record.ranking) / RANKING, separator="\t")
    blocks = (block for path in list_files([corpus]) for block in read_blocks(path))
    titles = {title.lower() for block in blocks for title in TITLE.findall(block.text)}
    wordnet = {term.lower() for term in embedded_wordnet().multiword_nouns()}
    golds = {"titles": titles, "WordNet": wordnet, "either": titles | wordnet}
    print(f"{len(ranking):,} candidates", *golds, "titles, of those not in WordNet", sep="\t")
    score, frequency = pl.col("score"), pl.col("frequency")
    orders = {"DRUID x frequency": score * frequency, "DRUID": score, "frequency": frequency}
    for name, order in orders.items():
        ranked = ranking.sort(-order, "term")["term"].str.to_lowercase()
        shares = [ranked.head(TOP).is_in(gold).mean() for gold in golds.values()]
        shares.append(ranked.filter(~ranked.is_in(wordnet)).head(TOP).is_in(titles).mean())
        print(name, *(f"{share:.1%}" for share in shares), sep="\t")
