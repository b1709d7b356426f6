"""`live.interact`, and its page of the manual."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import roc_auc_score

from helpers import live
from tests.figures.driver import Driver
from tests.live.toy import drawn_afresh

PAGE = Path(__file__).parents[2] / "notes/manual/own_figures.md"
X = np.linspace(0, 1, 20)


@pytest.fixture
def ax():
    return Figure(figsize=(3, 2)).subplots()


def run_example(number):
    code = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[number]
    *lines, last = code.splitlines()
    names = {}
    plt.switch_backend("agg")
    exec("\n".join(lines), names)
    return Driver(eval(last, names)), names


def test_the_manuals_first_figure():
    driver, names = run_example(0)
    driver.set("w", 1)
    (line,) = names["ax"].lines
    assert np.allclose(line.get_ydata(), 1 / (1 + np.exp(-names["x"])))
    assert not plt.fignum_exists(names["figure"].number), "pyplot would show it a second time"


def test_the_manuals_roc_curve():
    driver, names = run_example(1)
    assert (driver.state.gap, driver.state.threshold) == (1, 0.5)
    driver.do({"type": "scene", "name": "A good test"})
    auc = roc_auc_score([1] * 500 + [0] * 500, np.r_[names["sick"] + 3, names["healthy"]])
    assert driver.number("AUC") == pytest.approx(auc, abs=5e-4)


def test_every_kind_of_control_reaches_the_function_and_survives_a_file(ax, tmp_path):
    seen = {}

    def update(w, n, step, alone, on, f, pair, probe, default=4):
        seen.update(w=w, n=n, step=step, alone=alone, on=on, f=f, pair=pair, default=default)
        return {"probe": probe}

    controls = {"w": (0.0, 5.0), "n": (0, 5), "step": (0, 1, 0.3), "alone": 2.0, "on": True}
    controls |= {"f": [np.sin, np.cos], "pair": [("one", 1), ("two", 2)]}
    controls["probe"] = live.Point(ax, 1.0, 0.5)
    ax.set(xlim=(0, 2), ylim=(0, 2))
    driver = Driver(live.interact(ax.figure, update, **controls))
    start = {"w": 2.5, "n": 2, "step": 0.3, "alone": 2, "on": True, "f": np.sin, "pair": 1}
    assert seen == start | {"default": 4} and type(seen["n"]) is int
    driver.set("f", "cos")
    driver.set("step", 1)
    driver.move(0, 1.5, 0.25)
    driver.figure.save_scene(tmp_path / "s.json")
    seen.clear()
    again = Driver(live.interact(ax.figure, update, scene=tmp_path / "s.json", **controls))
    assert (seen["f"], seen["step"], again.readout) == (np.cos, 0.9, {"probe": "1.500, 0.250"})


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, w: ax.plot(X, w * X),
        lambda ax, w: (ax.scatter(X, w * X), ax.text(0, 0, w), ax.fill_between(X, w * X)),
        lambda ax, w: (ax.bar([0, 1], [w, 1], label="bars"), ax.legend(), ax.figure.suptitle(w)),
        lambda ax, w: (ax.clear(), ax.plot(X, X**w)),
    ],
    ids=["plot", "others", "legend", "clear"],
)
def test_drawing_anew_on_every_update_piles_nothing_up(ax, draw):
    figure = live.interact(ax.figure, lambda w, p: draw(ax, w), w=(1, 5), p=live.Point(ax, 1, 1))
    driver = Driver(figure)
    first, count = driver.frame(), len(ax.get_children())
    driver.set("w", 1)
    assert not np.array_equal(driver.frame(), first)
    driver.set("w", 3)
    assert np.array_equal(driver.frame(), first) and len(ax.get_children()) == count
    assert driver.readout == {}


def test_limits_fit_the_first_picture_and_then_stay(ax):
    (line,) = ax.plot([], [])
    driver = Driver(live.interact(ax.figure, lambda w: line.set_data(X, w * X), w=(0, 20)))
    driver.set("w", 20)
    assert ax.get_ylim() == pytest.approx((-0.5, 10.5))


def test_a_menu_brings_its_data_into_view_and_the_first_limits_return(ax):
    table = pd.DataFrame({"height": 170 + X, "salary": 40000 + X})
    (line,) = ax.plot([], [])
    ax.axhline(170)

    def update(column="height"):
        line.set_data(X, table[column])

    driver = Driver(live.interact(ax.figure, update, column=table.columns))
    first = driver.frame()
    driver.set("column", "salary")
    assert ax.get_ylim()[1] > 40001
    driver.set("column", "height")
    assert np.array_equal(driver.frame(), first)


def test_limits_that_the_owner_set_stay_even_without_data_in_them(ax):
    ax.set_ylim(0, 1)
    driver = Driver(live.interact(ax.figure, lambda w: ax.plot(X, X + w), w=(-9, 9)))
    driver.set("w", 9)
    assert ax.get_ylim() == (0, 1)


@pytest.mark.parametrize(
    "options", [pd.Index(["a", "b"]), pd.Series(["a", "b", "a"]).unique(), {"a": 1, "b": 2}.keys()]
)
def test_other_collections_make_menus(ax, options):
    driver = Driver(live.interact(ax.figure, lambda pick="b": pick, pick=options))
    assert (driver.verdict, list(driver.plan.controls[0].options)) == ("b", ["a", "b"])


def test_only_variables_that_hold_artists_are_taken_back(ax):
    kept = {"calls": 0}

    def update(w):
        kept.update(calls=kept["calls"] + 1, is_first="line" not in kept, line=ax.plot(X, w * X))

    Driver(live.interact(ax.figure, update, w=(0, 4))).set("w", 1)
    assert (kept["calls"], kept["is_first"]) == (2, True)


def test_a_later_cell_may_use_the_same_names_for_another_figure():
    cell = """ax = Figure((2, 2)).subplots()
band = ax.axvspan(0, 1)
def update(w):
    global band
    band.remove()
    band = ax.axvspan(0, w)
shown = live.interact(ax.figure, update, w=(1, 5))"""
    names, drivers = {"Figure": Figure, "live": live}, []
    for _cell in range(2):
        exec(cell, names)
        drivers.append(Driver(names["shown"]))
    for index, w in [(0, 1), (1, 2), (0, 4), (1, 5)]:
        drivers[index].set("w", w)
    panels = [driver.plan.figure.axes[0] for driver in drivers]
    assert [[band.get_width() for band in ax.patches] for ax in panels] == [[4], [5]]
    assert names["ax"] is panels[1]


def test_a_dragged_point_keeps_one_ring_and_the_cache(ax):
    (line,) = ax.plot([0, 2], [0, 2])
    point = live.Point(ax, 1, 1)
    driver = Driver(live.interact(ax.figure, lambda p: line.set_ydata([0, p[1]]), p=point))
    cached = driver.session._painter._layers[300]
    driver.move(0, 0.5, 1.5)
    assert np.abs(driver.frame() - drawn_afresh(driver)).max() <= 4
    assert (len(ax.lines), len(ax.figure.artists)) == (1, 1)
    assert driver.session._painter._layers[300] is cached


def test_the_page_is_told_where_a_points_panel_is_inside_a_subfigure():
    figure = Figure(figsize=(4, 2))
    ax = figure.subfigures(1, 2)[1].add_axes((0.2, 0.2, 0.6, 0.6), xlim=(0, 1), ylim=(0, 1))
    driver = Driver(live.interact(figure, lambda p: None, p=live.Point(ax, 0.5, 0.5)))
    (drag,) = driver.handler.parts()["drags"]
    assert drag["box"] == pytest.approx([0.6, 0.2, 0.9, 0.8])


def made(update, title="", **keywords):
    return live.interact(Figure((2, 2)).add_subplot(title=title).figure, update, **keywords)


def test_each_figure_has_a_name_of_its_own_that_is_the_same_every_time():
    def names():
        plus = made(lambda w: w + 1, w=1)
        minus = made(lambda w: w - 1, w=1)
        titled = [made(lambda w: w, title, w=1) for title in "ab"]
        return [figure._session.name for figure in [plus, minus, *titled]]

    first = names()
    assert len(set(first)) == 4 and names() == first


@pytest.mark.parametrize("name", ["figure", "figure-000000"], ids=["released", "since edited"])
def test_a_scene_saved_under_an_earlier_name_opens_if_it_fits(tmp_path, name):
    scene = {"format": "logit-lessons scene", "version": 1, "figure": name, "data": None}
    (path := tmp_path / "s.json").write_text(json.dumps(scene | {"state": {"w": 3}}), "utf-8")
    assert made(lambda w: w, w=(0, 4), scene=path)._session.state.w == 3
    with pytest.raises(ValueError, match="belongs to the figure"):
        made(lambda v: v, v=(0, 4), scene=path)


def test_a_sliders_label_is_the_value_that_the_function_gets():
    figure = made(
        lambda C=0.01, lr=0.003, w=1.25: 0, C=(0.01, 100.0), lr=(0.001, 1.0), w=(-5.0, 5.0)
    )
    state, sliders = figure._session.state, figure._session.plan.controls
    assert [it.text(getattr(state, it.field)) for it in sliders] == ["0.01", "0.003", "1.25"]
    for slider in sliders:
        for value in map(slider.value_at, range(slider.positions + 1)):
            assert float(slider.text(value).replace("−", "-")) == value


def test_the_readout_says_when_automatic_limits_hide_data(ax):
    driver = Driver(live.interact(ax.figure, lambda w=2: ax.plot([0, 1], [0, w]), w=(1, 5)))
    session, verdicts = driver.figure._session, []
    for w in (1, 2, 5):
        driver.set("w", w)
        verdicts.append(session.readout.verdict)
    assert verdicts == ["", "", "Part of the data lies outside the axes."]


def test_a_default_is_found_in_a_menu_of_floats():
    made(lambda t=0.3: t, t=np.linspace(0, 1, 11))
    with pytest.raises(ValueError, match="No control can set"):
        made(lambda t=0.35: t, t=np.linspace(0, 1, 11))


def test_the_figure_keeps_its_owners_style(ax):
    ax.set(yscale="log", ylim=(1, 1e4), title=r"$\sigma$")
    driver = Driver(live.interact(ax.figure, lambda w: ax.plot(X, w + X), w=(1, 5)))
    assert np.abs(driver.frame() - drawn_afresh(driver)).mean() < 0.3
    assert all(tick.get_parse_math() for tick in ax.get_yticklabels())


def test_an_error_names_the_line_and_is_undone(ax):
    def update(w):
        return 1 / w

    driver = Driver(live.interact(ax.figure, update, w=(0, 4)))
    assert "`return 1 / w`" in driver.send({"type": "set", "control": 0, "position": 0})["error"]
    assert driver.readout == {"value": "0.500"}


@pytest.mark.parametrize(
    ("update", "controls", "message"),
    [
        (None, {}, "the function's name"),
        (lambda w: 0, {}, "same names.*'w'"),
        (lambda: 0, {"w": 1}, "same names.*'w'"),
        (lambda w: 0, {"w": "text"}, "not a control"),
        (lambda w: 0, {"w": []}, "not a control"),
        (lambda w: 0, {"w": (5, 0)}, "low < high"),
        (lambda w: 0, {"w": (0, 1, 0)}, "low < high"),
        (lambda w: 0, {"w": (0, np.inf)}, "finite"),
        (lambda w=9: 0, {"w": (0, 1)}, "set w to 9"),
        (lambda w: 0, {"w": 1, "scenes": {"a": {"v": 1}}}, "set v to 1"),
        (lambda w: plt.plot([w]), {"w": 1}, "not `plt.plot`"),
    ],
)
def test_a_mistake_gets_a_message(ax, update, controls, message):
    plt.switch_backend("agg")
    with pytest.raises((TypeError, ValueError), match=message):
        live.interact(ax.figure, update, **controls)
    assert not plt.get_fignums()
