"""The lessons' notation in code."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]


def augment(X: ArrayLike) -> Matrix:
    """x̂ = (x, 1) for every row, so that the bias is the last weight."""
    X = np.asarray(X, dtype=float)
    return np.column_stack([X, np.ones(len(X))])
