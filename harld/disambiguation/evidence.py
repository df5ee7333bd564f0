"""What the words around a word say for each of its meanings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from harld.core.matrices import unit_rows
from harld.disambiguation.dictionary import Dictionary, Meanings
from harld.disambiguation.profiles import Profiles, pruned
from harld.disambiguation.tokens import Token
from harld.disambiguation.vectors import Comparer, Likeness

# Tokens are weighed this many at a time, with a margin of context on each side.
_PASSAGE, _MARGIN = 200, 25
# The cosine, and the clue weight, above which more of it says less and less.
_CLOSE, _STRONG_CLUE = 0.15, 0.03
# A context word stands for its synsets' glosses, plus so much of its senses' related terms, of
# their clues, and of itself.
_RELATED, _CLUES, _ITSELF = 0.7, 0.4, 0.4
# A word d tokens away weighs 1 / d within the sentence, plus 0.15 * exp(-d / 20) anywhere.
_FAR_WEIGHT, _FAR_TOKENS = 0.15, 20


class Evidence(NamedTuple):
    """Each matrix but `affinity` has a row for each meaning and a column for each context word."""

    token: Token
    context: list[str]
    senses: Meanings
    sense_overlap: np.ndarray
    sense_clues: np.ndarray
    synsets: Meanings
    synset_overlap: np.ndarray
    synset_paths: np.ndarray
    # For each sense and synset: how alike their words are, and the confidence of their link.
    affinity: np.ndarray
    links: np.ndarray
    likeness: Likeness


def gather(
    text: str,
    tokens: Iterable[Token],
    dictionary: Dictionary,
    profiles: Profiles,
    comparer: Comparer | None,
) -> Iterator[Evidence]:
    """The evidence for each token of a text, in memory that doesn't grow with the text."""
    known = (token for token in tokens if token.word.spelling in dictionary.terms)
    before: list[Token] = []
    ahead = list(islice(known, _PASSAGE + _MARGIN))
    while ahead:
        wanted = range(len(before), len(before) + min(len(ahead), _PASSAGE))
        yield from _passage(text, before + ahead, wanted, dictionary, profiles, comparer)
        before = ahead[_PASSAGE - _MARGIN : _PASSAGE]
        ahead = ahead[_PASSAGE:] + list(islice(known, _PASSAGE))


def _passage(
    text: str,
    tokens: list[Token],
    wanted: range,
    dictionary: Dictionary,
    profiles: Profiles,
    comparer: Comparer | None,
) -> Iterator[Evidence]:
    """Compare all meanings of the passage's words with all its words at once, as matrices."""
    words = list(dict.fromkeys(token.word for token in tokens))
    column_of = {word: column for column, word in enumerate(words)}
    columns = np.array([column_of[token.word] for token in tokens])
    terms = np.array([dictionary.terms[word.spelling] for word in words], np.int32)
    senses, synsets = zip(*map(dictionary.meanings, words), strict=True)
    (sense_rows, by_sense), (synset_rows, by_synset) = _stacked(senses), _stacked(synsets)
    sense_ids, synset_ids = dictionary.senses.ids[sense_rows], dictionary.synsets.ids[synset_rows]

    described, steps = profiles.synsets(synset_ids), profiles.steps(synset_ids)
    related, clues = profiles.related(sense_ids), profiles.clues(sense_ids)
    cells = np.ones(len(words), np.float32), terms, np.arange(len(words) + 1, dtype=np.int32)
    themselves = csr_array(cells, (len(words), related.shape[1]))
    induced = _RELATED * unit_rows(by_sense @ related) + _CLUES * unit_rows(by_sense @ clues)
    meant = unit_rows(by_synset @ described) + induced + _ITSELF * themselves
    context = pruned(unit_rows(meant)).T.tocsr()
    own_words = related + clues
    sense_overlap = np.log1p((profiles.senses(sense_ids, own_words) @ context).toarray() / _CLOSE)
    sense_clues = np.log1p(own_words[:, terms].toarray() / _STRONG_CLUE)
    synset_overlap = np.log1p((described @ context).toarray() / _CLOSE)
    synset_paths = (steps @ unit_rows(by_synset @ steps).T).toarray()
    affinity = (related @ profiles.glosses(synset_ids).T).toarray()
    links = profiles.links[sense_ids][:, synset_ids].toarray()

    own_tokens = tokens[wanted.start : wanted.stop]
    comparison = comparer.compare(text, own_tokens, sense_ids, synset_ids) if comparer else None
    nearness = _nearness(tokens, columns, terms)
    spelt = [tokens[first].text for first in np.unique(columns, return_index=True)[1]]
    for place in wanted:
        column, near = columns[place], nearness[place]
        own, listed = (slice(*m.indptr[column : column + 2]) for m in (by_sense, by_synset))
        yield Evidence(
            tokens[place],
            spelt,
            senses[column],
            sense_overlap[own] * near,
            sense_clues[own] * near,
            synsets[column],
            synset_overlap[listed] * near,
            synset_paths[listed] * near,
            affinity[own, listed],
            links[own, listed],
            comparison.likeness(place - wanted.start, own, listed)
            if comparison
            else Likeness.unknown(*links[own, listed].shape),
        )


def _stacked(meanings: Sequence[Meanings]) -> tuple[np.ndarray, csr_array]:
    """All the words' meanings in one list, and the matrix of words by their priors in it."""
    rows, priors = (np.concatenate(field) for field in zip(*meanings, strict=True))
    starts = np.cumsum([0, *(len(one.rows) for one in meanings)], dtype=np.int32)
    cells = priors.astype(np.float32), np.arange(len(rows), dtype=np.int32), starts
    return rows, csr_array(cells, (len(meanings), len(rows)))


def _nearness(tokens: list[Token], columns: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """How much each distinct word counts as context for each token. Its own lemma doesn't."""
    position, sentence = np.array([(token.position, token.sentence.number) for token in tokens]).T
    distance = np.maximum(np.abs(position[:, None] - position), 1)
    weights = (sentence[:, None] == sentence) / distance + _FAR_WEIGHT * np.exp(
        -distance / _FAR_TOKENS
    )
    cells = np.ones(len(tokens)), columns, np.arange(len(tokens) + 1)
    occurrences = csr_array(cells, (len(tokens), len(terms)))
    return np.asarray(weights @ occurrences * (terms[columns, None] != terms))
