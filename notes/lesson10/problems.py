"""The answers to lesson 10's problems."""

from helpers.exercises.exercise import Problem
from helpers.models import sigmoid

_P = float(sigmoid(0.5))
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
        "parameters",
        20 * 101 + 10 * 21 + 3 * 11,
        wrong={
            2230: "Every unit has a bias too, including those of the output layer.",
            2260: "Every unit has a bias too, including those of the output layer.",
            2233: "There is one bias for each unit, not one for each layer.",
        },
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
        "five_layers",
        0.5**5,
        wrong={
            0.25**5: "Each layer multiplies by its weight as well as by its slope.",
            32.0: "That is the value with ReLU. A sigmoid's slope is at most ¼.",
        },
    ),
]
