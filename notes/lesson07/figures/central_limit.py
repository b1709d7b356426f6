"""Adding more effects makes a bell. Collecting more data does not."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared import outlines

MOST_EFFECTS, MOST_POINTS = 60, 20_000
EDGES = np.linspace(-4, 4, 41)


@dataclass
class SumsState:
    effects: int
    points: int
    shape: str = "skewed"


def sample_effects(shape: str) -> NDArray:
    """(MOST_EFFECTS, MOST_POINTS) independent draws, with mean 0 and variance 1."""
    rng, size = np.random.default_rng(0), (MOST_EFFECTS, MOST_POINTS)
    if shape == "skewed":
        return rng.standard_exponential(size, np.float32) - 1
    flat = 2 * rng.random(size, np.float32) - 1
    return 3**0.5 * flat if shape == "flat" else (5 / 3) ** 0.5 * np.cbrt(flat)


@live.figure
def central_limit(scene: live.SceneName = None) -> live.Plan:
    """Add up m random effects, and compare the histogram of the sums with the Gaussian."""
    running_sums = cache(lambda shape: sample_effects(shape).cumsum(axis=0))
    figure, axes = plotting.panels(1, 1, height=340)
    single_bars, sum_bars = _draw_histograms(axes)
    plotting.legend(figure)

    def show(state: SumsState) -> live.Readout:
        sums = running_sums(state.shape)[:, : state.points]
        total = sums[state.effects - 1] / np.sqrt(state.effects)
        single_bars.show(sums[0])
        sum_bars.show(total)
        return live.Readout(
            {
                _("sums below their mean"): live.percent(np.mean(total < 0)),
                _("below −2σ"): live.percent(np.mean(total < -2)),
                _("above +2σ"): live.percent(np.mean(total > 2)),
            },
            _("A Gaussian has 50% below its mean, and 2.3% in each of those tails."),
        )

    shapes = {"skewed": _("skewed"), "flat": _("uniform"), "humps": _("two humps")}
    return live.Plan(
        figure,
        show,
        {
            "start": live.Scene(_("Twenty effects"), SumsState(20, 2000)),
            "single": live.Scene(_("One effect"), SumsState(1, 2000)),
        },
        description=_(
            "Two histograms under the same bell curve. Left: single random effects. Right: sums "
            "of m such effects. The read-out compares the sums' tails with a Gaussian's."
        ),
        controls=[
            live.Slider("effects", _("effects in a sum, m"), 1, MOST_EFFECTS, 1, whole=True),
            live.Slider("points", _("data points, n"), 200, MOST_POINTS, log=True, whole=True),
            live.Choice("shape", _("one effect is"), shapes),
        ],
    )


def _draw_histograms(axes: list[Axes]) -> list[plotting.Histogram]:
    """One for single effects and one for sums, each under the standard Gaussian."""
    texts = [
        (_("One effect alone"), _("effect, in standard deviations"), "single effects"),
        (_("The sum of m such effects"), _("sum, in standard deviations"), "sums"),
    ]
    pale, grid = plotting.tint(plotting.BLUE, 0.55), np.linspace(-4, 4, 161)
    histograms = []
    for ax, (title, name, gid) in zip(axes, texts, strict=True):
        plotting.label(ax, title, name, _("density"), (-4, 4), (0, 1))
        histograms.append(plotting.Histogram(ax, EDGES, pale, gid=gid))
        (bell,) = ax.plot(grid, outlines.bell(grid), color=plotting.ORANGE)
    histograms[0].bars.set_label(_("n simulated values"))
    bell.set_label(_("the Gaussian with the same mean and variance"))
    return histograms
