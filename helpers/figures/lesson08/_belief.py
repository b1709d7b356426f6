"""Prior, likelihood and posterior of a line's (w, b), all from one 2 × 2 eigenproblem."""

import numpy as np
from numpy.typing import NDArray

from helpers import plotting
from helpers.models.notation import augment

CIRCLE = plotting.circle(161)
FAR = 200.0  # an ellipse this long looks like the endless valley that it stands for


class Belief:
    """What (n, 2) points say about (w, b). Along X̂ᵀX̂'s eigenvectors all is one-dimensional."""

    def __init__(self, points: NDArray) -> None:
        X = augment(points[:, :1])
        strengths, self._axes = np.linalg.eigh(X.T @ X)
        seen = strengths > 1e-10 * strengths[-1]
        self._strengths = np.where(seen, strengths, 0.0)
        self._pull = np.where(seen, points[:, 1] @ X @ self._axes, 0.0)
        self.has_one_best_line = bool(seen.all())

    def mode(self, l2: float | NDArray) -> NDArray:
        """Ridge's (w, b), or a row for each λ of a column. At λ = 0, the shortest best line."""
        return self._pull / np.maximum(self._strengths + l2, 1e-300) @ self._axes.T

    def stretch(self, noise_sd: float, l2: float) -> NDArray:
        """R such that RᵀR is the posterior's covariance; at λ = 0, the likelihood's shape."""
        spreads = noise_sd / np.sqrt(np.maximum(self._strengths + l2, (noise_sd / FAR) ** 2))
        return spreads[:, None] * self._axes.T

    def ring(self, noise_sd: float, l2: float) -> NDArray:
        """(m, 2): the level line two standard deviations from the peak."""
        return self.mode(l2) + 2 * CIRCLE @ self.stretch(noise_sd, l2)
