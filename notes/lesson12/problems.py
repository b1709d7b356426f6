"""Notebook 12's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _


def standardise_test_rows(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    centre = train.mean(axis=0)
    spread = train.std(axis=0)
    return (test - centre) / spread


def _by_their_own_statistics(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    centre = test.mean(axis=0)
    spread = test.std(axis=0)
    return (test - centre) / spread


def bugs() -> list[Exercise]:
    rows = np.array([[1.0, 20], [3, 50], [8, 30], [4, 70], [9, 10], [6, 90], [2, 40]])
    return [
        Exercise(
            standardise_test_rows,
            starter=_by_their_own_statistics,
            cases=[(rows[:3, :1], rows[3:5, :1]), (rows[:4], rows[4:])],
            mistakes=[
                Mistake(
                    lambda train, test: (test - train.mean(axis=0)) / test.std(axis=0),
                    _("The centre is right now. The spread must come from the training rows too."),
                ),
                Mistake(
                    lambda train, test: standardise_test_rows(np.vstack([train, test]), test),
                    _("You use all the rows. The scale must come from the training rows."),
                ),
            ],
            hints=[
                _("Whatever rows this function gets, what is the mean of its result?"),
                _("A value of 0 must mean the same bill as it did in training."),
            ],
        )
    ]


def problems() -> list[Problem]:
    return [
        Problem(
            "C",
            1 / 20,
            wrong={20.0: _("`C` is the inverse of λ: a small `C` is a strong penalty.")},
        ),
        Problem(
            "alpha",
            20 / (2 * 50),
            wrong={
                20.0: _("That is right for `Ridge`. `Lasso` divides the squared errors by 2n."),
                20 / 50: _("`Lasso` divides the squared errors by 2n, not by n."),
            },
        ),
        Problem(
            "lowest_loss",
            np.log(np.e + 9) - 1,
            wrong={
                0.0: _("The loss applies a second softmax, to numbers between 0 and 1."),
                np.log(10): _("That is the loss of guessing. Training can do somewhat better."),
                np.e / (np.e + 9): _(
                    "That is the true class's probability. Take minus its logarithm."
                ),
            },
        ),
    ]
