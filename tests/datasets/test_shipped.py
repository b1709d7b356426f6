"""The shipped files give the results that are known for them, by other people's solvers."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from helpers import datasets, messages
from helpers.datasets.shipped import FILES, TARGET_TYPES
from tests.models.reference import library_logistic

MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def a_line_separates(table):
    signs = np.where(table.y == table.y[0], 1, -1)[:, None]
    rows = signs * np.column_stack([table.X, np.ones(len(signs))])
    return linprog(np.zeros(3), -rows, -np.ones(len(rows)), bounds=(None, None)).success


def test_penguins():
    names, counts = np.unique(datasets.load("penguins").y, return_counts=True)
    assert (names.tolist(), counts.tolist()) == (["Adelie", "Chinstrap", "Gentoo"], [151, 68, 123])
    for i, first in enumerate(MEASUREMENTS):
        for second in MEASUREMENTS[:i]:
            pair = datasets.load("penguins", features=[first, second], classes=names[:2])
            assert not a_line_separates(pair)
    assert a_line_separates(
        datasets.load("penguins", features=MEASUREMENTS[1:3], classes=["Adelie", "Gentoo"])
    )


def test_challenger():
    flights = datasets.load("challenger")
    fit = library_logistic(1e-12, solver="newton-cholesky", tol=1e-10).fit(flights.X, flights.y)
    assert len(flights.y) == 23
    assert (round(fit.intercept_[0], 3), round(fit.coef_[0, 0], 4)) == (15.043, -0.2322)


def test_galton():
    heights = datasets.load("galton")
    assert len(heights.y) == 898
    assert round(np.polyfit(heights.X[:, 0], heights.y, 1)[0], 3) == 0.729


def test_iris():
    iris = datasets.load("iris")
    guesses = LinearDiscriminantAnalysis().fit(iris.X, iris.y).predict(iris.X)
    assert (np.sum(guesses != iris.y), len(iris.y)) == (3, 150)


def test_digits():
    digits = datasets.load("digits")
    assert digits.X.shape == (1797, 64) and set(digits.y) == set(range(10))
    assert np.sum(np.ptp(digits.X, axis=0) == 0) == 3


def test_longley():
    table = datasets.load("longley")
    X, y = table.X, table.y
    w = np.linalg.lstsq((X - X.mean(0)) / X.std(0), y - y.mean())[0] / X.std(0)
    assert y.mean() - X.mean(0) @ w == pytest.approx(-3482258.6346, abs=1e-3)


@pytest.mark.parametrize("name", TARGET_TYPES)
def test_the_reader_finds_the_same_table(name):
    loaded = datasets.load(name)
    read = datasets.read_table(FILES / f"{name}.csv", target=loaded.target_name)
    assert np.array_equal(read.X, loaded.X) and np.array_equal(read.y, loaded.y)
    assert (read.feature_names, read.dropped, read.notes) == (loaded.feature_names, 0, ())


def test_births_are_the_same_table_in_both_languages(monkeypatch):
    english = datasets.read_table(datasets.path_of("births"), target="low_weight", features="auto")
    assert english.gaps == {"father_age": 114, "visits": 56, "weight_gain_lb": 42, "smoker": 19}
    assert english.notes == ("“record” was left out: it looks like an identifier.",)
    leak = datasets.read_table(
        datasets.path_of("births"), target="low_weight", features=["birth_weight_lb"]
    )
    assert (len(leak.y), np.sum(leak.y == "yes")) == (1000, 81)
    assert leak.X[leak.y == "yes"].max() <= leak.X[leak.y == "no"].min()

    monkeypatch.setattr(messages, "_language", "zh")
    chinese = datasets.read_table(datasets.path_of("births"), target="低体重", features="auto")
    assert np.array_equal(chinese.X, english.X) and "吸烟 = 是" in chinese.feature_names
    assert np.array_equal(chinese.y == "是", english.y == "yes")
    assert datasets.path_of("iris") == FILES / "iris.csv"


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(ValueError, match="challenger, digits"):
        datasets.load("pengiuns")
    with pytest.raises(ValueError, match="births, challenger"):
        datasets.path_of("../births")
    with pytest.raises(ValueError, match="bill_length_mm, bill_depth_mm"):
        datasets.load("penguins", features=["beak"])
    with pytest.raises(ValueError, match="Adelie, Chinstrap, Gentoo"):
        datasets.load("penguins", classes=["Emperor"])
