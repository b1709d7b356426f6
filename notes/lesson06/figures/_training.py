"""The state of `softmax_arrows`, and gradient descent on it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from helpers.models import multinomial
from helpers.models.notation import augment

from ...shared import descent

STEPS = 150
ARROW_SCALE = 0.5  # an arrow's length per unit of ‖w‖


@dataclass
class ArrowsState:
    W: NDArray  # (K, 3): one row per class, bias last
    start: NDArray  # the weights at step 0
    classes: int  # how many classes are in use: the first two, or all
    step_size: float = 1.0  # the learning rate
    probe: NDArray = field(default_factory=lambda: np.array([-0.3, -2.4]))
    losses: NDArray = field(default_factory=lambda: np.empty(0))  # after each step taken
    layers: str = "all"  # "arrows", then also "differences", then also the cross and the probe
    history: bool = True  # whether the panel with the loss at each step is shown

    @property
    def active(self) -> NDArray:
        return self.W[: self.classes]

    @property
    def tips(self) -> NDArray:
        return ARROW_SCALE * self.active[:, :2]

    @property
    def centre_handle(self) -> NDArray:
        return self.tips.mean(axis=0)[None] if self.layers == "all" else np.empty((0, 2))

    @property
    def probe_handle(self) -> NDArray:
        return self.probe[None] if self.layers == "all" else np.empty((0, 2))

    def move_probe(self, _index: int, x: float, y: float) -> None:
        self.probe = np.array([x, y])

    def start_here(self) -> None:
        self.start, self.losses = self.W.copy(), np.empty(0)

    def rewind(self) -> None:
        self.W, self.losses = self.start.copy(), np.empty(0)

    def move_arrow(self, index: int, x: float, y: float) -> None:
        self.W[index, :2] = x / ARROW_SCALE, y / ARROW_SCALE
        self.start_here()

    def move_all(self, _index: int, x: float, y: float) -> None:
        """A common shift changes no probability, so the recorded losses stay valid."""
        shift = np.append([x, y] - self.tips.mean(axis=0), 0) / ARROW_SCALE
        self.W, self.start = self.W + shift, self.start + shift


class SoftmaxProblem:
    """Softmax regression on the first two classes of the data, or on all of them."""

    def __init__(self, X: NDArray, y: NDArray) -> None:
        self.rows = {K: (augment(X[y < K]), np.eye(K)[y[y < K]]) for K in {2, int(y.max()) + 1}}

    def mean_loss(self, W: NDArray) -> float:
        X, Y = self.rows[len(W)]
        return float(multinomial.loss(W, X, Y)) / len(X)

    def loss_history(self, state: ArrowsState) -> NDArray:
        """The mean loss at the start, and after each step so far."""
        return np.append(self.mean_loss(state.start[: state.classes]), state.losses)

    def mistakes(self, W: NDArray) -> tuple[int, int]:
        """How many points are put in the wrong class, and out of how many."""
        X, Y = self.rows[len(W)]
        return int(np.sum((X @ W.T).argmax(axis=1) != Y.argmax(axis=1))), len(X)

    def step(
        self, state: ArrowsState, gradient: Callable[..., NDArray] = multinomial.gradient
    ) -> None:
        X, Y = self.rows[state.classes]
        rate = state.step_size / len(X)  # the gradient is a sum, not a mean
        state.W[: state.classes] = descent.descend(state.active, lambda W: gradient(W, X, Y), rate)
        state.losses = np.append(state.losses, self.mean_loss(state.active))

    def progress(self, state: ArrowsState) -> float:
        steps = len(state.losses)
        diverged = steps and descent.has_diverged(state.active, self.loss_history(state))
        return 1.0 if diverged else steps / STEPS
