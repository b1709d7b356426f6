"""Ties a lesson's tests to what its text says."""

import re

from helpers.notes.tools.build.notes import Note

from helpers.messages import languages
from tests.lessons.notes import ROOT, cells

NEXT_PASSAGE = re.compile(r"#+ |\*\*Problem \d")


def passages(number, start):
    """In each language, the section or problem whose English text begins with `start`."""
    english = cells(Note(ROOT, number), "markdown")
    paragraphs = [part for cell in english for part in cell.source.split("\n\n")]
    (first,) = [i for i, part in enumerate(paragraphs) if part.startswith(start)]
    last = next(i for i in range(first + 1, len(paragraphs)) if NEXT_PASSAGE.match(paragraphs[i]))
    for language in languages():
        own = cells(Note(ROOT, number, language), "markdown")
        parts = [part for cell in own for part in cell.source.split("\n\n")]
        assert len(parts) == len(paragraphs), "the languages' paragraphs do not line up"
        yield " ".join(" ".join(parts[first:last]).replace("−", "-").split())


def assert_shows(number, start, *texts):
    """Every language has each text, and not as a piece of a longer number."""
    for passage in passages(number, start):
        for text in texts:
            assert re.search(rf"(?<![\d.]){re.escape(text)}(?!\.?\d)", passage), (text, passage)
