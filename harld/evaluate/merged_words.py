"""Making pseudo-words: two words of one meaning each, counted as one word of two."""

import dataclasses

import numpy as np
import polars as pl

from harld.core.tables import Counts, Id
from harld.evaluate.known_words import one_meaning_words

PAIRS = 400
FREQUENCIES = (150, 3000)
_LIKE_FREQUENCY = 1.5


def choose_pairs(
    words: pl.DataFrame, seed: int = 0, tuning: bool = False
) -> tuple[pl.DataFrame, pl.Series]:
    """Pairs of like frequency from different lexicographer files, and the words left as controls.

    A pair has `word` and `other`, and their files, `topic` and `other_topic`.
    """
    known = one_meaning_words(words, tuning).filter(pl.col("frequency").is_between(*FREQUENCIES))
    shuffled = known[np.random.default_rng(seed).permutation(len(known))]
    waiting: list[tuple[int, str, int]] = []
    found = []
    for word, topic, frequency in shuffled.select("word", "topic", "frequency").iter_rows():
        for one in waiting:
            if one[1] != topic and 1 / _LIKE_FREQUENCY <= one[2] / frequency <= _LIKE_FREQUENCY:
                waiting.remove(one)
                found.append((word, topic, *one[:2]))
                break
        else:
            waiting.append((word, topic, frequency))
    schema = {"word": Id, "topic": pl.String, "other": Id, "other_topic": pl.String}
    pairs = pl.DataFrame(found[: min(PAIRS, len(known) * 3 // 8)], schema, orient="row")
    used = pl.concat([pairs["word"], pairs["other"]])
    return pairs, known["word"].filter(~known["word"].is_in(used.implode()))


def merge_words(counts: Counts, pairs: pl.DataFrame) -> Counts:
    """Each pair's `word`, renamed `word+other`, takes the counts of both. Ids stay as they are."""
    becomes = pl.Series(np.arange(len(counts.words)), dtype=Id).scatter(
        pairs["other"], pairs["word"]
    )

    def added_up(table: pl.DataFrame, value: str, *keys: str) -> pl.DataFrame:
        moved = table.with_columns(word=pl.lit(becomes).gather("word"))
        is_merged = pl.col("word").is_in(pairs["word"].implode())
        sums = moved.filter(is_merged).group_by("word", *keys).agg(pl.sum(value))
        parts = [moved.filter(~is_merged), sums.select(table.columns).sort("word", *keys)]
        return pl.concat(parts, how="vertical_relaxed").sort("word", maintain_order=True)

    def per_word(table: pl.DataFrame, value: str) -> pl.Series:
        return pl.Series(np.bincount(becomes.to_numpy(), table[value].to_numpy(), len(becomes)))

    lemmas = counts.words["lemma"]
    names = lemmas.gather(pairs["word"]) + "+" + lemmas.gather(pairs["other"])
    return dataclasses.replace(
        counts,
        words=counts.words.with_columns(
            lemma=lemmas.clone().scatter(pairs["word"], names),
            frequency=per_word(counts.words, "frequency"),
        ),
        forms=added_up(counts.forms, "count", "form"),
        pairs=added_up(counts.pairs, "count", "feature"),
        word_totals=counts.word_totals.with_columns(total=per_word(counts.word_totals, "total")),
    )
