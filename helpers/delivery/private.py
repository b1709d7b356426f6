"""The files in an instructor's folder that students must not get: hand-ins, marks and quizzes.

A command notes what it reads or writes with `keep`. Whatever no command has noted, such as
hand-ins that are not marked yet, is recognised by what it holds.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from helpers.delivery import notebooks

LIST = "NOT_FOR_STUDENTS.txt"  # not hidden, because some zip and sync tools skip hidden files
HEADING = "# logit-lessons gives students nothing that is named here. A dot means the whole folder."
RESULTS = ("marks.csv", "mistakes.csv", "grades.csv", "feedback")
LESSON_NAME = re.compile(r"\d\d?\D[^/]*\.ipynb")
# How Moodle and Canvas name what they download.
PLATFORM_NAME = re.compile(r".*_assignsubmission_|[^/]*?_\d{3,}_(\d{3,}_|text\.html)")
MAKES_QUESTIONS = re.compile(rb"\bQuestion\s*\(|\bimport\b.*\bQuestion\b")


def keep(*paths: Path) -> None:
    """Keep these files and folders out of every edition and website. A folder must exist."""
    for path in paths:
        listing, entry = (path / LIST, ".") if path.is_dir() else (path.with_name(LIST), path.name)
        lines = listing.read_text("utf-8-sig").splitlines() if listing.exists() else [HEADING]
        if entry not in lines:
            listing.write_text("\n".join([*lines, entry, ""]), encoding="utf-8")


def keep_hand_ins(path: Path) -> None:
    """Hand-ins may be read-only, so nothing is written unless they lie inside a course."""
    beside = (file for folder in path.resolve().parents for file in folder.glob("*.ipynb"))
    if any(LESSON_NAME.fullmatch(file.name) for file in beside):
        keep(path)


def find(files: dict[str, bytes]) -> dict[str, str]:
    """Each private file of a course, and the outermost private folder or file that covers it."""
    lessons = {name for name in files if LESSON_NAME.fullmatch(name)}
    places = {*_listed(files), *_recognised(files, lessons)} - {PurePosixPath()}
    found = {}
    for name in files.keys() - lessons:
        path = PurePosixPath(name)
        if covering := [place for place in (path, *path.parents) if place in places]:
            found[name] = str(covering[-1])
    return found


def _listed(files: dict[str, bytes]) -> Iterator[PurePosixPath]:
    for name, content in files.items():
        if (path := PurePosixPath(name)).name == LIST:
            entries = content.decode("utf-8-sig", errors="replace").splitlines()
            yield from (path.parent / entry.strip() for entry in [LIST, *entries] if entry.strip())


def _recognised(files: dict[str, bytes], lessons: set[str]) -> Iterator[PurePosixPath]:
    outlines = [notebooks.outline(notebooks.cells(files[name]) or []) for name in lessons]
    outlines += notebooks.released().values()
    for name in files.keys() - lessons:
        path, content = PurePosixPath(name), files[name]
        if path.name == RESULTS[1] and str(path.with_name(RESULTS[0])) in files:
            yield from map(path.with_name, RESULTS)
        elif path.suffix == ".py" and MAKES_QUESTIONS.search(content):
            yield path
        elif path.suffix.lower() == ".zip" and _holds_notebooks(content):
            yield path
        elif path.suffix == ".ipynb" and _is_copy(content, outlines):
            yield from (path, path.parent)  # a report or a photograph may be handed in with it
        elif PLATFORM_NAME.match(name):
            yield path


def _holds_notebooks(content: bytes) -> bool:
    try:
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    return any(name.endswith((".ipynb", RESULTS[1])) for name in names)


def _is_copy(content: bytes, lessons: list[notebooks.Outline]) -> bool:
    """Whether a notebook has more than half of the cells of some lesson, edited or not."""
    cells = notebooks.cells(content) or []
    digests, ids = {cell.digest for cell in cells}, {cell.id for cell in cells if cell.id}
    return any(
        sum(cell.digest in digests or cell.id in ids for cell in lesson) > len(lesson) / 2
        for lesson in lessons
    )
