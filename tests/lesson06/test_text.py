"""Lesson 6's worked answers by another route, and its empirical claims over many seeds."""

import numpy as np
import sympy as sp
from pytest import approx
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from helpers import datasets, exercises, figures, models
from tests.figures.driver import Driver
from tests.lessons.notes import ROOT

TEXT = " ".join((ROOT / "notes/lesson06/en.md").read_text(encoding="utf-8").split())
COUNTS = np.array([10, 6, 4])

x, w = sp.symbols("x w", real=True)


def accepted(name, value):
    return exercises.lesson(6).answer(name, np.array(value, dtype=float).tolist()).passed


def test_use_it():
    irises = datasets.load("iris")
    fit = LogisticRegression(tol=1e-8, max_iter=5000).fit(irises.X, irises.y)
    (p,) = fit.predict_proba([[6.0, 2.9, 4.7, 1.7]])
    assert p == approx([0.002, 0.578, 0.420], abs=1e-3) and accepted("iris_probability", p.max())


def test_problems_1_2_and_7_values_of_softmax():
    assert accepted("second_class", models.softmax([3, 1, -1])[1])
    assert models.softmax([4, 2, 0])[0] == approx(0.867, abs=5e-4)
    assert accepted("first_loss", models.cross_entropy(np.eye(10)[3], models.softmax(np.zeros(10))))


def test_problem_3_counting_the_weights():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 20))
    fit = models.fit_softmax(X, np.arange(50) % 5, l2=1)
    assert accepted("stored_numbers", fit.w.size + fit.b.size)
    from_reference = X @ (fit.w - fit.w[0]).T + fit.b - fit.b[0]
    assert models.softmax(from_reference) == approx(fit.predict_proba(X))


def test_problem_4_three_lines():
    middle = sp.solve([-x < 1, x - 1 < 1], x).as_set()
    assert middle.inf == -1 and accepted("boundary", middle.sup)


def test_problem_5_a_reference_class():
    near, far = (models.softmax([0, 0.9 * km - 2, 1.2 * km - 3.5]) for km in (4, 5))
    assert accepted("car_against_bus", (far[2] / far[1]) / (near[2] / near[1]))


def test_problem_6_one_slope():
    own = 0.3 * sp.exp(3 * w)
    assert accepted("slope", (-sp.log(own / (0.5 + own + 0.2))).diff(w).subs(w, 0))


def test_problem_8_training_never_moves_the_sum_of_the_weights():
    driver = Driver(figures.softmax_arrows())
    before = driver.state.W.copy()
    driver.play()
    assert approx(before) != driver.state.W
    assert driver.state.W.sum(axis=0) == approx(before.sum(axis=0), abs=1e-9)


def test_problem_9_changes_that_keep_the_probabilities():
    rng = np.random.default_rng(0)
    X, W, b = rng.normal(size=(9, 2)), rng.normal(size=(3, 2)), rng.normal(size=3)
    Z = X @ W.T + b
    changed = [Z + 5, (X + 5) @ W.T + b, X @ (W - W[0]).T + b, -Z, Z - Z.max(1, keepdims=True)]
    kept = [np.allclose(softmax(scores, 1), softmax(Z, 1)) for scores in changed]
    letters = [letter for letter, holds in zip("ABCDE", kept, strict=True) if holds]
    assert exercises.lesson(6).answer("same_probabilities", letters).passed
    assert "{}, {} and {}. Each adds".format(*letters) in TEXT


def test_problem_10_the_best_probabilities():
    labels = np.repeat(np.eye(3), COUNTS, axis=0)

    def loss(p):
        return models.cross_entropy(labels, np.tile(p, (20, 1))).sum()

    guess = loss([0.25, 0.25, 0.5])
    assert accepted("beach_loss", guess) and f"= {guess:.2f}$" in TEXT
    z = minimize(lambda z: loss(softmax([*z, 0])), [0, 0], tol=1e-8).x
    assert accepted("beach_best_scores", z) and all(f"= {score:.3f}$" in TEXT for score in z)
    best = softmax([*z, 0])
    assert accepted("beach_best_probabilities", best)
    assert "counted: {:.1f}, {:.1f} and {:.1f}.".format(*best) in TEXT


def test_problem_10_the_graph():
    z, S = sp.symbols("z:3", real=True), sp.Symbol("S")
    loss = -sum(int(n) * sp.log(sp.exp(score) / S) for n, score in zip(COUNTS, z, strict=True))
    total, here = sum(map(sp.exp, z)), dict(zip(z, [0, 0, sp.log(2)], strict=True))
    for_total = loss.diff(S).subs(S, total).subs(here)
    assert accepted("beach_total_derivative", for_total) and f"/16 = {for_total}$" in TEXT
    gradient = tuple(loss.subs(S, total).diff(score).subs(here) for score in z)
    assert accepted("beach_gradient", gradient) and f"gradient is ${gradient}$" in TEXT


def test_least_squares_masks_the_middle_class_in_every_sample():
    group = np.repeat([0, 1, 2], 2000)
    for seed in range(15):
        position = np.random.default_rng(seed).normal(4.0 * (group - 1), 1)
        middle = position[group == 1]
        heights = [
            models.fit_linear(position, 1.0 * (group == k)).predict(middle) for k in range(3)
        ]
        assert np.mean(np.argmax(heights, axis=0) == 1) < 0.03
        assert np.mean(models.fit_softmax(position, group).predict(middle) == 1) > 0.94
