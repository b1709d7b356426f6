"""The definition of a figure: its picture, state, scenes and controls."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import KW_ONLY, dataclass
from typing import Any

from matplotlib.figure import Figure

from helpers.live.controls import Control, Drag, Play
from helpers.plotting.style import course_style

SceneName = str | os.PathLike[str] | None  # a named scene, or the path of a saved one


class FigureError(ValueError):
    """A message for the figure's error line that needs no further explanation."""


@dataclass(frozen=True)
class Readout:
    """The changing numbers under the picture, and a sentence on what they mean now."""

    values: Mapping[str, str]
    verdict: str = ""


@dataclass(frozen=True)
class Scene:
    label: str
    state: Any


@dataclass(frozen=True)
class Plan:
    """A picture and how it follows its state.

    The state is a dataclass of numbers, strings, booleans and numpy arrays. Saved scenes store
    its fields by name, so a released field keeps its name and meaning, and a new one needs its old
    value in `migrations.added_scene_fields`.

    `show` changes artists that already exist. It never changes the state, and depends on nothing
    else that changes. The figure opens on the first scene.
    """

    figure: Figure
    show: Callable[[Any], Readout]
    scenes: Mapping[str, Scene]
    _: KW_ONLY
    description: str  # for a reader who cannot see the picture
    controls: Sequence[Control] = ()
    drags: Sequence[Drag] = ()
    play: Play | None = None
    note: str = ""  # a fixed remark, such as how many rows are drawn
    defaults: Mapping[str, Any] | None = None  # for what a user's own figure's scene file lacks
    style: Callable[[], AbstractContextManager] = course_style  # matplotlib's settings

    @classmethod
    def still(cls, figure: Figure, description: str) -> "Plan":
        """A picture with nothing to move."""
        scenes = {"start": Scene("", _Nothing())}
        return cls(figure, lambda _state: Readout({}), scenes, description=description)

    @property
    def is_live(self) -> bool:
        return bool(self.controls or self.drags or self.play)


@dataclass
class _Nothing:
    pass
