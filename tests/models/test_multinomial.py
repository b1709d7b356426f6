"""Softmax regression against other libraries, finite differences and the two-class case."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from helpers import datasets, models
from helpers.models import multinomial
from helpers.models.fitting import solvers
from helpers.models.notation import augment
from tests.models.reference import library_logistic
from tests.models.samples import blobs, finite_differences


def slope_at(fit, X, y, l2):
    Y = y[:, None] == fit.classes
    return multinomial.gradient(np.column_stack([fit.w, fit.b]), augment(X), Y, l2)


def test_agrees_with_statsmodels():
    X, y = blobs(K=4)
    fit, reference = models.fit_softmax(X, y), sm.MNLogit(y, augment(X)).fit(disp=0)
    assert_allclose(fit.predict_proba(X), reference.predict(), atol=1e-9)
    assert_allclose(fit.history[[0, -1]], [len(y) * np.log(4), -reference.llf])
    assert_allclose(np.append(fit.w.sum(axis=0), fit.b.sum()), 0, atol=1e-12)
    assert (fit.converged, fit.separation) == (True, "none")


@pytest.mark.parametrize(("K", "d"), [(3, 3), (20, 25)], ids=["direct", "conjugate gradients"])
def test_the_penalty_acts_in_the_callers_units(K, d):
    X, y = blobs(n=300, d=d, K=K)
    X = X * np.geomspace(0.01, 30, d)
    reference = library_logistic(3, solver="newton-cholesky", tol=1e-12).fit(X, y)
    fit = models.fit_softmax(X, y, l2=3)
    assert_allclose(fit.w, reference.coef_, atol=1e-7)
    assert_allclose(fit.predict_proba(X), reference.predict_proba(X), atol=1e-7)


@pytest.mark.parametrize("l2", [0, 4])
def test_two_classes_are_logistic_regression_with_half_the_penalty(l2):
    X, y = blobs()
    fit = models.fit_softmax(X, y, l2=l2)
    assert_allclose(fit.w[1] - fit.w[0], models.fit_logistic(X, y, l2=l2 / 2).w)


def test_derivatives_agree_with_finite_differences():
    X, y = blobs(K=3)
    X, Y, W = augment(X), np.eye(3)[y], np.random.default_rng(1).normal(size=(3, 4))
    slope = finite_differences(lambda W: multinomial.loss(W, X, Y, 2.5), W)
    curvature = finite_differences(lambda W: multinomial.gradient(W, X, Y).ravel(), W)
    assert_allclose(multinomial.gradient(W, X, Y, 2.5).ravel(), slope, rtol=1e-6)
    assert_allclose(solvers.softmax_hessian(models.softmax(X @ W.T), X), curvature, atol=1e-6)


def test_the_loss_is_not_clipped():
    W = np.array([[1000.0, 0], [-1000, 0]])
    assert multinomial.loss(W, augment([1, 1]), np.eye(2)) == 2000


@pytest.mark.slow
def test_digits_need_a_penalty():
    table = datasets.load("digits")
    fit = models.fit_softmax(table.X, table.y, l2=1)
    assert fit.converged
    assert_allclose(slope_at(fit, table.X, table.y, 1), 0, atol=1e-6)
    assert fit.separation == "complete"


@pytest.mark.slow
def test_a_hundred_classes():
    X, y = blobs(n=2000, d=5, K=100)
    fit = models.fit_softmax(X, y)
    assert (fit.converged, fit.separation) == (True, "none")
    assert_allclose(slope_at(fit, X, y, 0), 0, atol=1e-6)


def test_too_many_weights_for_the_verdict_are_refused_unless_penalised():
    X, y = blobs(n=300, d=30, K=100)
    with pytest.raises(ValueError, match=r"3100 weights.*l2"):
        models.fit_softmax(X, y)
    assert models.fit_softmax(X, y, l2=1).converged
