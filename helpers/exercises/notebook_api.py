"""One lesson as the student meets it: check, answer, question, hint, solution, progress."""

import inspect
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from types import FrameType
from typing import Any, ClassVar

from helpers.exercises import catalog, checker, problems, summary
from helpers.exercises.exercise import Exercise, Function, Problem
from helpers.exercises.feedback import Feedback
from helpers.exercises.questions import Question, draw_question
from helpers.exercises.validation import validate_tasks
from helpers.messages import _


class Lesson:
    """A list of exercises, and how the student has done on each."""

    recorder: ClassVar[Any] = None  # marking's `Examiner`, which hears of each lesson and check

    def __init__(
        self,
        exercises: Sequence[Exercise | Problem],
        *,
        verify: bool = True,
        number: int | None = None,
    ) -> None:
        if verify:
            validate_tasks(exercises)
        self._number = number
        self._exercises = {e.name: e for e in exercises if isinstance(e, Exercise)}
        self._problems = {p.name: p for p in exercises if isinstance(p, Problem)}
        self._results: dict[str, Feedback] = {}
        self._judged_in_this_cell: set[str] = set()
        self._hints_given: Counter[str] = Counter()
        if self.recorder:
            self.recorder.opened(exercises, number)

    def check(self, function: Function, name: str | None = None) -> Feedback:
        """Try the function as the answer to the exercise of the same name, or to `name`."""
        if not callable(function):
            text = _("Pass the function itself: its name, with no brackets after it.")
            return Feedback(text, status="failed")
        lesson = self._joined()
        names = [name] if name else lesson._names_for(function)
        if len(names) == 1 and names[0] not in lesson._exercises:
            return lesson._unknown(names[0])
        for exercise in (lesson._exercises[n] for n in names):
            feedback = checker.check_function(exercise, function)
            if feedback.passed or len(names) == 1:
                return lesson._record(exercise, feedback)
        text = _(
            "Say which exercise this function answers: `lesson.check(function, name)`. "
            "The names are: {names}."
        )
        return Feedback(text.format(names=_as_code(lesson._exercises)), status="failed")

    def answer(self, name: str, value: Any = None, *more: Any) -> Feedback:
        """Judge the answer to a problem that was worked by hand. `None` is not attempted."""
        lesson, value = self._joined(), (value, *more) if more else value
        if problem := lesson._problems.get(str(name)):
            return lesson._record(problem, problems.check_answer(problem, value))
        if str(name) in catalog.retired_problems(lesson._number):
            text = _("The question `{name}` has been replaced by a new one, so it is not checked.")
            return Feedback(text.format(name=name))
        text = _("This lesson has no problem called `{name}`. Its problems are: {names}.")
        return Feedback(text.format(name=name, names=_as_code(lesson._problems)), status="failed")

    def question(self, number: int) -> Question:
        """A practice question. Another number gives another question."""
        return draw_question(self._joined()._number, number)

    def hint(self, name: str | Function) -> Feedback:
        """The next hint. After the last one, the solution."""
        lesson, name = self._joined(), _name(name)
        task = lesson._exercises.get(name) or lesson._problems.get(name)
        hints, given = task.hints if task else (), lesson._hints_given[name]
        if given >= len(hints):
            return lesson.solution(name)
        lesson._hints_given[name] += 1
        text = _("Hint {number} of {count}: {hint}")
        text = text.format(number=given + 1, count=len(hints), hint=_(hints[given]))
        last = given + 1 == len(hints)
        after = _("Ask again for the solution.") if last else _("Ask again for the next hint.")
        return Feedback(f"{text}\n{after}")

    def solution(self, name: str | Function) -> Feedback:
        """The source of the function that the checker compares with."""
        lesson, name = self._joined(), _name(name)
        if name in lesson._exercises:
            source = textwrap.dedent(inspect.getsource(lesson._exercises[name].solution))
            return Feedback(_("One way to write `{name}`:").format(name=name), source)
        if name in [*lesson._problems, *catalog.retired_problems(lesson._number)]:
            return Feedback(_("The worked answer is folded away beside the problem."))
        return lesson._unknown(name)

    def progress(self) -> summary.Summary:
        """How each task did when it was last checked. In a notebook it keeps up to date."""
        lesson = self._joined()
        tasks: list = [*lesson._exercises.values(), *lesson._problems.values()]
        display_id = f"progress {lesson._number or [task.name for task in tasks]}"
        return summary.summarise(tasks, lesson._results, display_id)

    def _joined(self) -> "Lesson":
        """An instructor's lesson joins the notebook's course lesson, whose variable it takes."""
        course = _caller().f_globals.get(summary.COURSE_LESSON)
        return course._take_tasks_of(self) if course and self._number is None else self

    def _take_tasks_of(self, other: "Lesson") -> "Lesson":
        self._exercises |= other._exercises
        self._problems |= other._problems
        return self

    def _record(self, task: Exercise | Problem, feedback: Feedback) -> Feedback:
        self._results[task.name] = feedback
        self._judged_in_this_cell.add(task.name)
        if self.recorder:
            self.recorder.judged(task, feedback)
        self.progress().replace_earlier()
        return feedback

    def _end_cell(self, meant_to_judge: set[str]) -> None:
        """A task whose check the cell never reached has no current result."""
        if missed := meant_to_judge - self._judged_in_this_cell:
            self._results = {n: result for n, result in self._results.items() if n not in missed}
            self.progress().replace_earlier()
        self._judged_in_this_cell.clear()

    def _names_for(self, function: Function) -> list[str]:
        """The exercises that it may answer: by its name, its variable, or a lambda's arguments."""
        own, caller = _name(function), _caller()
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
    """The exercises, bugs and problems of one lesson. Running its cell again keeps the results."""
    if number not in (numbers := catalog.lesson_numbers()):
        text = _("There is no lesson {number!r} with exercises. Choose from: {choices}.")
        raise ValueError(text.format(number=number, choices=", ".join(map(str, numbers))))
    # The tests verify these tasks, so that a notebook starts sooner.
    opened, caller = Lesson(catalog.tasks_of(number), verify=False, number=number), _caller()
    if caller.f_locals is caller.f_globals:  # a cell, and not a function
        earlier = caller.f_globals.get(summary.COURSE_LESSON)
        if earlier and earlier._number == number:
            opened = earlier._take_tasks_of(opened)
        caller.f_globals[summary.COURSE_LESSON] = opened
        summary.watch_cells()
    return opened


def _caller() -> FrameType:
    frame = sys._getframe()
    while frame.f_globals is globals() and frame.f_back:
        frame = frame.f_back
    return frame


def _name(function: str | Function) -> str:
    return getattr(function, "__name__", str(function))


def _as_code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "—"
