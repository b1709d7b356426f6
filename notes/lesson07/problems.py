"""Lesson 7's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _


def share_within(y: np.ndarray, predicted: np.ndarray, distance: float) -> float:
    residuals = y - predicted
    close = np.abs(residuals) < distance
    return np.mean(close)


def _one_side_only(y: np.ndarray, predicted: np.ndarray, distance: float) -> float:
    residuals = y - predicted
    close = residuals < distance
    return np.mean(close)


def bugs() -> list[Exercise]:
    y, predicted = np.array([4.0, 1.0, 5.0, 11.0, 9.5]), np.array([5.5, 6.0, 7.0, 8.0, 9.0])
    return [
        Exercise(
            share_within,
            starter=_one_side_only,
            cases=[(y[:2], predicted[:2], 2.0), (y, predicted, 2.0), (y, predicted, 0.7)],
            mistakes=[
                Mistake(
                    lambda y, predicted, distance: np.mean((y - predicted) ** 2 < distance),
                    _("You compare a squared residual with a distance that is not squared."),
                )
            ],
            hints=[
                _("A child is ten inches below the line. Does the code count that as close?"),
                _("A residual has a sign, and a distance does not."),
            ],
        )
    ]


def problems() -> list[Problem]:
    not_rooted = _("That is the mean squared error. Take its square root.")
    mean_absolute = _("That is the mean absolute error. The RMSE squares the residuals first.")
    return [
        Problem("mass_rmse", 393.12, wrong={154_546.0: not_rooted, 313.0: mean_absolute}),
        Problem(
            "reads_too_high",
            0.02275,
            wrong={
                0.0455: _("That counts both tails. The question asks only about the high side."),
                0.025: _("That is the tail beyond 1.96σ. Within 2σ lies 95.45% of the area."),
                0.2525: _("The second number in N(0, 9) is the variance, not σ."),
            },
        ),
        Problem(
            "four_rmse",
            np.sqrt(30 / 4),
            wrong={
                30 / 4: not_rooted,
                8 / 4: mean_absolute,
                np.sqrt(30): _("Divide the sum of squares by n before you take the root."),
            },
        ),
        Problem(
            "four_point_line",
            (1.4, 0.5),
            wrong={(0.5, 1.4): _("Give the slope first, and then the bias.")},
        ),
        Problem(
            "unbiased_variance",
            72 / 8,
            wrong={
                72 / 12: _("That is the maximum-likelihood estimate, which is biased."),
                72 / 11: _("Dividing by n − 1 is right only when there are no features."),
                72 / 9: _("The bias b is a fitted parameter too. Subtract one more."),
            },
        ),
        Problem(
            "two_instruments",
            11.0,
            wrong={
                12.5: _("That is the plain mean. The better instrument should count for more."),
                35 / 3: _("Weight each reading by 1 / σ², not by 1 / σ."),
            },
        ),
    ]
