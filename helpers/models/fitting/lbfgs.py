"""L-BFGS: Newton's method with H⁻¹ estimated from recent steps. Our own, to keep scipy unloaded."""

from collections.abc import Callable

import numpy as np

from helpers.models.fitting.runs import Run
from helpers.models.notation import Vector

MEMORY = 10


def minimise(
    objective: Callable[[Vector], tuple[float, Vector]], w: Vector, max_steps: int, tolerance: float
) -> Run:
    """The objective gives a loss and its gradient, whose entries must all fall to the tolerance."""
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
        memory = [*memory, (length * direction, new_gradient - gradient)][-MEMORY:]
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
