"""A network with one hidden layer (lesson 10): h = σ(Wx + b), z = Vh + c, p = σ(z) or softmax(z).

With two classes there is one output, and V's only row is the lesson's v.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models.activations import log_softmax, sigmoid, softmax
from helpers.models.fitting import design, inputs, network_setup, report, runs
from helpers.models.fitting.results import Trained


class Network(NamedTuple):
    """d inputs, m hidden units and k outputs. Axes in front of these hold several networks."""

    W: NDArray  # (m, d)
    b: NDArray  # (m,)
    V: NDArray  # (k, m)
    c: NDArray  # (k,)


def forward(network: Network, X: NDArray) -> tuple[NDArray, NDArray]:
    """The hidden units' outputs H, (n, m), and the scores Z, (n, k)."""
    W, b, V, c = network
    H = sigmoid(X @ W.mT + b[..., None, :])  # .mT transposes the last two axes
    return H, H @ V.mT + c[..., None, :]


def loss(Z: NDArray, Y: NDArray) -> NDArray:
    """The summed cross-entropy. Y is (n, k): the label if k is 1, and otherwise one-hot."""
    if Z.shape[-1] == 1:
        return np.sum(np.logaddexp(0, Z) - Y * Z, axis=(-2, -1))
    return -np.sum(Y * log_softmax(Z), axis=(-2, -1))


def backward(network: Network, X: NDArray, Y: NDArray, H: NDArray, Z: NDArray) -> Network:
    """Backpropagation: the loss's gradient, from forward's H and Z."""
    P = sigmoid(Z) if Z.shape[-1] == 1 else softmax(Z)
    delta = P - Y  # δ = p − y
    delta_hidden = delta @ network.V * H * (1 - H)  # δⱼ = δ vⱼ hⱼ(1 − hⱼ)
    return Network(
        W=delta_hidden.mT @ X, b=delta_hidden.sum(axis=-2), V=delta.mT @ H, c=delta.sum(axis=-2)
    )


def gradient(network: Network, X: NDArray, Y: NDArray) -> Network:
    return backward(network, X, Y, *forward(network, X))


def pack(network: Network) -> NDArray:
    """θ: all m(d + 1 + k) + k weights in one row."""
    stack = network.c.shape[:-1]
    return np.concatenate([part.reshape(*stack, -1) for part in network], axis=-1)


def unpack(weights: NDArray, d: int, k: int = 1) -> Network:
    """The layers, as views of θ."""
    *stack, size = weights.shape
    m = (size - k) // (d + 1 + k)
    W, b = weights[..., : m * d], weights[..., m * d : m * (d + 1)]
    V, c = weights[..., m * (d + 1) : -k], weights[..., -k:]
    return Network(W.reshape(*stack, m, d), b, V.reshape(*stack, k, m), c)


def fit_mlp(
    X: inputs.Data,
    y: ArrayLike | None = None,
    *,
    hidden: int = 2,
    seed: int = 0,
    starts: int | None = None,
    decay: float | None = None,
    step: float | None = None,
    max_steps: int = 500,
) -> "MLPFit":
    """Train a network with `hidden` sigmoid units. Give X and y, or a Table alone.

    The loss is not convex, so the best of `starts` random starts is kept: by default twelve for a
    small problem, falling to one for a large one. The penalty `decay` acts on standardised
    features; its default grows with the table, up to 3. Training is by L-BFGS, a cheap relative
    of Newton's method, or by gradient descent on the mean loss if a learning rate `step` is given.
    """
    X, y, classes, columns = inputs.classification(X, y)
    Y = np.eye(len(classes))[y] if len(classes) > 2 else y[:, None].astype(float)
    kept = ~design.constant_columns(X)
    notes = report.left_out_notes(X, kept, columns.names)
    scaled = design.rescale(X, kept, X[:, kept].mean(axis=0), X[:, kept].std(axis=0))
    X = np.delete(scaled.Z, -1, axis=1)  # without the column of ones
    (n, d), k = X.shape, Y.shape[1]
    decay, step, max_steps = network_setup.check(n, d, decay, step, max_steps)

    def mean_loss_and_gradient(theta: NDArray) -> tuple[float, NDArray]:
        network = unpack(theta, d, k)
        H, Z = forward(network, X)
        gradients = backward(network, X, Y, H, Z)
        penalised = pack(network._replace(b=0 * network.b, c=0 * network.c))  # not the biases
        value = loss(Z, Y) + decay / 2 * penalised @ penalised
        return float(value) / n, (pack(gradients) + decay * penalised) / n

    tried = []
    for theta in network_setup.random_starts(n, d, hidden, k, starts, seed):
        if step is None:
            run = runs.lbfgs(mean_loss_and_gradient, theta, max_steps, network_setup.TOLERANCE)
        else:
            run = network_setup.watch(lambda t: mean_loss_and_gradient(t)[0], theta, max_steps)
            while not run.finished:
                _value, g = mean_loss_and_gradient(theta)
                theta = theta - run.safe(step * g, g)  # no step if the loss would explode
        tried.append(run)
    best = min(tried, key=lambda run: run.history[-1])

    W, b, V, c = unpack(best.weights, d, k)
    network = Network(*scaled.original_weights(W, b), V, c)
    notes += network_setup.notes(best, hidden, k, step, max_steps)
    return MLPFit(columns, notes, classes, best.converged, n * np.array(best.history), network)


@dataclass(frozen=True, eq=False, repr=False)
class MLPFit(Trained):
    network: Network  # for features in their original units

    def predict_proba(self, X: inputs.Data) -> NDArray:
        """(n, K), in the order of classes."""
        Z = forward(self.network, self._columns.read(X))[1]
        return sigmoid(Z * [-1, 1]) if Z.shape[1] == 1 else softmax(Z)

    def __repr__(self) -> str:
        title = _("A network for the classes {classes}: the weights of each hidden unit.")
        units = enumerate(np.column_stack([self.network.W, self.network.b]), start=1)
        return report.table(self, title.format(classes=", ".join(map(str, self.classes))), units)
