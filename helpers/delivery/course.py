"""Finding a course's files: the shipped lessons, or an instructor's folder or zip file."""

import os
import posixpath
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from helpers.delivery import notebooks, private
from helpers.messages import SOURCE_LANGUAGE, _, languages

PACKAGE = Path(__file__).resolve().parents[1]
INSTALL = "python -m pip install --prefer-binary"
MAX_UNZIPPED_BYTES = 10**9
MAX_UNZIPPED_FILES = 100_000

# What an upgrade leaves in a working folder. None of it is passed on to a class.
NEW_VERSION = re.compile(r".*\.new\d*")  # the stem of a file that lies beside an edited one
PREVIOUS = "previous"
NEWS = "WHAT_CHANGED.md"

SYNC_CONFLICT = re.compile(r"conflicted copy|sync-conflict|冲突副本", re.IGNORECASE)
NOTEBOOK_LINK = re.compile(r"""(?:\]\(<?|href=["'])([^:#()<>"\n]+\.ipynb)""")


class Contents(NamedTuple):
    files: dict[str, bytes]  # what students get, by name
    faults: list[str]  # a sentence for each file that they should get, and cannot
    advice: list[str]  # for the instructor: what is private, and which links are dead

    @property
    def warnings(self) -> list[str]:
        return self.faults + self.advice


class CourseError(Exception):
    """Something that the user can put right. The message says how."""


def prefix(language: str) -> str:
    """Where a language's files are, in lessons/ and on the website."""
    return "" if language == SOURCE_LANGUAGE else f"{language}/"


def shipped(language: str) -> Path:
    """The lessons that came with the package: inside a wheel, or beside it in a checkout."""
    in_wheel = PACKAGE / "shipped_lessons"
    root = in_wheel if in_wheel.is_dir() else PACKAGE.parent / "lessons"
    return _with_notebooks(root / prefix(language))


def edition(folder: Path, language: str) -> Path:
    """An instructor's notebooks: in the language's subfolder if there is one, else directly."""
    return _with_notebooks(folder / language if (folder / language).is_dir() else folder)


def read(origin: Path | None, language: str, destination: Path | None = None) -> Contents:
    """The notebooks of an instructor's folder or zip file, or our own, and what lies with them."""
    if not (origin and origin.is_file()):
        source = edition(origin, language) if origin else shipped(language)
        if destination and source in destination.resolve().parents:
            raise CourseError(_("Choose a folder outside {source}.").format(source=source))
        return _read(source)
    with tempfile.TemporaryDirectory() as scratch:
        unzip(origin, Path(scratch))
        if not (found := _nearest_notebook_folder(Path(scratch))):
            raise CourseError(_("There are no notebooks in {folder}.").format(folder=origin))
        is_sibling = found.name in languages() and (found.parent / language).is_dir()
        return _read(edition(found.parent if is_sibling else found, language))


def require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        text = _("This command needs more tools. In the course's folder, run: {command}")
        raise CourseError(text.format(command=f'{INSTALL} ".[{extra}]"'))


def require_folder(folder: Path) -> None:
    if folder.is_file():
        text = _("{path} is a file, not a folder. Move it, or choose another folder.")
        raise CourseError(text.format(path=folder))
    if not folder.is_dir():
        text = _("{path} does not exist. Check its spelling.")
        raise CourseError(text.format(path=folder.absolute()))


def _with_notebooks(folder: Path) -> Path:
    require_folder(folder)
    if any(path.suffix == ".ipynb" for path in folder.iterdir()):
        return folder.resolve()
    message = _("There are no notebooks in {folder}.").format(folder=folder)
    if inner := _nearest_notebook_folder(folder):
        message += " " + _("There are some in {inner}: give that folder.").format(inner=inner)
    raise CourseError(message)


def _nearest_notebook_folder(folder: Path) -> Path | None:
    for depth in range(4):
        for path in sorted(folder.glob("[!.]*/" * depth + "[!.]*.ipynb")):
            return path.parent
    return None


@contextmanager
def opened_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive:
            yield archive
    except UnicodeDecodeError as error:
        text = _("The file names in {path} are not in UTF-8. Unzip it, and give the folder.")
        raise CourseError(text.format(path=path)) from error
    except (CourseError, OSError):
        raise
    except Exception as error:  # each method of compression has errors of its own
        text = _("{path} is neither a folder nor a readable zip file: {reason}.")
        raise CourseError(text.format(path=path, reason=error)) from error


def unzip(path: Path, folder: Path) -> None:
    """Whatever the names in the zip file say, nothing is written outside `folder`."""
    with opened_zip(path) as archive:
        items = archive.infolist()
        size = sum(item.file_size for item in items)
        if size > MAX_UNZIPPED_BYTES or len(items) > MAX_UNZIPPED_FILES:
            text = _("{path} holds more than 1 GB or 100,000 files. Unzip it, and give the folder.")
            raise CourseError(text.format(path=path))
        for item in items:
            item.filename = item.filename.replace("\\", "/")  # as Windows PowerShell writes it
            archive.extract(item, folder)


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _read(source: Path) -> Contents:
    files, unreadable = _read_all(source)
    withheld = private.find(files | dict.fromkeys(unreadable, b""))
    for name in filter(lambda name: name.endswith(".ipynb"), files):
        if SYNC_CONFLICT.search(name) or notebooks.cells(files[name]) is None:
            unreadable[name] = _("it is damaged, or has not finished syncing")
    left_out = withheld | unreadable
    files = {name: content for name, content in files.items() if name not in left_out}
    faults = [
        _("The course's {name} was left out: {reason}.").format(name=name, reason=reason)
        for name, reason in unreadable.items()
        if name not in withheld
    ]
    advice = list(_dead_links(files))
    if places := sorted({place for place in withheld.values() if private.LIST not in place}):
        text = _("Left out as private (hand-ins, marks, quizzes or copies of a lesson): {names}.")
        advice.insert(0, text.format(names=", ".join(places)))
    return Contents(files, faults, advice)


def _read_all(source: Path) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files by name, and the reason for each one that cannot be read."""
    files, unreadable = {}, {}

    def note(path: str | Path, error: OSError) -> None:
        unreadable[Path(path).relative_to(source).as_posix()] = str(error.strerror)

    unwanted = {"__pycache__", "__MACOSX", PREVIOUS, NEWS, *languages()}
    for parent, folders, names in os.walk(source, onerror=lambda e: note(e.filename, e)):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in unwanted)
        for path in sorted(Path(parent, name) for name in names if name not in unwanted):
            stem = path.stem if "." in path.stem else path.name  # Makefile.new has no suffix
            if path.name.startswith(".") or NEW_VERSION.fullmatch(stem):
                continue
            try:
                files[path.relative_to(source).as_posix()] = path.read_bytes()
            except OSError as error:
                note(path, error)
    return files, unreadable


def _dead_links(files: dict[str, bytes]) -> Iterator[str]:
    for name in filter(lambda name: name.endswith(".ipynb"), files):
        texts = [c.source for c in notebooks.cells(files[name]) or [] if c.kind == "markdown"]
        links = {unquote(link) for link in NOTEBOOK_LINK.findall("\n".join(texts))}
        targets = {posixpath.normpath(posixpath.join(name, "..", link)) for link in links}
        if dead := sorted(targets - files.keys()):
            text = _("{name} links to notebooks that students do not get: {names}.")
            yield text.format(name=name, names=", ".join(dead))


def refuse_shadow(folder: Path) -> None:
    """Raises if notebooks in this folder would import something else as `helpers`."""
    module, package = folder / "helpers.py", folder / "helpers"
    is_another_package = (package / "__init__.py").is_file() and package.resolve() != PACKAGE
    if is_another_package or module.is_file():
        text = _(
            "The lessons would import {path} in place of the course's own helpers. "
            "Rename or move it."
        )
        raise CourseError(text.format(path=package if is_another_package else module))
