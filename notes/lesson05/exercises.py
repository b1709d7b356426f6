"""Exercises of lesson 5. A solution uses numpy alone, so that it runs when pasted into a cell."""

from collections.abc import Callable

import numpy as np

from helpers import models
from helpers.exercises.exercise import Edge, Exercise, Mistake
from helpers.models import sigmoid

from ..shared import draw


def squared_error_gradient(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    X_hat = np.column_stack([X, np.ones(len(X))])
    p = np.exp(-np.logaddexp(0, -X_hat @ w_hat))  # the sigmoid, safe at any score
    return X_hat.T @ ((p - y) * p * (1 - p))


def cross_entropy_from_score(z: np.ndarray, y: np.ndarray) -> np.ndarray:
    m = (2 * y - 1) * z
    return np.maximum(-m, 0) + np.log1p(np.exp(-np.abs(m)))


def steps_to_escape(z: float, step_size: float, max_steps: int) -> int:
    for steps in range(max_steps + 1):
        if z >= 0:
            return steps
        p = 1 / (1 + np.exp(-z))
        z = z - step_size * (p - 1) * p * (1 - p)
    return -1


def _without_slope(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    errors = sigmoid(X @ w_hat[:-1] + w_hat[-1]) - y
    return np.append(X.T @ errors, errors.sum())


_PLANE = np.array([[1.0, 2.0], [0.5, -1.0], [-2.0, 0.5], [3.0, 1.0], [0.0, 1.5]])
_SQUARED_ERROR_GRADIENT = Exercise(
    squared_error_gradient,
    cases=[
        (np.array([1.5, -0.5]), np.array([[1.0], [2.0], [-1.0]]), np.array([0, 1, 0])),
        (np.array([0.8, -1.2, 0.7]), _PLANE, np.array([1, 1, 0, 1, 0])),
    ],
    random_case=draw.logistic_case,
    bias_last=True,
    mistakes=[
        Mistake(
            _without_slope,
            "That is cross-entropy's gradient. Here the sigmoid's derivative does not cancel.",
        ),
        Mistake(
            lambda w, X, y: 2 * squared_error_gradient(w, X, y),
            "Your gradient is twice too large. The loss has a ½ in front of the square.",
        ),
        Mistake(
            lambda w, X, y: squared_error_gradient(w, X, y) / 2,
            "Your gradient is half its size. Differentiating a square brings down a 2.",
        ),
        Mistake(
            lambda w, X, y: -squared_error_gradient(w, X, y),
            "The sign is flipped. A gradient points uphill.",
        ),
        Mistake(
            lambda w, X, y: squared_error_gradient(w, X, y) / len(y),
            "You average over the points. This loss is their sum.",
        ),
        Mistake(
            lambda w, X, y: squared_error_gradient(w, X, y)[:-1],
            "The bias's entry is missing from the end of your gradient.",
        ),
    ],
    hints=[
        "First find one number for each point: the derivative of its loss for its score.",
        "Multiply each augmented point by its number, and add. One matrix product does it.",
    ],
)


_EXTREME = np.array([-1000.0, 1000.0, -1000.0, 1000.0]), np.array([1, 0, 0, 1])
_EXTREME_FIRST = (
    "It is right for ordinary scores, but not when an extreme one comes first. `np.vectorize` "
    "takes its type from the first result, so return `0.0` and `1.0`, not `0` and `1`."
)
_CROSS_ENTROPY_FROM_SCORE = Exercise(
    cross_entropy_from_score,
    cases=[
        (np.array([2.0, -1.0]), np.array([1, 1])),
        (np.array([-3.0, 0.0, 0.5, 4.0, -1.5]), np.array([0, 1, 0, 0, 1])),
    ],
    random_case=draw.scores_and_labels,
    mistakes=[
        Mistake(
            lambda z, y: cross_entropy_from_score(z, 1 - y),
            "The classes are swapped: a high score should give a small loss when y = 1.",
        ),
        Mistake(
            lambda z, y: -cross_entropy_from_score(z, y),
            "That is the log-likelihood. The loss is its negative.",
        ),
        Mistake(
            lambda z, y: np.logaddexp(0, -y * z),
            "You use the labels 0 and 1 as signs, so class 0 always costs log 2.",
        ),
        Mistake(
            lambda z, y: cross_entropy_from_score(z, y).sum(),
            "You add the losses up. Return one for each point.",
        ),
        Mistake(
            lambda z, y: np.log(1 + np.exp(-(2 * y - 1) * z)),
            "At margin −1000 `np.exp` overflows. Never give it a large positive number.",
        ),
    ],
    edges=[
        Edge(
            (np.array([45.0, 60.0]), np.array([0, 0])),
            "Ordinary scores are right, but confident mistakes are not. A probability "
            "that is clipped makes a plateau, and one that rounds to 1 gives log 0. "
            "Work from the score, and never form p.",
        ),
        Edge(
            _EXTREME,
            "At ±1000 your loss overflows or is clipped. Rewrite it so that the "
            "exponential never gets a large positive number.",
            forbid_overflow=True,
        ),
        Edge((np.array([1000.0, 0.5, -2.0]), np.array([1, 1, 0])), _EXTREME_FIRST),
        Edge((np.array([-1000.0, 0.5, -2.0]), np.array([0, 1, 0])), _EXTREME_FIRST),
    ],
    hints=[
        "In terms of the margin m the loss is log(1 + e^(−m)). Which sign of m is unsafe?",
        "For that sign, take the factor e^(−m) out of the bracket, and its log is just −m.",
    ],
)


def _random_start(rng: np.random.Generator) -> tuple:
    z, step_size = round(rng.uniform(-5, 1), 1), round(rng.uniform(0.5, 8), 1)
    return z, step_size, int(rng.choice([0, 1, 5, 30, 300]))


def _miscounted(change: Callable[[int], int]) -> Callable[..., int]:
    return lambda *case: change(steps) if (steps := steps_to_escape(*case)) >= 0 else -1


def _with_cross_entropy(z: float, step_size: float, max_steps: int) -> int:
    for steps in range(max_steps + 1):
        if z >= 0:
            return steps
        z += step_size * float(sigmoid(-z))
    return -1


_STEPS_TO_ESCAPE = Exercise(
    steps_to_escape,
    cases=[(-0.5, 2.0, 100), (-2.0, 1.0, 100), (-4.0, 0.5, 1000)],
    random_case=_random_start,
    mistakes=[
        Mistake(_miscounted(lambda steps: steps - 1), "One too few: the last step counts too."),
        Mistake(
            _miscounted(lambda steps: steps + 1),
            "One too many: count the steps taken, not the scores visited.",
        ),
        Mistake(
            _with_cross_entropy,
            "That is cross-entropy's count. Squared error's derivative has another factor.",
        ),
        Mistake(
            lambda z, step_size, max_steps: steps_to_escape(z, 2 * step_size, max_steps),
            "Your steps are twice too long. The loss has a ½ in front of the square.",
        ),
        Mistake(
            lambda z, step_size, max_steps: steps_to_escape(z, 1.0, max_steps),
            "Your step ignores the learning rate, `step_size`.",
        ),
        Mistake(
            lambda z, step_size, max_steps: -1,
            "Your score never escapes. Does each step go against the derivative?",
        ),
    ],
    edges=[
        Edge((0.0, 1.0, 100), "A score that starts at 0 or above needs no steps at all."),
        Edge((2.0, 1.0, 0), "A score that starts at 0 or above needs no steps at all."),
        Edge((-8.0, 1.0, 50), "When the steps run out, return −1 for “not yet”."),
        Edge(
            (-2.0, 1.0, steps_to_escape(-2.0, 1.0, 100)),
            "Off by one at the cap: an escape on the last step allowed still counts.",
        ),
        Edge(
            (-2.0, 1.0, steps_to_escape(-2.0, 1.0, 100) - 1),
            "Off by one at the cap: you take one step more than `max_steps`.",
        ),
    ],
    hints=[
        "Each step finds p from z, and subtracts `step_size` times the derivative from z.",
        "Test the score before each step, and once more after the last one.",
    ],
)


def mean_cross_entropy(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ w_hat[:-1] + w_hat[-1]  # the next line takes scores, so there is no sigmoid here
    return np.mean(np.logaddexp(0, z) - y * z)


def _with_the_sigmoid_twice(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    output = models.sigmoid(X @ w_hat[:-1] + w_hat[-1])
    return np.mean(np.logaddexp(0, output) - y * output)


_X, _Y = np.array([[1.0], [2.0], [-1.0]]), np.array([0, 1, 1])
_MEAN_CROSS_ENTROPY = Exercise(
    mean_cross_entropy,
    starter=_with_the_sigmoid_twice,
    cases=[(np.array([1.5, -0.5]), _X, _Y)],
    random_case=draw.logistic_case,
    mistakes=[
        Mistake(
            lambda w_hat, X, y: len(y) * mean_cross_entropy(w_hat, X, y),
            "That is the summed loss. Return the mean.",
        ),
        Mistake(
            lambda w_hat, X, y: -mean_cross_entropy(w_hat, X, y),
            "That is the log-likelihood. The loss is its negative.",
        ),
    ],
    edges=[
        Edge(
            (np.array([50.0, 0.0]), _X, _Y),
            "Ordinary scores are right, but confident mistakes are not. A probability "
            "that is clipped makes a plateau, and one that rounds to 1 gives log 0. "
            "Work from the score, and never form p.",
        )
    ],
    hints=[
        "Is the last line the formula for scores, or the one for probabilities?",
        "The formula log(1 + eᶻ) − yz already contains the sigmoid. Give it the score.",
    ],
)

EXERCISES = [
    _SQUARED_ERROR_GRADIENT,
    _CROSS_ENTROPY_FROM_SCORE,
    _STEPS_TO_ESCAPE,
    _MEAN_CROSS_ENTROPY,
]
