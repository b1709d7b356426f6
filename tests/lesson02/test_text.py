"""Lesson 2's worked answers by another route, and its empirical claims over many seeds."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import stats

from helpers import datasets, exercises, models
from tests.lessons.worked import assert_shown

z, p, w, b = sp.symbols("z p w b", real=True)
n, k, T = sp.symbols("n k T", positive=True)


def point_loss(score, label):
    chance = 1 / (1 + sp.exp(-score))
    return -sp.log(chance if label else 1 - chance)


def accepted(name, value):
    return exercises.lesson(2).answer(name, float(value)).passed


def assert_answer(problem, name, value):
    assert accepted(name, value)
    assert_shown(2, problem, value)


def test_use_it():
    table = datasets.load(
        "penguins", features=["flipper_length_mm"], classes=["Adelie", "Chinstrap"]
    )
    fit = models.fit_logistic(table)
    assert [fit.w[0], fit.standard_errors[0]] == approx([0.1295, 0.025], abs=3e-4)
    assert accepted("flipper_odds_ratio", np.exp(10 * fit.w[0]))


def test_problem_1_the_log_loss():
    scores = np.log([0.9 / 0.1, 0.2 / 0.8, 0.6 / 0.4])
    assert_answer(1, "log_loss", models.cross_entropy_loss(scores, [1, 0, 1]))


def test_problem_2_the_shape_of_one_points_loss():
    loss = point_loss(z, 1)
    assert_shown(2, 2, loss.subs(z, 0), r"\log(1+e^{-z})", "$-z$")
    assert [sp.limit(loss, z, sp.oo), sp.limit(loss + z, z, -sp.oo)] == [0, 0]
    assert sp.simplify(loss.diff(z, 2)).is_positive


def test_problem_3_doubled_odds():
    before = np.array([0.5, 0.01])
    assert_shown(2, 3, *models.sigmoid(np.log(2 * before / (1 - before))))


def test_problem_4_the_fitted_table():
    chance = models.sigmoid(0.4 * np.array([2, 5]) - 2)
    odds = chance / (1 - chance)
    assert_answer(4, "three_hours", odds[1] / odds[0])
    sides = np.array([-1.96, 1.96])
    assert_shown(2, 4, *np.round([*0.9 + 0.75 * sides, *0.4 + 0.1 * sides], 2))


def test_problem_5_throws_until_a_score():
    (best,) = sp.solve(((T - n) * sp.log(1 - p) + n * sp.log(p)).diff(p), p)
    assert best == n / T
    assert_answer(5, "scoring_chance", best.subs({n: 4, T: 3 + 1 + 4 + 2}))


def test_problem_6_one_step():
    slope = point_loss(2 * w, 0).diff(w).subs(w, 0.5)
    assert_answer(6, "new_weight", 0.5 - 0.1 * slope)


@pytest.mark.parametrize(("rate", "always_falls"), [(0.001, True), (30, False)])
def test_problem_7_a_large_learning_rate_makes_the_loss_jump(rate, always_falls):
    x, y = np.array([-1, -1, -1, 1, 1, 1]), np.array([0, 0, 1, 0, 1, 1])
    weight, losses = 0.0, []
    for _step in range(4):
        losses.append(models.cross_entropy_loss(weight * x, y))
        weight += rate * np.mean((y - models.sigmoid(weight * x)) * x)
    assert all(np.diff(losses) < 0) == always_falls


def test_problem_8_a_bias_alone():
    loss = k * point_loss(b, 1) + (n - k) * point_loss(b, 0)
    assert sp.simplify(loss.diff(b).subs(b, sp.log(k / (n - k)))) == 0
    assert sp.simplify(loss.diff(b, 2)).is_positive
    assert sp.simplify(loss.diff(b).subs(k, n)).is_negative
    assert_shown(2, 8, r"\log\frac{k}{n-k}", "np(1-p)")


def test_problem_9_reading_a_weight():
    assert exercises.lesson(2).answer("reading_a_weight", "BD").passed
    assert_shown(2, 9, np.exp(0.6), *np.round(stats.norm.interval(0.95, 0.6, 0.2), 2))


def test_problem_10_two_newton_steps():
    x, y = np.repeat([1, 1, 0, 0], [9, 1, 2, 2]), np.repeat([1, 0, 1, 0], [9, 1, 2, 2])
    loss = sp.Matrix([sum(point_loss(w * xi + b, yi) for xi, yi in zip(x, y, strict=True))])
    gradient, hessian, start = loss.jacobian([w, b]).T, sp.hessian(loss, [w, b]), {w: 0.0, b: 0.0}
    assert_answer(10, "plants_gradient", gradient.subs(start)[0])
    assert_answer(10, "plants_hessian", hessian.subs(start)[1, 1])
    for name in ["plants_first_step", "plants_second_step"]:
        step = hessian.subs(start).solve(-gradient.subs(start))
        start = {w: start[w] + step[0], b: start[b] + step[1]}
        assert_answer(10, name, start[w])
    assert_shown(2, 10, models.fit_logistic(x, y).w[0])


def test_problem_10_a_peak_at_the_edge():
    ends = np.arange(1, 201) / 10
    likelihoods = stats.uniform.pdf(np.array([[2], [7], [4]]), 0, ends).prod(axis=0)
    assert_answer(10, "seeds_likelihood", likelihoods[ends == 8][0])
    assert_answer(10, "seeds_estimate", ends[likelihoods.argmax()])


@pytest.mark.slow
def test_the_flights_standard_error_is_about_half_the_simulated_spread():
    flights = datasets.load("challenger")
    fit, degrees = models.fit_logistic(flights), flights.X[:, 0]
    chances = models.sigmoid(fit.w[0] * degrees + fit.b)
    samples = np.random.default_rng(1).random((1000, len(degrees))) < chances
    overlapping = [y for y in samples if y.any() and degrees[y].max() > degrees[~y].min()]
    spread = np.std([models.fit_logistic(degrees, y).w[0] for y in overlapping])
    assert spread / fit.standard_errors[0] == approx(2, abs=0.3)


@pytest.mark.slow
def test_intervals_and_p_values_keep_their_promises():
    rng, caught, alarms = np.random.default_rng(1), [], []
    for _sample in range(1500):
        X = rng.normal(size=(200, 2))
        fit = models.fit_logistic(X, rng.random(200) < models.sigmoid(X[:, 0]))
        caught.append(fit.intervals[0, 0] < 1 < fit.intervals[0, 1])
        alarms.append(fit.p_values[1] < 0.05)
    assert [np.mean(caught), np.mean(alarms)] == approx([0.95, 0.05], abs=0.015)


def test_small_batches_lead_early_and_wander_later():
    flights = datasets.load("challenger")
    x, y = (flights.X[:, 0] - flights.X.mean()) / flights.X.std(), flights.y

    def median_loss(batch_size, epochs, runs=300):
        rng, (slope, bias) = np.random.default_rng(1), np.zeros((2, runs, 1))
        for _epoch in range(epochs):
            order = rng.random((runs, len(x))).argsort()
            for batch in np.split(order, range(batch_size, len(x), batch_size), axis=1):
                residuals = y[batch] - models.sigmoid(slope * x[batch] + bias)
                slope = slope + np.mean(residuals * x[batch], axis=1, keepdims=True)
                bias = bias + np.mean(residuals, axis=1, keepdims=True)
        return np.median([models.cross_entropy_loss(scores, y) for scores in slope * x + bias])

    assert max(median_loss(1, 2), median_loss(6, 2)) < median_loss(23, 2) - 1
    assert median_loss(1, 40) > median_loss(23, 40) + 0.2
