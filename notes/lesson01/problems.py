"""The answers to lesson 1's problems."""

import numpy as np

from helpers.exercises.exercise import Problem
from helpers.models import sigmoid

_ACCURACY = "That is the accuracy, which also counts the true negatives."
_RECALL = "That is the recall, or sensitivity. Divide by all the cases called positive."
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
]
