"""Each kind of question, solved from its text by another route."""

import re
from functools import cache

import numpy as np
import sympy as sp
from helpers.notes.lesson07 import questions
from scipy import optimize, stats
from sklearn.metrics import r2_score

from tests.exercises.questions import numbers_in, verify


def test_gaussian_area():
    def solve(question):
        mean, variance, low, high, *table = numbers_in(question.text)
        assert stats.norm.cdf(table[:4]).round(4).tolist() == table[4:]
        return np.diff(stats.norm(mean, variance**0.5).cdf([low, high]).round(4))[0]

    verify(questions.gaussian_area, solve)


def test_loss_of_a_line():
    def solve(question):
        w, b, sigma, *points = numbers_in(question.text)
        x, y = np.reshape(points, (2, 3))
        return -stats.norm.logpdf(y, w * x + b, sigma).sum()

    verify(questions.loss_of_a_line, solve)


def test_least_squares_line():
    def solve(question):
        w, b = np.polyfit(*np.reshape(numbers_in(question.text), (2, 4)), 1)
        return w if "What is $w$" in question.text else b

    verify(questions.least_squares_line, solve)


def test_noise_estimate():
    def solve(question):
        d, n, rss = map(int, numbers_in(question.text))
        if "unbiased" in question.text:
            # Noise of variance 1 leaves this much RSS on average.
            X = np.c_[np.random.default_rng(0).normal(size=(n, d)), np.ones(n)]
            return rss / np.trace(np.eye(n) - X @ np.linalg.pinv(X))
        return optimize.minimize_scalar(lambda v: n * np.log(v) + rss / v, bounds=(0.1, 99)).x

    verify(questions.noise_estimate, solve)


def test_range_from_a_table():
    def solve(question):
        w, b, mse, x, percent, _width = numbers_in(question.text)
        return stats.norm.interval(percent / 100, w * x + b, mse**0.5)[1]

    verify(questions.range_from_a_table, solve)


def test_best_constant():
    def solve(question):
        noise = stats.norm if "r^2" in question.text else stats.laplace
        readings, grid = numbers_in(question.text)[:5], np.arange(0, 70, 0.1)
        return grid[noise.logpdf(readings, grid[:, None]).sum(axis=1).argmax()]

    verify(questions.best_constant, solve)


@cache
def values_of(latex):
    """The formula's values at a few residuals."""
    formula = re.sub(r"\\lvert r\\rvert", "(abs(r))", latex.replace("r_i", "r"))
    formula = re.sub(r"e\^\{(.*)\}", r"exp(\1)", formula).replace(r"\log", "log")
    expression = sp.sympify(re.sub(r"(\d)\(", r"\1*(", formula))
    return np.array([float(expression.subs("r", r)) for r in (-2, 0, 0.5, 1)])


def test_loss_for_a_noise():
    def solve(question):
        loss = -np.log(values_of(re.search(r"proportional to \$(.+?)\$", question.text)[1]))
        options = [values_of(c.strip("$").removeprefix(r"\sum_i ")) for c in question.choices]
        return [np.corrcoef(loss, option)[0, 1] > 1 - 1e-9 for option in options]

    verify(questions.loss_for_a_noise, solve)


def measures(x, y):
    w, b = np.polyfit(x, y, 1)
    squares = (y - w * x - b) ** 2
    return {
        "slope": w,
        "bias": b,
        "sum of squares": squares.sum(),
        "root mean": squares.mean() ** 0.5,
        "R^2": r2_score(y, w * x + b),
    }


def test_changed_data():
    x, y = np.array([0, 1, 2]), np.array([1, 2, 6])
    before = measures(x, y)

    def solve(question):
        (k,) = map(int, numbers_in(question.text))
        changes = {
            "to every $y$": (x, y + k),
            "every $x$ by": (k * x, y),
            "every $y$ by": (x, k * y),
            "every point": (np.tile(x, k), np.tile(y, k)),
        }
        (after,) = [measures(*data) for words, data in changes.items() if words in question.text]
        same = [name for name in before if np.isclose(before[name], after[name])]
        return [any(name in choice for name in same) for choice in question.choices]

    verify(questions.changed_data, solve)
