"""The dataclasses that define an exercise or a problem.

Their texts are in English, and are translated when they are shown.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.messages import _

Function = Callable[..., Any]

LETTERS = "ABCDEFGHIJKL"  # of the choices


@dataclass(frozen=True)
class Mistake:
    """A wrong version of the solution. An answer whose outputs match it gets the explanation."""

    function: Function
    explanation: str


@dataclass(frozen=True)
class Edge:
    """An edge case, tried once the ordinary cases pass."""

    arguments: tuple
    explanation: str  # for a failure here that no Mistake matches
    # An overflow fails even with the right value. The explanation is then only for an overflow.
    forbid_overflow: bool = False


@dataclass(frozen=True)
class Exercise:
    """A function to write or to fix. An answer passes if its outputs are the solution's."""

    solution: Function  # its name is the exercise's, and its source is shown on request
    cases: Sequence[tuple]  # argument tuples, smallest first
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    edges: Sequence[Edge] = ()
    # Where many outputs are right: (arguments, output) → what is wrong, or None.
    judge: Callable[[tuple, Any], str | None] | None = None
    starter: Function | None = None  # in a find-the-bug task, the wrong code that the notebook has
    random_case: Callable[[np.random.Generator], tuple] | None = None  # draws valid arguments
    vary: bool = True  # also try the cases with other numbers in them, and as integer arrays
    results: Sequence[str] = ()  # names for the values, if the solution returns a tuple
    bias_last: bool = False  # the result's last entry, or last column, belongs to the bias

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)


@dataclass(frozen=True)
class Problem:
    """A question worked by hand, whose answer goes to `Lesson.answer`."""

    name: str
    value: Any  # a float, an int (a count, so it must be exact), a bool, a text, or a tuple of them
    wrong: Mapping[Any, str] = field(default_factory=dict)  # usual wrong value → explanation
    hints: Sequence[str] = ()
    tolerance: float = 0.005  # relative; raise it for a value that is read off a curve
    percent: bool = False  # the value is in per cent, so that "25%" means 25
    choices: int = 0  # how many lettered options there are; the value is then a letter
    # The value is every right letter, as in "AC". In `wrong`, a single letter explains that option
    # to a student who chose it wrongly or left it out wrongly.
    select_all: bool = False

    def __post_init__(self) -> None:
        if self.choices or self.select_all:
            letters = LETTERS[: self.choices]
            right = set(self.value) if isinstance(self.value, str) else set()
            if not (right and right <= set(letters) and (self.select_all or len(right) == 1)):
                text = _(
                    "The value {value!r} must be one of the choices' letters ({letters}), "
                    "or with `select_all=True` one or more."
                )
                raise ValueError(text.format(value=self.value, letters=letters))
