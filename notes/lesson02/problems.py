"""The answers to lesson 2's problems."""

import numpy as np

from helpers.exercises.exercise import Problem

_LOSS, _P = -np.log(0.9 * 0.8 * 0.6), 1 / (1 + np.exp(-1))
_FLOWERING = 1 / (1 + np.exp(-1.6))  # a fertilised plant's probability after one Newton step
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
            0.5 - 0.1 * _P: "The derivative along w is minus the residual times x. You left out x.",
            0.5 - 0.1 * 1 * 2: "The residual is y − p. You used the score in place of p.",
        },
    ),
    Problem(
        "reading_a_weight",
        "BD",
        choices=5,
        select_all=True,
        wrong={
            "A": "A weight adds to the log-odds, not to the probability.",
            "B": "The odds ratio is e to the power of the weight.",
            "C": "A p-value assumes that the true weight is 0. It is not the probability of that.",
            "D": "The interval reaches 1.96 standard errors to each side of the estimate.",
            "E": "A fitted weight shows an association, which need not be a cause.",
        },
    ),
    Problem(
        "plants_gradient",
        -4.0,
        wrong={
            4: "That is the sum of residual times x. The gradient has the opposite sign.",
            -4 / 14: "That is the mean over the points. The loss L is their sum.",
            -9: "The residual is y − p. You used the score in place of p.",
        },
    ),
    Problem(
        "plants_hessian",
        3.5,
        wrong={
            14: "You left out D. Each point counts p(1 − p) times.",
            2.5: "That counts only the fertilised plants. The bias's input is 1 for all 14.",
            7: "The entries of D are p(1 − p), not p.",
        },
    ),
    Problem(
        "plants_first_step",
        1.6,
        wrong={
            -1.6: "That step goes uphill. Subtract the gradient.",
            4: "That is a step against the gradient alone. Newton's method also uses the Hessian.",
        },
    ),
    Problem(
        "plants_second_step",
        1.6 + (0.9 - _FLOWERING) / (_FLOWERING * (1 - _FLOWERING)),
        wrong={
            1.6 + (0.9 - _FLOWERING) / 0.25: "The Hessian changes with p. Compute it again.",
            0.486: "That is the step. Add it to the old w.",
            np.log(9): "That is the best w, which two steps have not quite reached.",
        },
    ),
    Problem(
        "seeds_likelihood",
        1 / 8**3,
        wrong={
            1 / 8: "That is one seed's likelihood. Multiply all three.",
            3 / 8: "Likelihoods of independent observations multiply. You added them.",
        },
    ),
    Problem(
        "seeds_estimate",
        7,
        wrong={
            13 / 3: "That is the mean time. What is its likelihood, if one seed took 7 days?",
            26 / 3: "Twice the mean is a fair guess, but a smaller θ has a higher likelihood.",
        },
    ),
]
