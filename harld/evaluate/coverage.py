"""How many senses are linked and typed: the paper's Tables 9 and 10."""

import polars as pl

from harld.core.tables import Alignment, Inventory
from harld.evaluate.figures import Figure
from harld.evaluate.subject import Subject


def measure(subject: Subject) -> list[Figure]:
    alignment = Alignment.load(subject.build.alignment, "links", "types", "lexicons")
    senses = len(Inventory.load(subject.build.inventory, "senses").senses.filter("induced"))
    figures = []
    for name, size in alignment.lexicons.select("lexicon", "size").iter_rows():
        links = alignment.links.filter("asserted", lexicon=name)
        types = alignment.types.filter(lexicon=name).filter(pl.col("sense").is_first_distinct())
        extra, typed = senses - len(links), len(types.filter("asserted"))
        values = {
            "linked senses": len(links),
            "Coverage": links["synset"].n_unique() / size if size else None,
            "ExtraCoverage": extra / size if size else None,
            "extra senses": extra,
            "typed": typed,
            "untyped": extra - typed,
            "untyped, but with a guess": len(types) - typed,
        }
        figures += [Figure(f"coverage of {name}", m, "harld", value) for m, value in values.items()]
    return figures
