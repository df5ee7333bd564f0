"""Whether the senses part real uses as people do."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import polars as pl

from harld.core import progress
from harld.core.checks import checking_limits
from harld.disambiguation.decision import decide
from harld.disambiguation.dictionary import Word
from harld.disambiguation.disambiguator import Disambiguator
from harld.disambiguation.tagging import case_of
from harld.disambiguation.tokens import Sentence, Token
from harld.evaluate.agreement import adjusted_rand, meanings_found
from harld.evaluate.figures import Figure, mean, proportion
from harld.evaluate.labelled_uses import read_labelled_uses

NO_SENSE = -1
_APART = 1000  # tokens between two uses, so that neither is context for the other


@checking_limits
def evaluate_uses(
    workspace: Path | str,
    files: Iterable[Path | str] | Path | str,
    words: Literal["held-out", "tuning", "all"] = "held-out",
) -> list[Figure]:
    """Give labelled uses of nouns their likeliest senses, and compare those with the labels.

    Args:
        workspace: The folder that a build wrote.
        files: Tables of word, meaning, left, target and right, with tabs between.
        words: Which half of each file's words. harld's defaults were tuned on the tuning halves of
            TWSI and CoarseWSD.

    Returns:
        For each file, the adjusted Rand index, which is 0 for one sense a word, and the share of
        meanings that some sense has found. A word with no senses counts as having one.

    Example:
        >>> from pathlib import Path
        >>> texts = {"rodent": "A rat and a ", "device": "A keyboard and a "}
        >>> rows = [f"mouse\\t{meaning}\\t{left}\\tmouse\\t." for meaning, left in texts.items()]
        >>> _ = Path("uses.tsv").write_text("\\n".join(rows * 2))
        >>> first = harld.evaluate_uses("demo", "uses.tsv")[0]
        >>> first.measure, first.value
        ('adjusted Rand index', 1.0)
    """
    paths = map(Path, [files] if isinstance(files, Path | str) else files)
    tables = {path.name: read_labelled_uses(path) for path in paths}
    disambiguator, figures = Disambiguator(workspace), []
    for name, uses in tables.items():
        uses = uses if words == "all" else uses.filter(is_tuning=words == "tuning")
        senses = likeliest_senses(disambiguator, uses)
        by_word = [
            one.select("meaning", "sense")
            for one in uses.with_columns(sense=senses).partition_by("lemma")
        ]
        found = [outcome for one in by_word for outcome in meanings_found(*one)]
        figures += [
            mean(name, "adjusted Rand index", "harld", [adjusted_rand(*one) for one in by_word]),
            proportion(name, "meanings found", "harld", found),
            mean(
                name,
                "senses given to a word's uses",
                "harld",
                [one["sense"].n_unique() for one in by_word],
            ),
        ]
    return figures


def likeliest_senses(disambiguator: Disambiguator, uses: pl.DataFrame) -> np.ndarray:
    """The sense that `wsd` finds likeliest for each use, told its lemma and part of speech."""
    text, senses = "\n".join(uses["text"]), np.full(len(uses), NO_SENSE)
    tokens = (
        token
        for number, one in enumerate(_placed(uses))
        for token in _tokens(disambiguator, number, *one)
    )
    with progress.task("Disambiguating", len(uses)) as listener:
        for evidence in disambiguator.evidence(text, tokens):
            if evidence.token.id and len(evidence.senses.rows):
                chosen = decide(evidence, disambiguator.model.weights).senses.argmax()
                row = evidence.senses.rows[chosen]
                senses[int(evidence.token.id)] = disambiguator.dictionary.senses.ids[row]
                listener.advance(1)
    return senses


def _placed(uses: pl.DataFrame) -> Iterator[tuple[str, str, int, int, int]]:
    size = pl.col("text").str.len_chars() + 1
    return uses.select("lemma", "text", "start", "end", offset=size.cum_sum() - size).iter_rows()


def _tokens(
    disambiguator: Disambiguator,
    number: int,
    lemma: str,
    text: str,
    start: int,
    end: int,
    offset: int,
) -> Iterator[Token]:
    """The content words of one use's text, which stands at `offset` of all the texts."""
    words = list(disambiguator.tagger.tokens(text))
    before, after = [w for w in words if w.end <= start], [w for w in words if w.start >= end]
    # A text without capitals may have lost them, so its word may be a name.
    form, opens = text[start:end], not any(map(str.isalnum, text[:start]))
    case = "either" if text == text.lower() else case_of(form, opens)
    inside = words[len(before) : len(words) - len(after)]
    position = inside[0].position if inside else before[-1].position + 1 if before else 0
    target = Token(Word(lemma.lower(), "n", case), form, position, start, end, id=str(number))
    for token in (*before, target, *after):
        yield token._replace(
            position=token.position + number * _APART,
            start=token.start + offset,
            end=token.end + offset,
            sentence=Sentence(number, offset, offset + len(text)),
        )
