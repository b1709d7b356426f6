"""Drag handles that behave the same in several lessons."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live
from helpers.messages import _


def probe_drag(ax: Axes) -> live.Drag:
    """Drags the state's `probe`, a point in the plane."""

    def move(state: Any, _index: int, x: float, y: float) -> None:
        state.probe = np.array([x, y])

    return live.Drag(ax, _("the probe"), lambda s: s.probe, move)


def penalty_drag(ax: Axes, height: float) -> live.Drag:
    """Drags the state's `l2` along the x axis, rounded to two digits."""

    def move(state: Any, _index: int, x: float, _y: float) -> None:
        state.l2 = float(f"{x:.2g}")

    return live.Drag(ax, "λ", lambda s: (s.l2, height), move, anywhere=True)


def point_on_line(w: NDArray, b: float, along: float) -> NDArray:
    """The point on the line w·x + b = 0 at distance `along` from the origin's projection."""
    length = np.hypot(*w) or np.inf
    return (-b * w / length + along * np.array([-w[1], w[0]])) / length


def distance_along(w: NDArray, x: float, y: float) -> float:
    """The `along` of the projection of (x, y) onto the line: the inverse of `point_on_line`."""
    return float((w[0] * y - w[1] * x) / (np.hypot(*w) or 1))
