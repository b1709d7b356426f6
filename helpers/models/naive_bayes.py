"""Gaussian naive Bayes (lesson 9): within a class, pₖ(x) = pₖ(x₁) pₖ(x₂) ⋯ pₖ(x_d)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models import gaussian
from helpers.models.fitting import design, inputs, report
from helpers.models.fitting.variance_floor import Floor
from helpers.models.notation import Array, Mask, Matrix, Vector


def log_density(X: Matrix, mean: Vector, variance: Vector) -> Vector:
    """log pₖ(x) = Σⱼ log N(xⱼ; μⱼ, σⱼ²), for each row."""
    return -np.sum((X - mean) ** 2 / variance + np.log(2 * np.pi * variance), axis=1) / 2


def fit_naive_bayes(X: inputs.Data, y: ArrayLike | None = None) -> "NaiveBayesFit":
    """Each class's share, means and variances. Give X and y, or a Table alone."""
    X, y, classes, columns = inputs.classification(X, y)
    priors, means = gaussian.priors_and_means(X, y)
    variances = [np.mean((X[y == k] - mu) ** 2, axis=0) for k, mu in enumerate(means)]

    floor = Floor(X, ~design.constant_columns(X), columns.names)
    floored = np.array([*map(floor.for_variances, variances, classes)])
    notes = floor.notes + report.duplicate_column_notes(X, floor.kept, columns.names)
    return NaiveBayesFit(columns, notes, classes, priors, means, floored, floor.kept)


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayesFit(gaussian.GaussianFit):
    variances: Matrix  # (K, d)
    _kept: Mask  # the columns that were not left out

    @property
    def covariances(self) -> Array:
        """(K, d, d): the variances on the diagonals."""
        return self.variances[:, :, None] * np.eye(len(self._kept))

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, K), in the order of classes."""
        kept = self._kept
        X = self._columns.read(X)[:, kept]
        log_densities = [
            log_density(X, mean[kept], variance[kept])
            for mean, variance in zip(self.means, self.variances, strict=True)
        ]
        return gaussian.bayes_rule(log_densities, self.priors)

    def __repr__(self) -> str:
        return self._table(_("Naive Bayes: the mean of each class."))
