"""Exercises of lesson 6. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers import models
from helpers.exercises import draw
from helpers.exercises.exercise import Edge, Exercise, Mistake
from helpers.messages import _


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


def exercises() -> list[Exercise]:
    return [_softmax(), _softmax_loss(), _softmax_gradient()]


_TWO_ROWS = np.array([[2.0, 1.0, 0.0], [-1.0, 0.5, 3.0]])
_FIVE_ROWS = np.sin(np.arange(20.0)).reshape(5, 4) * 3 + 1
_EXTREME = np.array([[1000.0, 999, -1000], [-1000, -1001, -1002], [-1000, 1000, -1000]])


def _normalise_rows(powers: np.ndarray) -> np.ndarray:
    return powers / powers.sum(axis=1, keepdims=True)


def _random_scores(rng: np.random.Generator) -> tuple:
    """(Z, Y)."""
    n, classes = draw.size(rng), draw.size(rng, least=2)
    return draw.numbers(rng, n, classes, scale=3), draw.one_hot_labels(rng, n, classes)


def _softmax() -> Exercise:
    return Exercise(
        softmax,
        cases=[(_TWO_ROWS,), (_FIVE_ROWS,)],
        random_case=lambda rng: _random_scores(rng)[:1],
        mistakes=[
            Mistake(
                lambda Z: softmax(Z.T).T,
                _("Your columns sum to 1, but a row is one point's classes. Check the axis."),
            ),
            Mistake(
                lambda Z: (e := np.exp(Z - Z.max(axis=1, keepdims=True))) / e.sum(axis=0),
                _("You shift each row, but sum down the columns. Check the axis of the sum."),
            ),
            Mistake(
                lambda Z: np.exp(Z) / np.exp(Z).sum(),
                _("Your whole table sums to 1. Each row should, so the sum needs an axis."),
            ),
            Mistake(
                lambda Z: (e := np.exp(Z - Z.max(axis=1, keepdims=True))) / e.sum(),
                _("Your whole table sums to 1. Each row should, so the sum needs an axis."),
            ),
            Mistake(
                models.sigmoid,
                _("That is one sigmoid per class. Nothing makes those sum to 1 along a row."),
            ),
            Mistake(
                lambda Z: _normalise_rows(np.exp(Z)),
                _("Large scores overflow `np.exp`. Which change to a row leaves its answer alone?"),
            ),
            Mistake(
                lambda Z: _normalise_rows(np.exp(Z - Z.max())),
                _(
                    "You subtract one number from the whole table, so a row of low scores becomes "
                    "0/0. Each row needs a shift of its own."
                ),
            ),
        ],
        edges=[
            Edge(
                (_EXTREME,),
                _("Ordinary scores are right, but ±1000 is not. Give `np.exp` nothing above 0."),
                forbid_overflow=True,
            ),
        ],
        hints=[
            _("Treat each row alone: exponentiate it, then divide by that row's sum."),
            _("First subtract from each row its own largest score."),
            _("`axis=1, keepdims=True` gives a column (n, 1), which lines up with the rows of Z."),
        ],
    )


def _softmax_loss() -> Exercise:
    return Exercise(
        softmax_loss,
        cases=[(_TWO_ROWS, np.eye(3)[[1, 2]]), (_FIVE_ROWS, np.eye(4)[[0, 3, 3, 1, 3]])],
        random_case=_random_scores,
        mistakes=[
            Mistake(
                lambda Z, Y: -softmax_loss(Z, Y),
                _("That is the log-likelihood. The loss has the opposite sign."),
            ),
            Mistake(
                lambda Z, Y: softmax_loss(Z, Y) / len(Z),
                _("That is the mean over the points. Our loss is their sum."),
            ),
            Mistake(
                lambda Z, Y: softmax_loss(Z.T, Y.T),
                _("Your probabilities sum to 1 down the columns, not along the rows."),
            ),
            Mistake(
                lambda Z, Y: softmax_loss(Z, Y) - Z.max(axis=1).sum(),
                _("You shift the scores inside the logarithm. Shift the true class's score too."),
            ),
        ],
        edges=[
            Edge(
                (np.array([[0.0, -400.0, -800.0]]), np.eye(3)[[2]]),
                _(
                    "Here the true class's probability underflows to 0, so its logarithm is lost, "
                    "and clipping cannot bring it back. Get log p straight from the scores."
                ),
            ),
            Edge(
                (_EXTREME, np.eye(3)[[1, 2, 0]]),
                _("Scores near ±1000 go wrong. Shift each row by its own largest score first."),
                forbid_overflow=True,
            ),
        ],
        hints=[
            _("Take the logarithm of softmax on paper. It is a difference of two terms."),
            _("Shift each row as before. Then its sum of exponentials is at least 1."),
            _("Multiplying by the one-hot Y keeps each point's true class and zeroes the rest."),
        ],
    )


def _random_model(rng: np.random.Generator) -> tuple:
    """(W, X, Y)."""
    n, d, classes = draw.size(rng), draw.size(rng), draw.size(rng, least=2)
    X = np.column_stack([draw.numbers(rng, n, d), np.ones(n)])
    return draw.numbers(rng, classes, d + 1), X, draw.one_hot_labels(rng, n, classes)


def _softmax_gradient() -> Exercise:
    W = np.array([[1.0, 0.5], [-0.5, 1.0], [0.2, -1.0]])
    X = np.column_stack([_FIVE_ROWS[:, :3] / 2, np.ones(5)])
    return Exercise(
        softmax_gradient,
        cases=[
            (W, np.array([[2.0, 1.0]]), np.eye(3)[[1]]),
            (np.hstack([W, W[::-1] - 0.3]), X, np.eye(3)[[0, 2, 2, 1, 2]]),
        ],
        random_case=_random_model,
        bias_last=True,
        mistakes=[
            Mistake(
                lambda W, X, Y: softmax_gradient(W, X, Y).T,
                _("Your gradient is transposed. Like W, it needs one row per class."),
            ),
            Mistake(
                lambda W, X, Y: -softmax_gradient(W, X, Y),
                _("The sign is flipped. The gradient points uphill, towards a larger loss."),
            ),
            Mistake(
                lambda W, X, Y: -softmax_gradient(W, X, Y).T,
                _("Two things are off: the sign, and the shape, which should be that of W."),
            ),
            Mistake(
                lambda W, X, Y: softmax_gradient(W, X, Y) / len(X),
                _("That is the gradient of the mean loss. Our loss is the sum over the points."),
            ),
            Mistake(
                lambda W, X, Y: (models.sigmoid(X @ W.T) - Y).T @ X,
                _("Your probabilities are one sigmoid per class. They should be a softmax."),
            ),
        ],
        hints=[
            _("Start with the scores: a table (n, K), made from X and W by one matrix product."),
            _("The table of errors is (n, K), and X is (n, d + 1). Which product sums over n?"),
        ],
    )
