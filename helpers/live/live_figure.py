"""What a notebook gets when it calls a figure: it displays itself, and can be saved."""

import copy
import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec

from helpers.live import cells, export, scenes
from helpers.live.plan import Plan, SceneName
from helpers.live.session import Session
from helpers.media_types import WIDGET_VIEW
from helpers.messages import _
from helpers.plotting.style import course_style

P = ParamSpec("P")
PROJECTED_WIDTH = 2560  # of a figure with nothing to move, which cannot ask for the screen's size


class LiveFigure:
    def __init__(self, session: Session, scene: SceneName = None) -> None:
        self._open_session: Session | None = session
        self._made_in = self._shown_in = cells.current_run()
        if scene is not None:
            with session.changing():
                session.open(scene)

    @property
    def scenes(self) -> tuple[str, ...]:
        """The names that `scene=` accepts."""
        return tuple(self._session.plan.scenes)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save what the figure shows as .png, .svg or .pdf, or its run from here on as .gif."""
        kind = Path(path).suffix.lower().lstrip(".")
        kinds = export.PICTURE_FORMATS + (("gif",) if self._session.plan.play else ())
        if kind not in kinds:
            text = _("End the file name with one of: {endings}.")
            raise ValueError(text.format(endings=", ".join(f".{ending}" for ending in kinds)))
        content = self._gif() if kind == "gif" else export.picture(self._session, kind)
        Path(path).write_bytes(content)

    def save_scene(self, path: str | os.PathLike[str]) -> None:
        """Save the present state as a JSON file, which `scene=` and Load scene open."""
        Path(path).write_bytes(self._session.scene_file())

    @property
    def _session(self) -> Session:
        if self._open_session is None:
            raise RuntimeError(_("This figure was closed when its cell ran again."))
        return self._open_session

    def _gif(self) -> bytes:
        session = self._session
        before, recording = copy.deepcopy(session.state), export.Recording(session)
        try:
            with session.changing():
                session.start()
            while session.progress < 1:
                recording.capture()
                with session.changing():
                    session.step()
            return recording.gif()
        finally:
            with session.changing():
                session.state = before

    def _ipython_display_(self) -> None:
        from IPython.display import display

        session = self._session
        projected = os.environ.get("LOGIT_LESSONS_PROJECTED")  # the folder on the projector
        is_live, text = session.plan.is_live, session.plan.description
        if projected:
            session.offer(scenes.files_beside(Path(projected)))
        frame = session.paint(PROJECTED_WIDTH if projected and not is_live else session.width)
        # The picture and its caption are what a saved notebook shows. The live figure hides them.
        still = export.still(frame, text)
        display(still, **export.options(still))
        if is_live:
            if not projected:
                display(export.caption(text), raw=True)
            from helpers.live.widget import FigureWidget  # slow to import, so after the picture

            widget = FigureWidget(session, frame, captioned=not projected)
            self._shown_in = cells.current_run()
            cells.close_on_rerun(functools.partial(self._close, widget, self._shown_in))
            view = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
            display({WIDGET_VIEW: view}, raw=True)

    def _close(self, widget: Any, shown_in: tuple[str, str]) -> None:
        widget.close()
        # IPython's Out[] keeps this object for ever, so free the session here, unless another
        # cell made the figure or this run has just shown it again.
        if self._made_in == shown_in == self._shown_in:
            self._open_session = None


def figure(plan: Callable[P, Plan]) -> Callable[P, LiveFigure]:
    """Make a public figure of a function that returns a Plan, and act on its `scene=`."""
    signature = inspect.signature(plan)

    @functools.wraps(plan)
    def make(*args: P.args, **kwargs: P.kwargs) -> LiveFigure:
        with course_style():
            planned = plan(*args, **kwargs)
            given = signature.bind(*args, **kwargs).arguments
            session = Session(plan.__name__, planned, scenes.fingerprint(given.get("data")))
        return LiveFigure(session, given.get("scene"))

    return make
