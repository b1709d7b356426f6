"""Finds each lesson's exercises, bugs and problems in the lesson's folder."""

from importlib import import_module

from helpers import notes
from helpers.exercises.exercise import Exercise, Problem
from helpers.messages import _


def lesson_numbers() -> list[int]:
    return sorted(dict(notes.modules("exercises") + notes.modules("problems")))


def exercises_of(number: int) -> list[Exercise]:
    return _load(number, "exercises", "exercises")


def bugs_of(number: int) -> list[Exercise]:
    return _load(number, "problems", "bugs")


def problems_of(number: int) -> list[Problem]:
    return _load(number, "problems", "problems")


def _load(number: int, file: str, function: str) -> list:
    """What that function of the lesson's file returns; nothing if either does not exist."""
    if number not in lesson_numbers():
        raise ValueError(
            _("There is no lesson {number!r} with exercises. Choose from: {choices}.").format(
                number=number, choices=", ".join(map(str, lesson_numbers()))
            )
        )
    module = dict(notes.modules(file)).get(number)
    return getattr(import_module(module), function, list)() if module else []
