"""Answers written as a student might write them, apart from the checker's own versions."""

import numpy as np
import pytest
from scipy.stats import norm

from tests.exercises.answers import check


def centred(X, y):
    w = np.linalg.pinv(X - X.mean(axis=0)) @ y
    return [*w, y.mean() - X.mean(axis=0) @ w]


def with_variance(y, f, under_root, under_squares):
    return np.sum(-0.5 * np.log(2 * np.pi * under_root) - (y - f) ** 2 / (2 * under_squares))


RIGHT = [
    ("gaussian_log_likelihood", lambda y, f, s: norm.logpdf(y, f, s).sum()),
    ("gaussian_log_likelihood", lambda y, f, s: with_variance(y, f, s * s, s * s)),
    ("least_squares", centred),
    ("noise_variance", lambda y, f: np.linalg.norm(f - y) ** 2 / y.size),
]
WRONG = [
    ("gaussian_log_likelihood", lambda y, f, s: with_variance(y, f, s, s), "as the variance"),
    ("gaussian_log_likelihood", lambda y, f, s: with_variance(y, f, s * s, s), "squares by σ"),
    ("gaussian_log_likelihood", lambda y, f, s: with_variance(y, f, s, s * s), "square root"),
    ("gaussian_log_likelihood", lambda y, f, s: -0.5 * sum(((y - f) / s) ** 2), "dropped"),
    ("gaussian_log_likelihood", lambda y, f, s: -norm.logpdf(y, f, s).sum(), "sign"),
    ("gaussian_log_likelihood", lambda y, f, s: np.log(norm.pdf(y, f, s)).sum(), "underflows"),
    ("least_squares", lambda X, y: np.linalg.lstsq(X, y)[0], "no bias"),
    ("least_squares", lambda X, y: [*np.linalg.pinv(X) @ y, 0], "through the origin"),
    ("least_squares", lambda X, y: np.linalg.pinv(np.c_[np.ones(len(y)), X]) @ y, "comes first"),
    ("noise_variance", lambda y, f: (y - f) @ (y - f) / (len(y) - 1), "divide by n − 1"),
    ("noise_variance", lambda y, f: np.mean((y - f) ** 2) ** 0.5, "square root"),
    ("noise_variance", lambda y, f: (y - f).var(), "own mean"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(7, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(7, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
