"""The failing input, with the expected and the returned value, as lines of text."""

import textwrap
from typing import Any

import numpy as np

from helpers.exercises.diagnosis import result_names
from helpers.exercises.exercise import Exercise
from helpers.exercises.trial import Trial, as_arrays, run_trial, same_value
from helpers.messages import _


def format_failure(exercise: Exercise, trial: Trial) -> str:
    rows = [*zip(exercise.parameters, trial.arguments, strict=False), *_outputs(exercise, trial)]
    return "\n".join(
        f"{name} = " + textwrap.indent(_format(value), " " * (len(name) + 3)).lstrip()
        for name, value in rows
    )


def _outputs(exercise: Exercise, trial: Trial) -> list[tuple[str, Any]]:
    """Of several results, only the wrong ones."""
    returned = [] if trial.error else [(_("returned"), trial.value)]
    if exercise.judge:
        return returned
    expected = run_trial(exercise.solution, trial.arguments).value
    if not isinstance(expected, tuple):
        return [(_("expected"), expected), *returned]
    names = result_names(exercise, expected)
    got = as_arrays(trial.value, expected)
    rows: list[tuple[str, Any]] = []
    for i, name in enumerate(names):
        if got is None or not same_value(expected[i], got[i]):
            rows.append((_("expected") + f" {name}", expected[i]))
            rows += [(_("returned") + f" {name}", trial.value[i])] if got else []
    return rows if got else rows + returned


def _format(value: Any) -> str:
    if isinstance(value, tuple):
        return ",\n".join(map(_format, value))
    if as_arrays(value, None) is None:
        return getattr(value, "__name__", repr(value))[:200]
    return np.array2string(np.asarray(value), precision=6, separator=", ", threshold=60)
