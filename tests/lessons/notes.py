"""The notes that the tests go through, each parsed once."""

import functools
from pathlib import Path

import pytest
from helpers.notes.tools.build import notes

ROOT = Path(__file__).parents[2]
NOTES = notes.every_note(ROOT)
ENGLISH = [note for note in NOTES if note == note.english]
# The start page comes before the ten lessons, and any number of closing notebooks after them.
LESSONS = [note for note in ENGLISH if 1 <= note.number <= 10]


def name_of(note):
    return note.name


every_note = pytest.mark.parametrize("note", NOTES, ids=name_of)
every_lesson = pytest.mark.parametrize("note", LESSONS, ids=name_of)


@functools.cache
def cells(note, kind=None):
    if kind:
        return [cell for cell in cells(note) if cell.cell_type == kind]
    return note.convert().cells


def predictions(note):
    return [cell for cell in cells(note, "markdown") if cell.source.startswith("**Predict.**")]
