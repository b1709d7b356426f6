"""The kernel's end of the workbench's menus.

These are not ipywidgets' menus and upload button. Their labels would typeset a column named $x$,
and they send a file in one message, where Jupyter hangs up on any message over 10 MB.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import DisplayHandle, display

from helpers.datasets import limits
from helpers.datasets.shipped import FILES
from helpers.live import Choice, cells, export
from helpers.live.live_figure import WIDGET_VIEW
from helpers.live.session import Session
from helpers.live.widget import FigureWidget
from helpers.messages import _
from helpers.plotting.axes import WIDTH
from helpers.workbench.bench import Bench

HERE = Path(__file__).parent


class Panel(anywidget.AnyWidget):
    """The page sends one request at a time, and waits for "done" before it sends the next."""

    _esm = (HERE / "panel.js").read_text(encoding="utf-8")
    _css = (HERE / "panel.css").read_text(encoding="utf-8")
    parts = traitlets.Dict().tag(sync=True)
    status = traitlets.Dict().tag(sync=True)

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        super().__init__(parts=_parts())
        self.bench, self.box = Bench(), ipywidgets.VBox([self])
        self.figure: FigureWidget | None = None
        self._still: dict[str, Any] = {}
        self._still_output: DisplayHandle | None = None
        self._upload = bytearray()
        self._first_path = FILES / "penguins.csv" if path is None else path
        self.on_msg(self._receive)

    def display(self) -> None:
        cells.close_on_rerun(self.close)
        self.status = self.bench.menus()
        view = {"model_id": self.box.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: view}, raw=True)
        self._change(lambda: self.bench.open_path(self._first_path))
        # The workbench hides this second output, which is all that a saved notebook keeps.
        self._still_output = display(self._still, raw=True, display_id=True)

    def close(self) -> None:
        if self.comm is not None:
            self._show_figure(None)
            self.on_msg(self._receive, remove=True)
            self.bench, self._upload = Bench(), bytearray()
            for widget in (self.box.layout, self.box, self.layout):
                widget.close()
        super().close()

    def _receive(self, _widget: Any, request: dict[str, Any], buffers: list) -> None:
        bench = self.bench
        match request:
            case {"type": "piece", "start": start}:
                self._upload[start:] = buffers[0]
            case {"type": "uploaded", "name": name, "size": size}:
                content, self._upload = bytes(self._upload[:size]), bytearray()
                self._change(lambda: bench.open(name, content, size))
            case {"type": "path", "path": path}:
                # Windows' "Copy as path" adds quotation marks.
                self._change(lambda: bench.open_path(path.strip().strip('"')))
            case {"type": "choose", "choices": choices}:
                self._change(lambda: bench.choose(choices))
            case {"type": "split"}:
                bench.seed += 1
                self._change(lambda: bench.choose({}))
        self.send({"done": request["id"]})

    def _change(self, action: Callable[[], object]) -> None:
        """After an error there is no figure, so that none can be mistaken for the new table's."""
        summary = error = ""
        try:
            self._report(0, _("Reading the table"))
            action()
            summary, figure = self.bench.compare(self._report)
            session = figure._session
            self._keep_model(session)
            frame = session.paint(WIDTH)
            self._show_figure(FigureWidget(session, frame))
            text = session.plan.description
            self._still = {"image/png": export.still(session, frame), "text/plain": text}
        except Exception as fault:
            is_ours = isinstance(fault, ValueError | OSError)
            error = str(fault) if is_ours else f"{type(fault).__name__}: {fault}"
            self._show_figure(None)
            self._still = {"text/plain": error}
        self.status = self.bench.menus() | {"summary": summary, "error": error}
        self.send({"share": 1, "text": ""})
        if self._still_output:
            self._still_output.update(self._still, raw=True)

    def _keep_model(self, session: Session) -> None:
        """Whoever was looking at QDA wants to see QDA on the new split too."""
        menu, model = session.plan.controls[0], self.figure and self.figure.session.state.model
        if isinstance(menu, Choice) and menu.allows(model):
            with session.changing():
                session.set(0, menu.position_of(model))

    def _report(self, share: float, text: str) -> None:
        self.send({"share": share, "text": text})

    def _show_figure(self, figure: FigureWidget | None) -> None:
        old, self.figure = self.figure, figure
        self.box.children = [self] if figure is None else [self, figure]
        if old:
            old.close()


def _parts() -> dict[str, Any]:
    automatic = ["", _("automatic")]
    encodings = ["UTF-8", "UTF-16", "GBK", "GB18030", "Windows-1252"]
    return {
        "mostBytes": limits.MOST_BYTES,
        "options": {
            "task": [automatic, ["classification", _("a class")], ["regression", _("a number")]],
            "decimal": [automatic, [".", _("point: 1.5")], [",", _("comma: 1,5")]],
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
            "tab": _("sheet"),
            "features": _("features"),
            "all": _("All"),
            "split": _("New split"),
            "uploading": _("Uploading"),
            "unreadable": _("The browser could not read that file. Choose it again."),
            "progress": _("Progress"),
            "waiting": _(
                "Waiting for the kernel. If it was restarted, choose Run > Run All Cells."
            ),
        },
    }
