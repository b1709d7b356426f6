"""Lesson 1's worked answers by another route, and its empirical claims over many seeds."""

import re

import numpy as np
import pytest
import sympy as sp
from helpers.notes.shared.classifier_scores import auc, roc_points
from pytest import approx
from scipy import stats

from helpers import datasets, exercises, models
from tests.lessons.notes import ROOT
from tests.lessons.worked import assert_shown

x, p, w, b = sp.symbols("x p w b", real=True)
SPAM_P, SPAM_Y = np.array([0.9, 0.5, 0.35, 0.7, 0.4, 0.2, 0.1]), np.array([1, 1, 1, 0, 0, 0, 0])


def sigma(score):
    return 1 / (1 + sp.exp(-score))


def accepted(name, value):
    return exercises.lesson(1).answer(name, float(value)).passed


def assert_answer(problem, name, value):
    assert accepted(name, value)
    assert_shown(1, problem, value)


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
    assert_answer(1, "probability", sigma(np.dot([1.5, -2], [1, 2]) + 1))


def test_problem_2_three_curves():
    text = (ROOT / "notes/lesson01/en.md").read_text(encoding="utf-8")
    scores = re.findall(r"sigma\((-?\d)x ([-+] \d+)\)", text.split("**Problem 2")[1])
    curves = [sigma(sp.sympify(f"{weight} * x {bias}", {"x": x})) for weight, bias in scores]
    (middle,) = {sp.solve(curve - sp.S.Half, x)[0] for curve in curves}
    assert_shown(1, 2, f"$x = {middle}$")
    assert [2 * curve.diff(x).subs(x, 2) for curve in curves] == [1, 3, -1]
    assert sp.simplify(curves[0] + curves[2]) == 1


def test_problem_3_the_largest_derivative():
    chance = sigma(w * x + b)
    assert sp.simplify(chance.diff(x) - w * chance * (1 - chance)) == 0
    assert sp.expand(p * (1 - p) + (p - sp.S.Half) ** 2) == sp.Rational(1, 4)
    assert_shown(1, 3, r"w\,p(1-p)", chance.diff(x).subs({w: 0.8, x: 0, b: 0}))


def test_problem_4_f1():
    assert_answer(4, "fraud_f1", stats.hmean([20 / (20 + 5), 20 / (20 + 30)]))


def test_problem_5_auc():
    assert_answer(5, "spam_auc", auc(SPAM_P, SPAM_Y))


def test_problem_6_auc_depends_on_the_order_alone():
    assert auc(SPAM_P + 3, SPAM_Y) == approx(auc(SPAM_P, SPAM_Y))
    assert auc(-SPAM_P, SPAM_Y) == approx(1 - auc(SPAM_P, SPAM_Y))


def test_problem_7_the_boundary_shifts():
    def crossing(threshold):  # how far along the unit normal (0.6, −0.8) the boundary lies
        return sp.nsolve(sigma(3 * 0.6 * x + 4 * 0.8 * x + 2) - threshold, -0.5)

    assert_answer(7, "boundary_shift", crossing(0.5) - crossing(0.1))


def test_problem_8_precision_from_the_base_rate():
    odds = 2 / 98 * 0.9 / 0.05
    assert_answer(8, "ill_if_positive", odds / (1 + odds))


def test_problem_9_tripled_weights():
    def quantities(z):
        chance = models.sigmoid(z)
        return [np.sign(z), chance, chance >= 0.5, auc(z, SPAM_Y), chance >= 0.9]

    scores = np.log(SPAM_P / (1 - SPAM_P))
    same = map(np.allclose, quantities(scores), quantities(3 * scores))
    letters = [letter for letter, is_same in zip("ABCDE", same, strict=True) if is_same]
    assert exercises.lesson(1).answer("tripled_weights", letters).passed
    assert_shown(1, 9, *letters, *models.sigmoid([1, 3]))


def test_problem_10_the_best_rule_by_search():
    ill, healthy = stats.beta(2, 1), stats.beta(1, 2)  # the densities 2x and 2(1 − x)
    cuts = np.linspace(0, 1, 1001)

    def risk(cut, miss_cost=1):
        return miss_cost * 0.25 * ill.cdf(cut) + 0.75 * healthy.sf(cut)

    odds = ill.pdf(0.6) / healthy.pdf(0.6) / 3
    assert_answer(10, "blood_test_error", risk(0.6))
    assert_answer(10, "blood_test_probability", odds / (1 + odds))
    assert_answer(10, "blood_test_cut", cuts[risk(cuts).argmin()])
    assert_answer(10, "blood_test_least_error", risk(cuts).min())
    assert_answer(10, "blood_test_bayes_risk", risk(cuts, 7).min())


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
