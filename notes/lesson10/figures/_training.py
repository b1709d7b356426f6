"""The state of `hidden_space`, and how dragging and gradient descent change it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from helpers.models import mlp
from helpers.models.notation import augment

from ...shared import descent, handles, newton, views
from ...shared.student import StudentFunction

MAX_WIDTH = 8
ARROW_SCALE = 0.18  # an arrow's length per unit of weight
BATCH_SIZE = 400  # a larger table is trained in mini-batches
# STEPS[i] counts the steps up to frame i. Early frames take few, since the network changes fast.
_STEPS_PER_FRAME = np.rint(np.geomspace(1, 400, 270).clip(max=28)).astype(int)
STEPS = np.unique(np.append(0, np.cumsum(_STEPS_PER_FRAME)).clip(max=4000))


@dataclass
class NetworkRun:
    shape: str
    width: int
    seed: int
    weights: NDArray  # flattened, as by mlp.pack
    start: NDArray  # the weights when the run began
    along: NDArray  # (width,): how far along its line each unit's handle stands
    step_size: float = 2.0  # the learning rate
    warp: float = 1.0
    losses: NDArray = field(default_factory=lambda: np.empty(0))  # before each frame so far
    with_output: bool = True  # draw the output unit's boundary and probabilities, and the loss
    with_grid: bool = True

    @property
    def network(self) -> mlp.Network:
        return mlp.unpack(self.weights, 2)

    @property
    def line_handles(self) -> NDArray:
        """A handle on each line. With more than three units they would hide the data."""
        if self.width > 3:
            return np.empty((0, 2))
        W, b = self.network[:2]
        return np.array(
            [handles.point_on_line(*unit) for unit in zip(W, b, self.along, strict=True)]
        )

    @property
    def tip_handles(self) -> NDArray:
        tails = self.line_handles
        return tails + ARROW_SCALE * self.network.W[: len(tails)]


def model_backward(
    X: NDArray, y: NDArray, W: NDArray, b: NDArray, v: NDArray, c: float
) -> tuple[NDArray, NDArray, NDArray, float]:
    """The model's gradient, in the exercise's shapes."""
    dW, db, dV, dc = mlp.gradient(mlp.Network(W, b, v[None], np.array([c])), X, y[:, None])
    return dW, db, dV[0], float(dc[0])


def randomise(state: NetworkRun) -> None:
    state.start = np.random.default_rng(state.seed).normal(size=4 * state.width + 1)
    state.along = np.linspace(1.6, 0.5, state.width)  # so that parallel lines' handles lie apart
    rewind(state)


def rewind(state: NetworkRun) -> None:
    state.weights, state.losses = state.start.copy(), np.empty(0)


def _mean_gradient(backprop: Callable, batch: tuple[NDArray, NDArray], weights: NDArray) -> NDArray:
    (X, y), (W, b, V, c) = batch, mlp.unpack(weights, 2)
    dW, db, dv, dc = backprop(X, y, W, b, V[0], float(c[0]))
    return np.concatenate([dW.ravel(), db, dv, [dc]]) / len(y)


class Trainer:
    def __init__(self, shapes: dict[str, views.View], students_backward: Callable | None) -> None:
        self.shapes, self.backward = shapes, StudentFunction(students_backward, model_backward)
        self._batches = {}
        for name, view in shapes.items():
            order = np.random.default_rng(0).permutation(len(view.y))
            batches = np.array_split(order, -(-len(order) // BATCH_SIZE))
            self._batches[name] = [(view.X[rows], view.y[rows].astype(float)) for rows in batches]

    def loss_and_mistakes(self, state: NetworkRun) -> tuple[float, int]:
        """The mean loss, and the number of points on the wrong side."""
        view = self.shapes[state.shape]
        Z, Y = mlp.forward(state.network, view.X)[1], view.y[:, None]
        return float(mlp.loss(Z, Y)) / len(Y), int(np.sum((Z >= 0) != Y))

    def losses(self, state: NetworkRun) -> NDArray:
        """The mean loss before each frame so far, and now."""
        return np.append(state.losses, self.loss_and_mistakes(state)[0])

    def progress(self, state: NetworkRun) -> float:
        if len(state.losses) and descent.has_diverged(state.weights, self.losses(state)):
            return 1.0
        return len(state.losses) / (len(STEPS) - 1)

    def train_one_frame(self, state: NetworkRun, backprop: Callable | None = None) -> None:
        done, batches = len(state.losses), self._batches[state.shape]
        state.losses = self.losses(state)
        for step in range(STEPS[done], STEPS[done + 1]):
            gradient = partial(
                _mean_gradient, backprop or self.backward, batches[step % len(batches)]
            )
            state.weights = descent.descend(state.weights, gradient, state.step_size)

    def random_start(self, shape: str, width: int, seed: int, steps: int = 0) -> NetworkRun:
        """A random start, trained for about so many steps by the course's own gradient."""
        state = NetworkRun(shape, width, seed, *np.empty((3, 0)))
        randomise(state)
        while STEPS[len(state.losses)] < steps:
            self.train_one_frame(state, model_backward)
        return state

    def with_hidden_layer(
        self, shape: str, W: list[list[float]], b: list[float], along: list[float]
    ) -> NetworkRun:
        state = self.random_start(shape, len(b), 0)
        state.network.W[:], state.network.b[:], state.along[:] = W, b, along
        self._fit_output(state)
        return state

    def move_line(self, state: NetworkRun, unit: int, x: float, y: float) -> None:
        w = state.network.W[unit]
        state.network.b[unit] = -w @ [x, y]
        state.along[unit] = handles.distance_along(w, x, y)
        self._fit_output(state)

    def rotate_line(self, state: NetworkRun, unit: int, x: float, y: float) -> None:
        anchor = state.line_handles[unit]
        state.network.W[unit] = np.clip(([x, y] - anchor) / ARROW_SCALE, -30, 30)
        self.move_line(state, unit, *anchor)

    def _fit_output(self, state: NetworkRun) -> None:
        """Refit the output unit, by logistic regression on the hidden units' outputs."""
        view, network = self.shapes[state.shape], state.network
        H = mlp.forward(network, view.X)[0]
        best = newton.minimise(
            augment(H), view.y, l2=len(H) / 2000, start=np.append(network.V, network.c)
        )
        network.V[0], network.c[0] = best[:-1], best[-1]
        state.start = state.weights.copy()
        rewind(state)
