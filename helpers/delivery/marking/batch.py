"""Marks a class's notebooks, each in a process and a scratch folder of its own."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path

from helpers.delivery import answers, course, notebooks, private
from helpers.delivery.course import CourseError
from helpers.delivery.marking import grades, hand_ins, processes, reports
from helpers.delivery.marking.hand_ins import HandIn
from helpers.delivery.marking.result import Job, MarkingResult, Verdict
from helpers.exercises import catalog
from helpers.messages import _, current_language, languages

LIMITS_PER_NOTEBOOK = 10  # a whole notebook gets this many times a statement's limit
TICK = 0.1  # seconds; counting ticks leaves out any time for which the command is suspended
LESSON_CALL = re.compile(r"\blesson\(\s*(?:number\s*=\s*)?(\d{1,2})\s*\)")
DEFINES_EXERCISES = re.compile(rb"\b(Lesson|Exercise)\(")
LACKS_SOMETHING = re.compile(r"(Name|Import|ModuleNotFound|FileNotFound)Error")
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "template"}


def mark(handed_in: Path, out: Path, origin: Path | None, seconds: float) -> Iterator[str]:
    """Write the reports to `out`, and yield a line of progress for each file."""
    own_files = reports.paths(out.resolve())
    if handed_in.resolve() in out.resolve().parents:
        own_files.append(out.resolve())
    found = hand_ins.find(handed_in, own_files)
    if not found:
        raise CourseError(_("There are no notebooks in {folder}.").format(folder=handed_in))
    private.keep_hand_ins(handed_in)
    files: dict[str, bytes] = {}
    if origin:
        edition = course.read(origin, current_language())
        files = edition.files
        yield from edition.warnings
    marker = Marker(files, seconds)
    own_exercises = marker.own_exercises()
    reports.prepare(out)

    stopped = _("Marking was stopped before it was done.")
    results = {it: MarkingResult(notes=[it.fault or stopped]) for it in found}
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        futures = {pool.submit(marker.mark, it): it for it in found if it.has_row}
        for count, future in enumerate(as_completed(futures), start=1):
            hand_in = futures[future]
            results[hand_in] = future.result()
            yield f"[{count}/{len(futures)}] {hand_in.name}: {reports.summary(results[hand_in])}"
    finally:  # on Ctrl-C too
        marker.stopped.set()
        pool.shutdown(cancel_futures=True)
        reports.write(out, results, own_exercises, marker.assignments)
    yield from (f"{it.name}: {reports.summary(results[it])}" for it in found if not it.has_row)
    yield _("The grades, the marks and the feedback are in {folder}").format(folder=out.resolve())


class Marker:
    def __init__(self, files: dict[str, bytes], seconds: float) -> None:
        """`files` are the instructor's."""
        self.seconds, self.stopped, self.has_edition = seconds, threading.Event(), bool(files)
        self.files = {name: it for name, it in files.items() if not name.endswith(".ipynb")}
        self.modules = [
            name.removesuffix(".py").replace("/", ".")
            for name, content in self.files.items()
            if name.endswith(".py") and DEFINES_EXERCISES.search(content)
        ]
        own = {name: files[name] for name in sorted(files.keys() - self.files)}
        self.course_cells = _course_cells(list(own.values()))
        self.assignments = [self._assignment(name, content) for name, content in own.items()]

    def _assignment(self, name: str, content: bytes) -> grades.Assignment:
        code = "\n".join(cell.code for cell in notebooks.cells(content) or [])
        groups = {f"{int(number):02d}" for number in LESSON_CALL.findall(code)}
        groups |= {f"{module}.py" for module in self.modules if module in code}
        return grades.Assignment(name, groups, answers.checked(code))

    def own_exercises(self) -> list[Verdict]:
        """Try the instructor's files first, so that a fault in one is not charged to the class."""
        verdicts = []
        for module in self.modules:
            result = self._run([(f"__import__({module!r})", True)], None)
            if faults := result.errors + result.notes:
                text = _("{name} cannot be imported. {reason}")
                raise CourseError(text.format(name=f"{module}.py", reason=faults[0]))
            verdicts += result.verdicts
        return verdicts

    def mark(self, hand_in: HandIn) -> MarkingResult:
        if hand_in.code is None:
            return MarkingResult(notes=[hand_in.fault])
        cells = [(source, digest not in self.course_cells) for source, digest in hand_in.code]
        numbers = LESSON_CALL.findall("\n".join(source for source, _is_work in cells))
        numbers += re.findall(r"^\d\d(?!\d)", grades.original_name(hand_in.name))
        while cells and not (cells[-1][1] or answers.checked(cells[-1][0])):
            cells.pop()  # nothing after the last answer matters
        lesson = next((n for n in map(int, numbers) if n in catalog.lesson_numbers()), None)
        result = self._run(cells, lesson)
        result.notes += _doubts(result.verdicts)
        if not result.verdicts:
            result.notes.append(_("No exercises were found in it."))
            if not self.has_edition:
                result.notes.append(_("For an instructor's own, give --from."))
        return result

    def _run(self, cells: list[tuple[str, bool]], lesson: int | None) -> MarkingResult:
        """A statement that ends two attempts is left out. Once may be the machine's fault."""
        job = Job(cells, lesson, self.modules, current_language(), self.seconds)
        left = max(LIMITS_PER_NOTEBOOK * self.seconds, 60)
        result, suspects = MarkingResult(), set()
        while not self.stopped.is_set():
            attempt, used = self._attempt(job, left)
            if attempt and attempt.statement is None:
                return attempt
            if attempt and len(attempt.marks) >= len(result.marks):
                result = attempt
            if attempt is None or used >= left:
                break
            if attempt.statement in suspects:
                job.skipped.append(str(attempt.statement))
                left -= max(used, 1)
            suspects.add(attempt.statement)
        result.notes.append(_("It could not be run to its end."))
        return result

    def _attempt(self, job: Job, seconds: float) -> tuple[MarkingResult | None, float]:
        """The worker's last word, and how long it ran."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            job_file, log, work = (Path(scratch, name) for name in ("job", "log", "work"))
            job_file.write_text(json.dumps(vars(job)), encoding="utf-8")
            work.mkdir()
            course.write_files(work, self.files)
            with subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.worker", job_file, log],
                cwd=work,
                env=os.environ | ENVIRONMENT | {"IPYTHONDIR": scratch},
                stdin=subprocess.PIPE,  # the worker ends itself when this closes
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                # A process group of its own, which Ctrl-C does not reach and which can be killed.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            ) as worker:
                used = self._wait(worker, seconds)
            try:
                saved = json.loads(log.read_bytes().rsplit(b"\n", 2)[-2])
            except (OSError, ValueError, IndexError):
                return None, used
        saved["verdicts"] = [Verdict(**it) for it in saved["verdicts"]]
        return MarkingResult(**saved), used

    def _wait(self, worker: subprocess.Popen, seconds: float) -> float:
        used = 0.0
        try:
            while worker.poll() is None and used < seconds and not self.stopped.is_set():
                with suppress(subprocess.TimeoutExpired):
                    worker.wait(TICK)
                used += TICK
        finally:
            if worker.poll() is None:
                processes.kill_tree(worker.pid)
            processes.kill_group(worker.pid)
        return used


def _doubts(verdicts: list[Verdict]) -> Iterator[str]:
    """Notes on each 0 that the student, who may have run cells in any order, may not have seen."""
    failed = [verdict for verdict in verdicts if verdict.status == "failed"]
    if names := ", ".join(v.name for v in failed if LACKS_SOMETHING.search(v.feedback)):
        text = _(
            "Failed for lack of a name, package or file, which the student may have had: {names}."
        )
        yield text.format(names=names)
    if names := ", ".join(v.name for v in failed if v.passed_before):
        yield _("Passed, but a later check failed: {names}.").format(names=names)


def _course_cells(own_notebooks: list[bytes]) -> set[str]:
    """The digests of all cells that a student may have been given."""
    shipped = [path for lang in languages() for path in course.shipped(lang).glob("*.ipynb")]
    contents = [*own_notebooks, *(path.read_bytes() for path in shipped)]
    outlines = [notebooks.outline(notebooks.cells(content) or []) for content in contents]
    outlines += notebooks.released().values()
    return {cell.digest for outline in outlines for cell in outline}
