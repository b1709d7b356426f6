"""The files in an instructor's folder that students must not get: hand-ins, marks and quizzes.

A command notes what it reads or writes with `keep`. Whatever no command has noted, such as
hand-ins that are not marked yet, is recognised by what it holds.
"""

import contextlib
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from helpers.delivery import answers, notebooks
from helpers.messages import _, languages

LIST = "NOT_FOR_STUDENTS.txt"  # not hidden, because some zip and sync tools skip hidden files
HEADING = "# logit-lessons gives students nothing that is named here. A dot means the whole folder."
SIGN = "logit-lessons-not-for-students"  # inside each file of a quiz, so that a copy is known too
RESULTS = ("marks.csv", "mistakes.csv", "grades.csv", "feedback")
NUMBERED = re.compile(r"\d\d?(?=\D)")
BLANK = re.compile(r"raise NotImplementedError|\.answer\(.*, None\)")
MOODLE_OR_CANVAS = re.compile(r"_assignsubmission_|_\d+_text\.html$|_\d{4,}_\d{4,}_.*\.ipynb$")
MAKES_QUESTIONS = re.compile(rb"\b(choice_q|Q)uestion\(|\bimport\b.*\b(choice_q|Q)uestion\b")
TOP = PurePosixPath()

Files = dict[PurePosixPath, bytes]
Notebooks = dict[PurePosixPath, list[notebooks.Cell]]


def keep(*paths: Path) -> None:
    """Keep these files and folders out of every edition and website. A folder must exist."""
    for path in paths:
        listing, entry = (path / LIST, ".") if path.is_dir() else (path.with_name(LIST), path.name)
        lines = _lines(listing.read_bytes()) if listing.exists() else [HEADING]
        if entry not in lines:
            listing.write_text("\n".join([*lines, entry, ""]), encoding="utf-8")


def keep_hand_ins(path: Path) -> None:
    """Nothing is written among hand-ins unless they lie inside a course."""
    signs = [".logit-lessons.json", "[0-9][0-9]_*.ipynb"]
    if any(any(folder.glob(sign)) for folder in path.resolve().parents for sign in signs):
        with contextlib.suppress(OSError):  # read-only hand-ins are still recognised
            keep(path)


def find(contents: dict[str, bytes]) -> dict[str, str]:
    """Each private file of a course, and the outermost private folder or file that covers it."""
    files = {PurePosixPath(name): content for name, content in contents.items()}
    places = {*_listed_or_recognised(files), *_handed_in_notebooks(files)} - {TOP}
    return {
        str(path): str(place)
        for path in files
        for place in (path, *path.parents)
        if place in places
    }


def _lines(content: bytes) -> list[str]:
    lines = content.decode("utf-8-sig", errors="replace").splitlines()
    return [line.strip() for line in lines if line.strip()]


def _listed_or_recognised(files: Files) -> Iterator[PurePosixPath]:
    for path, content in files.items():
        if path.name == LIST:
            yield from (path.parent / entry for entry in [LIST, *_lines(content)])
        elif path.name == "mistakes.csv" and path.with_name("marks.csv") in files:
            yield from map(path.with_name, RESULTS)
        elif (
            MOODLE_OR_CANVAS.search(str(path))
            or (".py" in path.name and MAKES_QUESTIONS.search(content))  # an editor's backup too
            or SIGN.encode() in content
            or (path.suffix == ".csv" and _is_result(content))
            or (path.suffix.lower() == ".zip" and _holds_work(content))
        ):
            yield path


def _is_result(table: bytes) -> bool:
    """Whether it has the headings of marks.csv or grades.csv, in any language."""
    headings = set(re.split(r'"?[,;\t]"?', "".join(_lines(table[:100_000])[:1])))
    return any(
        _("marking note", it) in headings
        or {_("late", it), _("total", it), _("out of", it)} <= headings
        for it in languages()
    )


def _holds_work(archive: bytes) -> bool:
    try:
        names = zipfile.ZipFile(io.BytesIO(archive)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    return any(name.endswith((".ipynb", ".zip", "mistakes.csv")) for name in names)


def _handed_in_notebooks(files: Files) -> Iterator[PurePosixPath]:
    """Second copies of a lesson, and their folders, which may hold a report or a photograph."""
    found = {p: notebooks.cells(files[p]) or [] for p in files if p.suffix == ".ipynb"}
    lessons = [path for path in found if path.parent == TOP]
    for path, cells in found.items():
        originals = [found[lesson] for lesson in lessons if _may_be_copy(path, lesson, found)]
        is_copy = any(_has_most_of(cells, original) for original in originals)
        if is_copy or (path.parent != TOP and _answers_released_lesson(cells)):
            yield from (path, path.parent)


def _may_be_copy(path: PurePosixPath, lesson: PurePosixPath, found: Notebooks) -> bool:
    """The original is at the top, and has the number, the shorter name or the fewer answers."""
    if path == lesson or path.parent != TOP or lesson.stem in path.stem:
        return path != lesson
    number, own = (NUMBERED.match(it.name) for it in (lesson, path))
    if not (number and own):
        return bool(number)
    return own[0] == number[0] and _unanswered(found[path]) < _unanswered(found[lesson])


def _unanswered(cells: list[notebooks.Cell]) -> int:
    return sum(bool(BLANK.search(cell.code)) for cell in cells)


def _has_most_of(cells: list[notebooks.Cell], lesson: list[notebooks.Cell]) -> bool:
    digests, ids = {cell.digest for cell in cells}, {cell.id for cell in cells if cell.id}
    return sum(cell.digest in digests or cell.id in ids for cell in lesson) > len(lesson) / 2


def _answers_released_lesson(cells: list[notebooks.Cell]) -> bool:
    given = {cell.id: cell.digest for outline in notebooks.released().values() for cell in outline}
    return any(answers.checked(c.code) and given.get(c.id, c.digest) != c.digest for c in cells)
