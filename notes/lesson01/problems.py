"""The answers to lesson 1's problems."""

import numpy as np

from helpers.exercises.exercise import Problem
from helpers.models import sigmoid

_ACCURACY = "That is the accuracy, which also counts the true negatives."
_RECALL = "That is the recall, or sensitivity. Divide by all the cases called positive."
_EQUAL_PRIORS = "That holds for equally common classes. Here only a quarter are ill."
PROBLEMS = [
    Problem("bill_precision", 67 / 85, wrong={67 / 68: _RECALL, 200 / 219: _ACCURACY}),
    Problem(
        "probability",
        float(sigmoid(-1.5)),
        wrong={
            -1.5: "That is the score. Now apply the sigmoid.",
            float(sigmoid(1.5)): "That is the probability of y = 0. Check the sign of z.",
            float(sigmoid(-2.5)): "Your score leaves out the bias.",
            np.exp(-1.5): "Those are the odds. The probability is odds / (1 + odds).",
        },
    ),
    Problem(
        "fraud_f1",
        2 * 0.8 * 0.4 / (0.8 + 0.4),
        wrong={
            0.6: ("That is the ordinary mean of precision and recall. F1 is the harmonic mean."),
            0.8 * 0.4 / (0.8 + 0.4): "You left out the factor 2.",
            0.965: _ACCURACY,
        },
    ),
    Problem(
        "spam_auc",
        9 / 12,
        wrong={
            3 / 12: "That is the share of the pairs that are in the wrong order.",
            5 / 7: "That is the accuracy at one threshold. AUC compares pairs of cases.",
        },
    ),
    Problem(
        "boundary_shift",
        np.log(9) / 5,
        wrong={
            np.log(9): "That is the change in the score. Divide it by the length of w.",
            -np.log(9) / 5: "That is the signed distance. Give its size, without the sign.",
            np.log(10) / 5: "The boundary is at the log-odds of t, not at log t.",
        },
    ),
    Problem(
        "ill_if_positive",
        0.018 / (0.018 + 0.049),
        wrong={
            0.9: _RECALL,
            0.9 / 0.95: "That holds for equally common classes. Here only 2% are ill.",
            0.018: ("That is the share who are ill and test positive. Divide by all positives."),
        },
    ),
    Problem(
        "tripled_weights",
        "ACD",
        choices=5,
        select_all=True,
        wrong={
            "A": "The boundary is where the score is 0, and three times 0 is still 0.",
            "B": "The probability is the sigmoid of the score, and the scores have changed.",
            "C": "At the threshold ½, a prediction depends only on the sign of the score.",
            "D": "AUC depends only on the order of the scores.",
            "E": "The threshold 0.9 is a score of 2.2. Can tripling take a score past that?",
        },
    ),
    Problem(
        "blood_test_error",
        0.25 * 0.36 + 0.75 * 0.16,
        wrong={
            0.36 + 0.16: "Each area is a share of one class. Multiply it by that class's prior.",
            (0.36 + 0.16) / 2: _EQUAL_PRIORS,
            0.75 * 0.36 + 0.25 * 0.16: "You swapped the priors. The ill are the quarter.",
        },
    ),
    Problem(
        "blood_test_probability",
        0.3 / (0.3 + 0.6),
        wrong={
            0.6: _EQUAL_PRIORS,
            0.3 / 0.6: "Those are the odds. The probability is odds / (1 + odds).",
            0.3: "That is the height of g₁. Divide it by the sum of the two heights.",
        },
    ),
    Problem("blood_test_cut", 0.75, wrong={0.5: _EQUAL_PRIORS}),
    Problem(
        "blood_test_least_error",
        0.375 / 2,
        wrong={
            0.375: "That is the triangle's height. The error rate is its area.",
            0.25: "Calling everyone healthy has that error rate. The best rule does better.",
        },
    ),
    Problem(
        "blood_test_bayes_risk",
        7 * 0.25 * 0.3**2 + 0.75 * 0.7**2,
        wrong={
            0.3: "That is where the best rule cuts. Now find that rule's expected cost.",
            0.25 * 0.3**2 + 0.75 * 0.7**2: "That is the rule's error rate. Each miss costs 7.",
            7 * 0.25 * 0.75**2 + 0.75 * 0.25**2: (
                "That is the risk of the rule from part (c). With these costs, another is better."
            ),
        },
    ),
]
