"""Which notebooks can be presented, and which of their cells are steps."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from helpers.delivery.course import NEW_VERSION, CourseError
from helpers.messages import _

TAG = "slide"
HEADING = re.compile(r"^(#{1,2}) +(.+)", re.MULTILINE)


@dataclass(frozen=True)
class LessonFile:
    file: str
    number: int | None
    title: str
    problem: str = ""  # why it cannot be presented
    is_damaged: bool = False


def lessons(folder: Path) -> list[LessonFile]:
    """The folder's notebooks in the order of their numbers, and then those without one."""
    paths = (p for p in folder.glob("[!.]*.ipynb") if not NEW_VERSION.fullmatch(p.stem))
    return sorted(map(_read, paths), key=lambda it: (it.number is None, it.number, it.file))


def numbered(folder: Path, number: int) -> LessonFile:
    everything = lessons(folder)
    matches = [lesson for lesson in everything if lesson.number == number]
    if not matches:
        numbers = {it.number for it in everything if it.number is not None and not it.problem}
        text = _("There is no lesson {number}. Choose from: {choices}.")
        choices = ", ".join(map(str, sorted(numbers))) or "—"
        raise CourseError(text.format(number=number, choices=choices))
    # The shortest name: 04_name.ipynb before 04_name-Copy1.ipynb.
    lesson = min(matches, key=lambda it: (bool(it.problem), len(it.file)))
    if lesson.problem:
        raise CourseError(lesson.problem)
    return lesson


def _read(path: Path) -> LessonFile:
    digits = re.match(r"\d+", path.name)
    number = int(digits[0]) if digits else None
    try:
        cells = json.loads(path.read_bytes())["cells"]
        titles = [text for cell in cells for level, text in _headings(cell) if level == "#"]
        has_steps = any(map(_is_step, cells))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        problem = _("{name} cannot be read as a notebook.").format(name=path.name)
        return LessonFile(path.name, number, path.stem, problem, is_damaged=True)
    problem = "" if has_steps else _('No cell of {name} has the tag "slide".')
    return LessonFile(path.name, number, [*titles, path.stem][0], problem.format(name=path.name))


def _headings(cell: Any) -> list[tuple[str, str]]:
    return HEADING.findall("".join(cell["source"])) if cell["cell_type"] == "markdown" else []


def _is_step(cell: Any) -> bool:
    return cell["cell_type"] != "raw" and TAG in cell.get("metadata", {}).get("tags", [])


def choose_cells(notebook: Any) -> None:
    """Keep the steps, and the code that a step may depend on. Note each step's section."""
    code_steps = [i for i, c in enumerate(notebook.cells) if c.cell_type == "code" and _is_step(c)]
    last_needed, section = max(code_steps, default=-1), ""
    kept: list[Any] = []
    question = None  # the last step, if it is text
    for index, cell in enumerate(notebook.cells):
        for level, text in _headings(cell):
            section = text.replace("$", "") if level == "##" else ""
        cell.metadata.update(is_step=_is_step(cell), section=section)
        is_text = cell.cell_type == "markdown"
        if is_text:
            cell.source = _with_attachments(cell)
        if is_text and _is_step(cell) and question and cell.source.lstrip().startswith("<details"):
            question.source += "\n\n" + cell.source  # an answer joins its question's step
        elif _is_step(cell):
            kept.append(cell)
            question = cell if is_text else None
        elif cell.cell_type == "code" and index < last_needed:
            kept.append(cell)
    notebook.cells = kept
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}


def _with_attachments(cell: Any) -> str:
    """The cell's text with its pasted pictures inside. A lost one is left as a missing file."""
    source, pasted = cell.source, cell.get("attachments", {})
    for name, bundle in sorted(pasted.items(), reverse=True):  # "ab" before "a"
        for kind, content in bundle.items():
            address = f"data:{kind};base64,{''.join(content.split())}"
            for spelling in (name, quote(name), quote(name, safe="()")):
                source = source.replace(f"attachment:{spelling}", address)
    return source.replace("](attachment:", "](")
