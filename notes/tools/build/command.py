"""Brings up to date whatever a change affects: catalogues, translation records and notebooks."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError

from helpers.delivery.course import CourseError
from helpers.messages import SOURCE_LANGUAGE, _, languages

from . import execution, translations
from .notes import Note, every_note


def build(root: Path, prefixes: list[str], same_meaning: bool) -> Iterator[str]:
    """Yields a line for each notebook built, and for each translation that is still to do."""
    notes = every_note(root)
    for prefix in prefixes:
        if not any(note.name.startswith(prefix) for note in notes):
            raise CourseError(_("No note's name starts with {prefix}.").format(prefix=prefix))
    for language in sorted({*languages(), *(note.language for note in notes)} - {SOURCE_LANGUAGE}):
        for path, count in translations.update_catalogues(root, language).items():
            text = _("Translate the empty entries of {path}: {count}")
            yield text.format(path=path.relative_to(root).as_posix(), count=count)
    named = [note for note in notes if note.name.startswith(tuple(prefixes))]
    chosen = named or [note for note in notes if _is_affected(note)]
    for note in chosen:
        _write_notebook(note)
        yield _("Built {path}").format(path=f"lessons/{note.name}")
    if not chosen:
        yield _("Every notebook is up to date.")
    for note in named or notes:
        if note != note.english:
            translations.record_passages(note, same_meaning)
            for passage in translations.outdated_passages(note):
                text = _("Translate again in {path}: {passage}…")
                yield text.format(path=_shown(note), passage=passage[:60])


def _is_affected(note: Note) -> bool:
    """Whether its text has changed, or any code or data that it may use is newer than it."""
    if not note.is_built():
        return True
    package, built = note.root / "helpers", note.notebook.stat().st_mtime
    return any(
        path.suffix in (".py", ".csv") or path.name == f"{note.language}.po"
        for path in [
            *note.path.parent.rglob("*"),
            *note.root.glob("notes/shared/*"),
            *package.rglob("*"),
        ]
        if not path.is_relative_to(package / "delivery") and path.stat().st_mtime > built
    )


def _write_notebook(note: Note) -> None:
    try:
        text = nbformat.writes(execution.run(note.convert(), note.root)) + "\n"
    except (CellExecutionError, DeadKernelError) as error:
        message = _("A cell of {note} failed, so its notebook was left as it was.")
        reason = re.sub(r"\x1b\[[\d;]*m", "", str(error)).rstrip()
        raise CourseError(f"{message.format(note=_shown(note))}\n{reason}") from error
    note.notebook.parent.mkdir(parents=True, exist_ok=True)
    note.notebook.write_text(text, encoding="utf-8", newline="\n")


def _shown(note: Note) -> str:
    return note.path.relative_to(note.root).as_posix()
