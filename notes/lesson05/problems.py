"""The answers to lesson 5's problems."""

import numpy as np

from helpers import models
from helpers.exercises.exercise import Problem

_P_AT_1, _P = float(models.sigmoid(1)), float(models.sigmoid(-3))
_P_AT_2 = float(models.sigmoid(2))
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
            _SLOPE: "That is the derivative with respect to the score. Multiply it by x.",
            (_P - 1) * 2: (
                "That is cross-entropy's gradient. Here the sigmoid's derivative does not cancel."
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
            1 / 3: "That is the p at which it is steepest. Give the size of the derivative.",
            1 / 8: "That is the size at p = ½. The curve is steeper at a lower p.",
        },
    ),
    Problem(
        "confident_mistake",
        "BCE",
        choices=5,
        select_all=True,
        wrong={
            "A": "Here p is almost as far from the label as it can be. What is ½(p − 1)² then?",
            "B": "Squared error's derivative has the factor p(1 − p). How large is that here?",
            "C": "Far on the wrong side, cross-entropy is about the size of the score.",
            "D": "Cross-entropy's derivative is p − y, so its size never passes 1.",
            "E": "At the score −12, the factor p(1 − p) is smaller still.",
        },
    ),
    Problem(
        "hinge_four_losses",
        (1.0, np.log(1 + np.exp(2)), _P_AT_2**2 / 2, 3.0),
        wrong={
            (0.0, np.log(1 + np.exp(-2)), (1 - _P_AT_2) ** 2 / 2, 0.0): (
                "Those are the losses at the margin 2. A margin of −2 is a mistake."
            ),
            (1.0, np.log(1 + np.exp(2)), _P_AT_2**2, 3.0): "The squared error has a ½ in front.",
        },
    ),
    Problem(
        "hinge_convex",
        "BD",
        choices=4,
        select_all=True,
        wrong={
            "A": "Compare the 0–1 loss at the margin −1 with its average at −3 and 1.",
            "B": "The derivative of cross-entropy only ever rises.",
            "C": "Squared error on the probability levels off on the left, so it bends downwards.",
            "D": "A convex function may have a corner, as long as it bends upwards there.",
        },
    ),
    Problem(
        "hinge_total",
        1.55,
        wrong={
            1.05: "A hinge loss is never negative. The first point's loss is 0.",
            3.05: "The second point has the label 0, so its margin is −z.",
            1.55 / 3: "That is the mean. Give the sum.",
        },
    ),
    Problem(
        "hinge_subgradients",
        (-0.6, 0.4),
        wrong={
            (-1.0, 0.0): "That is the second point's range. Add the third point's derivative.",
            (-2.6, -0.6): "Those belong to the corner at w = 0.5.",
        },
    ),
    Problem(
        "hinge_descent",
        1.14,
        wrong={
            2.34: "The derivative changes at each corner. Find it again before each step.",
            0.96: "That is w after two steps.",
        },
    ),
]
