"""Answers written as a student might write them, apart from the checker's own versions."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from tests.exercises.answers import check


def hat(X):
    return np.c_[X, np.ones(len(X))]


def library(X, y, l2):
    fit = Ridge(alpha=l2).fit(X, y)
    return np.r_[fit.coef_, fit.intercept_]


def mean_loss(X, y, l2):
    A, n = hat(X), len(y)
    return np.linalg.inv(A.T @ A / n + l2 * np.identity(A.shape[1])) @ A.T @ y / n


RIGHT = [
    ("ridge_strength", lambda noise, prior: (noise / prior) ** 2),
    ("ridge", lambda X, y, l2: Ridge(alpha=l2, fit_intercept=False).fit(hat(X), y).coef_),
    ("predictive_variance", lambda X, S, noise: [x @ S @ x + noise * noise for x in hat(X)]),
]
WRONG = [
    ("ridge_strength", lambda noise, prior: 0.5 * (noise / prior) ** 2, "half"),
    (
        "predictive_variance",
        lambda X, S, noise: [np.r_[1, x] @ S @ np.r_[1, x] + noise**2 for x in X],
        "1 first",
    ),
    ("ridge_strength", lambda noise, prior: (prior / noise) ** 2, "inverted"),
    ("ridge_strength", lambda noise, prior: noise / prior, "standard deviations"),
    ("ridge", mean_loss, "n times too strong"),
    ("ridge", library, "bias unpenalised"),
    ("ridge", lambda X, y, l2: np.linalg.inv(hat(X).T @ hat(X) + l2) @ hat(X).T @ y, "diagonal"),
    ("predictive_variance", lambda X, S, noise: np.diag(hat(X) @ S @ hat(X).T), "noise of its own"),
    ("predictive_variance", lambda X, S, noise: [x @ S @ x + noise for x in hat(X)], "that add"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(8, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(8, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
