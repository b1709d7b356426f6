"""The state of `noise_line`, and the points that it is fitted to."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from helpers.figures import views
from helpers.figures.lesson07 import _noise


@dataclass
class State:
    heights: NDArray  # of the line, at its two handles
    sigma: float
    outlier: NDArray
    copies: int = 0  # how many times the outlier counts
    noise: str = _noise.GAUSSIAN
    best_lines: bool = True

    @property
    def shows_cross(self) -> bool:
        return self.best_lines or self.copies > 0


class Sample:
    """The data, the scales that suit it, and its fits once the outliers are added."""

    def __init__(self, x: NDArray, y: NDArray) -> None:
        self._x, self._y = x, y
        self._fit = lru_cache(maxsize=4)(self._fit_uncached)
        self.xlim = views.limits(x)
        low, high = views.limits(y)
        self.ylim = (low - 0.2 * (high - low), high)  # with room for an outlier
        self.handles = np.interp([0.15, 0.85], [0, 1], self.xlim)
        w, b = _noise.best_line(x, y, _noise.GAUSSIAN)
        self.spread = max(float(np.std(y - w * x - b)), (high - low) / 100)
        self.sigmas = float(f"{self.spread / 4:.1g}"), float(f"{max(4 * self.spread, y.std()):.1g}")

    def line(self, state: State) -> tuple[float, float]:
        w = np.diff(state.heights)[0] / np.diff(self.handles)[0]
        return w, state.heights[0] - w * self.handles[0]

    def residuals(self, state: State) -> NDArray:
        (x, y), (w, b) = self._points(state.copies, *state.outlier), self.line(state)
        return y - (w * x + b)

    def best_line(self, state: State, noise: str) -> tuple[float, float]:
        return self._fit(noise, state.copies, *state.outlier)

    def fit_line(self, state: State) -> None:
        w, b = self.best_line(state, state.noise)
        state.heights = w * self.handles + b

    def fit_sigma(self, state: State) -> None:
        best = _noise.best_sigma(self.residuals(state), state.noise)
        state.sigma = float(np.clip(best, *self.sigmas))

    def _points(self, copies: int, x: float, y: float) -> tuple[NDArray, NDArray]:
        return np.append(self._x, np.full(copies, x)), np.append(self._y, np.full(copies, y))

    def _fit_uncached(self, noise: str, copies: int, x: float, y: float) -> tuple[float, float]:
        return _noise.best_line(*self._points(copies, x, y), noise)
