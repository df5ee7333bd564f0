"""Fit the weights of harld/disambiguation/decision.py, and print them.

python scripts/tune_wsd.py WORKSPACE semeval2007.data.xml semeval2007.gold.key.txt
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from harld.disambiguation.decision import Weights, decide
from harld.disambiguation.disambiguator import Disambiguator
from harld.disambiguation.unified import read_texts
from harld.evaluate.all_words import read_keys

# With 455 instances, the weights that act only through the senses need holding to a plain guess.
GUESS = Weights(0.5, 3, 1, 0.5, 3, 0.2, 0.3, 0.1)


def main(workspace: str, data: str, keys: str) -> None:
    disambiguator, gold = Disambiguator(workspace), read_keys(Path(keys))
    key_of = disambiguator.dictionary.synsets.table["key"]
    cases = [
        (found, key_of.gather(found.synsets.rows).is_in(gold[found.token.id]).to_numpy())
        for tokens in read_texts(Path(data), disambiguator.resource.stop_words)
        for found in disambiguator.evidence(tokens)
        if found.token.id
    ]

    def loss(logs: np.ndarray) -> float:
        weights = Weights(*np.exp(logs) * GUESS)
        right = [decide(found, weights).synsets[is_gold].sum() for found, is_gold in cases]
        return logs @ logs - np.log(right).sum()

    fit = minimize(loss, np.zeros(len(GUESS)), method="L-BFGS-B", tol=1e-6)
    weights = Weights(*(np.exp(fit.x) * GUESS).round(2).tolist())
    right = [is_gold[decide(found, weights).synsets.argmax()] for found, is_gold in cases]
    print(weights, f"loss {fit.fun:.1f}, accuracy {np.mean(right):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
