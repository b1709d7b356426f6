"""Two classes of points in the plane that no straight line separates."""

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import Table


def xor(n: int = 120, seed: int = 0) -> Table:
    """Clouds at the corners of the unit square. Class 1 is where exactly one coordinate is 1."""
    corners = np.resize([[0, 0], [0, 1], [1, 1], [1, 0]], (n, 2))
    return _scattered(corners, corners[:, 0] ^ corners[:, 1], seed, noise=0.1)


def circles(n: int = 120, seed: int = 0) -> Table:
    """A ring of class 0 round a smaller ring of class 1."""
    y, along = _two_strands(n)
    return _scattered(_polar(np.where(y, 0.35, 1), 2 * np.pi * along), y, seed, noise=0.07)


def moons(n: int = 120, seed: int = 0) -> Table:
    """Two half circles, each with one tip in the other's hollow."""
    y, along = _two_strands(n)
    upper = _polar(np.ones(n), np.pi * along) - [0.5, 0.25]
    return _scattered(np.where(y[:, None], -upper, upper), y, seed, noise=0.08)


def spirals(n: int = 120, seed: int = 0) -> Table:
    """Two arms that each wind once round the origin."""
    y, along = _two_strands(n)
    return _scattered(_polar(0.15 + 0.85 * along, np.pi * (2 * along + y)), y, seed, noise=0.025)


def _two_strands(n: int) -> tuple[NDArray, NDArray]:
    """Each point's class, and how far along its class's curve it lies, from 0 to 1."""
    return np.arange(n) % 2, (np.arange(n) // 2 + 0.5) / np.ceil(n / 2)


def _polar(radius: NDArray, angle: NDArray) -> NDArray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _scattered(points: NDArray, y: NDArray, seed: int, noise: float) -> Table:
    return Table(np.random.default_rng(seed).normal(points, noise), y, ("x₁", "x₂"), "y")
