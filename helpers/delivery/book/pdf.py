"""`logit-lessons pdf`: the whole course, each lesson, and each lesson's slides."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from helpers.delivery import course
from helpers.delivery.book import converters
from helpers.delivery.book.converters import HERE, quoted
from helpers.delivery.projector import steps
from helpers.messages import _, current_language


def write(out: Path, origin: Path | None) -> Iterator[str]:
    """Yields each warning, and a line for each lesson."""
    course.require_extra("teach", "pypandoc", "typst")
    with course.opened(origin, current_language()) as source:
        files, warnings = course.read_files(source)
    yield from warnings
    (out / "slides").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder, chapters = Path(scratch), []
        course.write_files(folder, files)  # so that no picture comes from a private file

        def save(path: Path, look: str, title: str, body: str) -> None:
            path.write_bytes(converters.typst(body, look, title, folder))

        for lesson in steps.lessons(folder):
            pdf = Path(lesson.file).with_suffix(".pdf")
            body, warnings = _convert(lesson.file, folder)
            yield from warnings
            chapters.append(f"= #{quoted(pdf.stem)}\n{body}" if lesson.title == pdf.stem else body)
            save(out / pdf, "handout", lesson.title, chapters[-1])
            if not lesson.problem:  # it has steps
                slides, _warnings = _convert(lesson.file, folder, "--metadata=slides")
                save(out / "slides" / pdf, "deck", lesson.title, slides)
            yield _("Wrote {path}").format(path=out / pdf)
        save(out / "course.pdf", "volume", "Logit Lessons", "\n".join(chapters))
    yield _("Wrote {path}").format(path=out / "course.pdf")


def _convert(name: str, folder: Path, *options: str) -> tuple[str, list[str]]:
    filters = [f"--lua-filter={HERE / file}" for file in ("notebook.lua", "print.lua")]
    missing = _("This picture is not among the course's files, and was left out:")
    settings = ["--to=typst", f"--metadata=name:{name}", f"--variable=missing:{missing}", *options]
    source = converters.source_of(json.loads((folder / name).read_bytes()))
    return converters.pandoc(
        source, *converters.NOTEBOOK, *filters, *settings, name=name, folder=folder
    )
