"""Lesson 2's worked answers by another route, and its empirical claims over many seeds."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from helpers import datasets, exercises, models

z, p, w, b = sp.symbols("z p w b", real=True)
n, k, T = sp.symbols("n k T", positive=True)


def point_loss(score, label):
    chance = 1 / (1 + sp.exp(-score))
    return -sp.log(chance if label else 1 - chance)


def accepted(name, value):
    return exercises.lesson(2).answer(name, float(value)).passed


def test_use_it():
    table = datasets.load(
        "penguins", features=["flipper_length_mm"], classes=["Adelie", "Chinstrap"]
    )
    fit = models.fit_logistic(table)
    assert [fit.w[0], fit.standard_errors[0]] == approx([0.1295, 0.025], abs=3e-4)
    assert accepted("flipper_odds_ratio", np.exp(10 * fit.w[0]))


def test_problem_1_the_log_loss():
    scores = np.log([0.9 / 0.1, 0.2 / 0.8, 0.6 / 0.4])
    assert accepted("log_loss", models.cross_entropy_loss(scores, [1, 0, 1]))


def test_problem_2_the_shape_of_one_points_loss():
    loss = point_loss(z, 1)
    assert loss.subs(z, 0) == sp.log(2)
    assert [sp.limit(loss, z, sp.oo), sp.limit(loss + z, z, -sp.oo)] == [0, 0]
    assert sp.simplify(loss.diff(z, 2)).is_positive


def test_problem_3_doubled_odds():
    before = np.array([0.5, 0.01])
    assert models.sigmoid(np.log(2 * before / (1 - before))) == approx([0.667, 0.0198], rel=1e-3)


def test_problem_4_the_fitted_table():
    chance = models.sigmoid(0.4 * np.array([2, 5]) - 2)
    odds = chance / (1 - chance)
    assert accepted("three_hours", odds[1] / odds[0])
    sides = np.array([-1.96, 1.96])
    assert [*0.9 + 0.75 * sides, *0.4 + 0.1 * sides] == approx([-0.57, 2.37, 0.2, 0.6], abs=5e-3)


def test_problem_5_throws_until_a_score():
    (best,) = sp.solve(((T - n) * sp.log(1 - p) + n * sp.log(p)).diff(p), p)
    assert best == n / T and accepted("scoring_chance", best.subs({n: 4, T: 3 + 1 + 4 + 2}))


def test_problem_6_one_stochastic_step():
    slope = point_loss(2 * w, 0).diff(w).subs(w, 0.5)
    assert accepted("new_weight", 0.5 - 0.1 * slope)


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
