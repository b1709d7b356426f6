"""Reading a notebook's cells, and telling its versions apart. Outputs never count."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from helpers import notes

DAMAGED = "damaged"


@dataclass(eq=False)
class Cell:
    id: str
    kind: str
    source: str
    tags: list[str]
    pictures: dict[str, list[str]]  # those pasted into a text cell
    saved: dict[str, Any]  # the cell as it is in the file

    @property
    def code(self) -> str:
        return self.source if self.kind == "code" else ""

    @property
    def content(self) -> list:
        # Without pictures, this is what the first release's fingerprints were made of.
        return [self.kind, self.source, self.tags, *([self.pictures] if self.pictures else [])]

    @cached_property
    def digest(self) -> str:
        return digest(self.content)[:10]


class CellSummary(NamedTuple):
    """Enough to recognise a delivered cell later, when its version of the course is gone."""

    id: str
    digest: str
    is_code: bool
    tags: list[str]


Outline = list[CellSummary]


def cells(content: bytes) -> list[Cell] | None:
    """The cells that are not blank, or None if this is not a notebook."""
    try:
        found = [_cell(saved) for saved in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return [cell for cell in found if cell.source.strip()]


def _cell(saved: dict[str, Any]) -> Cell:
    pictures = {
        name: sorted("".join(data) for data in formats.values())
        for name, formats in sorted((saved.get("attachments") or {}).items())
    }
    source, tags = "".join(saved["source"]), list(saved.get("metadata", {}).get("tags", []))
    return Cell(str(saved.get("id", "")), saved["cell_type"], source, tags, pictures, saved)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def fingerprint(content: bytes, name: str) -> str:
    """Names a version of a file. Running and saving a notebook leaves it the same."""
    if not name.endswith(".ipynb"):
        return hashlib.sha256(content).hexdigest()[:20]
    found = cells(content)
    return DAMAGED if found is None else digest([cell.content for cell in found])


def fingerprint_without_pictures(found: list[Cell]) -> str:
    """As the first release recorded it."""
    return digest([[cell.kind, cell.source, cell.tags] for cell in found])


def outline(found: Iterable[Cell]) -> Outline:
    return [CellSummary(cell.id, cell.digest, cell.kind == "code", cell.tags) for cell in found]


def read_outlines(saved: dict[str, list]) -> dict[str, Outline]:
    return {version: [CellSummary(*cell) for cell in found] for version, found in saved.items()}


@cache
def released(lesson: str = "??") -> dict[str, Outline]:
    """A lesson's released notebooks by version, for copies that have no record of their cells."""
    paths = notes.FOLDER.glob(f"lesson{lesson}/released.json")
    return read_outlines({v: c for path in paths for v, c in json.loads(path.read_bytes()).items()})


def first_release() -> dict[str, dict[str, Outline]]:
    return {"": released()}
