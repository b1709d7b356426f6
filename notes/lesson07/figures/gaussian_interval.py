"""The Gaussian density: probability is area, and depends only on the width in units of σ."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared import outlines

LARGEST_MEAN, SIGMA_RANGE, LARGEST_K = 1.5, (0.3, 1.5), 4.0
ROOT_TWO_PI = math.sqrt(2 * math.pi)


@dataclass
class IntervalState:
    mean: float
    sigma: float
    k: float  # the interval is the mean ± kσ

    @property
    def ends(self) -> NDArray:
        return self.mean + self.k * self.sigma * np.array([-1, 1])

    @property
    def peak(self) -> tuple[float, float]:
        return self.mean, 1 / (self.sigma * ROOT_TWO_PI)

    def density(self, y: NDArray) -> NDArray:
        return outlines.bell(y, self.mean, self.sigma)


def probability_within(k: float) -> float:
    return math.erf(k / math.sqrt(2))


def move_end(state: IntervalState, _index: int, x: float, _y: float) -> None:
    state.k = round(min(abs(x - state.mean) / state.sigma, LARGEST_K), 2)


def move_peak(state: IntervalState, _index: int, x: float, y: float) -> None:
    state.mean = round(float(np.clip(x, -LARGEST_MEAN, LARGEST_MEAN)), 2)
    state.sigma = round(float(np.clip(1 / (max(y, 0.01) * ROOT_TWO_PI), *SIGMA_RANGE)), 2)


@live.figure
def gaussian_interval(scene: live.SceneName = None) -> live.Plan:
    """Shape a Gaussian density, and see how much probability lies within k standard deviations."""
    figure, (bell, shares) = plotting.panels(1.7, 1, height=340)
    update_density, update_area = _draw_density(bell), _draw_area_curve(shares)
    plotting.legend(figure)

    def show(state: IntervalState) -> live.Readout:
        (low, high), share = state.ends, probability_within(state.k)
        update_density(state)
        update_area(state.k, share)
        return live.Readout(
            {
                _("left end"): live.number(low),
                _("right end"): live.number(high),
                _("shaded area"): live.percent(share, 2),
                _("height of the peak"): live.number(state.peak[1]),
            }
        )

    return live.Plan(
        figure,
        show,
        {"start": live.Scene(_("One σ each way"), IntervalState(0.0, 0.6, 1.0))},
        description=_(
            "Left: a bell curve, shaded between two posts on either side of its mean. Right: the "
            "shaded area against the distance of the posts, in standard deviations."
        ),
        controls=[
            live.Slider("mean", _("mean μ"), -LARGEST_MEAN, LARGEST_MEAN, 0.05),
            live.Slider("sigma", _("standard deviation σ"), *SIGMA_RANGE, 0.01),
            live.Slider("k", _("half-width k"), 0, LARGEST_K, 0.01),
        ],
        drags=[
            live.Drag(bell, _("an end"), lambda s: np.c_[s.ends, [0.1, 0.1]], move_end),
            live.Drag(bell, _("the peak"), lambda s: s.peak, move_peak),
        ],
    )


def _draw_density(ax: Axes) -> Callable[[IntervalState], None]:
    plotting.label(ax, _("Probability is area"), _("value y"), _("density"), (-3, 3), (0, 1.4))
    pale, grid = plotting.tint(plotting.ORANGE, 0.45), np.linspace(-3, 3, 301)
    (area,) = ax.fill([0], [0], color=pale, linewidth=0, label=_("within μ ± kσ"))
    density = plotting.curve(ax, plotting.ORANGE, label=_("Gaussian density"))
    ends = plotting.curve(ax, plotting.ACCENT, linewidth=1.5)
    sigma_arrow = plotting.Arrows(ax, linewidth=1.2, label=_("one σ from the mean"))

    def update(state: IntervalState) -> None:
        low, high = state.ends
        inside = np.linspace(low, high, 101)
        area.set_xy(np.vstack([[low, 0], np.c_[inside, state.density(inside)], [high, 0]]))
        density.set_data(grid, state.density(grid))
        ends.set_data([low, low, np.nan, high, high], [0, 1.4, np.nan, 0, 1.4])
        height = state.peak[1] * math.exp(-0.5)  # the density at μ + σ
        sigma_arrow.show([state.mean, height], [state.mean + state.sigma, height])

    return update


def _draw_area_curve(ax: Axes) -> Callable[[float, float], None]:
    title, name = _("The area at every k"), _("half-width k, in units of σ")
    plotting.label(ax, title, name, _("shaded area"), (0, LARGEST_K), (0, 1.05))
    ks = np.linspace(0, LARGEST_K, 100)
    ax.plot(ks, [probability_within(k) for k in ks], color=plotting.GREY)
    guide, here = plotting.curve(ax, linewidth=1, linestyle=":"), plotting.probe(ax, markersize=9)

    def update(k: float, share: float) -> None:
        guide.set_data([k, k, 0], [0, share, share])
        here.set_data([k], [share])

    return update
