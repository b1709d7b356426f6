"""The answers to lesson 7's problems."""

import numpy as np

from helpers.exercises.exercise import Problem

_NOT_ROOTED = "That is the mean squared error. Take its square root."
_MEAN_ABSOLUTE = "That is the mean absolute error. The RMSE squares the residuals first."
PROBLEMS = [
    Problem("mass_rmse", 393.12, wrong={154_546.0: _NOT_ROOTED, 313.0: _MEAN_ABSOLUTE}),
    Problem(
        "reads_too_high",
        0.02275,
        wrong={
            0.0455: "That counts both tails. The question asks only about the high side.",
            0.025: "That is the tail beyond 1.96σ. Within 2σ lies 95.45% of the area.",
            0.2525: "The second number in N(0, 9) is the variance, not σ.",
        },
    ),
    Problem(
        "four_rmse",
        np.sqrt(30 / 4),
        wrong={
            30 / 4: _NOT_ROOTED,
            8 / 4: _MEAN_ABSOLUTE,
            np.sqrt(30): "Divide the sum of squares by n before you take the root.",
        },
    ),
    Problem(
        "four_point_line",
        (1.4, 0.5),
        wrong={(0.5, 1.4): "Give the slope first, and then the bias."},
    ),
    Problem(
        "unbiased_variance",
        72 / 8,
        wrong={
            72 / 12: "That is the maximum-likelihood estimate, which is biased.",
            72 / 11: "Dividing by n − 1 is right only when there are no features.",
            72 / 9: "The bias b is a fitted parameter too. Subtract one more.",
        },
    ),
    Problem(
        "two_instruments",
        11.0,
        wrong={
            12.5: "That is the plain mean. The better instrument should count for more.",
            35 / 3: "Weight each reading by 1 / σ², not by 1 / σ.",
        },
    ),
]
