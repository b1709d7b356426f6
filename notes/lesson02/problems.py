"""Lesson 2's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _


def mean_log_loss(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ w + b
    p = 1 / (1 + np.exp(-z))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def _scores_as_a_column(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ w.reshape(-1, 1) + b
    p = 1 / (1 + np.exp(-z))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def bugs() -> list[Exercise]:
    X = np.array([[1.0, 2.0], [0.5, -1.0], [3.0, 0.5], [-1.0, 1.5], [2.0, 2.5]])
    return [
        Exercise(
            mean_log_loss,
            starter=_scores_as_a_column,
            cases=[
                (np.array([0.5]), -1.0, np.array([[1.0], [3.0], [-2.0]]), np.array([1, 1, 0])),
                (np.array([0.8, -0.4]), 0.3, X, np.array([0, 1, 1, 0, 0])),
            ],
            mistakes=[
                Mistake(
                    lambda w, b, X, y: mean_log_loss(w, b, X, y) * len(y),
                    _("That is the summed loss. This function should return the mean."),
                )
            ],
            hints=[
                _("Print the shapes of `p`, of `y` and of `y * np.log(p)`."),
                _(
                    "A column of shape (n, 1) times a vector of shape (n,) is an n × n table, "
                    "which pairs every label with every probability. Keep the scores as a vector."
                ),
            ],
        )
    ]


def problems() -> list[Problem]:
    loss, p = -np.log(0.9 * 0.8 * 0.6), 1 / (1 + np.exp(-1))
    return [
        Problem(
            "flipper_odds_ratio",
            3.6506,
            wrong={
                1.1382: _("That is the odds ratio for 1 mm. The question asks about 10 mm."),
                1.2949: _(
                    "That is the change in the log-odds. The odds change by e to that power."
                ),
                11.382: _("Odds ratios multiply: raise the ratio for one unit to a power."),
            },
        ),
        Problem(
            "log_loss",
            loss,
            wrong={
                0.432: _("That is the likelihood. The loss is minus its logarithm."),
                -loss: _("That is the log-likelihood. The loss has the opposite sign."),
                loss / 3: _("That is the mean over the points. The loss L is their sum."),
                -np.log(0.9 * 0.2 * 0.6): _("For a label of 0, use the probability 1 − p."),
                loss / np.log(10): _("Use the natural logarithm, not the one to base 10."),
            },
        ),
        Problem(
            "three_hours",
            np.exp(1.2),
            wrong={
                1.2: _("That is the change in the log-odds. The odds change by e to that power."),
                np.exp(0.4): _(
                    "That is the odds ratio for one hour. The question asks about three."
                ),
                3 * np.exp(0.4): _(
                    "Odds ratios multiply: raise the ratio for one unit to a power."
                ),
            },
        ),
        Problem(
            "scoring_chance",
            4 / 10,
            wrong={
                10 / 4: _("That is the mean number of throws, which estimates 1 / p."),
                np.mean(1 / np.array([3, 1, 4, 2])): _(
                    "You averaged one estimate for each round. Maximise the likelihood of all "
                    "the rounds together."
                ),
            },
        ),
        Problem(
            "new_weight",
            0.5 - 0.1 * p * 2,
            wrong={
                0.5 + 0.1 * p * 2: _("That step goes uphill. Subtract the gradient."),
                0.5 - 0.1 * p: _(
                    "The slope along w is minus the residual times x. You left out x."
                ),
                0.5 - 0.1 * 1 * 2: _("The residual is y − p. You used the score in place of p."),
            },
        ),
    ]
