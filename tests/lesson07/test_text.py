"""Lesson 7's worked answers by another route, and its empirical claims over many seeds."""

import itertools
import re
from functools import partial

import numpy as np
import pytest
import sympy as sp
from helpers.notes.lesson07.figures import _noise
from pytest import approx
from scipy import linalg, stats
from sklearn.linear_model import PoissonRegressor

from helpers import datasets, exercises, models
from tests.exercises.notes import notes_of
from tests.lessons.worked import assert_shown

b = sp.Symbol("b", real=True)
ENGLISH = notes_of(7)[0].read_text("utf-8")
assert_shows = partial(assert_shown, 7)


def accepted(name, value):
    return exercises.lesson(7).answer(name, value).passed


def test_use_it():
    flipper, mass = datasets.load("penguins", features=["flipper_length_mm", "body_mass_g"]).X.T
    line = np.polyfit(flipper, mass, 1)
    error = np.std(mass - np.polyval(line, flipper))
    assert [line[0], error, 1.96 * error, mass.std()] == approx([49.7, 393, 770, 801], rel=1e-3)
    assert accepted("mass_rmse", error)


def test_problem_1_one_tail():
    assert accepted("reads_too_high", stats.norm(0, 3).sf(6))
    assert accepted("reads_too_high", 0.0228)


def test_problem_2_gaussian_noise_can_give_two_humps():
    example = re.search(r"have \$x = (\d+)\$, then .*? \$\\sigma = (\d+)\$", ENGLISH)
    far, sigma = map(int, example.groups())
    density = stats.norm.pdf([0, far / 2, far], [[0], [far]], sigma).sum(axis=0)
    assert density[1] < 0.001 * min(density[0], density[2])


def test_problem_3_rmse_and_mae():
    assert accepted("four_rmse", np.linalg.norm([1, -2, 0, 5]) / 2)
    assert not accepted("four_rmse", np.mean(np.abs([1, -2, 0, 5])))


def test_problem_4_the_two_losses_of_a_constant():
    targets = np.array([0, 1, 5])
    assert_shows(4, f"3(b-{targets.mean():g})^2 + {3 * targets.var():g}")
    absolute = sum(abs(y - b) for y in targets)
    derivatives = [str(absolute.diff(b).subs(b, at)).replace("-", "−") for at in (-1, 0.5, 3, 6)]
    assert "the derivative is {}, {}, {} and {}.".format(*derivatives) in ENGLISH
    assert f"the median, 1, where it equals {absolute.subs(b, 1)}." in ENGLISH


def test_problem_5_the_normal_equations():
    assert accepted("four_point_line", np.polyfit([1, 2, 3, 4], [2, 3, 5, 6], 1))


@pytest.mark.parametrize(("n", "d"), [(5, 1), (12, 3), (12, 8)])
def test_problem_6_each_weight_removes_one_variance_from_the_rss(n, d):
    rng = np.random.default_rng(1)
    X = np.column_stack([rng.normal(size=(n, d)), np.ones(n)])
    rss = np.linalg.lstsq(X, rng.normal(0, 3, (n, 20_000)), rcond=None)[1].mean()
    assert rss == approx(9 * (n - d - 1), rel=0.02)
    assert accepted("unbiased_variance", 72 / (12 - 3 - 1))


def test_problem_7_doubled_rows():
    galton = datasets.load("galton")
    once = models.fit_linear(galton)
    twice = models.fit_linear(np.tile(galton.X, (2, 1)), np.tile(galton.y, 2))
    assert [*twice.w, twice.b] == approx([*once.w, once.b])
    assert once.standard_errors / twice.standard_errors == approx(2**0.5, rel=0.01)


def test_problem_8_two_instruments():
    (best,) = sp.solve(((10 - b) ** 2 / 2 + (15 - b) ** 2 / (2 * 2**2)).diff(b), b)
    assert accepted("two_instruments", float(best))


def test_problem_10_what_least_squares_guarantees():
    rng, holds = np.random.default_rng(0), []
    for _sample in range(20):
        X = rng.normal(size=(1000, 2))
        y = X[:, 0] + rng.exponential(size=1000)
        line = models.fit_linear(X[:, :1], y)
        r, r_with_more = y - line.predict(X[:, :1]), y - models.fit_linear(X, y).predict(X)
        claims = {
            "A": np.sum(r > 0) == 500,
            "B": abs(r.sum()) < 1e-8,
            "C": abs(stats.skew(r)) < 0.5,
            "D": line.predict([X[:, 0].mean()])[0] == approx(y.mean()),
            "E": r_with_more @ r_with_more <= r @ r,
        }
        holds.append({letter for letter, is_true in claims.items() if is_true})
    assert accepted("true_of_least_squares", sorted(set.intersection(*holds)))


REPAIRS, WEEKEND = np.array([1, 2, 6, 7, 11]), np.array([0, 0, 0, 1, 1])


def test_problem_11_dependent_columns():
    X = np.c_[1 - WEEKEND, WEEKEND, np.ones(5)]
    shortest, (v,) = np.linalg.pinv(X) @ REPAIRS, linalg.null_space(X).T
    rss = np.sum((REPAIRS - X @ shortest) ** 2)
    assert accepted("repairs_rss", rss)
    assert_shows(11, f"= {rss:g}$")
    for name, vector in [("repairs_null_vector", v / v[0]), ("repairs_shortest", shortest)]:
        assert accepted(name, vector)
        assert_shows(11, "({:g}, {:g}, {:g})".format(*vector))


def test_problem_11_a_loss_for_counts():
    below, above = -stats.poisson.logpmf(7, np.exp([2 - 1e-5, 2 + 1e-5]))
    fit = PoissonRegressor(alpha=0, tol=1e-10).fit(WEEKEND[:, None], REPAIRS)
    derivative, w = (above - below) / 2e-5, fit.coef_[0]
    # At y = 0 the density is h(0) exp(−A(z)).
    a_of_3 = stats.norm.logpdf(0, loc=0) - stats.norm.logpdf(0, loc=3)
    assert accepted("repairs_derivative", derivative) and accepted("repairs_weight", w)
    assert accepted("repairs_family", a_of_3)
    assert_shows(11, f"= {derivative:.3f}$", f"= {w:.2f}$", f"A(3) = {a_of_3:g}$")


def test_the_table_of_four_samples():
    for first, second in itertools.product([9, 11], repeat=2):
        sample = np.array([first, second])
        residuals = "{:g}, {:g}".format(*(sample - sample.mean())).replace("-", "−")
        row = f"| {first}, {second} | {sample.mean():g} | {residuals} | {sample.var():g} |"
        assert row in ENGLISH


def test_neighbouring_children_of_the_same_parents_have_correlated_residuals():
    galton = datasets.load("galton")
    x, r = galton.X[:, 0], galton.y - models.fit_linear(galton).predict(galton.X)
    same = x[1:] == x[:-1]
    assert np.corrcoef(r[1:][same], r[:-1][same])[0, 1] > 0.1


def slope_errors(n, outlier_share, repeats=1200):
    rng, x = np.random.default_rng(1), np.linspace(-1, 1, n)
    Y = rng.normal(2 * x, np.where(rng.random((repeats, n)) < outlier_share, 10, 1))
    absolute = [_noise.best_line(x, y, _noise.LAPLACE)[0] for y in Y]
    return np.polyfit(x, Y.T, 1)[0].std(), np.std(absolute)


@pytest.mark.slow
def test_absolute_error_resists_outliers_and_costs_56_percent_more_clean_data():
    assert slope_errors(50, 0.0) == approx((0.24, 0.30), rel=0.06)
    assert slope_errors(50, 0.1) == approx((0.80, 0.34), rel=0.06)
    assert slope_errors(78, 0.0)[1] == approx(0.24, rel=0.06)
