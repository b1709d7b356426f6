"""What LDA, QDA and naive Bayes share: a Gaussian for each class, fitted by maximum likelihood."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _
from helpers.models._fitting import report
from helpers.models._fitting.checks import Array
from helpers.models._fitting.design import Mask, constant, mean

# Both are shares of a feature's variance over all rows, so neither depends on its units.
NO_VARIANCE = 1e-13
VARIANCE_FLOOR = 1e-6


def log_density(X: Array, mean: Array, covariance: Array) -> Array:
    """log N(x; μ, Σ) = −½ (x − μ)ᵀΣ⁻¹(x − μ) − ½ log det Σ − (d/2) log 2π, for each row."""
    root = np.linalg.cholesky(covariance)
    sd = np.diag(root)
    white = (np.asarray(X) - mean) / sd @ np.linalg.inv(root / sd[:, None]).T
    distance = np.einsum("...j,...j->...", white, white)
    return -distance / 2 - np.log(sd).sum() - len(sd) / 2 * np.log(2 * np.pi)


def priors_and_means(X: Array, y: NDArray) -> tuple[Array, Array]:
    """Each class's share of the rows, (K,), and its mean, (K, d)."""
    counts = np.bincount(y)
    return counts / len(y), np.array([mean(X[y == k]) for k in range(len(counts))])


def overall_variance(X: Array) -> Array:
    """The yardstick for each feature's floor. A constant has none, and gets 1."""
    return np.where(constant(X), 1.0, (X - X[0]).var(axis=0))


def covariance(residuals: Array, overall: Array, kept: Mask) -> tuple[Array, Mask]:
    """Σ = RᵀR / n, raised to the floor in directions with no variance, and the columns involved."""
    result = residuals.T @ residuals / len(residuals)
    block, units = np.ix_(kept, kept), np.outer(*[np.sqrt(overall[kept])] * 2)
    variances, axes = np.linalg.eigh(result[block] / units)
    flat = axes[:, variances <= NO_VARIANCE * variances.max(initial=1)]
    result[block] += VARIANCE_FLOOR * flat @ flat.T * units
    result += np.diag(VARIANCE_FLOOR * overall * ~kept)
    floored = kept.copy()
    floored[kept] = np.sum(flat**2, axis=1) > 1e-6
    return result, floored


def floor_notes(classes: NDArray, floored: Sequence[Mask], names: Sequence[str]) -> tuple[str, ...]:
    message = _(
        "In class {label} these columns do not vary, alone or in some combination, "
        "so a variance floor is used: {columns}."
    )
    return tuple(
        message.format(label=label, columns=report.listed(names, columns))
        for label, columns in zip(classes, floored, strict=True)
        if columns.any()
    )


def display(
    title: str, names: Sequence[str], classes: NDArray, means: Array, priors: Array, notes: Sequence
) -> str:
    columns = zip(classes, np.column_stack([means, priors]), strict=True)
    return report.display(title, names, columns, notes, last_row=_("prior"))
