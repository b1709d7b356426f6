"""One lesson's exercises as the student meets them: check, answer, hint, solution, progress."""

import inspect
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from types import FrameType
from typing import Any, ClassVar, Protocol

from helpers.exercises import checker, problems
from helpers.exercises.catalog import bugs_of, exercises_of, lesson_numbers, problems_of
from helpers.exercises.exercise import Exercise, Function, Problem
from helpers.exercises.feedback import Feedback, Summary
from helpers.exercises.validation import validate_tasks
from helpers.messages import _


class Recorder(Protocol):
    """What marking puts in `Lesson.recorder`, to hear of everything that counts towards a mark."""

    def opened(self, tasks: Sequence[Exercise | Problem], number: int | None) -> None:
        """A `Lesson` was made. `number` is None unless it is one of the course's."""

    def judged(self, task: Exercise | Problem, answer: Any, feedback: Feedback) -> None:
        """The student was shown this feedback on a function or a value."""


class Lesson:
    """A list of exercises, and how the student has done on each."""

    recorder: ClassVar[Recorder | None] = None

    def __init__(
        self,
        exercises: Sequence[Exercise | Problem],
        *,
        verify: bool = True,
        number: int | None = None,
    ) -> None:
        if verify:
            validate_tasks(exercises)
        self._exercises = {e.name: e for e in exercises if isinstance(e, Exercise)}
        self._problems = {p.name: p for p in exercises if isinstance(p, Problem)}
        self._checked: dict[str, Feedback] = {}
        self._answered: dict[str, Feedback] = {}
        self._hints_given: Counter[str] = Counter()
        if self.recorder:
            self.recorder.opened(exercises, number)

    def check(self, function: Function, name: str | None = None) -> Feedback:
        """Try the function as the answer to the exercise of the same name, or to `name`."""
        if not callable(function):
            text = _("Pass the function itself: its name, with no brackets after it.")
            return Feedback(text, status="failed")
        names = [name] if name else self._names_for(function, sys._getframe(1))
        if len(names) == 1 and names[0] not in self._exercises:
            return self._unknown(names[0])
        results = [checker.check_function(self._exercises[n], function) for n in names]
        if len(results) > 1:
            results = [feedback for feedback in results if feedback.passed][:1]
        if not results:
            text = _(
                "Say which exercise this function answers: `lesson.check(function, name)`. "
                "The names are: {names}."
            )
            return Feedback(text.format(names=_as_code(self._exercises)), status="failed")
        self._checked[str(results[0].name)] = results[0]
        if self.recorder:
            self.recorder.judged(self._exercises[str(results[0].name)], function, results[0])
        self.progress().replace_earlier()
        return results[0]

    def answer(self, name: str, value: Any) -> Feedback:
        """Judge the answer to a problem that was worked by hand. `None` is not attempted."""
        if not isinstance(name, str) or name not in self._problems:
            text = _("This lesson has no problem called `{name}`. Its problems are: {names}.")
            return Feedback(text.format(name=name, names=_as_code(self._problems)), status="failed")
        self._answered[name] = problems.check_answer(self._problems[name], value)
        if self.recorder:
            self.recorder.judged(self._problems[name], value, self._answered[name])
        self.progress().replace_earlier()
        return self._answered[name]

    def hint(self, name: str | Function) -> Feedback:
        """The next hint. After the last one, the solution."""
        name = _name(name)
        task = self._exercises.get(name) or self._problems.get(name)
        if task is None:
            return self._unknown(name)
        hints, given = task.hints, self._hints_given[name]
        if given == len(hints):
            return self.solution(name)
        self._hints_given[name] += 1
        text = _("Hint {number} of {count}: {hint}").format(
            number=given + 1, count=len(hints), hint=_(hints[given])
        )
        last = given + 1 == len(hints)
        after = _("Ask again for the solution.") if last else _("Ask again for the next hint.")
        return Feedback(f"{text}\n{after}")

    def solution(self, name: str | Function) -> Feedback:
        """The source of the function that the checker compares with."""
        name = _name(name)
        if name in self._exercises:
            source = textwrap.dedent(inspect.getsource(self._exercises[name].solution))
            return Feedback(_("One way to write `{name}`:").format(name=name), source)
        if name in self._problems:
            return Feedback(_("The worked answer is folded away beside the problem."))
        return self._unknown(name)

    def progress(self) -> Summary:
        """How each task did when it was last checked. In a notebook it keeps up to date."""
        unchecked = Feedback("", status="not attempted")
        checked = {n: self._checked.get(n, unchecked) for n in self._exercises}
        groups = [
            (
                _("{passed} of {count} exercises pass."),
                {n: f for n, f in checked.items() if not self._exercises[n].starter},
            ),
            (
                _("Bugs fixed: {passed} of {count}."),
                {n: f for n, f in checked.items() if self._exercises[n].starter},
            ),
            (
                _("Problems right: {passed} of {count}."),
                {n: self._answered.get(n, unchecked) for n in self._problems},
            ),
        ]
        words = {
            "passed": _("✓ passes"),
            "failed": _("✗ not right yet"),
            "not attempted": _("not attempted"),
        }
        lines = []
        for heading, results in groups:
            if results:
                passed = sum(feedback.passed for feedback in results.values())
                lines.append(heading.format(passed=passed, count=len(results)))
                lines += [f"`{n}`: {words[str(f.status)]}" for n, f in results.items()]
        done = lines and all(f.passed for _heading, results in groups for f in results.values())
        text = "\n".join(lines) or _("Nothing has been checked yet.")
        display_id = " ".join(["progress", *self._exercises, *self._problems])
        return Summary(text, status="passed" if done else None, display_id=display_id)

    def _names_for(self, function: Function, caller: FrameType) -> list[str]:
        """The exercises that it may answer: by its name, its variable, or a lambda's arguments."""
        own = _name(function)
        if own in self._exercises:
            return [own]
        variables = {**caller.f_globals, **caller.f_locals}
        if bound := [name for name in self._exercises if variables.get(name) is function]:
            return bound
        if own != "<lambda>":
            return [own]
        arguments = list(inspect.signature(function).parameters)
        fitting = [e for e in self._exercises.values() if len(e.parameters) == len(arguments)]
        return [e.name for e in [e for e in fitting if e.parameters == arguments] or fitting]

    def _unknown(self, name: str) -> Feedback:
        text = _("This lesson has no exercise called `{name}`. Its exercises are: {names}.")
        return Feedback(text.format(name=name, names=_as_code(self._exercises)), status="failed")


def lesson(number: int) -> Lesson:
    """The exercises, bugs and problems of one lesson."""
    if number not in lesson_numbers():
        text = _("There is no lesson {number!r} with exercises. Choose from: {choices}.")
        raise ValueError(text.format(number=number, choices=", ".join(map(str, lesson_numbers()))))
    tasks: list = [*exercises_of(number), *bugs_of(number), *problems_of(number)]
    # The tests verify these tasks, so that a notebook starts sooner.
    return Lesson(tasks, verify=False, number=number)


def _name(function: str | Function) -> str:
    return getattr(function, "__name__", str(function))


def _as_code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "—"
