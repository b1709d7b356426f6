"""The lessons' notation in code."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Array = NDArray[np.float64]  # of any shape
Mask = NDArray[np.bool_]


def augment(X: ArrayLike) -> Matrix:
    """x̂ = (x, 1) for every row, so that the bias is the last weight."""
    X = np.asarray(X, dtype=float)
    return np.column_stack([X, np.ones(len(X))])


def outer_sum(X: Matrix, weights: Vector) -> Matrix:
    """Σᵢ weightᵢ xᵢxᵢᵀ over the rows of X, for weights that are not negative."""
    A = X * np.sqrt(weights)[:, None]
    return A.T @ A  # numpy halves the work for a product of this form


def without_bias(w: Array) -> Array:
    """ŵ with its bias set to 0: the part that a penalty acts on."""
    w = np.array(w, dtype=float)
    w[..., -1] = 0
    return w
