"""Two kinds of noise, each with standard deviation σ, and the line that each makes most likely."""

import numpy as np
from numpy.typing import NDArray

GAUSSIAN, LAPLACE = "gaussian", "laplace"


def negative_log_density(residuals: NDArray, sigma: float, noise: str) -> NDArray:
    """Each residual's term of the loss."""
    if noise == GAUSSIAN:
        return np.log(sigma * np.sqrt(2 * np.pi)) + (residuals / sigma) ** 2 / 2
    scale = sigma / np.sqrt(2)
    return np.log(2 * scale) + np.abs(residuals) / scale


def best_sigma(residuals: NDArray, noise: str) -> float:
    if noise == GAUSSIAN:
        return float(np.sqrt(np.mean(residuals**2)))
    return float(np.sqrt(2) * np.mean(np.abs(residuals)))


def best_line(x: NDArray, y: NDArray, noise: str) -> tuple[float, float]:
    """The slope and the bias."""
    if noise == GAUSSIAN:
        centred = x - x.mean()
        w = centred @ (y - y.mean()) / (centred @ centred) if np.ptp(x) else 0.0
        return float(w), float(np.mean(y - w * x))
    w = _least_absolute_slope(x, y) if np.ptp(x) else 0.0
    return w, float(np.median(y - w * x))


def _least_absolute_slope(x: NDArray, y: NDArray) -> float:
    """By bisection on the line's angle. With the best bias, half the points lie on each side."""
    half, unit = len(x) // 2, y.std() / x.std()
    low, high = -np.pi / 2, np.pi / 2
    for _halving in range(26):
        angle = (low + high) / 2
        w = unit * np.tan(angle)
        ranked = x[np.argpartition(y - w * x, half)]
        too_flat = ranked[-half:].sum() > ranked[:half].sum()  # the upper half lies further right
        low, high = (angle, high) if too_flat else (low, angle)
    return float(w)
