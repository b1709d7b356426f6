"""Runs one notebook's code, a statement at a time: `python -m …worker JOB.json RESULT.json`.

A statement that hangs or crashes ends this process. The result file then names it, and the next
attempt leaves it out.
"""

import ast
import builtins
import contextlib
import faulthandler
import functools
import itertools
import json
import linecache
import os
import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

import helpers
from helpers.delivery import answers
from helpers.delivery.marking.examiner import Examiner
from helpers.delivery.marking.result import Job, MarkingResult
from helpers.messages import _, set_language

MAX_MEMORY_BYTES = 4 * 10**9
IPYTHON_LINE = re.compile(r"^([ \t]*)(?:[%!?][%\w].*|[\w.]+\?+)$", re.MULTILINE)


class Run:
    def __init__(self, job: Job, result_file: Path) -> None:
        self.job, self.result_file = job, result_file
        self.examiner, self.result = Examiner(job), MarkingResult()
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.functions: dict[str, Any] = {}  # those that the student's own cells defined
        self._numbers = itertools.count()

    def run_cell(self, number: int, source: str, is_work: bool) -> None:
        file, before = f"<cell {number}>", dict(self.names)
        # The checker reads a function's source, to quote a line or to see that it is untouched.
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        try:
            statements = _parse(source, file)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.examiner.fail(answers.answered(source), _describe(error))
            return
        for statement in statements:
            text = ast.get_source_segment(source, statement) or ""
            if self._begin(text):
                with self._failing(answers.answered(text)):
                    exec(compile(ast.Module([statement], []), file, "exec"), self.names)
        if is_work:
            new = {name: it for name, it in self.names.items() if it is not before.get(name)}
            self.functions |= {name: it for name, it in new.items() if callable(it)}

    def check_the_rest(self) -> None:
        """Answers that the notebook never checked, or checked before their helper was defined."""
        for verdict in list(self.examiner.verdicts.values()):
            name, function = verdict.name, self.functions.get(verdict.name)
            is_unchecked = function is not self.examiner.checked.get(name)
            is_due = is_unchecked or "NameError" in verdict.feedback
            if function and is_due and self._begin(f"lesson.check({name})"):
                with self._failing({name}):
                    self.examiner.check(name, function)

    def save(self, statement: int | None) -> None:
        self.result.verdicts = list(self.examiner.verdicts.values())
        self.result.statement = statement
        self.result_file.write_text(json.dumps(asdict(self.result)), encoding="utf-8")

    def _begin(self, text: str) -> bool:
        """Start a statement's clock, or return False if it is to be left out."""
        number = next(self._numbers)
        if number not in self.job.skipped:
            faulthandler.dump_traceback_later(self.job.seconds, exit=True, file=2)
            self.save(number)
            return True
        reason = _("`{code}` crashed Python, or ran for more than {seconds:g} seconds.").format(
            code=text.partition("\n")[0][:80], seconds=self.job.seconds
        )
        self.result.problems.append(reason)
        self.examiner.fail(answers.checked(text), reason)
        self.examiner.checked |= {name: self.names.get(name) for name in answers.checked(text)}
        return False

    @contextlib.contextmanager
    def _failing(self, names: Collection[str]) -> Iterator[None]:
        try:
            yield
        except BaseException as error:  # `exit()` too costs only its own statement
            self.examiner.fail(names, _describe(error))


def _parse(source: str, file: str) -> list[ast.stmt]:
    try:
        return ast.parse(source, file).body
    except SyntaxError:  # lines such as `%time` and `!pip install` are left out
        return ast.parse(IPYTHON_LINE.sub(r"\1pass", source), file).body


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:400]


class _LazyComparison:
    """A comparison whose models are fitted only if the notebook asks for a result."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        real = helpers.figures.__getattr__  # the module's attribute is now this class
        self._result = functools.cache(lambda: real("model_comparison")(*args, **kwargs))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._result(), name) if name in ("scores", "fits") else MagicMock()


def _switch_off_figures(job: Job) -> None:
    stand_ins: dict[str, Any] = {name: MagicMock() for name in helpers.figures.__all__}
    vars(helpers.figures).update(stand_ins, model_comparison=_LazyComparison)
    vars(helpers.workbench)["show"] = MagicMock()
    if any("interact" in source for source, _is_work in job.cells):  # matplotlib loads slowly
        vars(import_module("helpers.live"))["interact"] = MagicMock()
    vars(builtins)["display"] = MagicMock()
    os.environ["MPLBACKEND"] = "template"


def main(job_file: str, result_file: str) -> None:
    job = Job(**json.loads(Path(job_file).read_bytes()))
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    set_language(job.language)
    _switch_off_figures(job)
    sys.path.insert(0, str(Path.cwd()))
    run = Run(job, Path(result_file))
    try:
        run.examiner.take_over()
    except Exception as error:
        run.result.problems.append(_describe(error))
    for number, (source, is_work) in enumerate(job.cells, start=1):
        run.run_cell(number, source, is_work)
    run.check_the_rest()
    run.save(None)
    os._exit(0)  # without waiting for any thread that the notebook started


if __name__ == "__main__":
    main(*sys.argv[1:])
