"""Each kind of question, solved from its text by another route."""

import numpy as np
from helpers.notes.lesson08 import questions
from scipy import optimize, special, stats
from sklearn.linear_model import Lasso, Ridge

from tests.exercises.questions import numbers_in, verify


def test_posterior_from_a_table():
    def solve(question):
        priors, likelihoods = np.reshape(numbers_in(question.text), (2, 3))
        assert np.isclose(priors.sum(), 1)
        asked = "ABC".index(question.text.split("?")[0][-1])
        return special.softmax(np.log(priors) + np.log(likelihoods))[asked]

    verify(questions.posterior_from_a_table, solve)


def test_penalty_from_widths():
    def solve(question):
        noise, width = numbers_in(question.text)
        prior = width**0.5 if "variance" in question.text else width
        # What a squared weight of 1 costs, compared with a squared residual of 1.
        at_zero, at_one = stats.norm.logpdf([[0], [1]], scale=[prior, noise])
        return np.divide(*(at_zero - at_one))

    verify(questions.penalty_from_widths, solve)


def test_ridge_weight():
    def solve(question):
        *points, l2 = numbers_in(question.text)
        x, y = np.reshape(points, (2, 3))
        return Ridge(l2, fit_intercept=False).fit(x[:, None], y).coef_[0]

    verify(questions.ridge_weight, solve)


def test_lasso_weight():
    def solve(question):
        s, c, l1 = numbers_in(question.text)
        return Lasso(l1 / 2, fit_intercept=False).fit([[s**0.5]], [s**0.5 * c]).coef_[0]

    verify(questions.lasso_weight, solve)


def test_error_to_report():
    def solve(question):
        _l2, training, validation, test = np.reshape(numbers_in(question.text), (5, 4)).T
        assert np.all(np.diff(training) > 0) and np.all(training < validation)
        assert np.sum(validation == validation.min()) == 1 and validation.argmin() != test.argmin()
        return test[validation.argmin()]

    verify(questions.error_to_report, solve)


def test_expected_error():
    def solve(question):
        truth, noise, *predictions = numbers_in(question.text)
        return np.mean(np.subtract.outer([truth - noise, truth + noise], predictions) ** 2)

    verify(questions.expected_error, solve)


def test_predictive_variance():
    def solve(question):
        slope, bias, covariance, noise, x = numbers_in(question.text)
        root = np.linalg.cholesky([[slope, covariance], [covariance, bias]])
        return np.sum((x * root[0] + root[1]) ** 2) + noise

    verify(questions.predictive_variance, solve)


def mode(noise, prior, n):
    return optimize.minimize_scalar(lambda b: n * ((1 - b) / noise) ** 2 + (b / prior) ** 2).x


def test_more_shrinkage():
    def is_closer(choice):
        (k,) = numbers_in(choice)
        factor = k if choice.startswith("Multiply") else 1 / k
        changed = [factor if name in choice else 1 for name in (r"\sigma$", "sigma_w", "number")]
        return mode(*changed) < mode(1, 1, 1) - 1e-6

    verify(questions.more_shrinkage, lambda question: list(map(is_closer, question.choices)))
