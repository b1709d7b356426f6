"""Minimisers: damped Newton's method, gradient descent and L-BFGS."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.messages import _
from helpers.models.notation import Array, Matrix, Vector

Loss = Callable[[Array], float]
Objective = Callable[[Vector], tuple[float, Vector]]  # the loss and its gradient

NEWTON_STEPS = 200
GRADIENT_STEPS = 10_000
LBFGS_MEMORY = 10
LOSS_PRECISION = 1e-14  # a smaller relative change in a loss is rounding error


@dataclass(frozen=True)
class SolverRun:
    weights: Array
    history: Vector  # the loss at the start and after each step
    converged: bool
    notes: tuple[str, ...] = ()


def newton(
    loss: Loss,
    gradient_and_step: Callable[[Array], tuple[Array, Array]],
    w: Array,
    max_steps: int,
    target_loss: float = 0.0,
) -> SolverRun:
    """w ← w − H⁻¹g, until the minimum or target_loss. gradient_and_step(w) gives g and H⁻¹g."""
    history = [loss(w)]
    while len(history) <= max_steps:
        gradient, step = gradient_and_step(w)
        predicted_decrease = np.vdot(gradient, step) / 2  # if the loss were quadratic
        previous = history[-1]
        w, value = backtrack(loss, w, step, previous)
        history.append(value)
        if predicted_decrease <= LOSS_PRECISION * previous or value <= target_loss:
            return SolverRun(w, np.array(history), True)
        if value >= previous:  # any further fall is lost in rounding
            if predicted_decrease <= 1e-9 * max(previous, 1):
                return SolverRun(w, np.array(history), True)
            break
    note = _("Newton's method stopped before it reached the minimum.")
    return SolverRun(w, np.array(history), False, (note,))


def backtrack(loss: Loss, w: Array, step: Array, value: float) -> tuple[Array, float]:
    """The first of w − step, w − step/2, … whose loss is no higher than value, and that loss."""
    for halvings in range(80):
        trial = w - step / 2.0**halvings
        if (lower := loss(trial)) <= value * (1 + LOSS_PRECISION):
            return trial, min(lower, value)
    return w, value


def solve_hessian(H: Matrix, g: Vector) -> Vector:
    """H⁻¹g. H is scaled to a unit diagonal and given a tiny ridge, so that it may be singular."""
    scale = np.sqrt(np.diag(H)) + 1e-100
    scaled = H / np.outer(scale, scale) + 1e-13 * np.eye(len(H))
    return np.linalg.solve(scaled, g / scale) / scale


def gradient_descent(
    objective: Objective,
    w: Vector,
    rate: float,
    max_steps: int,
    has_converged: Callable[[Vector], bool],
    max_loss_ratio: float = 1 + LOSS_PRECISION,
) -> SolverRun:
    """w ← w − rate · gradient. Diverged means a loss above max_loss_ratio times the first."""
    value, gradient = objective(w)
    history = [value]
    while not has_converged(gradient):
        if len(history) > max_steps:
            return SolverRun(w, np.array(history), False, (_why_unfinished(history),))
        with np.errstate(over="ignore", invalid="ignore"):
            trial = w - rate * gradient
            value, gradient = objective(trial)
        if not value <= max_loss_ratio * history[0]:
            note = _(
                "Gradient descent diverged and was stopped: step {number} would have raised the "
                "loss above its starting value. Use a smaller step, or scale the features."
            )
            return SolverRun(w, np.array(history), False, (note.format(number=len(history)),))
        w = trial
        history.append(value)
    return SolverRun(w, np.array(history), True)


def _why_unfinished(history: list[float]) -> str:
    if (np.diff(history[-20:]) > -LOSS_PRECISION * history[-1]).any() and np.ptp(
        history[-20:]
    ) > 1e-9:
        return _("Gradient descent is bouncing across the minimum. Use a smaller step.")
    return _(
        "Gradient descent used all its steps before it reached the minimum. "
        "Raise max_steps, scale the features, or use Newton's method."
    )


def lbfgs(
    objective: Objective, w: Vector, max_steps: int, has_converged: Callable[[Vector], bool]
) -> SolverRun:
    """Newton's method with H⁻¹ estimated from recent steps. Our own, to keep scipy unloaded."""
    value, gradient = objective(w)
    history = [value]
    memory: list[tuple[Vector, Vector]] = []  # each step's change in w and in the gradient
    while len(history) <= max_steps and not has_converged(gradient):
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
    return SolverRun(w, np.array(history), has_converged(gradient))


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
