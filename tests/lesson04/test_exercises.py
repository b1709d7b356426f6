"""Answers written as a student might write them, apart from the checker's own versions."""

import numpy as np
import pytest
from scipy.special import expit

from tests.exercises.answers import check


def scores(w, X):
    return np.c_[X, np.ones(len(X))] @ w


def loss(w, X, y):
    return np.sum(np.logaddexp(0, scores(w, X)) - y * scores(w, X))


def slope(w, X, y):
    return (expit(scores(w, X)) - y) @ np.c_[X, np.ones(len(X))]


def free(w):
    return np.r_[w[:-1], 0]


def from_probabilities(w, X, y, l2):
    p = expit(scores(w, X))
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p)) + l2 / 2 * sum(free(w) ** 2)


RIGHT = [
    ("margins", lambda w, X, y: np.where(y == 1, scores(w, X), -scores(w, X))),
    ("penalized_loss", lambda w, X, y, l2: loss(w, X, y) + 0.5 * l2 * sum(free(w) ** 2)),
    ("penalized_gradient", lambda w, X, y, l2: slope(w, X, y) + l2 * free(w)),
]
WRONG = [
    ("margins", lambda w, X, y: scores(w, X) * y, "as signs"),
    ("penalized_loss", lambda w, X, y, l2: loss(w, X, y) + l2 / 2 * sum(w**2), "bias too"),
    ("penalized_loss", lambda w, X, y, l2: loss(w, X, y) + l2 * sum(free(w) ** 2), "twice"),
    ("margins", lambda w, X, y: (2 * y - 1) * scores(w, X) / sum(free(w) ** 2) ** 0.5, "distances"),
    ("penalized_loss", lambda w, X, y, l2: loss(-w, X, y) + l2 / 2 * sum(free(w) ** 2), "exponent"),
    (
        "penalized_loss",
        lambda w, X, y, l2: loss(w, X, y) + sum(l2 / 2 * sum(free(w) ** 2) for _row in X),
        "every point",
    ),
    ("penalized_loss", from_probabilities, "huge"),
    ("penalized_gradient", lambda w, X, y, l2: slope(w, X, y) + l2 * w, "bias too"),
    ("penalized_gradient", lambda w, X, y, l2: slope(w, X, y) + 2 * l2 * free(w), "twice"),
    ("penalized_gradient", lambda w, X, y, l2: slope(w, X, y) - l2 * free(w), "inflate"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(4, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(4, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
