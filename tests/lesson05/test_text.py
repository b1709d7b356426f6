"""Lesson 5's worked answers by another route, and its empirical claims over many samples."""

import re

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import hinge_loss

from helpers import datasets, exercises, models
from tests.exercises.questions import numbers_in
from tests.lessons.notes import ROOT

TEXT = " ".join((ROOT / "notes/lesson05/en.md").read_text(encoding="utf-8").split())

z, p, w = sp.symbols("z p w", real=True)
SIGMOID = 1 / (1 + sp.exp(-z))


def accepted(name, value):
    return exercises.lesson(5).answer(name, np.array(value, dtype=float).tolist()).passed


def quoted(before, after):
    """What the lesson says between these two phrases."""
    return re.search(f"{re.escape(before)}(.+?){re.escape(after)}", TEXT)[1]


def formula(latex):
    plain = re.sub(r"\\[,;]", " ", latex).replace("^", "**")
    return sp.parse_expr(plain, {"p": p}, transformations="all")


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
        (squared, 1, formula(quoted(r"\frac{dp}{dz} = ", ".$$"))),
        (entropy, 1, formula(quoted(r"\;p(1-p) = ", "&&"))),
        (squared.subs(y, 1), 2, formula(quoted("{dz^2} = ", r"\qquad"))),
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
    (flat,) = {float(((SIGMOID - y) ** 2 / 2).subs(z, 0)) for y in (0, 1)}
    assert flat == float(quoted("would give a squared error of ", ","))
    assert sp.solve(4 * p * (1 - p) - 1) == [formula(quoted("$1/4$ only at $p = ", "$"))]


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


def test_problem_9_a_confident_mistake():
    squared, entropy = (SIGMOID - 1) ** 2 / 2, -sp.log(SIGMOID)
    curves = squared, squared.diff(z), entropy, entropy.diff(z)
    near, far = (np.array([float(c.subs(z, score)) for c in curves]) for score in (-6, -12))
    ratios = far / near
    facts = [*(abs(near[:2]) < 0.01), *np.isclose(ratios[2:], 2, atol=0.1), ratios[1] < 1]
    assert exercises.lesson(5).answer("confident_mistake", letters(facts)).passed
    assert f"{letters(facts)[0]}, C and E. Here $p = {expit(-6):.4f}$" in TEXT
    assert f"error is {near[0]:.3f}" in TEXT and f"from {near[2]:.2f} to {far[2]:.2f}" in TEXT
    assert 1 / ratios[1] == approx(float(quoted("−12 it is about ", "times")), rel=0.01)


def letters(facts):
    return "".join(letter for letter, holds in zip("ABCDE", facts, strict=False) if holds)


def test_problem_10_four_losses():
    def four_losses(score):  # of a point with the label 0, whose margin is −score
        chance = expit(score)
        hinge = hinge_loss([0], [score], labels=[0, 1])
        return [float(chance >= 0.5), -np.log1p(-chance), chance**2 / 2, hinge]

    assert accepted("hinge_four_losses", four_losses(2))
    assert numbers_in(quoted("$m = -2$ they are", "(b)")) == approx(four_losses(2), rel=0.002)
    curves = np.array([four_losses(score) for score in np.linspace(-4, 4, 17)])
    convex = letters(np.diff(curves, 2, axis=0).min(axis=0) > -1e-9)
    assert exercises.lesson(5).answer("hinge_convex", convex).passed
    assert f"(b) {' and '.join(convex)}, which" in TEXT and all(curves[:, 3] >= curves[:, 0])


def test_problem_10_descent_at_a_corner():
    def total(weight):
        return 3 * hinge_loss([1, 0, 1], weight * np.array([2, -1, -0.4]))

    def derivative(weight, h=1e-6):
        return (total(weight + h) - total(weight)) / h

    assert accepted("hinge_total", total(0.75)) and f"1.3 = {total(0.75):.2f}$" in TEXT
    sides = [derivative(1, h) for h in (-1e-6, 1e-6)]
    assert accepted("hinge_subgradients", sides)
    assert numbers_in(quoted("The subgradients run", "They")) == approx(sides)
    path = [0]
    for _step in range(7):
        path.append(path[-1] - 0.3 * derivative(path[-1]))
    assert accepted("hinge_descent", path[3])
    assert numbers_in(quoted("So $w$ goes to", "again")) == approx(path[1:])


@pytest.mark.parametrize(
    ("zeros", "before", "after"),
    [(24, "With 24 points against 16", "With 20"), (18, "With 18 against 22", "Within")],
)
def test_the_far_point_moves_least_squares_the_same_way_on_random_samples(zeros, before, after):
    direction = np.sign(numbers_in(quoted(before, after))[-1])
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
    (claimed,) = numbers_in(quoted("$p$ need? <details><summary>", "</summary> Yes"))
    assert np.median(arrivals(large, 3000, True)) == approx(claimed, rel=0.5)
    assert arrivals(0.5 * wrong, 30, True).max() < 20


def test_only_cross_entropy_leaves_the_far_plateau_at_the_learning_rate_10():
    x, y = bills()
    x = (x - x.mean()) / x.std()

    def best_accuracy(steps, squared):
        rate = float(quoted("figure stops, even at the learning rate ", "."))
        run = descent(x, y, [[-7, -7]], steps, squared, learning_rate=rate)
        return accuracies(np.vstack(list(run)), x, y).max()

    assert best_accuracy(10, squared=False) > 0.93 and best_accuracy(3000, squared=True) < 0.7


def test_cross_entropy_ends_two_penguins_below_its_accuracy_at_step_100():
    x, y = bills()
    x = (x - x.mean()) / x.std()
    run = np.vstack(list(descent(x, y, [[-7, 2.5]], 1000, squared=False)))
    early, late = accuracies(run[[99, 999]], x, y)
    assert (early - late) * len(y) == approx(2)
    assert f"slips from {early:.0%} to {late:.0%}. That is only two penguins" in TEXT


@pytest.mark.slow
@pytest.mark.parametrize("case", [0, 1], ids=["equal classes", "a rare class"])
def test_the_three_losses_are_equally_accurate_only_on_equal_classes(case):
    rng, share = np.random.default_rng(0), numbers_in(quoted("for share in", ":"))[case]
    y = (rng.random((100, 5200)) < share) * 1
    x = 2 * y - 1 + rng.normal(size=y.shape)
    train, test = (x[:, :200], y[:, :200]), (x[:, 200:], y[:, 200:])
    fits = [list(descent(*train, np.zeros((100, 2)), 1000, flag))[-1] for flag in (True, False)]
    fits.append(np.array([np.polyfit(*rows, 1) - [0, 0.5] for rows in zip(*train, strict=True)]))
    right = np.array([accuracies(fit, *test) for fit in fits])
    if case == 0:
        gaps = np.ptp(right, axis=0)
        assert np.median(gaps) < 0.002 and gaps.max() < 0.015
    else:
        hits = np.array([((f[:, :1] * test[0] + f[:, 1:] >= 0) * test[1]).sum(1) for f in fits])
        assert np.mean(right[2] < right[1]) > 0.9
        assert np.mean(hits[2] < 0.7 * hits[:2].min(axis=0)) > 0.85


def test_a_very_far_mislabelled_point_makes_two_minima():
    place = float(quoted("Move the mislabelled point out to $x = ", "$"))
    x = np.r_[np.linspace(-3, 1, 20), np.linspace(-1, 3, 20), place]
    y = np.repeat([0, 1, 0], [20, 20, 1])

    def loss(weights):
        return np.sum((expit(weights[0] * x + weights[1]) - y) ** 2) / 2

    flat, sloping = (
        minimize(loss, start, method="Nelder-Mead").x for start in ([0.001, -0.05], [0.5, 0.1])
    )
    assert abs(flat[0]) < 0.01 and sloping[0] > 0.9 and loss(sloping) < loss(flat) - 1
    around = [[0.001 * np.cos(a), 0.001 * np.sin(a)] for a in np.linspace(0, 2 * np.pi, 50)]
    assert min(loss(flat + np.array(nudge) * [1, 10]) for nudge in around) > loss(flat)
