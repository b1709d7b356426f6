"""The state of `noise_line`, and the points that it is fitted to."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...shared import views
from . import _noise


@dataclass
class LineState:
    heights: NDArray  # of the line, at its two handles
    sigma: float
    outlier: NDArray
    copies: int = 0  # how many times the outlier counts
    noise: str = _noise.GAUSSIAN
    best_lines: bool = True

    @property
    def shows_outlier(self) -> bool:
        return self.best_lines or self.copies > 0


class Sample:
    """The data, the axis and slider ranges for it, and its fits with the outliers added."""

    def __init__(self, x: NDArray, y: NDArray) -> None:
        self._x, self._y = x, y
        self._fit = lru_cache(maxsize=4)(self._fit_uncached)
        self.xlim = views.limits(x)
        low, high = views.limits(y)
        self.ylim = (low - 0.2 * (high - low), high)  # with room for an outlier
        self.handle_x = np.interp([0.15, 0.85], [0, 1], self.xlim)
        w, b = _noise.best_line(x, y, _noise.GAUSSIAN)
        self.residual_sd = max(float(np.std(y - w * x - b)), (high - low) / 100)
        least, most = self.residual_sd / 4, max(4 * self.residual_sd, y.std())
        self.sigma_range = float(f"{least:.1g}"), float(f"{most:.1g}")

    def line(self, state: LineState) -> tuple[float, float]:
        w = np.diff(state.heights)[0] / np.diff(self.handle_x)[0]
        return w, state.heights[0] - w * self.handle_x[0]

    def residuals(self, state: LineState) -> NDArray:
        (x, y), (w, b) = self._points(state.copies, *state.outlier), self.line(state)
        return y - (w * x + b)

    def best_line(self, state: LineState, noise: str) -> tuple[float, float]:
        return self._fit(noise, state.copies, *state.outlier)

    def fit_line(self, state: LineState) -> None:
        w, b = self.best_line(state, state.noise)
        state.heights = w * self.handle_x + b

    def fit_sigma(self, state: LineState) -> None:
        best = _noise.best_sigma(self.residuals(state), state.noise)
        state.sigma = float(np.clip(best, *self.sigma_range))

    def _points(self, copies: int, x: float, y: float) -> tuple[NDArray, NDArray]:
        return np.append(self._x, np.full(copies, x)), np.append(self._y, np.full(copies, y))

    def _fit_uncached(self, noise: str, copies: int, x: float, y: float) -> tuple[float, float]:
        return _noise.best_line(*self._points(copies, x, y), noise)
