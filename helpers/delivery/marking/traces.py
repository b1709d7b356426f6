"""A hidden record of what marking read and wrote, so that no edition or website delivers it."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

RECORD = ".logit-lessons-marking.json"  # a list of paths, relative to its folder


def leave(handed_in: Path, out: Path, paths: Iterable[Path]) -> None:
    """Record the paths in `out`, and in the course's folder if the hand-ins lie in one."""
    handed_in, paths = handed_in.resolve(), [handed_in, out, *paths]
    _add(out.resolve(), paths)
    for folder in [handed_in, *handed_in.parents]:
        has_lessons = folder != handed_in and any(folder.glob("*.ipynb"))
        if has_lessons or (folder / ".logit-lessons.json").exists():
            with suppress(PermissionError):
                _add(folder, [path for path in paths if path.resolve().is_relative_to(folder)])
            break


def touched(root: Path) -> set[Path]:
    """The files and folders inside `root` that hold students' work or marks."""
    root = root.resolve()
    records = [*root.rglob(RECORD), *(folder / RECORD for folder in root.parents)]
    paths = {(record.parent / name).resolve() for record in records for name in _read(record)}
    for marks in root.rglob("marks.csv"):  # results are known by their files too
        reports = [marks, marks.with_name("mistakes.csv"), marks.with_name("feedback")]
        if all(path.exists() for path in reports):
            paths.update([marks.parent, *reports])
    return {path for path in paths if root in path.parents and path.exists()}


def _add(folder: Path, paths: list[Path]) -> None:
    names = set(_read(folder / RECORD))
    for path in paths:
        with suppress(ValueError):  # it is on another drive, so in no edition with this folder
            names.add(Path(os.path.relpath(path.resolve(), folder)).as_posix())
    (folder / RECORD).write_text(json.dumps(sorted(names), indent=1), encoding="utf-8")


def _read(record: Path) -> list[str]:
    try:
        return json.loads(record.read_bytes())
    except FileNotFoundError:
        return []
    except ValueError as error:
        raise OSError(f"{record}: {error}") from error
