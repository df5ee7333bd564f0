"""Fit a model of harld/disambiguation/decision.py, and print it.

Usage: python scripts/tune_wsd.py WORKSPACE SEMEVAL_XML SEMEVAL_KEYS SEMCOR_XML SEMCOR_KEYS

It is the model for workspaces like this one: with an encoder, or without. Of SemCor only the tuning
half is read, and without an encoder only for the calibration.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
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

# The weights that act only through the senses need holding to a plain guess. `distance` is not
# fitted: it was chosen by `harld evaluate uses --words tuning`.
GUESS = Weights(0.5, 3, 1, 1, 35, 0.5, 3, 0.2, 4, 4, 3, 0.3, 0.1, 1, 2)
OF_ENCODER = "distance", "word_vector", "passage_vector", "relatives", "centre", "relatives_uses"
SEMCOR_TEXTS, EVERY = 40, 12  # one instance in twelve of these many texts fits the weights
SURE_LINK, FEWEST_USES = 0.55, 3
UNLISTED = 0.03  # of uses have a meaning that WordNet lacks, which SemCor cannot show
WITHHELD = 0.3  # the weight of a use whose right sense is withheld, as if the corpus lacked it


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
        weights = Weights(*np.exp(logs) * guess)._replace(distance=guess.distance)
        right = [decide(found, weights).synsets[is_right].sum() for found, is_right in cases]
        return logs @ logs - np.log(right).sum()

    fit = minimize(loss, np.zeros(len(guess)), method="L-BFGS-B", tol=1e-4)
    return Weights(*(np.exp(fit.x) * guess).round(2).tolist())


def calibrate(
    disambiguator: Disambiguator, cases: list[tuple[Evidence, np.ndarray]], weights: Weights
) -> Calibration:
    """A sense is right if the use's synset has its topic: the lexicographer file of its sure link,
    or else that of most of its other uses. Some uses are also judged without their right sense."""
    dictionary, rows, signals = disambiguator.dictionary, [], []
    for found, is_right in cases:
        topics = dictionary.topics[found.synsets.rows]
        for is_withheld in (False, True)[: len(found.senses.rows)]:
            decision = decide(found, weights)
            chosen = decision.senses.argmax()
            link = (
                topics[found.links[chosen].argmax()]
                if found.links[chosen].max() >= SURE_LINK
                else None
            )
            rows.append((found.senses.rows[chosen], topics[is_right][0], link, is_withheld))
            signals.append(doubts(found, decision, topics))
            if link != topics[is_right][0]:
                break
            found = without_sense(found, chosen)
    uses = pl.DataFrame(
        rows,
        dict.fromkeys(("sense", "topic", "link"), pl.Int64) | {"withheld": pl.Boolean},
        orient="row",
    )
    is_real = ~pl.col("withheld")
    alike, others = (is_real.sum().over(keys) - is_real for keys in (["sense", "topic"], "sense"))
    by_majority = pl.when(others >= FEWEST_USES).then(2 * alike > others)
    answers = uses.select(
        right=pl.coalesce(pl.col("link") == pl.col("topic"), by_majority),
        weight=pl.when(is_real).then(1.0).otherwise(WITHHELD),
    )
    is_known = answers["right"].is_not_null()
    right, weight = (column.to_numpy() for column in answers.filter(is_known))
    right = right * (1 - UNLISTED)
    return Calibration(
        *logistic_regression(np.array(signals)[is_known], right, weight).round(2).tolist()
    )


def without_sense(found: Evidence, sense: int) -> Evidence:
    def dropped(record, *names: str):
        return record._replace(
            **{name: np.delete(getattr(record, name), sense, axis=0) for name in names}
        )

    return dropped(found, "sense_overlap", "sense_clues", "affinity", "links")._replace(
        senses=dropped(found.senses, "rows", "prior"),
        likeness=dropped(found.likeness, "distances", "centres"),
    )


def main(workspace: str, data: str, keys: str, semcor_data: str, semcor_keys: str) -> None:
    disambiguator, resource = Disambiguator(workspace), Resource.open(workspace)
    tuning = read_semcor(Path(semcor_data), Path(semcor_keys)).filter("is_tuning")
    vars(resource)["wordnet"] = without_counts_of(resource.wordnet, tuning)
    blind = Disambiguator(resource)
    semcor = cases_of(blind, semcor_data, semcor_keys, slice(0, 4 * SEMCOR_TEXTS, 4))
    guess = GUESS._replace(**dict.fromkeys(OF_ENCODER, 0)) if resource.encoder.is_empty() else GUESS
    semeval = cases_of(disambiguator, data, keys, slice(None))
    weights = fit_weights(semeval + ([] if resource.encoder.is_empty() else semcor[::EVERY]), guess)
    print(Model(weights, calibrate(blind, semcor, weights)))
    for name, cases in (("SemEval", semeval), ("SemCor", semcor)):
        right = [is_right[decide(found, weights).synsets.argmax()] for found, is_right in cases]
        print(f"{name}: accuracy {np.mean(right):.3f} on {len(right):,}")


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
