"""Prior, likelihood and posterior of a line's (w, b), all from one 2 × 2 eigenproblem."""

import numpy as np
from numpy.typing import NDArray

from helpers.models.notation import augment

from ...shared import outlines

CIRCLE = outlines.circle(161)
MAX_SD = 200.0  # caps the ellipse in a direction that the data does not constrain


class LinePosterior:
    """The posterior given (n, 2) points. X̂ᵀX̂ is diagonalised once, and reused for every λ."""

    def __init__(self, points: NDArray) -> None:
        X = augment(points[:, :1])
        eigenvalues, self._eigenvectors = np.linalg.eigh(X.T @ X)
        nonzero = eigenvalues > 1e-10 * eigenvalues[-1]
        self._eigenvalues = np.where(nonzero, eigenvalues, 0.0)
        self._projected_targets = np.where(nonzero, points[:, 1] @ X @ self._eigenvectors, 0.0)
        self.has_one_best_line = bool(nonzero.all())
        self.count = len(points)
        self.least_squares = self.mode(0) if self.has_one_best_line else np.full(2, np.nan)

    def mode(self, l2: float | NDArray) -> NDArray:
        """Ridge's (w, b); one row per λ if `l2` is a column. At λ = 0, the minimum-norm fit."""
        rotated = self._projected_targets / np.maximum(self._eigenvalues + l2, 1e-300)
        return rotated @ self._eigenvectors.T

    def covariance_root(self, noise_sd: float, l2: float) -> NDArray:
        """R such that RᵀR is the posterior's covariance; at λ = 0, the likelihood's shape."""
        spreads = noise_sd / np.sqrt(np.maximum(self._eigenvalues + l2, (noise_sd / MAX_SD) ** 2))
        return spreads[:, None] * self._eigenvectors.T

    def ellipse(self, noise_sd: float, l2: float) -> NDArray:
        """(m, 2): the contour two standard deviations from the peak."""
        return self.mode(l2) + 2 * CIRCLE @ self.covariance_root(noise_sd, l2)
