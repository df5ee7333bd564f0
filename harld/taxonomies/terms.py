"""A domain's terms, and what their spelling says about them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import polars as pl

from harld.core.errors import HarldError, InputError
from harld.core.files import read_lines
from harld.core.languages import english, language
from harld.lexicon.model import Lexicon, likelihood, lookup_key

MAX_TERMS, LONGEST_TERM = 100_000, 300
_HEADINGS = ("word", "words", "term", "terms", "label")
_MOST_TITLE_ROWS = 5
_SHORTEST_ENDING = 4
_FENCE = re.compile(r"\s*(```|~~~)\w*\s*")  # round a list that was copied from Markdown
_WORD = r"[^\s\-_/,()]+"
_PLURALS = [rule for rule in language("en").inflections if "n" in rule.tags]
# All that a plural and its singular may differ in. Taking a final e as well does no harm.
_INFLECTED = "(e|{})+$".format("|".join(end for rule in _PLURALS for end in rule[:2] if end))
_LINKING = ("of", "preposition", "to")

# A term's words, in lower case and in the singular.
Words = tuple[str, ...]


def read_cells(path: Path, encoding: str | None = None) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that has any, with its line number, less a spreadsheet's quotes."""
    for number, line in read_lines(path, encoding):
        if _FENCE.fullmatch(line):
            continue
        cells = [" ".join(cell.split()) for cell in line.split("\t")]
        if any(cell.startswith('"') and cell.count('"') % 2 for cell in cells):
            problem = "a quoted cell doesn't end on its line. Take the line break out of it."
            raise InputError(path, problem, number)
        cells = [c[1:-1].replace('""', '"') if re.fullmatch('".*"', c) else c for c in cells]
        if cells := [cell for cell in cells if cell.strip(",; ")]:
            yield number, cells


def read_terms(path: Path, encoding: str | None = None) -> list[str]:
    """A term a line, alone or after an id and a tab, under an optional header."""
    rows = list(read_cells(path, encoding))
    top = [cells[-1].lower() for _, cells in rows[:_MOST_TITLE_ROWS]]
    if headers := [place for place, cell in enumerate(top) if cell in _HEADINGS]:
        # Further down, "word" is a header only under a title that blank rows set apart.
        first = headers[0]
        if not first or len(rows[first][1]) > 1 or rows[first][0] > rows[first - 1][0] + 1:
            rows = rows[first + 1 :]
    for number, cells in rows:
        if len(cells) > 2 or (len(cells) == 2 and not re.search(r"\d", cells[0])):
            problem = "the row has several columns. Give one term a line, or id<TAB>term."
            raise InputError(path, problem, number)
        if len(cells[-1]) > LONGEST_TERM:
            problem = f"the term is over {LONGEST_TERM} characters long. Give one term a line."
            raise InputError(path, problem, number)
    if not rows:
        raise InputError(path, "it holds no terms. Give one term a line.")
    if all(re.fullmatch(r"\d+([,;].*)?", cells[-1]) for _, cells in rows[1:] or rows):
        problem = "the row is an id, or has one before a comma. Give a term a line, or id<TAB>term."
        raise InputError(path, problem, rows[-1][0])
    return [cells[-1] for _, cells in rows]


class Terms:
    """The distinct terms, numbered in alphabetical order after the root, which is number 0."""

    def __init__(self, terms: Iterable[str], root: str, wordnet: Lexicon) -> None:
        given, root = {" ".join(term.split()) for term in terms} - {""}, " ".join(root.split())
        if not root:
            raise HarldError("The root is empty. Name the domain, as in --root food.")
        if len(given) > MAX_TERMS:
            raise HarldError(f"There are over {MAX_TERMS:,} terms. Split the domain.")
        if root not in given:
            root = min((term for term in given if term.lower() == root.lower()), default=root)
        self.names = [root, *sorted(given - {root})]

        nouns = wordnet.senses.join(wordnet.synsets.filter(part="n"), on="synset", how="semi")
        uses = nouns.group_by(lookup_key()).agg(likelihood().max().alias("use"))
        self._use: dict[str, float] = dict(uses.iter_rows())
        irregular = wordnet.irregular_forms.filter(pl.col("part") == "n")
        self._irregular: dict[str, str] = dict(irregular.select("form", "lemma").iter_rows())

        self.split = cache(self._split)
        self.words = [self.split(name) for name in self.names]
        self.number_of: dict[Words, int] = {}
        for number, words in enumerate(self.words):
            self.number_of.setdefault(words, number)

    def __len__(self) -> int:
        return len(self.names)

    def _split(self, term: str) -> Words:
        words = re.findall(_WORD, term.lower()) or [term]
        return tuple(map(self._singular, words))

    def _singular(self, word: str) -> str:
        # Mechanics is not the plural of mechanic.
        if word.endswith(("ics", "ss")):
            return word
        stems = [rule.undo(word) for rule in _PLURALS if word.endswith(rule.ending)]
        lemmas = [word, self._irregular.get(word, word), *stems]
        return max(lemmas, key=lambda lemma: self._use.get(lemma, 0))

    def find(self, spellings: pl.Series, wanted: Collection[Words]) -> pl.Series:
        """Which of many spellings are among the phrases. Only those that start alike are split."""
        first = spellings.str.extract(_WORD, 0)
        stems = pl.Series([words[0] for words in wanted], dtype=pl.String).str.replace(
            _INFLECTED, ""
        )
        is_alike = first.str.replace(_INFLECTED, "").is_in(stems.implode())
        alike = spellings.filter(is_alike | first.is_in(list(self._irregular))).unique()
        return spellings.is_in([one for one in alike if self.split(one) in wanted])

    def among(self, phrases: Iterable[Words]) -> list[int]:
        """Those of the phrases that are terms."""
        return [self.number_of[phrase] for phrase in phrases if phrase in self.number_of]


def heads(words: Words) -> list[Words]:
    """What a term may be a kind of, longest first: `soup of the day` is a soup."""
    links = [n for n, word in enumerate(words) if n and english.CLASS_OF.get(word) in _LINKING]
    core = words[: links[0]] if links else words
    return [core[start:] for start in range(len(core)) if core[start:] != words]


def endings(words: Words) -> list[Words]:
    """The last parts of the last word, longest first: `chemistry` in `biochemistry`."""
    return [(words[-1][start:],) for start in range(2, len(words[-1]) - _SHORTEST_ENDING + 1)]


def inner(words: Sequence[str], longest: int = 4) -> list[Words]:
    """The runs of words within a term."""
    return [
        tuple(words[start : start + length])
        for length in range(min(len(words) - 1, longest), 0, -1)
        for start in range(len(words) - length + 1)
    ]
