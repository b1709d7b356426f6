"""The loss along the ray k·(w, b), with ‖w‖ = 1: the boundary stays, and the weights grow."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers import models
from helpers.models.notation import augment

from ...shared import newton
from ._hulls import dividing_line

LARGEST_K = 12.0
SCALES = np.linspace(0, LARGEST_K, 61)


@dataclass(frozen=True)
class Ray:
    separation: str
    direction: NDArray  # (w₁, w₂, b)
    margins: NDArray  # (n,), at k = 1

    def loss(self, k: ArrayLike) -> NDArray:
        return np.logaddexp(0, -np.multiply.outer(k, self.margins)).sum(axis=-1)

    @cached_property
    def loss_curve(self) -> NDArray:
        return self.loss(SCALES)

    def best_scale(self, l2: float) -> float:
        """Where the penalised loss is lowest. It is convex, so bisect on the sign of its slope."""
        if self.separation != "none" and l2 == 0:
            return np.inf
        low, high = 1e-9, 1e9
        for _halving in range(22):
            k = np.sqrt(low * high)
            falling = l2 * k < self.margins @ models.sigmoid(-k * self.margins)
            low, high = (k, high) if falling else (low, k)
        return float(k) if k > 1e-6 else 0.0


def ray_through(X: NDArray, y: NDArray, zeros: NDArray, ones: NDArray) -> Ray:
    """A separating direction if there is one, and otherwise that of the best fit.

    `zeros` and `ones` are the classes' convex hulls, which are enough to decide separation.
    """
    verdict, direction = dividing_line(zeros, ones)
    if direction is None:
        direction = newton.minimise(augment(X), y)
    length = np.hypot(*direction[:2])
    direction = direction / length if length > 1e-9 else np.array([1.0, 0.0, 0.0])
    return Ray(verdict, direction, (2 * y - 1) * (augment(X) @ direction))
