"""Made-up inventories with the proportions of the paper's news-p1.6."""

import numpy as np
import polars as pl

from harld.core.parallel import spans
from harld.lexicon.model import embedded_wordnet

SENSES_A_WORD = 1.6
RELATED = 64
HYPERNYMS = 7


def write_inventory(path, senses, seed=0):
    """A third of the words are WordNet's nouns, so that linking has work to do."""
    random = np.random.default_rng(seed)
    count = round(senses / SENSES_A_WORD)
    lexicon = embedded_wordnet()
    nouns = lexicon.senses.join(lexicon.synsets.filter(part="n"), on="synset").sort("synset")
    nouns = (
        nouns["lemma"]
        .filter(nouns["lemma"].str.contains("^[A-Za-z ]+$"))
        .unique(maintain_order=True)
    )
    words = pl.Series([nouns[i // 3] if i % 3 == 0 else f"term{i}" for i in range(count)]) + "#NN"

    def lists(owners, length):
        # Neighbours lie near their word, so that clusters overlap as real ones do.
        steps = random.geometric(0.3, (len(owners), length)).cumsum(axis=1)
        members = (owners[:, None] + steps * random.choice([-1, 1], steps.shape)) % count
        scores = pl.Series((0.9 / steps**0.5).round(3).ravel()).cast(pl.String)
        items = words.gather(members.ravel()) + ":" + scores
        return items.reshape(steps.shape).arr.join(", ")

    with path.open("wb") as stream:
        for start, stop in spans(senses, 10_000):
            cids, owners = np.divmod(np.arange(start, stop), count)
            rows = [words.gather(owners), cids, lists(owners, RELATED), lists(owners, HYPERNYMS)]
            table = pl.DataFrame(dict(zip("abcd", rows, strict=True)))
            table.write_csv(stream, separator="\t", include_header=False, quote_style="never")
    return path
