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
                "Check the factors of 2: L sums two points, and the penalty's derivative is λw."
            ),
            np.log(3): "That is the weight. Now find the λ that makes it the minimum.",
        },
    ),
    Problem(
        "true_if_separable",
        "BD",
        choices=5,
        select_all=True,
        wrong={
            "A": "Doubling a negative margin makes that point's loss larger.",
            "B": "Doubling a positive margin makes that point's loss smaller.",
            "C": "A small sample from overlapping classes can be separable by luck.",
            "D": "Think of a separating line, and a very large scale.",
            "E": "A point's loss is above 0 at every finite margin.",
        },
    ),
    Problem(
        "hull_share",
        0.5,
        wrong={
            0.25: "That is the share of each of the other two points. The three add up to 1.",
            1 / 3: "Equal shares give (4/3, 2/3). Find the shares that give (1, 0.5).",
        },
    ),
    Problem(
        "hull_score",
        -2.5,
        wrong={-3.0: "That is the plain mean. Weight the scores by the shares from part (a)."},
    ),
    Problem(
        "hull_limit",
        4 / 3,
        wrong={
            2.0: "The long edge joins (4, 0) to (0, 2), so its line is x₁ + 2x₂ = 4.",
            4.0: "The point (t, t) only has to be past the triangle's long edge.",
        },
    ),
    Problem(
        "perceptron_weights",
        [0, 2, -2],
        wrong={
            (2, 2, 0): "That is the result of one pass. Go through the points once more.",
            (0, 0, 0): "A margin of exactly 0 causes an update too.",
        },
    ),
    Problem(
        "perceptron_factor",
        1 / (1 + np.exp(3)),
        wrong={
            1
            / (1 + np.exp(-3)): "That is σ(m). A point that is clearly right moves w very little.",
            -1 / (1 + np.exp(3)): "That is the derivative. Descent moves the opposite way.",
        },
    ),
]
