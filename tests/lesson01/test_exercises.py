"""Answers written as a student might write them, apart from the checker's own versions."""

import math

import numpy as np
import pytest
from scipy.special import expit

from tests.exercises.answers import check

RIGHT = [
    ("sigmoid", lambda z: 0.5 + 0.5 * np.tanh(z / 2)),
    ("sigmoid", lambda z: 1 / (1 + np.exp(-np.clip(z, -500, 500)))),
    ("predict", lambda X, w, b, t: [expit(x @ w + b) >= t for x in X]),
    ("best_threshold", lambda miss, alarm: 1 / (1 + miss / alarm)),
]
WRONG = [
    ("sigmoid", lambda z: 1 / (1 + np.exp(z)), "sign"),
    ("sigmoid", lambda z: 1 / (1 + np.exp(-z)), "overflows"),
    ("sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "overflows"),
    ("sigmoid", lambda z: [1 / (1 + math.exp(-v)) for v in z], "overflows"),
    ("predict", lambda X, w, b, t: (X @ w + b > 0.5) * 1, "with 0.5"),
    ("predict", lambda X, w, b, t: (X @ w + b >= t) * 1, "threshold is a probability"),
    ("predict", lambda X, w, b, t: (expit(X @ w + b) > t) * 1, "exactly at the threshold"),
    ("predict", lambda X, w, b, t: expit(X @ w + b), "Now compare"),
    ("best_threshold", lambda miss, alarm: miss / (miss + alarm), "swapped"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(1, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(1, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
