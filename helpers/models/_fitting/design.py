"""The design matrix: which of its columns say something new, and units that suit a solver."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers.models._fitting.checks import Array

Mask = NDArray[np.bool_]

ROUNDING = 16 * np.finfo(float).eps  # the relative error of a number saved with 15 digits
COLLINEAR = 1e3  # a condition number beyond which columns are made orthogonal
WEAKEST_PENALTY = 1e-6  # √(l2 / n) relative to a column's spread


def without_bias(w: Array) -> Array:
    """The part of the weights that a penalty sees."""
    w = np.array(w, dtype=float)
    w[..., -1] = 0
    return w


def mean(X: NDArray) -> NDArray:
    """The mean row, summed from the first so that a large offset costs no digits."""
    return X[0] + (X - X[0]).mean(axis=0)


def constant(X: Array) -> Mask:
    """The columns that vary by no more than rounding."""
    return np.ptp(X, axis=0) <= 2 * ROUNDING * np.abs(X[0])


@dataclass(frozen=True)
class Design:
    """The same model in other coordinates: Z @ v equals augment(X) @ (back @ v)."""

    Z: Array  # (n, r + 1): the r columns kept, centred and scaled, then a column of ones
    back: Array  # (d + 1, r + 1): from a solver's weights v to the caller's (w, b)
    kept: Mask  # (d,)
    penalty: Array  # (r + 1, r + 1): vᵀ penalty v equals l2 ‖w‖² in the caller's units


def standardise(X: Array, l2: float = 0.0) -> Design:
    """Coordinates in which a Hessian can be inverted whatever the offsets and units of X."""
    n, d = X.shape
    centre = np.median(X[:: 1 + n // 500], axis=0)  # any value in the thick of the data will do
    Z = np.empty((n, d + 1), order="F")  # column by column, which is how the solvers read it
    Z[:, :d], Z[:, d] = X, 1
    Z[:, :d] -= centre
    gram = Z.T @ Z + l2 * np.diag(without_bias(np.ones(d + 1)))
    scale = np.sqrt(np.diag(gram) / n)
    scale[scale == 0] = 1
    Z *= 1 / scale
    back = np.diag(1 / scale)
    back[-1, :d] = -centre / scale[:d]

    # The usual case is quick: no column is near the others' span, or lost in its own offset.
    noise = ROUNDING * (np.abs(back[-1]) + np.sqrt(n))
    thinnest = np.linalg.eigvalsh(gram / np.outer(scale, scale) / n)[0]
    kept = np.ones(d, dtype=bool)
    if thinnest < max(COLLINEAR**-2, noise @ noise):
        new, mix = _new_columns(Z, np.sqrt(l2) * back[:d], noise)
        Z, back, kept = Z[:, new], back[:, new], new[:d]
        if np.abs(mix).max() > COLLINEAR:
            Z, back = Z @ mix, back @ mix
    root = np.sqrt(l2) * back[:d]
    return Design(Z, back, kept, root.T @ root)


def triangle(A: Array) -> Array:
    """The R of A = QR, taken a block of rows at a time so that the work stays in the cache."""
    rows = max(1000, 4 * A.shape[1])
    R = A[:0]
    for start in range(0, len(A), rows):
        R = np.asarray(np.linalg.qr(np.vstack([R, A[start : start + rows]]), mode="r"))
    return R


def _new_columns(Z: Array, penalty_rows: Array, noise: Array) -> tuple[Mask, Array]:
    """Gram–Schmidt with the bias moved to the front, so that it is never the one dropped."""
    R = triangle(Z)  # the lengths and angles of Z's columns, in few rows
    rows = np.roll(np.vstack([R, penalty_rows]), 1, axis=1) / np.sqrt(len(Z))
    noise = np.roll(noise, 1)
    new, mix = _gram_schmidt(rows[: len(R)], noise, np.zeros(len(noise)))
    if penalty_rows.any():  # it shares a weight among copies, unless it is too weak to be felt
        is_copy = ~new & (new.sum() < len(Z))
        new, mix = _gram_schmidt(rows, noise, WEAKEST_PENALTY * is_copy)
    return np.roll(new, -1), np.roll(mix, (-1, -1), axis=(0, 1))


def _gram_schmidt(A: Array, noise: Array, least: Array) -> tuple[Mask, Array]:
    """Which columns are new, from left to right, and the T that makes A[:, new] @ T orthonormal.

    A column is new if what the earlier ones leave of it is more than the rounding noise in that
    subtraction. One fixed threshold would either keep converted copies or drop high powers of x.
    """
    rows, columns = A.shape
    Q, recipes = np.zeros((rows, rows)), np.zeros((rows, columns))  # Q[k] = A @ recipes[k]
    new, rank = np.zeros(columns, dtype=bool), 0
    for j in range(columns):
        rest, shares = A[:, j], np.zeros(rank)
        for _pass in range(2):  # the second pass removes the rounding errors of the first
            overlap = Q[:rank] @ rest
            rest, shares = rest - overlap @ Q[:rank], shares + overlap
        recipe = -shares @ recipes[:rank]
        recipe[j] = 1
        length = np.linalg.norm(rest)
        if j == 0 or (rank < rows and length > max(np.abs(recipe) @ noise, least[j])):
            Q[rank], recipes[rank], new[j] = rest / length, recipe / length, True
            rank += 1
    return new, recipes[:rank, new].T
