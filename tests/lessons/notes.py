"""The notes that the tests go through, each parsed once."""

import functools
from pathlib import Path

import pytest

from helpers.delivery import build

ROOT = Path(__file__).parents[2]
ENGLISH = sorted(ROOT.glob("notes/[0-9][0-9]_*.md"))
# The start page comes before the ten lessons, and any number of closing notebooks after them.
LESSONS = [note for note in ENGLISH if 1 <= int(note.name[:2]) <= 10]


def name_of(note):
    return note.relative_to(ROOT / "notes").as_posix()


every_note = pytest.mark.parametrize("note", build.notes(ROOT), ids=name_of)
every_lesson = pytest.mark.parametrize("note", LESSONS, ids=name_of)


@functools.cache
def cells(note, kind=None):
    if kind:
        return [cell for cell in cells(note) if cell.cell_type == kind]
    return build.convert(note).cells


def predictions(note):
    return [cell for cell in cells(note, "markdown") if cell.source.startswith("**Predict.**")]
