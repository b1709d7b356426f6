"""Lesson 9's worked answers by another route, and its empirical claims over many seeds."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB

from helpers import datasets, exercises, models


def accepted(name, value):
    return exercises.lesson(9).answer(name, value).passed


def yes_no_rows(size, counts):
    return np.arange(size)[:, None] < counts


def test_the_worked_two_by_two_case():
    zero, one = (multivariate_normal(mean, [[2, 1], [1, 1]]) for mean in ([1, 1], [3, 1]))
    points = np.random.default_rng(0).normal(size=(5, 2))
    assert one.logpdf(points) - zero.logpdf(points) == approx(points @ [2, -2] - 2)


def test_the_spam_filter():
    X = np.vstack([yes_no_rows(6, [1, 4]), yes_no_rows(4, [3, 0])])
    fit = BernoulliNB().fit(X, [0] * 6 + [1] * 4)
    assert fit.predict_proba([[1, 0], [1, 1]])[:, 1] == approx([0.80, 0.32], abs=0.005)


def test_use_it():
    table = datasets.load(
        "penguins", features=["bill_length_mm", "bill_depth_mm"], classes=["Adelie", "Chinstrap"]
    )
    fit = LinearDiscriminantAnalysis(solver="lsqr").fit(table.X, table.y)
    (score,) = fit.decision_function([[45, 18]])
    corrected = score - np.log(68 / 151) + np.log(1 / 9)
    assert [score, models.sigmoid(score), corrected] == approx([1.72, 0.85, 0.32], abs=0.005)
    assert accepted("island_chinstrap", models.sigmoid(corrected))


def test_problem_1_the_motor():
    assert accepted("faulty_motor", models.sigmoid(np.log(0.6 / 0.03) + np.log(2 / 98)))


def test_problem_2_where_the_bells_cross():
    crossing = brentq(lambda x: 0.2 * norm.pdf(x, 6, 2) - 0.8 * norm.pdf(x, 2, 2), 2, 8)
    assert accepted("boundary", crossing)


def test_problem_3_the_weights():
    assert accepted("lda_weights", tuple(np.linalg.solve([[2, 1], [1, 2]], [3, 0])))


def test_problem_5_flu():
    X = np.vstack([yes_no_rows(12, [2, 4]), yes_no_rows(8, [6, 8])])
    assert accepted("flu", BernoulliNB().fit(X, [0] * 12 + [1] * 8).predict_proba([[1, 0]])[0, 1])


def test_problem_6_the_count():
    assert accepted("qda_parameters", 1 + 2 * (10 + len(np.triu_indices(10)[0])))
    assert np.linalg.matrix_rank(np.cov(np.random.default_rng(0).normal(size=(10, 8)))) < 10


def test_problem_7_equal_means():
    assert brentq(lambda x: norm.pdf(x, 0, 2) - norm.pdf(x), 0, 3) == approx(1.36, abs=0.005)


def test_problem_8_bernoulli_naive_bayes_is_linear():
    x, zero, one = sp.symbols("x theta_0 theta_1", positive=True)
    z = x * sp.log(one / zero) + (1 - x) * sp.log((1 - one) / (1 - zero))
    assert sp.simplify(sp.exp(z.diff(x)) - one * (1 - zero) / (zero * (1 - one))) == 0


@pytest.mark.slow
def test_far_points_typically_take_lda_from_7_to_15_per_cent_and_spare_logistic_regression():
    def error(fit):
        along, size = 1.5 * fit.w[0], np.linalg.norm(fit.w)
        return 50 * (norm.cdf((fit.b - along) / size) + norm.cdf((-fit.b - along) / size))

    y, errors = np.arange(100) % 2, []
    for seed in range(60):
        X = np.random.default_rng(seed).normal(size=(100, 2)) + np.outer(2 * y - 1, [1.5, 0])
        samples = [(X, y), (np.vstack([X, [[15, 10]] * 5]), np.append(y, [1] * 5))]
        fitters = [models.fit_lda, lambda X, y: models.fit_logistic(X, y, l2=0.01)]
        errors.append([error(fitter(*rows)) for fitter in fitters for rows in samples])
    lda, lda_far, logistic, logistic_far = np.transpose(errors)
    assert [np.median(lda), np.median(lda_far)] == approx([7, 15], abs=0.7)
    assert np.all(lda_far > lda) and logistic_far == approx(logistic, abs=0.01)
