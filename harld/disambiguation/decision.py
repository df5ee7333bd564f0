"""From evidence to probabilities: two log-linear models, one for senses and one for synsets."""

from typing import NamedTuple

import numpy as np

from harld.disambiguation.evidence import Evidence

_CLUES = 5
# A word is shown as a clue if it has this much of the pull of the strongest.
_LEAST_PULL = 0.3
_MOST_SUPPORT = 4.0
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
    relatives: float
    # For a synset, through the likely senses:
    usage: float
    link: float
    centre: float
    relatives_uses: float


class Calibration(NamedTuple):
    """The weights of a logistic model of whether the likeliest sense is right."""

    bias: float
    probability: float
    rivalry: float
    support: float
    ignorance: float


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
        relatives=0.0,
        relatives_uses=0.0,
    ),
    Calibration(bias=3.49, probability=0.47, rivalry=-2.7, support=1.33, ignorance=-0.1),
)
WITH_ENCODER = Model(
    Weights(
        share=0.39,
        sense_overlap=4.15,
        sense_clues=1.35,
        linked_synset=1.06,
        distance=35.0,
        frequency=0.62,
        synset_overlap=1.34,
        paths=0.11,
        word_vector=2.47,
        passage_vector=3.17,
        relatives=2.42,
        usage=0.18,
        link=0.71,
        centre=0.16,
        relatives_uses=1.36,
    ),
    Calibration(bias=3.48, probability=0.48, rivalry=-1.79, support=1.14, ignorance=-3.08),
)


class Decision(NamedTuple):
    """The probability of each meaning, and how hard each context word pulled for it."""

    senses: np.ndarray
    sense_pulls: np.ndarray
    synsets: np.ndarray
    synset_pulls: np.ndarray
    by_context: np.ndarray  # what the text alone says for each synset, in log odds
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
        + likeness.synsets
        @ (weights.word_vector, weights.passage_vector, weights.relatives, weights.relatives_uses)
    )
    # A synset is likelier if it is like the sense that the corpus would use here.
    usage = senses @ (evidence.affinity + weights.link * evidence.links)
    by_senses = weights.usage * _smoothed_log(usage) + weights.centre * senses @ likeness.centres
    alone = weights.frequency * np.log(evidence.synsets.prior) + by_context
    return Decision(
        senses, sense_pulls, _softmax(alone + by_senses), synset_pulls, by_context, _softmax(alone)
    )


def doubts(evidence: Evidence, decision: Decision, topics: np.ndarray) -> np.ndarray:
    """The signals of `Calibration` for the likeliest sense. `topics` are those of the synsets.

    A sense may be its word's only one and still be wrong, if WordNet gives the word rivals of other
    topics than the sense's link. The support is the link's lead, in the text, over the best of
    them. The less sure the link, the less that says, and the more ignorance there is.
    """
    chosen, has_rivals = decision.senses.argmax(), len(set(topics.tolist())) > 1
    links, confidence, lead = evidence.links[chosen], 0.0, 0.0
    if has_rivals and links.any():
        is_alike, scores = topics == topics[links.argmax()], decision.by_context
        confidence, lead = links.max(), scores[is_alike].max() - scores[~is_alike].max()
    support = confidence * np.clip(lead, -_MOST_SUPPORT, _MOST_SUPPORT)
    return np.array(
        [1, np.log(decision.senses[chosen]), has_rivals, support, has_rivals - confidence]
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
