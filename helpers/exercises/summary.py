"""A lesson's results, kept current on the page. The only module here that imports IPython."""

import re
from dataclasses import dataclass
from typing import Any

from IPython import display, get_ipython

from helpers.exercises.exercise import Exercise, Problem
from helpers.exercises.feedback import Feedback
from helpers.messages import _

COURSE_LESSON = "_course_lesson"  # the variable in which a notebook keeps the one that it opened

_on_page: set[str] = set()  # the ids of the summaries that have been shown


@dataclass(frozen=True, repr=False)
class Summary(Feedback):
    display_id: str = ""

    def _ipython_display_(self) -> None:
        _on_page.add(self.display_id)
        display.display(self._shown(), display_id=self.display_id)

    def replace_earlier(self) -> None:
        """Redraw every summary with this id that the notebook has shown."""
        if self.display_id in _on_page:
            display.update_display(self._shown(), display_id=self.display_id)

    def _shown(self) -> Feedback:
        # A notebook does not save display ids, so Python cannot reach a summary that was loaded.
        text = _(
            "These may be old results if the page was reloaded or Python restarted since. "
            "Run this cell again to be sure."
        )
        return Feedback(f"{text}\n\n{self.text}", status=self.status)


def summarise(tasks: list[Exercise | Problem], results: dict[str, Feedback], key: str) -> Summary:
    exercises = [task for task in tasks if isinstance(task, Exercise)]
    groups: dict[str, list] = {
        _("{passed} of {count} exercises pass."): [e for e in exercises if not e.starter],
        _("Bugs fixed: {passed} of {count}."): [e for e in exercises if e.starter],
        _("Problems right: {passed} of {count}."): [p for p in tasks if isinstance(p, Problem)],
    }
    words = {
        "passed": _("✓ passes"),
        "failed": _("✗ not right yet"),
        "not attempted": _("not attempted"),
        None: _("not run yet"),
    }
    status = {task.name: results.get(task.name, Feedback("")).status for task in tasks}
    lines = []
    for heading, group in groups.items():
        if group:
            passed = sum(status[task.name] == "passed" for task in group)
            lines.append(heading.format(passed=passed, count=len(group)))
            lines += [f"`{task.name}`: {words[status[task.name]]}" for task in group]
    if None in status.values():
        text = _(
            "“Not run yet” means that its cell has not run to the end since Python started. "
            "Run All stops at the first cell with an error: fix that cell, then run all again."
        )
        lines += ["", text]
    done = set(status.values()) == {"passed"}
    text = "\n".join(lines) or _("Nothing has been checked yet.")
    return Summary(text, status="passed" if done else None, display_id=key)


def watch_cells() -> None:
    if shell := get_ipython():
        shell.events.register("post_run_cell", _explain_a_stop)  # IPython ignores a repeat


def _explain_a_stop(run: Any) -> None:
    """After each cell. One that fails ends Run All, and may not have reached its check."""
    shell: Any = get_ipython()
    failed_code = run.info.raw_cell if run and not run.success else ""
    names = re.findall(r"^[^#\n]*\blesson\.(?:check|answer)\(\W*(\w+)", failed_code, re.MULTILINE)
    if course := shell.user_ns.get(COURSE_LESSON):
        course._end_cell(set(names))
    if names:
        text = _(
            "This cell has an error. Run All stops here, and leaves the cells below without "
            "results. Fix this cell, then run all again."
        )
        display.display(Feedback(text))
