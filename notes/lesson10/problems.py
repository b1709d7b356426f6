"""Lesson 10's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _
from helpers.models import sigmoid


def relu_network(x: np.ndarray, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float) -> float:
    h = np.maximum(0, W @ x + b)
    z = v @ h + c
    return 1 / (1 + np.exp(-z))


def _relu_on_the_output(
    x: np.ndarray, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float
) -> float:
    h = np.maximum(0, W @ x + b)
    z = np.maximum(0, v @ h + c)
    return 1 / (1 + np.exp(-z))


def bugs() -> list[Exercise]:
    W = np.array([[1.0, -0.5], [0.5, 1.0], [-1.5, 0.5]])
    network = W, np.array([0.5, -1.0, 1.0]), np.array([2.0, -1.5, 0.5]), -0.5
    return [
        Exercise(
            relu_network,
            starter=_relu_on_the_output,
            cases=[(np.array(x), *network) for x in ([1.0, 3.0], [2.0, -1.0], [-1.0, 0.5])],
            mistakes=[
                Mistake(
                    lambda x, W, b, v, c: sigmoid(v @ (W @ x + b) + c),
                    _("Your hidden units have no activation, so the two layers collapse into one."),
                )
            ],
            hints=[
                _("Which scores z give a probability below 0.5? Can this code produce one?"),
                _("ReLU belongs to the hidden units. The output's score goes straight into σ."),
            ],
        )
    ]


def problems() -> list[Problem]:
    p = float(sigmoid(0.5))
    return [
        Problem(
            "odd_or_even",
            100 * 22 / 597,
            wrong={
                100 * 51 / 597: _("That is logistic regression's error. Give the network's."),
                22 / 597: _("That is the share of mistakes. Give it in per cent."),
                22.0: _("That is the number of mistakes. Give it in per cent of the test images."),
            },
            tolerance=0.1,  # rounding may move an image or two across the boundary
        ),
        Problem(
            "parameters",
            20 * 101 + 10 * 21 + 3 * 11,
            wrong={
                2230: _("Every unit has a bias too, including those of the output layer."),
                2260: _("Every unit has a bias too, including those of the output layer."),
                2233: _("There is one bias for each unit, not one for each layer."),
            },
        ),
        Problem(
            "relu_forward",
            p,
            wrong={
                0.5: _(
                    "That is the output unit's score. One step remains to make it a probability."
                ),
                float(sigmoid(-1.5)): _("ReLU replaces a negative hidden score by 0."),
            },
        ),
        Problem(
            "relu_backward",
            -p / 2,
            wrong={
                p / 2: _("That is the unit's error. Multiply it by the weight's input, x₂."),
                -p: _("On its way back, the error is multiplied by the output weight v₂."),
                (1 - p) / 2: _("The output's error is p − y, and here the label is 0."),
            },
        ),
        Problem(
            "five_layers",
            0.5**5,
            wrong={
                0.25**5: _("Each layer multiplies by its weight as well as by its slope."),
                32.0: _("That is the value with ReLU. A sigmoid's slope is at most ¼."),
            },
        ),
    ]
