"""Small figures that use every part of the mechanism."""

import functools
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from helpers.notes.shared.student import StudentFunction
from PIL import Image

from helpers import live, plotting

# For a notebook's cell.
IMPORT = f"""import sys
sys.path.insert(0, {str(Path(__file__).parent)!r})
from toy import pad, toy
"""


@dataclass
class State:
    slope: float
    points: np.ndarray
    steps: int = 0


def move(state, index, x, y):
    state.points[index] = x, y


def add(state, x, y):
    state.points = np.vstack([state.points, [x, y]])


def remove(state, index):
    state.points = np.delete(state.points, index, axis=0)


@live.figure
def toy(data=None, scene=None, *, rule=None, length=200):
    figure, (ax,) = plotting.panels(1, height=250)
    plotting.label(ax, "toy", "x", "y", (0, 1), (0, 1))
    line, dots = plotting.curve(ax, label="line"), plotting.probe(ax)
    student = StudentFunction(rule, lambda points: points.sum(axis=1))

    def show(state):
        if state.slope == 10:
            raise ZeroDivisionError("too steep")
        line.set_data([0, 1], [state.steps / length, state.slope / 10])
        dots.set_data(state.points[:, 0], state.points[:, 1])
        values = {"<b>$x$": str(len(state.points)), "steps": str(state.steps)}
        return live.Readout(values | {"slope": str(state.slope)} | student.readout)

    def step(state):
        state.steps += 1
        student(state.points)

    return live.Plan(
        figure,
        show,
        {
            "flat": live.Scene("Flat", State(1.0, np.array([[0.2, 0.5]]))),
            "steep": live.Scene("Steep", State(8.0, np.empty((0, 2)))),
        },
        description="A toy.",
        controls=[live.Slider("slope", "slope", 0, 10)],
        drags=[live.Drag(ax, "point", lambda s: s.points, move, add=add, remove=remove)],
        play=live.Play(step, lambda s: s.steps / length, lambda s: setattr(s, "steps", 0), 0.02),
    )


@dataclass
class Pad:
    ink: np.ndarray
    height: float = 0.8
    level: float = 0.5


@live.figure
def pad(scene=None):
    """Three panels: a pen, a bar, and a handle that a press anywhere takes."""
    figure, (paper, bars, gauge) = plotting.panels(1, 1, 1, height=250)
    for ax in (paper, bars, gauge):
        plotting.label(ax, "", "", "", (0, 1), (0, 1))

    def show(state):
        values = {"points": len(state.ink), "strokes": int(state.ink[:, 2].sum())}
        values |= {"height": round(state.height, 1), "level": round(state.level, 1)}
        return live.Readout({name: str(value) for name, value in values.items()})

    def draw(state, _index, x, y, starts=False):
        state.ink = np.vstack([state.ink, [x, y, starts]])

    def setter(field):
        return lambda state, _index, _x, y: setattr(state, field, y)

    start = functools.partial(draw, starts=True)
    drags = [
        live.Drag(paper, "pen", lambda s: (0.1, 0.9), draw, anywhere=True, press=start),
        live.Drag(bars, "bar", lambda s: (0.5, s.height), setter("height"), bar=0.3),
        live.Drag(gauge, "level", lambda s: (0.5, s.level), setter("level"), anywhere=True),
    ]
    scenes = {"empty": live.Scene("Empty", Pad(np.empty((0, 3))))}
    return live.Plan(figure, show, scenes, description="A pad.", drags=drags)


def drawn_afresh(driver):
    """The figure's pixels, drawn by matplotlib with no cache."""
    file = io.BytesIO()
    with driver.plan.style():
        driver.plan.figure.savefig(file, format="png", dpi=100)
    return np.asarray(Image.open(file).convert("RGB"), dtype=int)
