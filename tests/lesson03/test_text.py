"""Lesson 3's worked answers by another route, and its empirical claims over many seeds."""

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import integrate, stats
from scipy.special import expit, log_expit

from helpers import datasets, exercises, models

p = sp.symbols("p", positive=True)
FAIR = [0.5, 0.5]


def accepted(name, value):
    return exercises.lesson(3).answer(name, float(value)).passed


def mutual_information(counts, base=None):
    """The KL divergence from the table to the one that independence would give."""
    independent = np.outer(np.sum(counts, axis=1), np.sum(counts, axis=0))
    return stats.entropy(np.ravel(counts), independent.ravel(), base=base)


def screening(seed, count=100_000):
    rng = np.random.default_rng(seed)
    ill = rng.integers(2, size=count)
    return ill, 2 * rng.normal(2 * ill - 1, 1)


def losses(z, ill):
    return -log_expit((2 * ill - 1) * z)


def test_the_dry_valley():
    assert mutual_information([[80, 0], [10, 10]]) == approx(0.186, abs=5e-4)


def test_use_it():
    table = datasets.load("penguins", features=["flipper_length_mm"])
    counts = stats.contingency.crosstab(table.X[:, 0] >= 207, table.y).count
    assert counts.tolist() == [[149, 63, 1], [2, 5, 122]]
    assert stats.entropy([counts.sum(axis=0), *counts], axis=1) == approx(
        [1.0499, 0.6354, 0.2433], abs=5e-5
    )
    assert mutual_information(counts) == approx(0.562, abs=5e-4)
    assert accepted("flipper_information", mutual_information(counts))


def test_problem_1_a_code_as_short_as_the_entropy():
    words, weights = ["00", "01", "10", "110", "111"], [2, 2, 2, 1, 1]
    assert not any(a != b and a.startswith(b) for a in words for b in words)
    length = np.average([len(word) for word in words], weights=weights)
    assert length == approx(stats.entropy(weights, base=2)) and accepted("five_outcomes", length)


def test_problem_2_a_divergence():
    divergence = stats.entropy(FAIR, [0.9, 0.1])
    assert [divergence, divergence + np.log(2)] == approx([0.511, 1.204], abs=5e-4)
    assert accepted("coin_divergence", divergence)


def test_problem_3_false_certainty():
    assert stats.entropy([1, 0], FAIR, base=2) == approx(1)
    assert stats.entropy(FAIR, [1, 0]) == np.inf


def test_problem_4_the_binary_entropy():
    H = -p * sp.log(p) - (1 - p) * sp.log(1 - p)
    assert sp.simplify(H.diff(p) - sp.log(1 - p) + sp.log(p)) == 0
    assert sp.solve(H.diff(p)) == [sp.S.Half] and H.subs(p, sp.S.Half) == sp.log(2)
    assert sp.limit(H, p, 0) == 0 and sp.limit(H.diff(p), p, 0) == sp.oo


def test_problem_5_three_photographs():
    forecasts = [[0.7, 0.2, 0.1], [0.1, 0.5, 0.4], [0.25, 0.25, 0.5]]
    each = stats.entropy(np.eye(3)[[0, 2, 2]], forecasts, axis=1)
    assert each == approx([0.357, 0.916, 0.693], abs=5e-4) and accepted("photo_loss", each.mean())


def test_problem_6_the_limits_of_each_measure():
    assert models.cross_entropy(FAIR, FAIR) > 0
    assert models.cross_entropy(FAIR, [0.9, 0.1]) > np.log(2)
    assert mutual_information([[3, 0], [0, 5], [2, 0]]) == approx(stats.entropy([5, 5]))


def test_problem_7_the_best_constant():
    constants = np.linspace(0.001, 0.999, 999)
    loss = -0.05 * np.log(constants) - 0.95 * np.log(1 - constants)
    assert constants[loss.argmin()] == approx(0.05) and loss.min() == approx(0.199, abs=5e-4)
    assert accepted("loan_baseline", loss.min())


def test_problem_8_information_gain():
    gain = mutual_information([[6, 2], [2, 10]], base=2)
    assert gain == approx(0.256, abs=5e-4) and accepted("word_gain", gain)


def test_problem_9_only_the_log_loss_is_lowest_at_the_truth():
    r = sp.Rational(7, 10)
    assert sp.solve((-r * sp.log(p) - (1 - r) * sp.log(1 - p)).diff(p)) == [r]
    assert (r * (1 - p) + (1 - r) * p).diff(p) == sp.Rational(-2, 5)


@pytest.mark.parametrize("seed", range(10))
def test_the_screening_claims_hold_in_other_samples(seed):
    ill, z = screening(seed)
    floor = stats.entropy([expit(z), expit(-z)]).mean()
    assert floor == approx(0.356, abs=0.004)
    scaled = [losses(k * z, ill).mean() for k in (0.25, 1, 2, 5)]
    assert scaled == approx([0.50, floor, 0.44, 0.88], rel=0.03)
    assert ill[abs(expit(5 * z) - 0.85) < 0.05].mean() == approx(0.6, abs=0.04)
    assert losses(z + 1, ill).mean() > floor + 0.04
    assert 0.45 < np.mean(losses(z, ill).reshape(-1, 50).mean(axis=1) < floor) < 0.6


@pytest.mark.parametrize("seed", range(10))
def test_a_fit_beats_the_true_model_on_its_own_sample(seed):
    ill, z = screening(seed, count=50)
    fit = models.fit_logistic(z[:, None], ill)
    assert losses(fit.w[0] * z + fit.b, ill).mean() < losses(z, ill).mean()


def test_narrow_strips_give_the_integrals():
    divergence, _error = integrate.quad(lambda t: 2 * t * np.log(2 * t), 0, 1)
    bus = (np.arange(1000) + 0.5) / 500_000
    assert models.entropy(bus) - np.log(1000) == approx(-divergence, abs=1e-5)
    assert models.kl_divergence(bus, np.full(1000, 0.001)) == approx(divergence, abs=1e-5)
