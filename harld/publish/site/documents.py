"""The RDF document of each thing, from the same mapping of the tables as the dumps."""

import itertools
from collections.abc import Iterator

import polars as pl
from isal import isal_zlib

from harld.core.iris import Iris
from harld.core.names import ENTRY_FOLDER, PARTS, SENSE_FOLDER
from harld.publish.rdf.dumps import as_turtle, split_terms
from harld.publish.rdf.ontolex import Mapping

_LABELS = ("rdfs:label", "skos:prefLabel")


def triples_in_pieces(mapping: Mapping, iris: Iris) -> Iterator[pl.DataFrame]:
    """All triples as `split_terms`, each with its subject's `path`, and its `document`.

    The site's things have paths, and share a document with their fragments. Any other IRI is its
    own document, and has no path.
    """
    others = pl.concat([mapping.other_lines(), *(lines for _, _, lines in mapping.match_lines())])
    # The site lists the lexicon's entries a page at a time, from their labels.
    is_listed = pl.col("predicate") == f"<{iris.expand('lime:entry')}>"
    for lines in itertools.chain([others], map(mapping.shard_lines, mapping.shards())):
        lines = lines.sort()
        terms = split_terms(lines.filter(lines.ne_missing(lines.shift()))).filter(~is_listed)
        yield terms.with_columns(path=_path("subject", iris)).with_columns(
            document=pl.coalesce(_without_fragment(pl.col("path")), _iri("subject"))
        )


def documents(triples: pl.DataFrame, iris: Iris) -> Iterator[tuple[str, bytes, bytes]]:
    """Each document's name, its Turtle and the things that it mentions, both compressed."""
    is_mention = pl.col("value").str.starts_with("<") & (
        pl.col("predicate") != f"<{iris.expand('rdf:type')}>"
    )
    mentions = (
        triples.filter(is_mention)
        .select("document", mention=pl.coalesce(_path("value", iris), _iri("value")))
        .filter(_without_fragment(pl.col("mention")) != pl.col("document"))
        .group_by("document")
        .agg(pl.col("mention").unique(maintain_order=True).str.join(" "))
    )
    texts = triples.select("document", turtle=as_turtle(triples, iris))
    texts = texts.group_by("document", maintain_order=True).agg(
        pl.col("turtle").str.join("\n") + "\n"
    )
    rows = texts.join(mentions, on="document", how="left", maintain_order="left").fill_null("")
    for name, turtle, mentioned in rows.cast(
        {"turtle": pl.Binary, "mention": pl.Binary}
    ).iter_rows():
        yield name, isal_zlib.compress(turtle, 1), isal_zlib.compress(mentioned, 1)


def labels(triples: pl.DataFrame, iris: Iris) -> pl.DataFrame:
    """The label of each of the site's things, as the `predicate` and `literal` of its triple."""
    short = {f"<{iris.expand(name)}>": name for name in _LABELS}
    found = triples.filter(pl.col("predicate").is_in(list(short))).drop_nulls("path")
    return found.select("path", pl.col("predicate").replace(short), literal="value")


def _iri(column: str) -> pl.Expr:
    return pl.col(column).str.strip_prefix("<").str.strip_suffix(">")


def _path(column: str, iris: Iris) -> pl.Expr:
    path = pl.col(column).str.strip_prefix(f"<{iris.base}").str.strip_suffix(">")
    is_ours = (
        path.str.starts_with(SENSE_FOLDER) | path.str.starts_with(ENTRY_FOLDER) | path.is_in(PARTS)
    )
    return pl.when(is_ours).then(path)


def _without_fragment(path: pl.Expr) -> pl.Expr:
    return path.str.splitn("#", 2).struct[0]
