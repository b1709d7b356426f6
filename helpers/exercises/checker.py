"""Judges a student's function by its outputs alone: cases, then edge cases, then random cases."""

import ast
import inspect
import io
import sys
import textwrap
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from types import FrameType
from typing import Any

from helpers.exercises import diagnosis
from helpers.exercises.cases import random_cases, whole_number_cases
from helpers.exercises.exercise import Exercise, Function
from helpers.exercises.feedback import Feedback, verdict
from helpers.exercises.trial import Trial, run_trial, same_outcome
from helpers.messages import _

_MODELS = "helpers.models"


def check_function(exercise: Exercise, function: Function) -> Feedback:
    name, attempt = exercise.name, _Attempt(exercise, function)
    if isinstance(error := attempt.trials[0].error, NotImplementedError):
        return _unwritten(name, function, error)
    if failure := attempt.on_cases() or attempt.on_edges() or attempt.on_random_cases():
        text = _("`{name}`: not attempted. Find the bug and fix it, then run this cell again.")
        return verdict(name, "not attempted", text) if attempt.is_the_starter() else failure
    if _borrows(exercise, function) and not _borrows(exercise, exercise.solution):
        text = _("`{name}`: here the task is to write it yourself, without `models.{name}`.")
        is_ours = str(getattr(function, "__module__", "")).startswith(_MODELS)  # merely imported
        return verdict(name, "not attempted" if is_ours else "failed", text)
    return verdict(name, "passed", _("✓ `{name}` passes."))


def _unwritten(name: str, function: Function, error: BaseException) -> Feedback:
    raiser = traceback.extract_tb(error.__traceback__)[-1].name
    if raiser in (name, getattr(function, "__name__", name)):
        text = _("`{name}`: not attempted. Replace the `raise` line, then run this cell again.")
    else:
        text = _(
            "`{name}` cannot be checked yet: it calls `{other}`, which is not written. "
            "Write `{other}` and run its cell, then run this cell again."
        )
    return verdict(name, "not attempted", text, other=raiser)


def _borrows(exercise: Exercise, function: Function) -> bool:
    """Whether it calls the course's own function of the exercise's name, under whatever alias."""
    calls = []

    def is_in_models(frame: FrameType | None) -> bool:
        return frame is not None and frame.f_globals.get("__name__", "").startswith(_MODELS)

    def on_event(frame: FrameType, event: str, _value: Any) -> None:
        if event == "call" and frame.f_code.co_name == exercise.name:
            calls.append(is_in_models(frame) and not is_in_models(frame.f_back))

    profiler = sys.getprofile()
    sys.setprofile(on_event)
    try:
        with redirect_stdout(io.StringIO()):
            run_trial(function, exercise.cases[-1])
    finally:
        sys.setprofile(profiler if callable(profiler) else None)
    return any(calls)


class _Attempt:
    """One answer under test. Each `on_…` method returns feedback on its first failure, or None."""

    def __init__(self, exercise: Exercise, function: Function) -> None:
        self.exercise, self.function = exercise, function
        self.trials: list[Trial] = []  # one for each of exercise.cases
        for case in exercise.cases:
            self.trials.append(run_trial(function, case))
            if self.trials[-1].endless:
                break

    def on_cases(self) -> Feedback | None:
        wrong = next((trial for trial in self.trials if self._fault(trial)), None)
        return self._failure(wrong) if wrong else None

    def on_edges(self) -> Feedback | None:
        for edge in self.exercise.edges:
            trial = run_trial(self.function, edge.arguments)
            if edge.forbid_overflow and trial.overflowed:
                return self._failure(trial, mistake=edge.explanation)
            if self._fault(trial) and edge.forbid_overflow:
                return self._failure(trial, cause=diagnosis.explain_extreme_input(trial))
            if self._fault(trial):
                return self._failure(trial, mistake=edge.explanation)
        return None

    def on_random_cases(self) -> Feedback | None:
        with redirect_stdout(io.StringIO()):  # a student's `print` would repeat dozens of times
            for case in random_cases(self.exercise):
                if self._fault(trial := run_trial(self.function, case)):
                    return self._failure(trial)
            for floats, integers in whole_number_cases(self.exercise):
                if self._fault(trial := run_trial(self.function, floats)):
                    return self._failure(trial)
                trial = run_trial(self.function, integers)
                # A TypeError here is numpy refusing a cast, which is not a silent wrong value.
                if self._fault(trial) and not isinstance(trial.error, TypeError):
                    text = _(
                        "It is right for arrays of floats, but not for the same numbers as "
                        "integers. `np.zeros_like`, `np.empty_like` and `.copy()` keep the integer "
                        "type, which drops the decimals of what you store. Use `np.zeros(shape)`."
                    )
                    return self._failure(trial, cause=text)
        return None

    def is_the_starter(self) -> bool:
        if (starter := self.exercise.starter) is None:
            return False
        unchanged = same_code(starter, self.function)
        return self._behaves_like(starter, self.trials) if unchanged is None else unchanged

    def _fault(self, trial: Trial) -> str | None:
        return diagnosis.find_fault(self.exercise, self.function, trial)

    def _failure(self, trial: Trial, mistake: str | None = None, cause: str = "") -> Feedback:
        """Explained by a matching Mistake, else by `mistake` or `cause`, else by a pattern."""
        fault, is_listed = self._fault(trial), trial in self.trials
        known = self._known_mistake([*self.trials, trial]) if fault else None
        mistake = known or mistake
        if mistake or cause:
            lines = [_(mistake) if mistake else cause, fault if trial.error and not known else None]
        else:
            compared = self.trials if is_listed else [trial]
            pattern = diagnosis.describe_pattern(self.exercise, trial, compared)
            is_generic = fault == diagnosis.wrong_value_message()
            lines = [pattern or fault] if is_generic else [fault, pattern]
        name = self.exercise.name
        text = _("✗ `{name}` is not right yet.").format(name=name)
        text += " " + "\n".join(filter(None, lines))
        details = diagnosis.format_failure(self.exercise, trial)
        return Feedback(text, details, "failed", name, mistake)

    def _known_mistake(self, trials: Sequence[Trial]) -> str | None:
        if all(trial.error for trial in trials):  # an exception alone says nothing of its cause
            return None
        matches = (m for m in self.exercise.mistakes if self._behaves_like(m.function, trials))
        return next((mistake.explanation for mistake in matches), None)

    @staticmethod
    def _behaves_like(other: Function, trials: Sequence[Trial]) -> bool:
        return all(same_outcome(run_trial(other, trial.arguments), trial) for trial in trials)


def same_code(first: Function, second: Function) -> bool | None:
    """Whether two functions differ only in name, layout, comments, annotations and strings.

    None if the source of either cannot be read.
    """
    try:
        return _normalised_ast(first) == _normalised_ast(second)
    except (OSError, TypeError, SyntaxError):
        return None


def _normalised_ast(function: Function) -> str:
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.name, node.returns = "", None
            if ast.get_docstring(node) is not None:
                del node.body[0]
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""  # a translated notebook has other strings
    return ast.dump(tree)
