"""Carries a figure's requests and replies between the page and a Jupyter kernel."""

import uuid
from typing import Any

import anywidget
import traitlets
from PIL import Image

from helpers.live.handler import PAGE, Handler, script
from helpers.live.session import Session


class FigureWidget(anywidget.AnyWidget):
    _esm = script()
    _css = (PAGE / "figure.css").read_text(encoding="utf-8")
    parts = traitlets.Dict().tag(sync=True)
    opening = traitlets.Dict().tag(sync=True)

    def __init__(self, session: Session, frame: Image.Image, captioned: bool = False) -> None:
        self.session, self.handler = session, Handler(session)
        parts = self.handler.parts() | {"id": uuid.uuid4().hex, "captioned": captioned}
        super().__init__(model_id=parts["id"], parts=parts, opening=self.handler.opening(frame))
        self.on_msg(self._receive)

    def close(self) -> None:
        self.on_msg(self._receive, remove=True)
        self.layout.close()
        super().close()

    def _receive(self, _widget: Any, request: dict[str, Any], _buffers: Any) -> None:
        self.send(*self.handler.answer(request))
