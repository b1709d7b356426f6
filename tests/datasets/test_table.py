"""The positive class, the groups and the warnings of a Table, and of a part of its rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from helpers.datasets import Table, positive_class, read_table


def labelled(labels, **options):
    x = np.random.default_rng(0).normal(size=len(labels))
    return read_table(pd.DataFrame({"x": x, "y": labels}), target="y", **options)


def visits(**columns):
    """30 patients with 8 rows each."""
    rng = np.random.default_rng(0)
    patient = np.repeat(np.arange(30), 8)
    frame = {"patient_id": 100 + patient, "x": rng.normal(size=240), "y": patient % 2}
    return read_table(pd.DataFrame(frame | columns), target="y"), patient


def with_whose_rows(name, cells, y):
    x = np.random.default_rng(0).normal(size=len(y))
    return read_table(pd.DataFrame({name: cells, "x": x, "y": y}), target="y")


def same_groups(first, second):
    return np.array_equal(first[:, None] == first, second[:, None] == second)


@pytest.mark.parametrize(
    ("common", "rare", "positive"),
    [
        ("honest", "fraud", "fraud"),
        ("阳性", "阴性", "阳性"),
        ("是", "否", "是"),
        ("Yes", "no", "Yes"),
        ("POSITIVE", "negative", "POSITIVE"),
        (1, 0, 1),
        (1, -1, 1),
        (True, False, True),
        (4, 2, 2),
    ],
)
def test_the_default_positive_class(common, rare, positive):
    labels = [common, common, rare] * 3
    assert labelled(labels).positive == positive_class(labels) == positive
    assert Table(np.ones((9, 1)), np.array(labels), ("x",), "y").positive == positive
    assert f"Positive class: {positive}." in repr(labelled(labels))


def test_a_named_positive_class():
    labels = ["honest", "honest", "fraud"]
    assert labelled(labels, positive="Honest").positive == "honest"
    assert (
        labelled([0, 1, 1], positive=0).positive == labelled([0, 1, 1], positive="0").positive == 0
    )
    assert positive_class(["Aa", "aa", "aa"], "Aa") == "Aa"
    assert labelled(list("abc")).positive is None
    with pytest.raises(ValueError, match=r"“frod” cannot be the positive.*“fraud”, “honest”"):
        labelled(labels, positive="frod")
    with pytest.raises(ValueError, match="two classes, and the target has 3"):
        labelled(list("abc"), positive="a")


def test_every_part_of_a_table_has_the_same_positive_class():
    table = labelled(["low"] * 3 + ["normal"] * 5)
    for rows in [[0, 1, 2, 3], [4, 5]]:
        assert replace(table, X=table.X[rows], y=table.y[rows]).positive == "low"
        assert table.take(rows).positive == "low"
    assert replace(table, y=table.y == "normal").positive is True


def test_the_identifier_with_the_most_groups_that_repeats_groups_the_rows():
    table, patient = visits(
        row_id=range(240),
        site_id=np.arange(240) // 80,
        ward=["east", "west"] * 120,
        seen=[f"day {min(i, 230)}" for i in range(240)],
    )
    assert table.group_by == "patient_id" and same_groups(table.groups["patient_id"], patient)
    assert set(table.groups) == {"patient_id", "site_id", "ward", "seen"}
    assert visits(patient_id=range(240))[0].group_by is None


def test_rows_with_no_identifier_are_not_one_group():
    table, _patient = visits(patient_id=[None] * 16 + [f"P{i // 8}" for i in range(224)])
    assert len(set(table.groups["patient_id"])) == 16 + 28


def test_groups_follow_the_rows():
    table, patient = visits()
    rng = np.random.default_rng(1)
    for rows in [rng.random(240) < 0.75, rng.permutation(240), rng.integers(240, size=240)]:
        for part in [replace(table, X=table.X[rows], y=table.y[rows]), table.take(rows)]:
            assert same_groups(part.groups[part.group_by], patient[rows]) and not part.warnings
    assert same_groups(replace(table, X=2 * table.X).groups["patient_id"], patient)
    assert table.take(np.arange(0, 240, 8)).group_by is None


def test_groups_that_cannot_be_traced_are_given_up_with_a_warning():
    table, patient = visits(x=np.arange(240) % 3)
    for X in [table.X[:100], table.X[:100] + 0.5]:
        part = replace(table, X=X, y=table.y[:100])
        assert part.group_by is None and "share “patient_id”" in part.warnings[0]
    assert same_groups(table.take(np.arange(100)).groups["patient_id"], patient[:100])


def test_gaps_that_cost_over_a_tenth_of_the_rows_are_a_warning():
    for gaps, warnings in [(24, 0), (25, 1)]:
        table, _patient = visits(dose=[np.nan if i < gaps else i / 2 for i in range(240)])
        assert len(table.warnings) == len(table.take(np.arange(50)).warnings) == warnings
    assert "25 of the 240 rows, most of all in “dose”" in table.warnings[0]


@pytest.mark.parametrize(
    ("name", "code"),
    [(name, "{}") for name in ["MRN", "USUBJID", "subj", "ptid", "PatNo", "SEQN", "Hospital No"]]
    + [("who", "P{:04d}"), ("rownames", "{}")],
)
def test_more_ways_to_name_a_patient(name, code):
    x = np.random.default_rng(0).normal(size=90)
    who = [code.format(7 * (row // 3)) for row in range(90)]
    table = read_table(pd.DataFrame({name: who, "x": x, "y": x > 0}), target="y")
    assert (table.feature_names, table.group_by) == (("x",), name)


def test_a_gradebooks_row_of_full_marks_is_no_student(tmp_path):
    rows = [f"student_{i},{i % 7},{50 + i}" for i in range(20)]
    path = tmp_path / "gradebook.csv"
    path.write_text("\n".join(["Student,HW,Final", "  Points Possible,10,100", *rows]), "utf-8")
    assert read_table(path, target="Final").y.tolist() == list(range(50, 70))


@pytest.mark.parametrize("visits_each", [2, 8])
def test_an_identifier_written_once_for_each_run_of_rows_groups_the_run(visits_each):
    patient = np.repeat(np.arange(30), visits_each)
    merged = [f"P{k:03}" if row % visits_each == 0 else None for row, k in enumerate(patient)]
    table = with_whose_rows("subject", merged, patient % 2)
    assert table.feature_names == ("x",) and same_groups(table.groups[table.group_by], patient)


@pytest.mark.parametrize("other", [np.arange(240) // 2, [0, *range(239)]])
def test_a_patient_comes_before_a_visit_or_a_sample(other):
    assert visits(visit_id=other)[0].group_by == "patient_id"


def test_a_column_that_acts_like_an_identifier_is_warned_of():
    owner = np.repeat(np.arange(30), 8)
    (warning,) = with_whose_rows("ppt", owner, owner % 2).warnings
    assert "agree in “ppt” always have the same target" in warning
    assert with_whose_rows("Chick", owner, owner % 2).group_by == "Chick"
    rng = np.random.default_rng(0)
    for share in [0.01, 0.02, 0.5] * 20:
        assert not with_whose_rows("age", owner, rng.random(240) < share).warnings
