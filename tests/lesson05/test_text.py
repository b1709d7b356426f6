"""Lesson 5's worked answers by another route, and its empirical claims over many samples."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit

from helpers import datasets, exercises, models

z, p, w = sp.symbols("z p w", real=True)
SIGMOID = 1 / (1 + sp.exp(-z))


def accepted(name, value):
    return exercises.lesson(5).answer(name, np.array(value, dtype=float).tolist()).passed


def bills():
    table = datasets.load("penguins", features=["bill_length_mm"], classes=["Adelie", "Chinstrap"])
    return table.X[:, 0], (table.y == "Chinstrap") * 1


def line_boundary(x, y, cut=0.5):
    slope, intercept = np.polyfit(x, y, 1)
    return (cut - intercept) / slope


def descent(x, y, starts, steps, squared, learning_rate=2):
    """Yield every run's (w, b) after each step. x and y are (n,), or one row for each run."""
    weights = np.array(starts, dtype=float)
    for _step in range(steps):
        chance = expit(weights[:, :1] * x + weights[:, 1:])
        slopes = (chance - y) * (chance * (1 - chance) if squared else 1)
        gradients = np.column_stack([(slopes * x).mean(1), slopes.mean(1)])
        weights = weights - learning_rate * gradients
        yield weights


def accuracies(weights, x, y):
    return np.mean((weights[:, :1] * x + weights[:, 1:] >= 0) == y, axis=1)


@pytest.mark.slow
def test_the_derivatives_of_part_2():
    y = sp.Symbol("y")
    squared, entropy = (p - y) ** 2 / 2, -y * sp.log(p) - (1 - y) * sp.log(1 - p)
    for loss, order, claimed in [
        (squared, 1, (p - y) * p * (1 - p)),
        (entropy, 1, p - y),
        (squared.subs(y, 1), 2, p * (1 - p) ** 2 * (3 * p - 1)),
    ]:
        assert sp.cancel(loss.subs(p, SIGMOID).diff(z, order) - claimed.subs(p, SIGMOID)) == 0


def test_use_it():
    x, y = bills()
    assert (x[0], y[0], len(y)) == (39.1, 0, 219)
    fits = [models.fit_logistic(lengths, y) for lengths in (x, np.r_[391, x[1:]])]
    before, after = (-fit.b / fit.w[0] for fit in fits)
    assert [before, after] == approx([44.1, 51.9], abs=0.05)
    assert accepted("mistyped_boundary", after)
    assert np.mean(x[y == 1] < before) < 0.15 and np.mean(x[y == 1] < after) > 0.7


def test_problems_1_and_2_the_losses_for_label_0():
    losses = [z**2 / 2, SIGMOID**2 / 2, sp.log(1 + sp.exp(z))]
    assert accepted("three_losses", [loss.subs(z, 1) for loss in losses])
    chances, scores = np.linspace(0.01, 0.99, 99), np.linspace(-8, 8, 99)
    curves = [chances**2, -np.log(1 - chances), np.logaddexp(0, scores), expit(scores) ** 2]
    assert [np.diff(curve, 2).min() > 0 for curve in curves] == [True, True, True, False]


def test_problem_3_the_slopes_along_w():
    losses = (SIGMOID - 1) ** 2 / 2, -sp.log(SIGMOID)
    gentle, steep = (float(loss.subs(z, 2 * w).diff(w).subs(w, -1.5)) for loss in losses)
    assert accepted("slope_along_w", gentle)
    assert steep == approx(-1.91, abs=0.005) and round(steep / gentle) == 22


def test_problems_4_and_5_the_flat_model_and_the_extra_factor():
    assert {((SIGMOID - y) ** 2 / 2).subs(z, 0) for y in (0, 1)} == {sp.Rational(1, 8)}
    assert sp.solve(4 * p * (1 - p) - 1) == [sp.Rational(1, 2)]


def test_problems_5_and_6_least_squares_misses_a_separable_point_under_either_coding():
    x, y = np.array([-2, -1, 1, 2, 30]), np.array([0, 0, 1, 1, 1])
    assert np.polyfit(x, y, 1)[0] == approx(3 / 146)
    assert accepted("line_boundary", line_boundary(x, y))
    assert list(x[(x >= line_boundary(x, y)) != y]) == [1]
    assert line_boundary(x, 2 * y - 1, cut=0) == approx(line_boundary(x, y))


def test_problem_7_squared_error_is_proper_and_absolute_error_is_not():
    chances, labels = np.linspace(0, 1, 101), np.array([1, 0, 0, 0, 0])
    errors = chances[:, None] - labels
    brier, absolute = np.mean(errors**2, axis=1), np.mean(np.abs(errors), axis=1)
    assert brier == approx((chances - 0.2) ** 2 + 0.16) and absolute == approx(0.2 + 0.6 * chances)
    assert accepted("lowest_brier", brier.min())


def test_problem_8_the_steepest_slope():
    scores = np.linspace(-8, 8, 16_001)
    steepest = np.abs(np.gradient((expit(scores) - 1) ** 2 / 2, scores)).max()
    assert accepted("steepest_slope", steepest) and 5 / steepest == approx(33.75, abs=0.01)


@pytest.mark.parametrize(("zeros", "direction"), [(24, 1), (18, -1)])
def test_the_far_point_moves_least_squares_the_same_way_on_random_samples(zeros, direction):
    rng, y = np.random.default_rng(0), np.repeat([0, 1], [zeros, 41 - zeros])
    moves = []
    for _sample in range(200):
        x = rng.uniform(-2, 2, 40) + 2 * y[:40] - 1
        moves.append(line_boundary(np.r_[x, 30], y) - line_boundary(np.r_[x, 2], y))
    assert np.mean(np.sign(moves) == direction) > 0.95


@pytest.mark.slow
def test_squared_error_is_slow_from_most_confidently_wrong_starts_and_quick_from_small_ones():
    x, y = bills()
    x, angles = (x - x.mean()) / x.std(), np.random.default_rng(0).uniform(0, 2 * np.pi, 200)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    wrong = directions[accuracies(directions, x, y) < 0.2]

    def arrivals(starts, steps, squared):
        good = [accuracies(now, x, y) >= 0.93 for now in descent(x, y, starts, steps, squared)]
        return np.vstack([good, np.ones(len(starts), bool)]).argmax(axis=0) + 1

    large = np.hypot(7, 2.5) * wrong
    assert len(wrong) > 20 and arrivals(large, 20, False).max() < 12
    assert 1000 < np.median(arrivals(large, 3000, True)) < 3000
    assert arrivals(0.5 * wrong, 30, True).max() < 20


def test_only_cross_entropy_leaves_the_far_plateau_at_the_learning_rate_10():
    x, y = bills()
    x = (x - x.mean()) / x.std()

    def best_accuracy(steps, squared):
        run = descent(x, y, [[-7, -7]], steps, squared, learning_rate=10)
        return accuracies(np.vstack(list(run)), x, y).max()

    assert best_accuracy(10, squared=False) > 0.93 and best_accuracy(3000, squared=True) < 0.7


def test_cross_entropy_ends_two_penguins_below_its_accuracy_at_step_100():
    x, y = bills()
    x = (x - x.mean()) / x.std()
    run = np.vstack(list(descent(x, y, [[-7, 2.5]], 1000, squared=False)))
    assert accuracies(run[[99, 999]], x, y) * len(y) == approx([210, 208])


@pytest.mark.slow
def test_the_three_losses_are_equally_accurate_on_bell_shaped_classes():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=(100, 5200))
    x = 2 * y - 1 + rng.normal(size=y.shape)
    train, test = (x[:, :200], y[:, :200]), (x[:, 200:], y[:, 200:])
    fits = [list(descent(*train, np.zeros((100, 2)), 1000, flag))[-1] for flag in (True, False)]
    fits.append(np.array([np.polyfit(*rows, 1) - [0, 0.5] for rows in zip(*train, strict=True)]))
    gaps = np.ptp([accuracies(fit, *test) for fit in fits], axis=0)
    assert np.median(gaps) < 0.002 and gaps.max() < 0.015


def test_a_mislabelled_point_at_60_makes_two_minima():
    x, y = np.r_[np.linspace(-3, 1, 20), np.linspace(-1, 3, 20), 60], np.repeat([0, 1, 0], 20)[:41]

    def loss(weights):
        return np.sum((expit(weights[0] * x + weights[1]) - y) ** 2) / 2

    flat, sloping = (
        minimize(loss, start, method="Nelder-Mead").x for start in ([0.001, -0.05], [0.5, 0.1])
    )
    assert abs(flat[0]) < 0.01 and sloping[0] > 0.9 and loss(sloping) < loss(flat) - 1
    around = [[0.001 * np.cos(a), 0.001 * np.sin(a)] for a in np.linspace(0, 2 * np.pi, 50)]
    assert min(loss(flat + np.array(nudge) * [1, 10]) for nudge in around) > loss(flat)
