"""A long product of probabilities runs out of floats. The sum of their logarithms does not."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

FEWEST, MOST, BOTTOM = 100, 10_000, -1500
COUNTS = np.arange(1, MOST + 1)
SMALLEST = np.finfo(float).smallest_subnormal
CLOSE_UP = 20  # the close-up spans this many of the smallest floats, and as many multiplications


@dataclass
class State:
    n: int
    factor: float


def move_n(state: State, _index: int, x: float, _y: float) -> None:
    state.n = max(round(x), FEWEST)


@live.figure
def product_underflow(scene: live.SceneName = None) -> live.Plan:
    """Multiply n equal likelihoods in floating point, and compare with adding their logarithms."""

    @lru_cache(maxsize=1)
    def running(factor: float) -> tuple[NDArray, NDArray, NDArray]:
        """For each n: the product, its logarithm, and the sum of the logarithms."""
        factors = np.full(MOST, factor)
        with np.errstate(under="ignore", divide="ignore"):
            products = np.cumprod(factors)
            return products, np.log(products), np.cumsum(np.log(factors))

    figure, (ax, close) = plotting.panels(1.3, 1, height=340)
    count = _("number of points n")
    plotting.label(
        ax,
        _("Equal on paper, not in a computer"),
        count,
        _("log-likelihood"),
        (FEWEST, MOST),
        (BOTTOM, 0),
    )
    plotting.log_axis(ax, "x")
    ticks = [100, 300, 1000, 3000, 10_000]
    ax.set_xticks(ticks, [str(n) for n in ticks])
    shade = plotting.tint(plotting.GREY, 0.15)
    ax.axhspan(BOTTOM, np.log(SMALLEST), color=shade, label=_("product too small for a float"))
    multiplied = plotting.curve(ax, plotting.RED, linewidth=3.5, label=_("log of the product"))
    added = plotting.curve(ax, linestyle="--", label=_("sum of the logs"))
    cut = plotting.curve(ax, plotting.ACCENT, linewidth=1.2, label="n")

    span = (-1, CLOSE_UP + 1)
    title, unit = _("Close-up: the product's last steps"), _("multiples of the smallest float")
    plotting.label(close, title, _("further multiplications"), unit, span, span)
    close.set(xticks=range(0, CLOSE_UP + 1, 5), yticks=range(0, CLOSE_UP + 1, 5))
    close.hlines(range(CLOSE_UP + 1), *span, color=plotting.FAINT, linewidth=0.6, zorder=1)
    further = np.arange(CLOSE_UP + 1)
    rounded = plotting.curve(close, plotting.RED, linestyle="", marker="o", label=_("product"))
    exact = plotting.curve(close, linewidth=1, label=_("exact product"))
    plotting.legend(figure)

    def show(state: State) -> live.Readout:
        products, logs, sums = running(state.factor)
        multiplied.set_data(COUNTS[::5], np.maximum(logs[::5], 2 * BOTTOM))  # −∞ leaves the panel
        added.set_data(COUNTS[::50], np.maximum(sums[::50], 2 * BOTTOM))
        cut.set_data([state.n, state.n], [BOTTOM, 0])
        multiples = products[np.argmax(products <= CLOSE_UP * SMALLEST) + further] / SMALLEST
        rounded.set_data(further, multiples)
        exact.set_data(further, multiples[0] * state.factor**further)
        last, verdict = state.n - 1, ""
        if products[last] == 0:
            verdict = _("The product has underflowed to 0.")
        elif products[last] == products[last - 1]:
            verdict = _("The product is stuck: each multiplication rounds back to the same float.")
        return live.Readout(
            {
                _("product"): live.formatted(products[last], ".2g"),
                _("log of the product"): live.number(logs[last], 1),
                _("sum of the logs"): live.number(sums[last], 1),
            },
            verdict,
        )

    return live.Plan(
        figure,
        show,
        {
            "halves": live.Scene(_("Every likelihood 0.5"), State(2000, 0.5)),
            "nine_tenths": live.Scene(_("Every likelihood 0.9"), State(9000, 0.9)),
        },
        description=_(
            "Left: the log-likelihood against the number of points. The log of the product "
            "follows the sum of the logs only as far as the smallest float. Right: the product's "
            "last values, each rounded to a whole multiple of the smallest float."
        ),
        controls=[
            live.Slider("n", count, FEWEST, MOST, 1, whole=True),
            live.Slider("factor", _("each point's likelihood"), 0.3, 0.9, 0.05),
        ],
        drags=[live.Drag(ax, count, lambda s: (s.n, -200), move_n)],
    )
