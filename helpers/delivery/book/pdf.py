"""`logit-lessons pdf`: the whole course, each lesson, and each lesson's slides."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from helpers.delivery import converters, course
from helpers.delivery.converters import BOOK, quoted, typst
from helpers.delivery.projector import steps
from helpers.messages import _, current_language


def write(out: Path, origin: Path | None) -> Iterator[str]:
    """Yields each warning, and a line for each lesson."""
    course.require_extra("teach", "pypandoc", "typst")
    contents = course.read(origin, current_language())
    yield from contents.warnings
    (out / "slides").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder, chapters = Path(scratch), []
        course.write_files(folder, contents.files)  # so that no picture comes from a private file
        for lesson in steps.lessons(folder):
            pdf = Path(lesson.file).with_suffix(".pdf")
            body, warnings = _convert(lesson.file, folder)
            yield from warnings
            chapters.append(f"= #{quoted(pdf.stem)}\n{body}" if lesson.title == pdf.stem else body)
            (out / pdf).write_bytes(typst(chapters[-1], "handout", lesson.title, folder))
            if not lesson.problem:  # it has steps
                slides, _warnings = _convert(lesson.file, folder, "--metadata=slides")
                (out / "slides" / pdf).write_bytes(typst(slides, "deck", lesson.title, folder))
            yield _("Wrote {path}").format(path=out / pdf)
        volume = typst("\n".join(chapters), "volume", "Logit Lessons", folder)
    (out / "course.pdf").write_bytes(volume)
    yield _("Wrote {path}").format(path=out / "course.pdf")


def _convert(name: str, folder: Path, *options: str) -> tuple[str, list[str]]:
    notebook = json.loads((folder / name).read_bytes())
    options += f"--lua-filter={BOOK / 'print.lua'}", "--to=typst", f"--metadata=name:{name}"
    return converters.from_notebook(name, notebook, folder, *options)
