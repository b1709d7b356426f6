"""A small variance for the directions in which a class has none, so that Σ can be inverted."""

import numpy as np

from helpers.models.fitting.design import constant_columns
from helpers.models.notation import Mask, Matrix, Vector

# Both are shares of a feature's variance over all rows, so neither depends on its units.
NO_VARIANCE = 1e-13
FLOOR = 1e-6


def overall_variance(X: Matrix) -> Vector:
    """Each feature's variance over all rows, or 1 for a constant."""
    return np.where(constant_columns(X), 1.0, (X - X[0]).var(axis=0))


def for_covariance(covariance: Matrix, overall: Vector, kept: Mask) -> tuple[Matrix, Mask]:
    """The covariance with its floor, and the kept columns that needed one."""
    result = covariance + np.diag(FLOOR * overall * ~kept)
    block, units = np.ix_(kept, kept), np.outer(*[np.sqrt(overall[kept])] * 2)
    variances, axes = np.linalg.eigh(result[block] / units)
    degenerate = axes[:, variances <= NO_VARIANCE * variances.max(initial=1)]
    result[block] += FLOOR * degenerate @ degenerate.T * units
    floored = kept.copy()
    floored[kept] = np.sum(degenerate**2, axis=1) > 1e-6
    return result, floored


def for_variances(variances: Matrix, overall: Vector, kept: Mask) -> tuple[Matrix, Mask]:
    """The same for naive Bayes' variances, (K, d)."""
    degenerate = variances <= NO_VARIANCE * overall
    return np.where(degenerate | ~kept, FLOOR * overall, variances), degenerate & kept
