"""Finding the lessons, and copying them to a working folder without harm to anyone's work.

A record in the working folder lists the fingerprint of every version that was delivered there.
A file that matches one of them holds no work, and only such a file is ever replaced.
"""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from helpers.messages import SOURCE_LANGUAGE, _, languages

PACKAGE = Path(__file__).resolve().parents[1]
RECORD = ".logit-lessons.json"
DAMAGED = "damaged "
NEW_VERSION = re.compile(r".*\.new\d*")  # the stem of a file that lies beside an edited one


class CourseError(Exception):
    """Something that the user can put right. The message says how."""


@dataclass
class Record:
    origin: str = ""  # an instructor's folder, if the lessons came from one
    delivered: dict[str, list[str]] = field(default_factory=dict)


def shipped(language: str) -> Path:
    """The lessons that came with the package: inside a wheel, or beside it in a checkout."""
    in_wheel = PACKAGE / "shipped_lessons"
    root = in_wheel if in_wheel.is_dir() else PACKAGE.parent / "lessons"
    return _with_notebooks(root if language == SOURCE_LANGUAGE else root / language)


def edition(folder: Path, language: str) -> Path:
    """An instructor's notebooks: in the language's subfolder if there is one, else directly."""
    return _with_notebooks(folder / language if (folder / language).is_dir() else folder)


def _with_notebooks(folder: Path) -> Path:
    if not any(folder.glob("*.ipynb")):
        raise CourseError(_("There are no notebooks in {folder}.").format(folder=folder))
    return folder.resolve()


def shadow_warning(folder: Path) -> str:
    """What to say if notebooks in this folder would import something else as `helpers`."""
    module, package = folder / "helpers.py", folder / "helpers"
    is_another_package = (package / "__init__.py").is_file() and package.resolve() != PACKAGE
    if not (is_another_package or module.is_file()):
        return ""
    return _(
        "The lessons would import {path} in place of the course's own helpers. Rename or move it."
    ).format(path=package if is_another_package else module)


def copy(folder: Path, language: str, origin: Path | None = None) -> Iterator[str]:
    """Bring the folder up to date, and yield a sentence for each thing that its owner should know.

    A folder that once took an instructor's course from `origin` goes on following that course.
    """
    try:
        _refuse_files_in_the_way(folder)
        record = _read_record(folder)
        if origin is None and record.origin and not any(Path(record.origin).rglob("*.ipynb")):
            yield _("{origin} is out of reach, so the lessons stay as they are.").format(
                origin=record.origin
            )
            return
        record.origin = str(origin.resolve()) if origin else record.origin
        source = edition(Path(record.origin), language) if record.origin else shipped(language)
        if source in folder.resolve().parents:
            raise CourseError(_("Choose a folder outside {source}.").format(source=source))
        for name in _course_files(source):
            known = record.delivered.setdefault(name, [])
            if message := _deliver((source / name).read_bytes(), folder / name, known):
                yield message
        _write(folder / RECORD, json.dumps(asdict(record), indent=1).encode())
    except OSError as error:
        raise CourseError(
            _("The lessons cannot be written to {folder}: {reason}. Choose another folder.").format(
                folder=folder, reason=error
            )
        ) from error


def _refuse_files_in_the_way(folder: Path) -> None:
    for path in (folder, *folder.parents):
        if path.is_file():
            raise CourseError(
                _("{path} is a file, not a folder. Move it, or choose another folder.").format(
                    path=path
                )
            )


def _course_files(source: Path) -> Iterator[str]:
    """Notebooks, and the tables, scenes and pictures that an instructor has put with them."""
    unwanted = {"__pycache__", *languages()}
    for parent, folders, files in os.walk(source):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in unwanted)
        for path in sorted(Path(parent, file) for file in files):
            if not path.name.startswith(".") and not NEW_VERSION.fullmatch(path.stem):
                yield path.relative_to(source).as_posix()


def _deliver(content: bytes, target: Path, known: list[str]) -> str:
    new, present = _fingerprint(content, target), _fingerprint_of(target)
    message = ""
    if present is None:
        _write(target, content)
    elif present == new:
        pass
    elif present in known:
        _write(target, content)
        message = _("{name} was brought up to date.").format(name=target.name)
    elif present.startswith(DAMAGED) and DAMAGED + new not in known:
        message = _("{name} cannot be read, and was left alone. A fresh copy is {beside}.").format(
            name=target.name, beside=_put_beside(content, target, known).name
        )
        known.append(DAMAGED + new)
    elif new not in known:
        message = _("Your {name} was kept as it is. The new version is {beside}.").format(
            name=target.name, beside=_put_beside(content, target, known).name
        )
    if new not in known:
        known.append(new)
    return message


def _put_beside(content: bytes, target: Path, known: list[str]) -> Path:
    """Write to the first of name.new, name.new2, … that holds no work."""
    new = _fingerprint(content, target)
    numbers = itertools.chain([""], itertools.count(2))
    places = (target.with_stem(f"{target.stem}.new{number}") for number in numbers)
    place = next(path for path in places if _fingerprint_of(path) in (None, new, *known))
    _write(place, content)
    return place


def _fingerprint_of(path: Path) -> str | None:
    """None if there is nothing to lose: no file, or the empty one that a crash leaves."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError:
        return DAMAGED
    return _fingerprint(content, path) if content else None


def _fingerprint(content: bytes, path: Path) -> str:
    """Running and saving a notebook changes its outputs, and may add a blank cell: not work."""
    mark = ""
    if path.suffix == ".ipynb":
        try:
            cells = [
                (cell["cell_type"], source, cell.get("metadata", {}).get("tags", []))
                for cell in json.loads(content)["cells"]
                if (source := "".join(cell["source"])).strip()
            ]
            content = json.dumps(cells).encode()
        except (ValueError, LookupError, TypeError, AttributeError):
            mark = DAMAGED
    return mark + hashlib.sha256(content).hexdigest()[:20]


def _read_record(folder: Path) -> Record:
    """Without a record, whatever differs from the course counts as work."""
    try:
        saved = json.loads((folder / RECORD).read_bytes())
        delivered = {name: list(known) for name, known in saved["delivered"].items()}
        return Record(os.fspath(saved["origin"]), delivered)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Record()


def _write(path: Path, content: bytes) -> None:
    """All or nothing: an interrupted write leaves the old file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
