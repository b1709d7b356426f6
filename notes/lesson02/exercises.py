"""Exercises of lesson 2. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises.exercise import Edge, Exercise, Mistake
from helpers.models import sigmoid
from helpers.models.notation import augment

from ..shared import draw


def negative_log_likelihood(z: np.ndarray, y: np.ndarray) -> float:
    return np.sum(np.logaddexp(0, z) - y * z)


def gradient(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    X_hat = np.column_stack([X, np.ones(len(X))])
    p = np.exp(-np.logaddexp(0, -X_hat @ w_hat))  # the sigmoid, safe at any score
    return -X_hat.T @ (y - p)


def gradient_step(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray, step_size: float) -> np.ndarray:
    X_hat = np.column_stack([X, np.ones(len(X))])
    p = np.exp(-np.logaddexp(0, -X_hat @ w_hat))  # the sigmoid, safe at any score
    mean_gradient = -X_hat.T @ (y - p) / len(y)
    return w_hat - step_size * mean_gradient


_SMALL = (np.array([0.5, -1.0]), np.array([[1.0], [3.0], [-2.0]]), np.array([1, 1, 0]))
_LARGER = (
    np.array([0.8, -0.4, 0.3]),
    np.array([[1.0, 2.0], [0.5, -1.0], [3.0, 0.5], [-1.0, 1.5], [2.0, 2.5]]),
    np.array([0, 1, 1, 0, 0]),
)


_EXTREME_FIRST = (
    "It is right for ordinary scores, but not when an extreme one comes first. `np.vectorize` "
    "takes its type from the first result, so return `0.0` and `1.0`, not `0` and `1`."
)
_NEGATIVE_LOG_LIKELIHOOD = Exercise(
    negative_log_likelihood,
    cases=[
        (np.array([2.0, -0.5]), np.array([1, 1])),
        (np.array([1.5, -2.0, 0.3, 3.0, -1.0]), np.array([1, 0, 0, 0, 1])),
    ],
    random_case=draw.scores_and_labels,
    mistakes=[
        Mistake(
            lambda z, y: negative_log_likelihood(z, y) / len(y),
            "That is the mean over the points. The loss L is their sum.",
        ),
        Mistake(
            lambda z, y: -negative_log_likelihood(z, y),
            "That is the log-likelihood itself. Check the sign: a loss is never below 0.",
        ),
        Mistake(
            lambda z, y: -np.sum(y * np.log(sigmoid(z))),
            "Only the points with y = 1 count in your loss. The others have a cost too.",
        ),
        Mistake(
            lambda z, y: negative_log_likelihood(z, 1 - y),
            "The labels are swapped: each point gets the loss of the other class.",
        ),
    ],
    edges=[
        Edge(
            (np.full(2000, -0.5), np.ones(2000, dtype=int)),
            "A few points are right, but 2,000 are not. If you take the log of the "
            "product, it comes too late: the product has already underflowed.",
        ),
        Edge(
            (np.array([45.0, 45.0]), np.array([1, 0])),
            "At a score of 45, p rounds to 1, so log(1 − p) is log 0. Clipping p hides "
            "that, but gives too small a loss. Work from the score, without forming p.",
        ),
        Edge(
            (np.array([1000.0, -1000.0, 1000.0, -1000.0]), np.array([0, 1, 1, 0])),
            "At scores of ±1000, `np.exp` overflows. Numpy can take log(eᵃ + eᵇ) safely.",
            forbid_overflow=True,
        ),
        Edge((np.array([1000.0, 0.5, -2.0]), np.array([1, 1, 0])), _EXTREME_FIRST),
        Edge((np.array([-1000.0, 0.5, -2.0]), np.array([0, 1, 0])), _EXTREME_FIRST),
    ],
    hints=[
        "The lesson has two forms of the loss. Which one never takes the log of p?",
        "`np.logaddexp(a, b)` is log(eᵃ + eᵇ) without overflow. Which a makes eᵃ = 1?",
    ],
)


_GRADIENT = Exercise(
    gradient,
    cases=[_SMALL, _LARGER],
    random_case=draw.logistic_case,
    bias_last=True,
    mistakes=[
        Mistake(
            lambda w, X, y: -gradient(w, X, y),
            "The sign is flipped. A gradient points uphill.",
        ),
        Mistake(
            lambda w, X, y: gradient(w, X, y)[:-1],
            "The derivative for the bias is left out. Which feature does the bias multiply?",
        ),
        Mistake(
            lambda w, X, y: np.append(gradient(w, X, y)[:-1], 0),
            "Your derivative for the bias is 0, but the bias is learned like any weight.",
        ),
        Mistake(
            lambda w, X, y: gradient(np.append(w[:-1], 0), X, y),
            "Your score leaves out the bias, the last entry of `w_hat`.",
        ),
        Mistake(
            lambda w, X, y: gradient(np.append(w[:-1], 0), X, y)[:-1],
            "The bias is left out of both the score and the result.",
        ),
        Mistake(
            lambda w, X, y: np.roll(gradient(np.roll(w, -1), X, y), 1),
            "You put the bias first. In this course it comes last.",
        ),
        Mistake(
            lambda w, X, y: augment(X).T @ (augment(X) @ w - y),
            "That is linear regression's gradient. Here the residual is y − p, not y − z.",
        ),
        Mistake(
            lambda w, X, y: gradient(w, X, y) / len(y),
            "That is the gradient of the mean loss. The loss L is a sum.",
        ),
    ],
    hints=[
        "`np.column_stack` can give X a last column of ones.",
        "Find each point's score, then its probability, then its residual.",
        "A sum of rows, each times its own number, is a product with the transposed matrix.",
    ],
)


_GRADIENT_STEP = Exercise(
    gradient_step,
    cases=[(*_SMALL, 0.5), (*_LARGER, 2.0)],
    random_case=lambda rng: (*draw.logistic_case(rng), draw.log_uniform(rng)),
    bias_last=True,
    mistakes=[
        Mistake(
            lambda w, X, y, size: gradient_step(w, X, y, -size),
            "That is ascent: your step raises the loss. Which way does the gradient point?",
        ),
        Mistake(
            lambda w, X, y, size: gradient_step(w, X, y, size * len(y)),
            "Your step is n times too long. The learning rate applies to the mean loss.",
        ),
        Mistake(
            lambda w, X, y, size: gradient_step(w, X, y, -size * len(y)),
            "Your step goes uphill, and it uses the summed loss where the mean is needed.",
        ),
        Mistake(
            lambda w, X, y, size: gradient_step(w, X, y, size) - w,
            "That is the move alone. Return the weights after the move.",
        ),
        Mistake(
            lambda w, X, y, size: gradient_step(w, X, y, 1.0),
            "Your step ignores the learning rate, `step_size`.",
        ),
    ],
    hints=[
        "Once your `gradient` passes, you can call it here.",
        "The gradient points uphill, and sums over n points. Go downhill, by the mean.",
    ],
)


def mean_log_loss(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ w + b
    p = 1 / (1 + np.exp(-z))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def _scores_as_a_column(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ w.reshape(-1, 1) + b
    p = 1 / (1 + np.exp(-z))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


_X = np.array([[1.0, 2.0], [0.5, -1.0], [3.0, 0.5], [-1.0, 1.5], [2.0, 2.5]])
_MEAN_LOG_LOSS = Exercise(
    mean_log_loss,
    starter=_scores_as_a_column,
    cases=[
        (np.array([0.5]), -1.0, np.array([[1.0], [3.0], [-2.0]]), np.array([1, 1, 0])),
        (np.array([0.8, -0.4]), 0.3, _X, np.array([0, 1, 1, 0, 0])),
    ],
    mistakes=[
        Mistake(
            lambda w, b, X, y: mean_log_loss(w, b, X, y) * len(y),
            "That is the summed loss. This function should return the mean.",
        )
    ],
    hints=[
        "Print the shapes of `p`, of `y` and of `y * np.log(p)`.",
        (
            "A column of shape (n, 1) times a vector of shape (n,) is an n × n table, "
            "which pairs every label with every probability. Keep the scores as a vector."
        ),
    ],
)

EXERCISES = [_GRADIENT, _GRADIENT_STEP, _NEGATIVE_LOG_LIKELIHOOD, _MEAN_LOG_LOSS]
