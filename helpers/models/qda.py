"""Quadratic discriminant analysis (lesson 9): Gaussian classes, each with its own covariance Σₖ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models import gaussian
from helpers.models.fitting import checks, design, inputs
from helpers.models.fitting.variance_floor import Floor
from helpers.models.notation import Array, Mask, Matrix


def fit_qda(X: inputs.Data, y: ArrayLike | None = None) -> "QDAFit":
    """Each class's share, mean and covariance. Give X and y, or a Table alone."""
    X, y, classes, columns = inputs.classification(X, y)
    checks.covariances_fit_in_memory(len(classes), columns.count)
    priors, means = gaussian.priors_and_means(X, y)
    covariances = [gaussian.covariance(X[y == k] - mu) for k, mu in enumerate(means)]

    floor = Floor(X, design.standardise(X).kept, columns.names)
    floored = np.array([*map(floor.for_covariance, covariances, classes)])
    return QDAFit(columns, floor.notes, classes, priors, means, floored, floor.kept)


@dataclass(frozen=True, eq=False, repr=False)
class QDAFit(gaussian.GaussianFit):
    covariances: Array  # (K, d, d)
    _kept: Mask  # the columns that were not left out

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, K), in the order of classes."""
        kept = self._kept
        X = self._columns.read(X)[:, kept]
        log_densities = [
            gaussian.log_density(X, mean[kept], covariance[np.ix_(kept, kept)])
            for mean, covariance in zip(self.means, self.covariances, strict=True)
        ]
        return gaussian.bayes_rule(log_densities, self.priors)

    def __repr__(self) -> str:
        return self._table(_("Quadratic discriminant analysis: the mean of each class."))
