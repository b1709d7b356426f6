"""Softmax in two steps: exponentiate, then divide by the sum."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.messages import _

from ._readout import number_list

LARGEST_SCORE, LARGEST_SHIFT = 3.0, 2.0
TALLEST = 21  # exponentials are cut off here
BAR_WIDTH = 0.65
BAR_X = np.arange(1, 4)


@dataclass
class ScoresState:
    scores: NDArray
    shift: float = 0.0
    temperature: float = 1.0
    sigmoids: bool = False

    @property
    def z(self) -> NDArray:
        return self.scores + self.shift

    def move_score(self, index: int, _x: float, y: float) -> None:
        self.scores[index] = round(min(max(y - self.shift, -LARGEST_SCORE), LARGEST_SCORE), 1)


@live.figure
def softmax_bars(scene: live.SceneName = None) -> live.Plan:
    """Drag three scores, shift them together or change the temperature, and watch their softmax."""
    figure, axes = plotting.panels(1, 1, 1, height=340)
    return live.Plan(
        figure,
        _draw_softmax_bars(axes),
        {"start": live.Scene(_("Scores 2, 1, 0"), ScoresState(np.array([2.0, 1.0, 0.0])))},
        description=_(
            "Three bar charts for three classes: their scores, the exponentials of the scores, and "
            "the probabilities, which are those exponentials divided by their sum."
        ),
        controls=[
            live.Slider("shift", _("add to every score"), -LARGEST_SHIFT, LARGEST_SHIFT),
            live.Slider("temperature", _("temperature T"), 0.1, 10, 0.05, log=True),
            live.Toggle("sigmoids", _("one sigmoid per class")),
        ],
        drags=[
            live.Drag(
                axes[0],
                _("a score"),
                lambda s: np.c_[BAR_X, s.z],
                ScoresState.move_score,
                bar=BAR_WIDTH / 2,
            )
        ],
    )


def _draw_softmax_bars(axes: list[Axes]) -> Callable[[ScoresState], live.Readout]:
    limit = LARGEST_SCORE + LARGEST_SHIFT + 0.4
    texts = [
        (_("Three scores"), _("score z"), (-limit, limit)),
        (_("Exponentiate: all positive"), _("exp(z / T)"), (0, 1.15 * TALLEST)),
        (_("Divide by the sum"), _("probability"), (0, 1.15)),
    ]
    colours = [plotting.class_colour(k) for k in range(3)]
    groups = []
    for ax, (title, name, limits), gid in zip(axes, texts, ["z", "exp", "p"], strict=True):
        plotting.label(ax, title, _("class"), name, (0.4, 3.6), limits)
        ax.set_xticks(BAR_X)
        groups.append(ax.bar(BAR_X, 0, width=BAR_WIDTH, color=colours, gid=gid))
    scores, exponentials, probabilities = axes
    scores.axhline(0, color=plotting.GREY, linewidth=1)
    too_tall = plotting.probe(exponentials, marker="^", markersize=11)
    sigmoids = plotting.probe(probabilities, markersize=9, gid="sigmoids")
    tall_label = _corner_label(exponentials, _("▲ taller than the panel"))
    sigmoids_label = _corner_label(probabilities, _("◆ one sigmoid per class"))

    def show(state: ScoresState) -> live.Readout:
        scaled = state.z / state.temperature
        exps, p, separate = np.exp(scaled), models.softmax(scaled), models.sigmoid(scaled)
        for bars, heights in zip(groups, [state.z, np.minimum(exps, TALLEST), p], strict=True):
            for bar, height in zip(bars, heights, strict=True):
                bar.set_height(height)
        too_tall.set_data(BAR_X, np.where(exps > TALLEST, TALLEST, np.nan))
        tall_label.set_visible(bool(exps.max() > TALLEST))
        sigmoids_label.set_visible(state.sigmoids)
        sigmoids.set_data(BAR_X, separate if state.sigmoids else np.full(3, np.nan))
        values = {
            _("scores"): number_list(state.z, 1),
            _("sum of exponentials"): live.number(exps.sum()),
            _("probabilities"): number_list(p, 3),
            _("their sum"): live.number(p.sum()),
        }
        if state.sigmoids:
            values[_("sum of sigmoids")] = live.number(separate.sum())
        return live.Readout(values)

    return show


def _corner_label(ax: Axes, text: str) -> Text:
    """Used in place of a legend entry, so that it can be hidden with its mark."""
    return ax.text(
        0.04, 0.99, text, transform=ax.transAxes, va="top", fontsize=9.5, gid="corner label"
    )
