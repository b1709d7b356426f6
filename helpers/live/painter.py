"""Quick frames by blitting: cache the artists that never change, and redraw only the others."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from helpers.live.changes import Snapshot

PIECE = 64  # pixels: an overlay's height, and the widest gap within one
# A figure's cache takes some 12 MB. Two are kept, since one may play while another is dragged.
FIGURES_CACHED = 2
_recent: list[weakref.ref["Painter"]] = []

# One size of the picture: its renderer, its static background, and what to draw on that, in order.
Layers = tuple[RendererAgg, NDArray, list[Callable[[], object]]]


def settle_layout(figure: Figure) -> None:
    """Lay the panels out once, so that nothing shifts while the reader drags."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine("none")
    for ax in figure.axes:
        ax.apply_aspect()


class Painter:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._snapshot: Snapshot | None = None
        self._moving: set[Artist] = set()
        self._layers: dict[int, Layers] = {}
        figure.canvas.mpl_connect("draw_event", self.drop_snapshot)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A mark that changes here is redrawn from now on. Any other change empties the cache."""
        snapshot = self._snapshot = self._snapshot or Snapshot(self._figure, self._moving)
        try:
            yield
        finally:
            marks, background_changed = snapshot.changes()
            self.expect({m for m in self._moving | marks if m.axes}, background_changed)

    def expect(self, moving: set[Artist], background_changed: bool) -> None:
        """Redraw these marks in every frame, and take all else from the cache."""
        if background_changed or moving != self._moving:
            self._layers.clear()
            self._moving = moving

    def drop_snapshot(self, _event: object = None) -> None:
        """Drawing and layout change artists too, and must not be taken for a change by `show`."""
        self._snapshot = None

    def paint(self, width: int) -> Image.Image:
        self._evict_older_caches()
        self._figure.dpi = round(width / self._figure.get_figwidth(), 6)
        layers = self._layers.pop(width, None) or self._draw_layers(width)
        # Two sizes are in use at a time: one in motion and one at rest.
        self._layers = dict([*self._layers.items(), (width, layers)][-2:])
        renderer, background, stack = layers
        pixels = np.asarray(renderer.buffer_rgba())
        pixels[:] = background
        for draw in stack:
            draw()
        return Image.frombytes("RGB", pixels.shape[1::-1], pixels, "raw", "RGBX")

    def _evict_older_caches(self) -> None:
        _recent[:] = [*(ref for ref in _recent if ref() is not self), weakref.ref(self)]
        if len(_recent) > FIGURES_CACHED and (oldest := _recent.pop(0)()):
            oldest._layers.clear()

    def _draw_layers(self, width: int) -> Layers:
        """Let matplotlib draw the figure, and cut off a layer wherever a moving mark is due.

        A mark is taken to stay in its panel. Outside the panels, all static ink is background.
        """
        renderer = RendererAgg(width, round(self._figure.bbox.height), self._figure.dpi)
        pixels = np.asarray(renderer.buffer_rgba())[::-1].view(np.uint32)[..., 0]
        background, in_panel = np.zeros_like(pixels), np.zeros(pixels.shape, bool)
        stack: list[Callable[[], object]] = []
        boxes: dict[Any, tuple[slice, slice]] = {}

        def take_overlays() -> None:
            for overlay in (it for box in boxes.values() for it in _overlays(pixels, *box)):
                stack.append(partial(renderer.draw_image, renderer.new_gc(), *overlay))

        def cut(mark: Artist, _renderer: object) -> None:
            take_overlays()
            if mark.axes not in boxes:
                box = boxes[mark.axes] = _box(mark)
                np.copyto(background[box], pixels[box], where=~in_panel[box])
                pixels[box], in_panel[box] = 0, True
            stack.append(lambda: mark.draw(renderer))

        try:
            for mark in self._moving:
                vars(mark)["draw"] = partial(cut, mark)
            self._figure.draw(renderer)
        finally:
            for mark in self._moving:
                vars(mark).pop("draw", None)
        take_overlays()
        np.copyto(background, pixels, where=~in_panel)
        return renderer, _rgba(background[::-1]), stack


def _box(mark: Any) -> tuple[slice, slice]:
    """The rows and columns of a mark's panel, with a margin for rounding."""
    left, bottom, right, top = mark.axes.bbox.padded(2).extents.clip(0).astype(int)
    return slice(bottom, top), slice(left, right)


def _overlays(pixels: NDArray, rows: slice, columns: slice) -> Iterator[tuple[int, int, NDArray]]:
    """Move static ink that lies over a moving mark out of a box, as (left, bottom, pixels).

    It comes in pieces, so that the empty space between them costs nothing.
    """
    box = pixels[rows, columns]
    for bottom in range(0, len(box), PIECE) if box.any() else ():
        strip = box[bottom : bottom + PIECE]
        inked = np.flatnonzero(strip.any(axis=0))
        for run in filter(len, np.split(inked, np.flatnonzero(np.diff(inked) > PIECE) + 1)):
            piece = _rgba(strip[:, run[0] : run[-1] + 1])
            yield int(columns.start + run[0]), int(rows.start + bottom), piece
        strip[:] = 0


def _rgba(pixels: NDArray) -> NDArray:
    return pixels.copy()[..., None].view(np.uint8)
