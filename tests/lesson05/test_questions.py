"""Each kind's answer by another route, from the question's text alone."""

import numpy as np
from helpers.notes.lesson05 import questions
from scipy.optimize import brentq
from scipy.special import expit, log_expit, logit
from sklearn.metrics import brier_score_loss, hinge_loss

from tests.exercises.questions import numbers_in, verify


def loss_in(text):
    """The loss that the text names, as a function of the score and the label."""
    if "cross-entropy" in text:
        return lambda z, y: -y * log_expit(z) - (1 - y) * log_expit(-z)
    if "on the score" in text or "(z - y)" in text:
        return lambda z, y: (z - y) ** 2 / 2
    return lambda z, y: (expit(z) - y) ** 2 / 2


def derivative(function, at):
    return (function(at + 1e-5) - function(at - 1e-5)) / 2e-5


def columns(text):
    return np.array([numbers_in(row) for row in text.split("\n\n")[1].splitlines()[2:]]).T


def test_one_loss():
    def solve(question):
        _class, w, b, x, y = numbers_in(question.text)
        return loss_in(question.text)(w * x + b, y)

    verify(questions.one_loss, solve)


def test_derivative_for_a_weight():
    def solve(question):
        x, y, p = numbers_in(question.text)
        return derivative(lambda w: loss_in(question.text)(w * x + logit(p), y), 0)

    verify(questions.derivative_for_a_weight, solve)


def test_least_squares_boundary():
    def solve(question):
        low, high, w, b = numbers_in(question.text)
        return brentq(lambda x: abs(w * x + b - low) - abs(w * x + b - high), 0, 100)

    verify(questions.least_squares_boundary, solve)


def test_steepest_point():
    def solve(question):
        y, p = np.array([numbers_in(choice) for choice in question.choices]).T
        sizes = np.abs(derivative(lambda z: loss_in(question.text)(z, y), logit(p)))
        return sizes > 0.9 * sizes.max()  # so that a near tie fails

    verify(questions.steepest_point, solve)


def test_brier_score():
    verify(questions.brier_score, lambda q: brier_score_loss(*columns(q.text)[::-1]))


def test_hinge_loss():
    def solve(question):
        z, y = columns(question.text)
        return len(y) * hinge_loss(y, z)

    verify(questions.hinge_loss, solve)


def test_true_of_a_loss():
    def solve(question):
        z = np.linspace(-30, 30, 601)
        losses = loss_in(question.text)(z, 1)
        sizes = np.abs(np.gradient(losses, z))
        facts = {
            "convex": np.diff(losses, 2).min() > -1e-9,
            "fixed amount": losses.max() < 1,
            "confident mistake": sizes[0] < 1e-6,
            "correct side": losses[-1] < 1e-6,
            "never larger than 1": sizes.max() < 1 + 1e-9,
        }
        return [next(facts[key] for key in facts if key in choice) for choice in question.choices]

    verify(questions.true_of_a_loss, solve)
