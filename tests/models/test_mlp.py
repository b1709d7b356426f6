import numpy as np
import pandas as pd
import pytest
from helpers.notes.lesson10.figures import _shapes
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from helpers import datasets, models
from helpers.models import mlp

pytestmark = pytest.mark.filterwarnings("error")
CORNERS, XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


def problem(seed, k, n=7, d=3, m=4):
    rng = np.random.default_rng(seed)
    Y = np.eye(max(k, 2))[rng.integers(max(k, 2), size=n)][:, -k:]
    return rng.normal(size=(n, d)), Y, rng.normal(size=m * (d + 1 + k) + k)


def noisy(n=80, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    return X, (rng.random(n) < expit(2 * X[:, 0] - X[:, 1])).astype(int)


@pytest.mark.parametrize("k", [1, 3])
@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_matches_finite_differences(seed, k):
    X, Y, weights = problem(seed, k)

    def loss(w):
        return mlp.loss(mlp.forward(mlp.unpack(w, 3, k), X)[1], Y)

    slopes = [(loss(weights + e) - loss(weights - e)) / 2e-6 for e in 1e-6 * np.eye(len(weights))]
    assert mlp.pack(mlp.gradient(mlp.unpack(weights, 3, k), X, Y)) == pytest.approx(
        slopes, abs=1e-6
    )


def test_a_stack_of_networks_is_each_network_alone():
    X, Y, weights = problem(0, 3)
    stack = np.outer([1, -0.5, 2], weights)
    alone = [mlp.pack(mlp.gradient(mlp.unpack(w, 3, 3), X, Y)) for w in stack]
    assert np.allclose(mlp.pack(mlp.gradient(mlp.unpack(stack, 3, 3), X, Y)), alone)


@pytest.mark.parametrize("classes", [2, 3])
def test_probabilities_and_loss_agree_with_scikit_learn(classes):
    X, y = noisy()[0], np.arange(80) % classes
    fit = models.fit_mlp(X, y, hidden=3, starts=1, decay=0, max_steps=20)
    theirs = MLPClassifier((3,), activation="logistic").partial_fit(X, y, classes=range(classes))
    W, b, V, c = fit.network
    theirs.coefs_, theirs.intercepts_ = [W.T, V.T], [b, c]
    assert np.allclose(fit.predict_proba(X), theirs.predict_proba(X))
    assert fit.history[-1] == pytest.approx(log_loss(y, theirs.predict_proba(X), normalize=False))


@pytest.mark.parametrize(
    ("Z", "Y"), [([[1000], [1000]], [[1], [0]]), ([[1000, 0, -1000]], [[0, 1, 0]])]
)
def test_huge_scores_give_the_exact_loss(Z, Y):
    assert mlp.loss(np.array(Z, float), np.array(Y)) == 1000


@pytest.mark.parametrize("k", [1, 3])
def test_huge_weights_give_a_finite_gradient(k):
    X, Y, weights = problem(0, k)
    assert np.isfinite(mlp.pack(mlp.gradient(mlp.unpack(1000 * weights, 3, k), X, Y))).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_defaults_solve_xor(seed):
    fit = models.fit_mlp(CORNERS, XOR, seed=seed)
    assert fit.converged and not fit.notes and np.all(np.diff(fit.history) <= 0)
    assert fit.predict_proba(CORNERS)[np.arange(4), XOR].min() > 0.7


@pytest.mark.parametrize(("name", "hidden"), [("xor", 2), ("circles", 3), ("moons", 4)])
def test_curved_classes_are_learned_and_no_line_would_do(name, hidden):
    train, test = (getattr(_shapes, name)(300, seed=seed) for seed in (0, 1))
    fit = models.fit_mlp(train.X, train.y, hidden=hidden)
    assert np.mean(fit.predict(test.X) == test.y) > 0.97
    assert np.mean(models.fit_logistic(train.X, train.y).predict(test.X) == test.y) < 0.92


def test_three_species_on_held_out_rows():
    table = datasets.load("penguins")
    fit = models.fit_mlp(table.X[::2], table.y[::2], hidden=4)
    assert list(fit.classes) == ["Adelie", "Chinstrap", "Gentoo"] and "Gentoo" in repr(fit)
    assert np.mean(fit.predict(table.X[1::2]) == table.y[1::2]) > 0.95


def test_too_few_units_for_the_classes_is_noted():
    X, y = noisy()[0], np.arange(80) % 5
    assert "5 classes" in models.fit_mlp(X, y, starts=1).notes[0]


@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), ("no", "yes"), (False, True)])
def test_predictions_are_in_the_callers_labels(labels):
    y = [labels[k] for k in XOR]
    assert models.fit_mlp(CORNERS.tolist(), y).predict(CORNERS).tolist() == y


@pytest.mark.parametrize("units", [[5000, 0.001], [1e-90, 1e90]])
def test_units_and_row_order_change_nothing(units):
    X, y = noisy()
    other = (X + 7) * units
    expected = models.fit_mlp(X, y, starts=1).predict_proba(X)
    fit = models.fit_mlp(other[::-1], y[::-1], starts=1)
    assert np.allclose(fit.predict_proba(other), expected, atol=1e-3)


def test_shapes_and_types_of_input_give_one_fit_and_stay_unchanged():
    x, y = np.arange(20001, 20007, dtype=np.float32), np.array([0, 0, 1, 0, 1, 1])
    expected = models.fit_mlp(x.astype(float)[:, None], y, starts=1).predict_proba(x)
    for X in x, x.astype(np.int16), pd.DataFrame({"x": x}):
        assert np.allclose(models.fit_mlp(X, y[:, None], starts=1).predict_proba(X), expected)
    assert x[0] == 20001 and y.sum() == 3


def test_a_constant_column_is_named_and_ignored():
    X, y = noisy()
    table = pd.DataFrame({"a": X[:, 0], "same": 0.1, "b": X[:, 1]})
    fit = models.fit_mlp(table, y, starts=1)
    assert "same" in fit.notes[0]
    expected = models.fit_mlp(X, y, starts=1).predict_proba(X)
    assert np.allclose(fit.predict_proba(table.assign(same=9.0)[["b", "same", "a"]]), expected)


def test_with_only_constant_columns_it_predicts_the_shares():
    fit = models.fit_mlp(np.ones((4, 2)), [0, 1, 1, 1])
    assert fit.predict_proba([[1, 1]])[0] == pytest.approx([0.25, 0.75], abs=1e-3)


def test_gradient_descent_learns_and_says_when_it_is_unfinished():
    fit = models.fit_mlp(CORNERS, XOR, hidden=4, step=2, starts=1, max_steps=300)
    assert np.array_equal(fit.predict(CORNERS), XOR) and len(fit.history) == 301
    assert not fit.converged and "not settled" in fit.notes[0]


@pytest.mark.parametrize("step", [1e3, 1e100])
def test_divergence_stops_and_says_why(step):
    X, y = noisy()
    fit = models.fit_mlp(X, y, step=step)
    assert not fit.converged and "diverged" in fit.notes[0] and len(fit.history) < 20
    assert np.isfinite(fit.predict_proba(X)).all()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("hidden", 0),
        ("hidden", 2.5),
        ("hidden", 10**6),
        ("seed", -1),
        ("starts", 0),
        ("decay", -1),
        ("decay", np.nan),
        ("step", 0),
        ("max_steps", "many"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        models.fit_mlp(CORNERS, XOR, **{name: value})


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (CORNERS, [1, 1, 1, 1], "class"),
        (np.empty((0, 2)), [], "rows"),
        ([[0, np.nan], [1, 1]], [0, 1], "NaN"),
        (CORNERS, [0, 1, 1], "3"),
    ],
)
def test_bad_data_is_refused(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        models.fit_mlp(X, y)
