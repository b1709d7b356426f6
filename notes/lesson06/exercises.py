"""Exercises of lesson 6. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers import models
from helpers.exercises.exercise import Edge, Exercise, Mistake

from ..shared import draw


def softmax(Z: np.ndarray) -> np.ndarray:
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def softmax_loss(Z: np.ndarray, Y: np.ndarray) -> float:
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_P = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return -np.sum(Y * log_P)


def softmax_gradient(W: np.ndarray, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    Z = X @ W.T
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    P = powers / powers.sum(axis=1, keepdims=True)
    return (P - Y).T @ X


_TWO_ROWS = np.array([[2.0, 1.0, 0.0], [-1.0, 0.5, 3.0]])
_FIVE_ROWS = np.sin(np.arange(20.0)).reshape(5, 4) * 3 + 1
_EXTREME = np.array([[1000.0, 999, -1000], [-1000, -1001, -1002], [-1000, 1000, -1000]])


def _normalise_rows(powers: np.ndarray) -> np.ndarray:
    return powers / powers.sum(axis=1, keepdims=True)


def _random_scores(rng: np.random.Generator) -> tuple:
    """(Z, Y)."""
    n, classes = draw.size(rng), draw.size(rng, least=2)
    return draw.numbers(rng, n, classes, scale=3), draw.one_hot_labels(rng, n, classes)


_SOFTMAX = Exercise(
    softmax,
    cases=[(_TWO_ROWS,), (_FIVE_ROWS,)],
    random_case=lambda rng: _random_scores(rng)[:1],
    mistakes=[
        Mistake(
            lambda Z: softmax(Z.T).T,
            "Your columns sum to 1, but a row is one point's classes. Check the axis.",
        ),
        Mistake(
            lambda Z: (e := np.exp(Z - Z.max(axis=1, keepdims=True))) / e.sum(axis=0),
            "You shift each row, but sum down the columns. Check the axis of the sum.",
        ),
        Mistake(
            lambda Z: np.exp(Z) / np.exp(Z).sum(),
            "Your whole table sums to 1. Each row should, so the sum needs an axis.",
        ),
        Mistake(
            lambda Z: (e := np.exp(Z - Z.max(axis=1, keepdims=True))) / e.sum(),
            "Your whole table sums to 1. Each row should, so the sum needs an axis.",
        ),
        Mistake(
            models.sigmoid,
            "That is one sigmoid per class. Nothing makes those sum to 1 along a row.",
        ),
        Mistake(
            lambda Z: _normalise_rows(np.exp(Z)),
            "Large scores overflow `np.exp`. Which change to a row leaves its answer alone?",
        ),
        Mistake(
            lambda Z: _normalise_rows(np.exp(Z - Z.max())),
            "You subtract one number from the whole table, so a row of low scores becomes "
            "0/0. Each row needs a shift of its own.",
        ),
    ],
    edges=[
        Edge(
            (_EXTREME,),
            "Ordinary scores are right, but ±1000 is not. Give `np.exp` nothing above 0.",
            forbid_overflow=True,
        ),
    ],
    hints=[
        "Treat each row alone: exponentiate it, then divide by that row's sum.",
        "First subtract from each row its own largest score.",
        "`axis=1, keepdims=True` gives a column (n, 1), which lines up with the rows of Z.",
    ],
)


_SOFTMAX_LOSS = Exercise(
    softmax_loss,
    cases=[(_TWO_ROWS, np.eye(3)[[1, 2]]), (_FIVE_ROWS, np.eye(4)[[0, 3, 3, 1, 3]])],
    random_case=_random_scores,
    mistakes=[
        Mistake(
            lambda Z, Y: -softmax_loss(Z, Y),
            "That is the log-likelihood. The loss has the opposite sign.",
        ),
        Mistake(
            lambda Z, Y: softmax_loss(Z, Y) / len(Z),
            "That is the mean over the points. Our loss is their sum.",
        ),
        Mistake(
            lambda Z, Y: softmax_loss(Z.T, Y.T),
            "Your probabilities sum to 1 down the columns, not along the rows.",
        ),
        Mistake(
            lambda Z, Y: softmax_loss(Z, Y) - Z.max(axis=1).sum(),
            "You shift the scores inside the logarithm. Shift the true class's score too.",
        ),
    ],
    edges=[
        Edge(
            (np.array([[0.0, -400.0, -800.0]]), np.eye(3)[[2]]),
            "Here the true class's probability underflows to 0, so its logarithm is lost, "
            "and clipping cannot bring it back. Get log p straight from the scores.",
        ),
        Edge(
            (_EXTREME, np.eye(3)[[1, 2, 0]]),
            "Scores near ±1000 go wrong. Shift each row by its own largest score first.",
            forbid_overflow=True,
        ),
    ],
    hints=[
        "Take the logarithm of softmax on paper. It is a difference of two terms.",
        "Shift each row as before. Then its sum of exponentials is at least 1.",
        "Multiplying by the one-hot Y keeps each point's true class and zeroes the rest.",
    ],
)


def _random_model(rng: np.random.Generator) -> tuple:
    """(W, X, Y)."""
    n, d, classes = draw.size(rng), draw.size(rng), draw.size(rng, least=2)
    X = np.column_stack([draw.numbers(rng, n, d), np.ones(n)])
    return draw.numbers(rng, classes, d + 1), X, draw.one_hot_labels(rng, n, classes)


_W = np.array([[1.0, 0.5], [-0.5, 1.0], [0.2, -1.0]])
_X = np.column_stack([_FIVE_ROWS[:, :3] / 2, np.ones(5)])
_SOFTMAX_GRADIENT = Exercise(
    softmax_gradient,
    cases=[
        (_W, np.array([[2.0, 1.0]]), np.eye(3)[[1]]),
        (np.hstack([_W, _W[::-1] - 0.3]), _X, np.eye(3)[[0, 2, 2, 1, 2]]),
    ],
    random_case=_random_model,
    bias_last=True,
    mistakes=[
        Mistake(
            lambda W, X, Y: softmax_gradient(W, X, Y).T,
            "Your gradient is transposed. Like W, it needs one row per class.",
        ),
        Mistake(
            lambda W, X, Y: -softmax_gradient(W, X, Y),
            "The sign is flipped. The gradient points uphill, towards a larger loss.",
        ),
        Mistake(
            lambda W, X, Y: -softmax_gradient(W, X, Y).T,
            "Two things are off: the sign, and the shape, which should be that of W.",
        ),
        Mistake(
            lambda W, X, Y: softmax_gradient(W, X, Y) / len(X),
            "That is the gradient of the mean loss. Our loss is the sum over the points.",
        ),
        Mistake(
            lambda W, X, Y: (models.sigmoid(X @ W.T) - Y).T @ X,
            "Your probabilities are one sigmoid per class. They should be a softmax.",
        ),
    ],
    hints=[
        "Start with the scores: a table (n, K), made from X and W by one matrix product.",
        "The table of errors is (n, K), and X is (n, d + 1). Which product sums over n?",
    ],
)


def one_hot(labels: np.ndarray, K: int) -> np.ndarray:
    rows = np.zeros((len(labels), K))
    for i, label in enumerate(labels):
        rows[i, label] = 1
    return rows


def _counting_from_one(labels: np.ndarray, K: int) -> np.ndarray:
    rows = np.zeros((len(labels), K))
    for i, label in enumerate(labels):
        rows[i, label - 1] = 1
    return rows


_ONE_HOT = Exercise(
    one_hot,
    starter=_counting_from_one,
    cases=[(np.array([2, 0]), 3), (np.array([1, 0, 0, 3, 1, 2]), 5)],
    mistakes=[
        Mistake(
            lambda labels, K: one_hot(np.maximum(labels - 1, 0), K),
            "Classes 0 and 1 now share a column. Each class needs its own.",
        )
    ],
    hints=[
        "Try it on the labels 0, 1 and 2, and look at where each 1 lands.",
        "The lesson counts classes from 1, but Python from 0. Which column is −1?",
    ],
)

EXERCISES = [_SOFTMAX, _SOFTMAX_LOSS, _SOFTMAX_GRADIENT, _ONE_HOT]
