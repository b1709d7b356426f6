"""Each kind's answer by another route, from the numbers in the question's text."""

import re

import numpy as np
from helpers.notes.lesson09 import questions
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import multivariate_normal, norm
from sklearn.naive_bayes import BernoulliNB

from helpers import models
from tests.exercises.questions import numbers_in, verify


def given(question):
    """The numbers of the text, without the classes' names."""
    return numbers_in(re.sub(r"[Cc]lass \d", "", question.text))


def rows(question):
    """The table's numbers, without each row's class."""
    return [numbers_in(row) for row in re.findall(r"^\| \d \|(.*)", question.text, re.MULTILINE)]


def crossing(mean0, mean1, variance, prior):
    def log_odds(x):
        zero, one = norm.logpdf(x, [mean0, mean1], np.sqrt(variance))
        return one - zero + logit(prior)

    return brentq(log_odds, -50, 50)


def test_bayes_rule():
    def solve(question):
        prior, zero, one = given(question)
        return expit(np.log(one / zero) + logit(prior))

    verify(questions.bayes_rule, solve)


def test_lda_boundary():
    verify(questions.lda_boundary, lambda question: crossing(*given(question)))


def test_lda_weight():
    def solve(question):
        mean0, mean1, *covariance = np.reshape(given(question), (4, 2))
        step = np.eye(2)[int(re.search(r"Find \$w_(\d)", question.text)[1]) - 1]
        zero, one = (
            multivariate_normal(m, covariance).logpdf([0 * step, step]) for m in (mean0, mean1)
        )
        return np.diff(one - zero).item()

    verify(questions.lda_weight, solve)


def test_pooled_variance():
    def solve(question):
        zero, one = rows(question)
        return models.fit_lda(zero + one, [0] * len(zero) + [1] * len(one)).covariances[0].item()

    verify(questions.pooled_variance, solve)


def test_naive_bayes_from_counts():
    def solve(question):
        table = np.array(rows(question), dtype=int)
        X = np.vstack([np.arange(size)[:, None] < counts for size, *counts in table])
        case = [1, 0] if "has A but not B" in question.text else [0, 1]
        return BernoulliNB().fit(X, np.repeat([0, 1], table[:, 0])).predict_proba([case])[0, 1]

    verify(questions.naive_bayes_from_counts, solve)


def test_qda_posterior():
    def solve(question):
        densities = norm.pdf(given(question)[0], *np.transpose(rows(question)))
        return densities[1] / densities.sum()

    verify(questions.qda_posterior, solve)


def test_most_probable_class():
    def solve(question):
        (variance, x, *_table), (priors, means) = given(question), np.transpose(rows(question))
        best = np.argmax(priors * norm.pdf(x, means, np.sqrt(variance)))
        return [choice == f"Class {best}" for choice in question.choices]

    verify(questions.most_probable_class, solve)


def test_what_moves_the_boundary():
    def solve(question):
        names = ["mean of class 0", "mean of class 1", "variance", "prior of class 1"]
        model = dict(zip(names, given(question), strict=True))
        changes = [re.match(r"The (.*) becomes (.*)\.", c).groups() for c in question.choices]
        after = [crossing(*(model | {name: float(value)}).values()) for name, value in changes]
        return np.array(after) > crossing(*model.values()) + 1e-6

    verify(questions.what_moves_the_boundary, solve)
