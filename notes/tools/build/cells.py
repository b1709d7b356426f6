"""Reads a lesson's Markdown as cells."""

import hashlib
import re
from pathlib import Path
from typing import Any

import nbformat

from . import tasks

FRONT_MATTER = re.compile(r"\A---\nnotebook: (\d\d_\w+)\n---\n+")
TERMS = re.compile(r"^<!-- terms\n(.*?)^-->\n?", re.MULTILINE | re.DOTALL)
# A line that tells the build what to tag, or where to put something that it writes.
MARKER = re.compile(r"^(<!-- (?:short: .+|/short|route|glossary) -->)$", re.MULTILINE)
# A link finds a cell by its id, so each heading starts one.
FORMAT = {"extension": ".md", "format_name": "markdown", "split_at_heading": True}


def read(path: Path) -> list[Any]:
    """A cell keeps its id while it keeps its text."""
    import jupytext

    text = TERMS.sub("", FRONT_MATTER.sub("", path.read_text(encoding="utf-8")))
    pieces = MARKER.split(text)
    cells: list[Any] = []
    seen: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        cells += jupytext.reads(piece + "\n", fmt=FORMAT).cells
    for cell in cells:
        cell.source = tasks.fill_in_starters(cell.source, path)
        # The count of earlier copies keeps the ids of identical cells distinct.
        cell.id = digest(f"{seen.count(cell.source)} {cell.source}")
        seen.append(cell.source)
        cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k == "tags"})
    return cells


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def generated(source: str, tag: str) -> Any:
    """A text cell that the build writes."""
    return nbformat.v4.new_markdown_cell(source, id=digest(source), metadata={"tags": [tag]})


def tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])
