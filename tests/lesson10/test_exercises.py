"""Answers written as a student might write them, apart from the checker's own versions."""

import numpy as np
import pytest
from scipy.special import expit

from tests.exercises.answers import check


def forward_by_loop(X, W, b, v, c):
    return [expit(v @ expit(W @ x + b) + c) for x in X]


def backward_by_loop(X, y, W, b, v, c, slope=lambda h: h - h**2, scale=1):
    dW, db, dv, dc = 0 * W, 0 * b, 0 * v, 0
    for x, label in zip(X, y, strict=True):
        h = expit(W @ x + b)
        delta = scale * (expit(v @ h + c) - label)
        dv, dc = dv + delta * h, dc + delta
        dW, db = dW + np.outer(delta * v * slope(h), x), db + delta * v * slope(h)
    return dW, db, dv, dc


def backward_by_nudging(X, y, *network):
    def slope(which, index):
        parts = [np.array(part, dtype=complex) for part in network]
        parts[which][index] += 1e-20j
        W, b, v, c = parts
        z = 1 / (1 + np.exp(-X @ W.T - b)) @ v + c
        return np.sum(np.log(1 + np.exp(z)) - y * z).imag / 1e-20

    shapes = enumerate(map(np.shape, network))
    return [np.reshape([slope(k, i) for i in np.ndindex(shape)], shape) for k, shape in shapes]


RIGHT = [
    ("xor_features", lambda X: np.c_[X, X.prod(axis=1)]),
    ("xor_features", lambda X: np.abs(X[:, 0] - X[:, 1])),
    ("xor_features", lambda X: [[a or b, a and b] for a, b in X]),
    ("xor_features", lambda X: 1e-6 * np.c_[np.hypot(*X.T), np.hypot(*(X - 1).T)]),
    ("forward", forward_by_loop),
    ("backward", backward_by_loop),
    ("backward", backward_by_nudging),
]
WRONG = [
    ("xor_features", lambda X: X, "same midpoint"),
    ("xor_features", lambda X: np.c_[X, X**2, np.exp(X)], "same midpoint"),
    ("xor_features", lambda X: X[:, :1] * X[:, 1:], "No hyperplane"),
    ("xor_features", lambda X: np.array([X[:, 0], X[:, 1], X.prod(axis=1)]), "one row"),
    ("forward", lambda X, W, b, v, c: expit(v @ (X @ W.T + b).T + c), "collapse"),
    ("forward", lambda X, W, b, v, c: expit(X @ W.T + b) @ v + c, "score"),
    ("backward", lambda *case: backward_by_loop(*case, slope=lambda h: 1), "that derivative"),
    ("backward", lambda *case: backward_by_loop(*case, scale=-1), "sign"),
    ("backward", lambda *case: backward_by_loop(*case, scale=1 / len(case[0])), "mean loss"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(10, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(10, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
