"""Lesson 8's worked answers by another route, and its empirical claims over many seeds."""

import re
from functools import partial

import numpy as np
import pytest
import sympy as sp
from helpers.notes.lesson08.figures import _polynomial, polynomial_ridge
from helpers.notes.lesson08.figures._polynomial import NOISE, PENALTIES, truth
from pytest import approx
from scipy import optimize, special, stats
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_predict

from helpers import datasets, exercises, models
from tests.exercises.notes import notes_of
from tests.lessons.worked import assert_shown

w = sp.Symbol("w", real=True)
n, penalty = sp.symbols("n penalty", positive=True)
ENGLISH = notes_of(8)[0].read_text("utf-8")
assert_shows = partial(assert_shown, 8)


def accepted(name, value):
    return exercises.lesson(8).answer(name, value).passed


def test_use_it():
    table = datasets.load("longley")
    X, y = ((a - a.mean(axis=0)) / a.std(axis=0) for a in (table.X, table.y))
    errors = {}
    for l2 in [0, 0.001, 0.1, 10]:
        model = Ridge(l2) if l2 else LinearRegression()
        errors[l2] = np.mean((cross_val_predict(model, X, y, cv=LeaveOneOut()) - y) ** 2)
    assert list(errors.values()) == approx([0.0156, 0.0144, 0.0208, 0.0858], abs=5e-5)
    assert round(1 - errors[0.001] / errors[0], 2) == 0.08
    assert accepted("economy_penalty", min(errors, key=errors.get))


def test_problem_1_one_weight():
    assert accepted("one_weight", Ridge(3, fit_intercept=False).fit([[1], [2]], [2, 5]).coef_[0])


def test_problem_2_the_variance_of_a_difference():
    root = np.linalg.cholesky([[4, 3], [3, 9]])
    assert accepted("difference_variance", np.sum((root[0] - root[1]) ** 2))


def test_problem_3_a_bias_alone():
    (mode,) = sp.solve((n * (1 - w) ** 2 / (2 * 2**2) + w**2 / 2).diff(w), w)
    assert sp.limit(mode, n, sp.oo) == 1
    assert accepted("points_needed", int(*sp.solve(mode - sp.Rational(9, 10), n)))


def test_problem_4_the_table():
    validation = {0.01: 0.90, 0.1: 0.48, 1: 0.41, 10: 0.92}
    assert accepted("table_penalty", min(validation, key=validation.get))


def test_problem_5_the_number_of_fits():
    fits = []

    class Counted(Ridge):
        def fit(self, X, y):
            fits.append(len(y))
            return super().fit(X, y)

    GridSearchCV(Counted(), {"alpha": [1, 2, 3, 4, 5, 6]}, cv=5).fit(np.eye(10), np.arange(10))
    assert accepted("number_of_fits", len(fits))


def test_problem_6_the_expected_error():
    predictions, measurements = 3 + 0.5**0.5 * np.array([-1, 1]), np.array([[4], [6]])
    assert accepted("expected_error", np.mean((predictions - measurements) ** 2))


def test_problem_7_units_change_ridge():
    x, y = np.array([0.0, 1, 2]), [1, 2, 6]
    assert 1000 * models.fit_linear(1000 * x, y, l2=2).w == approx(2.5, rel=1e-5)
    assert models.fit_linear(x, y, l2=2).w == approx(1.25)


def test_problem_8_the_lasso():
    grid = np.linspace(-3, 3, 601)
    best = [grid[np.argmin((grid + 2) ** 2 + l1 * abs(grid))] for l1 in (3, 3.9, 4, 9)]
    assert accepted("lasso_weight", best[0]) and best[1:] == approx([-0.05, 0, 0])
    assert sp.solve(((w + 2) ** 2 + penalty * w**2).diff(w), w) == [-2 / (penalty + 1)]


def test_problem_9_what_a_larger_penalty_guarantees():
    rng, holds = np.random.default_rng(0), []
    for _sample in range(30):
        X = rng.normal(size=(20, 3)) + rng.normal(size=(20, 1))
        y = X @ rng.normal(size=3) + rng.normal(size=20)
        old, new = (Ridge(l2, fit_intercept=False).fit(X[:10], y[:10]).coef_ for l2 in (0.1, 50))
        rise = (y - X @ new) ** 2 - (y - X @ old) ** 2
        claims = {
            "A": rise[:10].sum() >= 0,
            "B": np.all(abs(new) <= abs(old)),
            "C": new @ new <= old @ old,
            "D": rise[10:].sum() <= 0,
            "E": np.any(new == 0),
        }
        holds.append({letter for letter, is_true in claims.items() if is_true})
    assert accepted("larger_penalty", sorted(set.intersection(*holds)))


def test_problem_10_a_coin_with_a_beta_prior():
    grid = np.linspace(0, 1, 9001)
    likelihood = stats.bernoulli.pmf([1, 1, 1, 1, 0], grid[:, None]).prod(axis=1)
    peak = grid[likelihood.argmax()], likelihood.max()
    posterior = likelihood * stats.beta.pdf(grid, 3, 3)
    posterior /= np.trapezoid(posterior, grid)
    pairs = [(alpha, beta) for alpha in range(1, 9) for beta in range(1, 9)]
    (same,) = [pair for pair in pairs if np.allclose(stats.beta.pdf(grid, *pair), posterior)]
    modes = {pair: grid[np.argmax(likelihood * stats.beta.pdf(grid, *pair))] for pair in pairs}
    no_heads = {pair: grid[np.argmax((1 - grid) * stats.beta.pdf(grid, *pair))] for pair in pairs}
    smoothed = approx([(4 + 1) / (5 + 2), (0 + 1) / (1 + 2)], abs=2e-4)
    (smoothing,) = [pair for pair in pairs if [modes[pair], no_heads[pair]] == smoothed]
    assert accepted("coin_arg_max", peak) and accepted("coin_posterior", same)
    assert accepted("coin_map", modes[3, 3]) and accepted("coin_smoothing", smoothing)
    assert_shows(10, f" {peak[0]:g}", f"= {peak[1]:.3g}$", f"= {modes[3, 3]:.3f}$")
    assert_shows(10, f"${same}$", f"${smoothing}$")


def test_problem_10_a_coin_with_a_laplace_prior():
    def best(l1):
        def loss(w):
            return -stats.binom.logpmf(4, 5, special.expit(w)) + l1 * abs(w)

        return optimize.minimize_scalar(loss, bounds=(-3, 3), options={"xatol": 1e-8}).x

    theta = special.expit(best(0.5))
    least = next(l1 for l1 in np.arange(1, 2, 0.05) if abs(best(l1)) < 1e-4)
    assert accepted("coin_lasso", theta) and accepted("coin_exactly_fair", least)
    assert_shows(10, f"= {theta:.3g}$", rf"\lambda = {least:g}$")


def test_dividing_and_subtracting_need_uncorrelated_features():
    assert "these two rules hold only if the features are uncorrelated" in ENGLISH
    least_squares = np.array([3, 0.4])

    def fits(correlation):
        X = np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
        both = Ridge(1, fit_intercept=False), Lasso(1 / 4, fit_intercept=False, tol=1e-12)
        return np.array([model.fit(X, X @ least_squares).coef_ for model in both])

    assert fits(0).tolist() == [approx([1.5, 0.2]), approx([2.5, 0])]
    assert all(
        f"| {c:g} | {r:g} | {s:g} |" in ENGLISH for c, r, s in np.c_[least_squares, fits(0).T]
    )
    ridge, lasso = fits(0.9)
    assert ridge[1] > least_squares[1] and lasso[1] > 0


def test_the_determinant_and_the_inverse():
    covariance = np.cov([[3, 1, -1, -3], [1, 3, -3, -1]], bias=True)
    assert f"the determinant $25 - 9 = {np.linalg.det(covariance):g}$" in ENGLISH
    assert "It sends $(1, 0)$ to $({:g}, {:g})$".format(*covariance @ [1, 0]) in ENGLISH


def test_the_lessons_lasso_is_scikit_learns_and_usually_drops_the_useless_features():
    scope, rng, dropped = {"np": np}, np.random.default_rng(1), []
    exec(re.search(r"def lasso.*?return w\n", ENGLISH, re.DOTALL)[0], scope)
    for _sample in range(20):
        X = rng.normal(size=(50, 6))
        y = X @ [3, -2, 0, 0, 0, 0] + rng.normal(size=50)
        weights = scope["lasso"](X, y, 40)
        library = Lasso(alpha=40 / (2 * 50), fit_intercept=False, tol=1e-12).fit(X, y)
        assert weights == approx(library.coef_, abs=1e-6)
        dropped.append(list(weights == 0) == [False] * 2 + [True] * 4)
    assert np.mean(dropped) >= 0.8


def test_validation_usually_chooses_nearly_the_best_penalty():
    maps = _polynomial.ridge_operators(_polynomial.TRAINING_X, 11, PENALTIES)
    ratios = []
    for seed in range(200):
        sets = polynomial_ridge.samples(seed)
        validation, test = (
            np.sqrt(_polynomial.mean_squared_errors(maps @ sets["training"][1], *sets[name]))
            for name in ("validation", "test")
        )
        ratios.append(test[validation.argmin()] / test.min())
    assert ratios[0] < 1.05 and np.quantile(ratios, 0.75) < 1.05


def test_cross_validation_usually_comes_near_the_irreducible_error():
    rng, x, new_x = np.random.default_rng(2), np.linspace(-1, 1, 30), np.linspace(-1, 1, 200)
    penalties, errors = np.array([1e-6, 1e-4, 0.01, 1, 100]), []
    for _sample in range(100):
        y, fold_of, total = rng.normal(truth(x), NOISE), rng.permutation(30) % 5, 0
        for held in fold_of == np.arange(5)[:, None]:
            weights = _polynomial.ridge_operators(x[~held], 11, penalties) @ y[~held]
            total += _polynomial.mean_squared_errors(weights, x[held], y[held])
        weights = _polynomial.ridge_operators(x, 11, penalties[[total.argmin()]]) @ y
        errors.append(_polynomial.mean_squared_errors(weights, new_x, truth(new_x)) + NOISE**2)
    assert np.median(errors) < 1.35 * NOISE**2


@pytest.mark.slow
def test_only_the_whole_posterior_covers_95_percent():
    rng, x, caught = np.random.default_rng(1), np.append(np.linspace(-1, 1, 10), 3), []
    for slope, bias in rng.normal(size=(2000, 2)):
        y = rng.normal(slope * x + bias, 0.5)
        belief = models.fit_posterior(x[:10], y[:10], noise_sd=0.5, prior_sd=1)
        spreads = np.sqrt([belief.predictive_variance([3.0])[0], 0.25])
        caught.append(abs(y[10] - belief.predict([3.0])[0]) < 1.96 * spreads)
    assert np.mean(caught, axis=0) == approx([0.95, 0.73], abs=0.025)
