"""Watches a fit's loop: keeps each step safe, records the loss, and says when to stop."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.messages import _
from helpers.models.notation import Array, Matrix, Vector

Loss = Callable[[Array], float]
Test = Callable[[Vector], bool]

NEWTON_STEPS = 200
GRADIENT_STEPS = 10_000
LBFGS_MEMORY = 10
LOSS_PRECISION = 1e-14  # a smaller relative change in a loss is rounding error
LOW_ENOUGH = 1e-8  # where there may be no minimum; any loss below log 2 has every point right


@dataclass
class Run:
    weights: Array
    history: list[float]  # the loss at the start and after each step
    converged: bool = False
    finished: bool = False


class Newton(Run):
    """Ends at the minimum. Without a penalty there may be none, so it also ends at a tiny loss."""

    def __init__(self, loss: Loss, penalty: Matrix, w: Array, max_steps: int) -> None:
        self.loss, self.max_steps = penalised(loss, penalty), max_steps
        self.low_enough = 0.0 if penalty.any() else LOW_ENOUGH
        super().__init__(w, [self.loss(w)], finished=not max_steps)

    def safe(self, step: Array, gradient: Array) -> Array:
        """The step, halved until the loss does not rise."""
        before = self.history[-1]
        predicted_fall = np.vdot(gradient, step) / 2  # if the loss were quadratic
        step, after = backtrack(self.loss, self.weights, step, before)
        self.weights = self.weights - step
        self.history.append(after)
        is_stuck = after >= before  # any further fall is lost in rounding
        negligible = 1e-9 * max(before, 1) if is_stuck else LOSS_PRECISION * before
        self.converged = bool(predicted_fall <= negligible or after <= self.low_enough)
        self.finished = self.converged or is_stuck or len(self.history) > self.max_steps
        return step

    def why_unfinished(self) -> str:
        return _("Newton's method stopped before it reached the minimum.")


class Descent(Run):
    """Ends when the gradient `is_flat`, or before the loss passes `max_rise` times its start."""

    def __init__(
        self, loss: Loss, w: Vector, max_steps: int, is_flat: Test, max_rise: float
    ) -> None:
        super().__init__(w, [loss(w)])
        self.loss, self.max_steps, self.is_flat, self.max_rise = loss, max_steps, is_flat, max_rise

    def safe(self, step: Vector, gradient: Vector) -> Vector:
        """The step, or no step if the descent is over."""
        self.converged = bool(self.is_flat(gradient))
        if not self.converged and len(self.history) <= self.max_steps:
            with np.errstate(over="ignore", invalid="ignore"):
                after = self.loss(self.weights - step)
            if after <= self.max_rise * self.history[0]:
                self.weights = self.weights - step
                self.history.append(after)
                return step
        self.finished = True
        return np.zeros_like(step)

    def why_unfinished(self) -> str:
        recent = self.history[-20:]
        if len(self.history) <= self.max_steps:
            return _(
                "Gradient descent diverged and was stopped: step {number} would have raised the "
                "loss above its starting value. Use a smaller step, or scale the features."
            ).format(number=len(self.history))
        if (np.diff(recent) > -LOSS_PRECISION * recent[-1]).any() and np.ptp(recent) > 1e-9:
            return _("Gradient descent is bouncing across the minimum. Use a smaller step.")
        return _(
            "Gradient descent used all its steps before it reached the minimum. "
            "Raise max_steps, scale the features, or use Newton's method."
        )


def penalised(loss: Loss, penalty: Matrix) -> Loss:
    """The loss plus ½ wᵀ penalty w, for one row of weights or several."""
    return lambda w: loss(w) + float(np.vdot(w @ penalty, w)) / 2


def backtrack(loss: Loss, w: Array, step: Array, value: float) -> tuple[Array, float]:
    """The first of step, step/2, … that leaves the loss no higher than value, and that loss."""
    for halvings in range(80):
        shorter = step / 2.0**halvings
        if (lower := loss(w - shorter)) <= value * (1 + LOSS_PRECISION):
            return shorter, min(lower, value)
    return np.zeros_like(step), value


def lbfgs(
    objective: Callable[[Vector], tuple[float, Vector]], w: Vector, max_steps: int, tolerance: float
) -> Run:
    """Newton's method with H⁻¹ estimated from recent steps. Our own, to keep scipy unloaded.

    The objective gives a loss and its gradient, whose entries must all fall to the tolerance.
    """
    value, gradient = objective(w)
    history = [value]
    memory: list[tuple[Vector, Vector]] = []  # each step's change in w and in the gradient
    while len(history) <= max_steps and np.abs(gradient).max() > tolerance:
        direction = -_two_loop_recursion(gradient, memory)
        slope = gradient @ direction
        # Line search by bisection, for the Wolfe conditions (sufficient decrease and curvature).
        short, length, long = 0.0, 1.0, np.inf
        for _trial in range(50):
            value, new_gradient = objective(w + length * direction)
            if not value <= history[-1] + 1e-3 * length * slope:
                long = length
            elif new_gradient @ direction < 0.9 * slope:
                short = length
            else:
                break
            length = min((short + long) / 2, 4 * length)
        else:
            break
        memory = [*memory, (length * direction, new_gradient - gradient)][-LBFGS_MEMORY:]
        w, gradient = w + length * direction, new_gradient
        history.append(value)
    return Run(w, history, converged=bool(np.abs(gradient).max() <= tolerance))


def _two_loop_recursion(gradient: Vector, memory: list[tuple[Vector, Vector]]) -> Vector:
    """L-BFGS's estimate of H⁻¹g. The first step has length 1."""
    if not memory:
        return gradient / np.linalg.norm(gradient)
    step, alphas = gradient, []
    for dw, dg in reversed(memory):
        alphas.append(dw @ step / (dw @ dg))
        step = step - alphas[-1] * dg
    dw, dg = memory[-1]
    step = step * (dw @ dg) / (dg @ dg)
    for dw, dg in memory:
        step = step + (alphas.pop() - dg @ step / (dw @ dg)) * dw
    return step
