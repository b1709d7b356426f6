"""Each kind of practice question, solved from its text by another route."""

import re

import numpy as np
from helpers.notes.lesson02 import questions
from scipy import optimize, special, stats

from helpers import models
from tests.exercises.questions import numbers_in, verify


def table_in(text):
    """Each feature's estimate and standard error."""
    return {name: numbers_in(row) for name, row in re.findall(r"\| ([a-z ]+) \| (.+)", text)}


def feature_in(text):
    return re.search("“(.+)”", text)[1]


def test_log_loss():
    def solve(question):
        y, p = map(numbers_in, question.text.split("of having")[0].split("A model"))
        total = models.cross_entropy_loss(special.logit(p), y)
        return total / len(y) if "mean log loss" in question.text else total

    verify(questions.log_loss, solve)


def test_odds_ratio():
    def solve(question):
        w, _error = table_in(question.text)[feature_in(question.text)]
        p = special.expit(w * np.array([1, 1 + numbers_in(question.text)[-1]]) - 0.3)
        before, after = p / (1 - p)
        return after / before

    verify(questions.odds_ratio, solve)


def test_gradient_step():
    def solve(question):
        w, b, x, y, rate = numbers_in(question.text)
        ahead, behind = (models.cross_entropy_loss([(w + h) * x + b], [y]) for h in (1e-5, -1e-5))
        return w - rate * (ahead - behind) / 2e-5

    verify(questions.gradient_step, solve)


def test_estimate_from_waiting():
    def solve(question):
        tries = np.array(numbers_in(question.text.split("were:")[1]))

        def minus_likelihood(p):
            return -np.prod((1 - p) ** (tries - 1) * p)

        return optimize.fminbound(minus_likelihood, 0, 1, xtol=1e-8)

    verify(questions.estimate_from_waiting, solve)


def test_reading_a_table():
    def is_true(choice, table):
        w, error = table[feature_in(choice)]
        facts = {
            "significant": 2 * stats.norm.sf(abs(w) / error) < 0.05,
            "above 1": np.exp(w) > 1,
            "below 1": np.exp(w) < 1,
            "proves": False,
        }
        (verdict,) = [fact for words, fact in facts.items() if words in choice]
        return verdict

    verify(questions.reading_a_table, lambda q: [is_true(c, table_in(q.text)) for c in q.choices])


def test_steps_in_training():
    def solve(question):
        n, batch, epochs = map(int, numbers_in(question.text))
        return sum(1 for _epoch in range(epochs) for _start in range(0, n, batch))

    verify(questions.steps_in_training, solve)


def test_shape_from_the_hessian():
    def solve(question):
        lowest = np.linalg.eigvalsh(np.reshape(numbers_in(question.text), (2, 2)))[0].round(9)
        words = "every direction" if lowest > 0 else "flat" if lowest == 0 else "downwards"
        return [words in choice for choice in question.choices]

    verify(questions.shape_from_the_hessian, solve)
