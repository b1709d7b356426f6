"""Answers written as a student might write them, apart from the checker's own versions."""

import numpy as np
import pytest
from numpy.linalg import inv, solve

from tests.exercises.answers import check


def scatter(X, y):
    return sum(
        np.outer(x - X[y == k].mean(0), x - X[y == k].mean(0)) for x, k in zip(X, y, strict=True)
    )


def by_midpoint(mean0, mean1, S, n0, n1):
    w = solve(S, mean1 - mean0)
    return w, np.log(n1) - np.log(n0) - w @ (mean0 + mean1) / 2


def lost_sign(mean0, mean1, S, n0, n1):
    b = 0.5 * mean1 @ inv(S) @ mean1 + 0.5 * mean0 @ inv(S) @ mean0 + np.log(n1 / n0)
    return inv(S) @ (mean1 - mean0), b


def entry_by_entry(mean0, mean1, S, n0, n1):
    w = S**-1 @ (mean1 - mean0)
    return w, np.log(n1 / n0) - w @ (mean0 + mean1) / 2


def equal_weights(X, y):
    return (np.cov(X[y == 0].T, bias=True) + np.cov(X[y == 1].T, bias=True)) / 2


RIGHT = [
    ("pooled_covariance", lambda X, y: scatter(X, y) / len(y)),
    ("lda_parameters", by_midpoint),
    ("posterior", lambda densities, priors: [row * priors / (row @ priors) for row in densities]),
]
WRONG = [
    ("pooled_covariance", scatter, "do not divide"),
    ("lda_parameters", entry_by_entry, "entry by entry"),
    ("pooled_covariance", lambda X, y: np.cov(X, rowvar=False), "about one mean"),
    ("pooled_covariance", lambda X, y: (X - X.mean(0)).T @ (X - X.mean(0)) / len(X), "one mean"),
    ("pooled_covariance", lambda X, y: scatter(X, y) / (len(y) - 2), "n − 2"),
    ("pooled_covariance", equal_weights, "equally"),
    ("lda_parameters", lost_sign, "minus sign"),
    ("lda_parameters", lambda m0, m1, S, n0, n1: by_midpoint(m0, m1, S, 1, 1), "out the prior"),
    ("posterior", lambda densities, priors: [row / sum(row) for row in densities], "out the prior"),
    ("posterior", lambda densities, priors: priors * densities, "add up to 1"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(9, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(9, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
