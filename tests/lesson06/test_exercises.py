"""Answers written as a student might write them, apart from the checker's own versions."""

import numpy as np
import pytest
from helpers.notes.lesson06 import exercises as lesson06
from scipy.special import expit, log_softmax, logsumexp, softmax

from tests.exercises.answers import check


def shares(E, axis=1):
    return E / E.sum(axis=axis, keepdims=True)


def point_by_point(W, X, Y):
    return sum(np.outer(softmax(W @ x) - y, x) for x, y in zip(X, Y, strict=True))


RIGHT = [
    ("softmax", lambda Z: [softmax(row) for row in Z]),
    ("softmax", lambda Z: np.exp(Z - logsumexp(Z, axis=1)[:, None])),
    ("softmax_loss", lambda Z, Y: np.logaddexp.reduce(Z, axis=1).sum() - Z[Y == 1].sum()),
    ("softmax_gradient", point_by_point),
]
WRONG = [
    ("softmax", lambda Z: softmax(Z, axis=0), "axis"),
    ("softmax", lambda Z: shares(np.exp(Z), axis=0), "axis"),
    ("softmax", lambda Z: shares(np.exp(Z - Z.max(axis=1)[:, None]), axis=0), "axis"),
    ("softmax", lambda Z: softmax(Z), "whole table sums to 1"),
    ("softmax", lambda Z: softmax(Z - Z.max(axis=1)[:, None]), "whole table sums to 1"),
    ("softmax_loss", lambda Z, Y: logsumexp(Z.T - Z.max(1), 0).sum() - (Y * Z).sum(), "score too"),
    ("softmax", lambda Z: shares(np.exp(Z)), "overflow"),
    ("softmax", lambda Z: shares(np.exp(Z - np.max(Z))), "shift of its own"),
    ("softmax", lambda Z: 1 / (1 + np.exp(-Z)), "one sigmoid per class"),
    ("softmax_loss", lambda Z, Y: -np.sum(Y * np.log(softmax(Z, axis=1))), "underflows"),
    ("softmax_loss", lambda Z, Y: -np.log(softmax(Z, axis=1)[Y == 1] + 1e-12).sum(), "clipping"),
    ("softmax_loss", lambda Z, Y: np.log(np.exp(Z).sum(1)).sum() - (Y * Z).sum(), "Shift each row"),
    ("softmax_loss", lambda Z, Y: log_softmax(Z, axis=1)[Y == 1].sum(), "sign"),
    ("softmax_loss", lambda Z, Y: -log_softmax(Z, axis=1)[Y == 1].mean(), "mean"),
    ("softmax_gradient", lambda W, X, Y: X.T @ (softmax(X @ W.T, axis=1) - Y), "transposed"),
    ("softmax_gradient", lambda W, X, Y: (Y - softmax(X @ W.T, axis=1)).T @ X, "sign is flipped"),
    ("softmax_gradient", lambda W, X, Y: (expit(W @ X.T) - Y.T) @ X, "sigmoid"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(6, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(6, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_is_the_slope_of_the_loss(seed):
    rng = np.random.default_rng(seed)
    W, V = rng.normal(size=(2, 4, 3))
    X, Y = rng.normal(size=(7, 3)), np.eye(4)[rng.integers(4, size=7)]
    above, below = (lesson06.softmax_loss(X @ (W + h * V).T, Y) for h in (1e-6, -1e-6))
    slope = np.sum(lesson06.softmax_gradient(W, X, Y) * V)
    assert (above - below) / 2e-6 == pytest.approx(slope, abs=1e-6)
