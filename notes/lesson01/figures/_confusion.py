"""Two classes' scores, cut by a threshold into the four counts of the confusion matrix."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

EDGES = np.linspace(-8, 8, 41)  # of the histogram's bars, in units of score


class Confusion(NamedTuple):
    tn: int
    fp: int
    fn: int
    tp: int

    @classmethod
    def at(cls, cut: float, scores: NDArray, y: NDArray) -> "Confusion":
        return cls(*np.bincount(2 * y + (scores >= cut), minlength=4).tolist())

    def named_counts(self) -> dict[str, str]:
        names = _("true negatives"), _("false positives"), _("false negatives"), _("true positives")
        return dict(zip(names, map(str, self), strict=True))

    def named_rates(self) -> dict[str, str]:
        flagged = self.tp + self.fp
        return {
            _("accuracy"): live.percent((self.tp + self.tn) / sum(self)),
            _("precision"): live.percent(self.tp / flagged) if flagged else "—",
            _("recall"): live.percent(self.tp / (self.tp + self.fn)),
        }


def screening_names() -> list[str]:
    return [_("healthy (y = 0)"), _("ill (y = 1)")]


def bar_heights(scores: NDArray) -> NDArray:
    """Scores beyond the edges are counted in the end bars."""
    return np.histogram(np.clip(scores, EDGES[0], EDGES[-1]), EDGES)[0]


def draw_scores(
    ax: Axes, x_name: str, class_names: Sequence[str], tallest: Sequence[float]
) -> Callable[[float, NDArray, NDArray], Confusion]:
    """Class 1 above the axis and class 0 below. `tallest`: each class's highest bar."""
    room = 0.24 * sum(tallest)  # for the counts in the corners
    heights = -tallest[0] - room, tallest[1] + room
    title, span = _("Solid colour: the mistakes"), (EDGES[0], EDGES[-1])
    plotting.label(ax, title, x_name, _("cases (y = 1 above, y = 0 below)"), span, heights)
    ax.yaxis.set_major_formatter(lambda count, _position: f"{abs(count):g}")
    everyone, mistaken, empty = [], [], np.zeros(len(EDGES) - 1)
    for k, name in enumerate(class_names):
        colour = plotting.class_colour(k)
        everyone.append(ax.stairs(empty, EDGES, fill=True, color=plotting.tint(colour, 0.3)))
        mistaken.append(ax.stairs(empty, EDGES, fill=True, color=colour, label="\u200b" + name))
    line = plotting.curve(ax, plotting.ACCENT, label=_("threshold"))
    corners = [
        ax.text(x, y, "", transform=ax.transAxes, ha=side, va=level, backgroundcolor="#ffffffcc")
        for y, level in [(0.03, "bottom"), (0.97, "top")]
        for x, side in [(0.03, "left"), (0.98, "right")]
    ]

    def update(cut: float, scores: NDArray, y: NDArray) -> Confusion:
        for k, (sign, wrong_side) in enumerate([(-1, np.maximum), (1, np.minimum)]):
            bars = sign * bar_heights(scores[y == k])
            everyone[k].set_data(bars)
            mistaken[k].set_data(bars, wrong_side(EDGES, cut))
        line.set_data([cut, cut], heights)
        confusion = Confusion.at(cut, scores, y)
        for corner, (name, count) in zip(corners, confusion.named_counts().items(), strict=True):
            corner.set_text(f"{name}\n{count}")
        return confusion

    return update
