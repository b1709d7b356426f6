"""The design matrix: its linearly independent columns, and units that suit a solver."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from helpers.models.notation import Mask, Matrix, Vector, augment, without_bias

ROUNDING = 16 * np.finfo(float).eps  # the relative error of a number saved with 15 digits
MAX_CONDITION_NUMBER = 1e3  # beyond this the columns are made orthogonal
WEAKEST_PENALTY = 1e-6  # √(l2 / n) relative to a column's spread; less is lost in rounding


def mean_row(X: NDArray) -> NDArray:
    """The mean row. Subtracting the first row keeps the digits when there is a large offset."""
    return X[0] + (X - X[0]).mean(axis=0)


def constant_columns(X: Matrix) -> Mask:
    """The columns that vary by no more than rounding."""
    return np.ptp(X, axis=0) <= 2 * ROUNDING * np.abs(X[0])


def qr_factor(A: Matrix) -> Matrix:
    """The triangular R of A = QR, for which RᵀR = AᵀA."""
    return np.asarray(np.linalg.qr(A, mode="r"))


@dataclass(frozen=True)
class Design:
    """The same model in other coordinates: Z @ v equals augment(X) @ (to_original_units @ v)."""

    Z: Matrix  # (n, r + 1): the r columns kept, centred and scaled, then a column of ones
    to_original_units: Matrix  # (d + 1, r + 1): from a solver's weights v to (w, b)
    kept: Mask  # (d,)
    l2: float

    @cached_property
    def penalty(self) -> Matrix:
        """(r + 1, r + 1): vᵀ penalty v equals l2 ‖w‖²."""
        rows = np.sqrt(self.l2) * self.to_original_units[:-1]
        return rows.T @ rows

    def original_weights(self, W: Matrix, b: Vector) -> tuple[Matrix, Vector]:
        """The weights and biases that give the same scores from unscaled rows."""
        W_hat = np.column_stack([W, b]) @ self.to_original_units.T
        return W_hat[:, :-1], W_hat[:, -1]


def rescale(
    X: Matrix, kept: Mask, centre: Vector | float = 0, spread: Vector | float = 1, l2: float = 0.0
) -> Design:
    """(x − centre) / spread, for the kept columns."""
    to_original = np.eye(X.shape[1] + 1)[:, np.append(kept, True)]
    to_original[-1, :-1] -= centre
    to_original[:, :-1] /= spread
    return Design(augment((X[:, kept] - centre) / spread), to_original, kept, l2)


def standardise(X: Matrix, l2: float = 0.0) -> Design:
    """Centre and scale X and drop dependent columns, so that the Hessian is well conditioned."""
    n, d = X.shape
    centre = np.median(X[:: 1 + n // 100], axis=0)  # any typical value will do, so use a sample
    Z = np.empty((n, d + 1), order="F")  # the solvers read it column by column
    np.subtract(X, centre, out=Z[:, :d])
    Z[:, d] = 1
    gram = Z.T @ Z + l2 * np.diag(without_bias(np.ones(d + 1)))
    scale = np.sqrt(np.diag(gram) / n)
    scale[scale == 0] = 1
    Z *= 1 / scale
    to_original = np.diag(1 / scale)
    to_original[-1, :d] = -centre / scale[:d]

    # A column's rounding error grows with its offset. Most data is far from needing Gram–Schmidt.
    tolerance = ROUNDING * (np.abs(to_original[-1]) + np.sqrt(n))
    smallest_eigenvalue = np.linalg.eigvalsh(gram / np.outer(scale, scale) / n)[0]
    kept = np.ones(d + 1, dtype=bool)
    if smallest_eigenvalue < max(MAX_CONDITION_NUMBER**-2, tolerance @ tolerance):
        kept, whitening = _independent_columns(Z, np.sqrt(l2) * to_original[:d], tolerance)
        Z, to_original = Z[:, kept], to_original[:, kept]
        if np.abs(whitening).max() > MAX_CONDITION_NUMBER:
            Z, to_original = Z @ whitening, to_original @ whitening
    return Design(Z, to_original, kept[:d], l2)


def least_squares_columns(X: Matrix, l2: float, penalize_bias: bool) -> tuple[Mask, NDArray]:
    """Which columns to fit, and those columns in extended precision, so centring loses nothing."""
    kept = standardise(X, l2).kept
    if penalize_bias and np.sqrt(l2 / len(X)) < WEAKEST_PENALTY:
        kept = kept & ~constant_columns(X)  # a constant column is a copy of the bias
    return kept, X[:, kept].astype(np.longdouble)


def _independent_columns(Z: Matrix, penalty_rows: Matrix, tolerance: Vector) -> tuple[Mask, Matrix]:
    """Gram–Schmidt with the bias moved to the front, so that it is never the one dropped."""
    R = qr_factor(Z)
    rows = np.roll(np.vstack([R, penalty_rows]), 1, axis=1) / np.sqrt(len(Z))
    tolerance = np.roll(tolerance, 1)
    kept, whitening = _gram_schmidt(rows[: len(R)], tolerance, np.zeros(len(tolerance)))
    if penalty_rows.any():  # a penalty makes the weights of duplicate columns unique: keep them
        is_copy = ~kept & (kept.sum() < len(Z))
        kept, whitening = _gram_schmidt(rows, tolerance, WEAKEST_PENALTY * is_copy)
    return np.roll(kept, -1), np.roll(whitening, (-1, -1), axis=(0, 1))


def _gram_schmidt(A: Matrix, tolerance: Vector, min_length: Vector) -> tuple[Mask, Matrix]:
    """The columns independent of earlier ones, and the T that makes A[:, kept] @ T orthonormal.

    A column is kept if its residual is longer than the rounding error of computing it. The fixed
    threshold of a library's rank would either keep a copy in other units or drop a high power of x.
    """
    rows, columns = A.shape
    Q, T = np.zeros((rows, rows)), np.zeros((rows, columns))  # Q[k] = A @ T[k]
    kept, rank = np.zeros(columns, dtype=bool), 0
    for j in range(columns):
        residual, projections = A[:, j], np.zeros(rank)
        for _pass in range(2):  # the second pass removes the rounding errors of the first
            overlap = Q[:rank] @ residual
            residual, projections = residual - overlap @ Q[:rank], projections + overlap
        combination = -projections @ T[:rank]
        combination[j] = 1
        length = np.linalg.norm(residual)
        if j == 0 or (rank < rows and length > max(np.abs(combination) @ tolerance, min_length[j])):
            Q[rank], T[rank], kept[j] = residual / length, combination / length, True
            rank += 1
    return kept, T[:rank, kept].T
