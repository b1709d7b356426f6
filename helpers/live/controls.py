"""The ways in which a reader changes a figure's state. Callbacks change the state in place."""

import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from helpers.live.numbers import formatted

Action = Callable[[Any], object]
Place = tuple[float, float]  # in fractions of the picture, from its lower left corner


@dataclass(frozen=True)
class Slider:
    """A number. The page knows only the thumb's position, from 0 to `positions`."""

    field: str
    label: str
    low: float
    high: float
    step: float = 0.1  # in powers of ten if `log`
    _: KW_ONLY
    log: bool = False
    zero: bool = False  # a log slider's left end means exactly 0
    whole: bool = False
    exact: bool = False  # a value between the steps is shown with all its digits
    then: Action | None = None  # runs after each change

    @property
    def positions(self) -> int:
        return round((self._scale(self.high) - self._scale(self.low)) / self.step) + self.zero

    def value_at(self, position: int) -> float:
        if self.zero and position == 0:
            return 0.0
        share = (position - self.zero) / (self.positions - self.zero)
        scaled = (1 - share) * self._scale(self.low) + share * self._scale(self.high)
        value = float(f"{10**scaled:.3g}") if self.log else self._tidy(scaled)
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else float(value)

    def position_of(self, value: float) -> int:
        if value < self.low:
            return 0
        low, high = self._scale(self.low), self._scale(self.high)
        share = min((self._scale(value) - low) / (high - low), 1)
        return round(share * (self.positions - self.zero)) + self.zero

    def text(self, value: float) -> str:
        if self.whole:
            return str(round(value))
        if self.log or abs(value) >= 1e6:
            return formatted(value, ".4g")
        decimals = len(f"{self.step:.10f}".rstrip("0").partition(".")[2])
        decimals = min(decimals, max(0, math.ceil(-math.log10(self.step))) + 1)
        is_between = self.exact and round(value, decimals) != value
        return formatted(value, "z.10g" if is_between else f"z.{decimals}f")

    def allows(self, value: Any) -> bool:
        in_range = self.low <= value <= self.high or (self.zero and value == 0)
        return in_range and (not self.whole or isinstance(value, int))

    def describe(self) -> dict[str, Any]:
        last = self.positions
        sampled = [*range(0, last, 1 + last // 100), last]
        characters = max(len(self.text(self.value_at(position))) for position in sampled)
        return {"kind": "slider", "label": self.label, "positions": last, "characters": characters}

    def _scale(self, value: float) -> float:
        return math.log10(value) if self.log else value

    def _tidy(self, value: float) -> float:
        """0.30000000000000004 as 0.3, and 1e-17 as 0."""
        return round(value, 6 - math.floor(math.log10(self.step))) + 0.0


@dataclass(frozen=True)
class Choice:
    """One of a few values, each with its label."""

    field: str
    label: str
    options: Mapping[Any, str]
    _: KW_ONLY
    then: Action | None = None

    @property
    def positions(self) -> int:
        return len(self.options) - 1

    def value_at(self, position: int) -> Any:
        return list(self.options)[position]

    def position_of(self, value: Any) -> int:
        return list(self.options).index(value)

    def allows(self, value: Any) -> bool:
        return value in self.options

    def describe(self) -> dict[str, Any]:
        return {"kind": "choice", "label": self.label, "options": list(self.options.values())}


class Toggle(Choice):
    """On or off."""

    def __init__(self, field: str, label: str, *, then: Action | None = None) -> None:
        super().__init__(field, label, {False: "", True: ""}, then=then)

    def describe(self) -> dict[str, Any]:
        return {"kind": "toggle", "label": self.label}


@dataclass(frozen=True)
class Button:
    label: str
    action: Action

    def describe(self) -> dict[str, Any]:
        return {"kind": "button", "label": self.label}


Control = Slider | Choice | Button


@dataclass(frozen=True)
class Drag:
    """Handles that follow the pointer or the arrow keys, in data coordinates inside the axes."""

    ax: Axes
    label: str
    where: Callable[[Any], ArrayLike]  # state → (2,) or (m, 2); m may change, and may be 0
    move: Callable[[Any, int, float, float], object]  # state, which handle, x, y
    _: KW_ONLY
    ring: bool = True  # False for a cloud of points: there the ring shows under the pointer
    anywhere: bool = False  # a press anywhere in the axes takes handle 0
    bar: float = 0.0  # if each handle tops a bar that stands on y = 0: half the bar's width
    # With `anywhere`, `press` makes a pen: it starts a stroke, and `move` gets every point of it.
    press: Callable[[Any, int, float, float], object] | None = None
    add: Callable[[Any, float, float], object] | None = None  # a click on empty space
    remove: Callable[[Any, int], object] | None = None  # a double click on a handle

    def points(self, state: Any) -> NDArray:
        """(m, 2). A handle that has left its panel waits at the edge, where it can be reached."""
        return self._in_panel(np.reshape(self.where(state), (-1, 2)))

    def to_picture(self, points: ArrayLike) -> NDArray:
        return (self.ax.transData - self.ax.figure.transFigure).transform(points)

    def to_data(self, at: Place) -> list[float]:
        point = (self.ax.figure.transFigure - self.ax.transData).transform(at)
        return self._in_panel(point).tolist()

    def describe(self) -> dict[str, Any]:
        bar = [0.0, 0.0]  # half its width, and the height of its base, in fractions of the picture
        if self.bar:
            (left, base), (right, _base) = self.to_picture([(0, 0), (self.bar, 0)]).tolist()
            bar = [abs(right - left), base]
        figure = self.ax.figure  # may be a subfigure, within which a panel's position is given
        box = self.ax.get_position().transformed(figure.transSubfigure - figure.transFigure)
        return {
            "label": self.label,
            "box": list(map(float, box.extents)),
            "ring": self.ring,
            "anywhere": self.anywhere,
            "pen": self.anywhere and self.press is not None,
            "bar": bar,
            "adds": self.add is not None,
            "removes": self.remove is not None,
        }

    def _in_panel(self, points: NDArray) -> NDArray:
        low, high = np.sort([self.ax.get_xlim(), self.ax.get_ylim()]).T
        return np.clip(points, low, high)


@dataclass(frozen=True)
class Play:
    """Work done a step a frame, so that it shows its progress and can be paused."""

    step: Action  # keep it to a few milliseconds
    progress: Callable[[Any], float]  # from 0; finished at 1
    rewind: Action  # back to the start, keeping the reader's settings
    seconds: float = 0.04  # the least time between two steps
