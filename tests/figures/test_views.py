import numpy as np
import pandas as pd
import pytest
from helpers.notes.shared import views

from helpers import datasets

DEFAULT = datasets.load("penguins", features=["bill_length_mm", "bill_depth_mm"])
X = np.arange(8.0).reshape(4, 2)


@pytest.mark.parametrize("make", [views.classes, views.numeric_target])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        ((np.where(X == 3, np.nan, X), [0, 1, 0, 1]), r"X\[1, 1\] is missing"),
        ((np.where(X == 3, np.inf, X), [0, 1, 0, 1]), "finite"),
        ((X, [0, 1, np.nan, 1]), r"y\[2\] is missing"),
        ((X, ["a", "b", None, "a"]), r"y\[2\] is missing"),
        ((X, [0, 1, 0]), "differ in length"),
        ((X, np.eye(4)), "single column"),
        ((X[:0], []), "no rows"),
        (([[1, 2], [3, "x"]], [0, 1]), "not a real number"),
        (([[1, 2], [3]], [0, 1]), "differ in length"),
        ((X[:, 0], [0, 1, 0, 1]), "needs 2 features"),
        (datasets.Table(X * np.nan, np.arange(4), ("a", "b"), "y"), "missing"),
    ],
)
def test_bad_data_is_refused_with_its_cause(make, data, message):
    with pytest.raises(ValueError, match=message):
        make(data, DEFAULT)


def test_the_wrong_kind_of_data():
    with pytest.raises(TypeError, match="pair"):
        views.classes("table.csv", DEFAULT)
    for y in [[1] * 4, ["a"] * 4]:
        with pytest.raises(ValueError, match="only one"):
            views.classes((X, y), DEFAULT)
    with pytest.raises(ValueError, match="at most 2 classes"):
        views.classes((X, [0, 1, 2, 1]), DEFAULT)
    with pytest.raises(ValueError, match="numeric target"):
        views.numeric_target((X, list("abab")), DEFAULT)


@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), ("no", "yes"), (False, True)])
def test_any_two_labels_become_class_numbers_and_keep_their_names(labels):
    view = views.classes((X.tolist(), [[label] for label in labels * 2]), DEFAULT)
    assert (view.y.tolist(), view.class_names) == ([0, 1, 0, 1], list(map(str, labels)))


def test_the_readers_names_stay_and_ours_are_put_in_words():
    frame = pd.DataFrame({"<b>": X[:, 0], "bill_depth_mm": X[:, 1], "more": 1, "$y": X[:, 0]})
    view = views.numeric_target((frame.iloc[:, :3], frame["$y"].astype(object)), DEFAULT)
    assert (view.feature_names, view.target_name) == (["<b>", "bill_depth_mm"], "$y")
    assert view.y.tolist() == [0, 2, 4, 6] and "<b>, bill_depth_mm" in view.note
    assert views.classes(None, DEFAULT, most=3).feature_names[1] == "bill depth (mm)"


def test_a_large_table_is_kept_whole_and_drawn_in_part_with_every_class():
    y = np.arange(50_000) == 777
    view = views.classes((np.random.default_rng(0).normal(size=(50_000, 2)), y), DEFAULT)
    assert len(view.X) == 50_000 and len(set(view.drawn)) == 1000 and 777 in view.drawn
    assert "1000 of the 50000" in view.note


def test_standardising_makes_a_constant_exactly_zero():
    data = np.column_stack([np.arange(6) * 1e4, [0.1] * 6]), [0, 1] * 3
    Z = views.classes(data, DEFAULT).standardised().X
    assert (Z[:, 0].mean(), Z[:, 0].std()) == pytest.approx((0, 1)) and not Z[:, 1].any()
