"""Folds are stratified, and keep groups and copies together."""

import numpy as np
import pandas as pd
import pytest
from helpers.notes.shared.folds import draw_folds
from sklearn.model_selection import StratifiedGroupKFold

from helpers import datasets


def folds(X, y, group=None, seed=0):
    X = np.reshape(X, (len(y), -1)).astype(float)
    table = datasets.Table(X, np.asarray(y), tuple(map(str, range(X.shape[1]))), "y")
    return draw_folds(table, np.unique(y, return_inverse=True)[1], group, seed)


def stay_together(groups, fold_of):
    return pd.Series(fold_of).groupby(np.asarray(groups)).nunique().max() == 1


@pytest.mark.parametrize("seed", range(20))
def test_every_class_is_shared_out_evenly(seed):
    rng = np.random.default_rng(seed)
    counts = np.append(rng.integers(1, 12, 5), 9)
    y = rng.permutation(np.repeat(list("abcdef"), counts))
    fold_of = folds(rng.normal(size=len(y)), y, seed=seed).of_row
    for label, count in zip("abcdef", counts, strict=True):
        sizes = [np.sum((y == label) & (fold_of == fold)) for fold in range(4)]
        assert sum(sizes) == (count if count > 1 else 0) and np.ptp(sizes) <= 1


@pytest.mark.parametrize("seed", range(20))
def test_groups_stay_whole_and_every_fit_sees_every_class(seed):
    rng = np.random.default_rng(seed)
    groups = rng.integers(rng.integers(3, 30), size=90)
    y = rng.choice(4, 90, p=[0.7, 0.24, 0.04, 0.02])
    drawn = folds(rng.normal(size=90), y, groups, seed)
    assert stay_together(groups, drawn.of_row) and drawn.count >= 1
    assert all(set(y[drawn.of_row != fold]) == set(y) for fold in range(drawn.count))


def test_grouped_folds_are_as_even_as_scikit_learns():
    groups = np.repeat(np.arange(30), 8)
    X, y = np.random.default_rng(0).normal(size=240), groups < 9
    ours = folds(X, y, groups).of_row
    theirs = [held for _rest, held in StratifiedGroupKFold(4).split(X, y, groups)]
    for k in (False, True):
        sizes = sorted(np.bincount(ours[y == k]))
        assert sizes == sorted(np.sum(y[held] == k) for held in theirs)


def test_the_identifier_with_most_groups_is_taken_unless_another_is_named():
    row = np.arange(96)
    ids = {"row_id": row, "patient_id": row // 4, "site_id": row // 32}
    frame = pd.DataFrame(ids | {"x": np.sin(row), "y": np.cos(row)})
    table = datasets.read_table(frame, target="y")
    by_default, by_site = draw_folds(table, None), draw_folds(table, None, "site_id")
    assert stay_together(frame.patient_id, by_default.of_row) and by_default.count == 4
    assert by_default.note == "Rows with the same “patient_id” stay in one fold (groups: 24)."
    assert stay_together(frame.site_id, by_site.of_row) and by_site.count == 3
    assert "too few groups" in by_site.note
    assert not stay_together(frame.patient_id, draw_folds(table, None, False).of_row)
    with pytest.raises(ValueError, match="values repeat: patient_id, site_id"):
        draw_folds(table, None, "patient")


def test_classes_that_each_fill_one_group_are_refused():
    with pytest.raises(ValueError, match="too few groups"):
        folds(np.arange(10), np.arange(10) < 5, np.arange(10) < 5)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kind", ["measured", "rounded", "mixed", "ratings"])
def test_copies_stay_together(kind, seed):
    rng = np.random.default_rng(seed)
    X = {
        "measured": rng.normal(size=(40, 2)),
        "rounded": rng.normal(50, 10, size=(40, 3)).round(),
        "mixed": np.column_stack([rng.normal(size=40), rng.integers(2, size=(40, 3))]),
        "ratings": rng.integers(5, size=(40, 12)),
    }[kind]
    origin = rng.permutation(np.repeat(np.arange(40), rng.integers(1, 6, 40)))
    drawn = folds(X[origin], origin % 2)
    assert stay_together(origin, drawn.of_row) and f"copies: {len(origin) - 40})" in drawn.note


def test_a_copy_under_another_identifier_joins_the_two_groups():
    X = np.random.default_rng(0).normal(size=(60, 3))
    X[[3, 7]] = X[[0, 4]]
    assert folds(X, np.zeros(60), np.arange(60) // 3).groups == 18


@pytest.mark.parametrize("seed", range(10))
def test_rows_that_are_equal_by_chance_are_not_copies(seed):
    rng = np.random.default_rng(seed)
    assert folds(rng.random((200, 2)) < rng.random(), rng.random(200) < 0.5).note == ""
    assert folds(rng.integers(5, size=(300, 4)), rng.random(300) < 0.5).note == ""
    illness = rng.normal(size=(500, 1))
    symptoms = illness + rng.normal(0, 0.6, (500, 10)) > 0.5
    assert folds(symptoms, rng.random(500) < 0.5).note == ""


@pytest.mark.parametrize("name", ["iris", "penguins"])
def test_the_shipped_tables_have_no_copies(name):
    table = datasets.load(name)
    assert folds(table.X, table.y).note == ""


def test_a_class_that_runs_through_many_groups_is_spread_better_than_by_chance():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(40), 4)
    spreads = []
    for seed in range(30):
        y = rng.random(160) < 0.25
        ours, blind = folds(np.arange(160), y, groups, seed).of_row, rng.permutation(40)[groups] % 4
        spreads.append([np.bincount(fold_of[y]).std() for fold_of in (ours, blind)])
    assert np.divide(*np.mean(spreads, axis=0)) < 0.8
