"""The normal equations, solved accurately even for nearly collinear columns."""

import numpy as np
from numpy.typing import NDArray

from helpers.models.fitting import design
from helpers.models.notation import Mask, Matrix, Vector


def solve(X: NDArray, y: Vector, l2: float) -> tuple[Vector, Matrix]:
    """The w with (XᵀX + λI) w = Xᵀy, and a triangular R with RᵀR = XᵀX + λI."""
    d = X.shape[1]
    # The penalty is least squares on d more rows, √λ I, with targets 0.
    rows = np.vstack([np.column_stack([X, y]).astype(float), np.sqrt(l2) * np.eye(d, d + 1)])
    factor = design.qr_factor(rows)
    R = factor[:d, :d]
    w = np.linalg.solve(R, factor[:d, d])
    # One step of iterative refinement, with the residuals in extended precision.
    X = X.astype(np.longdouble, copy=False)
    residual = ((y - X @ w) @ X - l2 * w.astype(np.longdouble)).astype(float)
    return w + np.linalg.solve(R, np.linalg.solve(R.T, residual)), R


def usable_columns(X: Matrix, l2: float, penalize_bias: bool) -> tuple[Mask, NDArray]:
    """Which columns to fit, and those columns in extended precision, so centring loses nothing."""
    kept = design.standardise(X, l2).kept
    if penalize_bias and np.sqrt(l2 / len(X)) < design.WEAKEST_PENALTY:
        kept = kept & ~design.constant_columns(X)  # a constant column is a copy of the bias
    return kept, X[:, kept].astype(np.longdouble)


def unit_standard_errors(R: Matrix, x_mean: NDArray, rows: int, kept: Mask) -> Vector:
    """√diag (X̂ᵀX̂)⁻¹, from the R of the centred columns. NaN for a column left out."""
    root = np.linalg.inv(R)
    bias_variance = 1 / rows + np.sum((x_mean @ root) ** 2)
    variances = np.full(len(kept) + 1, np.nan)
    variances[np.append(kept, True)] = np.append(np.sum(root**2, axis=1), bias_variance)
    return np.sqrt(variances)
