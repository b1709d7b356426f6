"""Points, curves, bars and arrows that start empty and get their data in each frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from helpers.plotting.style import INK, class_colour, class_marker


def curve(ax: Axes, colour: Any = INK, **style: Any) -> Line2D:
    """An empty line. NaN in its data leaves a gap, so one line can draw many segments."""
    return ax.plot([], [], color=colour, **style)[0]


def probe(ax: Axes, colour: str = INK, **style: Any) -> Line2D:
    """A diamond that marks the present value."""
    defaults = {"marker": "D", "markersize": 7, "markeredgecolor": "white", "zorder": 6, **style}
    return curve(ax, colour, linestyle="", **defaults)


def line_points(ax: Axes, w: ArrayLike, b: float) -> NDArray:
    """The line w·x + b = 0 across the axes, as (xs, ys) for set_data. Empty if w is zero."""
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    centre, span = (low + high) / 2, high - low
    normal = np.asarray(w) * span  # in units of the panel, so that any scale of axes works
    length = np.hypot(*normal)
    offset = np.dot(w, centre) + b
    if length == 0 or abs(offset) > length:
        return np.empty((2, 0))
    nearest, along = -offset * normal / length**2, np.array([-normal[1], normal[0]]) / length
    return (centre + span * np.array([nearest - along, nearest + along])).T


class ClassPoints:
    """Labelled points, in each class's own colour and shape."""

    def __init__(
        self, ax: Axes, names: Sequence[str], in_legend: bool = True, **style: Any
    ) -> None:
        defaults = {
            "markersize": 6,
            "markeredgecolor": "white",
            "markeredgewidth": 0.5,
            "zorder": 3,
        }
        self.lines = [
            curve(
                ax,
                class_colour(k),
                linestyle="",
                marker=class_marker(k),
                label="\u200b" + name if in_legend else None,
                **(defaults | style),
            )
            for k, name in enumerate(names)
        ]

    def show(self, points: NDArray, classes: NDArray) -> None:
        """(n, 2) coordinates and (n,) class numbers."""
        for k, line in enumerate(self.lines):
            line.set_data(*points[classes == k].T)


class Histogram:
    """Filled bars on the scale of a density. Values beyond the edges still count in the total."""

    def __init__(self, ax: Axes, edges: NDArray, colour: Any, **style: Any) -> None:
        self._edges = edges
        self.bars = ax.stairs(np.zeros(len(edges) - 1), edges, fill=True, color=colour, **style)

    def show(self, values: NDArray) -> None:
        counts = np.histogram(values, self._edges)[0]
        self.bars.set_data(counts / (len(values) * np.diff(self._edges)))


class Arrows(Line2D):
    """Any number of arrows in one colour, with heads of one size whatever the axes' units."""

    def __init__(self, ax: Axes, colour: Any = INK, head: float = 9, **style: Any) -> None:
        super().__init__([], [], color=colour, **{"zorder": 5, "solid_capstyle": "round", **style})
        self._head = head
        self.show(np.empty((0, 2)), np.empty((0, 2)))
        ax.add_line(self)

    def show(self, tails: ArrayLike, tips: ArrayLike) -> None:
        """(m, 2) coordinates each. A single tail is shared by all tips."""
        self.tails, self.tips = np.broadcast_arrays(np.atleast_2d(tails), np.atleast_2d(tips))
        self.stale = True

    def draw(self, renderer: Any) -> None:
        # Heads are built in pixels, with each point as a complex number so that it can be rotated.
        to_pixels = self.get_transform()
        tail, tip = (to_pixels.transform(ends) @ [1, 1j] for ends in (self.tails, self.tips))
        size = np.minimum(renderer.points_to_pixels(self._head), 0.6 * abs(tip - tail))
        left, right = (tip - size * np.exp(1j * (np.angle(tip - tail) + a)) for a in (0.45, -0.45))
        gap = np.full(len(tip), complex(np.nan, np.nan))
        path = np.column_stack([tail, tip, gap, left, tip, right, gap]).ravel()
        self.set_data(*to_pixels.inverted().transform(np.column_stack([path.real, path.imag])).T)
        super().draw(renderer)
