"""The triples of retired senses, of entries that are only kept, and of corrections."""

import polars as pl

from harld.core.name_columns import entry_paths, sense_paths, word_names
from harld.core.tables import History
from harld.publish.rdf.entries import entry_lines, sense_lines
from harld.publish.rdf.triples import Writer, iri, string


def history_lines(history: History, w: Writer) -> pl.Series:
    """The history as N-Triples."""
    entry = w.iris.base + entry_paths()

    def named(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(word_names(rows))

    def senses(rows: pl.DataFrame) -> pl.DataFrame:
        return named(rows).with_columns(entry=entry, iri=w.iris.base + sense_paths())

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
        heir = iri(w.iris.base, sense_paths("successors"), fragment)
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
