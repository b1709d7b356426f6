"""The answers to lesson 8's problems."""

import math

from helpers.exercises.exercise import Problem

PROBLEMS = [
    Problem(
        "economy_penalty",
        0.001,
        wrong={
            0: (
                "That is the λ with the lowest training error. Judge each fit on the year left out."
            )
        },
    ),
    Problem(
        "one_weight",
        12 / (5 + 3),
        wrong={
            12 / 5: "That is least squares. Add λ to the denominator.",
            12 / (5 + 6): (
                "The penalty belongs to the sum of squares, so λ is added once, not n times."
            ),
        },
    ),
    Problem(
        "difference_variance",
        4.0 - 2 * 3 + 9,
        wrong={
            13.0: "You left out the covariance, which counts twice.",
            10.0: "The covariance counts twice, as Σ₁₂ and as Σ₂₁.",
            19.0: "For a difference, v = (1, −1), so the covariance is subtracted.",
        },
    ),
    Problem(
        "points_needed",
        36,
        wrong={
            18: "λ is the ratio of the variances, not of the standard deviations.",
            4: "That is λ. Now solve n / (n + λ) = 0.9.",
        },
    ),
    Problem(
        "table_penalty",
        1.0,
        wrong={
            0.01: (
                "That is the λ with the lowest training error, which always favours no penalty."
            ),
            0.1: (
                "That is the λ with the lowest test error. The test set must not make the choice."
            ),
        },
    ),
    Problem(
        "number_of_fits",
        6 * 5 + 1,
        wrong={
            30: "Count the final fit on all the training data too.",
            7: "Each λ needs one fit for every fold.",
        },
    ),
    Problem(
        "expected_error",
        (3 - 5) ** 2 + 0.5 + 1,
        wrong={
            3.5: "Square the bias before you add it.",
            4.5: "A new measurement has noise of its own. Add σ².",
        },
    ),
    Problem(
        "lasso_weight",
        -2 + 3 / 2,
        wrong={0: "The square has the derivative 2(w − c), so the lasso subtracts λ / 2."},
    ),
    Problem(
        "larger_penalty",
        "AC",
        choices=5,
        select_all=True,
        wrong={
            "A": "A stronger penalty gives up some fit to the training set, and never gains any.",
            "B": "Only the length of the weights must fall. One weight can grow as others shrink.",
            "C": "The penalty is on the length of the weights, so a stronger one cannot raise it.",
            "D": "Too large a λ underfits, and then the validation error rises.",
            "E": "That is what the lasso does. Ridge only brings the weights near 0.",
        },
    ),
    Problem(
        "coin_arg_max",
        (0.8, 0.8**4 * 0.2),
        wrong={
            (0.8**4 * 0.2, 0.8): "Give the arg max, which is a value of θ, first.",
            (0.8, 5 * 0.8**4 * 0.2): "That counts all five orders of the tosses. You saw only one.",
        },
    ),
    Problem(
        "coin_posterior",
        (7, 4),
        wrong={
            (6, 3): "Those are the exponents. Each parameter is its exponent plus 1.",
            (7, 8): "Add the number of tails to β, not the number of tosses.",
        },
    ),
    Problem(
        "coin_map",
        6 / 9,
        wrong={
            4 / 5: "That is the maximum-likelihood estimate. Include the prior.",
            7
            / 11: "That is the posterior's mean. For its mode, use the exponents, α − 1 and β − 1.",
        },
    ),
    Problem(
        "coin_smoothing",
        (2, 2),
        wrong={(1, 1): "Beta(1, 1) is flat, so its MAP estimate is h / n, with nothing added."},
    ),
    Problem(
        "coin_lasso",
        (4 - 0.5) / 5,
        wrong={
            (4 + 0.5) / 5: "The penalty pulls w towards 0, so θ must move towards ½.",
            (4 - 0.25) / 5: "This loss is not a square, so there is no factor 2 to divide λ by.",
            math.log(0.7 / 0.3): "That is w. The question asks for θ.",
        },
    ),
    Problem(
        "coin_exactly_fair",
        4 - 5 / 2,
        wrong={
            3.0: "At w = 0 the derivative of the loss is n / 2 − h. Compare λ with its size.",
            4.0: "A fair coin has w = 0, which means θ = ½ and not θ = 0.",
        },
    ),
]
