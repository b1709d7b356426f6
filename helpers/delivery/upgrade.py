"""Bringing one file of a working folder up to date, by the rules in notes/manual/upgrades.md.

The choice rests on what the file holds now. So it is still right after a crash, after a change
that the instructor took back, or after an old browser tab has saved over an update.
"""

import itertools
import re
from pathlib import Path

from helpers import migrations
from helpers.delivery import carry, notebooks
from helpers.delivery.course import PREVIOUS
from helpers.delivery.record import Record, write
from helpers.messages import _


def deliver(folder: Path, name: str, content: bytes, record: Record) -> str:
    """Returns what the folder's owner should be told, if anything."""
    target, known = folder / name, record.delivered[name]
    new, present = notebooks.fingerprint(content, name), fingerprint_of(target)
    if not content and target.exists():  # a file that is still syncing is often empty
        return ""
    outdated_offers = [it for it in _unused_offers(target, known) if fingerprint_of(it) != new]

    if present is None or present in known:  # it holds no work
        if present != new:
            write(target, content)
        message = _replacement_message(name, present, new, record)
    elif not (message := _carry_work(folder, name, content, record)):  # it stays as it is
        is_offer_due = record.offered.get(name) != new and _is_behind(target, name, new, record)
        if is_offer_due or outdated_offers:
            message = _offer(target, content, known, present == notebooks.DAMAGED)
            record.offered[name] = new
        record.installed.setdefault(name, "")
        return message

    for path in outdated_offers:
        path.unlink()
    record.installed[name] = new
    record.offered.pop(name, None)
    return message


def fingerprint_of(path: Path) -> str | None:
    """None if there is nothing to lose: no file, or the empty one that a crash leaves."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError:
        return notebooks.DAMAGED
    return notebooks.fingerprint(content, path.name) if content else None


def cells_of(path: Path) -> list[notebooks.Cell]:
    """Nothing, unless the file is a readable notebook."""
    if path.suffix != ".ipynb" or fingerprint_of(path) in (None, notebooks.DAMAGED):
        return []
    return notebooks.cells(path.read_bytes()) or []


def _replacement_message(name: str, present: str | None, new: str, record: Record) -> str:
    if present is None and name in record.installed:
        return _(
            "{name} was missing, so it was copied again. An instructor can keep a folder as it is "
            "with --edition."
        ).format(name=name)
    if present in (None, new):
        return ""
    return _("{name} was brought up to date.").format(name=name)


def _is_behind(target: Path, name: str, new: str, record: Record) -> bool:
    """Whether a file with work in it may lack something of the new version."""
    if record.installed.get(name) != new or fingerprint_of(target) == notebooks.DAMAGED:
        return True
    # The new version was installed, but an old browser tab may have saved over it.
    base = carry.closest_version(cells_of(target), record.versions(name), likely=new)
    return base is not None and base != new


def _carry_work(folder: Path, name: str, content: bytes, record: Record) -> str:
    """Returns "" if the file was left as it is."""
    target, new = folder / name, notebooks.fingerprint(content, name)
    mine, versions = cells_of(target), record.versions(name)
    old_style = notebooks.digest([migrations.first_release_cell(cell.content) for cell in mine])
    if old_style in record.delivered[name]:  # untouched since the first release delivered it
        versions.setdefault(old_style, notebooks.outline(mine))
    installed = record.installed.get(name, "")
    base = carry.closest_version(mine, versions, installed)
    if base is None or carry.is_rearranged(mine, versions[base]):
        return ""
    if base == new and (installed == new or installed not in versions):
        return ""  # up to date, or from a version that we cannot tell from the student's work

    old = target.read_bytes()
    kept = _place_in_previous(folder / PREVIOUS / name, old)
    message = _(
        "{name} was brought up to date, with your answers and your own cells in it. "
        "Your old file is {old}."
    )
    old_name = kept.relative_to(folder).as_posix()
    notice = "> " + message.format(name=f"`{name}`", old=f"`{old_name}`")
    merged = carry.merge(mine, versions[base], content, notice)
    if installed == new and carry.work_of(merged) == carry.work_of(old):
        return ""
    write(kept, old)
    write(target, merged)
    if carry.count_set_aside(merged) > carry.count_set_aside(old):
        message += " " + _("Some of your cells no longer run: a line above each says why.")
    return message.format(name=name, old=old_name)


def _place_in_previous(path: Path, content: bytes) -> Path:
    """The first of name, name.2, … that is free, or that an interrupted upgrade has filled."""
    numbered = (path.with_stem(f"{path.stem}.{number}") for number in itertools.count(2))
    places = itertools.chain([path], numbered)
    return next(place for place in places if not place.exists() or place.read_bytes() == content)


def _unused_offers(target: Path, known: list[str]) -> list[Path]:
    """The files name.new, name.new2, … that hold no work."""
    pattern = re.compile(rf"{re.escape(target.stem)}\.new\d*{re.escape(target.suffix)}")
    offers = [path for path in target.parent.glob("*.new*") if pattern.fullmatch(path.name)]
    return [path for path in offers if fingerprint_of(path) in known]


def _offer(target: Path, content: bytes, known: list[str], is_damaged: bool) -> str:
    """Write to the first of name.new, name.new2, … that holds no work, and keep only that copy."""
    numbers = itertools.chain([""], itertools.count(2))
    places = (target.with_stem(f"{target.stem}.new{number}") for number in numbers)
    place = next(path for path in places if fingerprint_of(path) in (None, *known))
    write(place, content)
    for path in set(_unused_offers(target, known)) - {place}:
        path.unlink()
    if is_damaged:
        text = _("{name} cannot be read, and was left alone. A fresh copy is {beside}.")
    else:
        text = _("Your {name} was kept as it is. The new version is {beside}.")
    return text.format(name=target.name, beside=place.name)
