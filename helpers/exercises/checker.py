"""Judges a student's function by its outputs alone, and says what went wrong."""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from helpers import tracebacks
from helpers.exercises.exercise import Exercise, Function
from helpers.exercises.feedback import Feedback
from helpers.exercises.source import same_code
from helpers.exercises.trial import Trial, parts, run, same
from helpers.messages import _


def check(exercise: Exercise, function: Function) -> Feedback:
    feedback = _check(exercise, function)
    if not feedback.passed and exercise.starter and same_code(exercise.starter, function):
        text = _("`{name}`: not attempted. Find the bug and fix it, then run this cell again.")
        feedback = Feedback(text.format(name=exercise.name), status="not attempted")
    return replace(feedback, name=exercise.name)


def _check(exercise: Exercise, function: Function) -> Feedback:
    trials = [run(function, case) for case in exercise.cases]
    if isinstance(trials[0].error, NotImplementedError):
        text = _("`{name}`: not attempted. Replace the `raise` line, then run this cell again.")
        return Feedback(text.format(name=exercise.name), status="not attempted")

    for case, trial in zip(exercise.cases, trials, strict=True):
        if fault := _fault(exercise, function, case, trial):
            known = _known_mistake(exercise, exercise.cases, trials)
            return _failure(exercise, known or fault, case, trial)

    for edge in exercise.edges:
        trial = run(function, edge.arguments)
        fault = _fault(exercise, function, edge.arguments, trial)
        if fault or (edge.forbid_overflow and trial.overflowed):
            cases = [*exercise.cases, edge.arguments]
            known = _known_mistake(exercise, cases, [*trials, trial]) if fault else None
            explanation = known or edge.explanation
            if trial.error:
                explanation += f"\n{fault}"
            return _failure(exercise, explanation, edge.arguments, trial)

    return Feedback(_("✓ `{name}` passes.").format(name=exercise.name), status="passed")


def _fault(exercise: Exercise, function: Function, case: tuple, trial: Trial) -> str | None:
    """What is wrong with one call, in general terms."""
    if trial.error:
        return _("It raised {error}").format(error=tracebacks.describe(trial.error, function))
    if trial.changed is not None:
        text = _(
            "It changed its argument `{name}`, which belongs to the caller. "
            "Make a new array: `a = a - b`, not `a -= b`."
        )
        return text.format(name=_parameters(exercise)[trial.changed]) + _where(function, "=")
    if trial.value is None:
        return _("It returned None. Is a `return` missing?") + _where(function, "return")
    expected = run(exercise.solution, case).value
    if not exercise.judge and same(expected, trial.value):
        return None
    fault = _malformed(expected, trial.value, any_shape=exercise.judge is not None)
    if fault:
        return fault + _where(function, "return")
    if exercise.judge:
        return exercise.judge(case, np.asarray(trial.value, dtype=float))
    return _("It gives another value than expected. This is the smallest input on which it does.")


def _malformed(expected: Any, value: Any, any_shape: bool) -> str | None:
    wanted, got = parts(expected, expected) or [], parts(value, expected)
    if got is None and isinstance(expected, tuple):
        return _("It should return {n} results, separated by commas.").format(n=len(expected))
    if got is None:
        return _("It should return a number or one array of numbers.")
    for a, b in zip(wanted, got, strict=True):
        if a.shape != b.shape and not any_shape:
            text = _("It returned shape {got}, where shape {wanted} is needed.")
            single = _("Shape () is a single number.") if () in (a.shape, b.shape) else ""
            return f"{text.format(got=b.shape, wanted=a.shape)} {single}".strip()
        if not np.isfinite(b).all() and np.isfinite(a).all():
            return _("It returned NaN or infinity. Look for log(0), 0/0 or exp of a large number.")
    return None


def _known_mistake(exercise: Exercise, cases: Sequence[tuple], trials: list[Trial]) -> str | None:
    def alike(theirs: Trial, wrong: Trial) -> bool:
        if theirs.error or wrong.error:
            return type(theirs.error) is type(wrong.error)
        return theirs.changed is None and same(wrong.value, theirs.value)

    if all(trial.error for trial in trials):  # an exception alone says nothing of its cause
        return None
    for mistake in exercise.mistakes:
        if all(alike(t, run(mistake.function, c)) for c, t in zip(cases, trials, strict=True)):
            return mistake.explanation
    return None


def _failure(exercise: Exercise, explanation: str, case: tuple, trial: Trial) -> Feedback:
    rows = list(zip(_parameters(exercise), case, strict=False))
    if not exercise.judge:
        rows.append((_("expected"), run(exercise.solution, case).value))
    if not trial.error:
        rows.append((_("returned"), trial.value))
    listing = "\n".join(
        f"{name} = " + textwrap.indent(_format(value), " " * (len(name) + 3)).lstrip()
        for name, value in rows
    )
    text = _("✗ `{name}` is not right yet.").format(name=exercise.name)
    return Feedback(f"{text} {explanation}", listing, "failed")


def _format(value: Any) -> str:
    if isinstance(value, tuple):
        return ",\n".join(map(_format, value))
    if parts(value, None) is None:
        return getattr(value, "__name__", repr(value))[:200]
    return np.array2string(np.asarray(value), precision=6, separator=", ", threshold=60)


def _parameters(exercise: Exercise) -> list[str]:
    return list(inspect.signature(exercise.solution).parameters)


def _where(function: Function, clue: str) -> str:
    """Points at the student's last `return`, or at their first change in place."""
    try:
        lines, first = inspect.getsourcelines(function)
    except (OSError, TypeError):
        return ""
    numbered = [(first + i, line.strip()) for i, line in enumerate(lines) if line.strip()]
    if clue == "return":
        found = [pair for pair in numbered if pair[1].startswith("return")][-1:] or numbered[-1:]
    else:
        marks = ("+=", "-=", "*=", "/=", "] =", "]=", "out=", ".sort(")
        found = [pair for pair in numbered if any(mark in pair[1] for mark in marks)][:1]
    text = _("See line {line}: `{code}`")
    return "".join("\n" + text.format(line=line, code=code) for line, code in found)
