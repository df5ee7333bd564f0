"""A sample of disambiguated neighbours, links and types, as a sheet for a person to judge."""

import csv
from pathlib import Path
from typing import Annotated

import polars as pl
from msgspec import Meta

from harld.core.checks import Seed, checking_limits
from harld.core.errors import HarldError
from harld.core.tables import Alignment, Inventory, tagged
from harld.evaluate.subject import Subject
from harld.workspace.builds import current_build

QUESTIONS = {
    "neighbour": "Is this the meaning of the neighbour that belongs with the sense?",
    "link": "Does the synset mean what the sense means?",
    "type": "Is the sense a kind or an instance of the synset?",
}
_COLUMNS = ("verdict", "kind", "sense", "its words", "proposal", "its meaning", "question", "iri")
_SHOWN_WORDS = 12
_SHOWN_ANCESTORS = 4


@checking_limits
def draw_sheet(
    workspace: Path | str,
    out: Path | str,
    size: Annotated[int, Meta(ge=1, le=10_000)] = 100,
    seed: Seed = 0,
) -> int:
    """Draw neighbours, links and types for a person to judge. No confidence is shown to sway them.

    Args:
        workspace: The folder that a build wrote.
        out: A new CSV file. One that exists is never overwritten.
        size: The most rows of each kind.
        seed: Draws other rows.

    Returns:
        The number of rows written.

    Example:
        >>> harld.draw_sheet("demo", "sheet.csv", size=5)
        15
    """
    subject = Subject(current_build(workspace, with_senses=True))
    inventory = subject.inventory

    def drawn(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.sample(min(size, len(rows)), shuffle=True, seed=seed)

    parts = {"neighbour": _neighbours(inventory, drawn(_ambiguous_edges(inventory)))}
    if subject.build.is_linked:
        alignment = Alignment.load(subject.build.alignment)
        for kind, matches in (("link", alignment.links), ("type", alignment.types)):
            parts[kind] = _matches(alignment, drawn(matches.filter("asserted")))
    rows = [
        ("", kind, *_described(inventory, sense), proposal, meaning, QUESTIONS[kind], iri)
        for kind, proposals in parts.items()
        for sense, proposal, meaning, iri in proposals
    ]
    if not rows:
        raise HarldError(f"{workspace} has no ambiguous neighbours, links or types to judge.")
    try:
        # The byte-order mark tells Excel that this is UTF-8.
        with Path(out).open("x", encoding="utf-8-sig", newline="") as stream:
            writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
            writer.writerows([_COLUMNS, *(map(_as_text, row) for row in rows)])
    except FileExistsError as error:
        raise HarldError(f"{out} exists, and may hold verdicts. Give --out a new name.") from error
    return len(rows)


def _as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits rows at semicolons."""
    cell = " ".join(cell.split()).replace(";", ",")
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _ambiguous_edges(inventory: Inventory) -> pl.DataFrame:
    """The edges whose word had several senses to choose from."""
    ambiguous = inventory.senses.filter("induced").filter(pl.len().over("word") > 1)
    return inventory.related.filter(pl.col("target").is_in(ambiguous["sense"].implode()))


def _described(inventory: Inventory, sense: int) -> tuple[str, str]:
    """A sense's name, and its first words."""
    word, cid = inventory.senses.select("word", "cid").row(sense)
    start = inventory.related["sense"].search_sorted(sense, side="left")
    members = inventory.related.slice(start, _SHOWN_WORDS).filter(sense=sense)["word"]
    name = inventory.words[word].select(tagged()).item()
    return f"{name}#{cid}", ", ".join(inventory.words["lemma"].gather(members))


def _neighbours(inventory: Inventory, edges: pl.DataFrame) -> list[tuple[int, str, str, str]]:
    pairs = edges.select("sense", "target").iter_rows()
    return [(sense, *_described(inventory, target), "") for sense, target in pairs]


def _matches(alignment: Alignment, matches: pl.DataFrame) -> list[tuple[int, str, str, str]]:
    synsets = {row["iri"]: row for row in alignment.synsets.iter_rows(named=True)}

    def meaning(iri: str) -> str:
        path = [synsets[iri]]
        while len(path) <= _SHOWN_ANCESTORS and (
            above := set(path[-1]["parents"]) & synsets.keys()
        ):
            path.append(synsets[min(above)])
        kinds = " < ".join(synset["label"] or synset["synset"] for synset in path)
        return ": ".join(filter(None, [kinds, path[0]["definition"]]))

    found = matches.join(alignment.synsets, on=["lexicon", "synset"], maintain_order="left")
    rows = found.select("sense", "lexicon", "synset", "iri").iter_rows()
    return [(sense, f"{name} {synset}", meaning(iri), iri) for sense, name, synset, iri in rows]
