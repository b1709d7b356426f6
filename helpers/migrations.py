"""Brings what users stored with an earlier release up to today's form."""

import json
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


def folder_record(saved: dict[str, Any]) -> dict[str, Any]:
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
    missing = {
        "language": "",
        "is_edition": False,
        "installed": newest,
        "offered": {},
        "outlines": {},
    }
    return missing | saved | {"delivered": delivered}


def first_release_cell(content: list) -> list:
    """What the first release's fingerprints took of a cell: kind, source and tags, no pictures."""
    return content[:3]
