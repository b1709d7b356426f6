"""Marks a folder of notebooks, each in a process and a scratch folder of its own."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

from helpers.delivery import answers, course, notebooks
from helpers.delivery.course import CourseError
from helpers.delivery.marking import reports
from helpers.delivery.marking.result import Job, MarkingResult, Verdict
from helpers.exercises import catalog
from helpers.messages import _, current_language, languages

LIMITS_PER_NOTEBOOK = 10  # a whole notebook gets this many times a statement's limit
LESSON_CALL = re.compile(r"\blesson\(\s*(?:number\s*=\s*)?(\d{1,2})\s*\)")
DEFINES_EXERCISES = re.compile(rb"\b(Lesson|Exercise)\(")
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def mark(folder: Path, out: Path, origin: Path | None, seconds: float) -> Iterator[str]:
    """Write the reports to `out`, and yield a line of progress for each notebook."""
    course.require_folder(folder)
    names = sorted(
        name.as_posix()
        for name in (path.relative_to(folder) for path in folder.rglob("*.ipynb"))
        if not any(part.startswith(".") for part in name.parts)
    )
    if not names:
        raise CourseError(_("There are no notebooks in {folder}.").format(folder=folder))
    files: dict[str, bytes] = {}
    if origin:
        with course.opened(origin, current_language()) as source:
            files, warnings = course.read_files(source)
        yield from warnings
    marker = Marker(files, seconds)
    own_exercises = marker.own_exercises()
    reports.prepare(out)

    results = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            futures = {pool.submit(marker.mark, folder / name): name for name in names}
            for count, future in enumerate(as_completed(futures), start=1):
                name = futures[future]
                results[name] = future.result()
                yield f"[{count}/{len(names)}] {name}: {reports.summary(results[name])}"
        finally:  # on Ctrl-C, start nothing more
            marker.stopped.set()
            pool.shutdown(cancel_futures=True)
    reports.write(out, {name: results[name] for name in names}, own_exercises)
    yield _("The marks, the feedback and the tally of mistakes are in {folder}").format(
        folder=out.resolve()
    )


class Marker:
    def __init__(self, files: dict[str, bytes], seconds: float) -> None:
        """`files` are the instructor's."""
        self.seconds, self.stopped = seconds, threading.Event()
        self.files = {name: it for name, it in files.items() if not name.endswith(".ipynb")}
        self.modules = [
            name.removesuffix(".py").replace("/", ".")
            for name, content in self.files.items()
            if name.endswith(".py") and DEFINES_EXERCISES.search(content)
        ]
        self.course_cells = _course_cells([files[name] for name in files.keys() - self.files])

    def own_exercises(self) -> list[Verdict]:
        """Try the instructor's files first, so that a fault in one is not charged to the class."""
        verdicts = []
        for module in self.modules:
            result = self._run(Job([], [], [module], current_language(), self.seconds))
            if result.problems:
                text = _("{name} cannot be imported. {reason}")
                raise CourseError(text.format(name=f"{module}.py", reason=result.problems[0]))
            verdicts += result.verdicts
        return verdicts

    def mark(self, path: Path) -> MarkingResult:
        try:
            cells = notebooks.cells(path.read_bytes())
        except OSError:
            cells = None
        if cells is None:
            return MarkingResult(
                problems=[_("{name} cannot be read as a notebook.").format(name=path.name)]
            )
        code = [(c.source, c.digest not in self.course_cells) for c in cells if c.kind == "code"]
        text = "\n".join(source for source, _is_work in code)
        while code and not (code[-1][1] or answers.checked(code[-1][0])):
            code.pop()  # nothing after the last answer matters
        modules = [
            m for m in self.modules if re.search(rf"\b{re.escape(m.split('.')[-1])}\b", text)
        ]
        numbers = LESSON_CALL.findall(text) or ([] if modules else re.findall(r"^\d\d", path.name))
        lessons = sorted(set(map(int, numbers)) & set(catalog.lesson_numbers()))
        return self._run(Job(code, lessons, modules, current_language(), self.seconds))

    def _run(self, job: Job) -> MarkingResult:
        """Try again without each statement that hangs or crashes, until the time is up."""
        allowed = LIMITS_PER_NOTEBOOK * self.seconds
        deadline, result = time.monotonic() + max(allowed, 60), MarkingResult()
        while (left := deadline - time.monotonic()) > 0 and not self.stopped.is_set():
            attempt = self._attempt(job, left)
            if attempt is None:
                break
            result = attempt
            if result.statement is None:
                return result
            job.skipped.append(result.statement)
        result.problems.append(_("It could not be run to its end."))
        return result

    def _attempt(self, job: Job, seconds: float) -> MarkingResult | None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            job_file, result_file, work = (Path(scratch, n) for n in ("job", "result", "work"))
            job_file.write_text(json.dumps(asdict(job)), encoding="utf-8")
            work.mkdir()
            for name, content in self.files.items():
                (work / name).parent.mkdir(parents=True, exist_ok=True)
                (work / name).write_bytes(content)
            worker = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.worker"]
            with contextlib.suppress(subprocess.TimeoutExpired):
                subprocess.run(
                    [*worker, job_file, result_file],
                    cwd=work,
                    env=os.environ | ONE_THREAD,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    timeout=seconds,
                )
            try:
                saved = json.loads(result_file.read_bytes())
            except (OSError, ValueError):
                return None
        return MarkingResult(**saved | {"verdicts": [Verdict(**it) for it in saved["verdicts"]]})


def _course_cells(own_notebooks: list[bytes]) -> set[str]:
    """The digests of all cells that a student may have been given."""
    shipped = [path for lang in languages() for path in course.shipped(lang).glob("*.ipynb")]
    contents = [*own_notebooks, *(path.read_bytes() for path in shipped)]
    outlines = [notebooks.outline(notebooks.cells(content) or []) for content in contents]
    outlines += [o for versions in notebooks.first_release().values() for o in versions.values()]
    return {cell.digest for outline in outlines for cell in outline}
