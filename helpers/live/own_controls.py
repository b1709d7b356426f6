"""The controls of `interact`, which are written as for ipywidgets' `interact`."""

import dataclasses
import inspect
import math
import numbers
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.live.controls import Choice, Drag, Slider, Toggle
from helpers.messages import _


@dataclasses.dataclass(frozen=True)
class Point:
    """A point that starts at (x, y) and can be dragged in `ax`. `update` gets the array [x, y]."""

    ax: Axes
    x: float
    y: float


@dataclasses.dataclass(frozen=True)
class Input:
    control: Slider | Choice | Drag
    start: Any
    options: Mapping[str, Any] | None = None  # a menu's values. The state holds only the label

    def argument(self, stored: Any) -> Any:
        if self.options:
            return self.options[stored]
        return stored.copy() if isinstance(stored, np.ndarray) else stored


def read_inputs(update: Callable[..., Any], controls: dict[str, Any]) -> dict[str, Input]:
    """As in ipywidgets, an argument's default value is where its control starts."""
    signature = inspect.signature(update)
    try:
        signature.bind(**controls)
    except TypeError as error:
        message = _("The controls must have the same names as the function's arguments: {error}.")
        raise TypeError(message.format(error=error)) from None
    defaults = {n: p.default for n, p in signature.parameters.items() if p.default is not p.empty}
    inputs = {name: _input(name, written) for name, written in controls.items()}
    for name, default in defaults.items():
        if isinstance(controls.get(name), Collection):
            inputs[name] = dataclasses.replace(
                inputs[name], start=stored_value(inputs, name, default)
            )
        elif name not in controls and isinstance(default, numbers.Real):
            inputs[name] = _input(name, default)
    return inputs


def _input(name: str, written: Any) -> Input:
    match written:
        case Point(Axes() as ax, x, y):

            def move(state: Any, _index: int, x: float, y: float) -> None:
                setattr(state, name, np.array([x, y]))

            return Input(Drag(ax, name, lambda s: getattr(s, name), move), np.array([x, y], float))
        case bool():
            return Input(Toggle(name, name), written)
        case numbers.Real():
            start = np.asarray(written).item()
            low, high = sorted([-start, 3 * start]) if start else (start, start + 1)
            return Input(_slider(name, low, high), start)
        case tuple([numbers.Real(), numbers.Real()] | [numbers.Real(), numbers.Real(), _]):
            slider = _slider(name, *written)
            return Input(slider, slider.value_at(slider.positions // 2))
        case Collection() if not isinstance(written, str | tuple | set) and len(written):
            pairs = written.items() if isinstance(written, Mapping) else map(_labelled, written)
            options = {str(label): value for label, value in pairs}
            return Input(Choice(name, name, {o: o for o in options}), next(iter(options)), options)
    message = _(
        "{name}={value!r} is not a control. Write (low, high), (low, high, step), a number, "
        "True or False, a list, a dict, or live.Point(ax, x, y)."
    )
    raise TypeError(message.format(name=name, value=written))


def _labelled(option: Any) -> tuple[Any, Any]:
    is_pair = isinstance(option, tuple) and len(option) == 2 and isinstance(option[0], str)
    return option if is_pair else (getattr(option, "__name__", option), option)


def _slider(name: str, low: Any, high: Any, step: Any = None) -> Slider:
    if not 0 < high - low < math.inf or not (step is None or 0 < step <= high - low):
        message = _("{name} needs finite numbers with low < high and 0 < step ≤ high − low.")
        raise ValueError(message.format(name=name))
    whole = all(isinstance(value, numbers.Integral) for value in (low, high, step or 1))
    step = step or (1 if whole else 10.0 ** math.floor(math.log10((high - low) / 20)))
    high = float(f"{low + step * math.floor((high - low) / step + 1e-9):.14g}")  # the last step
    return Slider(name, name, float(low), high, step, whole=whole, exact=True)


def stored_value(inputs: dict[str, Input], name: str, value: Any) -> Any:
    """A value for `update`, as the state holds it."""
    given = inputs.get(name)
    if given and given.options:
        for label, option in given.options.items():
            are_floats = isinstance(option, float) and isinstance(value, float)
            is_equal = math.isclose(option, value) if are_floats else np.array_equal(option, value)
            if option is value or is_equal or label == str(value):
                return label
    elif given and isinstance(given.control, Drag):
        if np.shape(value) == (2,):
            return np.array(value, float)
    elif given and isinstance(value, numbers.Real) and math.isfinite(value):
        stored = type(given.start)(value)
        if stored == value and given.control.allows(stored):  # type: ignore[union-attr]
            return stored
    raise ValueError(_("No control can set {name} to {value!r}.").format(name=name, value=value))
