"""Least squares, ridge and the Gaussian posterior."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from helpers import datasets, models
from helpers.models.notation import augment
from tests.models.samples import blobs, weights


def exactly(X, y, l2=0):
    """The normal equations in 80 digits, with every weight penalised."""
    with mpmath.workdps(80):
        A = mpmath.matrix(augment(X).tolist())
        inverse = (A.T * A + l2 * mpmath.eye(A.cols)) ** -1
        w = inverse * A.T * mpmath.matrix(list(y))
        return np.array(list(w), dtype=float), np.array(inverse.tolist(), dtype=float)


def noisy_plane(n=40, d=3):
    X = blobs(n=n, d=d)[0] * np.geomspace(0.01, 100, d)
    return X, X.sum(axis=1) + 5 + np.random.default_rng(1).normal(size=n)


def test_longley_has_nists_intercept():
    table = datasets.load("longley")
    fit = models.fit_linear(table.X, table.y)
    assert round(fit.b, 4) == -3482258.6346
    assert_allclose(weights(fit), exactly(table.X, table.y)[0], rtol=1e-11)


def test_galton():
    table = datasets.load("galton")
    assert round(models.fit_linear(table.X[:, 0], table.y).w[0], 3) == 0.729


@pytest.mark.parametrize("seed", range(3))
def test_a_polynomial_of_degree_ten_keeps_every_column_and_seven_digits(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-9, -3, 80)
    X, y = x[:, None] ** np.arange(1, 11), np.tanh(2 * x + 12) + rng.normal(size=80) / 100
    fit = models.fit_linear(X, y)
    assert fit.notes == ()
    exact = exactly(X, y)[0]
    assert_allclose(fit.predict(X), augment(X) @ exact, atol=1e-7)
    if np.finfo(np.longdouble).eps < 1e-18:  # not on Windows or Apple silicon
        assert_allclose(weights(fit), exact, rtol=1e-7)


@pytest.mark.parametrize(
    "x",
    [
        np.arange(20001, 20006, dtype=np.float32),
        np.arange(120, 125, dtype=np.int8),
        np.arange(250, 255, dtype=np.uint8),
        1e9 + np.arange(5),
        1e13 + np.arange(5),
    ],
)
def test_narrow_types_and_large_offsets(x):
    fit = models.fit_linear(x, np.uint8([1, 3, 5, 7, 9]))
    assert fit.w == pytest.approx([2], rel=1e-13)
    assert fit.b == pytest.approx(1 - 2 * float(x[0]), rel=1e-13)


@pytest.mark.parametrize("l2", [0.01, 30])
@pytest.mark.parametrize(("n", "d"), [(40, 3), (5, 12)])
def test_ridge_with_a_free_and_with_a_penalised_bias(l2, n, d):
    X, y = noisy_plane(n, d)
    reference = Ridge(alpha=l2, solver="svd").fit(X, y)
    free = models.fit_linear(X, y, l2=l2)
    assert_allclose(weights(free), np.append(reference.coef_, reference.intercept_), atol=1e-9)
    penalised = models.fit_linear(X, y, l2=l2, penalize_bias=True)
    assert_allclose(weights(penalised), exactly(X, y, l2)[0], atol=1e-11)


@pytest.mark.parametrize("penalize_bias", [False, True])
@pytest.mark.parametrize("l2", [1e-40, 1e-28, 1e-24, 1e-20, 1e-12, 1])
def test_a_vanishing_penalty_on_copies_never_gives_huge_weights(l2, penalize_bias):
    X, y = noisy_plane()
    fit = models.fit_linear(np.c_[X, X, np.full(40, 7)], y, l2=l2, penalize_bias=penalize_bias)
    alone = models.fit_linear(X, y, l2=l2 / 2)
    assert np.abs(fit.w).max() < 100 * np.abs(alone.w).max()
    assert_allclose(fit.predict(np.c_[X, X, np.full(40, 7)]), alone.predict(X), atol=0.05)


def test_one_row_and_more_columns_than_rows():
    assert weights(models.fit_linear([3], [7])).tolist() == [0, 7]
    X, y = noisy_plane(5, 12)
    fit = models.fit_linear(X, y)
    assert_allclose(fit.predict(X), y)
    assert "too few rows" in fit.notes[0]


@pytest.mark.parametrize("offset", [0, 1e6])
def test_the_posterior_is_its_closed_form(offset):
    X, y = noisy_plane()
    X = X + offset
    fit = models.fit_posterior(X, y, noise_sd=3, prior_sd=2)
    mean, inverse = exactly(X, y, 9 / 4)
    assert_allclose(fit.mean, mean, rtol=1e-7)
    assert_allclose(weights(fit), fit.mean)
    assert_allclose(fit.covariance, 9 * inverse, rtol=1e-7)
    assert_allclose(fit.predictive_variance([0, 0, 0]), 9 * inverse[-1, -1] + 9)
    assert (fit.predictive_variance(X) > 9).all()


def test_the_posterior_of_no_rows_is_the_prior():
    fit = models.fit_posterior([], [], noise_sd=0.5, prior_sd=2)
    assert_allclose(fit.covariance, 4 * np.eye(2))
    assert_allclose(fit.predict([0, 3]), 0)
    assert_allclose(fit.predictive_variance([0, 3]), [4.25, 40.25])


@pytest.mark.parametrize("bad", [0, -1, np.nan, np.inf, "1"])
@pytest.mark.parametrize("name", ["noise_sd", "prior_sd"])
def test_spreads_must_be_positive(name, bad):
    with pytest.raises(ValueError, match=name):
        models.fit_posterior([1], [1], **{"noise_sd": 1, "prior_sd": 1, name: bad})


def test_a_target_of_words_is_refused():
    with pytest.raises(ValueError, match=r"y\[1\] is 'tall'"):
        models.fit_linear([1, 2], [170, "tall"])
