"""Finds what a lesson's folder holds. Each of its files is optional."""

import inspect
from importlib import import_module
from typing import Any

from helpers import notes
from helpers.exercises.exercise import Exercise, Function, Problem


def lesson_numbers() -> list[int]:
    files = ("exercises", "problems", "questions")
    return sorted({number for file in files for number, _module in notes.modules(file)})


def tasks_of(number: int) -> list[Exercise | Problem]:
    exercises = _names(number, "exercises").get("EXERCISES", [])
    return [*exercises, *_names(number, "problems").get("PROBLEMS", [])]


def retired_problems(number: int | None) -> list[str]:
    """The names of problems that were replaced, which students' older notebooks still call."""
    return _names(number, "problems").get("RETIRED", [])


def kinds_of(number: int | None) -> list[Function]:
    return kinds_in(_names(number, "questions"))


def kinds_in(names: dict[str, Any]) -> list[Function]:
    """The kinds of question among a file's names: the public functions that it defines."""
    public = [it for name, it in names.items() if inspect.isfunction(it) and name[0] != "_"]
    return [function for function in public if function.__module__ == names["__name__"]]


def _names(number: int | None, file: str) -> dict[str, Any]:
    module = next((name for found, name in notes.modules(file) if found == number), None)
    return vars(import_module(module)) if module else {}
