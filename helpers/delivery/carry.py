"""Carrying a student's answers and added cells into a new version of a notebook.

The *base* is the delivered version that the student started from. A cell that differs from the
base is their work. It goes where its counterpart is in the new version, or next to a neighbour.
"""

import itertools
import json
import re
from collections import defaultdict
from functools import lru_cache

from helpers.delivery import notebooks
from helpers.delivery.answers import answered, checked, defined
from helpers.delivery.notebooks import Cell, Outline
from helpers.messages import _

LEAST_SIMILARITY = 0.6
STAMP = "logit_lessons"


def stamped(content: bytes) -> bytes:
    """The notebook with its version in its metadata, for a copy that lives without a record."""
    notebook = json.loads(content)
    notebook.setdefault("metadata", {})[STAMP] = {
        "version": notebooks.fingerprint(content, ".ipynb"),
        "cells": notebooks.outline(notebooks.cells(content) or []),
    }
    return json.dumps(notebook, indent=1).encode() + b"\n"


def into(old: bytes, new: bytes, notice: str) -> bytes | None:
    """`new` with the work in `old`, which is stamped or was released. None if that is unsafe."""
    mine, theirs = notebooks.cells(old), notebooks.cells(new)
    if not (mine and theirs):
        return None
    versions = notebooks.released() | {"new": notebooks.outline(theirs)}
    if stamp := json.loads(old).get("metadata", {}).get(STAMP):
        versions = notebooks.read_outlines({"stamp": stamp["cells"]})
    base = closest_version(mine, versions, "new")
    if base is None or not text_is_intact(mine, versions[base]):
        return None
    return merge(mine, versions[base], new, notice)


def closest_version(mine: list[Cell], versions: dict[str, Outline], likely: str) -> str | None:
    """The version that differs from the notebook in the fewest cells, if any shares a cell."""
    delivered = {cell.digest for outline in versions.values() for cell in outline}
    intact = {cell.digest for cell in mine} & delivered
    edited = {cell.id for cell in mine if cell.id and cell.digest not in delivered}

    def distance(version: str) -> tuple[int, bool]:
        shared = sum(cell.digest in intact or cell.id in edited for cell in versions[version])
        return len(versions[version]) + len(mine) - 2 * shared, version != likely

    related = [v for v in versions if any(cell.digest in intact for cell in versions[v])]
    return min(related, key=distance, default=None)


def text_is_intact(mine: list[Cell], base: Outline) -> bool:
    """No text cell of the course was changed or deleted, and no cell's tags were changed."""
    digests, tags = {cell.digest for cell in mine}, {cell.id: cell.tags for cell in mine if cell.id}
    return all(
        cell.digest in digests or (cell.is_code and tags.get(cell.id, cell.tags) == cell.tags)
        for cell in base
    )


def work_of(content: bytes) -> list[str]:
    """What two merges are compared by: the cells' text, without the notes that we add."""
    return [cell.source for cell in notebooks.cells(content) or [] if not _is_note(cell)]


def merge(mine: list[Cell], base: Outline, content: bytes, notice: str) -> bytes:
    """The new version `content` with the student's work in it, and the notice on top."""
    new = notebooks.cells(content) or []
    base_digests, base_ids = {cell.digest for cell in base}, {cell.id for cell in base} - {""}
    course = base_digests | {cell.digest for cell in new}
    work = [cell for cell in mine if cell.digest not in course and not _is_note(cell)]
    from_base = {cell for cell in mine if cell.digest in course or cell.id in base_ids}

    counterparts = {cell: _counterpart(cell, new, cell in from_base) for cell in mine}
    replacing: dict[Cell, Cell] = {}
    for cell in sorted(work, key=lambda cell: cell not in from_base):
        other = counterparts[cell]
        if other and _can_replace(cell, other, other.digest in base_digests):
            replacing.setdefault(other, cell)
    others = [cell for cell in work if cell not in replacing.values()]
    before, after, unplaced = _place(others, mine, from_base, counterparts, replacing)

    def as_added(cells: list[Cell]) -> list[dict]:
        """An id of the course's would make the cell pass for the course's at the next upgrade."""
        taken = base_ids | {cell.id for cell in new} | {""}
        return [c.saved | ({"id": f"own-{c.digest}"} if c.id in taken else {}) for c in cells]

    merged, notes = [_note(notice)], {cell.source for cell in mine if _is_note(cell)}
    for cell in new:
        merged += as_added(before[cell])
        is_reworded = cell.digest not in base_digests or _new_wording(cell) in notes
        if cell in replacing and is_reworded:
            merged.append(_note(_new_wording(cell)))
        own = {"id": cell.id, "metadata": cell.saved.get("metadata", {})}
        merged.append(replacing[cell].saved | own if cell in replacing else cell.saved)
        merged += as_added(after[cell])
    if unplaced:
        merged += [_note("## " + _("Your cells from the previous version")), *as_added(unplaced)]
    return _with_cells(content, merged)


def _counterpart(cell: Cell, new: list[Cell], is_from_base: bool) -> Cell | None:
    """The new version's cell for the same exercise, or else what became of this cell."""
    alike = [other for other in new if other.kind == cell.kind]
    names = answered(cell.code) | checked(cell.code)
    found = itertools.chain(
        (other for other in alike if other.id == cell.id != "" and other.digest == cell.digest),
        (other for other in alike if answered(other.code) & checked(other.code) & names),
        (other for other in alike if other.digest == cell.digest or other.id == cell.id != ""),
        (other for other in alike if answered(other.code) & names and _is_stub(other)),
    )
    if exact := next(found, None):
        return exact
    if not (is_from_base and alike):
        return None
    nearest = max(alike, key=lambda other: _similarity(cell, other))
    return nearest if _similarity(cell, nearest) >= LEAST_SIMILARITY else None


def _can_replace(cell: Cell, other: Cell, other_is_unchanged: bool) -> bool:
    """Whether the student's cell does all that the course's does. If not, both are kept."""
    if other_is_unchanged and cell.id == other.id != "":
        return True
    is_exercise = bool(checked(other.code)) or _is_stub(other)
    return is_exercise and all(
        names(cell.code) >= names(other.code) for names in (answered, checked)
    )


def _place(
    work: list[Cell],
    mine: list[Cell],
    from_base: set[Cell],
    counterparts: dict[Cell, Cell | None],
    replacing: dict[Cell, Cell],
) -> tuple[dict[Cell, list[Cell]], dict[Cell, list[Cell]], list[Cell]]:
    """The cells that go before and after each cell of the new version, and those with no place."""
    before, after, unplaced = defaultdict(list), defaultdict(list), []
    added = {cell for cell in work if not counterparts[cell]} - from_base
    landmarks = [i for i, cell in enumerate(mine) if cell not in added]
    for cell in work:
        index = mine.index(cell)
        above = [counterparts[mine[i]] for i in landmarks if i <= index][-1:]
        below = [counterparts[mine[i]] for i in landmarks if i >= index][:1]
        users = [other for other, answer in replacing.items() if _uses(answer, cell)]
        if places := [*filter(None, above)]:
            after[places[0]].append(cell)
        elif places := [*users, *filter(None, below)]:
            before[places[0]].append(cell)
        else:
            unplaced.append(cell)
    return before, after, unplaced


def _is_stub(cell: Cell) -> bool:
    return bool(answered(cell.code)) and "NotImplementedError" in cell.code


def _uses(answer: Cell, cell: Cell) -> bool:
    """Whether an answer mentions something that the cell defines or imports."""
    return any(re.search(rf"\b{name}\b", answer.code) for name in defined(cell.code) if name[1:])


def _similarity(a: Cell, b: Cell) -> float:
    """The share of five-character pieces that two cells have in common, in any language."""
    first, second = _pieces(a.source), _pieces(b.source)
    return 2 * len(first & second) / (len(first) + len(second))


@lru_cache(maxsize=512)
def _pieces(text: str) -> set[str]:
    return {text[start : start + 5] for start in range(len(text))}


def _new_wording(stub: Cell) -> str:
    summary = _("The cell below is yours. The course's version of it has changed: see it here.")
    return f"<details><summary>{summary}</summary>\n\n````python\n{stub.source}\n````\n\n</details>"


def _note(text: str) -> dict:
    """A text cell of ours. The next upgrade drops it, unless the student has written in it."""
    metadata = {"upgrade_note": notebooks.digest(text)}
    return {"cell_type": "markdown", "id": "note", "metadata": metadata, "source": text}


def _is_note(cell: Cell) -> bool:
    return cell.saved.get("metadata", {}).get("upgrade_note") == notebooks.digest(cell.source)


def _with_cells(content: bytes, cells: list[dict]) -> bytes:
    """A valid notebook, in which every cell has an id of its own."""
    ids: set[str] = set()
    for index, cell in enumerate(cells):
        if not cell.get("id") or cell["id"] in ids:
            cells[index] = cell = cell | {"id": notebooks.digest([index, cell])}
        ids.add(cell["id"])
    notebook = json.loads(content)
    notebook |= {"cells": cells, "nbformat_minor": max(5, notebook.get("nbformat_minor", 0))}
    return json.dumps(notebook, indent=1).encode() + b"\n"
