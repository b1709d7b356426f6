"""The answers to lesson 10's problems."""

import numpy as np

from helpers.exercises.exercise import Problem
from helpers.models import sigmoid

_P = float(sigmoid(0.5))
_DELTA = float(sigmoid(-1)) - 1  # the output's error in the long problem
PROBLEMS = [
    Problem(
        "odd_or_even",
        100 * 22 / 597,
        wrong={
            100 * 51 / 597: "That is logistic regression's error. Give the network's.",
            22 / 597: "That is the share of mistakes. Give it in per cent.",
            22.0: "That is the number of mistakes. Give it in per cent of the test images.",
        },
        tolerance=0.1,  # rounding may move an image or two across the boundary
        percent=True,
    ),
    Problem(
        "relu_forward",
        _P,
        wrong={
            0.5: ("That is the output unit's score. One step remains to make it a probability."),
            float(sigmoid(-1.5)): "ReLU replaces a negative hidden score by 0.",
        },
    ),
    Problem(
        "relu_backward",
        -_P / 2,
        wrong={
            _P / 2: "That is the unit's error. Multiply it by the weight's input, x₂.",
            -_P: "On its way back, the error is multiplied by the output weight v₂.",
            (1 - _P) / 2: "The output's error is p − y, and here the label is 0.",
        },
    ),
    Problem(
        "parameters",
        20 * 101 + 10 * 21 + 3 * 11,
        wrong={
            2230: "Every unit has a bias too, including those of the output layer.",
            2260: "Every unit has a bias too, including those of the output layer.",
            2233: "There is one bias for each unit, not one for each layer.",
        },
    ),
    Problem(
        "five_layers",
        0.5**5,
        wrong={
            0.25**5: "Each layer multiplies by its weight as well as by its derivative.",
            32.0: "That is the value with ReLU. A sigmoid's derivative is at most ¼.",
        },
    ),
    Problem(
        "true_of_networks",
        "BDE",
        choices=5,
        select_all=True,
        wrong={
            "A": "That describes finite differences. One backward pass gives every derivative.",
            "B": "A linear function of a linear function is linear, however often you repeat it.",
            "C": "The loss is not convex, so some starts get stuck.",
            "D": "The next layer adds up its inputs, so their order does not matter.",
            "E": "Equal units get equal gradients.",
        },
    ),
    Problem(
        "two_layers_loss",
        np.log(1 + np.e),
        wrong={
            1 + _DELTA: "That is the probability. The loss is minus its logarithm.",
            np.log(1 + 1 / np.e): "That is the loss for the label 0.",
            np.log(1 + np.e**6): "ReLU replaces a negative hidden score by 0.",
        },
    ),
    Problem(
        "two_layers_upper_gradient",
        -9 * _DELTA,
        wrong={
            9 * _DELTA: "Check your signs. The output's error is p − y.",
            -3 * _DELTA: "That is the unit's error. Multiply it by the weight's input.",
            0.0: "That is row 1 and column 2. The row is the unit, and the column is its input.",
        },
    ),
    Problem(
        "two_layers_errors",
        (-2 * _DELTA, 0.0, 5 * _DELTA),
        wrong={
            (-2 * _DELTA, 5 * _DELTA, 5 * _DELTA): "One unit's score is negative, so its ReLU "
            "passes nothing back.",
            (2 * _DELTA, 0.0, -5 * _DELTA): "Check your signs. The output's error is p − y.",
            (-6 * _DELTA, 0.0, 5 * _DELTA): "Multiply by the activation's derivative, and not by "
            "its output.",
        },
    ),
    Problem(
        "two_layers_step",
        1 - _DELTA,
        wrong={
            1 + _DELTA: "Gradient descent subtracts the learning rate times the derivative.",
            10 * _DELTA: "That is the derivative. Now take the step.",
            1 - _DELTA / 2: "This weight's input is x₂, which is 2.",
        },
    ),
    Problem(
        "two_layers_batch",
        "C",
        choices=4,
        wrong={
            "A": "The shapes do not fit: an n × 3 matrix needs a partner with 3 rows.",
            "B": "That is 2 × 3, the transpose of the gradient.",
            "D": "The shapes do not fit: an n × 3 matrix needs a partner with 3 rows.",
        },
    ),
]
