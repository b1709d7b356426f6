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
    Problem(
        "true_of_least_squares",
        "BDE",
        choices=5,
        select_all=True,
        wrong={
            "A": "One large residual can balance many small ones on the other side of the line.",
            "B": "Look at the normal equation that belongs to the bias.",
            "C": "More data does not make noise Gaussian.",
            "D": "Divide the normal equation for the bias by n, and see what it says.",
            "E": "The new feature could be given the weight 0, which keeps the old RSS.",
        },
    ),
    Problem(
        "repairs_rss",
        22.0,
        wrong={
            22 / 5: "That is the mean squared error. The RSS is the sum.",
            65.2: "That predicts one mean for all five days. Each kind of day gets its own.",
        },
    ),
    Problem(
        "repairs_null_vector",
        (1, 1, -1),
        wrong={(1, -1, 0): "That changes the predictions. Every row times v must give 0."},
    ),
    Problem(
        "repairs_shortest",
        (-1.0, 5.0, 4.0),
        wrong={
            (3, 9, 0): "That is one solution, but adding a multiple of v makes it shorter.",
            (-3, 3, 6): "That makes (w₁, w₂) shortest. The bias counts in the length too.",
        },
    ),
    Problem(
        "repairs_derivative",
        np.exp(2) - 7,
        wrong={
            7 - np.exp(2): "That is for the log-likelihood. The loss has the opposite sign.",
            2 - 7: "The predicted mean is e to the power z, and not z itself.",
            1 - 7 / np.exp(2): "That is the derivative with respect to μ. The question asks for z.",
        },
    ),
    Problem(
        "repairs_weight",
        np.log(3),
        wrong={
            6.0: "That is the difference of the means. The score is the logarithm of the mean.",
            3.0: "That is e to the power w. Take its logarithm.",
            np.log(9): "That is the score of a weekend day, w + b. Subtract b.",
        },
    ),
    Problem(
        "repairs_family",
        3**2 / 2,
        wrong={
            9.0: "The Gaussian's exponent is divided by 2.",
            np.exp(3): "That is for the Poisson distribution. The question asks for the Gaussian.",
        },
    ),
]
