"""Judging a classifier: the ROC curve, and the area under it."""

import numpy as np
from numpy.typing import NDArray


def roc_points(scores: NDArray, y: NDArray) -> tuple[NDArray, NDArray]:
    """False and true positive rates as the threshold falls, from (0, 0) to (1, 1).

    `y` holds both 0s and 1s. Equal scores pass the threshold together, and make one point.
    """
    levels, level_of = np.unique(scores, return_inverse=True)

    def share_at_or_above(label: int) -> NDArray:
        counts = np.bincount(level_of[y == label], minlength=len(levels))
        return np.append(0, np.cumsum(counts[::-1])) / counts.sum()

    return share_at_or_above(0), share_at_or_above(1)


def auc(scores: NDArray, y: NDArray) -> float:
    """The area under the ROC curve: how often a 1 outscores a 0, with a tie counting as half."""
    false_rate, true_rate = roc_points(scores, y)
    return float(np.diff(false_rate) @ (true_rate[1:] + true_rate[:-1]) / 2)
