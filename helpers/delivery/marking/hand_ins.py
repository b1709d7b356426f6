"""Finds the notebooks in a folder or zip file, and accounts for every other file in it."""

import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from helpers.delivery import course, notebooks, private
from helpers.messages import _

MAX_FILE_MB = 100
MAX_ZIP_MB, MAX_ZIP_FILES, MAX_ZIP_DEPTH = 500, 1000, 3  # for a student's zip and those inside it
OPENED = (".ipynb", ".json", ".txt", ".zip")  # browsers add .json or .txt to a notebook's name
NOT_HANDED_IN = {course.PREVIOUS, private.LIST, "__MACOSX", "__pycache__"}


@dataclass(eq=False)
class HandIn:
    name: str  # its path, in which a zip file is like a folder
    code: list[tuple[str, str]] | None = None  # each code cell's source and digest
    fault: str = ""  # why it cannot be marked
    has_row: bool = True  # in marks.csv: it is a notebook, or may have been or held one


class _Entry(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes] | None  # None for a folder


def find(source: Path, results: Collection[Path]) -> list[HandIn]:
    """`results` are marking's own files and folders, which may lie among the hand-ins."""
    if not source.is_file():
        course.require_folder(source)
        return list(_Search().among(list(_folder_entries(source.resolve(), results))))
    with course.opened_zip(source) as archive:
        return list(_Search().among(_zip_entries(archive)))


def _folder_entries(folder: Path, results: Collection[Path]) -> Iterator[_Entry]:
    for path in folder.rglob("*"):
        if not any(map(path.is_relative_to, results)):
            size, read = (path.stat().st_size, path.read_bytes) if path.is_file() else (0, None)
            yield _Entry(path.relative_to(folder).as_posix(), size, read)


def _zip_entries(archive: zipfile.ZipFile) -> list[_Entry]:
    entries = []
    for item in archive.infolist():
        parts = re.split(r"[/\\]", item.filename)  # Windows PowerShell writes backslashes
        path = "/".join(part for part in parts if part not in ("", ".", ".."))
        read = partial(archive.read, item) if parts[-1] else None
        entries.append(_Entry(path, item.file_size, read))
    # A zip file need not list its folders, and one may hold only what is not handed in.
    folders = {str(parent) for entry in entries for parent in PurePosixPath(entry.path).parents}
    return entries + [_Entry(path, 0, None) for path in folders - {it.path for it in entries}]


class _Search:
    """Reads zip files in memory, so that no name in one can reach the disk."""

    def among(self, entries: list[_Entry], zips: tuple[str, ...] = ()) -> Iterator[HandIn]:
        entries = [entry for entry in entries if _is_handed_in(entry.path)]
        parents = {str(parent) for entry in entries for parent in PurePosixPath(entry.path).parents}
        for entry in sorted(entries, key=lambda entry: entry.path):
            if not zips:
                self.bytes_left, self.files_left = MAX_ZIP_MB * 10**6, MAX_ZIP_FILES
            if entry.path not in parents:
                name = "/".join([*zips, entry.path])
                try:
                    yield from self._open(name, entry, zips)
                except Exception as error:  # each method of compression has errors of its own
                    yield HandIn(name, fault=_("It cannot be read: {reason}").format(reason=error))

    def _open(self, name: str, entry: _Entry, zips: tuple[str, ...]) -> Iterator[HandIn]:
        suffix = PurePosixPath(name).suffix.lower()
        if entry.read is None:
            yield HandIn(name, fault=_("It holds nothing to mark."), has_row=False)
        elif suffix not in OPENED:
            yield HandIn(name, fault=_("It is not a notebook."), has_row=False)
        elif not self._admit(entry, len(zips) + (suffix == ".zip")):
            text = _(
                "It is past the limits: {file} MB for a file, and for a student's zip {total} MB, "
                "{count} files and {depth} levels of zips."
            )
            limits = {"total": MAX_ZIP_MB, "count": MAX_ZIP_FILES, "depth": MAX_ZIP_DEPTH}
            yield HandIn(name, fault=text.format(file=MAX_FILE_MB, **limits))
        elif suffix == ".zip":
            with zipfile.ZipFile(io.BytesIO(entry.read())) as archive:
                found = list(self.among(_zip_entries(archive), (*zips, entry.path)))
            yield from found or [HandIn(name, fault=_("It holds nothing to mark."))]
        elif (cells := notebooks.cells(entry.read())) is not None:
            yield HandIn(name, [(cell.source, cell.digest) for cell in cells if cell.code])
        elif ".ipynb" in PurePosixPath(name).name.lower():
            yield HandIn(name, fault=_("It is damaged, and cannot be read as a notebook."))
        else:
            yield HandIn(name, fault=_("It is not a notebook."), has_row=False)

    def _admit(self, entry: _Entry, depth: int) -> bool:
        if entry.size > min(MAX_FILE_MB * 10**6, self.bytes_left) or depth > MAX_ZIP_DEPTH:
            return False
        self.bytes_left -= entry.size
        self.files_left -= 1
        return self.files_left >= 0


def _is_handed_in(path: str) -> bool:
    parts = path.split("/")
    return all(part and not part.startswith(".") and part not in NOT_HANDED_IN for part in parts)
