"""Finds an author's errors in an exercise, before a student can be blamed for them."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from helpers.exercises.cases import random_cases, whole_number_cases
from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.exercises.trial import as_arrays, run_trial, same_outcome
from helpers.messages import _
from helpers.user_code import describe


def validate_tasks(tasks: Any) -> None:
    if not _is_list_of(tasks, Exercise | Problem):
        raise TypeError(_("`Lesson` takes a list of exercises: `Lesson([Exercise(...)])`."))
    for task in tasks:
        if isinstance(task, Exercise):
            _validate_exercise(task)
    for name, count in Counter(task.name for task in tasks).items():
        if count > 1:
            raise ValueError(_("Two exercises are called `{name}`. Rename one.").format(name=name))


def _validate_exercise(exercise: Exercise) -> None:
    if not (callable(exercise.solution) and getattr(exercise, "name", "").isidentifier()):
        raise TypeError(
            _("An exercise's solution must be a function written with `def`, which gives its name.")
        )
    errors = chain(_form_errors(exercise), _solution_errors(exercise), _mistake_errors(exercise))
    if error := next(errors, None):
        raise ValueError(_("Exercise `{name}`: {error}").format(name=exercise.name, error=error))


def _is_list_of(items: Any, kind: Any) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)


def _form_errors(exercise: Exercise) -> Iterator[str]:
    if not (_is_list_of(exercise.cases, tuple) and exercise.cases):
        yield _(
            "`cases` must be a list of one or more tuples of arguments. "
            "A single argument needs a comma: `[(x,)]`."
        )
    if not _is_list_of(exercise.mistakes, Mistake) or not all(
        callable(m.function) and isinstance(m.explanation, str) for m in exercise.mistakes
    ):
        yield _('`mistakes` must be a list of `Mistake(wrong_function, "explanation")`.')
    if not _is_list_of(exercise.hints, str):
        yield _("`hints` must be a list of texts.")


def _solution_errors(exercise: Exercise) -> Iterator[str]:
    sizes: list[float] = []
    for number, case in enumerate(exercise.cases, start=1):
        trial = run_trial(exercise.solution, case)
        if trial.error:
            text = _("the solution fails on case {number}: {error}")
            yield text.format(number=number, error=describe(trial.error, exercise.solution))
        if (arrays := as_arrays(trial.value, trial.value)) is None:
            yield _("the solution must return a number, an array of numbers, or a tuple of those.")
        if trial.changed_argument is not None:
            yield _("the solution changes its argument, which no answer is allowed to do.")
        if not exercise.judge and not same_outcome(trial, run_trial(exercise.solution, case)):
            yield _("the solution gives another value at each call. Make its seed an argument.")
        if exercise.results and not (
            isinstance(trial.value, tuple) and len(trial.value) == len(exercise.results)
        ):
            yield _("`results` must have one name for each value that the solution returns.")
        sizes += [abs(array).max(initial=0) for array in arrays or []]
    if not exercise.judge and 0 < max(sizes) < 1e-6:
        yield _("all its results are so small that 0 would pass. Add a case with a larger one.")


def _mistake_errors(exercise: Exercise) -> Iterator[str]:
    for number, mistake in enumerate(exercise.mistakes, start=1):
        wrong = mistake.function
        error = run_trial(wrong, exercise.cases[0]).error
        if error and all(run_trial(wrong, case).error for case in exercise.cases[1:]):
            text = _("mistake {number} must return a wrong value, but fails on every case: {error}")
            yield text.format(number=number, error=describe(error, wrong))
        if all(
            same_outcome(run_trial(exercise.solution, c), run_trial(wrong, c))
            for c in _all_cases(exercise)
        ):
            text = _("mistake {number} agrees with the solution. Add a case on which they differ.")
            yield text.format(number=number)


def _all_cases(exercise: Exercise) -> Iterator[tuple]:
    yield from exercise.cases
    yield from (edge.arguments for edge in exercise.edges)
    yield from random_cases(exercise)
    yield from chain.from_iterable(whole_number_cases(exercise))
