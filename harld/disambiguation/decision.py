"""From evidence to probabilities: two log-linear models, one for senses and one for synsets."""

from typing import NamedTuple

import numpy as np

from harld.disambiguation.evidence import Evidence

_CLUES = 5
# A word is shown as a clue if it has this much of the pull of the strongest.
_LEAST_PULL = 0.3


class Weights(NamedTuple):
    """Fitted to SemEval-2007 by scripts/tune_wsd.py."""

    share: float = 0.44
    sense_overlap: float = 3.27
    sense_clues: float = 0.99
    frequency: float = 0.5
    synset_overlap: float = 2.4
    paths: float = 0.15
    usage: float = 0.22
    link: float = 0.08


class Decision(NamedTuple):
    """The probability of each meaning, and how hard each context word pulled for it."""

    senses: np.ndarray
    sense_pulls: np.ndarray
    synsets: np.ndarray
    synset_pulls: np.ndarray


def decide(evidence: Evidence, weights: Weights) -> Decision:
    synset_pulls = weights.synset_overlap * evidence.synset_overlap
    # A linked sense gains or loses as its synset does among its word's others.
    leads = synset_pulls - evidence.synsets.prior @ synset_pulls
    sense_pulls = (
        weights.sense_overlap * evidence.sense_overlap
        + weights.sense_clues * evidence.sense_clues
        + evidence.links @ leads
    )
    senses = _softmax(weights.share * np.log(evidence.senses.prior) + sense_pulls.sum(axis=1))
    # A synset is likelier if it is like the sense that the corpus would use here.
    usage = senses @ (evidence.affinity + weights.link * evidence.links)
    synsets = _softmax(
        weights.frequency * np.log(evidence.synsets.prior)
        + synset_pulls.sum(axis=1)
        + weights.paths * _smoothed_log(evidence.synset_paths.sum(axis=1))
        + weights.usage * _smoothed_log(usage)
    )
    return Decision(senses, sense_pulls, synsets, synset_pulls)


def deciding_words(pulls: np.ndarray, chosen: int, context: list[str]) -> list[str]:
    """The words that pulled harder for the chosen meaning than for the others."""
    rivals = (pulls.sum(axis=0) - pulls[chosen]) / max(len(pulls) - 1, 1)
    lead = pulls[chosen] - rivals
    top = np.argsort(-lead, kind="stable")[:_CLUES]
    return list(dict.fromkeys(context[i] for i in top if lead[i] > _LEAST_PULL * abs(lead[top[0]])))


def _smoothed_log(scores: np.ndarray) -> np.ndarray:
    return np.asarray(np.log(scores + 0.1 * scores.sum() / max(len(scores), 1) + 1e-9))


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(initial=-np.inf))
    return np.asarray(odds / odds.sum())
