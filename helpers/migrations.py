"""Brings what users stored with an earlier release up to today's form."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

from helpers import notes


def added_scene_fields(figure: str) -> dict[str, Any]:
    """The fields that a released scene file of this figure may lack, with the values it meant.

    A lesson keeps them by figure, in `figures/added_fields.json`. Each value makes the figure
    behave as it did before the field was added.
    """
    files = notes.FOLDER.glob("lesson[0-9][0-9]/figures/added_fields.json")
    lessons = (json.loads(file.read_bytes()) for file in files)
    return next((added[figure] for added in lessons if figure in added), {})


def folder_record(saved: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A working folder's record, from any release.

    The first form had only `origin` and `delivered`, and listed damaged files as versions.
    The second had no `language`. The cells of notebooks that no record describes are in each
    lesson's `released.json`.
    """
    delivered = {
        name: [version for version in known if not version.startswith("damaged")]
        for name, known in saved["delivered"].items()
    }
    newest = {name: known[-1] for name, known in delivered.items() if known}
    missing = {"is_edition": False, "installed": newest, "offered": {}, "outlines": {}}
    language = saved.get("language") or language_of_notebooks(folder)
    return missing | saved | {"delivered": delivered, "language": language}


def language_of_notebooks(folder: Path) -> str:
    """The language that most of them choose, or "" if none does."""
    paths = [p for p in folder.glob("*.ipynb") if ".new" not in p.stem and _is_readable(p)]
    calls = (re.search(rb"""set_language\(\\?["'](\w+)""", path.read_bytes()) for path in paths)
    chosen = Counter(call[1].decode() for call in calls if call)
    return max(chosen, key=chosen.__getitem__, default="")


def _is_readable(path: Path) -> bool:
    return path.is_file() and os.access(path, os.R_OK)


def first_release_cell(content: list) -> list:
    """What the first release's fingerprints took of a cell: kind, source and tags, no pictures."""
    return content[:3]
