"""Bugs, lambdas and the summary, as a student meets them."""

import numpy as np
import pytest
from IPython import display

from helpers import exercises
from helpers.exercises import Exercise, Lesson
from helpers.exercises.exercise import Problem
from tests.exercises.notes import define

CASES = [(np.array([1.0, 2.5, 4.0]),)]


def total(x):
    return np.sum(x)


def mean(x):
    return np.sum(x) / len(x)


def wrong_mean(x: np.ndarray) -> float:
    """Has a bug."""
    return np.sum(x) / (len(x) - 1)


@pytest.fixture
def lesson():
    bug = Exercise(mean, CASES, starter=wrong_mean)
    return Lesson([Exercise(total, CASES), bug, Problem("odds", 4.0)])


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ('"""均值"""\n    # 求和\n    return np.sum(x)/(len(x)-1)', "not attempted"),
        ("return np.sum(x) / (len(x) + 1)", "failed"),
        ("return x.sum() / (len(x) - 1)", "failed"),
        ("return x.mean()", "passed"),
    ],
)
def test_a_bug_is_attempted_once_its_code_changes(lesson, body, status):
    assert lesson.check(define(f"def mean(x):\n    {body}\n", "mean")).status == status


def test_a_bug_without_source_is_recognised_by_its_outputs(lesson):
    for divisor, status in [("- 1", "not attempted"), ("+ 1", "failed")]:
        exec(f"def mean(x): return sum(x) / (len(x) {divisor})", names := {})
        assert lesson.check(names["mean"]).status == status


def test_bugs_and_problems_are_in_the_summary(lesson):
    lesson.check(mean)
    lesson.answer("odds", None)
    assert str(lesson.progress()).splitlines()[2:6] == [
        "Bugs fixed: 1 of 1.",
        "`mean`: ✓ passes",
        "Problems right: 0 of 1.",
        "`odds`: not attempted",
    ]


def test_a_shown_summary_is_redrawn(lesson, monkeypatch):
    page = {}

    def show(feedback, display_id):
        page[display_id] = str(feedback)

    monkeypatch.setattr("helpers.exercises.summary._on_page", set())
    monkeypatch.setattr(display, "display", show)
    monkeypatch.setattr(display, "update_display", show)
    lesson.check(mean)
    assert not page
    lesson.progress()._ipython_display_()
    lesson.check(total)
    lesson.answer("odds", 4)
    (text,) = page.values()
    assert "1 of 1 exercises pass" in text and "Problems right: 1 of 1" in text


def test_a_lambda_is_known_by_its_variable_or_its_arguments():
    lesson = exercises.lesson(3)
    kl_divergence = lambda p, q: np.sum(q * np.log(q / p))  # noqa: E731
    assert "`kl_divergence` is not right yet" in str(lesson.check(kl_divergence))
    assert lesson.check(lambda p, q: -np.nansum(p * np.log(q))).name == "cross_entropy"
    assert "Say which" in str(lesson.check(lambda p, q: 0))
    assert lesson.check(lambda p, q: 0, "cross_entropy").name == "cross_entropy"
    assert "no exercise called `kl`" in str(lesson.check(lambda p, q: 0, "kl"))


def test_stored_feedback_is_one_line_of_html(lesson):
    assert "<br>" in lesson.progress()._repr_html_() and "\n" not in lesson.progress()._repr_html_()


def test_the_summary_tells_a_cell_that_did_not_run_from_a_blank_one(lesson):
    lesson.answer("odds", None)
    text = str(lesson.progress())
    assert "`odds`: not attempted" in text and "`total`: not run yet" in text and "Run All" in text
    lesson.check(total), lesson.check(mean)
    assert "Run All" not in str(lesson.progress())


def test_running_the_first_cell_again_keeps_the_results():
    names = {"exercises": exercises}
    exec("lesson = exercises.lesson(1); lesson.answer('spam_auc', 0.75)", names)
    exec("lesson = exercises.lesson(1)", names)
    assert "`spam_auc`: ✓" in str(names["lesson"].progress())
    assert "✓" not in str(exercises.lesson(1).progress())
