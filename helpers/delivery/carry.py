"""Carrying a student's answers and added cells into a new version of a notebook.

The *base* is the delivered version that the student started from. A cell that differs from the
base is their work. It goes where its counterpart is in the new version, or next to a neighbour.
Code that would break the new version there is set aside: it stays, as a raw cell.
"""

import itertools
import json
from collections import defaultdict
from functools import lru_cache

from helpers.delivery import notebooks
from helpers.delivery.answers import answered, checked, definitions, names, needed_by
from helpers.delivery.notebooks import MAY_FAIL, Cell, Outline
from helpers.messages import _

LEAST_SIMILARITY = 0.6
STAMP = "logit_lessons"
_CODE: dict = {"cell_type": "code", "outputs": [], "execution_count": None}

Neighbours = dict[Cell | None, list[Cell]]  # by cell of the new version; None is the end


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
    if base is None or is_rearranged(mine, versions[base]):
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


def is_rearranged(mine: list[Cell], base: Outline) -> bool:
    """Whether text cells were cut or tags changed, as by an instructor. A merge would undo that."""
    texts = sum(cell.kind != "code" and not _is_note(cell) for cell in mine)
    tags = {cell.id: cell.tags for cell in mine if cell.id}
    is_retagged = any(tags.get(cell.id, cell.tags) != cell.tags for cell in base)
    return is_retagged or texts < sum(not cell.is_code for cell in base)


def work_of(content: bytes) -> list[str]:
    """What two merges are compared by: the cells' text, without the notes that we add."""
    return [cell.source for cell in notebooks.cells(content) or [] if not _is_note(cell)]


def count_set_aside(content: bytes) -> int:
    return sum(bool(_reason_set_aside(cell)) for cell in notebooks.cells(content) or [])


def merge(mine: list[Cell], base: Outline, content: bytes, notice: str) -> bytes:
    """The new version `content` with the student's work in it, and the notice on top."""
    new, mine = notebooks.cells(content, with_blank=True) or [], _reopened(mine)
    unchanged = {cell.digest for cell in base} | {cell.digest for cell in new if cell.is_blank}
    unchanged |= _only_retagged(new, base)
    course, base_ids = unchanged | {cell.digest for cell in new}, {cell.id for cell in base} - {""}
    work = [cell for cell in mine if cell.digest not in course and not _is_note(cell)]
    from_base = {cell for cell in mine if cell.digest in course or cell.id in base_ids}

    counterparts = {cell: _counterpart(cell, new, cell in from_base) for cell in mine}
    replacing: dict[Cell, Cell] = {}
    for cell in sorted(work, key=lambda cell: cell not in from_base):
        other = counterparts[cell]
        if other and _can_replace(cell, other, other.digest in unchanged):
            replacing.setdefault(other, cell)
    others = [cell for cell in work if cell not in replacing.values()]
    before, after = _place(others, mine, from_base, counterparts, replacing)

    notes = {cell.source for cell in mine if _is_note(cell)}
    merged, taken_ids = _Merged(mine, new), base_ids | {cell.id for cell in new} | {""}

    def add_own(cells: list[Cell], below: list[Cell]) -> None:
        for cell in cells:
            is_outdated = cell in from_base
            # What has not changed has already run below a cell that the student added.
            at_risk = [other for other in below if is_outdated or other.digest not in unchanged]
            if reason := merged.objection(cell, at_risk, is_outdated=is_outdated):
                merged.set_aside(cell, reason)
                continue
            # An id of the course's would make the cell pass for the course's at the next upgrade.
            own = {"id": f"own-{cell.digest}"} if cell.id in taken_ids else {}
            merged.add(_allowed_to_fail(cell.saved | own))

    def add_answer(answer: Cell, cell: Cell, below: list[Cell]) -> None:
        merged.add_copies_for(answer, [*others, *replacing.values()])
        # What has not changed has already run with this answer.
        at_risk = [other for other in below if not {other.digest, cell.digest} <= unchanged]
        if reason := merged.objection(answer, at_risk, replaced=cell):
            merged.add(cell.saved)
            merged.set_aside(answer, reason)
            return
        if cell.digest not in unchanged or _new_wording(cell) in notes:
            merged.add(_note(_new_wording(cell)))
        merged.add(_allowed_to_fail(answer.saved | {"id": cell.id, "metadata": cell.metadata}))

    merged.add(_note(notice))
    for index, cell in enumerate(new):
        below = [other for other in new[index + 1 :] if other not in replacing]
        add_own(before[cell], [cell, *below])
        if cell in replacing:
            add_answer(replacing[cell], cell, below)
        else:
            merged.add(cell.saved)
        add_own(after[cell], below)
    if unplaced := before[None]:
        merged.add(_note("## " + _("Your cells from the previous version")))
        add_own(unplaced, [])
    return _with_cells(content, [cell.saved for cell in merged.cells])


class _Merged:
    """The merged notebook as it grows from the top, and the names that Run All will define."""

    def __init__(self, mine: list[Cell], new: list[Cell]) -> None:
        self.old = {name: how for cell in mine for name, how in names(cell.code).defined.items()}
        self.exercises = _exercises(new)
        self.cells: list[Cell] = []
        self.defined: dict[str, str] = {}

    def add(self, saved: dict) -> None:
        self.cells.append(Cell(saved))
        self.defined |= names(self.cells[-1].code).defined

    def set_aside(self, cell: Cell, reason: str) -> None:
        self.add(_note(reason))
        self.add({"cell_type": "raw", "metadata": {"set_aside": reason}, "source": cell.source})

    def add_copies_for(self, answer: Cell, work: list[Cell]) -> None:
        """Add the student's functions that the answer uses and that stand further down."""
        theirs = [source for cell in work for source in definitions(cell.code)]
        missing = needed_by([answer.code], theirs) - self.defined.keys()
        if copies := [source for source in theirs if missing & names(source).defined.keys()]:
            reason = "# " + _("A copy of your code from further down, which the next cell uses.")
            self.add(_allowed_to_fail(_note("\n\n".join([reason, *copies])) | _CODE))

    def objection(
        self, cell: Cell, below: list[Cell], replaced: Cell | None = None, is_outdated: bool = False
    ) -> str:
        """Why the student's cell must not run next, if there is a reason.

        An outdated cell is the course's old code, which is right only for the old definitions.
        """
        if reason := _reason_set_aside(cell):
            return reason
        if checked(cell.code) and checked(cell.code).isdisjoint(self.exercises):
            return _("Your cell below is kept as text: its question is no longer in this lesson.")

        inputs = names(cell.code).needed & self.old.keys()
        redefined = {name for name in inputs if self.defined.get(name) != self.old[name]}
        if lost := redefined if is_outdated else inputs - self.defined.keys():
            text = _("Your cell below is kept as text: it needs {names} from the old version.")
            return text.format(names=_as_code(lost))

        expected = self.defined | (names(replaced.code).defined if replaced else {})
        actual = self.defined | names(cell.code).defined
        above = [other.code for other in self.cells]
        needed = needed_by([other.code for other in below], above) - self.exercises
        if changed := {name for name in needed if actual.get(name) != expected.get(name)}:
            text = _("Your cell below is kept as text: it would change {names} for later cells.")
            return text.format(names=_as_code(changed))
        return ""


def _only_retagged(new: list[Cell], base: Outline) -> set[str]:
    """The digests of the new cells that differ from the base's in nothing but their tags."""
    old, taggings = {cell.digest for cell in base}, {tuple(cell.tags) for cell in base}
    changes = [{"metadata": {"tags": tags}} for tags in taggings]
    return {c.digest for c in new for change in changes if Cell(c.saved | change).digest in old}


def _exercises(cells: list[Cell]) -> set[str]:
    return {name for cell in cells for name in checked(cell.code)}


def _as_code(found: set[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(found))


def _allowed_to_fail(saved: dict) -> dict:
    """Names do not foretell every error. With this tag, Run All goes on after one."""
    metadata = saved.get("metadata", {})
    if saved["cell_type"] != "code" or MAY_FAIL in metadata.get("tags", []):
        return saved
    tagged = {"tags": [*metadata.get("tags", []), MAY_FAIL], "tag_added_by_upgrade": MAY_FAIL}
    return saved | {"metadata": metadata | tagged}


def _reason_set_aside(cell: Cell) -> str:
    return cell.metadata.get("set_aside", "") if cell.kind == "raw" else ""


def _reopened(mine: list[Cell]) -> list[Cell]:
    """Without the reasons for setting cells aside, and with answers to lost questions as code."""
    reasons, exercises = set(map(_reason_set_aside, mine)), _exercises(mine)

    def reopen(cell: Cell) -> Cell:
        if not (_reason_set_aside(cell) and checked(cell.source) - exercises):
            return cell
        return Cell(cell.saved | _CODE | {"metadata": {}})

    return [reopen(cell) for cell in mine if cell.source not in reasons]


def _counterpart(cell: Cell, new: list[Cell], is_from_base: bool) -> Cell | None:
    """The new version's cell for the same exercise, or else what became of this cell."""
    alike = [other for other in new if other.kind == cell.kind]
    tasks = answered(cell.code) | checked(cell.code)
    found = itertools.chain(
        (other for other in alike if other.id == cell.id != "" and other.digest == cell.digest),
        (other for other in alike if answered(other.code) & checked(other.code) & tasks),
        (other for other in alike if other.digest == cell.digest or other.id == cell.id != ""),
        (other for other in alike if answered(other.code) & tasks and _is_stub(other)),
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
        tasks(cell.code) >= tasks(other.code) for tasks in (answered, checked)
    )


def _place(
    work: list[Cell],
    mine: list[Cell],
    from_base: set[Cell],
    counterparts: dict[Cell, Cell | None],
    replacing: dict[Cell, Cell],
) -> tuple[Neighbours, Neighbours]:
    """The cells that go before and after each cell of the new version."""
    before: Neighbours = defaultdict(list)
    after: Neighbours = defaultdict(list)
    # Text that was typed over the course's follows its neighbours, like a cell that was added.
    added = {c for c in work if not counterparts[c] and not (c.code and c in from_base)}

    def first_landmark(cells: list[Cell]) -> Cell | None:
        return next((counterparts[cell] for cell in cells if cell not in added), None)

    for cell in work:
        index = mine.index(cell)
        if above := first_landmark(mine[index::-1]):
            after[above].append(cell)
        else:
            users = (other for other, answer in replacing.items() if _uses(answer, cell))
            before[next(users, first_landmark(mine[index:]))].append(cell)
    return before, after


def _is_stub(cell: Cell) -> bool:
    return bool(answered(cell.code)) and "NotImplementedError" in cell.code


def _uses(answer: Cell, cell: Cell) -> bool:
    """Whether an answer mentions something that the cell defines or imports."""
    return not needed_by([answer.code], []).isdisjoint(names(cell.code).defined)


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
    """A cell of ours. The next upgrade drops it, unless the student has written in it."""
    metadata = {"upgrade_note": notebooks.digest(text)}
    return {"cell_type": "markdown", "id": "note", "metadata": metadata, "source": text}


def _is_note(cell: Cell) -> bool:
    return cell.metadata.get("upgrade_note") == notebooks.digest(cell.source)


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
