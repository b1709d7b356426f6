"""What the three polynomial figures share: the true curve, ridge's fit, and the two panels."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

NOISE, HIGHEST_DEGREE = 0.25, 11
TRAINING_X = np.linspace(-1, 1, 12)
PENALTY_RANGE = 1e-9, 100.0
PENALTIES = np.geomspace(*PENALTY_RANGE, 111)
GRID = np.linspace(-1.05, 1.05, 200)


def truth(x: NDArray) -> NDArray:
    return np.sin(np.pi * x)


def ridge_operators(x: NDArray, degree: int, penalties: NDArray) -> NDArray:
    """(m, degree + 1, n): for each of m values of λ, the matrix (X̂ᵀX̂ + λI)⁻¹X̂ᵀ.

    Multiplied by y, it gives the weights, highest power first and bias last.
    """
    U, singular, Vt = np.linalg.svd(np.vander(x, degree + 1), full_matrices=False)
    factors = singular / (singular**2 + penalties[:, None])
    return (Vt.T * factors[:, None, :]) @ U.T


def mean_squared_errors(weights: NDArray, x: NDArray, y: NDArray) -> NDArray:
    """One error for each row of weights."""
    return np.mean((weights @ np.vander(x, weights.shape[1]).T - y) ** 2, axis=1)


def label_fit_panel(ax: Axes, title: str) -> None:
    plotting.label(ax, title, "x", "y", (GRID[0], GRID[-1]), (-2.2, 2.2))
    ax.plot(GRID, truth(GRID), ":", color=plotting.GREY, label=_("true curve"), zorder=2.5)


def label_error_panel(ax: Axes, title: str, measure: str, top: float) -> None:
    plotting.log_axis(ax, "x")
    plotting.label(ax, title, _("penalty strength λ"), measure, PENALTY_RANGE, (0, top))
    ax.set_xticks(10.0 ** np.arange(-8, 3, 2))


def penalty_slider() -> live.Slider:
    return live.Slider("l2", _("penalty strength λ"), *PENALTY_RANGE, log=True)


def degree_slider() -> live.Slider:
    return live.Slider("degree", _("degree"), 1, HIGHEST_DEGREE, 1, whole=True)
