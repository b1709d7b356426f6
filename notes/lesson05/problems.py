"""Lesson 5's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers import models
from helpers.exercises import draw
from helpers.exercises.exercise import Edge, Exercise, Mistake, Problem
from helpers.messages import _


def mean_cross_entropy(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ w_hat[:-1] + w_hat[-1]  # the next line takes scores, so there is no sigmoid here
    return np.mean(np.logaddexp(0, z) - y * z)


def _with_the_sigmoid_twice(w_hat: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    output = models.sigmoid(X @ w_hat[:-1] + w_hat[-1])
    return np.mean(np.logaddexp(0, output) - y * output)


def bugs() -> list[Exercise]:
    X, y = np.array([[1.0], [2.0], [-1.0]]), np.array([0, 1, 1])
    return [
        Exercise(
            mean_cross_entropy,
            starter=_with_the_sigmoid_twice,
            cases=[(np.array([1.5, -0.5]), X, y)],
            random_case=draw.logistic_case,
            mistakes=[
                Mistake(
                    lambda w_hat, X, y: len(y) * mean_cross_entropy(w_hat, X, y),
                    _("That is the summed loss. Return the mean."),
                ),
                Mistake(
                    lambda w_hat, X, y: -mean_cross_entropy(w_hat, X, y),
                    _("That is the log-likelihood. The loss is its negative."),
                ),
            ],
            edges=[
                Edge(
                    (np.array([50.0, 0.0]), X, y),
                    _(
                        "Ordinary scores are right, but confident mistakes are not. A probability "
                        "that is clipped makes a plateau, and one that rounds to 1 gives log 0. "
                        "Work from the score, and never form p."
                    ),
                )
            ],
            hints=[
                _("Is the last line the formula for scores, or the one for probabilities?"),
                _("The formula log(1 + eᶻ) − yz already contains the sigmoid. Give it the score."),
            ],
        )
    ]


def problems() -> list[Problem]:
    p_at_1, p = float(models.sigmoid(1)), float(models.sigmoid(-3))
    slope = (p - 1) * p * (1 - p)
    return [
        Problem(
            "mistyped_boundary",
            51.86,
            wrong={44.09: _("That is the boundary for the true lengths. Fit the mistyped ones.")},
        ),
        Problem(
            "three_losses",
            (0.5, p_at_1**2 / 2, -np.log(1 - p_at_1)),
            wrong={
                (1.0, p_at_1**2, -np.log(1 - p_at_1)): _("Both squared errors have a ½ in front."),
                (0.5, p_at_1**2 / 2, -np.log(p_at_1)): _(
                    "The label is 0, so the probability of the true label is 1 − p."
                ),
            },
        ),
        Problem(
            "slope_along_w",
            slope * 2,
            wrong={
                slope: _("That is the slope along the score. Multiply it by x."),
                (p - 1) * 2: _(
                    "That is cross-entropy's gradient. Here the sigmoid's slope does not cancel."
                ),
            },
        ),
        Problem(
            "line_boundary",
            6 - 0.1 * 146 / 3,
            wrong={
                6 - 0.6 * 146 / 3: _("That is where the line crosses 0. Find where it crosses ½."),
                6 + 0.1 * 146 / 3: _("Check the sign: the mean label is above ½."),
            },
        ),
        Problem(
            "lowest_brier",
            0.2 * 0.8,
            wrong={
                0.2: _("That is the best p. Give the expected loss at that p."),
                0.08: _("The Brier score has no ½ in front."),
            },
        ),
        Problem(
            "steepest_slope",
            4 / 27,
            wrong={
                1 / 3: _("That is the p at which it is steepest. Give the size of the slope."),
                1 / 8: _("That is the size at p = ½. The curve is steeper at a lower p."),
            },
        ),
    ]
