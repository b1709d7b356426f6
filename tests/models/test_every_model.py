"""What holds for every model: awkward input, refusals, invariances and the display."""

import dataclasses
import pickle
from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import models
from helpers.datasets import Table
from tests.models.samples import CLASSIFIERS, SIX_X, SIX_Y, blobs, output, weights


def fit_posterior(X, y=None):
    return models.fit_posterior(X, y, noise_sd=0.5, prior_sd=2)


def fit_mlp(X, y=None):
    return models.fit_mlp(X, y, starts=1, max_steps=15)


UNIT_FREE = [*CLASSIFIERS, models.fit_linear]
each = partial(pytest.mark.parametrize, "fit")
every_model = each([*UNIT_FREE, fit_posterior, fit_mlp])
every_classifier = each([*CLASSIFIERS, fit_mlp])
seeds = pytest.mark.parametrize("seed", range(4))
NAMES = ["mass", "<b>$x", "体重"]
CODINGS = [(1, 2), (-1, 1), ("no", "yes"), (False, True), (0.5, 1.5), (2**60, 2**60 + 1)]


@every_classifier
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_any_labels_give_the_same_fit_and_come_back(fit, container):
    plain = fit(SIX_X, SIX_Y)
    for labels in CODINGS:
        result = fit(SIX_X, container([labels[k] for k in SIX_Y]))
        assert_array_equal(result.predict_proba(SIX_X), plain.predict_proba(SIX_X))
        assert repr(result.predict([1, 6]).tolist()) == repr(list(labels))


@pytest.mark.parametrize("labels", CODINGS)
def test_the_six_point_weights(labels):
    fit = models.fit_logistic(SIX_X, [labels[k] for k in SIX_Y])
    assert weights(fit).round(6).tolist() == [1.214028, -4.249097]


@every_model
def test_any_container_gives_the_same_fit_and_is_left_unchanged(fit):
    x, y = np.array(SIX_X, dtype=float), np.array(SIX_Y, dtype=float)
    x.flags.writeable = y.flags.writeable = False
    expected = output(fit(x[:, None], y), x[:, None])
    for X, target in [
        (x, y[:, None]),
        (tuple(SIX_X), [[k] for k in SIX_Y]),
        (x.astype(np.int8), y.astype(np.uint8)),
        (x.astype(np.float16), y.astype(np.float32)),
        (pd.DataFrame({"x": x}), pd.DataFrame({"y": y})),
        (pd.Series(x, dtype="Int64"), pd.Series(y, dtype="boolean")),
    ]:
        assert_allclose(output(fit(X, target), X), expected, rtol=1e-12)


@every_model
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2, 3], [0, 1], "X has 3 rows and y has 2"),
        ([1, np.nan, 3], [0, 1, 0], r"X\[1, 0\] is missing"),
        ([1, None, 3], [0, 1, 0], "missing"),
        (np.ma.masked_equal([1, 2, 3], 2), [0, 1, 0], "missing"),
        (pd.DataFrame({"a": [1, 2], "b": [3, pd.NA]}), [0, 1], r"X\[1, 'b'\] is missing"),
        (pd.DataFrame({"a": [1, 2], "b": [3, "x"]}), [0, 1], r"X\[1, 'b'\] is 'x'"),
        ([1, -np.inf, 3], [0, 1, 0], "-inf"),
        ([1, 1e200, 3], [0, 1, 0], "at most 1e100"),
        ([0, 1e-200], [0, 1], "Change its units"),
        ([1j, 2], [0, 1], "not a real number"),
        (np.array(["2020", "2021"], dtype="datetime64[ns]"), [0, 1], "not a real number"),
        ([[1, 2], [3]], [0, 1], "rows of X differ"),
        (np.zeros((2, 2, 2)), [0, 1], "shape"),
        (np.zeros((2, 0)), [0, 1], "0 columns"),
        (np.zeros((2, 2001)), [0, 1], "limit is 2000"),
        ([1, 2], np.eye(2), "single column"),
        ([1, 2], None, "single column"),
        ([1, 2, 3], [0, np.nan, 1], r"y\[1\] is missing"),
        ([1, 2, 3], [0, None, 1], r"y\[1\] is missing"),
        ([1, 2, 3], pd.Series([0, None, 1], dtype="boolean"), r"y\[1\] is missing"),
        ([1, 2, 3], [0, np.inf, 1], r"y\[1\] is inf"),
        ([1, 2], [[0], [0, 1]], r"y\[0\] is"),
    ],
)
def test_bad_data_is_refused_with_the_cause(fit, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, y)


@each([*UNIT_FREE, fit_mlp])
def test_no_rows(fit):
    with pytest.raises(ValueError, match="no rows"):
        fit([], [])


@every_classifier
@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (["a", "a"], "only one class, 'a'"),
        (["a", np.nan, "b"], "missing"),
        (pd.Categorical(["a", None, "b"]), "missing"),
        (["1", 1, 0], "mixes"),
        (np.arange(101) / 7, "101 classes"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(fit, y, cause):
    with pytest.raises(ValueError, match=cause):
        fit(np.arange(len(y)), y)


@each([models.fit_logistic, models.fit_softmax, models.fit_linear])
@pytest.mark.parametrize("l2", [-1, np.nan, np.inf, None, "1", [1, 2]])
def test_a_bad_penalty(fit, l2):
    with pytest.raises(ValueError, match="l2 must be"):
        fit(SIX_X, SIX_Y, l2=l2)


@every_model
def test_predicting_one_point_none_or_the_wrong_columns(fit):
    X, y = blobs()
    result = fit(X, y)
    assert_allclose(output(result, X[0]), output(result, X)[:1])
    assert result.predict(X[:0]).shape == (0,)
    assert fit(SIX_X, SIX_Y).predict(2.5).shape == (1,)
    assert np.isfinite(output(result, 1e6 * (X - 2))).all()
    for bad, cause in [(X[:, :2], "fitted on 3"), (X[:, 0], "fitted on 3"), (X * np.nan, "NaN")]:
        with pytest.raises(ValueError, match=cause):
            result.predict(bad)


@every_model
def test_a_dataframes_columns_are_matched_by_name(fit):
    X, y = blobs()
    frame = pd.DataFrame(X, columns=NAMES)
    result = fit(frame, y)
    assert_allclose(output(result, frame[NAMES[::-1]]), output(result, X))
    with pytest.raises(ValueError, match="height"):
        result.predict(frame.rename(columns={"mass": "height"}))


@each([models.fit_logistic, models.fit_softmax, models.fit_linear, models.fit_lda, models.fit_qda])
@pytest.mark.parametrize(
    "extra",
    [
        lambda X: X[:, 0],
        lambda X: 1.8 * X[:, 1] + 32,
        lambda X: X[:, 0] * 1e-6 - X[:, 2] * 1e3,
        lambda X: X[:, 0] + 1e9,
        lambda X: [float(f"{x / 7:.15g}") for x in X[:, 0]],
    ],
    ids=["copy", "other units", "combination", "offset", "saved as text"],
)
def test_a_repeated_column_is_named_and_changes_nothing(fit, extra):
    X, y = blobs()
    frame = pd.DataFrame(X, columns=NAMES).assign(again=extra(X))
    result = fit(frame, y)
    assert_allclose(output(result, frame), output(fit(X, y), X), atol=1e-9)
    assert result.notes == ("Left out as a copy or a combination of earlier columns: again.",)


@each(UNIT_FREE)
@pytest.mark.parametrize("value", [0, 0.1, 1e9 / 7, [0.3, 0.1 + 0.2]])
def test_a_constant_column_is_named_and_changes_nothing(fit, value):
    X, y = blobs()
    result = fit(np.insert(X, 1, np.resize(value, len(X)), axis=1), y)
    assert_allclose(output(result, np.insert(X, 1, 5, axis=1)), output(fit(X, y), X), atol=1e-9)
    assert result.notes == ("Left out as constant: X[:, 1].",)


@each(CLASSIFIERS)
def test_only_constant_columns_leave_the_shares_of_the_classes(fit):
    assert_allclose(fit([2, 2, 2, 2], [0, 1, 1, 1]).predict_proba([2, 9]), [[0.25, 0.75]] * 2)


@each(UNIT_FREE)
def test_a_large_offset_changes_nothing(fit):
    x = np.array(SIX_X)
    for shifted in (np.float32(x + 20000), x + 1e9):
        assert_allclose(output(fit(shifted, SIX_Y), shifted), output(fit(x, SIX_Y), x), atol=1e-6)


@each(UNIT_FREE)
@seeds
def test_units_change_nothing(fit, seed):
    X, y = blobs(seed)
    rng = np.random.default_rng(seed)
    for units in ([3000, 0.001, -1], 10.0 ** rng.integers(-60, 60, 3)):
        scaled = (X + 100 * rng.normal(size=3)) * units
        assert_allclose(output(fit(scaled, y), scaled), output(fit(X, y), X), atol=1e-9)


@each([models.fit_logistic, models.fit_softmax, models.fit_linear])
@pytest.mark.parametrize("unit", [1e-6, 1, 1e4, 1e6, 1e9, 1e13])
def test_with_a_penalty_two_copies_are_one_column_at_half_the_price(fit, unit):
    X, y = blobs()
    X = X[:, :1] * unit
    twice, once = fit(np.c_[X, X], y, l2=1), fit(X, y, l2=0.5)
    assert_allclose(twice.w.sum(axis=-1), once.w[..., 0], rtol=1e-6)
    assert np.abs(twice.w).max() <= 1.001 * np.abs(once.w).max()


@each([*UNIT_FREE, fit_posterior, partial(models.fit_softmax, l2=2)])
@seeds
def test_the_order_of_rows_and_columns_changes_nothing(fit, seed):
    X, y = blobs(seed, n=1500)
    rows = np.argsort(X[:, 0])
    shuffled = fit(X[rows, ::-1], y[rows])
    assert_allclose(output(shuffled, X[:, ::-1]), output(fit(X, y), X), atol=1e-9)


@each(CLASSIFIERS)
@seeds
def test_relabelling_only_moves_the_columns(fit, seed):
    K = 2 if fit is models.fit_logistic else 4
    X, y = blobs(seed, K=K)
    renamed = np.roll(np.arange(K), 1)
    moved = fit(X, renamed[y]).predict_proba(X)[:, renamed]
    assert_allclose(moved, fit(X, y).predict_proba(X), atol=1e-9)


@every_model
def test_a_fit_is_frozen_and_can_be_saved(fit):
    result = fit(SIX_X, SIX_Y)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.notes = ()
    assert_array_equal(output(pickle.loads(pickle.dumps(result)), SIX_X), output(result, SIX_X))


@each([*UNIT_FREE, fit_posterior])
def test_the_display_names_the_columns_as_given(fit):
    X, y = blobs()
    rows = repr(fit(pd.DataFrame(X, columns=NAMES), y)).splitlines()[2:5]
    assert [row.split()[0] for row in rows] == NAMES


def test_the_display_in_full():
    fit = models.fit_logistic(pd.DataFrame({"hours": SIX_X}), np.array(["fail", "pass"])[SIX_Y])
    assert repr(fit).splitlines() == [
        "Logistic regression for pass against fail.",
        "       estimate  standard error  p-value        95% interval  odds ratio",
        "hours     1.214         0.91259    0.183  [-0.57461, 3.0027]       3.367",
        "bias    -4.2491          3.3879    0.210    [-10.889, 2.391]",
        "Converged. Steps: 6. Loss: 2.47799.",
    ]


def test_a_large_fit_has_a_short_display():
    text = repr(models.fit_qda(*blobs(n=600, d=40, K=100)))
    assert len(text.splitlines()) < 40


@every_model
def test_a_table_alone_gives_the_same_fit_and_its_names(fit):
    X, y = blobs()
    table = Table(X, y, tuple(NAMES), "y")
    result, expected = fit(table), output(fit(X, y), X)
    assert result.feature_names == tuple(NAMES)
    assert [row.split()[0] for row in repr(result).splitlines()[2:5]] == NAMES
    reordered = Table(X[:, ::-1], y, tuple(NAMES[::-1]), "y")
    for rows in (X, table, reordered, pd.DataFrame(X, columns=NAMES)[NAMES[::-1]]):
        assert_allclose(output(result, rows), expected)


@every_model
def test_new_rows_with_categories_go_through_the_tables_encode(fit):
    def encode(rows):
        return np.column_stack([rows["age"], np.array(rows["smoker"]) == "yes"])

    rows = {"smoker": ["no", "yes", "yes"] * 20, "age": blobs(n=60)[0][:, 0]}
    X, y = encode(rows), blobs(n=60)[1]
    result = fit(SimpleNamespace(X=X, y=y, feature_names=("age", "smoker = yes"), encode=encode))
    for new in (rows, pd.DataFrame(rows)):
        assert_allclose(output(result, new), output(fit(X, y), X))
