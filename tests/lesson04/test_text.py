"""Lesson 4's worked answers by another route, and its empirical claims over many samples."""

from functools import partial

import numpy as np
import pytest
import sympy as sp
from helpers.notes.lesson04.figures._training import TYPICAL_SEED, two_gaussian_classes
from helpers.notes.shared import newton
from pytest import approx
from sklearn.linear_model import Perceptron

from helpers import datasets, exercises, models
from helpers.models import logistic
from tests.lessons.passages import assert_shows

shows = partial(assert_shows, 4)


def accepted(name, value):
    return exercises.lesson(4).answer(name, float(value)).passed


def separation(X, y):
    return models.fit_logistic(X, y, l2=1.0).separation


def test_the_tables_of_margins_and_of_the_penalty():
    points = zip([-1, 0.5, 2, 1], [0, 1, 1, 0], strict=True)
    losses = [models.cross_entropy_loss(np.array([z]), np.array([y])) for z, y in points]
    shows("### The margin", *(f"| {loss:.3f} |" for loss in losses))
    X, y = np.array([[-1, 1], [1, 1]]), np.array([0, 1])
    for w in (0, 0.5, 1, 2):
        L, J = (logistic.loss(np.array([w, 0]), X, y, l2) for l2 in (0, 1))
        shows("### Second remedy", f"| {w} | {L:.3f} | {J - L:g} | {J:.3f} |")


def test_use_it():
    table = datasets.load("iris", features=["petal_length_cm"], classes=["setosa", "versicolor"])
    assert [table.X[table.y == "setosa"].max(), table.X[table.y != "setosa"].min()] == [1.9, 3]
    chances = [models.fit_logistic(table, l2=l2).predict_proba([[2.2]])[0, 1] for l2 in (1, 0.01)]
    shows("### Use it", *map("{:.3f}".format, chances))
    assert accepted("versicolor_chance", chances[0])


def test_problem_1_the_margin_is_the_log_odds_of_the_true_label():
    own = 1 - models.sigmoid(np.dot([2, -1], [1, 3]) + 0.5)
    assert accepted("margin", np.log(own / (1 - own)))
    shows("**Problem 1 ", f"{np.log(own / (1 - own)):.1f}")


def test_problem_2_three_verdicts():
    assert separation([1, 2, 3, 4], [0, 1, 0, 1]) == "none"
    assert separation([1, 2, 3, 4], [1, 1, 0, 0]) == "complete"
    assert separation([1, 2, 2, 3], [0, 0, 1, 1]) == "quasi"


def test_problems_3_and_4_the_objective_and_the_table():
    penalty = logistic.loss(np.array([3.0, -4, 2]), np.empty((0, 3)), np.empty(0), 0.2)
    assert accepted("objective", 3 + penalty)
    shows("**Problem 3 ", f"= {3 + penalty:g}")
    assert accepted("best_strength", 10.0 ** (np.argmin([0.9, 0.48, 0.35, 0.47, 0.67]) - 2))


@pytest.mark.parametrize("seed", range(5))
def test_problem_5_a_stronger_penalty_raises_the_training_loss(seed):
    X, y = two_gaussian_classes(np.random.default_rng(seed), 20)
    fits = [newton.minimise(X, y, l2) for l2 in np.logspace(-3, 4, 8)]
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
    shows("**Problem 7 ", f"= {w[0]:.3f}")


def test_problem_8_the_strength_that_gives_three_quarters():
    w, strength = sp.symbols("w strength")
    derivative = (2 * sp.log(1 + sp.exp(-w)) + strength / 2 * w**2).diff(w)
    (needed,) = sp.solve(derivative.subs(w, sp.log(3)), strength)
    assert accepted("needed_strength", needed)
    shows("**Problem 8 ", f"= {float(needed):.3f}")
    fit = models.fit_logistic([-1, 1], [0, 1], l2=float(needed))
    assert fit.predict_proba([1])[0, 1] == approx(0.75)


def test_problem_9_what_separability_implies():
    def loss(w):
        return models.cross_entropy_loss(w * np.array([-1.0, 1]), np.array([0, 1]))

    rng = np.random.default_rng(TYPICAL_SEED)
    train, test = (two_gaussian_classes(rng, n) for n in (20, 2000))
    assert separation(train[0][:, :2], train[1]) == "complete"
    true = {
        "A": all(loss(2 * w) < loss(w) for w in (-1, 1)),
        "B": all(loss(2 * w) < loss(w) for w in (0.1, 1, 10)),
        "C": separation(test[0][:, :2], test[1]) == "complete",
        "D": loss(30) < 1e-12,
        "E": loss(30) == 0,
    }
    letters = [letter for letter in true if true[letter]]
    assert exercises.lesson(4).answer("true_if_separable", letters).passed


def five_points(t):
    return np.array([[0, 0], [4, 0], [0, 2], [t, t], [4, 4]]), np.array([0, 0, 0, 1, 1])


def test_problem_10_the_hulls():
    corners = np.c_[five_points(2)[0][:3], np.ones(3)]
    share = np.linalg.solve(corners.T, [1, 0.5, 1])[0]
    score = np.linalg.solve(corners, [-1, -3, -5]) @ [1, 0.5, 1]
    verdicts = {t: separation(*five_points(t)) for t in np.arange(1, 12) / 3}
    (limit,) = [t for t in verdicts if verdicts[t] == "quasi"]
    assert all((verdicts[t] == "complete") == (t > limit) for t in verdicts)
    assert accepted("hull_share", share) and accepted("hull_score", score)
    assert accepted("hull_limit", limit)
    shows("**Problem 10 ", f"{share:g}", f"= {score:g}", f"{limit:.2f}")


def test_problem_10_the_perceptron():
    perceptron = Perceptron(shuffle=False)
    for _pass in range(2):
        perceptron.partial_fit(*five_points(2), classes=[0, 1])
    weights = [int(weight) for weight in [*perceptron.coef_[0], *perceptron.intercept_]]
    assert exercises.lesson(4).answer("perceptron_weights", weights).passed
    factor = -logistic.gradient(np.array([3.0, 0]), np.ones((1, 2)), np.ones(1))[0]
    assert accepted("perceptron_factor", factor)
    shows("**Problem 10 ", str(weights), f"= {factor:.3g}")


@pytest.mark.slow
def test_the_lessons_sample_is_typical_and_both_remedies_help():
    trains, tests, penalised = [], [], []
    for seed in [TYPICAL_SEED, *range(400)]:
        rng = np.random.default_rng(seed)
        (X, y), (X_test, y_test) = two_gaussian_classes(rng, 20), two_gaussian_classes(rng, 2000)
        if separation(X[:, :2], y) == "complete":
            trains.append(X * (2 * y - 1)[:, None])
            tests.append(X_test * (2 * y_test - 1)[:, None])
            penalised.append(logistic.loss(newton.minimise(X, y, 1.0), X_test, y_test) / 2000)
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
