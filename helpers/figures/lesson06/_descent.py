"""The state of `softmax_arrows`, and gradient descent on it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from helpers.models import multinomial
from helpers.models.notation import augment

STEPS = 150
HOPELESS = 30.0  # a mean loss at which a run that climbs is stopped


@dataclass
class State:
    W: NDArray  # (K, 3): one row per class, bias last
    start: NDArray  # the weights at step 0
    classes: int  # only the first so many take part
    step_size: float = 1.0
    probe: NDArray = field(default_factory=lambda: np.array([-0.3, -2.4]))
    losses: NDArray = field(default_factory=lambda: np.empty(0))  # after each step taken

    @property
    def active(self) -> NDArray:
        return self.W[: self.classes]


def begin_here(state: State) -> None:
    state.start, state.losses = state.W.copy(), np.empty(0)


def rewind(state: State) -> None:
    state.W, state.losses = state.start.copy(), np.empty(0)


def progress(state: State) -> float:
    return 1.0 if np.any(state.losses[-1:] > HOPELESS) else len(state.losses) / STEPS


class Descent:
    """Softmax regression on the first two classes of the data, or on all of them."""

    def __init__(self, X: NDArray, y: NDArray) -> None:
        self.rows = {K: (augment(X[y < K]), np.eye(K)[y[y < K]]) for K in {2, int(y.max()) + 1}}

    def mean_loss(self, W: NDArray) -> float:
        X, Y = self.rows[len(W)]
        return float(multinomial.loss(W, X, Y)) / len(X)

    def record(self, state: State) -> NDArray:
        """The mean loss at the start, and after each step so far."""
        return np.append(self.mean_loss(state.start[: state.classes]), state.losses)

    def mistakes(self, W: NDArray) -> tuple[int, int]:
        """How many points are put in the wrong class, and out of how many."""
        X, Y = self.rows[len(W)]
        return int(np.sum((X @ W.T).argmax(axis=1) != Y.argmax(axis=1))), len(X)

    def step(self, state: State, gradient: Callable[..., NDArray] = multinomial.gradient) -> None:
        X, Y = self.rows[state.classes]
        state.W[: state.classes] -= state.step_size * gradient(state.active, X, Y) / len(X)
        state.losses = np.append(state.losses, self.mean_loss(state.active))
