"""Fit a model of harld/disambiguation/decision.py, and print it.

Usage: python scripts/tune_wsd.py WORKSPACE SEMEVAL_XML SEMEVAL_KEYS SEMCOR_XML SEMCOR_KEYS

It is the model for workspaces like this one: with an encoder, or without. Of SemCor only the tuning
half is read.
"""

import sys
from pathlib import Path

import numpy as np
from regression import logistic_regression
from scipy.optimize import minimize
from use_examples import without_counts_of

from harld.disambiguation.decision import Calibration, Model, Weights, decide, doubts
from harld.disambiguation.disambiguator import Disambiguator
from harld.disambiguation.evidence import Evidence
from harld.disambiguation.unified import read_texts
from harld.evaluate.all_words import read_keys
from harld.evaluate.labelled_uses import read_semcor
from harld.lexicon.induced import Resource

# The weights that act only through the senses need holding to a plain guess.
GUESS = Weights(0.5, 3, 1, 1, 15, 0.5, 3, 0.2, 4, 4, 0.3, 0.1, 1)
OF_ENCODER = "distance", "word_vector", "passage_vector", "centre"
SEMCOR_TEXTS, EVERY = 40, 8  # one instance in eight of these many texts fits the weights
# WordNet's sense order comes from SemCor too. It gives the answer away unless other texts have
# given the word's synsets these many counts.
LEAST_COUNTS = 5
SURE_LINK = 0.55


def cases_of(
    disambiguator: Disambiguator, data: str, keys: str, texts: slice
) -> list[tuple[Evidence, np.ndarray]]:
    """Each instance's evidence, and which of its synsets are right."""
    gold, key_of = read_keys(Path(keys)), disambiguator.dictionary.synsets.table["key"].to_numpy()
    cases = [
        (found, np.isin(key_of[found.synsets.rows], gold[found.token.id]))
        for text, tokens in read_texts(Path(data), disambiguator.resource.stop_words)[texts]
        for found in disambiguator.evidence(text, tokens)
        if found.token.id in gold
    ]
    return [(found, is_right) for found, is_right in cases if is_right.any()]


def summed(found: Evidence) -> Evidence:
    """The same decision, made quicker by adding up the context words."""
    names = "sense_overlap", "sense_clues", "synset_overlap", "synset_paths"
    return found._replace(
        **{name: getattr(found, name).sum(axis=1, keepdims=True) for name in names}
    )


def fit_weights(cases: list[tuple[Evidence, np.ndarray]], guess: Weights) -> Weights:
    cases = [(summed(found), is_right) for found, is_right in cases if not is_right.all()]

    def loss(logs: np.ndarray) -> float:
        weights = Weights(*np.exp(logs) * guess)
        right = [decide(found, weights).synsets[is_right].sum() for found, is_right in cases]
        return logs @ logs - np.log(right).sum()

    fit = minimize(loss, np.zeros(len(guess)), method="L-BFGS-B", tol=1e-4)
    return Weights(*(np.exp(fit.x) * guess).round(2).tolist())


def calibrate(
    disambiguator: Disambiguator, cases: list[tuple[Evidence, np.ndarray]], weights: Weights
) -> Calibration:
    """A linked sense is right if the use's synset is in its link's lexicographer file."""
    signals, answers = [], []
    for found, is_right in cases:
        decision, topics = (
            decide(found, weights),
            disambiguator.dictionary.topics[found.synsets.rows],
        )
        links = found.links[decision.senses.argmax()] if len(decision.senses) else np.zeros(1)
        if links.max() >= SURE_LINK:
            signals.append(doubts(found, decision, topics))
            answers.append(topics[links.argmax()] in topics[is_right])
    fitted = logistic_regression(np.array(signals), np.array(answers), np.ones(len(answers)))
    return Calibration(*fitted.round(2).tolist())


def main(workspace: str, data: str, keys: str, semcor_data: str, semcor_keys: str) -> None:
    disambiguator, resource = Disambiguator(workspace), Resource.open(workspace)
    tuning = read_semcor(Path(semcor_data), Path(semcor_keys)).filter("is_tuning")
    vars(resource)["wordnet"] = without_counts_of(resource.wordnet, tuning)
    blind = Disambiguator(resource)
    counts = blind.dictionary.synsets.table["count"].to_numpy()
    semcor = cases_of(blind, semcor_data, semcor_keys, slice(0, 4 * SEMCOR_TEXTS, 4))
    fair = [case for case in semcor if counts[case[0].synsets.rows].sum() >= LEAST_COUNTS]
    guess = GUESS._replace(**dict.fromkeys(OF_ENCODER, 0)) if resource.encoder.is_empty() else GUESS
    semeval = cases_of(disambiguator, data, keys, slice(None))
    weights = fit_weights(semeval + fair[::EVERY], guess)
    print(Model(weights, calibrate(blind, semcor, weights)))
    for name, cases in (("SemEval", semeval), ("SemCor", fair)):
        right = [is_right[decide(found, weights).synsets.argmax()] for found, is_right in cases]
        print(f"{name}: accuracy {np.mean(right):.3f} on {len(right):,}")


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
