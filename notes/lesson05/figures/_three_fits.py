"""The same points fitted under each of the three losses. X is augmented."""

import numpy as np
from numpy.typing import NDArray

from helpers import models

from ...shared import newton


def three_fits(X: NDArray, y: NDArray, start: NDArray) -> NDArray:
    """(3, 2): each loss's (w, b), such that its threshold is where w·x + b = 0."""
    line = np.linalg.lstsq(X, y, rcond=None)[0] - [0, 0.5]
    return np.array([newton.minimise(X, y), _squared_error_fit(X, y, start), line])


def _squared_error_fit(X: NDArray, y: NDArray, w: NDArray) -> NDArray:
    """The local minimum of Σ(p − y)² near `w`, by Gauss–Newton steps with halving."""

    def loss(w: NDArray) -> float:
        return np.sum((models.sigmoid(X @ w) - y) ** 2)

    for _step in range(40):
        p, before = models.sigmoid(X @ w), loss(w)
        step = np.linalg.lstsq(X * (p * (1 - p))[:, None], y - p, rcond=None)[0]
        shorter = (w + step / 2**halvings for halvings in range(12))
        better = next((trial for trial in shorter if loss(trial) < before - 1e-10), None)
        if better is None:
            break
        w = better
    return w
