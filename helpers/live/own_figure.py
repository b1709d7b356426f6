"""`interact`: a live figure from an ordinary matplotlib figure and an update function."""

import dataclasses
import hashlib
import inspect
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from helpers import drawing, user_code
from helpers.live.controls import Drag
from helpers.live.live_figure import LiveFigure
from helpers.live.numbers import number
from helpers.live.own_controls import Point, read_inputs, stored_value
from helpers.live.own_session import OwnSession
from helpers.live.own_variables import Variables, holds_artist
from helpers.live.plan import FigureError, Plan, Readout, Scene, SceneName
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
        text = _("Pass the figure, then the function's name: interact(figure, update, …).")
        raise TypeError(text)
    inputs = read_inputs(update, controls)
    State = dataclasses.make_dataclass("State", [(n, type(i.start)) for n, i in inputs.items()])
    opening = {name: given.start for name, given in inputs.items()}
    states = {}
    for label, values in (scenes or {"start": {}}).items():
        stored = {name: stored_value(inputs, name, value) for name, value in values.items()}
        states[label] = Scene(label, State(**opening | stored))

    def show(state: Any) -> Readout:
        values = {name: given.argument(getattr(state, name)) for name, given in inputs.items()}
        try:
            returned = update(**values)
        except Exception as error:
            raise FigureError(user_code.describe(error, update)) from error
        return _readout(returned)

    plan = Plan(
        figure,
        show,
        states,
        description=description
        or _("A figure that follows {names}.").format(names=", ".join(inputs)),
        controls=[i.control for i in inputs.values() if not isinstance(i.control, Drag)],
        drags=[i.control for i in inputs.values() if isinstance(i.control, Drag)],
        defaults=opening,
        style=nullcontext,
    )
    name = _name(figure, update, list(inputs))
    points = [control for control in controls.values() if isinstance(control, Point)]
    return LiveFigure(OwnSession(name, plan, Variables(update), points), scene)


def _name(figure: Figure, update: Callable[..., Any], controls: list[str]) -> str:
    """The function's name, and a digest that tells apart two lambdas or two called `update`."""
    try:
        code: object = inspect.getsource(update).split()
    except (OSError, TypeError):
        compiled = getattr(update, "__code__", None)
        code = compiled and (compiled.co_code, compiled.co_names)
    labels = [(ax.get_title(), ax.get_xlabel(), ax.get_ylabel()) for ax in figure.axes]
    digest = hashlib.sha256(ascii([code, controls, labels]).encode()).hexdigest()[:6]
    name = getattr(update, "__name__", "")
    return f"{name if name.isidentifier() else 'figure'}-{digest}"


def _readout(returned: Any) -> Readout:
    """What a plotting call returns, as in `lambda n: ax.hist(x, n)`, is left out."""
    if isinstance(returned, str):
        return Readout({}, returned)
    if isinstance(returned, Mapping):
        texts = {str(name): _text(v) for name, v in returned.items() if not holds_artist(v)}
        return Readout({name: text for name, text in texts.items() if text})
    parts = returned if isinstance(returned, list | tuple) else [returned]
    if holds_artist(returned) or all(part is None for part in parts):
        return Readout({})
    return Readout({_("value"): _text(returned)})


def _text(value: Any) -> str:
    if isinstance(value, list | tuple) or np.ndim(value):
        return ", ".join(map(_text, value[:MOST_LISTED])) + ", …" * (len(value) > MOST_LISTED)
    return number(float(value), 3) if np.asarray(value).dtype.kind == "f" else str(value)
