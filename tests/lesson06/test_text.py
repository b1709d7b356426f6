"""Lesson 6's worked answers by another route, and its empirical claims over many seeds."""

import numpy as np
import sympy as sp
from pytest import approx
from sklearn.linear_model import LogisticRegression

from helpers import datasets, exercises, models

x, w = sp.symbols("x w", real=True)


def accepted(name, value):
    return exercises.lesson(6).answer(name, float(value)).passed


def test_use_it():
    irises = datasets.load("iris")
    fit = LogisticRegression(C=1, tol=1e-8, max_iter=5000).fit(irises.X, irises.y)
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


def test_problem_8_the_slopes_of_the_scores_add_up_to_zero():
    z = sp.symbols("z:3", real=True)
    loss = sp.log(sum(map(sp.exp, z))) - z[1]
    assert sp.simplify(sum(loss.diff(score) for score in z)) == 0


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
