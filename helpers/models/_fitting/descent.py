"""Ways down a convex loss: Newton's method with step halving, and gradient descent."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.messages import _
from helpers.models._fitting.checks import Array

Loss = Callable[[Array], float]

NEWTON_STEPS = 200
GRADIENT_STEPS = 10_000
RESOLUTION = 1e-14  # a smaller relative change in a loss is rounding


@dataclass(frozen=True)
class Descent:
    weights: Array
    history: Array  # the loss at the start and after each step
    converged: bool
    notes: tuple[str, ...] = ()


def newton(
    loss: Loss,
    slopes: Callable[[Array], tuple[Array, Array]],
    w: Array,
    max_steps: int,
    good_enough: float = 0.0,
    stretch: bool = False,
) -> Descent:
    """slopes(w) gives the gradient g and H⁻¹g. A loss below good_enough ends the descent.

    The first step from zero, where the curvature is greatest, falls short. With stretch it is
    lengthened while that helps, which on a large table is cheaper than more Hessians.
    """
    history = [loss(w)]
    while len(history) <= max_steps:
        gradient, direction = slopes(w)
        promised = np.vdot(gradient, direction) / 2  # the fall if the loss were quadratic
        previous = history[-1]
        w, value = halve_until_lower(loss, w, direction, previous)
        for _try in range(6 if stretch and len(history) == 1 else 0):
            if (lower := loss(1.3 * w)) >= value:
                break
            w, value = 1.3 * w, lower
        history.append(value)
        if promised <= RESOLUTION * previous or value <= good_enough:
            return Descent(w, np.array(history), True)
        if value >= previous:  # rounding hides the way down
            if promised <= 1e-9 * max(previous, 1):
                return Descent(w, np.array(history), True)
            break
    note = _("Newton's method stopped before it reached the minimum.")
    return Descent(w, np.array(history), False, (note,))


def halve_until_lower(loss: Loss, w: Array, direction: Array, value: float) -> tuple[Array, float]:
    """The first of w − direction, w − direction/2, … whose loss is no higher than value."""
    for halvings in range(80):
        trial = w - direction / 2.0**halvings
        if (lower := loss(trial)) <= value * (1 + RESOLUTION):
            return trial, min(lower, value)
    return w, value


def solve(H: Array, g: Array) -> Array:
    """H⁻¹g. H is scaled to a unit diagonal and nudged, so that it may be singular."""
    scale = np.sqrt(np.diag(H)) + 1e-100
    balanced = H / np.outer(scale, scale) + 1e-13 * np.eye(len(H))
    return np.linalg.solve(balanced, g / scale) / scale


def conjugate_gradients(times: Callable[[Array], Array], g: Array, guess: Callable) -> Array:
    """H⁻¹g for an H too large to store, from times(v) = Hv and a rough inverse guess(v)."""
    x, residual = np.zeros_like(g), g
    direction = guess(residual)
    size = first = np.vdot(residual, direction)
    for _step in range(250):
        product = times(direction)
        curvature = np.vdot(direction, product)
        if size <= 1e-5 * first or curvature <= 0:
            break
        x, residual = x + size / curvature * direction, residual - size / curvature * product
        improved = guess(residual)
        size, previous = np.vdot(residual, improved), size
        direction = improved + size / previous * direction
    return x


def gradient_descent(
    loss: Loss,
    gradient: Callable[[Array], Array],
    w: Array,
    step: float,
    max_steps: int,
    is_flat: Callable[[Array], bool],
) -> Descent:
    """w ← w − step · gradient, until is_flat(gradient) or the loss climbs past its start."""
    history = [loss(w)]
    while not is_flat(slope := gradient(w)):
        if len(history) > max_steps:
            return Descent(w, np.array(history), False, (_why_unfinished(history),))
        with np.errstate(over="ignore", invalid="ignore"):
            trial = w - step * slope
            value = loss(trial)
        if not value <= history[0] * (1 + RESOLUTION):
            note = _(
                "Gradient descent diverged and was stopped: step {number} would have raised the "
                "loss above its starting value. Use a smaller step, or scale the features."
            )
            return Descent(w, np.array(history), False, (note.format(number=len(history)),))
        w = trial
        history.append(value)
    return Descent(w, np.array(history), True)


def _why_unfinished(history: list[float]) -> str:
    if (np.diff(history[-20:]) > -RESOLUTION * history[-1]).any() and np.ptp(history[-20:]) > 1e-9:
        return _("Gradient descent is bouncing across the minimum. Use a smaller step.")
    return _(
        "Gradient descent used all its steps before it reached the minimum. "
        "Raise max_steps, scale the features, or use Newton's method."
    )
