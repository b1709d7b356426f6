"""A working folder's record: which course it follows, and what has been delivered to it."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from helpers import migrations
from helpers.delivery import notebooks
from helpers.delivery.course import NEW_VERSION, CourseError
from helpers.messages import _, languages

RECORD, SPARE = ".logit-lessons.json", ".logit-lessons.spare.json"


@dataclass
class Record:
    """A version is named by its fingerprint, and a file by its path within the course."""

    origin: str = ""  # an instructor's folder or zip file, if the lessons come from one
    language: str = ""
    is_edition: bool = False
    delivered: dict[str, list[str]] = field(default_factory=dict)  # every version of each file
    installed: dict[str, str] = field(default_factory=dict)  # the last one put under its name
    offered: dict[str, str] = field(default_factory=dict)  # a later one that could not be
    outlines: dict[str, notebooks.Outline] = field(default_factory=dict)  # by version

    def add(self, name: str, content: bytes) -> None:
        version, known = notebooks.fingerprint(content, name), self.delivered.setdefault(name, [])
        if version not in known:
            known.append(version)
        if name.endswith(".ipynb"):
            self.outlines[version] = notebooks.outline(notebooks.cells(content) or [])

    def versions(self, name: str) -> dict[str, notebooks.Outline]:
        """Every version that a notebook may have started from, as far as its cells are known."""
        outlines = notebooks.released() | self.outlines
        known = {v: outlines[v] for v in self.delivered.get(name, []) if v in outlines}
        return (notebooks.released(name[:2]) if name[:2].isdecimal() else {}) | known

    def save(self, folder: Path) -> None:
        for name in (RECORD, SPARE):
            write(folder / name, json.dumps(vars(self)).encode())


def read(folder: Path, may_start_afresh: bool) -> Record:
    """The record, or its spare copy. A folder that has neither starts a new one."""
    paths = [folder / name for name in (RECORD, SPARE) if (folder / name).exists()]
    for path in paths:
        try:
            return _parse(migrations.folder_record(json.loads(path.read_bytes())))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            continue
    if may_start_afresh or not paths:
        return Record()
    raise CourseError(
        _(
            "The record of which course this folder follows is damaged. For an instructor's "
            "course, give --from again. For the standard course, delete {paths}."
        ).format(paths=", ".join(map(str, paths)))
    )


def language_of(folder: Path) -> str:
    """A folder keeps its language until told otherwise."""
    if (language := read(folder, may_start_afresh=True).language) in languages():
        return language
    paths = [p for p in folder.glob("*.ipynb") if not NEW_VERSION.fullmatch(p.stem)]
    readable = [path for path in paths if path.is_file() and os.access(path, os.R_OK)]
    return notebooks.language(map(Path.read_bytes, readable))


def _parse(saved: dict) -> Record:
    return Record(
        os.fspath(saved["origin"]),
        str(saved["language"]),
        bool(saved["is_edition"]),
        saved["delivered"],
        dict(saved["installed"]),
        dict(saved["offered"]),
        notebooks.read_outlines(saved["outlines"]),
    )


def write(path: Path, content: bytes) -> None:
    """All or nothing: an interrupted write leaves the old file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
