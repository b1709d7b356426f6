"""The answers to lesson 12's problems."""

import numpy as np

from helpers.exercises.exercise import Problem

PROBLEMS = [
    Problem(
        "C",
        1 / 20,
        wrong={20.0: "`C` is the inverse of λ: a small `C` is a strong penalty."},
    ),
    Problem(
        "alpha",
        20 / (2 * 50),
        wrong={
            20.0: "That is right for `Ridge`. `Lasso` divides the squared errors by 2n.",
            20 / 50: "`Lasso` divides the squared errors by 2n, not by n.",
        },
    ),
    Problem(
        "lowest_loss",
        np.log(np.e + 9) - 1,
        wrong={
            0.0: "The loss applies a second softmax, to numbers between 0 and 1.",
            np.log(10): "That is the loss of guessing. Training can do somewhat better.",
            np.e / (np.e + 9): ("That is the true class's probability. Take minus its logarithm."),
        },
    ),
]
