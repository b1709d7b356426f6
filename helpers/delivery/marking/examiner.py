"""Judges a running notebook's answers by the course's exercises, whatever its `lesson` holds."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from helpers.delivery.marking.result import Job, Verdict
from helpers.exercises import Exercise, Lesson, catalog, checker, problems
from helpers.exercises.exercise import Problem
from helpers.exercises.feedback import Feedback
from helpers.messages import _, current_language, set_language

Task = Exercise | Problem


class Examiner:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._tasks: dict[tuple[str, str], Task] = {}  # by group and name
        self.verdicts: dict[tuple[str, str], Verdict] = {}
        self.checked: dict[str, Any] = {}  # the last function that was judged under each name
        for number in job.lessons:
            self._add(f"{number:02d}", _tasks_of(number))

    def take_over(self) -> None:
        """From now on, every `Lesson` in this process hands its answers to this examiner."""
        create, check = Lesson.__init__, Lesson.check

        def create_and_note(lesson: Lesson, exercises: Sequence[Task], **options: Any) -> None:
            tasks, caller = list(exercises), sys._getframe(1).f_globals.get("__name__")
            create(lesson, tasks, **options)
            for task in tasks:
                homes = [caller, task.solution.__module__ if isinstance(task, Exercise) else None]
                if module := next((home for home in homes if home in self._job.modules), None):
                    self._add(f"{module}.py", [task])

        def check_here(lesson: Lesson, function: Any, name: str | None = None) -> Feedback:
            name = name or getattr(function, "__name__", "")
            if name == "<lambda>":  # the lesson works out which exercise is meant
                name = check(lesson, function).name
            return self.check(str(name), function)

        methods = {
            "__init__": create_and_note,
            "check": check_here,
            "answer": lambda _lesson, name, value: self._judge(name, Problem, value),
        }
        for name, method in methods.items():
            setattr(Lesson, name, method)
        for module in self._job.modules:
            import_module(module)

    def check(self, name: str, function: Any) -> Feedback:
        self.checked[name] = function
        return self._judge(name, Exercise, function)

    def fail(self, names: Collection[str], reason: str) -> None:
        """For answers that could not be run."""
        for group, name in self._tasks:
            if name in names:
                text = _("✗ `{name}` could not be checked. {reason}")
                feedback = text.format(name=name, reason=reason)
                self.verdicts[group, name] = Verdict(group, name, "failed", feedback)

    def _add(self, group: str, tasks: list[Task]) -> None:
        for task in tasks:
            self._tasks.setdefault((group, task.name), task)
            self.verdicts.setdefault((group, task.name), Verdict(group, task.name, "not attempted"))

    def _judge(self, name: str, kind: type, answer: Any) -> Feedback:
        feedback = Feedback("")
        for (group, task_name), task in list(self._tasks.items()):
            if task_name != name or not isinstance(task, kind):
                continue
            is_translated = group.isdecimal() and current_language() != self._job.language
            feedback = _feedback(_translated(task, int(group)) if is_translated else task, answer)
            mistake = feedback.mistake
            if mistake and current_language() != self._job.language:
                with _speaking(self._job.language):  # so that the tally counts all languages as one
                    mistake = _feedback(task, answer).mistake
            verdict = Verdict(group, name, str(feedback.status), repr(feedback), mistake)
            self.verdicts[group, name] = verdict
        return feedback


def _tasks_of(number: int) -> list[Task]:
    return [*catalog.exercises_of(number), *catalog.bugs_of(number), *catalog.problems_of(number)]


def _translated(task: Task, number: int) -> Task:
    """The same task in the language that the notebook has set."""
    return next(it for it in _tasks_of(number) if (it.name, type(it)) == (task.name, type(task)))


def _feedback(task: Task, answer: Any) -> Feedback:
    if isinstance(task, Exercise):
        return checker.check_function(task, answer)
    return problems.check_answer(task, answer)


@contextmanager
def _speaking(language: str) -> Iterator[None]:
    before = current_language()
    set_language(language)
    try:
        yield
    finally:
        set_language(before)
