"""The test of classes: a one-meaning noun, under a name that is not listed, must be called only
what it is. A hypernym, a parent or a title's class is true if it is an ancestor's lemma."""

from collections.abc import Iterator

import polars as pl

from harld.align.alignment import align
from harld.claims.vetting import vetted
from harld.core.exclusion import Exclusion
from harld.core.matrices import to_table
from harld.core.published import published_part
from harld.core.settings.claims import ClassSettings
from harld.core.tables import Counts, Inventory
from harld.evaluate import gold
from harld.evaluate.figures import Figure, proportion
from harld.evaluate.subject import Subject
from harld.lexicon.extract import to_alignment
from harld.lexicon.model import Lexicon, lookup_key
from harld.lexicon.taxonomy import ITSELF, ancestor_steps
from harld.pipeline.classifying import classify

CASES = 2000
_CLASS_IN_TITLE = r" \(([^,:]+)(?:\)$|, like: |: )"


def measure(subject: Subject) -> list[Figure]:
    return subject.in_each_lexicon(_measure, "no noun has one meaning in a lexicon's taxonomy.")


def _measure(subject: Subject, lexicon: Lexicon) -> Iterator[Figure]:
    build, settings = subject.build, subject.build.settings
    known = gold.one_meaning_senses(subject.renamer.inventory, lexicon)
    has_parent = pl.col("synset").is_in(lexicon.parents["source"].implode())
    known = known.filter("held_out", has_parent, pl.col("pos").is_in(["NN", ""]))
    cases = gold.with_unknown_names(gold.some(known, CASES, subject.seed))
    if cases.is_empty() or lexicon.is_restricted:
        return
    trial = subject.renamer.renamed(cases)
    matches = align(trial, lexicon, settings, None, subject.jobs, subject.definitions(lexicon))
    tables = trial, to_alignment(lexicon, matches)
    if counts := build.find(build.record.counts):
        tables = vetted(*tables, Counts.load(counts), settings, subject.jobs)
    truths, test = _ancestors_lemmas(cases, lexicon), f"classes of nouns in {lexicon.name}"
    for system, how in {"harld": settings, "patterns": ClassSettings(classes="patterns")}.items():
        found = classify(*tables, [lexicon], how, Exclusion(language=settings.language))
        for name, claims in _claims(published_part(found, settings)).items():
            claims = claims.join(cases, on="word", how="semi")
            claims = claims.join(truths, on=["word", "key"], how="left")
            right = claims.drop_nulls("is_true")["word"].implode()
            yield proportion(test, f"{name} that are true", system, claims["is_true"].is_not_null())
            yield proportion(test, f"words with true {name}", system, cases["word"].is_in(right))


def _ancestors_lemmas(cases: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    above = to_table(ancestor_steps(lexicon)[cases["synset"].to_numpy()], "case", "synset", "steps")
    above = above.filter(pl.col("steps") > ITSELF).cast({"synset": pl.UInt32})
    above = above.with_columns(cases["word"].gather(above["case"])).join(
        lexicon.senses, on="synset"
    )
    return above.select("word", key=lookup_key(), is_true=True).unique()


def _claims(published: Inventory) -> dict[str, pl.DataFrame]:
    """For each kind of claim, each `word` with the `key` of each class of its senses."""
    word_of = pl.lit(published.senses["word"])
    key_of = pl.lit(published.words.select(lookup_key()).to_series())
    own = word_of.gather("sense").alias("word")
    in_title = pl.col("title").str.extract(_CLASS_IN_TITLE).str.to_lowercase()
    titles = published.senses.select("word", key=in_title).filter(pl.col("key") != "like")
    return {
        "hypernyms": published.hypernyms.select(own, key=key_of.gather("word")),
        "parents": published.broader.select(own, key=key_of.gather(word_of.gather("parent"))),
        "classes in titles": titles,
    }
