"""The size and shape of an inventory: the paper's Table 6."""

import polars as pl

from harld.core.languages import primary_subtag
from harld.evaluate.figures import Figure, mean
from harld.evaluate.gold import FREQUENT
from harld.evaluate.known_words import one_meaning_words
from harld.evaluate.subject import Subject


def measure(subject: Subject) -> list[Figure]:
    inventory = subject.inventory
    polysemy = inventory.senses.filter("induced")["word"].unique_counts().to_numpy()
    words, senses = len(polysemy), int(polysemy.sum())
    related, hypernyms = len(inventory.related), len(inventory.hypernyms)
    values = {
        "words": words,
        "words with one sense": int((polysemy == 1).sum()),
        "words with several": int((polysemy > 1).sum()),
        "senses": senses,
        "senses per word": senses / words if words else None,
        "most senses of a word": int(polysemy.max(initial=0)),
        "related terms": related,
        "related terms per sense": related / senses if senses else None,
        "hypernyms": hypernyms,
        "hypernyms per sense": hypernyms / senses if senses else None,
    }
    figures = [Figure("structure", name, "harld", value) for name, value in values.items()]
    if primary_subtag(subject.build.settings.language) == "en":
        nouns = one_meaning_words(inventory.words).filter(pl.col("frequency") >= FREQUENT)
        counts = inventory.senses.filter("induced").join(nouns, on="word")["word"].unique_counts()
        measure = f"senses of a one-meaning noun seen {FREQUENT} times"
        figures += [mean("structure", measure, "harld", counts)] if len(counts) else []
    return figures
