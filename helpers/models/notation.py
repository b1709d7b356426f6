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
    if X.shape[1] > 32:
        A = X * np.sqrt(weights)[:, None]
        return A.T @ A  # numpy halves the work for a product of this form
    # With few columns, it gains more to keep a block of rows in the processor's cache.
    blocks = (slice(start, start + 2000) for start in range(0, len(X), 2000))
    return sum((X[b].T * weights[b] @ X[b] for b in blocks), np.zeros((X.shape[1],) * 2))


def without_bias(w: Array) -> Array:
    """ŵ with its bias set to 0: the part that a penalty acts on."""
    w = np.array(w, dtype=float)
    w[..., -1] = 0
    return w
