"""Functions of the plane, as a heat map or as contours, quick enough to follow a drag."""

from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.image import AxesImage
from numpy.typing import NDArray
from PIL import Image

from helpers.plotting.style import GREY, PROBABILITY_MAP, class_colour, tint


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
