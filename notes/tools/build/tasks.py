"""What the build takes from a lesson's exercises and problems: their texts, and the starters."""

import inspect
import re
import runpy
from collections.abc import Iterator
from pathlib import Path

import polib

from helpers.delivery.course import CourseError
from helpers.exercises.exercise import Exercise, Function
from helpers.messages import _

# In a lesson's text, a function whose body, after the docstring, is this one line.
PLACEHOLDER = re.compile(r"^(def (\w+)\(.*\n(?:[ )].*\n|\n)*?)    \.\.\.  # starter$", re.M)
COMMENT = re.compile(r"(?<= # ).+")


def texts(folder: Path) -> Iterator[str]:
    """The English texts that are translated when a student sees them."""
    for exercise in _exercises(folder):
        yield from (known.explanation for known in exercise.mistakes)
        yield from (edge.explanation for edge in exercise.edges)
        yield from exercise.hints
        if exercise.starter:
            yield from COMMENT.findall(_body(exercise.starter))
    for problem in _run(folder / "problems.py").get("PROBLEMS", []):
        yield from [*problem.wrong.values(), *problem.hints]


def fill_in_starters(source: str, text_file: Path) -> str:
    """A cell with each bug task's wrong code in place, and its comments in the text's language."""

    def fill_in(placeholder: re.Match[str]) -> str:
        starter = {task.name: task.starter for task in _exercises(text_file.parent)}.get(
            placeholder[2]
        )
        if starter is None:
            text = _("{path} asks for the starter of `{name}`, but exercises.py has none.")
            raise CourseError(text.format(path=text_file, name=placeholder[2]))
        catalogue = text_file.with_suffix(".po")
        entries = polib.pofile(str(catalogue)) if catalogue.exists() else []
        known = {entry.msgid: entry.msgstr for entry in entries}
        return placeholder[1] + COMMENT.sub(lambda c: known.get(c[0]) or c[0], _body(starter))

    return PLACEHOLDER.sub(fill_in, source) if "# starter" in source else source


def _body(function: Function) -> str:
    return re.split(r"\)(?: -> .+)?:\n", inspect.getsource(function), maxsplit=1)[1].rstrip()


def _exercises(folder: Path) -> list[Exercise]:
    return _run(folder / "exercises.py").get("EXERCISES", [])


def _run(path: Path) -> dict:
    """The checkout's own file, even if another copy of the course is installed."""
    name = f"helpers.notes.{path.parent.name}.{path.stem}"
    return runpy.run_path(str(path), run_name=name) if path.exists() else {}
