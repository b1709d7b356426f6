"""A network with one hidden layer of logistic units, trained by backpropagation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models._fitting import checks, inputs, report
from helpers.models._fitting.design import constant
from helpers.models._fitting.inputs import Columns, Data
from helpers.models.activations import log_softmax, sigmoid, softmax

WIDEST, MOST_STARTS = 1000, 1000
FLAT = 1e-4  # a fit has converged when no slope of the mean loss is larger
Objective = Callable[[NDArray], tuple[float, NDArray]]


class Network(NamedTuple):
    """d inputs, m hidden units and k outputs. Axes in front of these hold several networks.

    Two classes need one output, the score of class 1. More classes need one each.
    """

    W: NDArray  # (m, d)
    b: NDArray  # (m,)
    V: NDArray  # (k, m)
    c: NDArray  # (k,)


def unpack(weights: NDArray, d: int, k: int = 1) -> Network:
    """The layers, as views of m(d + 1 + k) + k numbers in a row."""
    *stack, size = weights.shape
    m = (size - k) // (d + 1 + k)
    W, b = weights[..., : m * d], weights[..., m * d : m * (d + 1)]
    V, c = weights[..., m * (d + 1) : -k], weights[..., -k:]
    return Network(W.reshape(*stack, m, d), b, V.reshape(*stack, k, m), c)


def pack(network: Network) -> NDArray:
    stack = network.c.shape[:-1]
    return np.concatenate([part.reshape(*stack, -1) for part in network], axis=-1)


def forward(network: Network, X: NDArray) -> tuple[NDArray, NDArray]:
    """The hidden units' outputs (n, m), and the scores (n, k)."""
    W, b, V, c = network
    H = sigmoid(X @ _transposed(W) + b[..., None, :])
    return H, H @ _transposed(V) + c[..., None, :]


def backward(network: Network, X: NDArray, Y: NDArray, H: NDArray, Z: NDArray) -> Network:
    """The summed loss's gradient. Y is (n, k), 1 for a point's own class; H, Z are forward's."""
    error = (sigmoid(Z) if Z.shape[-1] == 1 else softmax(Z)) - Y
    blame = error @ network.V * H * (1 - H)
    return Network(
        _transposed(blame) @ X, blame.sum(axis=-2), _transposed(error) @ H, error.sum(axis=-2)
    )


def gradient(network: Network, X: NDArray, Y: NDArray) -> Network:
    return backward(network, X, Y, *forward(network, X))


def loss(Z: NDArray, Y: NDArray) -> NDArray:
    """The summed cross-entropy, from the scores."""
    if Z.shape[-1] == 1:
        return np.logaddexp(0, (1 - 2 * Y) * Z).sum(axis=(-2, -1))
    return -(Y * log_softmax(Z)).sum(axis=(-2, -1))


def _transposed(matrices: NDArray) -> NDArray:
    return matrices.swapaxes(-1, -2)


@dataclass(frozen=True, eq=False, repr=False)
class MLPFit:
    classes: NDArray
    network: Network  # for features in the caller's units
    converged: bool
    history: NDArray  # the summed, penalised loss at the start and after each step
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: Columns

    def predict_proba(self, X: Data) -> NDArray:
        """(n, K), with columns in the order of `classes`."""
        X = self._columns.read(X)
        Z = forward(self.network, X)[1]
        return sigmoid(Z * [-1, 1]) if Z.shape[1] == 1 else softmax(Z)

    def predict(self, X: Data) -> NDArray:
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def __repr__(self) -> str:
        title = _("A network for the classes {classes}: the weights of each hidden unit.")
        title = title.format(classes=", ".join(map(str, self.classes)))
        units = enumerate(np.column_stack(self.network[:2]), start=1)
        notes = [report.progress(self.converged, self.history), *self.notes]
        return report.display(title, self.feature_names, units, notes)


def fit_mlp(
    X: Data,
    y: ArrayLike | None = None,
    *,
    hidden: int = 2,
    seed: int = 0,
    starts: int | None = None,
    decay: float | None = None,
    step: float | None = None,
    max_steps: int = 500,
) -> MLPFit:
    """Train a network with `hidden` logistic units on two or more classes.

    The loss is not convex, so the best of `starts` random starts is kept: by default twelve
    for a small problem, falling to one for a large one.

    `decay` adds (decay/2)·Σw² to the summed loss, biases excepted. Unlike the other models'
    `l2`, it acts on standardised features, so units never change the fit. The default grows
    with the table, up to 3: light enough for XOR's four points, and enough to curb noisy data.

    Training is by L-BFGS, a cheap relative of Newton's method. Give `step` for plain gradient
    descent with that step size on the mean loss.
    """
    X, numbers, classes, columns = inputs.classification(X, y)
    names = columns.names
    varies = ~constant(X)
    hidden, seed = _between(hidden, "hidden", 1, WIDEST), checks.count(seed, "seed")
    max_steps = checks.count(max_steps, "max_steps")
    step = None if step is None else checks.positive(step, "step")
    if decay is None:
        decay = min(int(varies.sum()) * min(len(X), 150) / 1000, 3)
    decay = checks.non_negative(decay, "decay")
    if starts is None:
        starts = int(np.clip(8000 // (len(X) * hidden), 1, 12))

    Y = np.eye(len(classes))[numbers][:, int(len(classes) == 2) :]
    centre, spread = X[:, varies].mean(axis=0), X[:, varies].std(axis=0)
    (n, k), d = Y.shape, len(centre)

    objective = _objective((X[:, varies] - centre) / spread, Y, decay)
    rng, runs = np.random.default_rng(seed), []
    for _start in range(_between(starts, "starts", 1, MOST_STARTS)):
        weights = rng.normal(size=hidden * (d + 1 + k) + k)
        weights[: hidden * d] *= np.sqrt(2 / max(d, 2))  # or many features saturate the units
        runs.append(_train(objective, weights, step, max_steps))
    weights, history = min(runs, key=lambda run: objective(run[0])[0])

    converged = bool(np.abs(objective(weights)[1]).max() <= FLAT)
    notes = report.left_out(X, varies, names)
    if hidden < len(classes) - 1:
        text = _(
            "With {hidden} hidden units for {classes} classes, a larger `hidden` may do better."
        )
        notes += (text.format(hidden=hidden, classes=len(classes)),)
    if not converged:
        notes += (_why_unfinished(history, step),)
    scaled, W = unpack(weights, d, k), np.zeros((hidden, X.shape[1]))
    W[:, varies] = scaled.W / spread
    network = scaled._replace(W=W, b=scaled.b - W[:, varies] @ centre)
    return MLPFit(classes, network, converged, n * np.array(history), notes, names, columns)


def _objective(X: NDArray, Y: NDArray, decay: float) -> Objective:
    """From a row of weights to the penalised loss per point, and its gradient."""

    def objective(weights: NDArray) -> tuple[float, NDArray]:
        network = unpack(weights, X.shape[1], Y.shape[1])
        H, Z = forward(network, X)
        penalised = pack(network._replace(b=0 * network.b, c=0 * network.c))
        value = loss(Z, Y) + decay / 2 * penalised @ penalised
        slope = pack(backward(network, X, Y, H, Z)) + decay * penalised
        return float(value) / len(X), slope / len(X)

    return objective


def _train(
    objective: Objective, weights: NDArray, step: float | None, max_steps: int
) -> tuple[NDArray, list[float]]:
    value, slope = objective(weights)
    history = [value]
    if step is None and max_steps:
        from scipy.optimize import minimize

        result = minimize(
            objective,
            weights,
            jac=True,
            method="L-BFGS-B",
            callback=lambda intermediate_result: history.append(intermediate_result.fun),
            options={"maxiter": max_steps, "gtol": FLAT, "ftol": 0},
        )
        return result.x, history

    while step and len(history) <= max_steps and np.abs(slope).max() > FLAT:
        with np.errstate(over="ignore", invalid="ignore"):
            trial = weights - step * slope
            value, slope = objective(trial)
        history.append(value if np.isfinite(value) else np.inf)
        if history[-1] > 100 * history[0]:  # diverging: keep the weights from before this step
            break
        weights = trial
    return weights, history


def _why_unfinished(history: list[float], step: float | None) -> str:
    if step is not None and history[-1] > history[0]:
        text = _("Gradient descent diverged: a step size of {step:g} is too large. Try a tenth.")
        return text.format(step=step)
    text = _("The loss had not settled after {steps} steps. Raise `max_steps` or `decay`.")
    return text.format(steps=len(history) - 1)


def _between(value: int, name: str, least: int, most: int) -> int:
    if not least <= checks.count(value, name) <= most:
        text = _("{name} must be from {least} to {most}, but it is {value}.")
        raise ValueError(text.format(name=name, least=least, most=most, value=value))
    return int(value)
