"""`fit_mlp`'s settings, its random starts, and its notes on how training ended."""

import numpy as np

from helpers.messages import _
from helpers.models.fitting import checks, runs
from helpers.models.notation import Vector

MAX_HIDDEN = MAX_STARTS = 1000
TOLERANCE = 1e-4  # converged when no entry of the mean loss's gradient is larger
MAX_RISE = 100  # times the starting loss; a network can recover from a smaller rise


def check(
    rows: int, inputs: int, decay: float | None, step: float | None, max_steps: int
) -> tuple[float, float | None, int]:
    if decay is None:  # small enough to fit XOR's four points, and larger for real tables
        decay = min(inputs * min(rows, 150) / 1000, 3)
    step = None if step is None else checks.positive(step, "step")
    return checks.non_negative(decay, "decay"), step, checks.count(max_steps, "max_steps")


def random_starts(
    rows: int, inputs: int, hidden: int, outputs: int, starts: int | None, seed: int
) -> list[Vector]:
    hidden = checks.between(hidden, "hidden", 1, MAX_HIDDEN)
    if starts is None:
        starts = int(np.clip(8000 // (rows * hidden), 1, 12))
    starts = checks.between(starts, "starts", 1, MAX_STARTS)
    shape = starts, hidden * (inputs + 1 + outputs) + outputs
    weights = np.random.default_rng(checks.count(seed, "seed")).normal(size=shape)
    weights[:, : hidden * inputs] *= np.sqrt(2 / max(inputs, 2))  # He scaling, against saturation
    return list(weights)


def watch(loss: runs.Loss, weights: Vector, max_steps: int) -> runs.Descent:
    return runs.Descent(loss, weights, max_steps, lambda g: abs(g).max() <= TOLERANCE, MAX_RISE)


def notes(
    run: runs.Run, hidden: int, outputs: int, step: float | None, max_steps: int
) -> tuple[str, ...]:
    found, history = [], run.history
    if hidden < outputs - 1:
        text = _(
            "With {hidden} hidden units for {classes} classes, a larger `hidden` may do better."
        )
        found.append(text.format(hidden=hidden, classes=outputs))
    if run.converged:
        return tuple(found)
    if step is not None and (len(history) <= max_steps or history[-1] > history[0]):
        text = _("Gradient descent diverged: a step size of {step:g} is too large. Try a tenth.")
    else:
        text = _("The loss had not settled after {steps} steps. Raise `max_steps` or `decay`.")
    return (*found, text.format(step=step, steps=len(history) - 1))
