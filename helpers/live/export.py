"""A figure as a file: pictures for slides, a run as a GIF, and the still that a notebook keeps."""

import base64
import html
import io
from typing import Any

from PIL import Image

from helpers.live.session import Session
from helpers.messages import _

PICTURE_FORMATS = ("png", "svg", "pdf")
MAX_GIF_FRAMES = 120
# The second rule hides JupyterLab's "model not found" where a saved widget's kernel has gone.
CAPTION_CSS = (
    ".logit-still { max-width: 880px; font-size: 13px; } "
    ".jp-OutputArea-child:has(> * > .logit-still) + * > .jupyter-widgets { display: none; }"
)


def encode(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture(session: Session, kind: str) -> bytes:
    file = io.BytesIO()
    with session.exporting():
        session.plan.figure.savefig(file, format=kind, dpi=200)
    return file.getvalue()


def still(frame: Image.Image, description: str) -> dict[str, str]:
    """The frame as a notebook stores it. Not every kernel turns bytes into base64 by itself."""
    png = base64.b64encode(encode(frame, "png", compress_level=1)).decode()
    return {"image/png": png, "text/plain": description}


def options(still: dict[str, str]) -> dict[str, Any]:
    """IPython's arguments for displaying a still, with its description as alternative text."""
    return {"raw": True, "metadata": {"image/png": {"alt": still.get("text/plain", "")}}}


def caption(description: str) -> dict[str, str]:
    """The output under a live figure's still picture, for a reader without a running kernel."""
    advice = _("This is a still picture. To move it, open the notebook and run all its cells.")
    text = f"<b>{html.escape(advice)}</b> {html.escape(description)}"
    return {
        "text/html": f'<p class="logit-still">{text}</p><style>{CAPTION_CSS}</style>',
        "text/plain": advice,
    }


class Recording:
    """The frames of a run. A long run keeps every second frame, then every fourth, and so on."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._frames: list[Image.Image] = []
        self._seen, self._stride = 0, 1

    def capture(self) -> None:
        if self._seen % self._stride == 0:
            self._frames.append(self._frame())
        self._seen += 1
        if len(self._frames) > MAX_GIF_FRAMES:
            self._frames, self._stride = self._frames[::2], self._stride * 2

    def gif(self) -> bytes:
        assert self._session.plan.play is not None
        first, *rest = *self._frames, self._frame()
        milliseconds = max(60, round(1000 * self._session.plan.play.seconds))
        pauses = [milliseconds] * len(rest) + [1500]
        return encode(
            first, "gif", save_all=True, append_images=rest, duration=pauses, loop=0, optimize=False
        )

    def _frame(self) -> Image.Image:
        with self._session.exporting():
            frame = self._session.paint(self._session.width)
        return frame.quantize(method=Image.Quantize.MAXCOVERAGE)
