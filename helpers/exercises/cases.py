"""Seeded cases beyond the listed ones: drawn by the exercise, or varied from its cases."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.exercises.exercise import Exercise
from helpers.exercises.trial import as_arrays, run_trial, same_value

DRAWS = 24


def random_cases(exercise: Exercise) -> Iterator[tuple]:
    """The same cases at every check, smallest first."""
    rng = np.random.default_rng(0)
    if exercise.random_case:
        cases = [exercise.random_case(rng) for _draw in range(DRAWS)]
    elif exercise.vary and not exercise.judge:
        cases = [_to_power(case, p) for case in exercise.cases for p in rng.uniform(0.6, 0.95, 3)]
        cases += [_with_rows_repeated(case, rng) for case in exercise.cases for _draw in range(4)]
        cases += [_with_larger_counts(case, step) for case in exercise.cases for step in (1, 3)]
    else:
        cases = []
    cases.sort(key=lambda case: sum(getattr(argument, "size", 1) for argument in case))
    return (case for case in cases if case and _has_stable_answer(exercise, case))


def whole_number_cases(exercise: Exercise) -> Iterator[tuple[tuple, tuple]]:
    """Pairs of equal cases: one with arrays of floats, and one with arrays of integers."""
    if not exercise.vary or exercise.judge:
        return
    for case in exercise.cases:
        floats = tuple(_rounded(a) if _can_round(a) else a for a in case)
        integers = tuple(_rounded(a).astype(int) if _can_round(a) else a for a in case)
        pairs = zip(case, floats, strict=True)
        if not exercise.random_case and any(_has_new_ties(*pair) for pair in pairs):
            continue  # right answers may differ at a tie, which the author never allowed
        if any(map(_can_round, case)) and _has_stable_answer(exercise, floats, integers):
            yield floats, integers


def _has_stable_answer(exercise: Exercise, case: tuple, *equal_cases: tuple) -> bool:
    """Whether the solution has a finite answer that does not depend on rounding error.

    At a tie, or with a nearly singular matrix, two right answers could differ.
    """
    trial = run_trial(exercise.solution, case)
    arrays = as_arrays(trial.value, trial.value)
    if arrays is None or trial.overflowed or not all(np.isfinite(a).all() for a in arrays):
        return False
    nearby = [_to_power(case, 1 - 1e-9), _to_power(case, 1 + 1e-9), *equal_cases]
    return all(
        same_value(trial.value, run_trial(exercise.solution, other).value) for other in nearby
    )


def _to_power(case: tuple, power: float) -> tuple:
    """A new valid case, made by raising the size of each float to a power.

    A power of |x| keeps signs, order, ties, 0 and 1, so labels, probabilities and a column of
    ones stay valid. Distributions are normalised again.
    """

    def varied(argument: Any) -> Any:
        if not _holds_floats(argument) or _is_symmetric_or_centred(argument):
            return argument
        new = np.sign(argument) * np.abs(argument) ** power
        for axis in (-1, 0, None) if np.ndim(argument) else ():
            if np.min(argument, initial=0) >= 0 and np.allclose(np.sum(argument, axis), 1):
                new = new / new.sum(axis, keepdims=True)
                break
        return _like(argument, new)

    return tuple(map(varied, case))


def _with_rows_repeated(case: tuple, rng: np.random.Generator) -> tuple:
    """A case that has labels, with each point one to three times. Otherwise nothing."""
    length = next((len(argument) for argument in case if _holds_labels(argument)), 0)
    columns = [
        a for a in case if isinstance(a, list | np.ndarray) and _numbers(a).shape[:1] == (length,)
    ]
    others = [_numbers(column) for column in columns if not _holds_labels(column)]
    if not length or any(_is_symmetric_or_centred(a) or np.allclose(a.sum(0), 1) for a in others):
        return ()
    rows = np.repeat(np.arange(length), rng.integers(1, 4, length))
    return tuple(_like(a, np.asarray(a)[rows]) if any(a is c for c in columns) else a for a in case)


def _with_larger_counts(case: tuple, step: int) -> tuple:
    """A case of nothing but counts, with those above 1 increased. Otherwise nothing."""
    arrays = [_numbers(argument) for argument in case]
    # A number beside an array may be a position in it, and so may an array's small entries.
    are_counts = len({a.ndim > 0 for a in arrays}) == 1 and all(
        a.dtype.kind in "iu" and a.size and (a.ndim == 0 or a.max() > a.size) for a in arrays
    )
    if not are_counts or any(_holds_labels(a) or _is_symmetric_or_centred(a) for a in arrays):
        return ()
    return tuple(_like(old, a + step * (a > 1)) for old, a in zip(case, arrays, strict=True))


def _numbers(argument: Any) -> np.ndarray:
    """The argument as an array. Empty if it is not numbers."""
    return np.asarray(argument if as_arrays(argument, None) else [])


def _like(argument: Any, new: np.ndarray) -> Any:
    return new if isinstance(argument, np.ndarray) else new.tolist()


def _holds_labels(argument: Any) -> bool:
    """Whole numbers, one for each point, which are 0 and ±1 or which repeat."""
    a = _numbers(argument).astype(float)
    is_column = isinstance(argument, list | np.ndarray) and a.ndim == 1 and a.size > 1
    return is_column and (a == a.round()).all() and (abs(a).max() <= 1 or len(set(a)) < a.size)


def _holds_floats(argument: Any) -> bool:
    if isinstance(argument, np.ndarray):
        return argument.dtype.kind == "f" and argument.size > 0
    if isinstance(argument, list):
        return bool(argument) and all(isinstance(entry, float) for entry in argument)
    return isinstance(argument, float)


def _is_symmetric_or_centred(argument: Any) -> bool:
    """An answer may rely on either property, so such an argument must not be varied."""
    a = np.asarray(argument)
    symmetric = a.ndim == 2 and a.shape[0] == a.shape[1] > 1 and np.allclose(a, a.T)
    return bool(symmetric or (a.ndim and np.isfinite(a).all() and np.allclose(a.mean(axis=0), 0)))


def _can_round(argument: Any) -> bool:
    if not (isinstance(argument, np.ndarray) and _holds_floats(argument)):
        return False
    if not (np.abs(argument) < 1e4).all():  # products of larger integers could overflow
        return False
    probabilities = ((argument >= 0) & (argument <= 1)).all()
    return bool(
        (argument % 1 == 0).all() or not (probabilities or _is_symmetric_or_centred(argument))
    )


def _has_new_ties(old: Any, new: Any) -> bool:
    return _can_round(old) and old.ndim == 1 and len(np.unique(new)) < len(np.unique(old))


def _rounded(array: np.ndarray) -> np.ndarray:
    """Away from zero, so that a positive entry stays positive."""
    return np.sign(array) * np.ceil(np.abs(array))
