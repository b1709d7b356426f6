from fractions import Fraction

import numpy as np
import pytest

from helpers.exercises import Lesson
from helpers.exercises.exercise import Problem


def answer(value, given, **options):
    return Lesson([Problem("q", value, **options)]).answer("q", given)


@pytest.mark.parametrize(
    ("value", "answers"),
    [
        (0.731059, [0.73, 0.731, 0.7311, "0.73", "73%", "73.1 %", "７３％", np.array([0.731])]),
        (0.125, [0.12, 0.13, "1/8", "1 / 8", Fraction(1, 8), np.float32(0.125), "⅛"]),
        (-1.386294, [-1.4, -1.39, -1.38, "−1.386"]),
        (0.27, ["27%", np.array([0.27], dtype=object)]),
        (-2.25, ["-2 1/4", "−2¼", "-9/4", "w = -2.25"]),
        (0.0, [0, 1e-17]),
        (np.inf, [float("inf"), "inf"]),
        (1001, [1001, 1001.0, "1001", np.int64(1001)]),
        (True, [True, "true", " Yes. ", np.True_]),
        ("ridge", ["Ridge", " ridge. "]),
        ("b", ["B", "(b)"]),
        ((0.2689, -2.0), [[0.27, -2], np.array([[0.269], [-2]]), "(0.27, −2)", "0.27，-2"]),
    ],
)
def test_right_answers_in_any_usual_form(value, answers):
    for given in answers:
        assert answer(value, given).passed, given


@pytest.mark.parametrize(
    ("value", "given", "diagnosis"),
    [
        (0.731059, 0.7, "rounded too far"),
        (0.731059, 0.74, "Check your working"),
        (0.731059, 73.1, "percentage"),
        (0.27, "0.27%", "100 times too small"),
        (2.7, "2.7%", "100 times too small"),
        (0.731059, -0.73, "sign"),
        (0.731059, "high", "is a number"),
        (0.731059, "1/0", "is a number"),
        (0.731059, np.exp, "is a number"),
        (0.731059, float("nan"), "Check your working"),
        (0.731059, [0.73, 0.27], "one value"),
        (5.5, "1½", "Check your working"),
        (5.5, "1 1/2", "Check your working"),
        (1e-8, 0, "Check your working"),
        (1001, 1000, "Check your working"),
        (1, True, "is a number"),
        (True, 0.3, "`True` or `False`"),
        (False, True, "Check your working"),
        ("b", 2, "quotation marks"),
        ((1.0, 2.0, 3.0), (1, 5, 3), "look again at: 2."),
        ((1.0, 2.0), 1, "Give 2 values"),
    ],
)
def test_wrong_answers_are_told_why(value, given, diagnosis):
    feedback = answer(value, given)
    assert feedback.status == "failed" and diagnosis in str(feedback)


def test_a_listed_wrong_value_never_passes_however_near():
    wrong = {0.73: "cut short", 2.71828: "those are the odds"}
    assert answer(0.7311, 0.73, wrong=wrong).mistake == "cut short"
    assert answer(0.7311, 2.7, wrong=wrong).mistake == "those are the odds"
    assert answer(0.7311, 0.731, wrong=wrong).passed


def test_any_value_passes_when_rounded_and_fails_when_a_tenth_off():
    rng = np.random.default_rng(0)
    for value in rng.normal(size=200) * 10.0 ** rng.integers(-6, 7, size=200):
        assert all(answer(value, float(f"{value:.{digits}g}")).passed for digits in (2, 3, 4))
        assert not answer(value, 1.1 * value).passed


@pytest.mark.parametrize("blank", [None, ..., " "])
def test_a_blank_is_not_attempted(blank):
    assert answer(0.0, blank).status == "not attempted"


def test_an_unknown_problem_lists_what_there_is():
    assert "`odds`" in str(Lesson([Problem("odds", 4.0)]).answer("ods", 4))


def test_a_problem_in_per_cent_takes_the_sign_or_leaves_it():
    assert all(answer(73.1, given, percent=True).passed for given in ["73%", "７３％", 73])
    assert not answer(73.1, "7310%", percent=True).passed


def test_a_decimal_comma_is_explained_and_several_values_need_no_brackets():
    lesson = Lesson([Problem("share", 0.769), Problem("w", (1.0, 2.0))])
    assert "with a point" in str(lesson.answer("share", 0, 769))
    assert lesson.answer("w", 1, 2).passed


@pytest.mark.slow
def test_pandas_values_are_read():
    import pandas as pd

    assert answer((1.0, 2.0), pd.Series([1, 2], index=["b", "a"])).passed
    assert answer(0.5, pd.DataFrame({"p": [0.5]})).passed


@pytest.mark.parametrize(
    "given", ["AC", "ca", "a, c", ["A", "C"], {"c", "a"}, "A and C", "(a) (c)", "Ａ、Ｃ", "A和C"]
)
def test_select_all_in_any_usual_form(given):
    assert answer("AC", given, choices=4, select_all=True).passed


@pytest.mark.parametrize(
    ("given", "diagnosis"),
    [
        ("ABC", "about B"),
        ("A", "about C"),
        ("C", "not all that applies"),
        ("ACD", "does not apply"),
        ("DB", "the opposite"),
        ("AE", "are A, B, C, D."),
        ([1, 3], "their letters"),
        ([], "their letters"),
    ],
)
def test_select_all_is_diagnosed(given, diagnosis):
    wrong = {"B": "about B", "C": "about C", "BD": "the opposite"}
    feedback = answer("AC", given, choices=4, select_all=True, wrong=wrong)
    assert feedback.status == "failed" and diagnosis in str(feedback)


def test_a_single_choice():
    def choose(given):
        return answer("B", given, choices=3, wrong={"A": "about A"})

    assert choose("(b)").passed and choose("a").mistake == "about A"
    assert not choose("C").passed and "Choose one" in str(choose("AB"))
    for value in ["AB", "D", "", 2]:
        with pytest.raises(ValueError, match="letters"):
            Problem("q", value, choices=3)
