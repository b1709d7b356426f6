"""The one mechanism behind every live figure. Only `interact` and `Point` are public.

A lesson's module returns a `Plan`: a picture, a state, and one function that makes the picture
follow the state. `session` applies the reader's input to the state, `painter` redraws what moved,
and `handler` answers the requests of the scripts in `page/`. In Jupyter, `widget` carries them.
"""

# ruff: noqa: F401
from helpers.live.controls import Button, Choice, Drag, Play, Slider, Toggle
from helpers.live.live_figure import LiveFigure, figure
from helpers.live.numbers import formatted, number, percent, typeset
from helpers.live.own_controls import Point
from helpers.live.own_figure import interact
from helpers.live.plan import Plan, Readout, Scene, SceneName

__all__ = ["Point", "interact"]
