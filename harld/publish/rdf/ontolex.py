"""The mapping from an inventory and its alignment to OntoLex triples."""

import dataclasses
from collections.abc import Iterator

import polars as pl

from harld.core.name_columns import Paths
from harld.core.published import with_uris
from harld.core.tables import Alignment, History, Inventory, best
from harld.publish.rdf.entries import CONCEPT, SENSE, entry_lines, sense_lines
from harld.publish.rdf.history import history_lines
from harld.publish.rdf.triples import Writer, iri, string

_MATCHES = (
    ("links", "#link", "har:Link", "skos:closeMatch"),
    ("types", "#type", "har:Typing", "skos:broadMatch"),
)
_SHARD_TRIPLES = 100_000


class Mapping:
    """All triples of a release, in shards."""

    def __init__(
        self, published: Inventory, alignment: Alignment, writer: Writer, history: History
    ) -> None:
        """`published` has its lists cut to their published lengths already."""
        self._inventory, self._alignment, self._writer = published, alignment, writer
        self._history = history
        self._iris = Paths(published, writer.iris.base)
        senses, words = with_uris(published)
        self.senses = senses.with_columns(
            iri=self._iris.of_sense(), entry=self._iris.of_word()
        ).sort("iri")
        self.entries = words.with_columns(iri=self._iris.of_word())

    def shards(self) -> list[pl.DataFrame]:
        """The senses in the order of their IRIs, cut into runs of about equally many triples."""
        sizes = self._inventory.related.group_by("sense").len()
        senses = self.senses.join(sizes, on="sense", how="left", maintain_order="left")
        shard = (6 * pl.col("len").fill_null(0) + 10).cum_sum() // _SHARD_TRIPLES
        return senses.with_columns(shard=shard).drop("len").partition_by("shard", include_key=False)

    def shard_lines(self, senses: pl.DataFrame) -> pl.Series:
        """The triples of these senses and their fragments, but for links and types."""
        inventory, owners = self._inventory, senses.select("sense", "iri")
        span = pl.concat([owners["sense"].bottom_k(1), owners["sense"].top_k(1) + 1])

        def own(table: pl.DataFrame) -> pl.DataFrame:
            start, stop = table["sense"].search_sorted(span)
            rows = table[start:stop]
            return best(rows.join(owners, on="sense", maintain_order="left"), len(rows))

        return pl.concat(
            [
                sense_lines(self._writer, senses),
                self._frequencies(senses.drop_nulls("count")),
                self._edges(own(inventory.related), "#r", "har:related", "har:similarity"),
                *self._hypernyms(own(inventory.hypernyms), own(inventory.classes)),
                self._clues(own(inventory.clues)),
                self._examples(own(inventory.examples)),
                self._broader(own(inventory.broader)),
            ]
        )

    def match_lines(self) -> Iterator[tuple[str, bool, pl.Series]]:
        """Each lexicon's links, and its types: a name, whether it is restricted, and triples."""
        w, alignment, synset = self._writer, self._alignment, iri(pl.col("synset_iri"))
        synsets = alignment.synsets.select("lexicon", "synset", synset_iri="iri")
        for table, fragment, kind, relation in _MATCHES:
            matches, node = getattr(alignment, table), _node(fragment)
            matches = best(matches, len(matches)).join(synsets, on=["lexicon", "synset"])
            matches = matches.with_columns(iri=self._iris.of_sense())
            for lexicon, restricted in alignment.lexicons["lexicon", "restricted"].iter_rows():
                lines = w.lines(
                    matches.filter(lexicon=lexicon),
                    (CONCEPT, relation, pl.when("asserted").then(synset)),
                    (node, "rdf:type", kind),
                    (node, "har:sense", SENSE),
                    (node, "har:synset", synset),
                    (node, "har:confidence", w.decimal("confidence")),
                )
                if restricted and table == "types":
                    lines.append(self._gaps([lexicon]))
                yield f"{table}-{lexicon}", restricted, lines

    def other_lines(self) -> pl.Series:
        """The triples of everything but the current senses."""
        history = history_lines(self._history, self._writer)
        gaps = self._gaps(self._alignment.lexicons.filter(restricted=False)["lexicon"].to_list())
        return pl.concat(
            [
                self._parts(),
                self._entries(),
                self._images(),
                gaps,
                *self._synsets(),
                history,
            ]
        )

    def _parts(self) -> pl.Series:
        w = self._writer
        lexicon, concepts, corpus = w.part("lexicon"), w.part("concepts"), w.part("corpus")
        return w.lines(
            pl.DataFrame({"language": [w.language]}),
            (lexicon, "rdf:type", "lime:Lexicon"),
            (lexicon, "rdfs:label", pl.lit('"Lexicon"@en')),
            (lexicon, "lime:language", string("language")),
            (concepts, "rdf:type", "skos:ConceptScheme"),
            (concepts, "rdfs:label", pl.lit('"Concepts"@en')),
            (corpus, "rdf:type", "dcmitype:Collection"),
            (corpus, "rdfs:label", pl.lit('"Corpus"@en')),
        )

    def _entries(self) -> pl.Series:
        owned = self._writer.lines(self.senses, (iri(pl.col("entry")), "ontolex:sense", SENSE))
        return entry_lines(self._writer, self.entries).append(owned)

    def _frequencies(self, senses: pl.DataFrame) -> pl.Series:
        w, node = self._writer, iri(pl.col("iri"), "#frequency")
        return w.lines(
            senses.with_columns(pl.col("share").round_sig_figs(3)),
            (SENSE, "frac:frequency", node),
            (node, "rdf:type", "frac:Frequency"),
            (node, "rdf:value", w.integer("count")),
            (node, "har:share", w.decimal("share")),
            (node, "frac:observedIn", w.part("corpus")),
        )

    def _edges(self, edges: pl.DataFrame, fragment: str, relation: str, weight: str) -> pl.Series:
        w, node, target = self._writer, pl.col("node"), pl.col("target")
        return w.lines(
            edges.with_columns(node=_node(fragment), target=iri(self._iris.of_target())),
            (SENSE, relation, target),
            (node, "vartrans:source", SENSE),
            (node, "vartrans:target", target),
            (node, weight, w.decimal("weight")),
        )

    def _hypernyms(self, edges: pl.DataFrame, classes: pl.DataFrame) -> Iterator[pl.Series]:
        """The `classes` are the same edges, if a lexicon has confirmed them."""
        w, is_instance = self._writer, self._inventory.senses["is_instance"].fill_null(False)
        are_instances = is_instance.gather(edges["sense"])
        for relation, rows in (("har:hypernym", ~are_instances), ("har:instanceOf", are_instances)):
            yield self._edges(edges.filter(rows), "#h", relation, "har:hypernymScore")
        yield w.lines(classes, (_node("#h"), "har:confidence", w.decimal("confidence")))

    def _gaps(self, names: list[str]) -> pl.Series:
        w, gaps, node = self._writer, self._alignment.gaps, _node("#gap")
        lexicons = self._alignment.lexicons.filter(pl.col("lexicon").is_in(names))
        gaps = best(gaps, len(gaps)).join(lexicons, on="lexicon")
        lexicon = iri(pl.col("iri_prefix"))
        return w.lines(
            gaps.with_columns(iri=self._iris.of_sense()),
            (SENSE, "har:missingFrom", pl.when("asserted").then(lexicon)),
            (node, "rdf:type", "har:Gap"),
            (node, "har:sense", SENSE),
            (node, "har:lexicon", lexicon),
            (node, "har:confidence", w.decimal("confidence")),
        )

    def _clues(self, clues: pl.DataFrame) -> pl.Series:
        w, node = self._writer, _node("#c")
        return w.lines(
            clues,
            (SENSE, "har:clue", node),
            (node, "har:feature", string("feature")),
            (node, "har:weight", w.decimal("weight")),
        )

    def _examples(self, examples: pl.DataFrame) -> pl.Series:
        w, node = self._writer, _node("#x")
        return w.lines(
            examples,
            (SENSE, "frac:attestation", node),
            (node, "rdf:type", "frac:Attestation"),
            (node, "rdf:value", w.text("text")),
            (node, "dct:bibliographicCitation", string("source")),
            (node, "frac:observedIn", w.part("corpus")),
        )

    def _broader(self, edges: pl.DataFrame) -> pl.Series:
        parent = iri(self._iris.of_sense("parent"), "#concept")
        return self._writer.lines(edges, (CONCEPT, "skos:broader", parent))

    def _images(self) -> pl.Series:
        images, image = self._inventory.images, iri(pl.col("url"))
        return self._writer.lines(
            images.with_columns(iri=self._iris.of_sense()),
            (SENSE, "foaf:depiction", image),
            (image, "dct:source", iri(pl.col("page"))),
            (image, "dct:creator", string("author")),
            (image, "dct:rights", string("licence")),
        )

    def _synsets(self) -> Iterator[pl.Series]:
        synset, open_lexicons = (
            iri(pl.col("iri")),
            self._alignment.lexicons.filter(restricted=False),
        )
        for name, language in open_lexicons.select("lexicon", "language").iter_rows():
            w = dataclasses.replace(self._writer, language=language.lower())
            synsets = self._alignment.synsets.filter(lexicon=name)
            yield w.lines(
                synsets,
                (synset, "rdfs:label", w.text("label")),
                (synset, "skos:definition", w.text("definition")),
                (synset, "wn:ili", iri(w.iris.expand("ili:"), pl.col("ili"))),
            )
            yield w.lines(
                synsets.explode("parents"), (synset, "skos:broader", iri(pl.col("parents")))
            )


def _node(fragment: str) -> pl.Expr:
    return iri(pl.col("iri"), fragment, pl.col("rank"))
