"""Bayesian linear regression: a Gaussian prior and Gaussian noise give a Gaussian posterior."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models._fitting import checks, inputs, report
from helpers.models._fitting.checks import Array
from helpers.models._fitting.inputs import Columns, Data
from helpers.models.linear import ridge
from helpers.models.notation import augment


@dataclass(frozen=True, eq=False, repr=False)
class PosteriorFit:
    mean: Array  # (d + 1,), bias last
    noise_sd: float
    feature_names: tuple[str, ...]
    _columns: Columns
    _root: Array  # the covariance is root @ root.T, so no variance can round to below zero

    @property
    def w(self) -> Array:
        return self.mean[:-1]

    @property
    def b(self) -> float:
        return float(self.mean[-1])

    @property
    def covariance(self) -> Array:
        """S = σ² (XᵀX + λI)⁻¹, of shape (d + 1, d + 1) with the bias last."""
        return self._root @ self._root.T

    def predict(self, X: Data) -> Array:
        """The mean of a new y at each row."""
        return self._columns.read(X) @ self.w + self.b

    def predictive_variance(self, X: Data) -> Array:
        """x̂ᵀSx̂ + σ²: doubt about the line, plus the noise around it."""
        X = augment(self._columns.read(X))
        return np.sum((X @ self._root) ** 2, axis=1) + self.noise_sd**2

    def __repr__(self) -> str:
        spread = np.linalg.norm(self._root, axis=1)
        columns = [(_("mean"), self.mean), (_("standard deviation"), spread)]
        return report.display(_("Posterior of the weights."), self.feature_names, columns, ())


def fit_posterior(
    X: Data, y: ArrayLike | None = None, *, noise_sd: float, prior_sd: float
) -> PosteriorFit:
    """The posterior of (w, b) under the prior N(0, prior_sd² I). With no rows it is the prior."""
    X, y, columns = inputs.regression(X, y, allow_empty=True)
    names = columns.names
    noise_sd = checks.positive(noise_sd, "noise_sd")
    prior_sd = checks.positive(prior_sd, "prior_sd")
    l2 = checks.positive(noise_sd / prior_sd, "noise_sd / prior_sd") ** 2
    mean, R = ridge(augment(X), y, l2)
    return PosteriorFit(mean, noise_sd, names, columns, noise_sd * np.linalg.inv(R))
