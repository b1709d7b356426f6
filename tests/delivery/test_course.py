"""Copying the course, file by file. test_upgrades.py looks inside the notebooks."""

import json
import os
import random
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from helpers import messages
from helpers.delivery import course, record, working_folder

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
    return working_folder.update(folder, language, origin)


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)  # slow on some disks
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
        Path(__file__).parents[2] / "lessons" / NAME
    ).read_bytes()


def test_a_further_language_needs_only_its_files(shipped, tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "PACKAGE", tmp_path)
    (tmp_path / "fr.po").touch()
    with pytest.raises(course.CourseError, match="fr does not exist"):
        copy(tmp_path / "french", "fr")
    write(shipped / "fr" / NAME, "un")
    copy(tmp_path / "french", "fr")
    copy(tmp_path / "english")
    assert sources(tmp_path / "french") == {NAME: "un"}
    assert {path.name for path in (tmp_path / "english").iterdir()} == {
        NAME,
        record.RECORD,
        record.SPARE,
    }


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
    assert f"{NAME} was missing" in copy(folder)[0]
    assert sources(folder) == {NAME: "v1"}


@pytest.mark.parametrize("content", [b'{"cells": [{"sou', b"\xff\xfe\xfd", b"[]", b'{"cells":[1]}'])
def test_a_damaged_notebook_is_kept_and_gets_one_fresh_copy(folder, shipped, content):
    (folder / NAME).write_bytes(content)
    assert "cannot be read" in copy(folder)[0]
    assert (folder / BESIDE).read_bytes() == (shipped / NAME).read_bytes()
    write(folder / BESIDE, "mine")
    assert copy(folder) == []
    assert (folder / NAME).read_bytes() == content


DAMAGE = ["", "{", "[]", '{"origin": 3, "delivered": {}}', '{"delivered": {"a": 1}}']


def forget(folder):
    for name in (record.RECORD, record.SPARE):
        (folder / name).unlink()


def test_without_a_record_work_is_kept_and_the_record_returns(folder):
    write(folder / NAME, "mine")
    forget(folder)
    copy(folder)
    assert sources(folder) == {NAME: "mine", BESIDE: "v1"}
    assert copy(folder) == []
    assert NAME in json.loads((folder / record.RECORD).read_bytes())["delivered"]


@pytest.fixture
def origin(tmp_path, folder):
    """An instructor's course, which `folder` follows."""
    write(tmp_path / "class" / NAME, "theirs")
    copy(folder, origin=tmp_path / "class")
    return tmp_path / "class"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_record_never_switches_the_course(folder, origin, damage):
    (folder / record.RECORD).write_text(damage, encoding="utf-8")
    write(origin / NAME, "week 2")
    copy(folder)
    assert sources(folder) == {NAME: "week 2"}

    for name in (record.RECORD, record.SPARE):
        (folder / name).write_text(damage, encoding="utf-8")
    assert "give --from again" in copy(folder)[0]
    assert sources(folder) == {NAME: "week 2"}
    assert copy(folder, origin=origin) == copy(folder) == []


@pytest.mark.parametrize("victim", [NAME, record.RECORD])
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
    assert sources(folder) == {NAME: "v1"}
    assert {path.name for path in folder.iterdir()} == {NAME, record.RECORD, record.SPARE}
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


@pytest.mark.parametrize(("name", "beside"), [("a.csv", "a.new.csv"), ("Makefile", "Makefile.new")])
def test_a_new_version_is_not_passed_on_and_can_be_taken_back(folder, origin, name, beside):
    def publish(content):
        (origin / name).write_bytes(content)
        copy(folder)

    publish(b"right")
    (folder / name).write_bytes(b"mine")
    publish(b"a mistake")
    assert (folder / beside).read_bytes() == b"a mistake"
    assert beside not in course.read(folder, "en").files
    publish(b"right")
    assert (folder / beside).read_bytes() == b"right"


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"sou'])
def test_a_half_synced_notebook_replaces_nothing_and_is_not_called_withdrawn(
    folder, origin, content
):
    (origin / NAME).write_bytes(content)
    (message,) = copy(folder)
    assert "has not finished syncing" in message
    assert sources(folder) == {NAME: "theirs"}


def test_an_unreadable_file_costs_only_itself(folder, origin, monkeypatch):
    read_bytes = Path.read_bytes

    def deny(path):
        if path.name == "locked.csv":
            raise PermissionError(13, "Permission denied")
        return read_bytes(path)

    (origin / "locked.csv").touch()
    write(origin / NAME, "week 2")
    monkeypatch.setattr(Path, "read_bytes", deny)
    assert copy(folder)[0] == "The course's locked.csv was left out: Permission denied."
    assert sources(folder) == {NAME: "week 2"}


@pytest.mark.parametrize("inside", ["", "class/", "class/class/", "class/en/"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_zip_file_is_followed_like_a_folder(folder, tmp_path, inside, slash):
    for week in ["week 1", "week 2"]:
        write(tmp_path / "source.ipynb", week)
        with zipfile.ZipFile(tmp_path / "course.zip", "w") as archive:
            lesson = (tmp_path / "source.ipynb").read_bytes()
            files = {NAME: lesson, "数据/": "", "数据/表.csv": week, f"previous/{NAME}": lesson}
            for name, content in (files | {f".ipynb_checkpoints/{NAME}": lesson}).items():
                archive.writestr((inside + name).replace("/", slash), content)
            archive.writestr(f"__MACOSX/._{NAME}", "")
        copy(folder, origin=tmp_path / "course.zip" if week == "week 1" else None)
        assert sources(folder) == {NAME: week}
        assert (folder / "数据/表.csv").read_text(encoding="utf-8") == week
        assert {path.name for path in folder.glob("[!.]*")} == {NAME, "数据", course.NEWS}


def test_a_zip_file_writes_only_inside_its_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as archive:
        archive.writestr("..\\up.txt", "")
    course.unzip(tmp_path / "odd.zip", tmp_path / "inside")
    assert list(tmp_path.rglob("up.txt")) == [tmp_path / "inside/up.txt"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("clas", "clas does not exist"),
        ("class", r"There are some in .*class.class: give that folder"),
        ("empty", "There are no notebooks in"),
        ("cut.zip", "neither a folder nor a readable zip file"),
        ("big.zip", "more than 1 GB"),
    ],
)
def test_a_course_that_cannot_be_taken_names_the_cause(folder, tmp_path, monkeypatch, given, cause):
    write(tmp_path / "class/class" / NAME, "theirs")
    (tmp_path / "empty").mkdir()
    whole = Path(shutil.make_archive(tmp_path / "big", "zip", tmp_path / "class"))
    (tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-30])
    monkeypatch.setattr(course, "MAX_UNZIPPED_BYTES", 10)
    with pytest.raises(course.CourseError, match=cause):
        copy(folder, origin=tmp_path / given)
    assert copy(folder) == []


def test_an_edition_stays_as_it_is_left_and_hears_of_each_new_version_once(folder, shipped):
    (folder / NAME).rename(folder / "02_renamed.ipynb")
    assert working_folder.update(folder, "en", as_edition=True) == copy(folder) == []
    write(shipped / NAME, "v2")
    assert f"new versions of: {NAME}" in copy(folder)[0]
    assert copy(folder) == []
    assert sources(folder) == {"02_renamed.ipynb": "v1"}


def test_a_new_edition_starts_as_a_copy_of_the_course(shipped, tmp_path):
    working_folder.update(tmp_path / "new", "en", as_edition=True)
    assert sources(tmp_path / "new") == {NAME: "v1"}


def test_what_an_upgrade_left_in_the_instructors_folder_is_not_passed_on(folder, origin):
    write(origin / course.PREVIOUS / NAME, "the instructor's answers")
    (origin / course.NEWS).write_bytes(b"old news")
    assert copy(folder) == []
    assert not (folder / course.PREVIOUS).exists()
    assert b"old news" not in (folder / course.NEWS).read_bytes()


def test_a_new_lesson_whose_name_is_taken_gets_another(folder, shipped):
    write(folder / "13_review.ipynb", "the instructor's")
    for version in ["ours", "ours, again"]:
        write(shipped / "13_review.ipynb", version)
        assert "13_review.course.ipynb" in copy(folder)[0]
        assert sources(folder) == {
            NAME: "v1",
            "13_review.ipynb": "the instructor's",
            "13_review.course.ipynb": version,
        }


def test_news_is_kept_as_text_and_shown_once(folder, shipped):
    assert not working_folder.take_news(folder)
    for name in ["02_[a]$.ipynb", "03.ipynb"]:
        write(shipped / name, name)
        copy(folder)
    news = (folder / course.NEWS).read_text(encoding="utf-8")
    assert news.index("03.ipynb is new") < news.index(r"02\_\[a\]\$.ipynb is new")
    assert working_folder.take_news(folder)
    assert copy(folder) == [] and not working_folder.take_news(folder)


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
                forget(folder)
            case "upgrade":
                newest = f"version {turn}"
                write(shipped / NAME, newest)
                copy(folder)
                assert newest in sources(folder).values()
        copy(folder)
        assert work.items() <= sources(folder).items()
        assert copy(folder) == []
