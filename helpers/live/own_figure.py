"""`interact`: a live figure from an ordinary matplotlib figure and an update function."""

import dataclasses
import sys
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cbook import flatten
from matplotlib.figure import Figure

from helpers import drawing, tracebacks
from helpers.live.controls import Drag
from helpers.live.live_figure import LiveFigure, open_scene
from helpers.live.numbers import number
from helpers.live.own_controls import Point, read_inputs, stored_value
from helpers.live.plan import Plan, Readout, Scene, SceneName
from helpers.live.session import Session
from helpers.live.student import FigureError
from helpers.messages import _

MOST_LISTED = 10  # values of an array in the read-out


@drawing.optional
def interact(
    figure: Figure,
    update: Callable[..., Any],
    /,
    *,
    scenes: Mapping[str, Mapping[str, Any]] | None = None,
    scene: SceneName = None,
    description: str = "",
    **controls: Any,
) -> LiveFigure:
    """Call `update(**values)` whenever a control moves, and show what it returns as the read-out.

    A control is `(low, high)`, `(low, high, step)`, a number, a bool, a list, a dict or a `Point`.
    `scenes` maps each button's label to the values that it sets, and the figure opens on the first.
    """
    if not isinstance(figure, Figure) or not callable(update):
        raise TypeError(
            _("Pass the figure, then the function's name: interact(figure, update, …).")
        )
    inputs = read_inputs(update, controls)
    State = dataclasses.make_dataclass("State", [(n, type(i.start)) for n, i in inputs.items()])
    opening = {name: given.start for name, given in inputs.items()}
    states = {
        label: Scene(
            label, State(**opening | {n: stored_value(inputs, n, v) for n, v in values.items()})
        )
        for label, values in (scenes or {"start": {}}).items()
    }
    redraw = _Redraw(figure, update)

    def show(state: Any) -> Readout:
        return _readout(redraw({n: i.argument(getattr(state, n)) for n, i in inputs.items()}))

    _take_over(figure)
    show(next(iter(states.values())).state)
    _fix_limits(figure, [given for given in controls.values() if isinstance(given, Point)])
    plan = Plan(
        figure,
        show,
        states,
        description=description
        or _("A figure that follows {names}.").format(names=", ".join(inputs)),
        controls=[i.control for i in inputs.values() if not isinstance(i.control, Drag)],
        drags=[i.control for i in inputs.values() if isinstance(i.control, Drag)],
        style=nullcontext,
    )
    name = getattr(update, "__name__", "")
    session = Session(name if name.isidentifier() else "figure", plan)
    if scene is not None:
        open_scene(session, scene)
    return LiveFigure(session)


class _Redraw:
    """Calls `update`, having removed what the last call added, so that `ax.plot` works in it."""

    def __init__(self, figure: Figure, update: Callable[..., Any]) -> None:
        self._figure, self._update = figure, update
        self._added: set[Artist] = set()
        self._panels = list(figure.axes)
        self._containers = [len(ax.containers) for ax in figure.axes]  # of bars, for the legend

    def __call__(self, values: dict[str, Any]) -> Any:
        if self._added:
            for artist in self._added & self._artists():
                artist.remove()
            for ax, count in zip(self._panels, self._containers, strict=True):
                del ax.containers[count:]
                _restart_colours(ax)
        artists, open_figures = self._artists(), _pyplot_figures()
        try:
            returned = self._update(**values)
        except Exception as error:
            raise FigureError(tracebacks.describe(error, self._update)) from error
        finally:
            self._added = self._artists() - artists
            strays = _pyplot_figures() - open_figures
            for stray in strays:
                sys.modules["matplotlib.pyplot"].close(stray)
        if strays or self._figure.axes != self._panels:
            raise FigureError(
                _(
                    "Make the figure, its axes and any colour bar before `interact`. In the "
                    "function, draw with `ax.plot`, not `plt.plot`."
                )
            )
        return returned

    def _artists(self) -> set[Artist]:
        found: set[Artist] = {*self._figure.texts, *self._figure.legends}
        for ax in self._panels:
            found.update(ax.lines, ax.patches, ax.collections, ax.images, ax.texts, ax.artists)
        return found - {self._figure._suptitle}  # type: ignore[attr-defined]


def _restart_colours(ax: Axes) -> None:
    """Or the same line would take the next colour in every frame."""
    cycle = matplotlib.rcParams["axes.prop_cycle"].by_key()
    used = sum(line.get_color() in cycle.get("color", ()) for line in ax.lines)
    ax.set_prop_cycle(**{key: [*values[used:], *values[:used]] for key, values in cycle.items()})


def _pyplot_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _take_over(figure: Figure) -> None:
    """Detach the figure from pyplot, which would show it a second time and redraw it."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    FigureCanvasAgg(figure)
    figure.stale_callback = None
    if figure.get_layout_engine() is None and all(ax.get_subplotspec() for ax in figure.axes):
        figure.set_layout_engine("tight")


def _fix_limits(figure: Figure, points: list[Point]) -> None:
    """Limits that were not set fit the first picture, and then stay."""
    for point in points:
        point.ax.update_datalim([(point.x, point.y)])
    for ax in figure.axes:
        for line in ax.lines:
            if line.get_transform() is ax.transData:
                ax.update_datalim(line.get_xydata())  # `set_data` does not do this
        ax.autoscale_view()
        ax.set_autoscale_on(False)


def _readout(returned: Any) -> Readout:
    if isinstance(returned, str):
        return Readout({}, returned)
    if isinstance(returned, Mapping):
        return Readout({str(name): _text(value) for name, value in returned.items()})
    first = next(flatten([returned]), None)
    if first is None or isinstance(first, Artist):  # as from `lambda w: ax.plot(x, w * x)`
        return Readout({})
    return Readout({_("value"): _text(returned)})


def _text(value: Any) -> str:
    if isinstance(value, list | tuple) or np.ndim(value):
        return ", ".join(map(_text, value[:MOST_LISTED])) + ", …" * (len(value) > MOST_LISTED)
    return number(float(value), 3) if np.asarray(value).dtype.kind == "f" else str(value)
