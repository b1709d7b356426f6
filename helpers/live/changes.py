"""Finds out which parts of a matplotlib figure have changed.

A mark is a line, patch, image, text or legend inside a panel. All else is the background.
matplotlib's `stale` flag is not enough: `Annotation.xy` never sets it, and an axis sets it even
when its label is given the same text again. So each artist's attributes are compared as well.
"""

from collections.abc import Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.text import Text


class Snapshot:
    """A figure as it is now, apart from the marks that are known to move."""

    def __init__(self, figure: Figure, moving: set[Artist]) -> None:
        self._figure, self._outline = figure, _outline(figure)
        mark_of: dict[Artist, Artist | None] = dict.fromkeys(_family(figure))
        del mark_of[figure]  # its dpi changes with every size that is drawn
        for mark in _marks(figure):
            mark_of |= dict.fromkeys(_family(mark), mark)
        watched = {artist: mark for artist, mark in mark_of.items() if mark not in moving}
        for artist in watched:
            artist.stale = False
        self._before = [(a, mark, vars(a).copy(), _font(a)) for a, mark in watched.items()]

    def changes(self) -> tuple[set[Artist], bool]:
        """The marks that have changed, and whether the background has."""
        marks, background = set(), _outline(self._figure) != self._outline
        for artist, mark, attributes, font in self._before:
            if _has(artist, attributes):  # one of them is the `stale` flag
                continue
            if mark:
                marks.add(mark)
            else:
                artist.stale = False
                background |= not _has(artist, attributes) or _font(artist) != font
        return marks, background


def _marks(figure: Figure) -> Iterator[Artist]:
    for ax in figure.axes:
        if ax.name != "3d":  # its marks cannot be drawn one by one
            background = ax.xaxis, ax.yaxis, ax.patch
            yield from (artist for artist in ax.get_children() if artist not in background)


def _family(artist: Artist) -> Iterator[Artist]:
    """The artist and all its parts. A text does not list its box and its arrow as children."""
    for part in artist.findobj():
        yield part
        if isinstance(part, Text):
            yield from filter(None, [part.get_bbox_patch(), getattr(part, "arrow_patch", None)])


def _has(artist: Artist, attributes: dict[str, Any]) -> bool:
    try:
        return vars(artist) == attributes
    except ValueError:  # an array was replaced by another
        return False


def _font(artist: Artist) -> int | None:
    """A text's font changes in place, so a copy of its attributes would change with it."""
    return hash(artist.get_fontproperties()) if isinstance(artist, Text) else None


def _outline(figure: Figure) -> list[Any]:
    """What else changes in place: lists of artists, positions, limits and rules for ticks."""
    outline: list[Any] = [figure.get_children()]
    for ax in figure.axes:
        outline += ax.get_children(), ax.get_position(original=True).bounds, ax.viewLim.bounds
        for ticks in (ax.xaxis.major, ax.xaxis.minor, ax.yaxis.major, ax.yaxis.minor):
            outline += ticks.locator, ticks.formatter
    return outline
