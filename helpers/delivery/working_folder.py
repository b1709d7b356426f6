"""Keeping a working folder in step with its course, and telling its owner what changed."""

import contextlib
import datetime
import re
from collections.abc import Iterator
from pathlib import Path

from helpers.delivery import course, notebooks, upgrade
from helpers.delivery import record as records
from helpers.delivery.course import NEWS, CourseError
from helpers.delivery.record import Record
from helpers.messages import _

UNREAD = ".logit-lessons.unread"  # exists until JupyterLab has been opened on the news


def update(
    folder: Path, language: str, origin: Path | None = None, as_edition: bool = False
) -> list[str]:
    """Bring the folder up to date, and return a sentence for each thing its owner should know.

    A folder that once took an instructor's course from `origin` goes on following that course.
    Once it holds lessons, whatever stops the update is only a warning.
    """
    for path in (folder, *folder.parents):
        if path.exists():
            course.require_folder(path)
    had_lessons, messages = any(folder.glob("*.ipynb")), []
    record, advice = Record(), list[str]()
    try:
        record = records.read(folder, may_start_afresh=bool(origin or as_edition))
        record.origin = str(origin.resolve()) if origin else record.origin
        record.language = language
        record.is_edition |= as_edition
        if as_edition:
            record.save(folder)  # even if its course is out of reach
        files, faults, advice = _read_course(folder, record, language)
        messages += faults
        if record.is_edition and had_lessons:
            messages += _announce_to_edition(files, record)
        else:
            for message in _deliver_all(folder, files, record, is_complete=not faults):
                messages.append(message)  # one by one, so that an interruption loses none
        record.save(folder)
    except CourseError as error:
        if origin or not had_lessons:
            raise
        text = _("The course is out of reach, so the lessons stay as they are. {reason}")
        messages.append(text.format(reason=error))
    except OSError as error:
        text = _("The lessons cannot be written to {folder}: {reason}.")
        messages.append(text.format(folder=folder, reason=error.strerror))
    finally:
        if messages and had_lessons and not record.is_edition:
            _write_news(folder, messages)
    if not any(folder.glob("*.ipynb")):
        raise CourseError("\n".join(messages))
    if record.is_edition:
        return messages + course.read(folder, language).warnings
    return messages + advice if origin else messages  # a student need not hear it at each start


def take_news(folder: Path) -> bool:
    """Whether there is news that JupyterLab has not shown yet. From now on it counts as shown."""
    try:
        (folder / UNREAD).unlink()
    except OSError:
        return False
    return (folder / NEWS).is_file()


def _read_course(folder: Path, record: Record, language: str) -> course.Contents:
    try:
        return course.read(Path(record.origin) if record.origin else None, language, folder)
    except OSError as error:
        text = _("{path} cannot be read: {reason}.")
        raise CourseError(text.format(path=error.filename, reason=error.strerror)) from error


def _announce_to_edition(files: dict[str, bytes], record: Record) -> list[str]:
    """An edition gets no files. Its owner hears once of each version that it has not had."""
    versions = {name: notebooks.fingerprint(content, name) for name, content in files.items()}
    had = record.installed | record.offered
    changed = [name for name, version in versions.items() if had.get(name) != version]
    record.offered |= {name: versions[name] for name in changed}
    text = _(
        "This folder is an edition, so it stays as it is. The course has new versions of: {names}. "
        "To see them, run `logit-lessons copy` with another folder."
    )
    return [text.format(names=", ".join(changed))] if changed and had else []


def _deliver_all(
    folder: Path, files: dict[str, bytes], record: Record, is_complete: bool
) -> Iterator[str]:
    files = {_local_name(folder, name, content, record): content for name, content in files.items()}
    lessons = [name for name in record.installed if name.endswith(".ipynb")]
    gone = [name for name in lessons if name not in files and is_complete]
    added = [name for name in files if name.endswith(".ipynb") and lessons and name not in lessons]
    for name, content in files.items():
        record.add(name, content)
    # First the record, so that a file that we wrote is never mistaken for the student's work.
    record.save(folder)

    for name in gone:
        yield _rename_or_withdraw(folder, name, added, record)
    for name, content in files.items():
        try:
            message = upgrade.deliver(folder, name, content, record)
        except OSError as error:
            text = _("{name} could not be brought up to date: {reason}.")
            message = text.format(name=name, reason=error.strerror)
        if not message and name in added:
            message = _("{name} is new in the course.").format(name=name)
        if message:
            yield message


def _local_name(folder: Path, name: str, content: bytes, record: Record) -> str:
    """If a new lesson's name is taken by an unrelated notebook, it is NAME.course.ipynb."""
    other = name.removesuffix(".ipynb") + ".course.ipynb"
    if other in record.delivered:
        return other
    if not record.delivered or name in record.delivered:
        return name
    theirs = {cell.digest for cell in upgrade.cells_of(folder / name)}
    is_taken = theirs and theirs.isdisjoint(cell.digest for cell in notebooks.cells(content) or [])
    return other if is_taken else name


def _rename_or_withdraw(folder: Path, name: str, added: list[str], record: Record) -> str:
    """A lesson was renamed if most of its cells are in an added one, which then leaves `added`."""
    old = {cell.digest for cell in record.versions(name).get(record.installed[name], [])}

    def shared(other: str) -> int:
        return max(
            len(old & {c.digest for c in cells}) for cells in record.versions(other).values()
        )

    successor = max(added, key=shared, default=None)
    if successor is None or shared(successor) <= len(old) / 2:
        del record.installed[name]
        return _("{name} is no longer in the course. Your copy stays.").format(name=name)
    added.remove(successor)
    record.delivered[successor] = [
        *dict.fromkeys(record.delivered[name] + record.delivered[successor])
    ]
    record.save(folder)
    if (folder / name).exists() and not (folder / successor).exists():
        (folder / successor).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(folder / successor)
    record.installed[successor] = record.installed.pop(name)
    return _("{name} is now called {successor}.").format(name=name, successor=successor)


def _write_news(folder: Path, messages: list[str]) -> None:
    """Put the messages on top of the page that JupyterLab opens first."""
    heading = _("What changed in your lessons on {date}").format(date=datetime.date.today())
    as_text = (re.sub(r"([\\`*_$<>&\[\]~])", r"\\\1", message) for message in messages)
    entry = f"## {heading}\n\n" + "".join(f"- {line}\n" for line in as_text) + "\n"
    content = entry.encode(errors="backslashreplace")
    with contextlib.suppress(OSError):  # on a full disk, the terminal has to do
        earlier = (folder / NEWS).read_bytes() if (folder / NEWS).exists() else b""
        if not earlier.startswith(content):
            records.write(folder / NEWS, content + earlier)
        (folder / UNREAD).touch()
