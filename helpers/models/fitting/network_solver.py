"""Training for `fit_mlp`: its settings, random starts and notes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from helpers.messages import _
from helpers.models.fitting import checks, minimisers
from helpers.models.notation import Vector

MAX_HIDDEN = MAX_STARTS = 1000
TOLERANCE = 1e-4  # converged when no entry of the mean loss's gradient is larger
MAX_LOSS_RATIO = 100  # times the starting loss; a network can recover from a smaller rise


def train_best_of_starts(
    objective: Callable[..., tuple[float, Vector]],
    rows: int,
    inputs: int,
    outputs: int,
    hidden: int,
    seed: int,
    starts: int | None,
    decay: float | None,
    step: float | None,
    max_steps: int,
) -> minimisers.SolverRun:
    """The best run from several starts. objective(weights, decay) gives a loss and its gradient."""
    hidden = checks.between(hidden, "hidden", 1, MAX_HIDDEN)
    rng = np.random.default_rng(checks.count(seed, "seed"))
    max_steps = checks.count(max_steps, "max_steps")
    step = None if step is None else checks.positive(step, "step")
    if starts is None:
        starts = int(np.clip(8000 // (rows * hidden), 1, 12))
    if decay is None:  # small enough to fit XOR's four points, and larger for real tables
        decay = min(inputs * min(rows, 150) / 1000, 3)
    objective = partial(objective, decay=checks.non_negative(decay, "decay"))

    runs = []
    for _start in range(checks.between(starts, "starts", 1, MAX_STARTS)):
        w = rng.normal(size=hidden * (inputs + 1 + outputs) + outputs)
        w[: hidden * inputs] *= np.sqrt(2 / max(inputs, 2))  # He scaling, against saturation
        if step is None:
            runs.append(minimisers.lbfgs(objective, w, max_steps, _has_converged))
        else:
            runs.append(
                minimisers.gradient_descent(
                    objective, w, step, max_steps, _has_converged, MAX_LOSS_RATIO
                )
            )
    run = min(runs, key=lambda run: run.history[-1])

    notes = []
    if hidden < outputs - 1:
        text = _(
            "With {hidden} hidden units for {classes} classes, a larger `hidden` may do better."
        )
        notes.append(text.format(hidden=hidden, classes=outputs))
    if not run.converged:
        notes.append(_why_unfinished(run.history, step, max_steps))
    return replace(run, notes=tuple(notes))


def _has_converged(gradient: Vector) -> bool:
    return bool(np.abs(gradient).max() <= TOLERANCE)


def _why_unfinished(history: Vector, step: float | None, max_steps: int) -> str:
    if step is not None and (len(history) <= max_steps or history[-1] > history[0]):
        text = _("Gradient descent diverged: a step size of {step:g} is too large. Try a tenth.")
        return text.format(step=step)
    text = _("The loss had not settled after {steps} steps. Raise `max_steps` or `decay`.")
    return text.format(steps=len(history) - 1)
