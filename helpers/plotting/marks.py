"""Points, curves, bars, arrows and heat maps that start empty and get their data in each frame."""

from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from helpers.plotting.style import GREY, INK, PROBABILITY_MAP, class_colour, class_marker, tint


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


def _grid(ax: Axes, size: int) -> NDArray:
    """(size², 2): the centres of size × size cells that fill the axes, row by row from below."""
    centres = (np.arange(size) + 0.5) / size
    x, y = (low + centres * (high - low) for low, high in (ax.get_xlim(), ax.get_ylim()))
    return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)


class Field(AxesImage):
    """A heat map over linear axes with fixed limits. `show` takes a value per row of `points`."""

    def __init__(
        self,
        ax: Axes,
        colours: Colormap = PROBABILITY_MAP,
        limits: tuple[float, float] = (0, 1),
        size: int = 100,
        gid: str | None = None,
    ) -> None:
        super().__init__(
            ax, cmap=colours, origin="lower", interpolation="bilinear", zorder=0, gid=gid
        )
        self.points, self._size = _grid(ax, size), size
        self.set_clim(*limits)
        self.show(np.full(size * size, np.mean(limits)))
        ax.add_image(self)
        self.set_extent((*ax.get_xlim(), *ax.get_ylim()))

    def show(self, values: NDArray) -> None:
        self.values = values
        self._paint(self.to_rgba(values, bytes=True))

    def show_classes(self, probabilities: NDArray) -> None:
        """Blend the classes' colours by (size², K) probabilities."""
        self.values = probabilities
        colours = np.array([(*tint(class_colour(k)), 1) for k in range(probabilities.shape[1])])
        self._paint(np.rint(255 * probabilities @ colours).astype(np.uint8))

    def _paint(self, rgba: NDArray) -> None:
        self._rgba = rgba.reshape(self._size, self._size, 4)
        self.set_data(self._rgba)

    def make_image(self, renderer: Any, magnification: float = 1.0, unsampled: bool = False) -> Any:
        # A field fills its axes, so a plain resize does; matplotlib's resampling is far slower.
        assert self.axes is not None
        left, bottom, right, top = np.rint(
            np.multiply(self.axes.bbox.extents, magnification)
        ).astype(int)
        small = Image.fromarray(self._rgba).convert("RGB")
        large = small.resize((right - left, top - bottom), Image.Resampling.BILINEAR)
        return np.array(large.convert("RGBA")), left / magnification, bottom / magnification, None


class Contours:
    """Contours across axes with fixed limits. `show` takes a value for each row of `points`."""

    def __init__(self, ax: Axes, levels: Sequence[float], size: int = 80, **style: Any) -> None:
        self.points, self._levels, self._size = _grid(ax, size), levels, size
        (self.line,) = ax.plot([], [], **{"color": GREY, "linewidth": 0.8, **style})

    def show(self, values: NDArray) -> None:
        x, y, z = (a.reshape(self._size, self._size) for a in (*self.points.T, values))
        tracer = contourpy.contour_generator(x, y, z, line_type="ChunkCombinedNan")
        traced: list[Any] = [tracer.lines(level) for level in self._levels]
        gap = np.full((1, 2), np.nan)
        pieces = [np.vstack([line, gap]) for ((line,),) in traced if line is not None]
        self.line.set_data(*np.vstack([gap, *pieces]).T)
