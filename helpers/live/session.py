"""One figure's state, and every way in which it changes. Knows nothing of Jupyter."""

import copy
import dataclasses
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from helpers.live import scenes
from helpers.live.controls import Button, Place
from helpers.live.painter import Painter, settle_layout
from helpers.live.plan import FigureError, Plan, Scene
from helpers.messages import _
from helpers.plotting.axes import WIDTH, fade_legend
from helpers.plotting.marks import curve
from helpers.plotting.style import ACCENT


class Session:
    def __init__(self, name: str, plan: Plan, data: str | None = None) -> None:
        self.name, self.plan, self._data = name, plan, data
        self.width = min(WIDTH, round(100 * plan.figure.get_figwidth()))  # in a notebook, in pixels
        self._painter = Painter(plan.figure)
        self._rings = [curve(drag.ax, ACCENT, visible=drag.ring, **_RING) for drag in plan.drags]
        self.scene: str | None = next(iter(plan.scenes))
        self._opening = plan.scenes[self.scene].state
        self.state = copy.deepcopy(self._opening)
        with plan.style():
            self._show()
            settle_layout(plan.figure)
        self._painter.drop_snapshot()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Show the changes made inside, or undo them all if anything fails or is interrupted."""
        before = copy.deepcopy(self.state), self.scene, self._opening
        with self.plan.style():
            try:
                yield
                self._show()
            except (Exception, KeyboardInterrupt):
                self.state, self.scene, self._opening = before
                self._show()
                raise

    def set(self, control: int, position: int = 0) -> None:
        chosen = self.plan.controls[control]
        if isinstance(chosen, Button):
            chosen.action(self.state)
            return
        setattr(self.state, chosen.field, chosen.value_at(position))
        if chosen.then:
            chosen.then(self.state)

    def move(self, drag: int, index: int, at: Place, first: bool = False) -> None:
        chosen = self.plan.drags[drag]
        if index >= len(chosen.points(self.state)):  # the page may lag behind a removal
            return
        if first and chosen.press:
            chosen.press(self.state, index, *chosen.to_data(at))
        chosen.move(self.state, index, *chosen.to_data(at))

    def add(self, drag: int, at: Place) -> None:
        chosen = self.plan.drags[drag]
        if chosen.add:
            chosen.add(self.state, *chosen.to_data(at))

    def remove(self, drag: int, index: int) -> None:
        chosen = self.plan.drags[drag]
        if chosen.remove and index < len(chosen.points(self.state)):
            chosen.remove(self.state, index)

    def step(self) -> None:
        if self.plan.play and self.progress < 1:
            self.plan.play.step(self.state)

    def start(self) -> None:
        """Prepare to play: a finished run starts again."""
        if self.progress >= 1:
            self.rewind()

    def rewind(self) -> None:
        if self.plan.play:
            self.plan.play.rewind(self.state)

    def reset(self) -> None:
        self.state = copy.deepcopy(self._opening)

    def open(self, scene: Any) -> None:
        """A scene of the plan's, or else the file of this name."""
        files = (Path(folder, str(scene)) for folder in scenes.FOLDERS)
        if scene in self.plan.scenes:
            self.scene, self._opening = scene, self.plan.scenes[scene].state
            self.reset()
        elif path := next(filter(Path.is_file, files), None):
            self.load(scenes.content_of(path))
        else:
            text = _("{scene!r} is neither a file nor one of this figure's scenes: {names}.")
            raise ValueError(text.format(scene=str(scene), names=", ".join(self.plan.scenes)))

    def load(self, content: bytes) -> None:
        self.scene, self._opening = None, scenes.read(content, self.name, self._data, self.plan)
        self.reset()
        try:
            self._show()
        except Exception as error:
            message = _("This scene file is damaged: its values do not fit together.")
            raise FigureError(message) from error

    def offer(self, files: list[Path]) -> None:
        """Add a scene, labelled by the file's name, for each file that this figure saved."""
        offered, before = dict(self.plan.scenes), (self.state, self.scene, self._opening)
        names = self.name, self.name.partition("-")[0]  # older files lack an own figure's digest
        with self.changing():
            for path in files:
                with suppress(FigureError, OSError):
                    self.load(content := scenes.content_of(path))
                    if json.loads(content)["figure"] in names:
                        offered[str(path)] = Scene(path.stem.replace("_", " "), self._opening)
            self.state, self.scene, self._opening = before
        self.plan = dataclasses.replace(self.plan, scenes=offered)

    def scene_file(self) -> bytes:
        return scenes.write(self.name, self._data, self.state)

    def paint(self, width: int) -> Image.Image:
        with self.plan.style():
            return self._painter.paint(width)

    @contextmanager
    def exporting(self) -> Iterator[None]:
        """A saved picture cannot be dragged, so it has no rings."""
        with self.plan.style(), ExitStack() as afterwards:
            for ring in self._rings:
                afterwards.callback(ring.set_visible, ring.get_visible())
                ring.set_visible(False)
            yield

    @property
    def unchanged_scene(self) -> str | None:
        """The scene last opened, for as long as the state is still that scene's."""
        fields = vars(self._opening).items()
        same = all(np.array_equal(getattr(self.state, name), value) for name, value in fields)
        return self.scene if same else None

    @property
    def progress(self) -> float:
        return float(self.plan.play.progress(self.state)) if self.plan.play else 1.0

    def handles(self, drag: int) -> NDArray:
        """(m, 2): where a drag's handles are, in fractions of the picture."""
        chosen = self.plan.drags[drag]
        return chosen.to_picture(chosen.points(self.state))

    def _show(self) -> None:
        with self._painter.watching():
            self.readout = self.plan.show(self.state)
            self._place_rings()
            fade_legend(self.plan.figure)

    def _place_rings(self) -> None:
        for drag, ring in zip(self.plan.drags, self._rings, strict=True):
            ring.set_data(*drag.points(self.state).T)


_RING: dict[str, Any] = {
    "linestyle": "",
    "marker": "o",
    "markersize": 13,
    "markerfacecolor": "none",
    "markeredgewidth": 1.8,
    "zorder": 10,
    "clip_on": False,
    "in_layout": False,
}
