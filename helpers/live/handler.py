"""Python's side of a live figure: a batch of input comes in, one frame goes out. No Jupyter.

The page sends its next batch only after the answer to the last, and it asks for each step of an
animation. So input cannot pile up, and a figure that nobody touches does nothing.
"""

import base64
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from helpers.live import export, scenes
from helpers.live.controls import Button, Slider
from helpers.live.plan import FigureError
from helpers.live.session import Session
from helpers.messages import _, translations

PAGE = Path(__file__).parent / "page"
MAX_MOVING_WIDTH, MAX_SHARP_WIDTH = 1100, 3840


def script() -> str:
    """The page's side, as one JavaScript module."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(PAGE.glob("*.js")))


class Handler:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._recording: export.Recording | None = None
        self._download: tuple[str, bytes] | None = None

    def parts(self) -> dict[str, Any]:
        """All that the page needs in order to build the figure's controls."""
        session, plan = self.session, self.session.plan
        return {
            "name": session.name,
            "description": plan.description,
            "note": plan.note,
            "width": session.width,
            "aspect": plan.figure.get_figwidth() / plan.figure.get_figheight(),
            "controls": [control.describe() for control in plan.controls],
            "drags": [drag.describe() for drag in plan.drags],
            "scenes": [[name, scene.label] for name, scene in plan.scenes.items()],
            "plays": plan.play is not None,
            "seconds": plan.play.seconds if plan.play else 0,
            "sceneBytes": scenes.MAX_BYTES,
            "translations": translations(PAGE),
        }

    def opening(self, frame: Image.Image) -> dict[str, Any]:
        """What the page shows until its first request is answered."""
        return self._status() | {"picture": _jpeg(frame)}

    def answer(self, request: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
        reply: dict[str, Any] = {"view": request["view"], "sharp": not request["events"]}
        reply["serial"] = request.get("serial", 0)
        buffers = []
        with self.session.plan.style():
            try:
                self._apply(request["events"])
            except (Exception, KeyboardInterrupt) as error:
                reply["error"] = _explain(error)
                self._recording = None
            try:
                buffers.append(self._frame(request["width"], reply["sharp"]))
                reply |= self._status()
            except (Exception, KeyboardInterrupt) as error:
                reply["error"] = _explain(error)
        if self._download and buffers:
            (reply["download"], content), self._download = self._download, None
            buffers.append(content)
        return reply, buffers

    def _apply(self, events: list[dict[str, Any]]) -> None:
        session = self.session
        for event in events:
            with session.changing():
                match event:
                    case {"type": "set", "control": control, "position": position}:
                        session.set(control, position)
                    case {"type": "move", "drag": drag, "index": index, "at": at}:
                        for place in [*event.get("via", []), at]:  # a pen's skipped points
                            session.move(drag, index, place, event.get("first", False))
                    case {"type": "add", "drag": drag, "at": at}:
                        session.add(drag, at)
                    case {"type": "remove", "drag": drag, "index": index}:
                        session.remove(drag, index)
                    case {"type": "scene", "name": name}:
                        session.open(name)
                    case {"type": "load", "content": content}:
                        session.load(base64.b64decode(content))
                    case {"type": "reset" | "rewind" | "start" | "step" as action}:
                        getattr(session, action)()
            self._save(event)

    def _save(self, event: dict[str, Any]) -> None:
        session = self.session
        match event:
            case {"type": "save", "format": "json"}:
                self._download = f"{session.name}.json", session.scene_file()
            case {"type": "save", "format": kind} if kind in export.PICTURE_FORMATS:
                self._download = f"{session.name}.{kind}", export.picture(session, kind)
            case {"type": "start", "record": True}:
                self._recording = export.Recording(session)
        if self._recording and event["type"] in ("start", "step"):
            self._recording.capture()
        if self._recording and (event["type"] == "pause" or session.progress >= 1):
            self._download, self._recording = (f"{session.name}.gif", self._recording.gif()), None

    def _frame(self, width: float, sharp: bool) -> bytes:
        widest = MAX_SHARP_WIDTH if sharp else MAX_MOVING_WIDTH
        frame = self.session.paint(int(np.clip(width, self.session.width, widest)))
        return export.encode(frame, "png", compress_level=1) if sharp else _jpeg(frame)

    def _status(self) -> dict[str, Any]:
        session, plan = self.session, self.session.plan
        return {
            "controls": [_setting(control, session.state) for control in plan.controls],
            "handles": [session.handles(i).round(4).tolist() for i in range(len(plan.drags))],
            "readout": list(session.readout.values.items()),
            "verdict": session.readout.verdict,
            "progress": session.progress,
            "scene": session.unchanged_scene,
        }


def _jpeg(frame: Image.Image) -> bytes:
    return export.encode(frame, "jpeg", quality=80)


def _explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return _("Interrupted. The unfinished change was undone.")
    return str(error) if isinstance(error, FigureError) else f"{type(error).__name__}: {error}"


def _setting(control: Any, state: Any) -> dict[str, Any]:
    if isinstance(control, Button):
        return {}
    value = getattr(state, control.field)
    text = control.text(value) if isinstance(control, Slider) else ""
    return {"position": control.position_of(value), "text": text}
