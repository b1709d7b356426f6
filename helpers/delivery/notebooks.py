"""Reading a notebook's cells, and telling its versions apart. Outputs never count."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

from helpers import notes
from helpers.messages import languages

DAMAGED = "damaged"
MAY_FAIL = "raises-exception"  # Jupyter's tag for a cell whose error does not stop Run All


class Cell:
    def __init__(self, saved: dict[str, Any]) -> None:
        self.saved = saved  # the cell as it is in the file
        self.id = str(saved.get("id", ""))
        self.kind: str = saved["cell_type"]
        self.source = "".join(saved["source"])
        self.code = self.source if self.kind == "code" else ""
        self.is_blank = not self.source.strip()
        self.metadata: dict[str, Any] = saved.get("metadata", {})
        added = self.metadata.get("tag_added_by_upgrade")
        self.tags: list[str] = [tag for tag in self.metadata.get("tags", []) if tag != added]
        pictures = {  # those pasted into a text cell
            name: sorted("".join(data) for data in formats.values())
            for name, formats in sorted((saved.get("attachments") or {}).items())
        }
        # Records hold digests of this, so it must never change.
        self.content = [self.kind, self.source, self.tags, *([pictures] if pictures else [])]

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


def cells(content: bytes, with_blank: bool = False) -> list[Cell] | None:
    """None if this is not a notebook."""
    try:
        found = [Cell(saved) for saved in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return [it for it in found if with_blank or not it.is_blank]


def language(contents: Iterable[bytes]) -> str:
    """The one that most of these notebooks choose, or else English."""
    calls = (re.search(rb"""set_language\(\\?["'](\w+)""", content) for content in contents)
    return max(languages(), key=[call[1].decode() for call in calls if call].count)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def fingerprint(content: bytes, name: str) -> str:
    """Names a version of a file. Running and saving a notebook leaves it the same."""
    if not name.endswith(".ipynb"):
        return hashlib.sha256(content).hexdigest()[:20]
    found = cells(content)
    return DAMAGED if found is None else digest([cell.content for cell in found])


def outline(found: Iterable[Cell]) -> Outline:
    return [CellSummary(cell.id, cell.digest, cell.kind == "code", cell.tags) for cell in found]


def read_outlines(saved: dict[str, list]) -> dict[str, Outline]:
    return {version: [CellSummary(*cell) for cell in found] for version, found in saved.items()}


@cache
def released(lesson: str = "??") -> dict[str, Outline]:
    """A lesson's released notebooks by version, for copies that have no record of their cells."""
    paths = notes.FOLDER.glob(f"lesson{lesson}/released.json")
    return read_outlines({v: c for path in paths for v, c in json.loads(path.read_bytes()).items()})
