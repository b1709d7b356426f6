"""Scenes, pictures and GIFs."""

import base64
import io
import json

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from helpers import live
from helpers.live import scenes
from tests.figures.driver import Driver
from tests.live.toy import toy


def load(content):
    return {"type": "load", "content": base64.b64encode(content).decode()}


OPENING = toy()._session.scene_file()


def scene(state=(), **changes):
    saved = json.loads(OPENING)
    saved["state"].update(state)
    return json.dumps(saved | changes).encode()


def test_a_saved_scene_opens_with_its_dragged_points_and_resets_to_them(tmp_path):
    driver = Driver(toy())
    driver.do({"type": "add", "drag": 0, "at": driver.at(0, 0.75, 0.25)})
    driver.figure.save_scene(tmp_path / "场景 1.json")
    again = Driver(toy(scene=tmp_path / "场景 1.json"))
    again.move(0, 0, 0)
    again.do({"type": "reset"})
    assert np.allclose(again.state.points, [[0.2, 0.5], [0.75, 0.25]])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_survives_notepad(encoding):
    driver = Driver(toy())
    driver.do(load(scene({"slope": 4}).decode().encode(encoding)))
    assert driver.state.slope == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not valid JSON"),
        (b"\x89PNG\xff", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b" " * 5_000_001, "larger than 5 MB"),
        (b"[1]", "not a Logit Lessons scene"),
        (scene(version=2), "version 2"),
        (scene(figure="other"), "belongs to the figure other"),
        (scene(data="abc"), "other data"),
        (scene({"slope": 11}), "'slope'"),
        (scene({"slope": "1"}), "'slope'"),
        (scene({"slope": None}), "'slope'"),
        (scene({"steps": 1.5}), "'steps'"),
        (scene({"steps": 10**30}), "'steps'"),
        (scene({"points": [[1, 2], [3]]}), "'points'"),
        (scene({"points": [[1, float("nan")]]}), "'points'"),
        (scene({"points": [[1], [2]]}), "do not fit together"),
        (scene({"colour": 1}), "'colour'"),
        (OPENING.replace(b'"slope": 1.0,', b""), "has no 'slope'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_scene_is_explained_and_changes_nothing(content, message):
    driver = Driver(toy(scene="steep"))
    before = driver.frame()
    assert message in driver.send(load(content))["error"]
    assert np.array_equal(driver.frame(), before)
    assert driver.do({"type": "reset"})["scene"] == "steep" and driver.state.slope == 8


def test_a_scene_knows_its_data(tmp_path):
    data = ([1, 2], ["a", "b"])
    toy(data).save_scene(tmp_path / "s.json")
    assert toy(data, tmp_path / "s.json").scenes
    with pytest.raises(ValueError, match="other data"):
        toy(([1, 3], ["a", "b"]), tmp_path / "s.json")


def test_a_scene_file_is_found_beside_the_notebook_and_then_in_scenes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenes").mkdir()
    for path, slope in [("scenes/Name.json", 3), ("Name.json", 4)]:
        (tmp_path / path).write_bytes(scene({"slope": slope}))
        assert Driver(toy(scene="Name.json")).state.slope == slope


def test_a_file_gets_a_button_only_on_a_figure_that_can_load_it(tmp_path):
    (tmp_path / "scenes/folder.json").mkdir(parents=True)
    files = {
        "scenes/My_own.json": scene({"slope": 3}),
        "scenes/My_own.new.json": scene(),
        "other figure.json": scene(figure="other"),
        "other data.json": scene(data="abc"),
        "other fields.json": scene({"colour": 1}),
        "other range.json": scene({"slope": 11}),
        "cannot be shown.json": scene({"slope": 10}),
        "table.json": b"[]",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    driver = Driver(toy(scene="steep"))
    before = driver.frame()
    driver.session.offer(scenes.files_beside(tmp_path))
    buttons = {label: name for name, label in driver.handler.parts()["scenes"]}
    assert list(buttons) == ["Flat", "Steep", "My own"]
    assert np.abs(driver.frame().astype(int) - before).max() <= 1
    assert driver.do({"type": "reset"})["scene"] == "steep"
    driver.do({"type": "scene", "name": buttons["My own"]})
    assert driver.state.slope == 3


def test_two_lambdas_with_the_same_controls_do_not_share_a_button(tmp_path):
    ax, other = Figure().add_subplot(), Figure().add_subplot()
    mine = live.interact(ax.figure, lambda w: ax.plot([0, w]), w=(0, 2))
    theirs = live.interact(other.figure, lambda w: other.bar([0], [w]), w=(0, 2))
    mine.save_scene(tmp_path / "mine.json")
    for figure in (mine, theirs):
        figure._session.offer(scenes.files_beside(tmp_path))
    assert (len(mine.scenes), len(theirs.scenes)) == (2, 1)


def test_an_unknown_scene_lists_the_real_ones():
    with pytest.raises(ValueError, match="flat, steep"):
        toy(scene="flatt")


@pytest.mark.parametrize(("kind", "mark"), [("png", b"PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_pictures_from_code_and_by_button(kind, mark, tmp_path):
    driver = Driver(toy())
    before = driver.frame()
    driver.figure.save(tmp_path / f"a.{kind.upper()}")
    assert mark in (tmp_path / f"a.{kind.upper()}").read_bytes()[:400]
    assert driver.do({"type": "save", "format": kind})["download"] == f"toy.{kind}"
    assert mark in driver.buffers[1][:400]
    assert np.array_equal(driver.frame(), before)


@pytest.mark.slow
def test_a_gif_holds_the_whole_run_and_leaves_the_figure_as_it_was(tmp_path):
    driver = Driver(toy())
    driver.figure.save(tmp_path / "run.gif")
    assert driver.state.steps == 0
    driver.play()
    with driver.session.exporting():
        last = np.asarray(driver.session.paint(880))
    with Image.open(tmp_path / "run.gif") as gif:
        assert 60 <= gif.n_frames <= 121
        gif.seek(gif.n_frames - 1)
        assert np.abs(np.asarray(gif.convert("RGB"), dtype=int) - last).mean() < 0.5


def test_exports_have_no_rings(tmp_path):
    def violet_pixels(pixels):
        return np.sum(np.abs(np.asarray(pixels, dtype=int) - (138, 43, 226)).max(axis=2) < 30)

    driver = Driver(toy())
    driver.figure.save(tmp_path / "a.png")
    driver.do({"type": "start", "record": True}, {"type": "pause"})
    for file in (tmp_path / "a.png", io.BytesIO(driver.buffers[1])):
        with Image.open(file) as image:
            assert violet_pixels(image.convert("RGB")) == 0
    assert violet_pixels(driver.frame()) > 20


def test_pausing_a_recording_delivers_what_there_is():
    driver = Driver(toy())
    driver.do({"type": "start", "record": True}, *[{"type": "step"}] * 4)
    assert driver.do({"type": "pause"})["download"] == "toy.gif"
    assert Image.open(io.BytesIO(driver.buffers[1])).n_frames == 5


def test_an_unknown_ending_lists_the_real_ones(tmp_path):
    with pytest.raises(ValueError, match=r"\.png, \.svg, \.pdf, \.gif"):
        toy().save(tmp_path / "a.bmp")
