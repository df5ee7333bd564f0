"""Deciding which links and types are asserted."""

import numpy as np
import polars as pl

from harld.align import paper
from harld.align.linker import Linker
from harld.core import progress
from harld.core.parallel import run_each, spans
from harld.core.settings.links import LinkSettings
from harld.core.tables import Alignment, Id, Inventory
from harld.lexicon.model import Lexicon

_BLOCK_SENSES = 2048
_NO_MATCHES = Alignment().links.drop("lexicon").cast({"synset": Id})

Matches = tuple[pl.DataFrame, pl.DataFrame]


def align(
    inventory: Inventory,
    lexicon: Lexicon,
    settings: LinkSettings,
    senses: pl.Series | None = None,
    jobs: int = 0,
    definitions: np.ndarray | None = None,
) -> Matches:
    """Links and types: `sense`, `synset` (its row), `confidence`, `asserted` and `evidence`.

    They are those of all induced senses, or of the given ones. One with no confident link is typed.
    `definitions` are the vectors of the lexicon's synsets, for senses that were found in uses.
    """
    if senses is None:
        senses = inventory.senses.filter("induced")["sense"]
    if senses.is_empty() or lexicon.senses.is_empty():
        return _NO_MATCHES, _NO_MATCHES
    task = f"Linking to {lexicon.name}"
    if settings.linker == "paper":
        with progress.task(task):
            links = _asserted(paper.link(inventory, lexicon), settings.link_threshold)
            types = paper.assign_types(inventory, lexicon, links.filter("asserted"), senses)
        links = links.filter(pl.col("sense").is_in(senses.implode()))
        return links, _asserted(types, settings.type_threshold)

    linker, senses = Linker(inventory, lexicon, definitions), senses.sort()

    def block(span: tuple[int, int]) -> Matches:
        some = senses[span[0] : span[1]]
        links = _asserted(linker.link(some.to_numpy()), settings.link_threshold)
        rest = some.filter(~some.is_in(links.filter("asserted")["sense"].implode()))
        return links, _asserted(linker.assign_types(rest.to_numpy()), settings.type_threshold)

    pieces = spans(len(senses), _BLOCK_SENSES)
    blocks = list(progress.track(run_each(block, pieces, jobs), task, len(pieces)))
    links, types = map(pl.concat, zip(*blocks, strict=True))
    return _without_rivals(links, inventory), types


def _without_rivals(links: pl.DataFrame, inventory: Inventory) -> pl.DataFrame:
    """Of the senses of one word that link to one synset, only the most confident asserts that."""
    links = links.with_columns(inventory.senses["word"].gather(links["sense"]))
    is_best = pl.col("confidence").rank("ordinal", descending=True).over("word", "synset") == 1
    return links.with_columns(pl.col("asserted") & is_best).drop("word")


def _asserted(matches: pl.DataFrame, threshold: float) -> pl.DataFrame:
    is_first = pl.col("sense").is_first_distinct()
    return matches.with_columns(asserted=is_first & (pl.col("confidence") >= threshold))
