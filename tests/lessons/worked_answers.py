"""Ties a test's own result to the worked answer that students read."""

import re

from tests.exercises.notes import notes_of


def worked_answer_shows(lesson, problem, *values):
    """Whether the problem's worked answer has each of these texts, in every language."""
    for note in notes_of(lesson):
        text = re.split(r"\*\*(?:Problem|习题) \d+", note.read_text("utf-8"))[problem]
        worked = text.split("<details>")[1].split("</details>")[0]
        if not all(value in worked for value in values):
            return False
    return True
