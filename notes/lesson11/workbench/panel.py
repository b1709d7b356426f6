"""The kernel's end of the workbench's menus.

ipywidgets' own menus would typeset a column named $x$, and its upload button sends a file in one
message, although Jupyter closes the connection on any message over 10 MB.
"""

import copy
import math
import os
import time
import uuid
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import DisplayHandle, display

from helpers.datasets import limits, path_of
from helpers.datasets.errors import SettingError
from helpers.live import Choice, cells, export
from helpers.live.live_figure import WIDGET_VIEW
from helpers.live.session import Session
from helpers.live.widget import PAGE, FigureWidget
from helpers.messages import _
from helpers.plotting.axes import WIDTH

from ..figures.model_comparison import ComparisonFigure
from .bench import Bench

HERE = Path(__file__).parent
SLICE_SECONDS = 0.3  # of fitting, before the page gets a chance to say "stop"
OPENING_SECONDS = 3  # the same for the file that the cell opens


class Panel(anywidget.AnyWidget):
    """The page sends one request at a time, and waits for "done" before it sends the next.

    While it waits, it sends "ping" under the same id. Requests are handled in order, so the answer
    to a ping ends the wait only if the real answer was lost.

    A long comparison is done in slices: an answer with "more" makes the page send "step" or "stop".
    That needs neither threads nor interrupts, which the browser edition lacks.
    """

    _esm = "\n".join(path.read_text("utf-8") for path in (PAGE / "front_end.js", HERE / "panel.js"))
    _css = (HERE / "panel.css").read_text(encoding="utf-8")
    parts = traitlets.Dict().tag(sync=True)
    status = traitlets.Dict().tag(sync=True)

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        parts = _parts() | {"id": uuid.uuid4().hex}
        super().__init__(model_id=parts["id"], parts=parts)
        self.bench, self.box = Bench(), ipywidgets.VBox([self])
        self.figure: FigureWidget | None = None
        self._still: dict[str, Any] = {}
        self._still_output: DisplayHandle | None = None
        self._upload = bytearray()
        self._first_path = path
        self._work: Generator[None, None, None] | None = None  # the change in progress
        self.on_msg(self._receive)

    def display(self) -> None:
        cells.close_on_rerun(self.close)
        # The penguins are quick, and always finish here so that a built notebook has their picture.
        path, seconds = self._first_path, math.inf if self._first_path is None else OPENING_SECONDS
        self._change(
            lambda: self.bench.open_path(path_of("penguins") if path is None else path), seconds
        )
        if self._work:
            self.status = self.bench.menus() | {"unfinished": True}
        # A saved notebook keeps the picture and its caption. The widget hides them.
        self._still_output = display(self._still, display_id=True, **export.options(self._still))
        display(export.caption(""), raw=True)
        view = {"model_id": self.box.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: view}, raw=True)

    def close(self) -> None:
        if self.comm is not None:
            self._show_figure(None)
            self.on_msg(self._receive, remove=True)
            self.bench, self._upload, self._work = Bench(), bytearray(), None
            for widget in (self.box.layout, self.box, self.layout):
                widget.close()
        super().close()

    def _receive(self, _widget: Any, request: dict[str, Any], buffers: list) -> None:
        match request:
            case {"type": "piece", "start": start}:
                self._upload[start:] = buffers[0]
            case {"type": "uploaded", "name": name, "size": size}:
                self._change(lambda: self._open_upload(name, size))
            case {"type": "path", "path": path}:
                # Windows' "Copy as path" adds quotation marks.
                self._change(lambda: self.bench.open_path(path.strip().strip('"')))
            case {"type": "choose", "choices": choices}:
                self._change(lambda: self.bench.choose(choices))
            case {"type": "split"}:
                self._change(self._new_split)
            case {"type": "step"}:
                self._continue(SLICE_SECONDS)
            case {"type": "stop"} if self._work:
                with suppress(StopIteration):
                    self._work.throw(ValueError(_("Stopped. Change a menu, or press New split.")))
                self._work = None
            case {"type": "ping"}:  # these may have been lost too
                self.send_state("status")
                self.box.send_state("children")
        self.send({"done": request["id"], "more": self._work is not None})

    def _open_upload(self, name: str, size: int) -> None:
        content, self._upload = bytes(self._upload[:size]), bytearray()
        limits.check_bytes(size)
        if len(content) < size:
            raise ValueError(_("Part of the file did not arrive. Upload it again."))
        self.bench.open(name, content)

    def _new_split(self) -> None:
        self.bench.seed += 1
        self.bench.choose({})

    def _change(self, action: Callable[[], object], seconds: float | None = None) -> None:
        self._work = self._changing(action)
        self._continue(SLICE_SECONDS if seconds is None else seconds)

    def _continue(self, seconds: float) -> None:
        work, self._work, deadline = self._work, None, time.monotonic() + seconds
        for _fit in work or ():
            if time.monotonic() >= deadline:
                self._work = work
                return

    def _changing(self, action: Callable[[], object]) -> Generator[None, None, None]:
        """An error removes the figure, which would be of the old table. An interrupt undoes all."""
        before, summary, error = copy.copy(self.bench), "", ""
        try:
            self._report(0, _("Reading the table"))
            action()
            comparison = self.bench.comparison()
            for share, text in comparison.steps():
                self._report(share, text)
                yield
            self._report(1, _("Drawing the figure"))
            yield
            summary = " ".join(repr(comparison.table).splitlines())
            session = ComparisonFigure(comparison)._session
            self._keep_model(session)
            frame = session.paint(WIDTH)
            still = export.still(frame, session.plan.description)
            self._show_figure(FigureWidget(session, frame))
            self._still = still
        except KeyboardInterrupt:
            self.bench, summary = before, self.status.get("summary", "")
            error = _("Stopped. The last change was undone.")
        except Exception as fault:
            error = _explain(fault)
            self._show_figure(None)
            self._still = {"text/plain": error}
        self.status = self.bench.menus() | {"summary": summary, "error": error}
        self.send({"share": 1, "text": ""})
        if self._still_output:
            self._still_output.update(self._still, **export.options(self._still))

    def _keep_model(self, session: Session) -> None:
        """Show the same model as the old figure did, or the new winner in place of the old one."""
        if self.figure is None:
            return
        old, menu = self.figure.session, session.plan.controls[0]
        with session.changing():
            if old.scene and old.state.model == old.plan.scenes[old.scene].state.model:
                session.open(old.scene)
            elif isinstance(menu, Choice) and menu.allows(old.state.model):
                session.set(0, menu.position_of(old.state.model))

    def _report(self, share: float, text: str) -> None:
        self.send({"share": share, "text": text})

    def _show_figure(self, figure: FigureWidget | None) -> None:
        old, self.figure = self.figure, figure
        self.box.children = [self] if figure is None else [self, figure]
        if old:
            old.close()


def _explain(error: Exception) -> str:
    """Where the reader would advise an argument, name the menu that does the same."""
    if isinstance(error, SettingError):
        advice = {
            "decimal": _("Say which mark is the decimal one, in the “decimal” menu."),
            "encoding": _("If it is text in another encoding, pick that in the “encoding” menu."),
            "features": _("Tick the columns to use under “features”."),
            "header": _("If it has no column names, pick “no header” in the “names” menu."),
            "sheet": _("If the table is on another sheet, pick that in the “sheet” menu."),
        }
        return f"{error.cause} {advice[error.setting]}"
    is_ours = isinstance(error, ValueError | OSError)
    return str(error) if is_ours else f"{type(error).__name__}: {error}"


def _parts() -> dict[str, Any]:
    automatic = ["", _("automatic")]
    encodings = ["UTF-8", "UTF-16", "GBK", "GB18030", "Windows-1252"]
    return {
        "mostBytes": limits.MOST_BYTES,
        "options": {
            "task": [automatic, ["classification", _("a class")], ["regression", _("a number")]],
            "decimal": [automatic, [".", _("point: 1.5")], [",", _("comma: 1,5")]],
            "header": [["", _("from the header")], ["none", _("no header")]],
            "encoding": [automatic, *([name.lower(), name] for name in encodings)],
        },
        "words": {
            "upload": _("Upload a file…"),
            "path": _("or type a file's path"),
            "open": _("Open"),
            "target": _("target"),
            "task": _("is"),
            "decimal": _("decimal"),
            "encoding": _("encoding"),
            "sheet": _("sheet"),
            "header": _("names"),
            "features": _("features"),
            "all": _("All"),
            "split": _("New split"),
            "stop": _("Stop"),
            "uploading": _("Uploading"),
            "unreadable": _("The browser could not read that file. Choose it again."),
            "progress": _("Progress"),
            "waiting": _(
                "Waiting for the kernel. If it was restarted, choose Run > Run All Cells."
            ),
        },
    }
