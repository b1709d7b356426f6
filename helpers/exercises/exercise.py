"""What a lesson's module says about an exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """A wrong version of the solution. An answer whose outputs match it gets the explanation."""

    function: Function
    explanation: str


@dataclass(frozen=True)
class Edge:
    """An extreme input, tried once the ordinary cases pass."""

    arguments: tuple
    explanation: str  # for any failure here that no Mistake matches
    forbid_overflow: bool = False


@dataclass(frozen=True)
class Exercise:
    solution: Function  # its name is the exercise's, and its source is shown on request
    cases: Sequence[tuple]  # argument tuples, smallest first
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    edges: Sequence[Edge] = ()
    # Where many outputs are right: (arguments, output) → what is wrong, or None.
    judge: Callable[[tuple, Any], str | None] | None = None
    starter: Function | None = None  # in a find-the-bug task, the wrong code that the notebook has

    @property
    def name(self) -> str:
        return self.solution.__name__


@dataclass(frozen=True)
class Problem:
    """A question worked by hand, whose answer goes to `Lesson.answer`."""

    name: str
    value: Any  # a float, an int (a count, so it must be exact), a bool, a text, or a tuple of them
    wrong: Mapping[Any, str] = field(default_factory=dict)  # usual wrong value → explanation
    hints: Sequence[str] = ()
    tolerance: float = 0.005  # relative; raise it for a value that is read off a curve
