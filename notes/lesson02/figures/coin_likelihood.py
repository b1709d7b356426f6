"""The likelihood of a coin's tosses and its logarithm peak at the same place."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from helpers import live, plotting
from helpers.messages import _

CHANCES = np.linspace(0, 1, 401)
MIN_LOG = -8


@dataclass
class CoinState:
    p: float
    heads: int
    tails: int

    def move_p(self, _index: int, x: float, _y: float) -> None:
        self.p = round(x, 2)

    def log_ratio_to_peak(self, p: float | np.ndarray) -> np.ndarray:
        best = self.heads / max(self.heads + self.tails, 1)
        peak = coin_log_likelihood(best, self.heads, self.tails)
        return np.maximum(coin_log_likelihood(p, self.heads, self.tails) - peak, -100)


def coin_log_likelihood(p: float | np.ndarray, heads: int, tails: int) -> np.ndarray:
    with np.errstate(divide="ignore"):  # an impossible toss has log-likelihood −∞
        terms = [count * np.log(chance) for count, chance in [(heads, p), (tails, 1 - p)] if count]
    return sum(terms, np.zeros(np.shape(p)))


@live.figure
def coin_likelihood(scene: live.SceneName = None) -> live.Plan:
    """Choose a coin's chance of heads, and see how probable that makes the tosses."""
    figure, (linear, logs) = plotting.panels(1, 1, height=300)
    chance = _("chance of heads p")
    show = _draw_coin_curves(linear, logs, chance)
    plotting.legend(figure)
    return live.Plan(
        figure,
        show,
        {
            "ten": live.Scene(_("7 heads in 10"), CoinState(0.5, 7, 3)),
            "hundred": live.Scene(_("70 heads in 100"), CoinState(0.5, 70, 30)),
            "all_heads": live.Scene(_("3 heads in 3"), CoinState(0.5, 3, 0)),
        },
        description=_(
            "The likelihood of a coin's tosses against its chance of heads, and beside it the "
            "log-likelihood. Both peak where the chance equals the share of heads."
        ),
        controls=[
            live.Slider("p", chance, 0, 1, 0.01),
            live.Slider("heads", _("heads"), 0, 100, 1, whole=True),
            live.Slider("tails", _("tails"), 0, 100, 1, whole=True),
        ],
        drags=[
            live.Drag(
                linear, chance, lambda s: (s.p, np.exp(s.log_ratio_to_peak(s.p))), CoinState.move_p
            )
        ],
    )


def _draw_coin_curves(linear: Axes, logs: Axes, chance: str) -> Callable[[CoinState], live.Readout]:
    plotting.label(linear, _("Likelihood"), chance, _("share of the peak"), (0, 1), (0, 1.08))
    plotting.label(
        logs, _("Log-likelihood"), chance, _("height, with the peak at 0"), (0, 1), (MIN_LOG, 0.6)
    )
    curves = [plotting.curve(ax, gid="likelihood") for ax in (linear, logs)]
    peaks = [
        plotting.curve(ax, plotting.GREEN, linestyle="--", clip_on=False) for ax in (linear, logs)
    ]
    probes = [plotting.probe(ax, plotting.ACCENT, clip_on=False) for ax in (linear, logs)]
    peaks[0].set_label(_("fraction of heads, k/n"))
    probes[0].set_label(_("your p"))

    def show(state: CoinState) -> live.Readout:
        tosses = state.heads + state.tails
        everywhere, here = state.log_ratio_to_peak(CHANCES), state.log_ratio_to_peak(state.p)
        curves[0].set_data(CHANCES, np.exp(everywhere))
        curves[1].set_data(CHANCES, everywhere)
        probes[0].set_data([state.p], [np.exp(here)])
        probes[1].set_data([state.p], [max(float(here), MIN_LOG)])
        for peak, ax in zip(peaks, (linear, logs), strict=True):
            peak.set_data([state.heads / tosses if tosses else np.nan] * 2, ax.get_ylim())
        log = float(coin_log_likelihood(state.p, state.heads, state.tails))
        return live.Readout(
            {
                _("likelihood"): live.formatted(np.exp(log), ".3g"),
                _("log-likelihood"): live.number(log),
                _("share of the peak"): live.percent(np.exp(here)),
            },
            "" if tosses else _("With no tosses, every p is as good as any other."),
        )

    return show
