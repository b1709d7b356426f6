"""An instructor's own exercises, and the manual's page on them."""

import itertools
import sys

import numpy as np
import pytest

from helpers.exercises import Exercise, Lesson, Mistake
from tests.exercises.notes import NOTES, cells

CASES = [(np.array([1.0, 2.0, 3.0]),)]


def mean(x):
    return np.sum(x) / len(x)


@pytest.fixture
def cell(tmp_path, monkeypatch):
    """The manual's cell, with its file in place."""
    module, cell = cells(NOTES / "manual/own_exercises.md")[:2]
    (tmp_path / "my_exercises.py").write_text(module, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield cell
    del sys.modules["my_exercises"]


def test_the_manuals_exercise_joins_a_course_lesson(cell):
    first = "from helpers import exercises; lesson = exercises.lesson(1)"
    exec(f"{first}; lesson.answer('spam_auc', 0.75)", names := {})
    exec(cell, names)
    assert eval("lesson.check(lambda m, a: a / (a + m), 'best_threshold')", names).passed
    assert eval("lesson.answer('probability', 0.182)", names).passed
    assert "Hint 1" in str(eval("lesson.hint('sigmoid')", names))
    summary = str(eval("lesson.progress()", names))
    assert "1 of 4 exercises" in summary and "Problems right: 2 of" in summary
    exec(first, names)
    assert str(eval("lesson.progress()", names)) == summary


def test_the_manuals_exercise_works(cell):
    exec(cell, names := {})
    lesson = names["lesson"]
    assert "`recall`: not attempted" in str(lesson.progress())
    assert "precision" in lesson.check(lambda y, p: y[p == 1].mean()).mistake
    assert "accuracy" in lesson.check(lambda y, p: 1 - abs(y - p).mean()).mistake
    feedback = lesson.check(lambda y, p: p[y == 1].mean())
    assert (feedback.name, feedback.status, feedback.mistake) == ("recall", "passed", None)
    assert "def recall" in str(lesson.hint("recall"))
    assert not lesson.check(lambda y, p: (y * p).sum() / ((y * p).sum() + 1)).passed


def test_counts_are_varied_and_positions_are_not():
    def precision(tp, fp):
        return tp / (tp + fp)

    lesson = Lesson([Exercise(precision, [(3, 2), (8, 2)])])
    assert not lesson.check(lambda tp, fp: tp / (tp + 2)).passed
    assert lesson.check(lambda tp, fp: 1 - fp / (tp + fp)).passed

    def inverse(order):
        return np.argsort(order)

    lesson = Lesson([Exercise(inverse, [([2, 0, 1],), ([1, 3, 0, 2],)])])
    assert lesson.check(lambda order: [order.index(i) for i in range(len(order))]).passed


def test_cases_are_varied_unless_that_is_turned_off():
    assert not Lesson([Exercise(mean, CASES)]).check(np.median, "mean").passed
    assert Lesson([Exercise(mean, CASES, vary=False)]).check(np.median, "mean").passed


def test_varied_cases_keep_what_a_right_answer_may_rely_on():
    def anything(p, P, S, y, X, centred, word):
        return X.sum() + P.sum()

    def relies(p, P, S, y, X, centred, word):
        assert np.isclose(p.sum(), 1) and p[0] == 0 and np.allclose(P.sum(axis=1), 1)
        assert np.linalg.eigvalsh(S).min() > 0 and set(y) == {0, 1} and (X[:, -1] == 1).all()
        assert np.isclose(centred.mean(), 0) and word == "text"
        seen.add(X.sum())
        return X.sum() + len(P)

    seen = set()
    arrays = [
        [0, 0.3, 0.7],
        [[0.2, 0.8], [0.6, 0.4]],
        [[2.5, -1.5], [-1.5, 1.1]],
        [0.0, 1.0],
        [[2.5, 1], [-0.4, 1]],
        [-2.5, 0.5, 2],
    ]
    feedback = Lesson([Exercise(anything, [(*map(np.array, arrays), "text")])]).check(
        relies, "anything"
    )
    assert feedback.passed, feedback
    assert len(seen) > 3


def test_rounding_invents_no_tie_on_which_right_answers_differ():
    def auc(y, s):
        return np.mean(s[y == 1][:, None] > s[y == 0])

    def with_half_ties(y, s):
        return np.mean(np.heaviside(s[y == 1][:, None] - s[y == 0], 0.5))

    case = np.array([0, 1, 0, 1]), np.array([1.2, 1.4, 2.6, 3.1])
    assert Lesson([Exercise(auc, [case])]).check(with_half_ties, "auc").passed


def in_place(x):
    x += 1
    return x


def words(x):
    return "many"


def likelihood(p):
    return np.prod(p)


def counter(x, calls=itertools.count()):  # noqa: B008
    return next(calls)


@pytest.mark.parametrize(
    ("exercises", "message"),
    [
        (Exercise(mean, CASES), "takes a list"),
        ([mean], "takes a list"),
        ([Exercise(mean, CASES)] * 2, "Two exercises are called `mean`"),
        ([Exercise(lambda x: x, CASES)], "`def`"),
        ([Exercise(2.0, CASES)], "`def`"),
        ([Exercise(mean, [])], "one or more"),
        ([Exercise(mean, [np.ones(3)])], "needs a comma"),
        ([Exercise(mean, [*CASES, (1, 2)])], "case 2: TypeError"),
        ([Exercise(mean, CASES, mistakes=[np.sum])], "list of `Mistake"),
        ([Exercise(mean, CASES, mistakes=[Mistake("why", np.sum)])], "list of `Mistake"),
        ([Exercise(mean, CASES, mistakes=[Mistake(np.mean, "why")])], "mistake 1 agrees"),
        ([Exercise(mean, CASES, mistakes=[Mistake(lambda: 0, "why")])], "fails on every case"),
        ([Exercise(mean, CASES, hints="Add them up.")], "list of texts"),
        ([Exercise(mean, CASES, results=("a", "b"))], "one name for each"),
        ([Exercise(likelihood, [(np.full(30, 0.5),)])], "0 would pass"),
        ([Exercise(words, CASES)], "must return a number"),
        ([Exercise(in_place, CASES)], "changes its argument"),
        ([Exercise(counter, CASES)], "another value at each call"),
    ],
)
def test_an_instructors_error_is_named(exercises, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Lesson(exercises)
