"""The kernel's end of the workbench's menus.

ipywidgets' own menus would typeset a column named $x$, and its upload button sends a file in one
message, although Jupyter closes the connection on any message over 10 MB.
"""

import base64
import math
import os
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import DisplayHandle, display

from helpers.datasets import limits, path_of, sources
from helpers.datasets.raw import SettingError
from helpers.live import cells, export
from helpers.live.live_figure import WIDGET_VIEW
from helpers.live.widget import PAGE, FigureWidget
from helpers.messages import _, translations
from helpers.plotting.axes import WIDTH

from ..figures.model_comparison import ComparisonFigure
from .bench import Bench

HERE = Path(__file__).parent
SCRIPTS = PAGE / "front_end.js", PAGE / "connection.js", HERE / "panel.js"
SLICE_SECONDS = 0.3  # of fitting, before the page gets a chance to say "stop"
OPENING_SECONDS = 3  # the same for the file that the cell opens
ENCODINGS = ["UTF-8", "UTF-16", "GBK", "GB18030", "Windows-1252"]
NOTHING = {"text/plain": ""}

Work = Iterator[dict[str, Any]]  # yields its progress: a share, a text, and any bytes that it wants


class Menus(anywidget.AnyWidget):
    _esm = "\n".join(script.read_text(encoding="utf-8") for script in SCRIPTS)
    _css = (HERE / "panel.css").read_text(encoding="utf-8")
    parts = traitlets.Dict().tag(sync=True)
    opening = traitlets.Dict().tag(sync=True)


class Panel:
    """Answers each batch of events with its whole status, as a live figure does.

    Work is done in slices, and the page asks for each with "step", as it does for an animation.
    So Stop needs neither threads nor interrupts, which the browser edition lacks.
    """

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self.bench, self.box = Bench(), ipywidgets.VBox()
        self._shown: ComparisonFigure | None = None
        self.figure: FigureWidget | None = None
        self._still, self._summary, self._error = NOTHING, "", ""
        self._outputs: tuple[DisplayHandle, DisplayHandle] | None = None  # the still, the table
        self._received = bytearray()
        self._work: Work = iter(())
        self._progress: dict[str, Any] | None = None
        self._start(self._open_path(path_of("penguins") if path is None else path))
        # The penguins are quick, and always finish here so that a built notebook has their picture.
        self._continue(math.inf if path is None else OPENING_SECONDS)
        parts = {"id": uuid.uuid4().hex, "translations": translations(HERE), "encodings": ENCODINGS}
        self.menus = Menus(model_id=parts["id"], parts=parts, opening=self.status)
        self.menus.on_msg(self._receive)
        self.box.children = [self.menus, *filter(None, [self.figure])]

    def display(self) -> None:
        cells.close_on_rerun(self.close)
        # A saved notebook keeps the picture and its caption. The widget hides them.
        still = display(self._still, display_id=True, **export.options(self._still))
        display(export.caption(""), raw=True)
        view = {"model_id": self.box.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: view}, raw=True)
        self._outputs = still, display(self._table(), raw=True, display_id=True)
        if self._shown:
            self._shown.table.output = self._outputs[1]

    def close(self) -> None:
        self._outputs = None
        self._show(None)
        self.menus.on_msg(self._receive, remove=True)
        self.bench, self._received, self._work = Bench(), bytearray(), iter(())
        for widget in (self.box.layout, self.box, self.menus.layout, self.menus):
            widget.close()

    @property
    def status(self) -> dict[str, Any]:
        words = {"summary": self._summary, "error": self._error}
        return self.bench.menus() | words | {"progress": self._progress}

    def _receive(self, _widget: Any, request: dict[str, Any], _buffers: Any) -> None:
        for event in request["events"]:
            self._apply(event)
        if not request["events"]:  # the page may have missed this too
            self.box.send_state("children")
        reply = {"view": request["view"], "serial": request["serial"], "sharp": True}
        self.menus.send(reply | {"status": self.status})

    def _apply(self, event: dict[str, Any]) -> None:
        match event:
            case {"type": "upload", "name": name, "size": size}:
                self._start(self._upload(name, size))
            case {"type": "piece", "start": start, "content": content}:
                if self._progress and self._progress.get("wanted") == start:
                    self._received += base64.b64decode(content)
                    self._continue(0)
            case {"type": "path", "path": path}:
                # Windows' "Copy as path" adds quotation marks.
                self._start(self._open_path(path.strip().strip('"')))
            case {"type": "choose", "choices": choices}:
                self._start(self._compare(choices))
            case {"type": "split"}:
                self.bench.seed += 1
                self._start(self._compare({}))
            case {"type": "step"}:
                self._continue(SLICE_SECONDS)
            case {"type": "stop"} if self._progress:
                self._fail(KeyboardInterrupt())

    def _start(self, work: Work) -> None:
        """Replaces any work in progress."""
        self._work, self._summary, self._error = work, "", ""
        self._continue(0)

    def _continue(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        try:
            while progress := next(self._work, None):
                if "wanted" in progress or time.monotonic() >= deadline:
                    break
            self._progress = progress
        except (Exception, KeyboardInterrupt) as error:
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        """The figure goes, as it would be of the old table."""
        self._work, self._progress, self._error = iter(()), None, _explain(error)
        self._show(None)

    def _upload(self, name: str, size: int) -> Work:
        self.bench, self._received = Bench(name), bytearray()
        self._show(None)
        limits.check_bytes(size)
        while (count := len(self._received)) < size:
            yield {"share": count / size, "text": _("Uploading"), "wanted": count}
        yield {"share": 0, "text": _("Reading the table")}
        self.bench.open(bytes(self._received))
        self._received = bytearray()
        yield from self._compare({})

    def _open_path(self, path: str | os.PathLike[str]) -> Work:
        self.bench = Bench(Path(path).name)
        self._show(None)
        yield {"share": 0, "text": _("Reading the table")}
        self.bench.open(sources.file_content(path))
        yield from self._compare({})

    def _compare(self, choices: dict[str, Any]) -> Work:
        self.bench.choose(choices)
        comparison = self.bench.comparison()
        for share, text in comparison.steps():
            yield {"share": share, "text": text}
        yield {"share": 1, "text": _("Drawing the figure")}
        figure = ComparisonFigure(comparison)
        if self._shown:
            figure.take_choices_from(self._shown)
        self._show(figure)
        self._summary = " ".join(repr(comparison.table).splitlines())

    def _show(self, figure: ComparisonFigure | None) -> None:
        old, self._shown, self.figure, self._still = self.figure, figure, None, NOTHING
        if figure:
            frame = figure._session.paint(WIDTH)
            self._still = export.still(frame, figure._session.plan.description)
            self.figure = FigureWidget(figure._session, frame)
        if self._outputs:
            self.box.children = [self.menus, *filter(None, [self.figure])]
            self._outputs[0].update(self._still, **export.options(self._still))
            self._outputs[1].update(self._table(), raw=True)
            if figure:
                figure.table.output = self._outputs[1]
        if old:
            old.close()

    def _table(self) -> dict[str, str]:
        return self._shown.table.bundle() if self._shown else NOTHING


def _explain(error: BaseException) -> str:
    """Where the reader would advise an argument, name the menu that does the same."""
    if isinstance(error, KeyboardInterrupt):
        return _("Stopped. Change a menu, or press New split.")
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
