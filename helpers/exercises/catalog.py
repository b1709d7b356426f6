"""Finds what a lesson's folder holds. Each of its files is optional."""

from importlib import import_module
from typing import Any

from helpers import notes
from helpers.exercises.exercise import Exercise, Problem


def lesson_numbers() -> list[int]:
    files = ("exercises", "problems", "questions")
    return sorted({number for file in files for number, _module in notes.modules(file)})


def exercises_of(number: int) -> list[Exercise]:
    return [task for task in _names(number, "exercises").get("EXERCISES", []) if not task.starter]


def bugs_of(number: int) -> list[Exercise]:
    return [task for task in _names(number, "exercises").get("EXERCISES", []) if task.starter]


def problems_of(number: int) -> list[Problem]:
    return _names(number, "problems").get("PROBLEMS", [])


def _names(number: int, file: str) -> dict[str, Any]:
    module = dict(notes.modules(file)).get(number)
    return vars(import_module(module)) if module else {}
