"""The answers to lesson 2's problems."""

import numpy as np

from helpers.exercises.exercise import Problem

_LOSS, _P = -np.log(0.9 * 0.8 * 0.6), 1 / (1 + np.exp(-1))
PROBLEMS = [
    Problem(
        "flipper_odds_ratio",
        3.6506,
        wrong={
            1.1382: "That is the odds ratio for 1 mm. The question asks about 10 mm.",
            1.2949: ("That is the change in the log-odds. The odds change by e to that power."),
            11.382: "Odds ratios multiply: raise the ratio for one unit to a power.",
        },
    ),
    Problem(
        "log_loss",
        _LOSS,
        wrong={
            0.432: "That is the likelihood. The loss is minus its logarithm.",
            -_LOSS: "That is the log-likelihood. The loss has the opposite sign.",
            _LOSS / 3: "That is the mean over the points. The loss L is their sum.",
            -np.log(0.9 * 0.2 * 0.6): "For a label of 0, use the probability 1 − p.",
            _LOSS / np.log(10): "Use the natural logarithm, not the one to base 10.",
        },
    ),
    Problem(
        "three_hours",
        np.exp(1.2),
        wrong={
            1.2: "That is the change in the log-odds. The odds change by e to that power.",
            np.exp(0.4): ("That is the odds ratio for one hour. The question asks about three."),
            3 * np.exp(0.4): ("Odds ratios multiply: raise the ratio for one unit to a power."),
        },
    ),
    Problem(
        "scoring_chance",
        4 / 10,
        wrong={
            10 / 4: "That is the mean number of throws, which estimates 1 / p.",
            np.mean(1 / np.array([3, 1, 4, 2])): (
                "You averaged one estimate for each round. Maximise the likelihood of all "
                "the rounds together."
            ),
        },
    ),
    Problem(
        "new_weight",
        0.5 - 0.1 * _P * 2,
        wrong={
            0.5 + 0.1 * _P * 2: "That step goes uphill. Subtract the gradient.",
            0.5 - 0.1 * _P: ("The slope along w is minus the residual times x. You left out x."),
            0.5 - 0.1 * 1 * 2: "The residual is y − p. You used the score in place of p.",
        },
    ),
]
