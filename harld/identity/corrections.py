"""Reading a lexicographer's table of corrections, and sorting out those that no longer apply."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from harld.core.checksums import fingerprint
from harld.core.erasure import revealed
from harld.core.errors import InputError
from harld.core.exclusion import mentions
from harld.core.name_columns import KEY, sense_names, with_name_and_cid, with_word
from harld.formats.rows import Layout, quoted, read_rows, refuse

_ACTIONS = ("link", "unlink", "title", "hide")
_COLUMNS = ("sense", "action", "value", "author", "date", "note")
_FREE_TEXTS = "value", "author", "note"
_LAYOUT = Layout(_COLUMNS, number_at=0, optional=4)
_NONE = pl.Schema({"file": pl.String, "line": pl.UInt32, **dict.fromkeys(_COLUMNS, pl.String)})


@dataclass(frozen=True)
class Corrections:
    """The rows of `read_corrections`, and the file that they are from."""

    rows: pl.DataFrame
    path: Path | None

    def digest(self) -> str:
        return fingerprint(self.rows.drop("file").rows())


def read_corrections(path: Path | None) -> pl.DataFrame:
    """Each row with its `line`, and the `name` and `cid` of its sense. Empty cells are null."""
    if path and not path.stat().st_size:
        # A failed export must not bring hidden senses back.
        raise InputError(path, f"it is empty. For no corrections, give it the header {_LAYOUT}.")
    blocks = read_rows([path] if path else [], _LAYOUT)
    rows = pl.concat([_NONE.to_frame(), *(block.cast(_NONE) for block in blocks)])
    rows = rows.with_columns(pl.col(_COLUMNS).replace("", None))
    # A sense may be pasted from a browser, as its URI or that of one of its documents.
    written = pl.Series([unquote(cell or "") for cell in rows["sense"]], dtype=pl.String)
    name = pl.lit(written).str.replace_all(r"^.*/|(\.[a-z]+)?(#concept)?>?$", "")
    rows = with_name_and_cid(rows, name).with_columns(pl.col("action").str.to_lowercase())
    _check(rows.with_columns(pl.col("sense", "action").fill_null("")))
    return rows.rename({"sense": "written"})


def _check(rows: pl.DataFrame) -> None:
    action, value, date = pl.col("action"), pl.col("value"), pl.col("date")
    understood = date.str.to_date("%Y-%m-%d", strict=False).dt.to_string("%Y-%m-%d")
    for is_bad, problem, remedy in (
        (
            pl.col("cid").is_null(),
            pl.format("{} names no sense", quoted("sense")),
            "Give its URI, or the end of it, such as mouse-n-1.",
        ),
        (
            ~action.is_in(_ACTIONS),
            pl.format("{} is not an action", quoted("action")),
            f"Use one of {', '.join(_ACTIONS)}.",
        ),
        (
            action.is_in(["link", "title"]) & value.is_null(),
            pl.format("{} needs a value", "action"),
            "Put the synset or the title in the third column.",
        ),
        (
            (action == "hide") & value.is_not_null(),
            pl.lit("hide takes no value"),
            "Leave the third column empty.",
        ),
        (
            date.ne_missing(understood),
            pl.format("{} is not a date", quoted("date")),
            "Write it as 2025-12-31.",
        ),
    ):
        refuse(rows, is_bad, problem, remedy)


def judged(corrections: pl.DataFrame, senses: pl.DataFrame, retired: pl.DataFrame) -> pl.DataFrame:
    """The corrections with their `sense` row, and a `problem` if they don't apply.

    Those that link or unlink have their `lexicon` already, null if it or the synset is unknown.
    """
    action, value = pl.col("action"), pl.col("value")
    rows = corrections.join(senses.select(*KEY, "sense", "induced"), on=KEY, how="left").join(
        retired.select(*KEY, "successors"), on=KEY, how="left"
    )
    is_about_link = action.is_in(["link", "unlink"])
    heirs = pl.col("successors").cast(pl.List(pl.String)).list.join(" and ")
    subject = pl.when(is_about_link).then(pl.format("link {}", "lexicon")).otherwise(action)
    last = pl.max("line").over(*KEY, subject)
    problem = (
        pl.when(pl.col("sense").is_null() & heirs.is_null())
        .then(pl.lit("there is no such sense"))
        .when(pl.col("sense").is_null() & (heirs == ""))
        .then(pl.lit("the sense is retired"))
        .when(pl.col("sense").is_null())
        .then(pl.format("the sense is retired in favour of number {}", heirs))
        .when(is_about_link & pl.col("lexicon").is_null())
        .then(pl.format("the lexicons of this build have no {}", value.fill_null("synsets")))
        .when(is_about_link & ~pl.col("induced"))
        .then(pl.lit("a bare sense has no links"))
        .when((action != "hide") & (action == "hide").any().over(KEY))
        .then(pl.lit("the sense is hidden"))
        .when(pl.col("line") < last)
        .then(pl.format("line {} overrides it", last))
    )
    return rows.with_columns(problem=problem).sort("line", "lexicon")


def reports(corrections: pl.DataFrame) -> list[str]:
    """A sentence for each of the `judged` corrections that does not apply."""
    stale = corrections.filter(pl.col("problem").is_not_null().all().over("line"))
    # It is the row that keeps a retired sense's title hidden, so that must not be deleted.
    still_hides = (pl.col("action") == "hide") & pl.col("successors").is_not_null()
    stale = stale.filter(~still_hides | (pl.col("successors").list.len() > 0))
    hiding = pl.lit("still hides the old title, but not the new sense")
    verdict = pl.when(still_hides).then(hiding).otherwise(pl.lit("no longer applies"))
    sentence = "The correction on line {} ({} {}) {}: {}."
    sentences = stale.select(
        pl.format(sentence, "line", "action", sense_names(), verdict, "problem")
    )
    return sentences.to_series().unique(maintain_order=True).to_list()


def save_copy(corrections: Corrections, marks: Collection[str], path: Path) -> None:
    """Copy the corrections' file or, if it holds an erased term, write all else that it says."""
    assert corrections.path
    rows = with_word(corrections.rows)
    terms = revealed(marks, rows.select("lemma", *_FREE_TEXTS))
    if not terms:
        shutil.copyfile(corrections.path, path)
        return
    has_term = {name: mentions(pl.col(name), terms).fill_null(False) for name in _FREE_TEXTS}
    rows = rows.filter(~mentions(pl.col("lemma"), terms), ~has_term.pop("value"))
    rows = rows.with_columns(pl.when(~test).then(name) for name, test in has_term.items())
    rows.with_columns(sense=sense_names()).select(_COLUMNS).write_csv(path, separator="\t")
