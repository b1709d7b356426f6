"""Lesson 1's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _
from helpers.models import sigmoid


def recall_of(predicted: np.ndarray, y: np.ndarray) -> float:
    predictions_for_the_ill = predicted[y == 1]
    return np.mean(predictions_for_the_ill)


def _labels_as_positions(predicted: np.ndarray, y: np.ndarray) -> float:
    predictions_for_the_ill = predicted[y]
    return np.mean(predictions_for_the_ill)


def _random_labels(rng: np.random.Generator) -> tuple:
    predicted, y = rng.integers(2, size=(2, rng.integers(5, 15)))
    predicted[rng.integers(len(y))] = y[rng.integers(len(y))] = 1
    return predicted, y


def bugs() -> list[Exercise]:
    return [
        Exercise(
            recall_of,
            starter=_labels_as_positions,
            cases=[
                (np.array([1, 1, 0, 0, 0]), np.array([1, 0, 1, 1, 0])),
                (np.array([0, 0, 1, 1, 1, 1, 1]), np.array([0, 1, 1, 1, 1, 0, 0])),
            ],
            random_case=_random_labels,
            vary=False,
            mistakes=[
                Mistake(
                    lambda predicted, y: recall_of(y, predicted),
                    _("That is the precision. Recall divides by the number of real positives."),
                ),
                Mistake(
                    lambda predicted, y: np.mean(predicted == y),
                    _("That is the accuracy, which also counts the true negatives."),
                ),
            ],
            hints=[
                _("Print `predictions_for_the_ill`. How many entries should it have?"),
                _(
                    "An array of integers in square brackets picks positions, here 0 and 1 again "
                    "and again. To select by a condition, use an array of True and False."
                ),
            ],
        )
    ]


def problems() -> list[Problem]:
    accuracy = _("That is the accuracy, which also counts the true negatives.")
    recall = _("That is the recall, or sensitivity. Divide by all the cases called positive.")
    return [
        Problem("bill_precision", 67 / 85, wrong={67 / 68: recall, 200 / 219: accuracy}),
        Problem(
            "probability",
            float(sigmoid(-1.5)),
            wrong={
                -1.5: _("That is the score. Now apply the sigmoid."),
                float(sigmoid(1.5)): _("That is the probability of y = 0. Check the sign of z."),
                float(sigmoid(-2.5)): _("Your score leaves out the bias."),
                np.exp(-1.5): _("Those are the odds. The probability is odds / (1 + odds)."),
            },
        ),
        Problem(
            "fraud_f1",
            2 * 0.8 * 0.4 / (0.8 + 0.4),
            wrong={
                0.6: _(
                    "That is the ordinary mean of precision and recall. F1 is the harmonic mean."
                ),
                0.8 * 0.4 / (0.8 + 0.4): _("You left out the factor 2."),
                0.965: accuracy,
            },
        ),
        Problem(
            "spam_auc",
            9 / 12,
            wrong={
                3 / 12: _("That is the share of the pairs that are in the wrong order."),
                5 / 7: _("That is the accuracy at one threshold. AUC compares pairs of cases."),
            },
        ),
        Problem(
            "boundary_shift",
            np.log(9) / 5,
            wrong={
                np.log(9): _("That is the change in the score. Divide it by the length of w."),
                -np.log(9) / 5: _("That is the signed distance. Give its size, without the sign."),
                np.log(10) / 5: _("The boundary is at the log-odds of t, not at log t."),
            },
        ),
        Problem(
            "ill_if_positive",
            0.018 / (0.018 + 0.049),
            wrong={
                0.9: recall,
                0.9 / 0.95: _("That holds for equally common classes. Here only 2% are ill."),
                0.018: _(
                    "That is the share who are ill and test positive. Divide by all positives."
                ),
            },
        ),
    ]
