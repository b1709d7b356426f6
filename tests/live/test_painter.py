"""A frame drawn from the cache looks like one drawn afresh, whatever `show` has changed."""

from contextlib import nullcontext
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import live
from helpers.live.session import Session
from tests.figures.driver import Driver
from tests.live.toy import drawn_afresh, toy

CHANGES = {
    "suptitle": lambda p: p.figure.suptitle("another"),
    "annotation's point": lambda p: setattr(p.note, "xy", (0.9, 0.1)),
    "annotation's arrow": lambda p: p.note.arrow_patch.set_color("red"),
    "axes colour": lambda p: p.ax.set_facecolor("grey"),
    "figure colour": lambda p: p.figure.set_facecolor("grey"),
    "label's colour": lambda p: p.ax.xaxis.label.set_color("red"),
    "label's size": lambda p: p.ax.xaxis.label.set_fontsize(20),
    "ticks": lambda p: p.ax.set_xticks([0.3]),
    "grid": lambda p: p.ax.grid(False),
    "legend's text": lambda p: p.legend.get_texts()[0].set_text("other"),
    "hidden panel": lambda p: p.ax.set_visible(False),
    "image under the grid": lambda p: p.image.set_data([[1.0]]),
    "image under an inset": lambda p: (p.inset.set_visible(True), p.image.set_data([[1.0]])),
}


@dataclass
class Switch:
    on: bool = False


def as_lesson_figure(figure, update, on):
    """A lesson's `show` changes the figure in place, and the painter must notice."""

    def show(state):
        update(state.on)
        return live.Readout({})

    scenes, controls = {"start": live.Scene("", Switch(on))}, [live.Toggle("on", "on")]
    plan = live.Plan(figure, show, scenes, description="", controls=controls, style=nullcontext)
    return live.LiveFigure(Session("switch", plan))


@pytest.mark.parametrize("make", [as_lesson_figure, live.interact])
@pytest.mark.parametrize("name", CHANGES)
def test_any_change_appears(name, make):
    figure = Figure(figsize=(2.5, 2), layout="none")
    ax = figure.add_axes((0.2, 0.25, 0.7, 0.6), xlabel="x")
    ax.grid(color="red", linewidth=3)
    figure.suptitle("title")
    parts = SimpleNamespace(
        figure=figure,
        ax=ax,
        image=ax.imshow([[0.0]], extent=(0, 0.5, 0, 1), vmin=0, vmax=1, aspect="auto"),
        note=ax.annotate("a", (0.1, 0.9), (0.7, 0.7), arrowprops={}),
        legend=figure.legend(ax.plot([0, 1], [0, 1]), ["line"]),
        inset=figure.add_axes((0.3, 0.3, 0.2, 0.2), visible=False),
    )
    ax.set(xlim=(0, 1), ylim=(0, 1))
    driver = Driver(make(figure, lambda on: on and CHANGES[name](parts) and "", on=False))
    before = driver.frame()
    driver.set("on", True)
    frame = driver.frame()
    assert np.abs(frame - drawn_afresh(driver)).max() <= 4
    assert not np.array_equal(frame, before)


def test_setting_the_same_label_again_keeps_the_cache():
    ax = Figure(figsize=(2, 2)).subplots()
    (line,) = ax.plot([0, 1])

    def update(on):
        line.set_ydata([0, 2 + on])
        ax.set(ylabel="y", ylim=(0, 5))

    driver = Driver(as_lesson_figure(ax.figure, update, on=False))
    cached = driver.session._painter._layers[200]
    driver.set("on", True)
    assert driver.session._painter._layers[200] is cached


def test_only_the_last_figures_keep_their_layers_and_the_others_draw_the_same_again():
    sessions = [toy()._session for _figure in range(4)]
    frames = [session.paint(880) for session in sessions]
    assert [bool(session._painter._layers) for session in sessions] == [False, False, True, True]
    assert sessions[0].paint(880) == frames[0]
    assert [bool(session._painter._layers) for session in sessions] == [True, False, False, True]
