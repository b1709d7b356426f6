"""Bayesian linear regression (lesson 8).

With the prior ŵ ~ N(0, σ_w² I) and noise of variance σ², the posterior is Gaussian too:

    mean = (X̂ᵀX̂ + λI)⁻¹ X̂ᵀy,    Σ = σ² (X̂ᵀX̂ + λI)⁻¹,    λ = σ² / σ_w².
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models.fitting import checks, inputs, report, solvers
from helpers.models.fitting.results import Fit
from helpers.models.notation import Matrix, Vector, augment


def fit_posterior(
    X: inputs.Data, y: ArrayLike | None = None, *, noise_sd: float, prior_sd: float
) -> "PosteriorFit":
    """The posterior of (w, b); with no rows, the prior. Give X and y, or a Table alone."""
    X, y, columns = inputs.regression(X, y, allow_empty=True)
    noise_sd = checks.positive(noise_sd, "noise_sd")
    prior_sd = checks.positive(prior_sd, "prior_sd")
    l2 = checks.positive(noise_sd / prior_sd, "noise_sd / prior_sd") ** 2
    mean, R = solvers.least_squares(augment(X), y, l2)  # RᵀR = X̂ᵀX̂ + λI
    root = noise_sd * np.linalg.inv(R)
    return PosteriorFit(columns, (), mean, mean[:-1], float(mean[-1]), noise_sd, root)


@dataclass(frozen=True, eq=False, repr=False)
class PosteriorFit(Fit):
    mean: Vector  # (d + 1,): w, then b
    w: Vector
    b: float
    noise_sd: float
    _root: Matrix  # Σ = root rootᵀ, so no variance can round to below zero

    @property
    def covariance(self) -> Matrix:
        """Σ, (d + 1, d + 1) with the bias last."""
        return self._root @ self._root.T

    def predict(self, X: inputs.Data) -> Vector:
        """The mean of a new y at each row."""
        return self._columns.read(X) @ self.w + self.b

    def predictive_variance(self, X: inputs.Data) -> Vector:
        """x̂ᵀΣx̂ + σ²: uncertainty about the line, plus the noise around it."""
        X_hat = augment(self._columns.read(X))
        return np.sum((X_hat @ self._root) ** 2, axis=1) + self.noise_sd**2

    def __repr__(self) -> str:
        spread = np.sqrt(np.diag(self.covariance))
        columns = [(_("mean"), self.mean), (_("standard deviation"), spread)]
        return report.table(self, _("Posterior of the weights."), columns)
