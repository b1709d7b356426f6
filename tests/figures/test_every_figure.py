"""What holds for every figure. A new one joins by existing."""

import copy
import dataclasses
import inspect
import io
import itertools
import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from helpers import figures, live, migrations
from helpers.live import scenes
from helpers.plotting.axes import WIDTH
from helpers.plotting.style import course_style
from tests.figures.dead_controls import DEAD, dead_controls
from tests.figures.driver import Driver

every_figure = pytest.mark.parametrize("name", figures.__all__)


def drive(name, **arguments):
    return Driver(getattr(figures, name)(**arguments))


@pytest.fixture(scope="module", params=figures.__all__)
def figure(request):
    """Shared by the tests that do not depend on what was painted before."""
    return getattr(figures, request.param)()


def drawn_afresh(driver):
    file = io.BytesIO()
    with course_style():
        driver.plan.figure.savefig(file, format="png", dpi=100, pil_kwargs={"compress_level": 0})
    return np.asarray(Image.open(file).convert("RGB"))


def idle_controls(session):
    """The labels of the controls and handles that change nothing, in any scene."""
    idle = []
    for index, control in enumerate(session.plan.controls):
        if isinstance(control, live.Button):
            uses = [[], [("set", index)]]
        else:
            # Every use sets the control, so a rewind that follows any change is no effect.
            count = 4 if isinstance(control, live.Slider) else control.positions + 1
            positions = np.unique(np.linspace(0, control.positions, count).astype(int))
            uses = [[("set", index, position)] for position in positions.tolist()]
        if not makes_a_difference(session, uses):
            idle.append(control.label)
    for index, drag in enumerate(session.plan.drags):
        box = drag.ax.get_position()
        places = [tuple(box.p0 + share * box.size) for share in (0.3, 0.8, 0.55)]
        if not makes_a_difference(session, [[("move", index, 0, at, True)] for at in places]):
            idle.append(drag.label)
    return idle


def makes_a_difference(session, uses):
    """Whether two uses show different things: at once, after some steps, or during a run."""
    steps = [("start",), ("step",), ("step",), ("step",)]
    timings = [([], []), ([], steps), (steps, [])] if session.plan.play else [([], [])]
    for scene, (before, after) in itertools.product(session.plan.scenes, timings):
        first, *others = ([("open", scene), *before, *use, *after] for use in uses)
        for view in (words, pixels):  # words first, since they need no painting
            seen = view(session, first)
            if any(view(session, other) != seen for other in others):
                assert view(session, first) == seen, "the same input shows something else"
                return True
    return False


def follow(session, actions):
    with session.changing():
        for action, *arguments in actions:
            getattr(session, action)(*arguments)


def words(session, actions):
    follow(session, actions)
    return dict(session.readout.values), session.readout.verdict, session.progress


def pixels(session, actions):
    follow(session, actions)
    return session.paint(WIDTH).tobytes()


def test_every_control_changes_the_picture_the_readout_or_the_run(figure):
    assert idle_controls(figure._session) == []


@pytest.mark.slow
def test_dead_controls_are_noticed_in_a_figure_with_play():
    assert idle_controls(dead_controls()._session) == DEAD


# Each figure's fields in the first release that had it. Add a figure here when it is released.
RELEASED_FIELDS = json.loads(Path(__file__).with_name("released_fields.json").read_bytes())


def test_every_field_added_since_a_release_has_its_old_value(figure):
    name, state = figure._session.name, figure._session.state
    released = RELEASED_FIELDS[name].split() if name in RELEASED_FIELDS else vars(state)
    assert sorted([*released, *migrations.added_scene_fields(name)]) == sorted(vars(state))


def test_a_scene_file_opens_to_its_own_state_whichever_scene_is_first(figure):
    name, plan = figure._session.name, figure._session.plan
    added = migrations.added_scene_fields(name)
    for saved, first in itertools.product(
        plan.scenes.values() if plan.is_live else [], plan.scenes
    ):
        file = json.loads(scenes.write(name, None, saved.state))
        old = file | {"state": {k: v for k, v in file["state"].items() if k not in added}}
        reordered = dataclasses.replace(plan, scenes={first: plan.scenes[first], **plan.scenes})
        for stored, expected in [(file, file["state"]), (old, file["state"] | added)]:
            state = scenes.read(json.dumps(stored).encode(), name, None, reordered)
            assert json.loads(scenes.write(name, None, state))["state"] == expected


def test_panels_are_labelled(figure):
    for ax in figure._session.plan.figure.axes:
        ticked = len(ax.get_xticks()) and len(ax.get_yticks()) and ax.axison
        assert not ticked or ax.get_xlabel() or ax.get_ylabel()


@pytest.mark.slow
def test_a_run_ends_and_can_start_again(figure):
    session = figure._session
    follow(session, [("open", figure.scenes[0]), ("start",), *[("step",)] * 2000])
    assert session.progress >= 1
    follow(session, [("start",)])
    assert (session.progress < 1) == bool(session.plan.play)


@pytest.mark.slow
def test_any_sequence_of_input_leaves_a_state_that_can_be_saved(figure):
    session = figure._session
    plan, unit = session.plan, st.floats(0, 1)
    actions = [st.just(("step",))]
    for i, control in enumerate(plan.controls):
        positions = st.integers(0, getattr(control, "positions", 0))
        actions.append(st.tuples(st.just("set"), st.just(i), positions))
    for i in range(len(plan.drags)):
        actions += [
            st.tuples(st.just("move"), st.just(i), st.integers(0, 3), st.tuples(unit, unit)),
            st.tuples(st.just("add"), st.just(i), st.tuples(unit, unit)),
            st.tuples(st.just("remove"), st.just(i), st.integers(0, 3)),
        ]

    @settings(max_examples=12, deadline=None, derandomize=True, database=None)
    @given(st.lists(st.one_of(actions), min_size=6, max_size=12))
    def check(sequence):
        session.open(next(iter(plan.scenes)))
        for action in sequence:
            follow(session, [action])
        before = copy.deepcopy(session.state)
        plan.show(session.state)
        np.testing.assert_equal(vars(session.state), vars(before))
        if plan.is_live:
            session.load(session.scene_file())
            np.testing.assert_equal(vars(session.state), vars(before))

    check()


@pytest.mark.slow
@every_figure
def test_every_control_works_across_its_range(name):
    driver = drive(name)
    opening, whole = driver.frame(), drawn_afresh(driver)
    for event in driver.sweep(paint=True):
        text = " ".join([*driver.readout.values(), driver.verdict])
        assert not re.search(r"\bnan\b", text), (event, text)
    driver.do({"type": "scene", "name": driver.figure.scenes[0]})
    # A mark that has moved is drawn directly and no longer from the cache, which rounds otherwise.
    assert np.abs(driver.frame().astype(int) - opening).max() <= 1
    assert np.array_equal(drawn_afresh(driver), whole), "the picture depends on more than the state"


@pytest.mark.slow
@every_figure
def test_each_scene_is_drawn_right_and_survives_a_file(name, tmp_path):
    driver = drive(name)
    takes_scene = "scene" in inspect.signature(getattr(figures, name)).parameters
    assert takes_scene or not driver.plan.is_live
    for scene in driver.figure.scenes:
        driver.do({"type": "scene", "name": scene})
        if driver.plan.play:
            driver.play(3)
        frame = driver.frame()
        assert np.abs(frame.astype(int) - drawn_afresh(driver)).max(axis=2).mean() < 0.3, scene
        if driver.plan.is_live:
            driver.figure.save_scene(tmp_path / "scene.json")
            saved = driver.readout
            with driver.session.changing():
                driver.session.open(driver.figure.scenes[0])
                driver.session.load((tmp_path / "scene.json").read_bytes())
            assert np.array_equal(driver.frame(), frame) and driver.readout == saved


@pytest.mark.slow
def test_the_legend_fades_the_entries_of_hidden_marks():
    driver = drive("class_gaussians")
    (legend,) = driver.plan.figure.legends
    below_the_panels = np.s_[-25:]
    strips = []
    for scene, pale in [("shared", ["QDA", "naive Bayes"]), ("different", [])]:
        driver.do({"type": "scene", "name": scene})
        assert [text.get_text() for text in legend.get_texts() if text.get_alpha()] == pale
        strips.append(driver.frame()[below_the_panels])
        assert np.array_equal(strips[-1], drawn_afresh(driver)[below_the_panels])
    assert strips[0].mean() > strips[1].mean()


def test_the_driver_finds_artists_by_label_or_gid():
    driver = Driver(dead_controls())
    assert driver.artist("height") is driver.artist("the line")
    assert driver.line("height").tolist() == [[0, 0], [1, 1]]
    with pytest.raises(AssertionError, match="0 artists"):
        driver.artist("width")
