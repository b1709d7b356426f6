"""Lesson 8's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers import models
from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _


def leave_one_out_error(X: np.ndarray, y: np.ndarray, l2: float) -> float:
    errors = []
    for i in range(len(y)):
        held = np.arange(len(y)) == i
        fit = models.fit_linear(X[~held], y[~held], l2=l2)
        errors.append((y[held] - fit.predict(X[held])) ** 2)
    return np.mean(errors)


def _fitted_on_every_point(X: np.ndarray, y: np.ndarray, l2: float) -> float:
    errors = []
    for i in range(len(y)):
        held = np.arange(len(y)) == i
        fit = models.fit_linear(X, y, l2=l2)
        errors.append((y[held] - fit.predict(X[held])) ** 2)
    return np.mean(errors)


def bugs() -> list[Exercise]:
    X = np.array([[1.0, 2.0], [2.0, 0.5], [4.0, 3.0], [0.0, -1.0], [3.0, 5.0]])
    y = np.array([7.0, 9.0, 12.5, 4.0, 10.0])
    return [
        Exercise(
            leave_one_out_error,
            starter=_fitted_on_every_point,
            cases=[(X[:3, :1], y[:3], 3.0), (X, y, 0.4)],
            mistakes=[
                Mistake(
                    lambda X, y, l2: np.sqrt(leave_one_out_error(X, y, l2)),
                    _("That is the root of the mean squared error. Return the mean itself."),
                )
            ],
            hints=[
                _("Which points does each fit see, and on which is it judged?"),
                _("The held-out point must not be among those that the model is fitted to."),
            ],
        )
    ]


def problems() -> list[Problem]:
    return [
        Problem(
            "economy_penalty",
            0.001,
            wrong={
                0: _(
                    "That is the λ with the lowest training error. Judge each fit on the year "
                    "left out."
                )
            },
        ),
        Problem(
            "difference_variance",
            4.0 - 2 * 3 + 9,
            wrong={
                13.0: _("You left out the covariance, which counts twice."),
                10.0: _("The covariance counts twice, as Σ₁₂ and as Σ₂₁."),
                19.0: _("For a difference, v = (1, −1), so the covariance is subtracted."),
            },
        ),
        Problem(
            "one_weight",
            12 / (5 + 3),
            wrong={
                12 / 5: _("That is least squares. Add λ to the denominator."),
                12 / (5 + 6): _(
                    "The penalty belongs to the sum of squares, so λ is added once, not n times."
                ),
            },
        ),
        Problem(
            "points_needed",
            36,
            wrong={
                18: _("λ is the ratio of the variances, not of the standard deviations."),
                4: _("That is λ. Now solve n / (n + λ) = 0.9."),
            },
        ),
        Problem(
            "table_penalty",
            1.0,
            wrong={
                0.01: _(
                    "That is the λ with the lowest training error, which always favours no penalty."
                ),
                0.1: _(
                    "That is the λ with the lowest test error. The test set must not make the "
                    "choice."
                ),
            },
        ),
        Problem(
            "number_of_fits",
            6 * 5 + 1,
            wrong={
                30: _("Count the final fit on all the training data too."),
                7: _("Each λ needs one fit for every fold."),
            },
        ),
        Problem(
            "expected_error",
            (3 - 5) ** 2 + 0.5 + 1,
            wrong={
                3.5: _("Square the bias before you add it."),
                4.5: _("A new measurement has noise of its own. Add σ²."),
            },
        ),
        Problem(
            "lasso_weight",
            -2 + 3 / 2,
            wrong={0: _("The square has the slope 2(w − c), so the lasso subtracts λ / 2.")},
        ),
    ]
