"""Softmax in two moves: exponentiate, then share out."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.messages import _

LARGEST_SCORE, LARGEST_SHIFT = 3.0, 2.0
TALLEST = 21  # exponentials are cut off here
PLACES = np.arange(1, 4)


@dataclass
class State:
    scores: NDArray
    shift: float = 0.0
    temperature: float = 1.0
    sigmoids: bool = False

    @property
    def z(self) -> NDArray:
        return self.scores + self.shift


def move_score(state: State, index: int, _x: float, y: float) -> None:
    state.scores[index] = round(min(max(y - state.shift, -LARGEST_SCORE), LARGEST_SCORE), 1)


def _key(ax: Axes, text: str) -> Text:
    """Names a mark that comes and goes, so that the name can come and go with it."""
    return ax.text(0.04, 0.99, text, transform=ax.transAxes, va="top", fontsize=9.5)


@live.figure
def softmax_bars(scene: live.SceneName = None) -> live.Plan:
    """Drag three scores, shift them together or change the temperature, and watch their softmax."""
    figure, axes = plotting.panels(1, 1, 1, height=340)
    reach = LARGEST_SCORE + LARGEST_SHIFT + 0.4
    texts = [
        (_("Three scores"), _("score z"), (-reach, reach)),
        (_("Exponentiate: all positive"), _("exp(z / T)"), (0, 1.15 * TALLEST)),
        (_("Divide by the sum"), _("probability"), (0, 1.15)),
    ]
    colours = [plotting.class_colour(k) for k in range(3)]
    groups = []
    for ax, (title, name, limits) in zip(axes, texts, strict=True):
        plotting.label(ax, title, _("class"), name, (0.4, 3.6), limits)
        ax.set_xticks(PLACES)
        groups.append(ax.bar(PLACES, 0, width=0.65, color=colours))
    scores, powers, shares = axes
    scores.axhline(0, color=plotting.GREY, linewidth=1)
    too_tall = plotting.probe(powers, marker="^", markersize=11)
    rivals = plotting.probe(shares, markersize=9)
    tall_key = _key(powers, _("▲ taller than the panel"))
    rivals_key = _key(shares, _("◆ one sigmoid per class"))

    def show(state: State) -> live.Readout:
        cooled = state.z / state.temperature
        grown, p, apart = np.exp(cooled), models.softmax(cooled), models.sigmoid(cooled)
        for bars, heights in zip(groups, [state.z, np.minimum(grown, TALLEST), p], strict=True):
            for bar, height in zip(bars, heights, strict=True):
                bar.set_height(height)
        too_tall.set_data(PLACES, np.where(grown > TALLEST, TALLEST, np.nan))
        tall_key.set_visible(bool(grown.max() > TALLEST))
        rivals_key.set_visible(state.sigmoids)
        rivals.set_data(PLACES, apart if state.sigmoids else np.full(3, np.nan))
        values = {
            _("scores"): live.number_list(state.z, 1),
            _("sum of exponentials"): live.number(grown.sum()),
            _("probabilities"): live.number_list(p, 3),
            _("their sum"): live.number(p.sum()),
        }
        if state.sigmoids:
            values[_("sum of sigmoids")] = live.number(apart.sum())
        return live.Readout(values)

    return live.Plan(
        figure,
        show,
        {"start": live.Scene(_("Scores 2, 1, 0"), State(np.array([2.0, 1.0, 0.0])))},
        description=_(
            "Three bar charts for three classes: their scores, the exponentials of the scores, and "
            "the probabilities, which are those exponentials divided by their sum."
        ),
        controls=[
            live.Slider("shift", _("add to every score"), -LARGEST_SHIFT, LARGEST_SHIFT),
            live.Slider("temperature", _("temperature T"), 0.1, 10, 0.05, log=True),
            live.Toggle("sigmoids", _("one sigmoid per class")),
        ],
        drags=[live.Drag(scores, _("a score"), lambda s: np.c_[PLACES, s.z], move_score)],
    )
