"""Calls an update function on the figure as it was set up, so that no call affects the next."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from helpers.live.checkpoint import Checkpoint, is_matplotlib, put_back
from helpers.live.own_controls import Point
from helpers.live.own_limits import Limits
from helpers.live.own_variables import Variables
from helpers.live.painter import settle_layout
from helpers.live.plan import FigureError, Plan, Readout
from helpers.live.session import Session
from helpers.messages import _


class OwnSession(Session):
    """If two calls in a row change nothing but marks, the second keeps the first's background."""

    def __init__(self, name: str, plan: Plan, variables: Variables, points: list[Point]) -> None:
        figure = plan.figure
        _take_over(figure)
        self._panels, self._limits, self._variables = figure.axes, Limits(figure, points), variables
        self._zorders: dict[Artist, float] = {}
        for ax in self._panels:
            for mark in (*ax.lines, *ax.collections, *ax.images, *ax.patches):
                self._zorders[mark] = mark.zorder
            ax.stale = figure.stale = True  # or any change to a mark would change them too
        self._set_up = Checkpoint(figure, self._zorders)
        self._only_marks = self._needs_pyplot = False
        self._moving: set[Artist] = set()
        super().__init__(name, plan)

    def _show(self) -> None:
        readout = self._redraw()
        cut = _("Part of the data lies outside the axes.") if self._limits.cut_data() else ""
        self.readout = Readout(readout.values, f"{readout.verdict} {cut}".strip())
        self._place_rings()
        for ring in self._rings:
            if ring not in ring.figure.artists:  # in a panel, it would push the legend aside
                ring.figure.add_artist(ring)

    def _redraw(self) -> Readout:
        figure = self.plan.figure
        for ax in set(figure.axes).difference(self._panels):
            figure.delaxes(ax)  # matplotlib records twins and shared axes outside the figure
        undone = self._set_up.restore()
        had_only_marks, self._only_marks = self._only_marks, False
        try:
            readout = self._call()
        except FigureError as error:
            # pandas' `Series.hist(ax=ax)` asserts that the figure is pyplot's current one.
            if self._needs_pyplot or "not bound to passed figure" not in str(error):
                raise
            self._needs_pyplot = True
            return self._redraw()
        marks: set[Any] = {mark for _part, _contents, mark in self._set_up.changes()}
        only_marks = all(map(self._moves_alone, marks)) and not self._limits.emptied()
        is_quick = only_marks and had_only_marks
        if is_quick:
            put_back(saved for saved in undone if saved[2] is None)
        else:
            self._moving = set()
            self._limits.apply()
            settle_layout(figure)  # every size of the picture shares one layout
        if only_marks:  # a legend may look for the place that the marks leave free
            self._moving |= {a for mark in marks for a in (mark, mark.axes.get_legend()) if a}
        self._painter.expect({*self._moving, *self._rings}, background_changed=not is_quick)
        self._only_marks = only_marks
        return readout

    def _moves_alone(self, mark: Any) -> bool:
        """Whether a change to this mark leaves the layout, and all other ink, as they were."""
        if mark is None or self._set_up.has_foreign_code or mark.axes is None:
            return False
        ax, clip, legend = mark.axes, mark.get_clip_box(), mark.axes.get_legend()
        return (
            ax.name == "rectilinear"
            and is_matplotlib(type(mark).__module__)
            and mark.zorder == self._zorders[mark]
            and mark.get_clip_on()
            and getattr(clip, "bounds", None) == ax.bbox.bounds
            and (legend is None or legend.get_bbox_to_anchor() is ax.bbox)
        )

    def _call(self) -> Readout:
        self._limits.chosen.clear()
        open_figures = _pyplot_figures()
        current = _in_pyplot(self.plan.figure) if self._needs_pyplot else nullcontext()
        try:
            with self._variables.from_set_up(), current:
                readout = self.plan.show(self.state)
        finally:
            strays = _pyplot_figures() - open_figures
            for stray in strays:
                sys.modules["matplotlib.pyplot"].close(stray)
        if strays:
            text = _(
                "Make the figure before `interact`. In the function, draw with `ax.plot`, not "
                "`plt.plot`, and pass `ax=ax` to pandas and seaborn."
            )
            raise FigureError(text)
        return readout


def _pyplot_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


@contextmanager
def _in_pyplot(figure: Figure) -> Iterator[None]:
    """Make the figure pyplot's current one inside the block."""
    pyplot = sys.modules["matplotlib.pyplot"]
    FigureManagerBase(figure.canvas, max(_pyplot_figures(), default=0) + 1)
    pyplot.figure(figure)
    try:
        yield
    finally:
        pyplot.close(figure)
        FigureCanvasAgg(figure)


def _take_over(figure: Figure) -> None:
    """Detach the figure from pyplot, which would show it a second time and redraw it."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    FigureCanvasAgg(figure)
    figure.stale_callback = None
    if figure.get_layout_engine() is None and all(ax.get_subplotspec() for ax in figure.axes):
        figure.set_layout_engine("tight")
    for ax in figure.axes:
        for artist in ax.get_children():
            artist.set_animated(False)  # or only an export would show it
