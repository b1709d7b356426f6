"""Runs one notebook in IPython: `python -m …worker JOB.json LOG`.

Before each statement, a line of the log gets the result so far. So if a statement hangs or crashes,
which ends this process, the last line names it and the next attempt can leave it out.
"""

import ast
import faulthandler
import inspect
import json
import os
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import Any, TextIO

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from helpers import drawing, exercises
from helpers.delivery import answers
from helpers.delivery.marking import processes
from helpers.delivery.marking.examiner import Examiner
from helpers.delivery.marking.result import Job, MarkingResult
from helpers.messages import _, set_language

MAX_MEMORY_BYTES = 4 * 10**9
INSTALLERS = ["pip", "uv", "conda", "mamba", "micromamba"]
SCRIPTS = ["bash", "sh", "cmd", "script", "perl", "ruby", "python", "python2", "python3", "pypy"]
FRONT_END = ["matplotlib", "autosave", "clear"]
# A package, a file or typed input that the student may well have had.
MISSING_HERE = (ImportError, OSError, EOFError)


class MarkingShell(InteractiveShell):
    """IPython, with no shell commands and with a clock on each statement."""

    def mark(self, job: Job, log: TextIO) -> None:
        self.job, self.log, self.result = job, log, MarkingResult()
        self.examiner = exercises.Lesson.recorder = Examiner(job.modules)
        self.written: dict[str, list] = defaultdict(list)  # the student's functions, oldest first
        self.hanging: list[Any] = []  # functions whose check had to be left out
        for name in INSTALLERS + SCRIPTS + FRONT_END:
            self.register_magic_function(lambda line, cell=None: None, "line_cell", name)
        for self.cell, (source, self.is_work) in enumerate(job.cells):
            self.is_in_cell = self.examiner.only_raise = False
            outcome = self.run_cell(source, store_history=True)
            if error := outcome.error_before_exec or outcome.error_in_exec:
                self._charge(error, source)
        if job.lesson and not self.examiner.verdicts:
            exercises.lesson(job.lesson)
            text = _(
                "It does not open its lesson, so only its functions were checked.", job.language
            )
            self.result.notes.append(text)
        self._check_last_functions()
        self._save(None)

    async def run_ast_nodes(  # type: ignore[override]
        self, nodes: list[ast.stmt], name: str, interactivity: str = "last_expr", **options: Any
    ) -> Any:
        """Go on after an error, in case the student ran the cells in another order."""
        if self.is_in_cell:  # a magic such as %%capture is running its body
            return await super().run_ast_nodes(nodes, name, interactivity, **options)
        self.is_in_cell = True
        at_error: dict[str, Any] = {}  # the variables when the first error came
        for index, node in enumerate(nodes):
            code, outcome = ast.unparse(node), ExecutionResult(None)
            if not self._begin(f"{self.cell}.{index}", code):
                continue
            shown = interactivity if node is nodes[-1] else "none"
            await super().run_ast_nodes([node], name, shown, **options | {"result": outcome})
            if self.is_work:
                self._collect_functions()
            if error := outcome.error_before_exec or outcome.error_in_exec:
                self._charge(error, code)
                if not isinstance(error, MISSING_HERE) and not at_error:
                    at_error, self.examiner.only_raise = dict(self.user_ns), True
        # Jupyter stops a cell at an error, so what came after may add names but not change any.
        self.user_ns.update(at_error)
        return False

    def system(self, cmd: str) -> None:
        pass

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | str:
        return SList() if split else ""

    def _collect_functions(self) -> None:
        for name, value in list(self.user_ns.items()):
            with suppress(Exception):  # an object may raise anything when asked for an attribute
                is_own = callable(value) and inspect.unwrap(value).__globals__ is self.user_ns
                if is_own and value not in self.written[name]:
                    self.written[name].append(value)

    def _check_last_functions(self) -> None:
        """The student may have fixed one without checking again, or put its helper lower down."""
        self.examiner.only_raise = True
        for name, functions in self.written.items():  # an untouched stub below hides no answer
            if _is_stub(self.user_ns.get(name)):
                self.user_ns[name] = [self.user_ns[name], *filterfalse(_is_stub, functions)][-1]
        for task in self.examiner.exercises_not_passed():
            name, lesson = task.name, exercises.Lesson([task], verify=False)
            for function in reversed(self.written[name]):
                if any(function is it for it in self.hanging):
                    break
                if not self._begin(name, f"lesson.check({name})"):
                    break
                if lesson.check(function, name).status != "not attempted":  # else it is the stub
                    break

    def _begin(self, statement: str, code: str) -> bool:
        """Start a statement's clock, or return False if it is to be left out."""
        if statement not in self.job.skipped:
            faulthandler.dump_traceback_later(self.job.seconds, exit=True, file=2)
            self._save(statement)
            return True
        text = _(
            "`{code}` crashed Python, or ran for more than {seconds:g} seconds.", self.job.language
        )
        reason = text.format(code=" ".join(code.split())[:80], seconds=self.job.seconds)
        self.result.notes.append(reason)
        self.examiner.could_not_check(answers.checked(code), reason)
        self.hanging += [self.user_ns.get(name) for name in answers.checked(code)]
        return False

    def _charge(self, error: BaseException, code: str) -> None:
        if self.is_work:
            reason = f"{type(error).__name__}: {error}"[:400]
            self.result.errors.append(reason)
            self.examiner.could_not_check(answers.answered(code), reason)
            if isinstance(error, MISSING_HERE):
                text = _("It needs something that is not here ({reason}).", self.job.language)
                self.result.notes.append(text.format(reason=reason))

    def _save(self, statement: str | None) -> None:
        self.result.verdicts = list(self.examiner.verdicts.values())
        self.result.statement = statement
        print(json.dumps(self.result, default=vars), file=self.log, flush=True)

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Nobody reads them here, and they are slow to format."""


def _is_stub(value: Any) -> bool:
    return inspect.isfunction(value) and value.__code__.co_names == ("NotImplementedError",)


def _die_with_the_command(pipe: int) -> None:
    os.read(pipe, 1)  # returns when the command ends, even if it is killed
    processes.kill_tree(os.getpid())


def main(job_file: str, log_file: str) -> None:
    job = Job(**json.loads(Path(job_file).read_bytes()))
    threading.Thread(target=_die_with_the_command, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that `input()` does not wait
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    set_language(job.language)
    drawing.enabled = False
    sys.path.insert(0, str(Path.cwd()))
    config = Config({"HistoryManager": {"enabled": False}})
    try:
        with Path(log_file).open("w", encoding="utf-8") as log:
            MarkingShell.instance(config=config, display_page=True).mark(job, log)
    finally:
        processes.kill_tree(os.getpid())  # without waiting for the notebook's threads


if __name__ == "__main__":
    main(*sys.argv[1:])
