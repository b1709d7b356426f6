"""Lesson 4's worked answers by another route, and its empirical claims over many samples."""

import numpy as np
import pytest
import sympy as sp
from helpers.notes.lesson04.figures._training import TYPICAL_SEED, two_gaussian_classes
from pytest import approx

from helpers import datasets, exercises, models
from helpers.models import logistic


def accepted(name, value):
    return exercises.lesson(4).answer(name, float(value)).passed


def separation(X, y):
    return models.fit_logistic(X, y, l2=1.0).separation


def test_use_it():
    table = datasets.load("iris", features=["petal_length_cm"], classes=["setosa", "versicolor"])
    assert [table.X[table.y == "setosa"].max(), table.X[table.y != "setosa"].min()] == [1.9, 3]
    chances = [models.fit_logistic(table, l2=l2).predict_proba([[2.2]])[0, 1] for l2 in (1, 0.01)]
    assert chances == approx([0.182, 0.079], rel=0.005)
    assert accepted("versicolor_chance", chances[0])


def test_problem_1_the_margin_is_the_log_odds_of_the_true_label():
    own = 1 - models.sigmoid(np.dot([2, -1], [1, 3]) + 0.5)
    assert accepted("margin", np.log(own / (1 - own)))


def test_problem_2_three_verdicts():
    assert separation([1, 2, 3, 4], [0, 1, 0, 1]) == "none"
    assert separation([1, 2, 3, 4], [1, 1, 0, 0]) == "complete"
    assert separation([1, 2, 2, 3], [0, 0, 1, 1]) == "quasi"


def test_problems_3_and_4_the_objective_and_the_table():
    penalty = logistic.loss(np.array([3.0, -4, 2]), np.empty((0, 3)), np.empty(0), 0.2)
    assert accepted("objective", 3 + penalty)
    assert accepted("best_strength", 10.0 ** (np.argmin([0.9, 0.48, 0.35, 0.47, 0.67]) - 2))


@pytest.mark.parametrize("seed", range(5))
def test_problem_5_a_stronger_penalty_raises_the_training_loss(seed):
    X, y = two_gaussian_classes(np.random.default_rng(seed), 20)
    fits = [logistic.minimise(X, y, l2) for l2 in np.logspace(-3, 4, 8)]
    losses = [logistic.loss(w, X, y) / 20 for w in fits]
    assert np.all(np.diff(losses) > 0) and losses[-1] == approx(np.log(2), abs=0.005)


def test_problem_6_a_rare_word_is_quasi_separation():
    X = np.column_stack([[0, 0, 1, 1, 0, 1, 0], [0, 0, 0, 0, 1, 1, 1]])
    assert separation(X, [0, 1, 0, 1, 1, 1, 1]) == "quasi"


def test_problem_7_an_unused_weight_decays():
    X, y, w = np.tile([0.0, 1.0], (100, 1)), np.arange(100) % 2, np.array([2.0, 0.3])
    for _step in range(50):
        w = w - 0.5 * logistic.gradient(w, X, y, 4) / 100
    assert accepted("decayed_weight", w[0])


def test_problem_8_the_strength_that_gives_three_quarters():
    w, strength = sp.symbols("w strength")
    slope = (2 * sp.log(1 + sp.exp(-w)) + strength / 2 * w**2).diff(w)
    (needed,) = sp.solve(slope.subs(w, sp.log(3)), strength)
    assert accepted("needed_strength", needed)
    fit = models.fit_logistic([-1, 1], [0, 1], l2=float(needed))
    assert fit.predict_proba([1])[0, 1] == approx(0.75)


@pytest.mark.slow
def test_the_lessons_sample_is_typical_and_both_remedies_help():
    trains, tests, penalised = [], [], []
    for seed in [TYPICAL_SEED, *range(400)]:
        rng = np.random.default_rng(seed)
        (X, y), (X_test, y_test) = two_gaussian_classes(rng, 20), two_gaussian_classes(rng, 2000)
        if separation(X[:, :2], y) == "complete":
            trains.append(X * (2 * y - 1)[:, None])
            tests.append(X_test * (2 * y_test - 1)[:, None])
            penalised.append(logistic.loss(logistic.minimise(X, y, 1.0), X_test, y_test) / 2000)
    signed, w, loss, accuracy = np.array(trains), np.zeros((len(trains), 3, 1)), {}, {}
    for step in range(1, 10_001):
        w += signed.transpose(0, 2, 1) @ models.sigmoid(-signed @ w) / 20
        if step in (10, 10_000):
            margins = (np.array(tests) @ w)[..., 0]
            loss[step], accuracy[step] = np.logaddexp(0, -margins).mean(1), (margins > 0).mean(1)
    factors, changes = loss[10_000] / loss[10], accuracy[10_000] - accuracy[10]
    assert len(trains) > 100 and factors.min() > 2 and np.median(factors) == approx(5, abs=1)
    assert -0.02 < np.median(changes) < -0.01 and np.mean(changes < 0) > 0.8
    assert all(0.35 < np.mean(harm < harm[0]) < 0.65 for harm in (factors, changes))
    assert [np.median(loss[10]), np.median(penalised)] == approx([0.3, 0.3], abs=0.03)
