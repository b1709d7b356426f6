"""Answers written as a student might write them, apart from the checker's own versions."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, log_expit

from tests.exercises.answers import check

LOSS = "negative_log_likelihood"


def residuals(w, X, y):
    return y - expit(X @ w[:-1] + w[-1])


def pull(w, X, y):
    return sum(r * np.append(x, 1) for r, x in zip(residuals(w, X, y), X, strict=True))


def measured_gradient(w, X, y):
    return approx_fprime(w, lambda v: -log_expit((2 * y - 1) * (X @ v[:-1] + v[-1])).sum())


def from_probabilities(p, y):
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


def step_in_place(w, X, y, size):
    w += size * pull(w, X, y) / len(y)
    return w


RIGHT = [
    (LOSS, lambda z, y: -sum(log_expit((2 * y - 1) * z))),
    (LOSS, lambda z, y: np.sum(np.maximum(z, 0) - z * y + np.log1p(np.exp(-abs(z))))),
    ("gradient", lambda w, X, y: list(-pull(w, X, y))),
    ("gradient", measured_gradient),
    ("gradient_step", lambda w, X, y, size: w + size / len(X) * pull(w, X, y)),
]
WRONG = [
    (LOSS, lambda z, y: np.mean(np.log(1 + np.exp(z)) - y * z), "the mean"),
    (LOSS, lambda z, y: -np.log(np.prod(expit(z) ** y * expit(-z) ** (1 - y))), "of the product"),
    (LOSS, lambda z, y: -from_probabilities(expit(z), y), "sign"),
    (LOSS, lambda z, y: from_probabilities(expit(z), y), "log 0"),
    (LOSS, lambda z, y: from_probabilities(np.clip(expit(z), 1e-15, 1 - 1e-15), y), "Clipping"),
    (LOSS, lambda z, y: np.sum(np.log(1 + np.exp(z)) - y * z), "overflows"),
    ("gradient", pull, "sign is flipped"),
    ("gradient", lambda w, X, y: -X.T @ residuals(w, X, y), "bias is left out"),
    ("gradient", lambda w, X, y: X.T @ (expit(X @ w[:-1]) - y), "both the score and the result"),
    ("gradient", lambda w, X, y: -pull(w, X, y) / len(y), "mean loss"),
    ("gradient", lambda w, X, y: (X @ w[:-1] + w[-1] - y) @ np.c_[X, np.ones(len(X))], "linear"),
    ("gradient_step", lambda w, X, y, size: w - size * pull(w, X, y) / len(y), "ascent"),
    ("gradient_step", lambda w, X, y, size: w + size * pull(w, X, y), "n times"),
    ("gradient_step", step_in_place, "changed its argument"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(2, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(2, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
