"""Exercises of lesson 4. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers import models
from helpers.exercises.exercise import Edge, Exercise, Mistake

from ..shared import draw


def margins(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    w, b = w_hat[:-1], w_hat[-1]
    return (2 * y - 1) * (X @ w + b)


def penalized_loss(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray, l2: float) -> float:
    w, b = w_hat[:-1], w_hat[-1]
    m = (2 * y - 1) * (X @ w + b)
    return np.sum(np.logaddexp(0, -m)) + l2 / 2 * (w @ w)


def penalized_gradient(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray, l2: float) -> np.ndarray:
    w, b = w_hat[:-1], w_hat[-1]
    p = np.exp(-np.logaddexp(0, -(X @ w + b)))  # the sigmoid, safe at any score
    return np.append(-X.T @ (y - p) + l2 * w, -np.sum(y - p))


def _cases() -> list[tuple]:
    """(w_hat, X, y, l2)."""
    line = np.array([[1.0], [2.0], [-1.0]])
    plane = np.array([[1.0, 2.0], [0.5, -1.0], [-2.0, 0.5], [3.0, 1.0], [0.0, 1.5]])
    return [
        (np.array([1.5, -0.5]), line, np.array([0, 1, 0]), 3.0),
        (np.array([0.8, -1.2, 0.7]), plane, np.array([1, 1, 0, 1, 0]), 0.4),
    ]


_MARGINS = Exercise(
    margins,
    cases=[case[:3] for case in _cases()],
    random_case=draw.logistic_case,
    mistakes=[
        Mistake(
            lambda w, X, y: y * (X @ w[:-1] + w[-1]),
            "You use the labels 0 and 1 as signs, so every point of class 0 gets margin 0.",
        ),
        Mistake(
            lambda w, X, y: -margins(w, X, y),
            "Your signs are swapped: a point on its own side should have a positive margin.",
        ),
        Mistake(
            lambda w, X, y: X @ w[:-1] + w[-1],
            "Those are the scores. A margin also depends on the point's label.",
        ),
        Mistake(
            lambda w, X, y: np.abs(X @ w[:-1] + w[-1]),
            "Your margins are never negative, but that of a point on the wrong side is.",
        ),
        Mistake(
            lambda w, X, y: (2 * y - 1) * (X @ w[:-1]),
            "Your scores leave out the bias, the last entry of `w_hat`.",
        ),
        Mistake(
            lambda w, X, y: margins(w, X, y) / np.linalg.norm(w[:-1]),
            "Those are distances. Our margin grows with the weights: do not divide by ‖w‖.",
        ),
    ],
    hints=[
        "Find all the scores, bias included. Which of them should change sign?",
        "Turn the labels 0 and 1 into the signs −1 and +1 first.",
    ],
)


_PENALIZED_LOSS = Exercise(
    penalized_loss,
    cases=_cases(),
    random_case=lambda rng: (*draw.logistic_case(rng), draw.log_uniform(rng)),
    mistakes=[
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, y, l2) + l2 / 2 * w[-1] ** 2,
            "You penalise the bias too. Leave the last entry of `w_hat` out of the penalty.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, y, 2 * l2),
            "Your penalty is twice too large. Look at the factor in front of ‖w‖².",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, y, 0) + l2 * w @ w,
            "Two things: your penalty is twice too large, and it includes the bias.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, y, 0) + l2 / 2 * np.linalg.norm(w[:-1]),
            "You penalise the length of the weights. The penalty uses its square.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, y, len(y) * l2) / len(y),
            "You average the points' losses. L is their sum.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, y, 0),
            "That is the loss alone: the penalty is missing.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, y, len(y) * l2),
            "You add the penalty once for every point. Add it once, outside the sum.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_loss(w, X, 1 - y, l2),
            "Check the sign in the exponent: a larger margin should cost less.",
        ),
    ],
    edges=[
        Edge(
            (np.array([500.0, 0.0]), *_cases()[0][1:3], 0.001),
            "Ordinary weights are right, but separable data brings huge ones. Work from "
            "the scores: `np.logaddexp(0, a)` is log(1 + e^a), and safe for any a.",
        ),
        Edge(
            (
                np.array([500.0, 0.0]),
                np.array([[2.0], [-2.0]] * 2),
                np.array([0, 1, 1, 0]),
                0.001,
            ),
            "At a margin of −1000 the loss is 1000, but e^1000 is too large for a float. "
            "`np.logaddexp(0, a)` is log(1 + e^a), and safe for any a.",
        ),
    ],
    hints=[
        "A point with margin m costs log(1 + e^(−m)). Add those up, then add the penalty.",
        "`w_hat[:-1]` is the weights without the bias.",
    ],
)


_PENALIZED_GRADIENT = Exercise(
    penalized_gradient,
    cases=_cases(),
    random_case=lambda rng: (*draw.logistic_case(rng), draw.log_uniform(rng)),
    bias_last=True,
    mistakes=[
        Mistake(
            lambda w, X, y, l2: penalized_gradient(w, X, y, 0) + l2 * w,
            "You penalise the bias too. The penalty should add nothing to the last entry.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_gradient(w, X, y, 2 * l2),
            "The penalty's part is twice too large. What happens to the ½ in a derivative?",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_gradient(w, X, y, l2 / 2),
            "The penalty's part is half its size. Differentiating a square brings down a 2.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_gradient(w, X, y, 0) + 2 * l2 * w,
            "Two things: the penalty's part is twice too large, and it includes the bias.",
        ),
        Mistake(
            lambda w, X, y, l2: -penalized_gradient(w, X, y, l2),
            "The whole sign is flipped. A gradient points uphill.",
        ),
        Mistake(
            lambda w, X, y, l2: -penalized_gradient(w, X, y, -l2),
            "The penalty's part is right, but the data's part has the wrong sign.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_gradient(w, X, y, -l2),
            "The penalty's part has the wrong sign: descent would inflate the weights.",
        ),
        Mistake(
            lambda w, X, y, l2: penalized_gradient(w, X, y, 0),
            "That is the gradient of the loss alone: the penalty's part is missing.",
        ),
    ],
    hints=[
        "The gradient of a sum is the sum of the gradients. Lesson 2 gave that of L.",
        "The penalty's part is an array as long as `w_hat`, whose last entry is 0.",
    ],
)


def choose_l2(
    strengths: list[float],
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_valid: np.ndarray,
    y_valid: np.ndarray,
) -> float:
    losses = []
    for strength in strengths:
        fit = models.fit_logistic(X_train, y_train, l2=strength)
        losses.append(models.cross_entropy_loss(X_valid @ fit.w + fit.b, y_valid))
    return strengths[np.argmin(losses)]


def _judged_on_the_training_set(
    strengths: list[float],
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_valid: np.ndarray,
    y_valid: np.ndarray,
) -> float:
    losses = []
    for strength in strengths:
        fit = models.fit_logistic(X_train, y_train, l2=strength)
        losses.append(models.cross_entropy_loss(X_train @ fit.w + fit.b, y_train))
    return strengths[np.argmin(losses)]


_TRAIN = np.array([[1.0], [2.0], [4.0], [5.0], [6.0]]), np.array([0, 0, 1, 1, 1])
_X_VALID, _STRENGTHS = np.array([[0.5], [2.5], [3.5], [5.5]]), [1.0, 0.01, 10.0, 0.1, 100.0]
_CHOOSE_L2 = Exercise(
    choose_l2,
    starter=_judged_on_the_training_set,
    cases=[
        (_STRENGTHS, *_TRAIN, _X_VALID, np.array(labels))
        for labels in ([0, 1, 0, 1], [1, 0, 1, 1], [0, 0, 1, 1])
    ],
    mistakes=[
        Mistake(
            lambda strengths, X_train, y_train, X_valid, y_valid: choose_l2(
                strengths, X_valid, y_valid, X_valid, y_valid
            ),
            "You fit and judge on the same points. Fit on the training set only.",
        )
    ],
    hints=[
        "Which of the function's arguments does it never use?",
        ("The training loss always prefers the weakest penalty. Judge on held-out points."),
    ],
)

EXERCISES = [_MARGINS, _PENALIZED_LOSS, _PENALIZED_GRADIENT, _CHOOSE_L2]
