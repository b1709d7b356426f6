"""The one mechanism behind every live figure.

A lesson's module returns a `Plan`: a picture, a state, and one function that makes the picture
follow the state. `session` applies the reader's input to the state, `painter` redraws what moved,
and `widget` with `figure.js` carries input and frames between the kernel and the page.
"""

from helpers.live.controls import Button, Choice, Drag, Play, Slider, Toggle
from helpers.live.live_figure import LiveFigure, figure
from helpers.live.numbers import formatted, number, number_list, percent, typeset
from helpers.live.plan import Plan, Readout, Scene, SceneName
from helpers.live.student import StudentFunction

__all__ = [
    "Button",
    "Choice",
    "Drag",
    "LiveFigure",
    "Plan",
    "Play",
    "Readout",
    "Scene",
    "SceneName",
    "Slider",
    "StudentFunction",
    "Toggle",
    "figure",
    "formatted",
    "number",
    "number_list",
    "percent",
    "typeset",
]
