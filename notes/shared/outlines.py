"""Outlines that several lessons draw."""

import numpy as np
from numpy.typing import NDArray


def circle(points: int) -> NDArray:
    """(points, 2): the unit circle, closed. Times a matrix, it is an ellipse."""
    angles = np.linspace(0, 2 * np.pi, points)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def bell(x: NDArray, mean: float = 0.0, sd: float = 1.0) -> NDArray:
    """The Gaussian density."""
    return np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))
