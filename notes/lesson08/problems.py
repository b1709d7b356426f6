"""The answers to lesson 8's problems."""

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
        "difference_variance",
        4.0 - 2 * 3 + 9,
        wrong={
            13.0: "You left out the covariance, which counts twice.",
            10.0: "The covariance counts twice, as Σ₁₂ and as Σ₂₁.",
            19.0: "For a difference, v = (1, −1), so the covariance is subtracted.",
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
        wrong={0: "The square has the slope 2(w − c), so the lasso subtracts λ / 2."},
    ),
]
