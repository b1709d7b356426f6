"""The answers to lesson 5's problems."""

import numpy as np

from helpers import models
from helpers.exercises.exercise import Problem

_P_AT_1, _P = float(models.sigmoid(1)), float(models.sigmoid(-3))
_SLOPE = (_P - 1) * _P * (1 - _P)
PROBLEMS = [
    Problem(
        "mistyped_boundary",
        51.86,
        wrong={44.09: "That is the boundary for the true lengths. Fit the mistyped ones."},
    ),
    Problem(
        "three_losses",
        (0.5, _P_AT_1**2 / 2, -np.log(1 - _P_AT_1)),
        wrong={
            (1.0, _P_AT_1**2, -np.log(1 - _P_AT_1)): "Both squared errors have a ½ in front.",
            (0.5, _P_AT_1**2 / 2, -np.log(_P_AT_1)): (
                "The label is 0, so the probability of the true label is 1 − p."
            ),
        },
    ),
    Problem(
        "slope_along_w",
        _SLOPE * 2,
        wrong={
            _SLOPE: "That is the slope along the score. Multiply it by x.",
            (_P - 1) * 2: (
                "That is cross-entropy's gradient. Here the sigmoid's slope does not cancel."
            ),
        },
    ),
    Problem(
        "line_boundary",
        6 - 0.1 * 146 / 3,
        wrong={
            6 - 0.6 * 146 / 3: "That is where the line crosses 0. Find where it crosses ½.",
            6 + 0.1 * 146 / 3: "Check the sign: the mean label is above ½.",
        },
    ),
    Problem(
        "lowest_brier",
        0.2 * 0.8,
        wrong={
            0.2: "That is the best p. Give the expected loss at that p.",
            0.08: "The Brier score has no ½ in front.",
        },
    ),
    Problem(
        "steepest_slope",
        4 / 27,
        wrong={
            1 / 3: "That is the p at which it is steepest. Give the size of the slope.",
            1 / 8: "That is the size at p = ½. The curve is steeper at a lower p.",
        },
    ),
]
