"""The answers to the review's exam."""

import numpy as np

from helpers.exercises.exercise import Problem
from helpers.models import sigmoid


def _entropy(p: float) -> float:
    return -p * np.log(p) - (1 - p) * np.log(1 - p)


PROBLEMS = [
    Problem(
        "cut_from_two_points",
        8.0,
        {
            8.5: "The log-odds is a straight line in x, but the probability is not.",
            6.0: "That is the boundary for the threshold ½.",
        },
    ),
    Problem(
        "weld_accuracy",
        440 / 500,
        {
            480 / 500: "You counted only the misses. The false alarms are mistakes too.",
            460 / 500: "You counted only the false alarms. The misses are mistakes too.",
        },
    ),
    Problem(
        "repeated_negatives",
        "BCE",
        {
            "A": "The false positives multiply, and the true positives do not.",
            "B": "The recall does not involve the negative cases.",
            "C": "Every pair of a positive and a negative case is repeated equally often.",
            "D": "The negative cases now count for more in the accuracy.",
            "E": "The false positives and the true negatives grow by the same factor.",
        },
        choices=5,
        select_all=True,
    ),
    Problem(
        "new_probability",
        4 / (4 + np.e),
        {0.8 / np.e: "The odds ratio multiplies the odds, not the probability."},
    ),
    Problem(
        "flower_estimate",
        50 / 200,
        {
            np.sqrt(0.12): "That uses only the share of red flowers. Use all three counts.",
            0.75: "That is 1 − θ.",
        },
    ),
    Problem(
        "largest_learning_rate",
        2 / 5,
        {
            0.2: (
                "That rate lands on the minimum. A larger one overshoots, but may still get closer."
            ),
            0.8: "Differentiating the square brings a factor of 2.",
        },
    ),
    Problem(
        "least_information",
        3 - 1.2,
        {
            1.2: "That limits the uncertainty that is left. How much has been removed?",
            np.log(8) - 1.2: "The loss is in bits, so take the entropy in bits too.",
        },
    ),
    Problem(
        "flipped_floor",
        _entropy(0.15),
        {
            _entropy(0.15) / np.log(2): "That is in bits. Use natural logarithms.",
            -np.log(0.85): (
                "That is the loss on a label that was not flipped. Average over both cases."
            ),
        },
    ),
    Problem(
        "still_separable",
        "ACD",
        {
            "A": "Try the old boundary on the points that are left.",
            "B": "The classes may differ in that feature alone.",
            "C": "The new feature can be given the weight 0.",
            "D": "Other weights and another bias can undo a shift and a change of scale.",
            "E": "A sample can be separable although the classes overlap.",
        },
        choices=5,
        select_all=True,
    ),
    Problem(
        "longest_weights",
        np.sqrt(25 * np.log(2)),
        {
            25 * np.log(2): "That limits the squared length. Take the square root.",
            np.sqrt(12.5 * np.log(2)): "The penalty has λ/2 in front, not λ.",
            np.sqrt(0.5 * np.log(2)): "L is the summed loss, not the mean.",
        },
    ),
    Problem(
        "one_bad_forecast",
        0.6**10 / 0.95**9,
        {0.6**10: "Model B also has a loss at the other nine points."},
    ),
    Problem(
        "raised_logit",
        np.e**2 / (9 + np.e**2),
        {
            0.1 * np.e**2: "The three numbers no longer add up to 1. Divide by their total.",
            0.2 / 1.1: "Adding 2 to a score multiplies its exponential by e², not by 2.",
        },
    ),
    Problem(
        "best_log_likelihood",
        -20 * np.log(4.5 * np.pi) - 20,
        {
            -20 * np.log(4.5 * np.pi): "You left out the term with the squared residuals.",
            20 * np.log(4.5 * np.pi) + 20: "That is the loss, which is minus the log-likelihood.",
        },
    ),
    Problem(
        "rescaled_targets",
        "AD",
        {
            "A": "The targets now change 10 times as much for each unit of x.",
            "B": "The old bias is multiplied by 10 as well.",
            "C": "A variance is a mean of squares.",
            "D": "The line moves with the targets, so each residual is multiplied by 10.",
        },
        choices=4,
        select_all=True,
    ),
    Problem(
        "best_shrinkage",
        4 / 7,
        {
            1.0: "That has no bias, but a smaller c has less variance.",
            4 / 13: "3 is already the variance. Do not square it.",
        },
    ),
    Problem(
        "three_folds",
        58.5 / 3,
        {
            26 / 3: "That is the training error. Predict each point from the other two.",
            58.5: "That is the sum. Take the mean.",
        },
    ),
    Problem(
        "two_symptoms",
        4 / 5,
        {
            0.5: "Each of the two probabilities contains the prior, so you counted it twice.",
            0.24: "Both symptoms point to the disease. Work with the odds.",
            4.0: "Those are the odds. Turn them into a probability.",
        },
    ),
    Problem(
        "five_point_lda",
        sigmoid(7.5 / 3.2 + np.log(2 / 3)),
        {
            sigmoid(7.5 / 3.2): (
                "The classes are not equally common. Add the log of the prior odds."
            ),
            sigmoid(7.5 * 3 / 16 + np.log(2 / 3)): (
                "The course's pooled variance divides by n, not by n − 2."
            ),
        },
    ),
    Problem(
        "same_network",
        "AC",
        {
            "A": "Doubling a ReLU's input doubles its output.",
            "B": "Try it on a point where the unit's input is 1.",
            "C": "The two copies always have the same output.",
            "D": "That keeps the decision boundary, but not the probabilities.",
        },
        choices=4,
        select_all=True,
    ),
    Problem(
        "waiting_loss",
        6 + 12 / np.e,
        {4 + 12 / np.e: "You left out log m, which comes from the factor 1/m."},
    ),
    Problem(
        "waiting_step",
        0.25,
        {
            1.0: "That is a step on the summed loss. Divide by the four points.",
            -0.25: "Descent subtracts the derivative.",
            0.3: "That is the new bias. For w, multiply each derivative by x.",
        },
    ),
    Problem(
        "waiting_weight",
        np.log(6),
        {
            np.log(3): "That treats the last caller as answered after exactly 8 minutes.",
            np.log(12): "That is the night's score, w + b.",
            10.0: "The score is the logarithm of the mean, not the mean.",
        },
    ),
    Problem(
        "waiting_prior",
        np.sqrt(np.log(2) / 2),
        {
            np.log(2) / 2: "That is the prior's variance. Take the square root.",
            2 / np.log(2): "That is λ, which is 1 over the prior's variance.",
        },
    ),
    Problem(
        "waiting_boundary",
        2.4 * np.log(6),
        {
            7.0: (
                "The midpoint of the means is right for Gaussians with one variance, but not here."
            )
        },
    ),
    Problem(
        "reminder_bias", np.log(2 / 3), {0.4: "That is the probability. The bias is its log-odds."}
    ),
    Problem(
        "reminder_gap",
        (_entropy(0.4) - _entropy(0.2)) / 2,
        {
            _entropy(0.4): "That is the model's loss. The floor is not 0.",
            (_entropy(0.4) + _entropy(0.2)) / 2: (
                "That is the floor. Subtract it from the model's loss."
            ),
        },
    ),
    Problem(
        "reminder_naive",
        160 / 400,
        {0.2: "That is the true share. Naive Bayes looks at one feature at a time."},
    ),
    Problem(
        "reminder_product",
        -2 * np.log(6),
        {
            -np.log(6): "In the last row, the product must cancel both of the other weights.",
            -0.8: "The weights add up to the log-odds, not to the probability.",
        },
    ),
    Problem(
        "reminder_derivative",
        (sigmoid(1) - 0.6) / 2,
        {
            (sigmoid(1) - 0.6) * 2: (
                "That is the mean within one row, which holds a quarter of the readers."
            ),
            (sigmoid(1) - 0.6) / 4: "Multiply by the unit's weight in the score as well.",
        },
    ),
]

RETIRED = [
    "probability",
    "precision",
    "auc",
    "rate",
    "updates",
    "kl",
    "penalised_step",
    "slope_ratio",
    "softmax_loss",
    "slope",
    "laplace_constant",
    "map_slope",
    "chosen_penalty",
    "expected_error",
    "lda_boundary",
    "spam",
    "parameters",
    "backpropagation",
]
