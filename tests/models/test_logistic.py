"""Logistic regression against other libraries, finite differences and published results."""

import numpy as np
import pytest
import statsmodels.api as sm
from helpers.notes.shared import newton
from numpy.testing import assert_allclose

from helpers import datasets, models
from helpers.models import logistic
from helpers.models.notation import augment
from tests.models.reference import library_logistic
from tests.models.samples import SIX_X, SIX_Y, blobs, finite_differences, weights


@pytest.mark.parametrize(("seed", "n"), [(0, 60), (1, 200), (2, 3000)])
def test_weights_errors_and_loss_agree_with_statsmodels(seed, n):
    X, y = blobs(seed, n)
    fit, reference = models.fit_logistic(X, y), sm.Logit(y, augment(X)).fit(disp=0)
    assert_allclose(weights(fit), reference.params, rtol=1e-9)
    assert_allclose(fit.standard_errors, reference.bse, rtol=1e-6)
    assert_allclose(fit.history[[0, -1]], [n * np.log(2), -reference.llf])
    assert (np.diff(fit.history) <= 0).all()
    assert (fit.converged, fit.separation, fit.notes) == (True, "none", ())


@pytest.mark.parametrize("l2", [0.01, 3, 1e4])
@pytest.mark.parametrize(("n", "d"), [(100, 3), (15, 30)])
def test_the_penalty_acts_in_the_callers_units(l2, n, d):
    X, y = blobs(n=n, d=d)
    X = X * np.geomspace(0.01, 100, d)
    reference = library_logistic(l2, solver="newton-cholesky", tol=1e-13).fit(X, y)
    fit = models.fit_logistic(X, y, l2=l2)
    assert_allclose(weights(fit), np.append(reference.coef_, reference.intercept_), atol=1e-7)
    assert fit.history[-1] == pytest.approx(logistic.loss(weights(fit), augment(X), y, l2))
    assert fit.converged
    assert fit.standard_errors is None


def test_challenger():
    table = datasets.load("challenger")
    fit = models.fit_logistic(table.X, table.y)
    assert (round(fit.b, 3), round(fit.w[0], 4)) == (15.043, -0.2322)
    assert_allclose(fit.standard_errors, [0.108, 7.379], atol=5e-4)


def test_derivatives_agree_with_finite_differences():
    X, y = blobs()
    X, w = augment(X), np.array([0.3, -1, 0.5, 0.7])
    slope = finite_differences(lambda w: logistic.loss(w, X, y, 2.5), w)
    curvature = finite_differences(lambda w: logistic.gradient(w, X, y, 2.5), w)
    assert_allclose(logistic.gradient(w, X, y, 2.5), slope, rtol=1e-6)
    assert_allclose(logistic.hessian(w, X, 2.5), curvature, rtol=1e-6)


@pytest.mark.parametrize("start", [[0, 0], [8, 3], [1000, 1000], [-1000, 0]])
def test_newton_steps_go_downhill_from_anywhere(start):
    X, y, w = augment(SIX_X), np.array(SIX_Y), np.array(start, dtype=float)
    assert_allclose(newton.minimise(X, y, start=w), [1.214028, -4.249097], atol=1e-6)
    assert logistic.loss(newton.newton_step(w, X, y), X, y) < logistic.loss(w, X, y)


def test_a_newton_step_survives_a_singular_hessian():
    X, y, w = augment(np.column_stack([SIX_X, SIX_X, np.zeros(6)])), np.array(SIX_Y), np.zeros(4)
    for _step in range(10):
        w = newton.newton_step(w, X, y)
    assert_allclose([w[0] + w[1], w[3]], [1.214028, -4.249097], atol=1e-6)


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("y", [[], [1], [1, 1, 1], [0, 0, 1]])
def test_minimise_is_finite_whatever_a_figure_holds(y, l2):
    X, y = augment(np.arange(len(y))), np.array(y)
    w = newton.minimise(X, y, l2)
    assert np.abs(w).max() < 100
    assert_allclose(logistic.gradient(w, X, y, l2), 0, atol=1e-7)


@pytest.mark.parametrize("far", [1e6, 1e9, 1e12])
def test_a_far_correct_point_changes_nothing(far):
    fit = models.fit_logistic([*SIX_X, far], [*SIX_Y, 1])
    assert_allclose(weights(fit), [1.214028, -4.249097], atol=1e-6)


def test_nearly_collinear_powers_fit_as_well_as_orthogonal_ones():
    rng = np.random.default_rng(0)
    t = rng.uniform(-1, 1, 300)
    y = rng.random(300) < models.sigmoid(np.sin(3 * t))
    powers = models.fit_logistic((t[:, None] + 4) ** np.arange(1, 8), y)
    orthogonal = models.fit_logistic(np.polynomial.legendre.legvander(t, 7)[:, 1:], y)
    assert powers.history[-1] == pytest.approx(orthogonal.history[-1], rel=1e-7)
    assert powers.notes == ()


@pytest.mark.parametrize("l2", [0, 2])
def test_gradient_descent_reaches_newtons_answer(l2):
    X, y = blobs()
    fit = models.fit_logistic(X - 2, y, l2=l2, method="gradient")
    assert fit.converged
    assert_allclose(weights(fit), weights(models.fit_logistic(X - 2, y, l2=l2)), atol=1e-6)


def test_the_step_size_is_on_the_mean_loss():
    fit = models.fit_logistic(SIX_X, SIX_Y, method="gradient", step=0.1, max_steps=1)
    assert_allclose(weights(fit), [0.1 * 3.5 / 6, 0], atol=1e-15)
    assert (len(fit.history), fit.converged) == (2, False)
    assert "max_steps" in fit.notes[0]


@pytest.mark.parametrize("step", [1, 1e100])
def test_gradient_descent_that_diverges_stops_and_says_why(step):
    X, y = blobs()
    fit = models.fit_logistic(X * [1000, 1, 0.001], y, method="gradient", step=step)
    assert not fit.converged
    assert len(fit.history) < 10
    assert np.isfinite(weights(fit)).all()
    assert "diverged" in fit.notes[0]
    assert "smaller step" in repr(fit)


def test_gradient_descent_that_bounces_says_so():
    x = np.array(SIX_X) - 3.5
    fit = models.fit_logistic(x, SIX_Y, l2=5, method="gradient", step=1.4, max_steps=500)
    assert not fit.converged
    assert "smaller step" in fit.notes[0]


def test_a_tiny_gradient_from_tiny_units_is_not_convergence():
    x = (np.array(SIX_X) - 3.5) * 1e-12
    assert not models.fit_logistic(x, SIX_Y, method="gradient", max_steps=20).converged


@pytest.mark.parametrize("max_steps", [0, 1])
def test_newton_cut_short_still_knows_the_verdict(max_steps):
    fit = models.fit_logistic(SIX_X, SIX_Y, max_steps=max_steps)
    assert (fit.converged, fit.separation, len(fit.history)) == (False, "none", max_steps + 1)


def test_a_column_left_out_has_no_standard_error():
    X, y = blobs()
    errors = models.fit_logistic(np.insert(X, 1, 2 * X[:, 0], axis=1), y).standard_errors
    assert_allclose(errors, np.insert(models.fit_logistic(X, y).standard_errors, 1, np.nan))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"method": "adam"}, "newton"),
        ({"step": 0.1}, "Only gradient descent"),
        ({"method": "gradient", "step": 0}, "step must be"),
        ({"max_steps": 2.5}, "max_steps must be"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(ValueError, match=cause):
        models.fit_logistic(SIX_X, SIX_Y, **settings)


def test_three_classes_are_sent_to_softmax():
    with pytest.raises(ValueError, match="fit_softmax"):
        models.fit_logistic(*blobs(K=3))
