"""What is wrong with one call of a student's function, in terms that fit any exercise."""

from typing import Any

import numpy as np

from helpers import tracebacks
from helpers.exercises import source
from helpers.exercises.exercise import Exercise, Function
from helpers.exercises.trial import Trial, as_arrays, run_trial, same_value
from helpers.messages import _


def find_fault(exercise: Exercise, function: Function, trial: Trial) -> str | None:
    """A sentence on what is wrong with this call, or None if it was right."""
    if trial.error:
        error = tracebacks.describe(trial.error, function)
        return error if trial.endless else _("It raised {error}").format(error=error)
    if trial.changed_argument is not None:
        text = _(
            "It changed its argument `{name}`, which belongs to the caller. "
            "Make a new array: `a = a - b`, not `a -= b`."
        )
        name = exercise.parameters[trial.changed_argument]
        return text.format(name=name) + source.first_change_in_place(function)
    if trial.value is None:
        return _("It returned None. Is a `return` missing?") + source.last_return(function)
    expected = run_trial(exercise.solution, trial.arguments).value
    if not exercise.judge and same_value(expected, trial.value):
        return None
    if malformed := _malformed(exercise, expected, trial):
        return malformed + source.last_return(function)
    if exercise.judge:
        return exercise.judge(trial.arguments, np.asarray(trial.value, dtype=float))
    return wrong_value_message()


def wrong_value_message() -> str:
    return _("It gives another value than expected. This is the smallest input on which it does.")


def explain_extreme_input(trial: Trial) -> str:
    """The likely cause of a wrong value at an extreme input, where nothing overflowed."""
    if trial.took_log_of_zero:
        return _(
            "It takes log 0: a probability this small rounds to 0. "
            "Work out the logarithm from the score, without forming the probability."
        )
    return _("Does it clip a value, add a small constant, or divide 0 by 0?")


def result_names(exercise: Exercise, expected: Any) -> list[str]:
    """A name for each value of a tuple; a single empty name for any other result."""
    if not isinstance(expected, tuple):
        return [""]
    return [*exercise.results] or [f"result[{i}]" for i in range(len(expected))]


def _malformed(exercise: Exercise, expected: Any, trial: Trial) -> str | None:
    names = result_names(exercise, expected)
    wanted, got = as_arrays(expected, expected) or [], as_arrays(trial.value, expected)
    if got is None and isinstance(expected, tuple):
        text = _("It should return {n} results, separated by commas: `{names}`.")
        return text.format(n=len(expected), names=", ".join(names))
    if got is None:
        return _("It should return a number or one array of numbers.")
    for name, a, b in zip(names, wanted, got, strict=True):
        label = f"`{name}`: " if name else ""
        if a.shape != b.shape and not exercise.judge:
            text = _("It returned shape {got}, where shape {wanted} is needed.")
            single = _("Shape () is a single number.") if () in (a.shape, b.shape) else ""
            return f"{label}{text.format(got=b.shape, wanted=a.shape)} {single}".strip()
        if not np.isfinite(b).all() and np.isfinite(a).all():
            return label + _not_finite(trial)
    return None


def _not_finite(trial: Trial) -> str:
    if trial.overflowed:
        return _("It returned NaN or infinity, after a number overflowed. Look at `np.exp`.")
    if trial.took_log_of_zero:
        return _("It returned NaN or infinity, after taking log 0.")
    return _("It returned NaN or infinity. Look for 0/0, or the log or root of a negative number.")
