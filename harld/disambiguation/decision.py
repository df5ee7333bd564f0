"""From evidence to probabilities: two log-linear models, one for senses and one for synsets."""

from typing import NamedTuple

import numpy as np

from harld.disambiguation.evidence import Evidence

_CLUES = 5
# A word is shown as a clue if it has this much of the pull of the strongest.
_LEAST_PULL = 0.3
_SMOOTHING = 0.1  # of the mean score, which is added to each before its logarithm is taken


class Weights(NamedTuple):
    """What each kind of evidence weighs, in log odds. scripts/tune_wsd.py fits them."""

    # For a sense:
    share: float
    sense_overlap: float
    sense_clues: float
    linked_synset: float
    distance: float
    # For a synset:
    frequency: float
    synset_overlap: float
    paths: float
    word_vector: float
    passage_vector: float
    # For a synset, through the likely senses:
    usage: float
    link: float
    centre: float


class Calibration(NamedTuple):
    """The weights of a logistic model of whether the likeliest sense is right."""

    bias: float
    probability: float
    contradiction: float
    word_typicality: float
    passage_typicality: float


class Model(NamedTuple):
    weights: Weights
    calibration: Calibration


WITHOUT_ENCODER = Model(
    Weights(
        share=0.44,
        sense_overlap=3.27,
        sense_clues=0.99,
        linked_synset=1.0,
        distance=0.0,
        frequency=0.5,
        synset_overlap=2.4,
        paths=0.15,
        word_vector=0.0,
        passage_vector=0.0,
        usage=0.22,
        link=0.08,
        centre=0.0,
    ),
    Calibration(
        bias=2.0, probability=1.0, contradiction=-3.0, word_typicality=0.0, passage_typicality=0.0
    ),
)
WITH_ENCODER = Model(
    Weights(
        share=0.44,
        sense_overlap=1.0,
        sense_clues=0.3,
        linked_synset=0.5,
        distance=15.0,
        frequency=0.5,
        synset_overlap=1.5,
        paths=0.1,
        word_vector=4.0,
        passage_vector=4.0,
        usage=0.22,
        link=0.08,
        centre=1.0,
    ),
    Calibration(
        bias=2.0, probability=1.0, contradiction=-3.0, word_typicality=1.0, passage_typicality=0.0
    ),
)


class Decision(NamedTuple):
    """The probability of each meaning, and how hard each context word pulled for it."""

    senses: np.ndarray
    sense_pulls: np.ndarray
    synsets: np.ndarray
    synset_pulls: np.ndarray
    synsets_alone: np.ndarray  # their probabilities if the senses are not asked


def decide(evidence: Evidence, weights: Weights) -> Decision:
    """Each probability is a softmax of the weighted evidence, over the senses or the synsets."""
    likeness, synset_pulls = evidence.likeness, weights.synset_overlap * evidence.synset_overlap
    # A linked sense gains or loses as its synset does among its word's others.
    leads = synset_pulls - evidence.synsets.prior @ synset_pulls
    sense_pulls = (
        weights.sense_overlap * evidence.sense_overlap
        + weights.sense_clues * evidence.sense_clues
        + weights.linked_synset * evidence.links @ leads
    )
    senses = _softmax(
        weights.share * np.log(evidence.senses.prior)
        + sense_pulls.sum(axis=1)
        - weights.distance * likeness.distances
    )
    by_context = (
        synset_pulls.sum(axis=1)
        + weights.paths * _smoothed_log(evidence.synset_paths.sum(axis=1))
        + likeness.definitions @ (weights.word_vector, weights.passage_vector)
    )
    # A synset is likelier if it is like the sense that the corpus would use here.
    usage = senses @ (evidence.affinity + weights.link * evidence.links)
    by_senses = weights.usage * _smoothed_log(usage) + weights.centre * senses @ likeness.centres
    alone = weights.frequency * np.log(evidence.synsets.prior) + by_context
    return Decision(senses, sense_pulls, _softmax(alone + by_senses), synset_pulls, _softmax(alone))


def doubts(evidence: Evidence, decision: Decision, topics: np.ndarray) -> np.ndarray:
    """The signals of `Calibration` for the likeliest sense. `topics` are those of the synsets.

    A sense may be its word's only one and still be wrong. So the text contradicts it as far as,
    without the senses, it speaks for a synset of another topic than the sense's link.
    """
    chosen = decision.senses.argmax()
    contradiction = evidence.links[chosen] @ (topics[:, None] != topics) @ decision.synsets_alone
    probability = np.log(decision.senses[chosen])
    return np.array(
        [1, probability, contradiction, *evidence.likeness.typicality[chosen].clip(-1, 0.5)]
    )


def deciding_words(pulls: np.ndarray, chosen: int, context: list[str]) -> list[str]:
    """The words that pulled harder for the chosen meaning than for the others."""
    rivals = (pulls.sum(axis=0) - pulls[chosen]) / max(len(pulls) - 1, 1)
    lead = pulls[chosen] - rivals
    top = np.argsort(-lead, kind="stable")[:_CLUES]
    return list(dict.fromkeys(context[i] for i in top if lead[i] > _LEAST_PULL * abs(lead[top[0]])))


def _smoothed_log(scores: np.ndarray) -> np.ndarray:
    return np.asarray(np.log(scores + _SMOOTHING * scores.sum() / max(len(scores), 1) + 1e-9))


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(initial=-np.inf))
    return np.asarray(odds / odds.sum())
