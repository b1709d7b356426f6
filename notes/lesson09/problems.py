"""Lesson 9's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _


def spam_log_odds(x: np.ndarray, theta0: np.ndarray, theta1: np.ndarray, prior: float) -> float:
    log_p1 = np.sum(x * np.log(theta1) + (1 - x) * np.log(1 - theta1))
    log_p0 = np.sum(x * np.log(theta0) + (1 - x) * np.log(1 - theta0))
    return log_p1 - log_p0 + np.log(prior / (1 - prior))


def _present_words_only(
    x: np.ndarray, theta0: np.ndarray, theta1: np.ndarray, prior: float
) -> float:
    log_p1 = np.sum(x * np.log(theta1))
    log_p0 = np.sum(x * np.log(theta0))
    return log_p1 - log_p0 + np.log(prior / (1 - prior))


def bugs() -> list[Exercise]:
    theta0, theta1 = np.array([0.1, 0.5, 0.3]), np.array([0.6, 0.2, 0.9])
    return [
        Exercise(
            spam_log_odds,
            starter=_present_words_only,
            cases=[
                (np.array([1, 0]), theta0[:2], theta1[:2], 0.4),
                (np.array([0, 0, 0]), theta0, theta1, 0.7),
                (np.array([0, 1, 1]), theta0, theta1, 0.2),
            ],
            mistakes=[
                Mistake(
                    lambda x, theta0, theta1, prior: spam_log_odds(x, theta0, theta1, 0.5),
                    _("You leave out the prior, which treats every class as equally common."),
                )
            ],
            hints=[
                _("In the lesson's table, what factor does a word give when it is absent?"),
                _("An absent word has x = 0 and the probability 1 − θ. Add its logarithm too."),
            ],
        )
    ]


def problems() -> list[Problem]:
    no_prior = _("You leave out the prior, which treats every class as equally common.")
    return [
        Problem(
            "island_chinstrap",
            0.5803,
            wrong={
                0.8486: _("That uses the table's prior. Replace it with the island's."),
                0.3837: _("You added the island's prior, but the table's is still in the score."),
                0.9256: no_prior,
            },
        ),
        Problem(
            "faulty_motor",
            0.012 / (0.012 + 0.0294),
            wrong={
                0.6 / 0.63: no_prior,
                0.012: _("That is prior times density. Divide it by the total of both classes."),
                0.012 / 0.0294: _("Those are the odds. The question asks for the probability."),
            },
        ),
        Problem(
            "boundary",
            4 + np.log(4),
            wrong={
                4.0: no_prior,
                4 - np.log(4): _("Your prior is upside down: it favours the rarer class."),
                -4 - np.log(4): _("That is the bias b. The boundary is where wx + b = 0."),
            },
        ),
        Problem(
            "lda_weights",
            (2.0, -1.0),
            wrong={
                (6.0, 3.0): _(
                    "You multiply by the covariance matrix, where its inverse is needed."
                ),
                (6.0, -3.0): _("To invert the matrix, you must also divide by its determinant."),
                (1.5, 0.0): _("That ignores the covariance of the features, as naive Bayes does."),
                (-2.0, 1.0): _("The classes are swapped. A positive score should mean class 1."),
            },
        ),
        Problem(
            "flu",
            0.028 / (0.028 + 0.6 * 27 / 196),
            wrong={
                0.0: _("One count is zero. Laplace smoothing adds 1 to it, and 2 to the total."),
                0.07 / (0.07 + 27 / 196): no_prior,
                0.28 / (0.28 + 0.6 * 3 / 14): _("Having no cough is evidence too. Add its factor."),
            },
        ),
        Problem(
            "qda_parameters",
            131,
            wrong={
                221: _("A covariance matrix is symmetric, so count each pair of features once."),
                76: _("That is LDA's count. QDA has a covariance matrix for each class."),
                130: _("The priors count as one number, since the two add up to 1."),
                132: _("The priors count as one number, since the two add up to 1."),
            },
        ),
    ]
