"""After any moves, the screen equals matplotlib's drawing of the set-up and the latest call."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from PIL import Image

from helpers import live
from tests.live.update_functions import FOLLOW, STAY

FIRST = 3  # where a slider from 1 to 5 starts
QUICK = ["fixed title, set_ydata", "legend finds a free corner", "twin axes", "log scales"]


@pytest.fixture(autouse=True)
def default_style():
    plt.switch_backend("agg")
    with plt.style.context(["default", {"figure.figsize": (4, 3)}]):
        yield
    plt.close("all")


def run_cell(code):
    x, (a, b) = np.linspace(-3, 3, 40), np.random.default_rng(0).normal(size=(2, 40))
    names = {"np": np, "pd": pd, "plt": plt, "sns": sns, "x": x, "z": np.hypot(x, x[:, None])}
    names["table"] = pd.DataFrame({"a": a, "b": b, "group": ["north", "south"] * 20})
    exec("figure, ax = plt.subplots()" + code, names)
    return names["figure"], names["update"]


def plain_figure(code, k):
    figure, update = run_cell(code)
    if figure.get_layout_engine() is None:
        figure.set_layout_engine("tight")
    panels = figure.axes
    update(k)
    plt.close("all")
    return figure, panels


def first_limits(code):
    limits = []
    for ax in plain_figure(code, FIRST)[1]:
        for line in ax.lines:
            if line.get_transform() is ax.transData:
                ax.update_datalim(line.get_xydata())
        ax.autoscale_view()
        names = [n for n in "xyz" if getattr(ax, f"get_autoscale{n}_on", bool)()]
        limits.append({f"{n}lim": getattr(ax, f"get_{n}lim")() for n in names})
    return limits


def plain_drawing(code, k, limits):
    figure, panels = plain_figure(code, k)
    for ax, kept in zip(panels, limits, strict=False):
        for name, values in kept.items():
            getattr(ax, f"set_{name}")(values, auto=None)
    figure.savefig(file := io.BytesIO(), format="png")
    return np.asarray(Image.open(file).convert("RGB"), dtype=int)


def move(session, k):
    with session.changing():
        session.set(0, k - 1)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:vert. bool was deprecated")  # seaborn passes it
@pytest.mark.parametrize("name", STAY | FOLLOW)
def test_the_screen_equals_a_plain_drawing(name):
    code = (STAY | FOLLOW)[name]
    limits = first_limits(code) if name in STAY else []
    session = live.interact(*run_cell(code), k=(1, 5))._session
    for k in np.random.default_rng(list(name.encode())).permutation([1, 2, 4, 5]).tolist():
        session.paint(600 if k == 2 else 400)  # the page asks for two sizes
        move(session, k)
        difference = np.abs(np.asarray(session.paint(400)) - plain_drawing(code, k, limits))
        assert difference.max() <= 3, f"k = {k}"  # cached layers are blended with other rounding
    assert name == "set_xlim and set_ylim" or not session.readout.values


@pytest.mark.parametrize("name", QUICK)
def test_changing_existing_marks_does_not_draw_the_figure_again(name):
    figure, update = run_cell(STAY[name])
    drawings = []
    figure.canvas.mpl_connect("draw_event", drawings.append)
    session = live.interact(figure, update, k=(1, 5))._session
    pictures = set()
    for k in (3, 4, 5):
        move(session, k)
        pictures.add(session.paint(400).tobytes())
    assert len(drawings) == 1 and len(pictures) > 1
