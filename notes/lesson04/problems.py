"""The answers to lesson 4's problems."""

import numpy as np

from helpers.exercises.exercise import Problem

PROBLEMS = [
    Problem(
        "versicolor_chance",
        0.182,
        wrong={
            1 - 0.182: "That is the probability of setosa. Take the second column.",
            0.079: "That is the answer for λ = 0.01. Give the one for λ = 1.",
        },
    ),
    Problem(
        "margin",
        0.5,
        wrong={
            -0.5: "That is the score. Multiply it by the sign of the label.",
            0.0: "Multiply by the sign s = 2y − 1, and not by the label itself.",
            1.0: "You left the bias out of the score.",
        },
    ),
    Problem(
        "objective",
        3 + 0.2 / 2 * 25,
        wrong={
            3 + 0.2 / 2 * 29: "You put the bias into the penalty. Leave it out.",
            3 + 0.2 * 25: "The penalty is multiplied by λ/2. You left out the half.",
            3 + 0.2 / 2 * 5: "The penalty uses the squared length of w.",
        },
    ),
    Problem(
        "best_strength",
        1.0,
        wrong={
            0.01: "That has the lowest training loss. Choose by the validation loss.",
            100.0: "Its two losses are close, but both are high: it underfits.",
            0.35: "That is the lowest validation loss. Give the λ that reaches it.",
        },
    ),
    Problem(
        "decayed_weight",
        2 * 0.98**50,
        wrong={
            2 * 0.98: "That is the weight after one step. Take 50.",
            2 * 0.99**50: "The derivative of the penalty is λw: the half cancels.",
            2.0: "The loss does not move this weight, but the penalty does.",
        },
    ),
    Problem(
        "needed_strength",
        1 / (2 * np.log(3)),
        wrong={
            1 / (4 * np.log(3)): (
                "Check the factors of 2: L sums two points, and the penalty's slope is λw."
            ),
            np.log(3): "That is the weight. Now find the λ that makes it the minimum.",
        },
    ),
]
