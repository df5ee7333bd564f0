"""Logistic regression, for the scripts that fit a few weights."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def logistic_regression(
    signals: np.ndarray, answers: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The w that makes expit(signals @ w) nearest the answers, which may lie between 0 and 1.

    `signals` is (cases, s), and `weights` are the cases'. A weak penalty keeps w finite.
    """
    spreads = signals.std(axis=0)

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        scores = signals @ w
        value = (
            weights @ (np.logaddexp(0, scores) - answers * scores)
            + (spreads * w) @ (spreads * w) / 2
        )
        return value, signals.T @ (weights * (expit(scores) - answers)) + spreads**2 * w

    return minimize(loss, np.zeros(signals.shape[1]), jac=True).x
