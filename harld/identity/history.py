"""Keeping every URI alive: retired senses, entries that nothing mentions, and corrections."""

import polars as pl

from harld.identity.names import KEY, SENSE_NAME, with_lemma_and_pos, word_names
from harld.identity.register import Register
from harld.identity.tables import History
from harld.publish.rdf.ontolex import entry_lines, sense_lines
from harld.publish.rdf.triples import Writer, iri, string


def retired_senses(
    register: Register, current: pl.DataFrame, successors: pl.DataFrame
) -> pl.DataFrame:
    """The registered senses that are not `current`, each with its current `successors`."""
    alive = successors.join(current, left_on=["name", "successor"], right_on=KEY, how="semi")
    heirs = alive.group_by(KEY).agg(successors=pl.col("successor").sort())
    retired = register.senses.join(current, on=KEY, how="anti").join(heirs, on=KEY, how="left")
    return retired.with_columns(pl.col("successors").fill_null([])).sort(KEY)


def history_of(
    register: Register, retired: pl.DataFrame, entries: pl.Series, corrections: pl.DataFrame
) -> History:
    """What a release with these `entries` adds to its senses, given the `judged` corrections."""
    # A title that was corrected or hidden stays so when its sense retires.
    titles = corrections.filter(action="title").unique(KEY, keep="last")
    hidden = corrections.filter(action="hide").select(*KEY, is_hidden=True).unique()
    retired = (
        with_lemma_and_pos(retired)
        .update(titles.select(*KEY, title="value"), on=KEY)
        .join(hidden, on=KEY, how="left")
        .with_columns(
            title=pl.coalesce(pl.when(pl.col("is_hidden").is_null()).then("title"), "lemma")
        )
    )
    unmentioned = (
        register.rows.select("name").unique().filter(~pl.col("name").is_in(entries.implode()))
    )
    applied = corrections.filter(pl.col("problem").is_null()).unique("line").sort("line")
    return History(
        retired=retired.sort(KEY),
        kept_entries=with_lemma_and_pos(unmentioned.sort("name")),
        corrections=with_lemma_and_pos(applied),
    )


def withdrawn_history(then: Register, now: Register) -> History:
    """What was registered after `then`. Titles are left out, since some may have been hidden."""
    senses = with_lemma_and_pos(now.senses.join(then.rows, on=KEY, how="anti"))
    entries = now.rows.select("name").unique().join(then.rows, on="name", how="anti")
    return History(
        retired=senses.with_columns(title="lemma", successors=[]),
        kept_entries=with_lemma_and_pos(entries),
    )


def history_lines(history: History, w: Writer) -> pl.Series:
    """The history as N-Triples."""
    entry = f"{w.iris.base}entry/" + pl.col("name")

    def named(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(word_names(rows))

    def senses(rows: pl.DataFrame) -> pl.DataFrame:
        return named(rows).with_columns(entry=entry, iri=f"{w.iris.base}sense/" + SENSE_NAME)

    return pl.concat(
        [
            entry_lines(w, named(history.kept_entries).with_columns(iri=entry)),
            _retirement_lines(w, senses(history.retired)),
            _correction_lines(w, senses(history.corrections)),
        ]
    )


def _retirement_lines(w: Writer, retired: pl.DataFrame) -> pl.Series:
    lines = [sense_lines(w, retired.with_columns(induced=True))]
    true = pl.lit(f'"true"^^<{w.iris.expand("xsd:boolean")}>')
    for fragment in ("", "#concept"):
        node = iri(pl.col("iri"), fragment)
        heir = iri(w.iris.base, "sense/", pl.col("name"), "-", pl.col("successors"), fragment)
        lines.append(w.lines(retired, (node, "owl:deprecated", true)))
        lines.append(w.lines(retired.explode("successors"), (node, "dct:isReplacedBy", heir)))
    return pl.concat(lines)


def _correction_lines(w: Writer, corrections: pl.DataFrame) -> pl.Series:
    node = iri(pl.col("iri"), "#correction", pl.col("rank"))
    return w.lines(
        corrections.with_columns(rank=pl.int_range(1, pl.len() + 1).over("iri")),
        (iri(pl.col("iri")), "har:correction", node),
        (node, "rdf:type", "har:Correction"),
        (node, "har:action", string("action")),
        (node, "rdf:value", string("value")),
        (node, "dct:creator", string("author")),
        (node, "dct:date", string("date") + f"^^<{w.iris.expand('xsd:date')}>"),
        (node, "rdfs:comment", string("note")),
    )
