"""For the tests of the lessons' kinds of question."""

import re
from functools import cache

import numpy as np
import pytest
from helpers.notes.tools.build.notes import speaking

from helpers.exercises.exercise import LETTERS

SEEDS = range(200)
NUMBER = re.compile(r"(?<![\w.^])-?\d+(?:\.\d+)?")
UNFILLED = re.compile(
    r"(?<![\w}^\\])\{[a-z_]\w*(?:![rs])?(?::[^{}]*)?\}|np\.\w+\d\(|\b(?:nan|inf)\b"
)


@cache
def draws(kind, language="en"):
    with speaking(language):
        return [kind(np.random.default_rng(seed)) for seed in SEEDS]


def numbers_in(text):
    """The numbers in a text, in order, without subscripts and powers as in x_1 and x^2."""
    text = re.sub(r"(?<=\d)(?:,|\{,\})(?=\d{3}\b)", "", text.replace("−", "-"))
    return [float(number) for number in NUMBER.findall(re.sub(r"[_^]\{\d+\}", "", text))]


def verify(kind, solve):
    """`solve(question)` finds the answer by another route, from `.text` and `.choices` alone.

    For a question with choices, it returns whether each one is right.
    """
    for question in draws(kind):
        found = solve(question)
        if question.choices:
            assert len(found) == len(question.choices)
            found = "".join(letter for letter, right in zip(LETTERS, found, strict=False) if right)
        expected = found if isinstance(found, str) else pytest.approx(found, rel=1e-4, abs=1e-9)
        assert question.value == expected, question


def assert_sound(kind):
    """What must hold for every kind, over all the seeds."""
    english = draws(kind)
    for question, chinese in zip(english, draws(kind, "zh"), strict=True):
        assert question.answer(question.value).passed, question
        assert question.wrong, f"no usual mistake is listed: {question}"
        if question.choices:
            assert len(set(question.choices)) == len(question.choices) > 1, question
        elif not isinstance(question.value, str | bool | np.bool_):
            _assert_mistakes_are_distinct(question)
        for one in (question, chinese):
            for text in [one.text, one.worked, *one.choices, *one.wrong.values()]:
                assert text.strip() and not UNFILLED.search(text), f"an unfilled field: {text}"
        assert np.array_equal(chinese.value, question.value), f"languages differ: {question}"
        assert list(chinese.wrong) == list(question.wrong), f"languages differ: {question}"
    assert repr(kind(np.random.default_rng(0))) == repr(english[0]), "it uses another generator"
    assert len(set(map(repr, english))) >= 20, "too few different questions"
    values = [str(question.value) for question in english]
    assert max(map(values.count, values)) <= 0.7 * len(values), "one answer is nearly always right"


def _assert_mistakes_are_distinct(question):
    for value in [question.value, *question.wrong]:
        assert np.isfinite(value).all(), f"not finite: {question}"
    for value in question.wrong:
        rounded = [float(f"{entry:.3g}") for entry in np.ravel(value)]
        in_range = np.ndim(value) == 0 and abs(value - question.value) <= question.margin
        is_near = in_range or question.accepts(value) or question.accepts(rounded)
        assert not is_near, f"the mistake {value} passes for {question.value}: {question}"
