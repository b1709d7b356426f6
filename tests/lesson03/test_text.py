"""Lesson 3's worked answers by another route, and its empirical claims over many seeds."""

from functools import partial

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import integrate, stats
from scipy.special import expit, log_expit

from helpers import datasets, exercises, models
from tests.lessons.passages import assert_shows

p = sp.symbols("p", positive=True)
FAIR = [0.5, 0.5]
shows = partial(assert_shows, 3)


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


def screening_floor():
    scores = stats.norm(2, 2).ppf((np.arange(1000) + 0.5) / 1000)
    return stats.entropy([expit(scores), expit(-scores)]).mean()


def losses(z, ill):
    return -log_expit((2 * ill - 1) * z)


def test_the_dry_valley():
    shows("### Mutual information", f"{mutual_information([[80, 0], [10, 10]]):.3f}")


def test_the_grey_mornings():
    extra = stats.entropy(FAIR, [0.2, 0.8])
    shows("### How low can", f"{extra:.3f}", f"{extra + stats.entropy(FAIR):.3f}")


def test_use_it():
    table = datasets.load("penguins", features=["flipper_length_mm"])
    counts = stats.contingency.crosstab(table.X[:, 0] >= 207, table.y).count
    assert counts.tolist() == [[149, 63, 1], [2, 5, 122]]
    entropies = stats.entropy([counts.sum(axis=0), *counts], axis=1)
    shows("### Use it", *map("{:.4f}".format, entropies), f"{mutual_information(counts):.3f}")
    assert accepted("flipper_information", mutual_information(counts))


def test_problem_2_a_code_as_short_as_the_entropy():
    words, weights = ["00", "01", "10", "110", "111"], [2, 2, 2, 1, 1]
    assert not any(a != b and a.startswith(b) for a in words for b in words)
    length = np.average([len(word) for word in words], weights=weights)
    assert length == approx(stats.entropy(weights, base=2)) and accepted("five_outcomes", length)
    shows("**Problem 2 ", f"{length:g}", *(f"`{word}`" for word in words))


def test_problem_1_a_divergence():
    divergence = stats.entropy(FAIR, [0.9, 0.1])
    shows("**Problem 1 ", f"{divergence:.3f}", f"{divergence + np.log(2):.3f}")
    assert accepted("coin_divergence", divergence)


def test_problem_3_false_certainty():
    forward, back = stats.entropy([[1, 0], FAIR], [FAIR, [1, 0]], base=2, axis=1)
    shows(
        "**Problem 3 ", rf"(P\,\Vert\,Q) = {forward:g}", rf"(Q\,\Vert\,P) = {sp.latex(sp.S(back))}"
    )


def test_problem_4_the_binary_entropy():
    H = -p * sp.log(p) - (1 - p) * sp.log(1 - p)
    assert sp.simplify(H.diff(p) - sp.log(1 - p) + sp.log(p)) == 0
    (peak,) = sp.solve(H.diff(p))
    assert peak == sp.S.Half and sp.limit(H, p, 0) == 0 and sp.limit(H.diff(p), p, 0) == sp.oo
    shows("**Problem 4 ", r"\log\frac{1-p}{p}", "p = ½", f"{H.subs(p, peak).n():.3f}")


def test_problem_5_three_photographs():
    forecasts = [[0.7, 0.2, 0.1], [0.1, 0.5, 0.4], [0.25, 0.25, 0.5]]
    each = stats.entropy(np.eye(3)[[0, 2, 2]], forecasts, axis=1)
    shows("**Problem 5 ", *map("{:.3f}".format, [*each, each.mean()]))
    assert accepted("photo_loss", each.mean())


def test_problem_6_the_limits_of_each_measure():
    assert models.cross_entropy(FAIR, FAIR) > 0
    shows("**Problem 6 ", f"{models.cross_entropy(FAIR, [0.9, 0.1]):.3f}", f"{np.log(2):.3f}")
    assert mutual_information([[3, 0], [0, 5], [2, 0]]) == approx(stats.entropy([5, 5]))


def test_problem_7_the_best_constant():
    constants = np.linspace(0.001, 0.999, 999)
    loss = -0.05 * np.log(constants) - 0.95 * np.log(1 - constants)
    shows("**Problem 7 ", f"{constants[loss.argmin()]:.2f}", f"{loss.min():.3f}")
    assert accepted("loan_baseline", loss.min())


def test_problem_8_information_gain():
    gain = mutual_information([[6, 2], [2, 10]], base=2)
    shows("**Problem 8 ", f"{gain:.3f}")
    assert accepted("word_gain", gain)


def test_problem_9_only_the_log_loss_is_lowest_at_the_truth():
    r = sp.Rational(7, 10)
    (best,) = sp.solve((-r * sp.log(p) - (1 - r) * sp.log(1 - p)).diff(p))
    derivative = (r * (1 - p) + (1 - r) * p).diff(p)
    shows("**Problem 9 ", f"p = {float(best)}", f"= 0.7 - {float(-derivative)}p")


def test_problem_10_what_is_always_true():
    xor = np.eye(2)[[[0, 1], [1, 0]]]  # counts by first coin, second coin and label
    rng = np.random.default_rng(0)
    tables = [np.array([[80, 0], [10, 10]]), *rng.integers(1, 20, (50, 2, 2))]
    pairs = rng.dirichlet(np.ones(3), (50, 2))
    alone, together = mutual_information(xor.sum(axis=1)), mutual_information(xor.reshape(4, 2))
    assert [alone, together] == approx([0, np.log(2)])
    true = {
        "A": all(stats.entropy(t, axis=1).max() <= stats.entropy(t.sum(axis=0)) for t in tables),
        "B": all(mutual_information(table) > -1e-12 for table in tables),
        "C": all(stats.entropy(P, Q) == approx(stats.entropy(Q, P)) for P, Q in pairs),
        "D": together <= alone,
        "E": all(-P @ np.log(Q) >= stats.entropy(P) for P, Q in pairs),
    }
    letters = [letter for letter in true if true[letter]]
    assert exercises.lesson(3).answer("always_true_of_entropy", letters).passed


def test_problem_11_the_first_split():
    roadworks, rain = np.array([[0, 4], [8, 4]]), np.array([[2, 6], [6, 2]])
    in_rows = stats.entropy(roadworks, base=2, axis=1)
    left = np.average(in_rows, weights=roadworks.sum(axis=1))
    answers = {
        "bus_if_independent": stats.contingency.expected_freq(roadworks)[0, 1] / 16,
        "bus_joint_entropy": stats.entropy(roadworks.ravel(), base=2),
        "bus_conditional_entropy": left,
        "bus_divergence": mutual_information(roadworks, base=2),
        "bus_rain_gain": mutual_information(rain, base=2),
    }
    assert all(accepted(name, value) for name, value in answers.items())
    assert answers["bus_divergence"] == approx(1 - left)
    (right,) = {table.max(axis=1).sum() for table in (roadworks, rain)}
    shows("**Problem 11 ", *(f"= {value:.3g}" for value in answers.values()), str(right))


@pytest.mark.parametrize("seed", range(10))
def test_the_screening_claims_hold_in_other_samples(seed):
    ill, z = screening(seed)
    floor = stats.entropy([expit(z), expit(-z)]).mean()
    assert floor == approx(0.356, abs=0.004)
    shows("### How low can", f"{screening_floor():.2f}")
    scaled = [losses(k * z, ill).mean() for k in (0.25, 1, 2, 5)]
    assert scaled == approx([0.50, floor, 0.44, 0.88], rel=0.03)
    shows("## Beyond: the loss", f"{round(ill[abs(expit(5 * z) - 0.85) < 0.05].mean(), 1):.0%}")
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
    shows("## Beyond: when", f"{-divergence:.3f}")
