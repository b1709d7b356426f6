"""One rare level separates its own weight, and leaves the rest of the table to be read."""

from types import SimpleNamespace

import numpy as np
import pytest
import statsmodels.api as sm
from helpers.notes.lesson11.figures._against import estimates_against
from numpy.testing import assert_allclose

from helpers import models


def with_a_rare_level(seed, classes):
    """The last column is 1 in the first row alone. The others have very different units."""
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(80, 3000))
    X = rng.normal(size=(rows, 2))
    scores = X @ rng.normal(size=(2, classes)) + rng.gumbel(size=(rows, classes))
    return np.column_stack([X * [1e-3, 1e4] + [0, 1e5], np.arange(rows) == 0]), scores.argmax(1)


@pytest.mark.parametrize("seed", range(8))
def test_the_other_weights_are_those_of_the_other_rows(seed):
    X, y = with_a_rare_level(seed, 2)
    with pytest.warns(models.SeparationWarning):
        fit = models.fit_logistic(X, y)
    reference = sm.Logit(y[1:], sm.add_constant(X[1:, :2], prepend=False)).fit(disp=0)
    assert fit.estimates.unbounded.tolist() == [False, False, True, False]
    assert_allclose(fit.estimates.values[[0, 1, 3]], reference.params, rtol=1e-5)
    assert_allclose(fit.estimates.errors[[0, 1, 3]], reference.bse, rtol=1e-5)
    assert fit.standard_errors is None
    assert "grow without limit: X[:, 2]." in fit.notes[-1]
    assert repr(fit).splitlines()[4].split() == ["X[:,", "2]", "unbounded"]


@pytest.mark.parametrize("seed", range(3))
def test_several_classes_against_a_reference(seed):
    X, y = with_a_rare_level(seed, 3)
    reference = sm.MNLogit(y[1:], sm.add_constant(X[1:, :2], prepend=False)).fit(disp=0)
    overlapping = estimates_against(models.fit_softmax(X[1:, :2], y[1:]), X[1:, :2], 0)
    assert_allclose(overlapping.values[1:], reference.params.T, rtol=1e-5)
    assert_allclose(overlapping.errors[1:], reference.bse.T, rtol=1e-5)
    assert_allclose(overlapping.p_values[1:], reference.pvalues.T, rtol=1e-3)
    with pytest.warns(models.SeparationWarning):
        separated = estimates_against(models.fit_softmax(X, y), X, 0)
    assert separated.unbounded[1:, 2].all()
    assert_allclose(separated.errors[1:, [0, 1, 3]], reference.bse.T, rtol=1e-4)


def test_a_tables_warnings_reach_the_fit():
    X, y = with_a_rare_level(0, 2)
    table = SimpleNamespace(X=X[:, :2], y=y, feature_names=("a", "b"), warnings=("Many gaps.",))
    for fit in (models.fit_logistic, models.fit_linear, models.fit_lda):
        assert repr(fit(table)).endswith("Many gaps.")
