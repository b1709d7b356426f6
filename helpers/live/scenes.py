"""A figure's state as a small JSON file, and back."""

import dataclasses
import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from helpers import migrations
from helpers.live.controls import Button
from helpers.live.plan import FigureError, Plan
from helpers.messages import _

FORMAT, VERSION = "logit-lessons scene", 1
MAX_BYTES = 5_000_000
FOLDERS = (".", "scenes")  # where scene files lie, from the notebook


def fingerprint(data: Any) -> str | None:
    """Tells one `data=` from another. None stands for the figure's own data."""
    if data is None:
        return None
    X, y = (data.X, data.y) if hasattr(data, "X") else data
    labels = json.dumps(np.ravel(y).tolist(), default=str).encode()
    return hashlib.sha256(np.asarray(X, dtype="<f8").tobytes() + labels).hexdigest()[:16]


def write(name: str, data: str | None, state: Any) -> bytes:
    scene = {"format": FORMAT, "version": VERSION, "figure": name, "data": data}
    text = json.dumps(scene | {"state": vars(state)}, default=lambda array: array.tolist())
    return text.encode() + b"\n"


def files_beside(notebooks: Path) -> list[Path]:
    """The files that may be scenes, without the `.new` copies that an update leaves."""
    paths = (path for folder in FOLDERS for path in (notebooks / folder).glob("[!.]*.json"))
    return sorted(path for path in paths if not re.search(r"\.new\d*$", path.stem))


def content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def read(content: bytes, name: str, data: str | None, plan: Plan) -> Any:
    """The state in a scene file.

    An own figure's name ends in a digest of its code. A scene with another digest, or with none
    as in older files, opens if it fits.
    """
    if len(content) > MAX_BYTES:
        raise FigureError(_("This is not a scene: the file is larger than 5 MB."))
    try:
        scene = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise FigureError(_("This scene file is damaged: it is not valid JSON.")) from error
    if not isinstance(scene, dict) or scene.get("format") != FORMAT:
        raise FigureError(_("This file is not a Logit Lessons scene."))
    if scene.get("version") != VERSION:
        text = _("This scene has format version {version}. Upgrade Logit Lessons to open it.")
        raise FigureError(text.format(version=scene.get("version")))
    other, text = scene.get("figure"), _("This scene belongs to the figure {other}, not to {name}.")
    if other == name:
        return _state(scene, name, data, plan)
    if str(other).partition("-")[0] == name.partition("-")[0]:
        with suppress(FigureError):
            return _state(scene, name, data, plan)
    raise FigureError(text.format(other=other, name=name))


def _state(scene: dict[str, Any], name: str, data: str | None, plan: Plan) -> Any:
    """The plan's scenes give the type of each field, never a value."""
    if scene.get("data") != data:
        raise FigureError(_("This scene was saved with other data. Pass the same `data=`."))
    if not isinstance(scene.get("state"), dict) or not scene["state"]:
        raise _damaged("state")
    example = next(iter(plan.scenes.values())).state
    stored = {**(plan.defaults or migrations.added_scene_fields(name)), **scene["state"]}
    for key in (key for key in vars(example) if key not in stored):
        raise FigureError(_("This scene file is damaged: it has no {key!r}.").format(key=key))
    state = type(example)(**{key: _value(key, value, example) for key, value in stored.items()})
    for control in plan.controls:
        if not isinstance(control, Button) and not control.allows(getattr(state, control.field)):
            raise _damaged(control.field)
    return state


def _damaged(key: str) -> FigureError:
    return FigureError(_("This scene file is damaged: its {key!r} is not valid.").format(key=key))


def _value(key: str, value: Any, example: Any) -> Any:
    """A stored value, provided that it is of the same kind as the example state's."""
    try:
        model, array = np.asarray(vars(example)[key]), np.asarray(value)
    except (KeyError, ValueError) as error:
        raise _damaged(key) from error
    if array.shape == (0,) and model.ndim:
        return np.empty((0, *model.shape[1:]), model.dtype)
    declared = {field.name: field.type for field in dataclasses.fields(example)}[key]
    kinds = "if" if model.dtype.kind == "f" or declared is float else model.dtype.kind
    is_finite = array.dtype.kind != "f" or np.isfinite(array).all()
    if array.ndim != model.ndim or array.dtype.kind not in kinds or not is_finite:
        raise _damaged(key)
    return array.astype(model.dtype) if model.ndim else value
