"""Lesson 1's worked answers by another route, and its empirical claims over many seeds."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import stats

from helpers import datasets, exercises, models
from helpers.figures.classifier_scores import auc, roc_points

x, p, w, b = sp.symbols("x p w b", real=True)
SPAM_P, SPAM_Y = np.array([0.9, 0.5, 0.35, 0.7, 0.4, 0.2, 0.1]), np.array([1, 1, 1, 0, 0, 0, 0])


def sigma(score):
    return 1 / (1 + sp.exp(-score))


def accepted(name, value):
    return exercises.lesson(1).answer(name, float(value)).passed


def screening(seed, base_rate, count=100_000):
    rng = np.random.default_rng(seed)
    ill = rng.random(count) < base_rate
    return ill, 2 * rng.normal(np.where(ill, 1, -1), 1)


def test_the_ten_peoples_roc_table():
    labels = np.array([1, 1, 0, 1, 0, 0, 1, 0, 0, 0])
    scores = np.linspace(0.95, 0.05, 10)
    corners = np.array(roc_points(scores, labels))[:, [0, 2, 3, 4, 6, 7, 10]] * [[6], [4]]
    assert corners == approx(np.array([[0, 0, 1, 1, 3, 3, 6], [0, 2, 2, 3, 3, 4, 4]]))
    assert auc(scores, labels) == approx(20 / 24)


def test_use_it():
    table = datasets.load("penguins", features=["bill_length_mm"], classes=["Adelie", "Chinstrap"])
    right = table.y[table.X[:, 0] >= 42] == "Chinstrap"
    assert [right.sum(), len(right)] == [67, 85] and accepted("bill_precision", right.mean())


def test_problem_1_a_probability():
    assert accepted("probability", sigma(np.dot([1.5, -2], [1, 2]) + 1))


def test_problem_2_three_curves():
    curves = [sigma(2 * x - 4), sigma(6 * x - 12), sigma(-2 * x + 4)]
    assert [curve.subs(x, 2) for curve in curves] == [sp.S.Half] * 3
    assert [2 * curve.diff(x).subs(x, 2) for curve in curves] == [1, 3, -1]
    assert sp.simplify(curves[0] + curves[2]) == 1


def test_problem_3_the_steepest_slope():
    chance = sigma(w * x + b)
    assert sp.simplify(chance.diff(x) - w * chance * (1 - chance)) == 0
    assert sp.expand(p * (1 - p) + (p - sp.S.Half) ** 2) == sp.Rational(1, 4)


def test_problem_4_f1():
    assert accepted("fraud_f1", stats.hmean([20 / (20 + 5), 20 / (20 + 30)]))


def test_problem_5_auc():
    assert accepted("spam_auc", auc(SPAM_P, SPAM_Y))


def test_problem_6_auc_depends_on_the_order_alone():
    assert auc(SPAM_P + 3, SPAM_Y) == approx(auc(SPAM_P, SPAM_Y))
    assert auc(-SPAM_P, SPAM_Y) == approx(1 - auc(SPAM_P, SPAM_Y))


def test_problem_7_the_boundary_shifts():
    def crossing(threshold):  # how far along the unit normal (0.6, −0.8) the boundary lies
        return sp.nsolve(sigma(3 * 0.6 * x + 4 * 0.8 * x + 2) - threshold, -0.5)

    assert accepted("boundary_shift", crossing(0.5) - crossing(0.1))


def test_problem_8_precision_from_the_base_rate():
    odds = 2 / 98 * 0.9 / 0.05
    assert accepted("ill_if_positive", odds / (1 + odds))


@pytest.mark.parametrize("seed", range(10))
def test_the_screening_claims_hold_in_other_samples(seed):
    ill, z = screening(seed, 0.5)
    assert ill[z >= 2].mean() > ill[z >= 0].mean() + 0.1
    chance = models.sigmoid(z)
    costs = [np.mean(np.where(chance < t, 9 * ill, ~ill)) for t in (0.02, 0.05, 0.1, 0.15, 0.5)]
    assert np.argmin(costs) == 2 and costs[2] < costs[4] / 2

    ill, z = screening(seed, 0.01)
    assert ill[z >= 0].mean() == approx(0.05, abs=0.006)
    assert [np.mean(z[ill] >= 0), auc(z, ill)] == approx([0.84, 0.92], abs=0.035)


def test_a_base_rate_of_one_percent_changes_only_the_bias():
    places = np.linspace(-3, 3, 7)
    ill, healthy = 0.01 * stats.norm.pdf(places, 1), 0.99 * stats.norm.pdf(places, -1)
    assert ill / (ill + healthy) == approx(models.sigmoid(2 * places - 4.6), rel=0.006)
