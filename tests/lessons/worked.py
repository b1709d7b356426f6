"""Ties a test to what a lesson's worked answer says."""

import re

import pytest

from tests.exercises.questions import numbers_in
from tests.lessons.notes import NOTES, cells


def assert_shown(lesson, problem, *expected):
    """The problem's worked answer has these numbers and formulas, in every language."""
    for note in (note for note in NOTES if note.number == lesson):
        text = "\n".join(cell.source for cell in cells(note, "markdown"))
        answer = re.search(
            rf"\*\*(?:Problem|习题) {problem}\D.*?<details>(.*?)</details>", text, re.S
        )[1]
        shown = numbers_in(re.sub(r"[^ -~−]", " ", answer))  # Chinese puts no space before a number
        for value in expected:
            if isinstance(value, str):
                assert value in answer, note.name
            else:
                assert pytest.approx(float(value), rel=0.005) in shown, note.name
