"""The start page's hours are the sums of the lessons' own minutes."""

import re

import pytest
from helpers.notes.tools.build.notes import Note

from tests.lessons.notes import ROOT


def opening(number):
    """The English text up to the first code cell, on one line."""
    text = Note(ROOT, number).path.read_text(encoding="utf-8")
    return " ".join(text.split("```python")[0].split())


def minutes(pattern, numbers=range(1, 11)):
    found = [re.findall(pattern, opening(number)) for number in numbers]
    assert all(found), pattern
    return sum(int(time) for times in found for time in times)


def hours():
    reading, practice = r"(\d+) minutes of reading", r"reading and (\d+) of practice"
    closing = minutes(r"(\d+) minutes", [11, 12, 13])
    return [
        (minutes(reading) + minutes(practice)) / 60,
        round(minutes(r"\| about (\d+) minutes \|") / 60),
        round(minutes(r"long problem about (\d+)") / 60),
        round(minutes(r"optional \w+ adds? about (\d+)") / 60),
        round(closing / 60),
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_totals(language):
    text = Note(ROOT, 0, language).path.read_text(encoding="utf-8")
    totals = re.findall(r"(?:about|约需?) ([\d.]+)(?: hours| 小时|\.)", text)
    assert list(map(float, totals)) == hours()


def test_the_teaching_guide_gives_the_same_totals():
    text = (ROOT / "notes/manual/teaching.md").read_text(encoding="utf-8")
    assert list(map(float, re.findall(r"about ([\d.]+) hours", text))) == hours()
