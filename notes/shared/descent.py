"""Gradient descent as the figures run it, and the rule for when a run has diverged."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _

DIVERGED_LOSS = 30.0  # a mean loss
DIVERGED_WEIGHT = 1e9  # far above real fits: one outlier can make a standardised weight 1e5

Losses = Sequence[float] | NDArray  # mean losses, from the start of the run to now


def descend(
    weights: NDArray, gradient: Callable[[NDArray], NDArray], learning_rate: float, steps: int = 1
) -> NDArray:
    """The weights after so many steps of w ← w − η·gradient(w). They always stay finite."""
    max_gradient = 2 * DIVERGED_WEIGHT / learning_rate
    for _step in range(steps):
        slope = gradient(weights)
        size = np.abs(slope).max()
        # Cap the step: a student's gradient may be large enough to overflow.
        weights = weights - learning_rate * (
            slope if size < max_gradient else slope / size * max_gradient
        )
        if learning_rate * min(size, max_gradient) < 1e-12:  # further steps would change nothing
            break
    return weights


def has_diverged(weights: NDArray, losses: Losses) -> bool:
    """A high loss counts only if it is above the first: a run may start from a very bad guess."""
    too_high = losses[-1] > max(DIVERGED_LOSS, losses[0])
    return bool(too_high or np.abs(weights).max() >= DIVERGED_WEIGHT)


def descent_warning(weights: NDArray, losses: Losses) -> str:
    """A sentence for the read-out if the run is going wrong, and otherwise ""."""
    if has_diverged(weights, losses):
        return _("The run diverged: the steps are too long, or the gradient has a wrong sign.")
    if losses[-1] > min(losses) + 1e-9:
        return _("The loss went up: the steps are too long, or the gradient has a wrong sign.")
    return ""
