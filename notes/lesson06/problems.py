"""The answers to lesson 6's problems."""

import numpy as np

from helpers.exercises.exercise import Problem

PROBLEMS = [
    Problem(
        "iris_probability",
        0.5780,
        wrong={0.4196: "That is the second most likely species."},
    ),
    Problem(
        "second_class",
        1 / (np.exp(2) + 1 + np.exp(-2)),
        wrong={
            1 / 3: "Exponentiate the logits before you divide by their total.",
            1 / (1 + np.exp(-1)): "That is the sigmoid of one logit. Softmax uses all three.",
        },
    ),
    Problem(
        "stored_numbers",
        5 * 21,
        wrong={
            100: "Each class also has a bias.",
            101: "Each class has a bias of its own.",
            84: "That is how many remain when one class is fixed at zero.",
        },
    ),
    Problem(
        "boundary",
        2.0,
        wrong={
            -1.0: "That is the boundary between classes 1 and 2.",
            0.5: "Classes 1 and 3 tie there, but class 2 is higher than both.",
        },
    ),
    Problem(
        "car_against_bus",
        np.exp(1.2 - 0.9),
        wrong={
            np.exp(1.2): "That compares the car with walking, the reference class.",
            0.3: "That is the change in the log-odds. The odds change by e to that power.",
        },
    ),
    Problem(
        "slope",
        (0.3 - 1) * 3,
        wrong={
            2.1: "The sign is flipped. The slope uses the probability minus the label.",
            -0.7: "That is the slope along the score. Multiply it by the feature.",
            0.9: "This is the true class, so its label is 1, not 0.",
        },
    ),
    Problem(
        "first_loss",
        np.log(10),
        wrong={
            0.1: "That is the true class's probability. Take minus its logarithm.",
            np.log(2): "That would be right for two classes.",
            1.0: "Use the natural logarithm, not the one to base 10.",
        },
    ),
]
