"""The answers to the numerical questions of the review's exam."""

import numpy as np

from helpers.exercises.exercise import Problem

PROBLEMS = [
    Problem(
        "probability",
        1 / (1 + np.exp(-1)),
        {1.0: "That is the score. Put it through the sigmoid."},
    ),
    Problem(
        "precision",
        30 / 90,
        {30 / 40: "That is the recall. Precision divides by those predicted ill."},
    ),
    Problem("auc", 5 / 6, {4 / 5: "That is the best accuracy. The AUC counts pairs of points."}),
    Problem(
        "new_probability",
        4 / (4 + np.e),
        {0.8 / np.e: "The odds ratio multiplies the odds, not the probability."},
    ),
    Problem("rate", 3.0, {9.0: "That is the total. Divide by the number of hours."}),
    Problem("updates", 750, {150: "That is for one epoch."}),
    Problem(
        "kl",
        0.25,
        {
            1.75: "That is the cross-entropy. Subtract the entropy.",
            0.25 * np.log(2): "That is in nats. Use logarithms to base 2.",
        },
    ),
    Problem(
        "penalised_step",
        2.5,
        {
            3.1: "You left out the slope of the penalty.",
            1.9: "The slope of (λ/2)w² is λw, not 2λw.",
        },
    ),
    Problem(
        "slope_ratio",
        1 / (0.01 * 0.99),
        {0.01 * 0.99: "That is the ratio the other way round."},
    ),
    Problem(
        "softmax_loss",
        np.log(1 + np.e + np.e**2),
        {
            1 / (1 + np.e + np.e**2): (
                "That is the true class's probability. Take minus its logarithm."
            )
        },
    ),
    Problem(
        "slope",
        29 / 14,
        {2.5: "That line has a bias. This one must pass through the origin."},
    ),
    Problem("laplace_constant", 4.0, {10.0: "That is the mean, which belongs to Gaussian noise."}),
    Problem(
        "map_slope",
        29 / 30,
        {29 / 18: "λ is a ratio of variances. Square the standard deviations."},
    ),
    Problem(
        "chosen_penalty",
        1.0,
        {
            10.0: "That has the lowest test error, which must not guide the choice.",
            0.01: "The training error always favours the weakest penalty.",
        },
    ),
    Problem("expected_error", 1.61, {0.61: "Add the variance of the noise."}),
    Problem(
        "lda_boundary",
        3 + np.log(3),
        {
            3.0: "That would be right for equally common classes.",
            3 - np.log(3): "The common class should get more room, not less.",
        },
    ),
    Problem(
        "spam",
        10 / 13,
        {
            1.0: "That is the answer without smoothing.",
            20 / 23: "Multiply each class's probability of the word by its prior.",
        },
    ),
    Problem("parameters", 2410, {2368: "Each hidden unit and each output also has a bias."}),
    Problem(
        "backpropagation",
        -1.5 / (1 + np.e),
        {-6 / (1 + np.e): "You left out the hidden unit's slope, h(1 − h)."},
    ),
]
