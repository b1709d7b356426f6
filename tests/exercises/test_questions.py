"""Practice questions and retired problems, in a small course of their own."""

from types import SimpleNamespace

import numpy as np
import pytest

from helpers import exercises, set_language
from helpers.exercises import Lesson, Question, catalog, choice_question
from helpers.exercises.exercise import Problem
from tests.exercises.questions import assert_sound, numbers_in, verify


def odds(rng):
    p = rng.integers(15, 45) / 100
    text, worked = f"Give the odds of $p_1 = {p}$.", rf"$\frac{{{p}}}{{1 - {p}}}$"
    return Question(text, p / (1 - p), worked, wrong={p: "That is $p$ itself."})


def evens(rng):
    numbers = [*2 * rng.choice(50, 2, replace=False), *2 * rng.choice(50, 2, replace=False) + 1]
    right = {f"{n}": f"{n} is even." for n in numbers[:2]}
    wrong = {f"{n}": f"{n} is odd." for n in numbers[2:]}
    return choice_question(rng, "Which are even?", "Halve each.", right, wrong, select_all=True)


def double(rng):
    n = rng.integers(3, 99)
    return Question(f"Double {n}.", 2 * n, f"{2 * n}", wrong={n * n: "That is the square."})


@pytest.fixture(autouse=True)
def course(monkeypatch):
    own = {"__name__": __name__, "imported": choice_question, "_private": odds}
    files = {
        (1, "questions"): own | {"odds": odds, "evens": evens},
        (2, "questions"): own | {"double": double},
        (3, "problems"): {"PROBLEMS": [Problem("new", 1.0)], "RETIRED": ["old"]},
    }
    monkeypatch.setattr(catalog, "_names", lambda *key: files.get(key, {}))


def openings(number):
    return [exercises.lesson(number).question(n).text.split()[0] for n in range(1, 5)]


def test_numbers_take_the_kinds_in_turn_and_a_lesson_without_kinds_mixes_all():
    assert openings(1) == ["Give", "Which", "Give", "Which"]
    assert openings(3) == ["Give", "Double", "Which", "Give"]


def test_a_number_always_gives_the_same_question():
    assert exercises.lesson(2).question(7).value == 2 * np.random.default_rng([2, 7]).integers(
        3, 99
    )
    english = [exercises.lesson(1).question(n).value for n in range(20)]
    set_language("zh")
    assert [exercises.lesson(1).question(n).value for n in range(20)] == english
    assert len(set(english)) > 8


@pytest.mark.parametrize("number", [-1, 1.5, "7", None])
def test_a_bad_number_is_explained(number):
    with pytest.raises(ValueError, match="whole number"):
        exercises.lesson(1).question(number)


def test_a_question_shows_itself_and_judges_without_giving_the_answer_away():
    question = exercises.lesson(1).question(1)
    (p,) = numbers_in(question.text)
    assert question._repr_markdown_() == f"**Question 1**\n\n{question.text}"
    assert question.answer(None).status == "not attempted"
    assert question.answer(round(p / (1 - p), 3)).passed
    assert question.answer(p).mistake == "That is $p$ itself."
    assert "mathjax_ignore" not in question.answer(p)._repr_html_()
    assert "with a point" in str(question.answer(0, 25))
    assert question.solution()._repr_markdown_() == question.worked


def test_shuffled_options_keep_their_diagnoses():
    for number in range(2, 20, 2):
        question = exercises.lesson(1).question(number)
        assert f"**D.** {question.choices[3]}\n\nSelect all" in str(question)
        assert question.answer(list(question.value.lower())).passed
        assert "is odd" in question.answer("ABCD").mistake
        missed = question.choices["ABCD".index(question.value[1])]
        assert question.answer(question.value[0]).mistake == f"{missed} is even."


def test_a_mistake_that_gives_the_right_value_does_not_fail_it():
    assert Question("?", 0.1 + 0.2, "!", wrong={0.3: "no"}).answer(0.3).passed


def test_a_tighter_tolerance_allows_no_rounding_and_points_are_whole():
    question = Question("?", 1.049, "!", tolerance=0.0001)
    assert question.margin == pytest.approx(0.0001049, rel=1e-4)
    assert [question.accepts(value) for value in (1.049, 1.05, 1.0)] == [True, False, False]
    with pytest.raises(ValueError, match="whole number"):
        Question("?", 1, "!", points=0.5)


def test_the_margin_covers_what_is_accepted():
    assert Question("?", 12, "!").margin == 0
    assert Question("?", 0.1049, "!").margin == pytest.approx(0.0049)
    assert Question("?", -0.9, "!").margin == pytest.approx(0.0045)


def test_practice_and_retired_names_count_for_nothing(monkeypatch):
    heard = []
    recorder = SimpleNamespace(
        opened=lambda *_: None, judged=lambda task, *_: heard.append(task.name)
    )
    monkeypatch.setattr(Lesson, "recorder", recorder)
    lesson = exercises.lesson(3)
    before = str(lesson.progress())
    question = lesson.question(1)
    assert question.answer(question.value).passed
    feedback = lesson.answer("old", 0.5)
    assert "replaced" in str(feedback) and feedback.status is None
    assert str(lesson.progress()) == before and "old" not in before
    lesson.answer("new", 0, 5)
    assert heard == ["new"]


@pytest.mark.slow
def test_the_shared_checks_accept_sound_kinds():
    for kind in (odds, evens, double):
        assert_sound(kind)
    verify(odds, lambda question: 1 / (1 / numbers_in(question.text)[0] - 1))
    verify(evens, lambda question: [int(choice) % 2 == 0 for choice in question.choices])
    with pytest.raises(AssertionError):
        verify(double, lambda question: numbers_in(question.text)[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda x: Question(f"{x}", x, "!", {x * 1.001: "no"}), "passes for"),
        (lambda x: Question(f"{x}", x, "!", {np.inf: "no"}), "not finite"),
        (lambda x: Question(f"{x} and {{y:.2f}}", x, "!", {-x: "no"}), "unfilled"),
        (lambda x: Question("?", x, "!", {-x: "no"}), "too few"),
        (lambda x: Question(f"{x}", 1.0, "!", {2.0: "no"}), "nearly always"),
    ],
)
def test_the_shared_checks_refuse_unsound_kinds(make, complaint):
    with pytest.raises(AssertionError, match=complaint):
        assert_sound(lambda rng: make(rng.uniform(1, 2)))
