"""The verdict on separation, and what the fits do about it."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import linprog

from helpers import datasets, models
from helpers.models.fitting import separation
from helpers.models.notation import augment
from tests.models.samples import blobs, weights

both_fits = pytest.mark.parametrize("fit", [models.fit_logistic, models.fit_softmax])
CASES = [
    ([1, 2, 3, 5, 6, 7], [0, 0, 0, 1, 1, 1], "complete"),
    ([0, 0, 0, 0, 1, 1], [0, 1, 0, 1, 1, 1], "quasi"),
    ([-2, -1, 0, 0, 1, 2], [0, 0, 0, 1, 1, 1], "quasi"),
    ([0, 1, 2, 3 + 1e-6, 3, 4, 5], [0, 0, 0, 0, 1, 1, 1], "none"),
    ([0, 1, 2, 3 - 1e-6, 3, 4, 5], [0, 0, 0, 0, 1, 1, 1], "complete"),
    ([1, 2, 3, 4, 5, 6, 1e9], [0, 0, 1, 0, 1, 1, 1], "none"),
    ([4, 4, 4], [0, 1, 1], "none"),
    ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], "none"),
    ([[0, 3], [1, 2], [2, 1], [0, 0], [3, 3]], [0, 1, 0, 0, 1], "quasi"),
]


def by_definition(X, y):
    """Two other linear programmes: all margins ≥ 1, and Stiemke's test for overlap."""
    one_hot = np.eye(y.max() + 1)
    rows = zip(augment(X), one_hot[y], strict=True)
    A = np.array([np.kron(own - e, x) for x, own in rows for e in one_hot if e @ own == 0])
    if linprog(0 * A[0], -A, -np.ones(len(A)), bounds=(None, None)).success:
        return "complete"
    overlap = linprog(np.zeros(len(A)), A_eq=A.T, b_eq=0 * A[0], bounds=(1, None))
    return "none" if overlap.success else "quasi"


@both_fits
@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (0.1, 2000)])
@pytest.mark.parametrize(("x", "y", "verdict"), CASES)
def test_verdict_warning_and_finite_weights(fit, x, y, verdict, unit, offset):
    X = np.reshape(x, (len(y), -1)) * unit + offset
    if verdict == "none":
        result = fit(X, y)
    else:
        with pytest.warns(models.SeparationWarning, match="l2") as caught:
            result = fit(X, y)
        assert [warning.filename for warning in caught] == [__file__]
        assert "l2" in result.notes[-1]
        assert getattr(result, "standard_errors", None) is None
    assert result.separation == verdict
    assert result.converged == (verdict == "none")
    assert np.isfinite(weights(result)).all()
    assert fit(X, y, l2=1).separation == verdict


@pytest.mark.parametrize(("x", "y", "verdict"), CASES)
def test_the_direction_shows_the_verdict(x, y, verdict):
    X, y = np.reshape(x, (len(y), -1)), np.array(y)
    found, direction = separation.separate(X, y)
    assert found == verdict
    if verdict == "none":
        assert direction is None
    else:
        margins = (2 * y - 1) * (augment(X) @ direction)
        assert margins.max() > 0.01
        assert margins.min() > (0 if verdict == "complete" else -1e-12)


@pytest.mark.slow
def test_random_grids_get_the_verdict_of_the_definition_in_any_units():
    rng, seen = np.random.default_rng(0), set()
    for _case in range(60):
        n, d, K = rng.integers(8, 30), rng.integers(1, 5), rng.integers(2, 5)
        X = rng.integers(-2, 3, (n, d))
        scores = X @ rng.integers(-1, 2, (d, K)) + rng.normal(size=(n, K)) * rng.choice([0.1, 2])
        y = np.unique(scores.argmax(axis=1), return_inverse=True)[1]
        if y.any():
            seen.add(verdict := by_definition(X, y))
            X = (X + 20000) * 10.0 ** rng.integers(-9, 9, d)
            assert separation.separate(X, y)[0] == verdict
            assert models.fit_softmax(X, y, l2=1).separation == verdict
    assert seen == {"none", "quasi", "complete"}


@both_fits
@pytest.mark.parametrize(("n", "d"), [(100, 2), (3000, 30)])
def test_one_rare_indicator_among_noise_is_quasi_separation(fit, n, d):
    X, y = blobs(n=n, d=d)
    X = np.column_stack([X, np.arange(n) == 7])
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(d + 1, d + 1)))[0]
    assert fit(X, y, l2=1).separation == fit(X @ rotation, y, l2=1).separation == "quasi"


@both_fits
def test_more_columns_than_rows_separate(fit):
    X, y = blobs(n=10, d=25)
    with pytest.warns(models.SeparationWarning):
        result = fit(X, y)
    assert (result.predict(X) == y).all()
    assert "too few rows" in result.notes[0]


def test_gradient_descent_warns_too():
    with pytest.warns(models.SeparationWarning):
        fit = models.fit_logistic([-2, -1, 1], [0, 0, 1], method="gradient", max_steps=50)
    assert (fit.separation, len(fit.history), len(fit.notes)) == ("complete", 51, 1)


@pytest.mark.parametrize(
    ("name", "features", "classes", "verdict"),
    [
        ("iris", None, None, "quasi"),
        ("penguins", [0, 2], None, "none"),
        ("penguins", [0, 1], ["Adelie", "Chinstrap"], "none"),
        ("penguins", [1, 2], ["Adelie", "Gentoo"], "complete"),
    ],
)
def test_shipped_data(name, features, classes, verdict):
    table = datasets.load(name, classes=classes)
    X = table.X[:, features or slice(None)]
    assert models.fit_softmax(X, table.y, l2=1).separation == verdict


@both_fits
def test_a_late_verdict_describes_the_data_as_it_was_fitted(fit):
    X = np.array([1.0, 2, 3, 4])
    result = fit(X, [0, 0, 1, 1], l2=1)
    X[:] = 0
    assert result.separation == "complete"


@pytest.mark.slow
def test_ordinary_fits_load_neither_scipy_nor_pandas():
    script = """if True:
        import sys
        from helpers import models
        models.fit_logistic([1, 2, 3, 4], [0, 1, 0, 1]).separation
        models.fit_softmax([0, 0, 1], [0, 1, 1], l2=1)
        models.fit_logistic([0, 0, 1], [0, 1, 1], l2=1).separation
        models.fit_mlp([1, 2, 3], [0, 1, 0], starts=1)
        repr(models.fit_linear([1, 2, 3], [2, 1, 4]))
        print({"scipy", "pandas"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
