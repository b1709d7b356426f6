"""Quick frames by blitting: cache the artists that never change, and redraw only the others."""

import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, dropwhile, groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from helpers.live.changes import Snapshot

STRIP_HEIGHT = 64  # pixels
# A figure's cache takes some 12 MB. Two are kept, since one may play while another is dragged.
FIGURES_CACHED = 2
_recent: list[weakref.ref["Painter"]] = []


@dataclass
class _Overlay:
    """The cached pixels of static artists that lie over a moving one."""

    left: int
    bottom: int
    pixels: NDArray

    def draw(self, renderer: Any) -> None:
        renderer.draw_image(renderer.new_gc(), self.left, self.bottom, self.pixels)


@dataclass
class _Layers:
    """One size of the picture: its static background, and what to draw on that, in order."""

    renderer: RendererAgg
    background: NDArray
    stack: list[Artist | _Overlay]


class Painter:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._snapshot: Snapshot | None = None
        self._moving: set[Artist] = set()
        self._layers: dict[int, _Layers] = {}
        figure.canvas.mpl_connect("draw_event", self._drop_snapshot)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A mark that changes here is redrawn from now on. Any other change empties the cache."""
        snapshot = self._snapshot = self._snapshot or Snapshot(self._figure, self._moving)
        try:
            yield
        finally:
            marks, background_changed = snapshot.changes()
            if background_changed or not marks <= self._moving:
                self._layers.clear()
                self._moving = {mark for mark in self._moving | marks if mark.axes}  # not removed

    def _drop_snapshot(self, _event: object = None) -> None:
        """Drawing and layout change artists too, and must not be taken for a change by `show`."""
        self._snapshot = None

    def settle_layout(self) -> None:
        """Lay the panels out once, so that nothing shifts while the reader drags."""
        engine = self._figure.get_layout_engine()
        if engine is not None:
            engine.execute(self._figure)
        self._figure.set_layout_engine("none")
        for ax in self._figure.axes:
            ax.apply_aspect()
        self._drop_snapshot()

    def paint(self, width: int) -> Image.Image:
        self._evict_older_caches()
        self._figure.dpi = round(width / self._figure.get_figwidth(), 6)
        layers = self._layers.pop(width, None) or self._draw_layers(width)
        # Two sizes are in use at a time: one in motion and one at rest.
        self._layers = dict([*self._layers.items(), (width, layers)][-2:])
        pixels = np.asarray(layers.renderer.buffer_rgba())
        pixels[:] = layers.background
        for layer in layers.stack:
            layer.draw(layers.renderer)
        return Image.frombytes("RGB", pixels.shape[1::-1], pixels, "raw", "RGBX")

    def _evict_older_caches(self) -> None:
        _recent[:] = [*(ref for ref in _recent if ref() is not self), weakref.ref(self)]
        if len(_recent) > FIGURES_CACHED and (oldest := _recent.pop(0)()):
            oldest._layers.clear()

    def _draw_layers(self, width: int) -> _Layers:
        renderer = RendererAgg(width, round(self._figure.bbox.height), self._figure.dpi)
        foreground = self._foreground(renderer)
        with hidden(chain(*foreground)):
            self._figure.draw(renderer)
        layers = _Layers(renderer, np.array(renderer.buffer_rgba()), [])
        for artists in foreground:
            for moves, group in groupby(artists, lambda a: a in self._moving or a.axes is a):
                run = list(group)
                layers.stack += run if moves else _overlays(renderer, run)
        return layers

    def _foreground(self, renderer: RendererAgg) -> list[list[Artist]]:
        """Each panel's lowest moving artist, and everything that lies above one."""
        figure = self._figure
        stacks: dict[Artist, list[Artist]] = {}
        parts = [*figure.axes, *figure.legends, *figure.texts]
        for part in sorted(filter(Artist.get_visible, parts), key=Artist.get_zorder):
            boxes = [below.get_window_extent(renderer) for below in stacks]
            if any(map(part.get_window_extent(renderer).fully_overlaps, boxes)):
                stacks[part] = [part]  # a twin, an inset or a legend is redrawn whole
            elif isinstance(part, Axes) and not self._moving.isdisjoint(stack := _stacked(part)):
                stacks[part] = [*dropwhile(lambda artist: artist not in self._moving, stack)]
        return list(stacks.values())


def _overlays(renderer: RendererAgg, artists: Iterable[Artist]) -> Iterator[_Overlay]:
    """The artists' pixels, cut into strips so that the empty space between them costs nothing."""
    renderer.clear()
    for artist in artists:
        artist.draw(renderer)
    pixels = np.asarray(renderer.buffer_rgba())[::-1]
    for bottom in range(0, len(pixels), STRIP_HEIGHT):
        strip = pixels[bottom : bottom + STRIP_HEIGHT]
        inked = np.flatnonzero(strip[..., 3].any(axis=0))
        if len(inked):
            yield _Overlay(int(inked[0]), bottom, strip[:, inked[0] : inked[-1] + 1].copy())


def _stacked(ax: Axes) -> list[Artist]:
    """The artists that may overlap a moving one, lowest first. An axis does so by its grid."""
    skipped: list[Artist] = [ax.patch]
    for axis in (ax.xaxis, ax.yaxis):
        if not (ax.axison and any(tick.gridline.get_visible() for tick in axis.majorTicks)):
            skipped.append(axis)
    if not (ax.axison and ax.get_frame_on()):
        skipped += ax.spines.values()
    return sorted((a for a in ax.get_children() if a not in skipped), key=Artist.get_zorder)


@contextmanager
def hidden(artists: Iterable[Artist]) -> Iterator[None]:
    visible = [artist for artist in artists if artist.get_visible()]
    try:
        for artist in visible:
            artist.set_visible(False)
        yield
    finally:
        for artist in visible:
            artist.set_visible(True)
