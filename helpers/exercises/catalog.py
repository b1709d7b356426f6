"""Finds each lesson's exercises, bugs and problems by the names of their files."""

from importlib import import_module
from pathlib import Path

from helpers.exercises.exercise import Exercise, Problem
from helpers.messages import _

_FOLDER = Path(__file__).parent


def lesson_numbers() -> list[int]:
    return sorted({int(path.stem[-2:]) for path in _FOLDER.rglob("lesson[0-9][0-9].py")})


def exercises_of(number: int) -> list[Exercise]:
    return _load(number, "", "exercises")


def bugs_of(number: int) -> list[Exercise]:
    return _load(number, "practice", "bugs")


def problems_of(number: int) -> list[Problem]:
    return _load(number, "practice", "problems")


def _load(number: int, subfolder: str, function: str) -> list:
    """What that function of the lesson's module returns; nothing if either does not exist."""
    if number not in lesson_numbers():
        raise ValueError(
            _("There is no lesson {number!r} with exercises. Choose from: {choices}.").format(
                number=number, choices=", ".join(map(str, lesson_numbers()))
            )
        )
    path = Path(subfolder, f"lesson{int(number):02d}")
    if not (_FOLDER / path).with_suffix(".py").exists():
        return []
    return getattr(import_module(".".join(["helpers.exercises", *path.parts])), function, list)()
