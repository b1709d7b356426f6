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
