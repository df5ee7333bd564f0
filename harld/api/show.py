"""Looking up a word's senses."""

import difflib
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from harld.core.errors import HarldError
from harld.core.published import IS_SHOWN
from harld.core.tables import Alignment, Inventory, tagged
from harld.workspace.builds import current_build


@dataclass(frozen=True)
class Match:
    """A link or a type: a `synset` of a `lexicon`, with the sense's words as `evidence`."""

    lexicon: str
    synset: str
    label: str | None
    definition: str | None
    confidence: float
    asserted: bool
    evidence: list[str]


@dataclass(frozen=True)
class Sense:
    """One induced sense. Its lists run from the strongest item; `uri` is None until published.

    A sense that was found in a word's uses has the `count` of its occurrences in the corpus, and
    their `share` of the word's. `sources` names the file of each of the `examples`, if it is known.
    A name `is_instance` of its hypernyms. `gaps` has, for each lexicon that the sense has no
    asserted link to, the chance that it lacks the sense.
    """

    lemma: str
    pos: str
    cid: int
    title: str
    uri: str | None
    count: int | None
    share: float | None
    related: list[str]
    hypernyms: list[str]
    clues: list[str]
    examples: list[str]
    sources: list[str | None]
    links: list[Match]
    types: list[Match]
    is_instance: bool
    gaps: dict[str, float]


def show(workspace: Path | str, word: str) -> list[Sense]:
    """Look up a word's senses.

    Args:
        workspace: The folder that a build wrote.
        word: A lemma, such as `mouse` or `mouse#NN`. Failing that, another letter case is tried.

    Returns:
        Its senses, in the order of their numbers. A word with none raises `HarldError`.

    Example:
        >>> device = harld.show("demo", "mouse#NN")[1]
        >>> device.uri, device.links[0].synset
        ('http://localhost:8000/sense/mouse-n-1', '03793489-n')
    """
    build = current_build(workspace, with_senses=True)
    folder, linked = build.inventory, build.alignment if build.is_linked else None
    words = Inventory.scan(folder, "words").collect()
    senses = (
        Inventory.scan(folder, "senses").filter("induced").join(words.lazy(), on="word").collect()
    )
    senses = _senses_of(senses, unicodedata.normalize("NFC", word.strip()))
    is_wanted = pl.col("sense").is_between(senses["sense"].min(), senses["sense"].max())
    lemma = pl.lit(words["lemma"]).gather("word")
    related, hypernyms, classes = (
        _lists(folder, name, is_wanted & shown_if, lemma)
        for name, shown_if in (("related", IS_SHOWN), ("hypernyms", IS_SHOWN), ("classes", True))
    )
    clues = _lists(folder, "clues", is_wanted, pl.col("feature"))
    examples, sources = (
        _lists(folder, "examples", is_wanted, pl.col(c)) for c in ("text", "source")
    )
    links, types = (_matches(linked, name, is_wanted) for name in ("links", "types"))
    gaps = (
        Alignment.scan(linked, "gaps").filter(is_wanted).collect() if linked else Alignment().gaps
    )
    iris = build.release.iris if build.release else None
    return [
        Sense(
            **{key: row[key] for key in ("lemma", "pos", "cid", "title", "count")},
            share=None if row["count"] is None else row["share"],
            related=related.get(row["sense"], []),
            hypernyms=(hypernyms | classes).get(row["sense"], []),
            is_instance=bool(row["is_instance"]),
            clues=clues.get(row["sense"], []),
            examples=examples.get(row["sense"], []),
            sources=sources.get(row["sense"], []),
            uri=iris.sense(row["lemma"], row["pos"], row["cid"]) if iris else None,
            links=links.get(row["sense"], []),
            types=types.get(row["sense"], []),
            gaps=dict(gaps.filter(sense=row["sense"]).select("lexicon", "confidence").iter_rows()),
        )
        for row in senses.sort("sense").iter_rows(named=True)
    ]


def _senses_of(senses: pl.DataFrame, word: str) -> pl.DataFrame:
    lemma = pl.col("lemma")
    for is_word in (
        (lemma == word) | (tagged() == word),
        (lemma.str.to_lowercase() == word.lower()) | (tagged().str.to_lowercase() == word.lower()),
    ):
        if len(found := senses.filter(is_word)):
            return found
    alike = senses.filter(lemma.str.head(1).str.to_lowercase() == word[:1].lower())
    near = difflib.get_close_matches(word, alike["lemma"].unique().sort())
    raise HarldError(f"{word} has no senses here." + (f" Try {', '.join(near)}." if near else ""))


def _lists(folder: Path, name: str, is_wanted: pl.Expr, item: pl.Expr) -> dict[int, list[Any]]:
    rows = Inventory.scan(folder, name).filter(is_wanted).collect().select("sense", item=item)
    return dict(rows.group_by("sense").agg("item").iter_rows())


def _matches(folder: Path | None, name: str, is_wanted: pl.Expr) -> dict[int, list[Match]]:
    found: dict[int, list[Match]] = {}
    if folder:
        synsets = Alignment.scan(folder, "synsets").select(
            "lexicon", "synset", "label", "definition"
        )
        rows = Alignment.scan(folder, name).filter(is_wanted)
        rows = rows.join(synsets, on=["lexicon", "synset"], maintain_order="left")
        for row in rows.collect().iter_rows(named=True):
            found.setdefault(row.pop("sense"), []).append(Match(**row))
    return found
