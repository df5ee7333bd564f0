"""The triples that every entry and every sense has, whether it is current or not."""

import polars as pl

from harld.publish.rdf.triples import Writer, iri, string

_LEXINFO = {"NN": "noun", "NP": "properNoun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}
SENSE = iri(pl.col("iri"))
CONCEPT = iri(pl.col("iri"), "#concept")


def entry_lines(w: Writer, entries: pl.DataFrame) -> pl.Series:
    """Entries and their forms, from `lemma`, `pos` and `iri`."""
    entry, form = iri(pl.col("iri")), iri(pl.col("iri"), "#form")
    part_of_speech = pl.col("pos").replace_strict(_LEXINFO, default=None)
    return w.lines(
        entries,
        (w.part("lexicon"), "lime:entry", entry),
        (entry, "rdf:type", "ontolex:LexicalEntry"),
        (entry, "rdfs:label", w.text("lemma")),
        (entry, "lime:language", string(pl.lit(w.language))),
        (entry, "lexinfo:partOfSpeech", iri(w.iris.expand("lexinfo:"), part_of_speech)),
        (entry, "ontolex:canonicalForm", form),
        (form, "rdf:type", "ontolex:Form"),
        (form, "ontolex:writtenRep", w.text("lemma")),
    )


def sense_lines(w: Writer, senses: pl.DataFrame) -> pl.Series:
    """Senses and their concepts, from `iri`, the IRI of their `entry`, `title` and `induced`."""
    bare = pl.when(~pl.col("induced")).then(iri(w.iris.expand("har:BareSense")))
    return w.lines(
        senses,
        (SENSE, "rdf:type", "ontolex:LexicalSense"),
        (SENSE, "rdf:type", bare),
        (SENSE, "rdfs:label", w.text("title")),
        (SENSE, "ontolex:isSenseOf", iri(pl.col("entry"))),
        (SENSE, "ontolex:reference", CONCEPT),
        (SENSE, "ontolex:isLexicalizedSenseOf", CONCEPT),
        (CONCEPT, "rdf:type", "ontolex:LexicalConcept"),
        (CONCEPT, "skos:prefLabel", w.text("title")),
        (CONCEPT, "skos:inScheme", w.part("concepts")),
    )
