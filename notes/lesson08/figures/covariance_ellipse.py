"""A Gaussian in two dimensions, and its projection onto any direction."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared import outlines

ARROW_LENGTH = 3.0  # the drawn length of the unit vector v
EDGES = np.linspace(-6, 6, 49)


@dataclass
class CovarianceState:
    sd1: float
    sd2: float
    correlation: float
    angle: float = 45.0  # of v, in degrees

    @property
    def v(self) -> NDArray:
        return np.array([np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))])

    @property
    def covariance(self) -> NDArray:
        off_diagonal = self.correlation * self.sd1 * self.sd2
        return np.array([[self.sd1**2, off_diagonal], [off_diagonal, self.sd2**2]])


def rotate_v(state: CovarianceState, _index: int, x: float, y: float) -> None:
    state.angle = float(np.round(np.degrees(np.arctan2(y, x))))


@live.figure
def covariance_ellipse(scene: live.SceneName = None) -> live.Plan:
    """Shape a Gaussian cloud by its covariance matrix, and measure its spread in any direction."""
    draws = np.random.default_rng(0).normal(size=(2000, 2))
    figure, (plane, side) = plotting.panels(1, 1, height=340)
    update_cloud, update_projection = _draw_cloud(plane), _draw_projection(side)
    plotting.legend(figure)

    def show(state: CovarianceState) -> live.Readout:
        covariance, v = state.covariance, state.v
        root = np.linalg.cholesky(covariance).T  # Σ = rootᵀ root
        points, variance = draws @ root, v @ covariance @ v
        update_cloud(points, root, v)
        update_projection(points @ v, variance)
        return live.Readout(
            {
                _("variance Σ₁₁"): live.number(covariance[0, 0]),
                _("variance Σ₂₂"): live.number(covariance[1, 1]),
                _("covariance Σ₁₂"): live.number(covariance[0, 1]),
                "vᵀΣv": live.number(variance),
                _("measured variance along v"): live.number(np.var(points @ v)),
            }
        )

    return live.Plan(
        figure,
        show,
        {
            "tilted": live.Scene(_("Rising together"), CovarianceState(1.5, 1.5, 0.8)),
            "round": live.Scene(_("Round: Σ = I"), CovarianceState(1.0, 1.0, 0.0)),
            "stretched": live.Scene(_("Stretched"), CovarianceState(2.0, 1.0, 0.0)),
        },
        description=_(
            "Left: a cloud of points from a two-dimensional Gaussian, with two ellipses around "
            "it and an arrow. Right: a histogram of the points' positions along the arrow, which "
            "follows a bell curve."
        ),
        controls=[
            live.Slider("sd1", _("standard deviation of u₁"), 1.0, 2.0),
            live.Slider("sd2", _("standard deviation of u₂"), 1.0, 2.0),
            live.Slider("correlation", _("correlation"), -0.8, 0.8),
        ],
        drags=[live.Drag(plane, _("direction v"), lambda s: ARROW_LENGTH * s.v, rotate_v)],
    )


def _draw_cloud(ax: Axes) -> Callable[[NDArray, NDArray, NDArray], None]:
    plotting.label(ax, _("Draws of u = (u₁, u₂)"), "u₁", "u₂", (-6.5, 6.5), (-4.5, 4.5))
    ax.set_aspect("equal")
    cloud = plotting.curve(ax, plotting.tint(plotting.BLUE, 0.6), ls="", marker=".", ms=4)
    ellipses = plotting.curve(ax, linewidth=1.5, label=_("1 and 2 standard deviations"))
    arrow = plotting.Arrows(ax, plotting.ACCENT, label=_("direction v"), linewidth=2.5)

    def update(points: NDArray, root: NDArray, v: NDArray) -> None:
        ellipse = outlines.circle(81) @ root
        cloud.set_data(*points[:500].T)
        ellipses.set_data(*np.vstack([ellipse, [np.nan, np.nan], 2 * ellipse]).T)
        arrow.show([0, 0], ARROW_LENGTH * v)

    return update


def _draw_projection(ax: Axes) -> Callable[[NDArray, float], None]:
    plotting.label(ax, _("The same draws, along v"), "vᵀu", _("density"), (-6, 6), (0, 0.95))
    bars = plotting.Histogram(ax, EDGES, plotting.tint(plotting.BLUE, 0.45), label=_("draws"))
    bell = plotting.curve(ax, linestyle="--", label=_("Gaussian with variance vᵀΣv"))
    grid = np.linspace(-6, 6, 241)

    def update(projected: NDArray, variance: float) -> None:
        bars.show(projected)
        bell.set_data(grid, outlines.bell(grid, sd=np.sqrt(variance)))

    return update
