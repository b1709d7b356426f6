"""Lesson 4's practice questions, solved by another route from their texts alone."""

import numpy as np
import pytest
from helpers.notes.lesson04 import questions
from scipy.special import expit, log_expit, logit

from helpers import models
from helpers.models import logistic
from tests.exercises.questions import numbers_in, verify


def test_smallest_margin():
    def solve(question):
        w1, w2, b, *table = numbers_in(question.text)
        x1, x2, y = np.reshape(table, (3, 3)).T
        p = expit(w1 * x1 + w2 * x2 + b)
        return logit(np.where(y == 1, p, 1 - p).min())

    verify(questions.smallest_margin, solve)


def test_loss_after_scaling():
    def solve(question):
        *margins, k = numbers_in(question.text)
        return -np.log(expit(k * np.array(margins)).prod())

    verify(questions.loss_after_scaling, solve)


@pytest.mark.slow
def test_kind_of_separation():
    def solve(question):
        values = np.reshape(numbers_in(question.text), (2, 4))[:, 1:].ravel()
        found = models.fit_logistic(values, np.repeat([0, 1], 3), l2=1.0).separation
        words = {
            "complete": "separable, and no",
            "quasi": "quasi-separated, and no",
            "none": "overlap, and a",
        }
        return [words[found] in choice for choice in question.choices]

    verify(questions.kind_of_separation, solve)


def test_penalised_objective():
    def solve(question):
        *w_hat, loss, _two, strength = numbers_in(question.text)
        no_points = np.empty((0, len(w_hat)))
        return loss + logistic.loss(np.array(w_hat), no_points, np.empty(0), strength)

    verify(questions.penalised_objective, solve)


def test_penalised_step():
    def solve(question):
        w, x, y, _two, strength, rate = numbers_in(question.text)
        near = w + np.array([-1e-6, 1e-6])
        objective = -log_expit((2 * y - 1) * near * x) + strength / 2 * near**2
        return w - rate * (objective[1] - objective[0]) / 2e-6

    verify(questions.penalised_step, solve)


def test_choose_the_strength():
    def solve(question):
        strengths, training, validation, test = np.reshape(numbers_in(question.text), (4, 4))
        assert (np.diff(training) > 0).all() and (training < validation).all()
        assert np.sum(validation == validation.min()) == 1 and test.argmin() != validation.argmin()
        return [numbers_in(c) == [strengths[validation.argmin()]] for c in question.choices]

    verify(questions.choose_the_strength, solve)


def test_effects_of_scaling():
    def solve(question):
        margins = np.array(numbers_in(question.text)[:4])
        scaled = np.outer(np.geomspace(1, 50, 30), margins)
        losses = -log_expit(scaled).sum(axis=1)
        same_sides = (np.sign(scaled) == np.sign(margins)).all()
        facts = {
            "accuracy": same_sides,
            "boundary moves": not same_sides,
            "falls": (np.diff(losses[:15]) < 0).all(),  # later changes are lost in rounding
            "without limit": losses[-1] > 20,
            "tends to 0": losses[-1] < 1e-6,
        }
        return [fact for c in question.choices for words, fact in facts.items() if words in c]

    verify(questions.effects_of_scaling, solve)
