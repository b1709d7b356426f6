import base64
import gc
import json
import weakref
from types import SimpleNamespace

import ipywidgets
import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import figures, live
from helpers.live import cells
from tests.figures.driver import Driver
from tests.live.toy import toy


def test_figures_share_no_state():
    first, second = Driver(toy()), Driver(toy())
    first.move(0, 0.9, 0.9)
    assert second.state.points.tolist() == [[0.2, 0.5]]
    first.do({"type": "reset"})
    assert first.state.points.tolist() == [[0.2, 0.5]]


def test_a_scene_is_lit_only_while_the_state_is_that_scenes():
    driver = Driver(toy())
    assert driver.set("slope", 2)["scene"] is None
    assert driver.set("slope", 1)["scene"] == "flat"
    assert driver.move(0, 0.9, 0.9)["scene"] is None


def test_rewinding_keeps_the_settings():
    driver = Driver(toy())
    driver.set("slope", 3)
    driver.do({"type": "step"}, {"type": "rewind"})
    assert (driver.state.steps, driver.state.slope) == (0, 3)


def test_an_interrupt_is_answered_and_undone():
    def interrupted(points):
        raise KeyboardInterrupt

    driver = Driver(toy(rule=interrupted))
    assert "Interrupted" in driver.send({"type": "step"})["error"]
    assert driver.state.steps == 0


def test_the_outputs_hold_nothing_that_the_browsers_kernel_cannot_send(monkeypatch):
    """Pyodide's kernel passes on bytes as they are, and None as `undefined`."""
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, **_options: shown.append(data))
    figure = figures.coin_likelihood()
    figure._ipython_display_()
    assert base64.b64decode(shown[0]["image/png"].encode()).startswith(b"\x89PNG")
    assert "null" not in json.dumps([shown, Driver(figure).handler.parts()])


def test_a_failing_callback_is_reported_and_undone():
    driver = Driver(toy())
    before = driver.frame()
    reply = driver.send({"type": "set", "control": 0, "position": 100})
    assert reply["error"] == "ZeroDivisionError: too steep"
    assert reply["controls"] == [{"position": 10, "text": "1.0"}]
    assert np.array_equal(driver.frame(), before)


def test_a_drag_stops_at_the_edge_of_its_panel():
    driver = Driver(toy())
    driver.move(0, 7, -3)
    assert driver.state.points.tolist() == [[1, 0]]


def test_the_students_own_plots_keep_their_style():
    before = dict(matplotlib.rcParams)
    Driver(toy()).frame()
    assert dict(matplotlib.rcParams) == before


def divides_by_zero(points):
    return 1 // 0


def stub(points):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (divides_by_zero, "`return 1 // 0`"),
        (lambda points: None, "returned None"),
        (lambda points: points, "shape (1, 2), where shape (1,)"),
        (lambda points: np.log(-points[:, 0]), "NaN"),
    ],
)
def test_a_students_error_shows_and_the_figure_lives_on(rule, message):
    driver = Driver(toy(rule=rule))
    assert message in driver.send({"type": "step"})["error"]
    assert driver.state.steps == 0
    driver.set("slope", 3)
    assert driver.readout["slope"] == "3.0"


def test_an_unwritten_function_is_named_as_such():
    driver = Driver(toy(rule=stub))
    driver.do({"type": "step"})
    assert "not written yet" in driver.readout["trains with"]


@pytest.mark.slow
def test_rerunning_a_cell_frees_its_figure_and_widgets(monkeypatch):
    def run_cell(run):
        monkeypatch.setattr(cells, "current_run", lambda: ("cell", run))
        figure = toy()
        figure._ipython_display_()
        return figure

    first = run_cell("1")
    picture, count = weakref.ref(first._session.plan.figure), len(ipywidgets.widget._instances)
    run_cell("2")
    gc.collect()
    assert picture() is None and len(ipywidgets.widget._instances) == count
    with pytest.raises(RuntimeError, match="ran again"):
        first.save_scene("unused.json")


@pytest.mark.slow
def test_showing_a_figure_from_another_cell_again_keeps_it(monkeypatch):
    monkeypatch.setattr(cells, "current_run", lambda: ("maker", "1"))
    figure = toy()
    for run in "23":
        monkeypatch.setattr(cells, "current_run", lambda run=run: ("shower", run))
        figure._ipython_display_()
    assert figure.scenes == ("flat", "steep")


@settings(derandomize=True, database=None)
@given(st.data(), st.booleans(), st.integers(-6, 6))
def test_a_slider_finds_the_position_of_each_of_its_values(data, log, power):
    low, high = 10.0**power, 10.0 ** (power + 2)
    slider = live.Slider("x", "", low, high, 0.05 if log else low, log=log, zero=log)
    position = data.draw(st.integers(0, slider.positions))
    assert slider.allows(slider.value_at(position))
    assert slider.position_of(slider.value_at(position)) == position


def test_two_cells_with_the_same_code_and_no_ids_keep_their_figures(monkeypatch):
    closed = []
    for run in ("first", "second"):
        request = {"header": {"msg_id": run}, "metadata": {}, "content": {"code": "toy()"}}
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=request.copy))
        monkeypatch.setattr("IPython.get_ipython", lambda shell=shell: shell)
        cells.close_on_rerun(lambda run=run: closed.append(run))
    assert closed == []
