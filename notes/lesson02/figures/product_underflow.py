"""A long product of probabilities underflows. The sum of their logarithms does not."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared.side_panel import side_panel

MIN_N, MAX_N, BOTTOM = 100, 10_000, -1500
COUNTS = np.arange(1, MAX_N + 1)
MIN_FLOAT = np.finfo(float).smallest_subnormal
CLOSE_UP = 20  # the close-up spans this many of the smallest floats, and as many multiplications
LISTED = 8


@dataclass
class UnderflowState:
    n: int
    factor: float
    look_ahead: bool = True  # also draw what happens to the product beyond n
    close_up: bool = True

    def move_n(self, _index: int, x: float, _y: float) -> None:
        self.n = max(round(x), MIN_N)


@lru_cache(maxsize=1)
def running_products(factor: float) -> tuple[NDArray, NDArray, NDArray]:
    """For each n: the product, its logarithm, and the sum of the logarithms."""
    factors = np.full(MAX_N, factor)
    with np.errstate(under="ignore", divide="ignore"):
        products = np.cumprod(factors)
        return products, np.log(products), np.cumsum(np.log(factors))


@live.figure
def product_underflow(scene: live.SceneName = None) -> live.Plan:
    """Multiply n equal likelihoods in floating point, and compare with adding their logarithms."""
    figure, (ax, close) = plotting.panels(1.3, 1, height=340)
    count = _("number of points n")
    update_logs, update_close_up = _draw_log_curves(ax, count), _draw_close_up(close)
    plotting.legend(figure)
    # The first entry names the grey band, and would give the result away even when faded.
    key = figure.legends[0]
    band_legend = [key.legend_handles[0], key.get_texts()[0]]
    show_close_up = side_panel(figure)

    def show(state: UnderflowState) -> live.Readout:
        product = running_products(state.factor)[0][state.n - 1]
        revealed = bool(state.look_ahead or product <= CLOSE_UP * MIN_FLOAT)
        for part in filter(None, band_legend):
            part.set_visible(revealed)
        update_logs(state, revealed)
        update_close_up(state, revealed)
        show_close_up(state.close_up)
        return _underflow_readout(state)

    return live.Plan(
        figure,
        show,
        {
            "halves": live.Scene(_("Every likelihood 0.5"), UnderflowState(2000, 0.5)),
            "nine_tenths": live.Scene(_("Every likelihood 0.9"), UnderflowState(9000, 0.9)),
            "few": live.Scene(_("Only 100 points"), UnderflowState(100, 0.5, look_ahead=False)),
            "logs": live.Scene(
                _("No close-up"), UnderflowState(100, 0.5, look_ahead=False, close_up=False)
            ),
        },
        description=_(
            "Left: the log-likelihood against the number of points. The log of the product "
            "follows the sum of the logs only as far as the smallest float. Right, if shown: the "
            "product's last values, each rounded to a whole multiple of the smallest float."
        ),
        controls=[
            live.Slider("n", count, MIN_N, MAX_N, 1, whole=True),
            live.Slider("factor", _("each point's likelihood"), 0.3, 0.9, 0.05),
        ],
        drags=[live.Drag(ax, count, lambda s: (s.n, -200), UnderflowState.move_n)],
    )


def _draw_log_curves(ax: Axes, count: str) -> Callable[[UnderflowState, bool], None]:
    title = _("Multiply, or add the logarithms")
    plotting.label(ax, title, count, _("log-likelihood"), (30, MAX_N), (BOTTOM, 30))
    plotting.log_axis(ax, "x")
    ticks = [30, 100, 300, 1000, 3000, 10_000]
    ax.set_xticks(ticks, [str(n) for n in ticks])
    grey = plotting.tint(plotting.GREY, 0.15)
    band = ax.axhspan(
        BOTTOM, np.log(MIN_FLOAT), color=grey, label=_("product too small for a float")
    )
    multiplied = plotting.curve(ax, plotting.RED, linewidth=3.5, label=_("log of the product"))
    added = plotting.curve(ax, linestyle="--", label=_("sum of the logs"))
    marker = plotting.curve(ax, plotting.ACCENT, linewidth=1.2, label="n")

    def update(state: UnderflowState, revealed: bool) -> None:
        _products, of_product, sums = running_products(state.factor)
        reached = MAX_N if state.look_ahead else state.n
        for line, logs, end in [(multiplied, of_product, reached), (added, sums, MAX_N)]:
            drawn = slice(4, end, 5)
            line.set_data(COUNTS[drawn], np.maximum(logs[drawn], 2 * BOTTOM))  # −∞ cannot be drawn
        marker.set_data([state.n, state.n], [BOTTOM, 0])
        band.set_visible(revealed)

    return update


def _draw_close_up(ax: Axes) -> Callable[[UnderflowState, bool], None]:
    span, further = (-1, CLOSE_UP + 1), np.arange(CLOSE_UP + 1)
    title, unit = _("Close-up: the product's last steps"), _("multiples of the smallest float")
    plotting.label(ax, title, _("further multiplications"), unit, span, span)
    ax.set(xticks=further[::5], yticks=further[::5])
    floats = ax.hlines(further, *span, color=plotting.FAINT, linewidth=0.6, zorder=1)
    rounded = plotting.curve(ax, plotting.RED, linestyle="", marker="o", label=_("product"))
    exact = plotting.curve(ax, linewidth=1, label=_("exact product"))
    # Until the product nears the smallest float, the panel lists its latest values instead.
    style: dict[str, Any] = {"va": "center", "linespacing": 2, "in_layout": False}
    counts = ax.text(2, 10, "", color=plotting.GREY, **style)
    listed = ax.text(10, 10, "", color=plotting.RED, gid="latest products", **style)

    def update(state: UnderflowState, revealed: bool) -> None:
        factor, products = state.factor, running_products(state.factor)[0]
        multiples = products[np.argmax(products <= CLOSE_UP * MIN_FLOAT) + further] / MIN_FLOAT
        rounded.set_data(further, multiples)
        exact.set_data(further, multiples[0] * factor**further)
        for mark in (
            floats,
            rounded,
            exact,
            ax.xaxis,
            ax.yaxis,
            ax.spines["left"],
            ax.spines["bottom"],
        ):
            mark.set_visible(revealed)
        latest = () if revealed else range(state.n - LISTED + 1, state.n + 1)
        counts.set_text("\n".join(f"n = {n}" for n in latest))
        listed.set_text("\n".join(live.formatted(products[n - 1], ".1e") for n in latest))

    return update


def _underflow_readout(state: UnderflowState) -> live.Readout:
    products, logs, sums = running_products(state.factor)
    last, verdict = state.n - 1, ""
    if products[last] == 0:
        verdict = _("The product has underflowed to 0.")
    elif products[last] == products[last - 1]:
        verdict = _("The product is stuck: each multiplication rounds back to the same float.")
    values = {
        _("product"): live.formatted(products[last], ".2g"),
        _("log of the product"): live.number(logs[last], 1),
        _("sum of the logs"): live.number(sums[last], 1),
    }
    return live.Readout(values, verdict)
