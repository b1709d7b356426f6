"""Exercises of lesson 10. A solution uses numpy alone, so that it runs when pasted into a cell."""

from typing import Any

import numpy as np

from helpers.exercises.exercise import Exercise, Function, Mistake
from helpers.messages import _
from helpers.models import sigmoid

from ..shared import draw


def xor_features(X: np.ndarray) -> np.ndarray:
    return np.column_stack([X[:, 0] + X[:, 1], X[:, 0] * X[:, 1]])


def forward(X: np.ndarray, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float) -> np.ndarray:
    H = 1 / (1 + np.exp(-(X @ W.T + b)))
    return 1 / (1 + np.exp(-(H @ v + c)))


def backward(
    X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    H = 1 / (1 + np.exp(-(X @ W.T + b)))
    error = 1 / (1 + np.exp(-(H @ v + c))) - y
    hidden_error = np.outer(error, v) * H * (1 - H)
    return hidden_error.T @ X, hidden_error.sum(axis=0), H.T @ error, error.sum()


def _fails_to_separate(case: tuple, features: np.ndarray) -> str | None:
    (X,) = case
    if features.ndim not in (1, 2) or len(features) != len(X) or not features.size:
        text = _("It returned shape {got}, but each of the {n} points needs one row of features.")
        return text.format(got=features.shape, n=len(X))
    features, y = features.reshape(len(X), -1), (X[:, 0] != X[:, 1]).astype(int)
    corners = (X @ [2, 1]).astype(int)  # 0 and 3 are class 0; 1 and 2 are class 1
    points = features[np.unique(corners, return_index=True)[1]]
    if not np.allclose(features, points[corners], atol=0):
        return _("The same point gets different features in two rows. Use only its x₁ and x₂.")
    points = (points - points[0]) / np.where(np.ptp(points, axis=0), np.ptp(points, axis=0), 1)
    if _segment_distance(*points[[0, 3, 1, 2]]) > 1e-9:
        return None
    if np.allclose(features[y == 0].mean(axis=0), features[y == 1].mean(axis=0)):
        return _(
            "The two classes still have the same midpoint, so the lesson's proof applies to your "
            "features too. That happens whenever x₁ and x₂ are only treated apart and added up."
        )
    return _("No hyperplane separates the two classes in your features. Sketch the four points.")


_CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
_XOR_FEATURES = Exercise(
    xor_features,
    cases=[(_CORNERS,), (_CORNERS[[2, 3, 0, 2, 1]],)],
    mistakes=[],
    judge=_fails_to_separate,
    hints=[
        "No sum of a function of x₁ and a function of x₂ can work. Let the two interact.",
        "Find a feature that is 1 at the corner (1, 1) and 0 at the other three.",
        "Put x₁x₂ beside the features that you have, with `np.column_stack`.",
    ],
)


def _segment_distance(a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray) -> float:
    """The distance between segments ab and cd. If it is positive, a hyperplane separates them."""

    def nearest(point: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        along = end - start
        return start + np.clip((point - start) @ along / (along @ along or 1), 0, 1) * along

    # The closest pair includes an endpoint, or is the closest pair of the two whole lines.
    t = np.linalg.lstsq(np.column_stack([b - a, c - d]), c - a, rcond=None)[0][0]
    gaps = [p - nearest(p, c, d) for p in (a, b, a + np.clip(t, 0, 1) * (b - a))]
    gaps += [p - nearest(p, a, b) for p in (c, d)]
    return float(np.linalg.norm(gaps, axis=1).min())


def _random_network(rng: np.random.Generator) -> tuple:
    """(X, W, b, v, c)."""
    n, d, m = draw.size(rng), draw.size(rng), draw.size(rng)
    W, (b, v) = draw.numbers(rng, m, d), draw.numbers(rng, 2, m)
    return draw.numbers(rng, n, d), W, b, v, float(draw.numbers(rng))


def _random_labelled_network(rng: np.random.Generator) -> tuple:
    X, *network = _random_network(rng)
    return X, draw.labels(rng, len(X)), *network


def _networks() -> list[tuple]:
    """Cases (X, y, W, b, v, c), in which n, m and d all differ."""
    X = np.array([[1.0, 2.0], [0.5, -1.0], [2.0, 0.0], [-1.0, 1.5], [0.5, 0.5]])
    W = np.array([[1.0, -0.5], [0.5, 1.0], [-1.5, 0.5]])
    b, v = np.array([0.5, -1.0, 1.0]), np.array([2.0, -1.5, 0.5])
    y = np.array([1.0, 0.0, 1.0, 1.0, 0.0])
    return [
        (X[:1], y[:1], W, b, v, -0.5),
        (X, y, W, b, v, -0.5),
        (X @ W.T, y, W.T, b[:2], v[:2], 1.0),
    ]


_FORWARD = Exercise(
    forward,
    cases=[(X, *network) for X, _y, *network in _networks()],
    random_case=_random_network,
    mistakes=[
        Mistake(
            lambda X, W, b, v, c: sigmoid((X @ W.T + b) @ v + c),
            "Your hidden units have no activation, so the two layers collapse into one.",
        ),
        Mistake(
            lambda X, W, b, v, c: sigmoid(X @ W.T + b) @ v + c,
            "That is the output unit's score. One step remains to make it a probability.",
        ),
        Mistake(
            lambda X, W, b, v, c: (X @ W.T + b) @ v + c,
            "Neither layer has an activation. Every unit is a logistic regression.",
        ),
        Mistake(
            lambda X, W, b, v, c: forward(X, W, 0 * b, v, c),
            "The hidden units' scores leave out their biases.",
        ),
        Mistake(
            lambda X, W, b, v, c: forward(X, W, b, v, 0.0),
            "The output unit's score leaves out its bias.",
        ),
    ],
    hints=[
        "First make an array (n, m) of hidden outputs. Which product of X and W is (n, m)?",
        "`X @ W.T + b` holds the hidden scores. Their sigmoids are the last unit's input.",
    ],
)


def _with_hidden_factor(factor: Function) -> Function:
    """The gradient if a hidden unit's error were the output's error times `factor(H, v)`."""

    def mistaken(X: np.ndarray, y: np.ndarray, *network: Any) -> tuple:
        W, b, v, _c = network
        hidden_error = (forward(X, *network) - y)[:, None] * factor(sigmoid(X @ W.T + b), v)
        return hidden_error.T @ X, hidden_error.sum(axis=0), *backward(X, y, *network)[2:]

    return mistaken


def _squared_error_gradient(X: np.ndarray, y: np.ndarray, *network: Any) -> tuple:
    """The gradient, with the output's σ′ left in."""
    p = forward(X, *network)
    return backward(X, p - (p - y) * p * (1 - p), *network)


_BACKWARD = Exercise(
    backward,
    cases=_networks(),
    random_case=_random_labelled_network,
    results=("dW", "db", "dv", "dc"),
    mistakes=[
        Mistake(
            _with_hidden_factor(lambda H, v: v),
            "The output layer is right. On its way back to W and b, the error must also "
            "pass through each hidden unit's sigmoid, and you leave out that derivative, σ′.",
        ),
        Mistake(
            _with_hidden_factor(lambda H, v: H * (1 - H)),
            "A hidden unit's error should depend on its weight in the output, v.",
        ),
        Mistake(
            _with_hidden_factor(lambda H, v: v * sigmoid(H) * sigmoid(-H)),
            "You take σ′ at the hidden output h, which has been through σ once already.",
        ),
        Mistake(
            _squared_error_gradient,
            "You keep the output unit's σ′. With cross-entropy that factor cancels.",
        ),
        Mistake(
            lambda *case: tuple(-part for part in backward(*case)),
            "Every sign is reversed. The gradient points uphill; descent subtracts it.",
        ),
        Mistake(
            lambda *case: tuple(part / len(case[0]) for part in backward(*case)),
            "That is the gradient of the mean loss. Return that of the summed loss.",
        ),
    ],
    hints=[
        "Run the forward pass, keeping H (n, m). Then dv and dc are lesson 2's gradient.",
        "The hidden errors are an array (n, m). Start from `np.outer(p - y, v)`.",
        "Multiply that by the derivatives H(1 − H). dW is the result, transposed, times X.",
    ],
)


def relu_network(x: np.ndarray, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float) -> float:
    h = np.maximum(0, W @ x + b)
    z = v @ h + c
    return 1 / (1 + np.exp(-z))


def _relu_on_the_output(
    x: np.ndarray, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float
) -> float:
    h = np.maximum(0, W @ x + b)
    z = np.maximum(0, v @ h + c)
    return 1 / (1 + np.exp(-z))


_W = np.array([[1.0, -0.5], [0.5, 1.0], [-1.5, 0.5]])
_NETWORK = _W, np.array([0.5, -1.0, 1.0]), np.array([2.0, -1.5, 0.5]), -0.5
_RELU_NETWORK = Exercise(
    relu_network,
    starter=_relu_on_the_output,
    cases=[(np.array(x), *_NETWORK) for x in ([1.0, 3.0], [2.0, -1.0], [-1.0, 0.5])],
    mistakes=[
        Mistake(
            lambda x, W, b, v, c: sigmoid(v @ (W @ x + b) + c),
            "Your hidden units have no activation, so the two layers collapse into one.",
        )
    ],
    hints=[
        "Which scores z give a probability below 0.5? Can this code produce one?",
        "ReLU belongs to the hidden units. The output's score goes straight into σ.",
    ],
)

EXERCISES = [_FORWARD, _XOR_FEATURES, _BACKWARD, _RELU_NETWORK]
