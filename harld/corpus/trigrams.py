"""Features that need no parser: the tokens on either side of a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.core.languages import HearstCues, Language
from harld.core.tables import tagged
from harld.corpus.count import ParsedCorpus
from harld.corpus.hearst import hearst_pairs
from harld.corpus.terms import merge_multiwords, read_tokens, without_excluded
from harld.corpus.untagged import guess_lists, guess_tags

EDGE = "<s>"
LEFT_CONTEXTS = ("left", "far_left", "left_joins")
RIGHT_CONTEXTS = ("right", "far_right", "right_joins")


def _beside(value: pl.Expr, step: int) -> pl.Expr:
    """The value of the token that many places on, if it is in the same sentence."""
    return pl.when(pl.col("sentence") == pl.col("sentence").shift(-step)).then(value.shift(-step))


def joint_features(terms: pl.DataFrame) -> pl.DataFrame:
    """The paper's feature, the two neighbours together, in rows of `row`, `word` and `feature`."""
    left, right = (_beside(pl.col("lower"), step).fill_null(EDGE) for step in (-1, 1))
    terms = terms.with_columns(feature=pl.format("{}_@_{}", left, right))
    return terms.drop_nulls("pos").select("row", word=tagged(), feature="feature")


def with_contexts(terms: pl.DataFrame) -> pl.DataFrame:
    """The terms but the determiners, each with what stands on either side.

    The two neighbours together seldom recur in a corpus of ordinary size. Where a neighbour is a
    function word, the word beyond it stands in for a dependency: `tail_of_@`, `cat_&_@`.
    """
    is_content = pl.col("pos").is_not_null()
    is_number = ~is_content & pl.col("lower").str.contains("^[0-9]")
    terms = terms.filter(pl.col("upos") != "DET").with_columns(
        token=pl.when(is_number).then(pl.lit("0")).otherwise(pl.col("lemma").str.to_lowercase()),
        joins=(pl.col("upos") == "CCONJ") | (pl.col("form") == ","),
    )

    def side(step: int) -> tuple[pl.Expr, pl.Expr, pl.Expr]:
        """The neighbour, the word beyond it if it is a function word, and whether it joins them."""
        skips = ~is_content.shift(-step) & is_content.shift(-2 * step)
        beyond = pl.when(skips).then(_beside(pl.col("token"), 2 * step))
        return _beside(pl.col("token"), step).fill_null(EDGE), beyond, pl.col("joins").shift(-step)

    names = LEFT_CONTEXTS + RIGHT_CONTEXTS
    terms = terms.with_columns(**dict(zip(names, side(-1) + side(1), strict=True)))
    return terms.drop("token", "joins")


def context_features(terms: pl.DataFrame) -> pl.DataFrame:
    """Rows of `row`, `word` and `feature`, from terms that have their contexts."""
    words = terms.select("row", "lemma", "pos", *LEFT_CONTEXTS, *RIGHT_CONTEXTS).drop_nulls("pos")
    words = words.with_columns(word=tagged())

    def feature(pattern: str, *columns: str, where: pl.Expr | bool = True) -> pl.DataFrame:
        rows = words.lazy().filter(where).drop_nulls(columns)
        return rows.select("row", "word", feature=pl.format(pattern, *columns)).collect()

    return pl.concat(
        [
            feature("{}_@", "left"),
            feature("@_{}", "right"),
            feature("{}_{}_@", "far_left", "left", where=~pl.col("left_joins")),
            feature("@_{}_{}", "right", "far_right", where=~pl.col("right_joins")),
            feature("{}_&_@", "far_left", where=pl.col("left_joins")),
            feature("{}_&_@", "far_right", where=pl.col("right_joins")),
        ]
    )


def trigram_features(terms: pl.DataFrame, joint: bool) -> pl.DataFrame:
    return joint_features(terms) if joint else context_features(with_contexts(terms))


@dataclass(frozen=True)
class TrigramCorpus(ParsedCorpus):
    """Trees whose words and patterns are used, but not their relations."""

    density = 3
    joint: bool = False

    def features(self, terms: pl.DataFrame) -> pl.DataFrame:
        return trigram_features(terms, self.joint)


@dataclass(frozen=True, kw_only=True)
class TokenizedCorpus(TrigramCorpus):
    """Shards of bare tokens. Their words have no part of speech."""

    language: Language
    stems: pl.DataFrame

    def terms(self, batch: Sequence[Path]) -> pl.DataFrame:
        tokens = guess_tags(read_tokens(batch), self.language, self.stems)
        tokens = without_excluded(tokens, self.exclusion.with_regular_forms())
        terms = merge_multiwords(tokens, self.multiwords.find(tokens))
        return terms.with_columns(pos=pl.when(pl.col("pos").is_not_null()).then(pl.lit("")))

    def isas(self, terms: pl.DataFrame, cues: HearstCues) -> pl.DataFrame:
        # Few sentences hold a cue, and only those need their lists found.
        phrases = cues.hypernym_first + cues.hypernym_last + [a for a, _ in cues.around_hypernym]
        cued = terms.filter(pl.col("lower").is_in([max(p.split(), key=len) for p in phrases]))
        terms = terms.filter(pl.col("sentence").is_in(cued["sentence"].implode()))
        terms = terms.with_columns(row=pl.int_range(pl.len()), head=pl.int_range(pl.len()))
        noun = pl.when(pl.col("pos").is_not_null()).then(pl.lit("NN"))
        pairs = hearst_pairs(guess_lists(terms).with_columns(pos=noun), cues)
        return pairs.with_columns(pos=pl.lit(""), hyper_pos=pl.lit(""))
