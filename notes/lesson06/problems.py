"""Lesson 6's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _


def one_hot(labels: np.ndarray, K: int) -> np.ndarray:
    rows = np.zeros((len(labels), K))
    for i, label in enumerate(labels):
        rows[i, label] = 1
    return rows


def _counting_from_one(labels: np.ndarray, K: int) -> np.ndarray:
    rows = np.zeros((len(labels), K))
    for i, label in enumerate(labels):
        rows[i, label - 1] = 1
    return rows


def bugs() -> list[Exercise]:
    return [
        Exercise(
            one_hot,
            starter=_counting_from_one,
            cases=[(np.array([2, 0]), 3), (np.array([1, 0, 0, 3, 1, 2]), 5)],
            mistakes=[
                Mistake(
                    lambda labels, K: one_hot(np.maximum(labels - 1, 0), K),
                    _("Classes 0 and 1 now share a column. Each class needs its own."),
                )
            ],
            hints=[
                _("Try it on the labels 0, 1 and 2, and look at where each 1 lands."),
                _("The lesson counts classes from 1, but Python from 0. Which column is −1?"),
            ],
        )
    ]


def problems() -> list[Problem]:
    return [
        Problem(
            "iris_probability",
            0.5780,
            wrong={0.4196: _("That is the second most likely species.")},
        ),
        Problem(
            "second_class",
            1 / (np.exp(2) + 1 + np.exp(-2)),
            wrong={
                1 / 3: _("Exponentiate the logits before you divide by their total."),
                1 / (1 + np.exp(-1)): _(
                    "That is the sigmoid of one logit. Softmax uses all three."
                ),
            },
        ),
        Problem(
            "stored_numbers",
            5 * 21,
            wrong={
                100: _("Each class also has a bias."),
                101: _("Each class has a bias of its own."),
                84: _("That is how many remain when one class is fixed at zero."),
            },
        ),
        Problem(
            "boundary",
            2.0,
            wrong={
                -1.0: _("That is the boundary between classes 1 and 2."),
                0.5: _("Classes 1 and 3 tie there, but class 2 is higher than both."),
            },
        ),
        Problem(
            "car_against_bus",
            np.exp(1.2 - 0.9),
            wrong={
                np.exp(1.2): _("That compares the car with walking, the reference class."),
                0.3: _("That is the change in the log-odds. The odds change by e to that power."),
            },
        ),
        Problem(
            "slope",
            (0.3 - 1) * 3,
            wrong={
                2.1: _("The sign is flipped. The slope uses the probability minus the label."),
                -0.7: _("That is the slope along the score. Multiply it by the feature."),
                0.9: _("This is the true class, so its label is 1, not 0."),
            },
        ),
        Problem(
            "first_loss",
            np.log(10),
            wrong={
                0.1: _("That is the true class's probability. Take minus its logarithm."),
                np.log(2): _("That would be right for two classes."),
                1.0: _("Use the natural logarithm, not the one to base 10."),
            },
        ),
    ]
