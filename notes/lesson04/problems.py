"""Lesson 4's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers import models
from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _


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


def bugs() -> list[Exercise]:
    train = np.array([[1.0], [2.0], [4.0], [5.0], [6.0]]), np.array([0, 0, 1, 1, 1])
    X_valid, strengths = np.array([[0.5], [2.5], [3.5], [5.5]]), [1.0, 0.01, 10.0, 0.1, 100.0]
    return [
        Exercise(
            choose_l2,
            starter=_judged_on_the_training_set,
            cases=[
                (strengths, *train, X_valid, np.array(labels))
                for labels in ([0, 1, 0, 1], [1, 0, 1, 1], [0, 0, 1, 1])
            ],
            mistakes=[
                Mistake(
                    lambda strengths, X_train, y_train, X_valid, y_valid: choose_l2(
                        strengths, X_valid, y_valid, X_valid, y_valid
                    ),
                    _("You fit and judge on the same points. Fit on the training set only."),
                )
            ],
            hints=[
                _("Which of the function's arguments does it never use?"),
                _(
                    "The training loss always prefers the weakest penalty. "
                    "Judge on held-out points."
                ),
            ],
        )
    ]


def problems() -> list[Problem]:
    return [
        Problem(
            "versicolor_chance",
            0.182,
            wrong={
                1 - 0.182: _("That is the probability of setosa. Take the second column."),
                0.079: _("That is the answer for λ = 0.01. Give the one for λ = 1."),
            },
        ),
        Problem(
            "margin",
            0.5,
            wrong={
                -0.5: _("That is the score. Multiply it by the sign of the label."),
                0.0: _("Multiply by the sign s = 2y − 1, and not by the label itself."),
                1.0: _("You left the bias out of the score."),
            },
        ),
        Problem(
            "objective",
            3 + 0.2 / 2 * 25,
            wrong={
                3 + 0.2 / 2 * 29: _("You put the bias into the penalty. Leave it out."),
                3 + 0.2 * 25: _("The penalty is multiplied by λ/2. You left out the half."),
                3 + 0.2 / 2 * 5: _("The penalty uses the squared length of w."),
            },
        ),
        Problem(
            "best_strength",
            1.0,
            wrong={
                0.01: _("That has the lowest training loss. Choose by the validation loss."),
                100.0: _("Its two losses are close, but both are high: it underfits."),
                0.35: _("That is the lowest validation loss. Give the λ that reaches it."),
            },
        ),
        Problem(
            "decayed_weight",
            2 * 0.98**50,
            wrong={
                2 * 0.98: _("That is the weight after one step. Take 50."),
                2 * 0.99**50: _("The derivative of the penalty is λw: the half cancels."),
                2.0: _("The loss does not move this weight, but the penalty does."),
            },
        ),
        Problem(
            "needed_strength",
            1 / (2 * np.log(3)),
            wrong={
                1 / (4 * np.log(3)): _(
                    "Check the factors of 2: L sums two points, and the penalty's slope is λw."
                ),
                np.log(3): _("That is the weight. Now find the λ that makes it the minimum."),
            },
        ),
    ]
