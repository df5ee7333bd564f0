"""Deciding which links and types are asserted."""

import numpy as np
import polars as pl

from harld.align import paper
from harld.align.ancestors import ancestor_chances, borne_out, no_link_chances
from harld.align.gaps import GapFinder
from harld.align.linker import Linker
from harld.core import progress
from harld.core.parallel import run_each, spans
from harld.core.settings.links import LinkSettings
from harld.core.tables import Inventory, is_first_sure, is_name
from harld.lexicon.extract import Matches
from harld.lexicon.model import Lexicon

_BLOCK_SENSES = 2048
_SHARE_BONUS = 0.2


def align(
    inventory: Inventory,
    lexicon: Lexicon,
    settings: LinkSettings,
    senses: pl.Series | None = None,
    jobs: int = 0,
    definitions: np.ndarray | None = None,
) -> Matches:
    """The matches of all induced senses, or of the given ones.

    One with no confident link gets types and a gap. `definitions` are the vectors of the lexicon's
    synsets, for senses that were found in uses.
    """
    if senses is None:
        senses = inventory.senses.filter("induced")["sense"]
    if senses.is_empty() or lexicon.senses.is_empty():
        return Matches()
    task = f"Linking to {lexicon.name}"
    if settings.linker == "paper":
        with progress.task(task):
            links = _asserted(paper.link(inventory, lexicon), settings.link_threshold)
            types = paper.assign_types(inventory, lexicon, links.filter("asserted"), senses)
        links = links.filter(pl.col("sense").is_in(senses.implode()))
        return Matches(links, _asserted(types, settings.type_threshold))

    linker, gap_finder = (
        Linker(inventory, lexicon, definitions),
        GapFinder(inventory.words, lexicon),
    )
    in_order = senses.sort().to_numpy()

    def block(span: tuple[int, int]) -> Matches:
        profile = linker.profile(in_order[span[0] : span[1]])
        chances, type_chances = linker.chances(profile), linker.type_chances(profile)
        links = _asserted(linker.links(profile, chances), settings.link_threshold)
        words, no_link = (
            inventory.words[profile.words],
            no_link_chances(chances, len(profile.words)),
        )
        is_open = ~np.isin(profile.senses, links.filter("asserted")["sense"])
        ancestors = ancestor_chances(linker.graph, chances, type_chances, words, ~is_open)
        leans_on_lemma = words.select(is_name()).to_series().to_numpy() | (no_link < 1)
        ancestors = borne_out(ancestors, profile, is_open & leans_on_lemma)
        unlinked = ancestors.filter(is_open[ancestors["row"]])
        types = linker.types(profile, type_chances, unlinked, settings.type_threshold)
        lacks = gap_finder.chances(profile.words, no_link)
        gaps = pl.DataFrame({"sense": profile.senses, "confidence": lacks.round(3)})
        return Matches(
            links,
            _asserted(types, settings.type_threshold),
            _asserted(gaps.filter(is_open), settings.gap_threshold),
            ancestors.with_columns(row=profile.senses[ancestors["row"]]).rename({"row": "sense"}),
        )

    pieces = spans(len(senses), _BLOCK_SENSES)
    blocks = list(progress.track(run_each(block, pieces, jobs), task, len(pieces)))
    links, types, gaps, ancestors = map(pl.concat, zip(*blocks, strict=True))
    won = _without_rivals(links, inventory)
    # A sense that lost its link to a rival is either its double or wrongly linked.
    lost = links.filter(pl.col("asserted") & ~won["asserted"])
    ancestors = ancestors.join(lost, on="sense", how="anti", maintain_order="left")
    return Matches(won, types, gaps, ancestors)


def _without_rivals(links: pl.DataFrame, inventory: Inventory) -> pl.DataFrame:
    """Of the senses of one word that link to one synset, only the most confident asserts that.

    Between two that are about as confident, the commoner wins.
    """
    rivals = links.hstack(inventory.senses.select("word", "share")[links["sense"]])
    claim = pl.col("confidence") + _SHARE_BONUS * pl.col("share").fill_nan(None).fill_null(0)
    place = (claim * pl.col("asserted")).rank("ordinal", descending=True).over("word", "synset")
    return rivals.with_columns(pl.col("asserted") & (place == 1)).drop("word", "share")


def _asserted(matches: pl.DataFrame, threshold: float) -> pl.DataFrame:
    """Each sense asserts the first of its matches that is confident enough."""
    return matches.with_columns(asserted=is_first_sure(threshold))
