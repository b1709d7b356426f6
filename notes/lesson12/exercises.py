"""The find-the-bug task of the notebook on libraries."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake


def standardise_test_rows(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    centre = train.mean(axis=0)
    spread = train.std(axis=0)
    return (test - centre) / spread


def _by_their_own_statistics(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    centre = test.mean(axis=0)
    spread = test.std(axis=0)
    return (test - centre) / spread


_ROWS = np.array([[1.0, 20], [3, 50], [8, 30], [4, 70], [9, 10], [6, 90], [2, 40]])
_STANDARDISE_TEST_ROWS = Exercise(
    standardise_test_rows,
    starter=_by_their_own_statistics,
    cases=[(_ROWS[:3, :1], _ROWS[3:5, :1]), (_ROWS[:4], _ROWS[4:])],
    mistakes=[
        Mistake(
            lambda train, test: (test - train.mean(axis=0)) / test.std(axis=0),
            "The centre is right now. The spread must come from the training rows too.",
        ),
        Mistake(
            lambda train, test: standardise_test_rows(np.vstack([train, test]), test),
            "You use all the rows. The scale must come from the training rows.",
        ),
    ],
    hints=[
        "Whatever rows this function gets, what is the mean of its result?",
        "A value of 0 must mean the same bill as it did in training.",
    ],
)

EXERCISES = [_STANDARDISE_TEST_ROWS]
