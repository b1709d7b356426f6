"""Turns the checks of a running notebook into marks. It is the worker's `Lesson.recorder`."""

import traceback
from collections.abc import Collection, Sequence

from helpers.delivery.marking.result import Key, Verdict
from helpers.exercises.exercise import Exercise, Problem
from helpers.exercises.feedback import Feedback
from helpers.messages import _

Task = Exercise | Problem
RANKS = {"not attempted": 0, "failed": 1, "passed": 2}


class Examiner:
    def __init__(self, modules: Collection[str]) -> None:
        self._modules = modules
        self._groups: list[tuple[Task, str]] = []  # each task that counts, with its group
        self.verdicts: dict[Key, Verdict] = {}
        self.only_raise = False  # for checks that the student never saw

    def opened(self, tasks: Sequence[Task], number: int | None) -> None:
        """Only the course's and the instructor's tasks count, since a student can edit others."""
        callers = [frame.f_globals.get("__name__") for frame, _line in traceback.walk_stack(None)]
        for task in tasks:
            homes = [*callers, task.solution.__module__ if isinstance(task, Exercise) else None]
            files = [f"{home}.py" for home in homes if home in self._modules]
            if self._group_of(task) is None and (number is not None or files):
                group = files[0] if number is None else f"{number:02d}"
                self._groups.append((task, group))
                self.verdicts.setdefault((group, task.name), Verdict(group, task.name))

    def judged(self, task: Task, feedback: Feedback) -> None:
        group, status = self._group_of(task), feedback.status
        if group and status in ("passed", "failed"):
            verdict = Verdict(group, task.name, status, repr(feedback), feedback.mistake)
            self._record(verdict, self.only_raise)

    def could_not_check(self, names: Collection[str], reason: str) -> None:
        """Give 0 to answers that did not run, unless they have a mark."""
        for group, name in self.verdicts:
            if name in names:
                text = _("✗ `{name}` could not be checked. {reason}")
                verdict = Verdict(group, name, "failed", text.format(name=name, reason=reason))
                self._record(verdict, only_raise=True)

    def exercises_not_passed(self) -> list[Exercise]:
        return [
            task
            for key, task in {(group, task.name): task for task, group in self._groups}.items()
            if isinstance(task, Exercise) and self.verdicts[key].status != "passed"
        ]

    def _group_of(self, task: Task) -> str | None:
        return next((group for known, group in self._groups if known is task), None)

    def _record(self, verdict: Verdict, only_raise: bool) -> None:
        earlier = self.verdicts[verdict.key]
        verdict.passed_before = earlier.passed_before or earlier.status == "passed"
        if not only_raise or RANKS[verdict.status] > RANKS[earlier.status]:
            self.verdicts[verdict.key] = verdict
