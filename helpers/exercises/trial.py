"""One call of a function on one case, and the comparison of two such calls."""

import copy
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers import user_code
from helpers.exercises.exercise import Function


@dataclass(frozen=True, eq=False)
class Trial:
    arguments: tuple
    value: Any = None
    error: BaseException | None = None
    warning_text: str = ""  # the text of the warnings that the call raised
    changed_argument: int | None = None  # the position of an argument that the call altered

    @property
    def endless(self) -> bool:
        return isinstance(self.error, user_code.EndlessLoop)

    @property
    def overflowed(self) -> bool:
        return "overflow" in self.warning_text or isinstance(self.error, OverflowError)

    @property
    def took_log_of_zero(self) -> bool:
        return "divide by zero encountered in log" in self.warning_text


def run_trial(function: Function, arguments: tuple) -> Trial:
    copies = copy.deepcopy(arguments)
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("always")
        try:
            value = user_code.call(function, *copies)
        except (Exception, SystemExit, user_code.EndlessLoop) as error:
            return Trial(arguments, error=error)
    pairs = enumerate(zip(arguments, copies, strict=True))
    changed = (i for i, (old, new) in pairs if as_arrays(old, old) and not same_value(old, new))
    warning_text = "\n".join(str(warning.message) for warning in caught)
    return Trial(arguments, value, None, warning_text, next(changed, None))


def same_outcome(first: Trial, second: Trial) -> bool:
    """Whether two calls did the same: equal values, or the same kind of error."""
    if first.error or second.error:
        return type(first.error) is type(second.error)
    changed_alike = first.changed_argument == second.changed_argument
    return changed_alike and same_value(first.value, second.value)


def as_arrays(value: Any, like: Any) -> list[np.ndarray] | None:
    """The value as float arrays, as many as `like` has. None if it cannot be converted."""
    several = isinstance(like, tuple)
    if several and not (isinstance(value, tuple | list) and len(value) == len(like)):
        return None
    try:
        arrays = [np.asarray(part) for part in (value if several else [value])]
        arrays = [np.array(a.tolist()) if a.dtype == object else a for a in arrays]
    except ValueError:
        return None
    are_numbers = all(a.dtype.kind in "biuf" for a in arrays)
    return [a.astype(float) for a in arrays] if are_numbers else None


def entries_agree(expected: np.ndarray, got: np.ndarray) -> np.ndarray:
    return np.isclose(got, expected, rtol=1e-5, atol=1e-7, equal_nan=True)


def same_value(expected: Any, value: Any) -> bool:
    wanted, got = as_arrays(expected, expected), as_arrays(value, expected)
    if wanted is None or got is None:
        return False
    pairs = zip(wanted, got, strict=True)
    # Most comparisons are of an untouched argument, and `==` is much quicker.
    return all(
        a.shape == b.shape and ((a == b).all() or entries_agree(a, b).all()) for a, b in pairs
    )
