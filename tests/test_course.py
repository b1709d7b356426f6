"""Copying the course: a student's work is never lost, and an untouched lesson never goes stale."""

import json
import random
from pathlib import Path

import nbformat
import pytest

from helpers import messages
from helpers.delivery import course

NAME, BESIDE = "01_sigmoid.ipynb", "01_sigmoid.new.ipynb"


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)


def sources(folder):
    return {path.name: nbformat.read(path, 4).cells[0].source for path in folder.glob("*.ipynb")}


def run_and_save(path):
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info = {"name": "python", "version": "3.13"}
    notebook.cells[0].update(execution_count=7, metadata={"tags": [], "scrolled": True})
    notebook.cells[0].outputs = [nbformat.v4.new_output("stream", text="42")]
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(notebook, path)


def copy(folder, language="en", origin=None):
    return list(course.copy(folder, language, origin))


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "PACKAGE", tmp_path / "helpers")
    write(tmp_path / "helpers/shipped_lessons" / NAME, "v1")
    return tmp_path / "helpers/shipped_lessons"


@pytest.fixture
def folder(tmp_path, shipped):
    folder = tmp_path / "我的 课程"
    assert copy(folder) == []
    return folder


def test_a_checkout_copies_its_own_lessons(tmp_path):
    copy(tmp_path)
    assert (tmp_path / NAME).read_bytes() == (
        Path(__file__).parents[1] / "lessons" / NAME
    ).read_bytes()


def test_a_further_language_needs_only_its_files(shipped, tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "LOCALE", tmp_path)
    (tmp_path / "fr.po").touch()
    with pytest.raises(course.CourseError, match="no notebooks"):
        copy(tmp_path / "french", "fr")
    write(shipped / "fr" / NAME, "un")
    copy(tmp_path / "french", "fr")
    copy(tmp_path / "english")
    assert sources(tmp_path / "french") == {NAME: "un"}
    assert {path.name for path in (tmp_path / "english").iterdir()} == {NAME, course.RECORD}


@pytest.mark.parametrize("change", [run_and_save, lambda path: write(path, "mine")])
def test_without_an_upgrade_nothing_is_touched(folder, change):
    change(folder / NAME)
    before = (folder / NAME).read_bytes()
    assert copy(folder) == []
    assert (folder / NAME).read_bytes() == before
    assert list(sources(folder)) == [NAME]


def test_a_notebook_that_was_only_run_is_refreshed(folder, shipped):
    run_and_save(folder / NAME)
    write(shipped / NAME, "v2")
    assert copy(folder) == [f"{NAME} was brought up to date."]
    assert sources(folder) == {NAME: "v2"}


def test_choosing_other_slides_is_work(folder, shipped):
    notebook = nbformat.read(folder / NAME, 4)
    notebook.cells[0].metadata.tags = ["slide"]
    nbformat.write(notebook, folder / NAME)
    write(shipped / NAME, "v2")
    copy(folder)
    assert sources(folder) == {NAME: "v1", BESIDE: "v2"}


def test_the_new_version_goes_beside_an_edited_notebook_once(folder, shipped):
    write(folder / NAME, "mine")
    write(shipped / NAME, "v2")
    assert copy(folder) == [f"Your {NAME} was kept as it is. The new version is {BESIDE}."]
    assert sources(folder) == {NAME: "mine", BESIDE: "v2"}
    (folder / BESIDE).unlink()
    assert copy(folder) == []
    assert sources(folder) == {NAME: "mine"}


def test_an_earlier_new_version_is_replaced_only_if_unedited(folder, shipped):
    write(folder / NAME, "mine")
    for version in ["v2", "v3"]:
        write(shipped / NAME, version)
        copy(folder)
    assert sources(folder) == {NAME: "mine", BESIDE: "v3"}
    write(folder / BESIDE, "mine too")
    write(shipped / NAME, "v4")
    copy(folder)
    assert sources(folder) == {NAME: "mine", BESIDE: "mine too", "01_sigmoid.new2.ipynb": "v4"}


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_deleted_or_empty_notebook_comes_back(folder, lose):
    lose(folder / NAME)
    copy(folder)
    assert sources(folder) == {NAME: "v1"}


@pytest.mark.parametrize("content", [b'{"cells": [{"sou', b"\xff\xfe\xfd", b"[]", b'{"cells":[1]}'])
def test_a_damaged_notebook_is_kept_and_gets_one_fresh_copy(folder, shipped, content):
    (folder / NAME).write_bytes(content)
    assert "cannot be read" in copy(folder)[0]
    assert (folder / BESIDE).read_bytes() == (shipped / NAME).read_bytes()
    write(folder / BESIDE, "mine")
    assert copy(folder) == []
    assert (folder / NAME).read_bytes() == content


@pytest.mark.parametrize(
    "record", [None, "", "{", "[]", '{"origin": 3, "delivered": {}}', '{"delivered": {"a": 1}}']
)
def test_without_a_sound_record_work_is_kept_and_the_record_returns(folder, shipped, record):
    write(folder / NAME, "mine")
    path = folder / course.RECORD
    path.unlink() if record is None else path.write_text(record, encoding="utf-8")
    copy(folder)
    assert sources(folder) == {NAME: "mine", BESIDE: "v1"}
    assert copy(folder) == []
    assert NAME in json.loads(path.read_bytes())["delivered"]


@pytest.mark.parametrize("victim", [NAME, course.RECORD])
def test_an_interrupted_write_leaves_whole_files(folder, shipped, monkeypatch, victim):
    write_bytes = Path.write_bytes

    def break_off(path, content):
        if victim not in path.name:
            return write_bytes(path, content)
        write_bytes(path, content[:20])
        raise KeyboardInterrupt

    write(shipped / NAME, "v2")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", break_off)
        copy(folder)
    assert sources(folder) == {NAME: "v1" if victim == NAME else "v2"}
    assert {path.name for path in folder.iterdir()} == {NAME, course.RECORD}
    copy(folder)
    assert sources(folder) == {NAME: "v2"}


def test_an_instructors_course_comes_with_its_files_and_is_followed(folder, tmp_path):
    origin = tmp_path / "class"
    for name in [NAME, BESIDE, f".ipynb_checkpoints/{NAME}"]:
        write(origin / name, "theirs")
    (origin / "data").mkdir()
    (origin / "data/marks.csv").write_bytes(b"a,b")
    copy(folder, origin=origin)
    assert sources(folder) == {NAME: "theirs"}
    assert not (folder / ".ipynb_checkpoints").exists()

    write(origin / NAME, "theirs, week 2")
    (origin / "data/marks.csv").write_bytes(b"a,b,c")
    (folder / "data/marks.csv").write_bytes(b"mine")
    copy(folder)
    assert sources(folder) == {NAME: "theirs, week 2"}
    tables = {path.name: path.read_bytes() for path in folder.glob("data/*")}
    assert tables == {"marks.csv": b"mine", "marks.new.csv": b"a,b,c"}

    origin.rename(tmp_path / "unplugged")
    assert "out of reach" in copy(folder)[0]
    assert sources(folder) == {NAME: "theirs, week 2"}


def test_a_course_is_not_copied_into_itself(shipped):
    with pytest.raises(course.CourseError, match="outside"):
        copy(shipped / "mine")


@pytest.mark.parametrize("seed", range(10))
def test_no_history_loses_work_or_withholds_the_newest_version(folder, shipped, seed):
    rng, work, newest = random.Random(seed), {}, "v1"
    for turn in range(25):
        name = rng.choice(sorted(sources(folder)))
        match rng.choice(["edit", "run", "upgrade", "upgrade", "forget"]):
            case "edit":
                work[name] = f"mine {turn}"
                write(folder / name, work[name])
            case "run":
                run_and_save(folder / name)
            case "forget":
                (folder / course.RECORD).unlink()
            case "upgrade":
                newest = f"version {turn}"
                write(shipped / NAME, newest)
                copy(folder)
                assert newest in sources(folder).values()
        copy(folder)
        assert work.items() <= sources(folder).items()
        assert copy(folder) == []
