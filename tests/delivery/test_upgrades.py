"""An upgrade carries a student's work into the new version, and no update is missed."""

import contextlib
import hashlib
import json
import os
import random
from pathlib import Path

import nbformat
import pytest

from helpers import messages
from helpers.delivery import answers, course, notebooks, record, working_folder

NAME, BESIDE = "01_one.ipynb", "01_one.new.ipynb"
STUB = "def f(x):\n    raise NotImplementedError\n\nlesson.check(f)"
SOLVED = STUB.replace("raise NotImplementedError", "return 2 * x")
PROBLEM = 'lesson.answer("odds", None)'
SET_UP = "import numpy as np\nfrom helpers import exercises\nlesson = exercises.lesson(1)"
FIRST = ["# Title", SET_UP, "# A question", "show(0.5)", "# Exercises", STUB, PROBLEM, "# Summary"]
HEADING = "## Your cells from the previous version"


def cell(source):
    """Text starts with #. As in the course, a cell's id is made from its source."""
    made = {
        "id": hashlib.sha256(source.encode()).hexdigest()[:12],
        "source": source,
        "metadata": {},
    }
    code = {"cell_type": "code", "outputs": [], "execution_count": None}
    return made | ({"cell_type": "markdown"} if source.startswith("#") else code)


def save(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    path.write_text(json.dumps(notebook), encoding="utf-8")


def load(path):
    return json.loads(path.read_bytes())["cells"]


def sources(path):
    """Without the notice on top and the folded notes."""
    texts = ("".join(found["source"]) for found in load(path))
    return [text for text in texts if not text.startswith(("> ", "<details>"))]


def edit(path, old, new):
    assert old in sources(path)
    save(path, [c | {"source": new} if "".join(c["source"]) == old else c for c in load(path)])


def add(path, after, new):
    cells = load(path)
    index = ["".join(found["source"]) for found in cells].index(after)
    save(path, [*cells[: index + 1], cell(new), *cells[index + 1 :]])


def changed(cells, old, *new):
    index = cells.index(old)
    return [*cells[:index], *new, *cells[index + 1 :]]


class Classroom:
    def __init__(self, root):
        self.origin, self.folder = root / "course", root / "student"
        self.mine = self.folder / NAME
        self.publish(FIRST)
        working_folder.update(self.folder, "en", self.origin)

    def publish(self, cells, name=NAME):
        save(self.origin / name, [cell(source) for source in cells])

    def start(self):
        return " ".join(working_folder.update(self.folder, "en"))

    def upgrade(self, cells):
        self.publish(cells)
        told = self.start()
        nbformat.validate(nbformat.read(self.mine, 4))
        assert self.start() == ""
        return told


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)  # slow on some disks
    return Classroom(tmp_path)


def test_answers_and_added_cells_go_to_their_places(room):
    edit(room.mine, STUB, SOLVED)
    edit(room.mine, PROBLEM, 'lesson.answer("odds", 4)')
    add(room.mine, "show(0.5)", "# My note")
    add(room.mine, SOLVED, "f(3)")
    old = room.mine.read_bytes()
    reworded = STUB.replace(":\n", ':\n    """Double x."""\n')
    told = room.upgrade(["# New", SET_UP, PROBLEM + "  # a number", reworded, "show(0.5)", "# End"])
    assert "with your answers" in told
    expected = ['lesson.answer("odds", 4)', SOLVED, "f(3)", "show(0.5)", "# My note", "# End"]
    assert sources(room.mine) == ["# New", SET_UP, *expected]
    assert (room.folder / "previous" / NAME).read_bytes() == old
    assert f"previous/{NAME}" in load(room.mine)[0]["source"]
    assert any("Double x." in found["source"] for found in load(room.mine))
    assert not (room.folder / BESIDE).exists()


def test_what_has_no_place_stays_under_one_heading_through_later_upgrades(room):
    edit(room.mine, STUB, SOLVED)
    add(room.mine, "# A question", "# My note")
    for title in ["# Second", "# Third"]:
        room.upgrade([title, SET_UP, PROBLEM])
        assert sources(room.mine) == [title, SET_UP, PROBLEM, HEADING, "# My note", SOLVED]
    assert len(load(room.mine)) == 7  # one notice
    assert {p.name for p in (room.folder / "previous").iterdir()} == {NAME, "01_one.2.ipynb"}


def test_a_helper_stays_above_the_answer_that_needs_it(room):
    answer = SOLVED.replace("2 * x", "twice(x)")
    edit(room.mine, STUB, answer)
    add(room.mine, "# A question", "def twice(x): return 2 * x")
    room.upgrade(["# New", SET_UP, STUB])
    assert sources(room.mine) == ["# New", SET_UP, "def twice(x): return 2 * x", answer]


def test_an_answer_in_a_cell_of_its_own_follows_the_stub(room):
    add(room.mine, "# Title", "def f(x): return 2 * x")
    room.upgrade(["# New", STUB, "# End"])
    assert sources(room.mine) == ["# New", STUB, "def f(x): return 2 * x", "# End"]


def test_an_edited_code_cell_stays_in_place_and_hides_no_change_to_it(room):
    edit(room.mine, "show(0.5)", "show(0.1)")
    edit(room.mine, SET_UP, "import math\n" + SET_UP)
    room.upgrade(changed(FIRST, SET_UP, SET_UP + "\nfixed()"))
    expected = changed(FIRST, SET_UP, SET_UP + "\nfixed()", "import math\n" + SET_UP)
    assert sources(room.mine) == changed(expected, "show(0.5)", "show(0.1)")


@pytest.mark.parametrize(
    "change",
    [
        lambda cells: [cells[0] | {"source": "# My title"}, *cells[1:]],
        lambda cells: cells[1:],
        lambda cells: [cells[0], cells[1] | {"metadata": {"tags": ["slide"]}}, *cells[2:]],
    ],
    ids=["reworded", "deleted", "tagged"],
)
def test_if_the_courses_text_was_edited_the_file_stays(room, change):
    save(room.mine, change(load(room.mine)))
    old = room.mine.read_bytes()
    assert "kept as it is" in room.upgrade([*FIRST, "# More"])
    assert room.mine.read_bytes() == old
    assert sources(room.folder / BESIDE) == [*FIRST, "# More"]


@pytest.mark.parametrize(("work", "newest"), [(STUB, NAME), ("# Title", BESIDE)])
def test_a_mistake_that_is_taken_back_goes_away(room, work, newest):
    edit(room.mine, work, work + " ")
    room.upgrade(changed(FIRST, "# Summary", "# A mistake"))
    assert "# A mistake" in sources(room.folder / newest)
    assert room.upgrade(FIRST)
    assert not any("# A mistake" in sources(path) for path in room.folder.glob("*.ipynb"))


@pytest.mark.parametrize(("work", "newest"), [(STUB, NAME), ("# Title", BESIDE)])
def test_an_update_that_an_old_tab_saved_over_comes_again(room, work, newest):
    tab = room.mine.read_bytes()
    room.upgrade([*FIRST, "# More"])
    room.mine.write_bytes(tab)
    edit(room.mine, work, work + " ")
    assert room.start()
    assert "# More" in sources(room.folder / newest) and work + " " in sources(room.mine)


def first_release_record(folder):
    """What that release wrote: the fingerprints alone, which took no account of pictures."""
    cells = [
        [c["cell_type"], c["source"], c["metadata"].get("tags", [])] for c in load(folder / NAME)
    ]
    version = hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:20]
    saved = {"origin": str(folder.parent / "course"), "delivered": {NAME: [version]}}
    (folder / record.RECORD).write_text(json.dumps(saved), encoding="utf-8")
    (folder / record.SPARE).unlink()
    return version


@pytest.mark.parametrize("old_record", [False, True])
def test_a_replaced_picture_arrives(room, old_record):
    for data in ["AAAA", "BBBB"]:
        pictures = {"attachments": {"image.png": {"image/png": data}}}
        save(room.origin / NAME, [cell("# ![](attachment:image.png)") | pictures])
        room.start()
        assert load(room.mine)[-1]["attachments"] == pictures["attachments"]
        if old_record:
            first_release_record(room.folder)


def test_answers_are_carried_from_a_folder_of_the_first_release(room, monkeypatch):
    outline = notebooks.outline(notebooks.cells(room.mine.read_bytes()))
    known = {NAME: {first_release_record(room.folder): outline}}
    monkeypatch.setattr(notebooks, "first_release", lambda: known)
    edit(room.mine, STUB, SOLVED)
    room.upgrade(["# New", STUB])
    assert sources(room.mine) == ["# New", SOLVED]


def test_if_the_old_version_is_unknown_the_new_one_goes_beside(room):
    first_release_record(room.folder)
    edit(room.mine, STUB, SOLVED)
    assert "kept as it is" in room.upgrade(changed(FIRST, "show(0.5)", "show(0.6)"))
    assert "show(0.6)" in sources(room.folder / BESIDE)


def test_the_first_releases_cells_are_known_and_its_exercises_have_places():
    lines = (
        (Path(__file__).parents[1] / "release/1387145/notebooks.jsonl").read_bytes().splitlines()
    )
    for released in map(json.loads, lines):
        name = released["notebook"] + ".ipynb"
        english, chinese = notebooks.first_release()[name].values()
        assert len(english) == len(chinese)
        digests = [notebooks.digest(["code", source, []])[:10] for source in released["cells"]]
        code = [summary for summary in english if summary.is_code]
        assert all(c.tags or c.digest == d for c, d in zip(code, digests, strict=True))
        for language in messages.languages():
            now = notebooks.cells((course.shipped(language) / name).read_bytes())
            places = [answers.answered(c.code) & answers.checked(c.code) for c in now]
            assert answers.checked("\n".join(released["cells"])) <= set().union(*places)


def test_students_are_told_of_added_renamed_and_withdrawn_lessons(room):
    room.publish(["# Nine"], "09_nine.ipynb")
    assert room.start() == "09_nine.ipynb is new in the course."
    edit(room.mine, STUB, SOLVED)
    (room.origin / NAME).unlink()
    (room.origin / "09_nine.ipynb").unlink()
    room.publish(changed(FIRST, "# Title", "# Renumbered"), "09_one.ipynb")
    told = room.start()
    assert f"{NAME} is now called 09_one.ipynb" in told and "09_nine.ipynb is no longer" in told
    assert {"# Renumbered", SOLVED} <= set(sources(room.folder / "09_one.ipynb"))
    assert {path.name for path in room.folder.glob("*.ipynb")} == {"09_nine.ipynb", "09_one.ipynb"}
    assert room.start() == ""


@contextlib.contextmanager
def failing_write(monkeypatch, number, error):
    """The write with this number stops half-way."""
    write_bytes, count = Path.write_bytes, iter(range(10**6))

    def write(path, content):
        if next(count) == number:
            write_bytes(path, content[:20])
            raise error
        return write_bytes(path, content)

    with monkeypatch.context() as patch, contextlib.suppress(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", write)
        yield


@pytest.mark.parametrize("number", range(6))
def test_after_an_interrupted_upgrade_an_untouched_notebook_is_untouched(room, monkeypatch, number):
    room.publish(["# Second"])
    with failing_write(monkeypatch, number, KeyboardInterrupt):
        room.start()
    room.upgrade(["# Third"])
    assert [sources(path) for path in room.folder.rglob("*.ipynb")] == [["# Third"]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("LOGIT_LESSONS_SEEDS", 8))))
def test_no_history_loses_typing_or_withholds_the_newest_version(room, monkeypatch, seed):
    rng, versions, typed, tab = random.Random(seed), [FIRST], set(), None

    def everything(pattern="*.ipynb"):
        return "".join(path.read_text(encoding="utf-8") for path in room.folder.glob(pattern))

    for turn in range(30):
        mark = f"mark{turn}_"
        action = rng.choices(
            ["code", "add", "text", "publish", "revert", "open a tab", "save the tab", "forget"],
            [4, 3, 0.3, 5, 1, 1, 1, 0.3],
        )[0]
        if action in ("code", "text", "add"):
            path = rng.choice(sorted(room.folder.glob("*.ipynb")))
            old = rng.choice([s for s in sources(path) if s.startswith("#") == (action == "text")])
            if action == "add":
                add(path, old, rng.choice(["", "# "]) + mark)
            else:
                edit(path, old, f"{old}\n{mark}")
            typed.add(mark)
        elif action == "publish":
            old = rng.choice(versions[-1][2:] or ["# Title"])
            choices = [[old, f"# Text {turn}"], [old, f"code({turn})"], [f"{old} # {turn}"], []]
            versions.append(changed(versions[-1], old, *rng.choice(choices)))
        elif action == "revert":
            versions.append(rng.choice(versions))
        elif action == "open a tab":
            tab = room.mine.read_bytes()
        elif action == "save the tab" and tab:
            room.mine.write_bytes(tab)
            typed = {mark for mark in typed if mark in everything()}  # the rest is the tab's doing
        elif action == "forget":
            (room.folder / record.RECORD).write_bytes(b"{")
        room.publish(versions[-1])

        crashes = rng.random() < 0.4
        error = rng.choice([KeyboardInterrupt, OSError(28, "No space left on device")])
        with failing_write(monkeypatch, rng.randrange(7) if crashes else -1, error):
            room.start()
        assert all(mark in everything() for mark in typed)  # in a lesson, not only in previous/
        if not crashes:
            lessons = {path: sources(path) for path in room.folder.glob("*.ipynb")}
            assert any(holds(path, versions) for path in lessons), (
                f"after {action}: {versions[-1]} is not in {[*lessons.values()]}"
            )
            before = everything("**/*.ipynb")
            assert room.start() == "" and everything("**/*.ipynb") == before


def holds(path, versions):
    """Each cell of the newest version is there, as it is or typed in, and no cell of another."""
    found = sources(path)
    stripped = {source.partition("\nmark")[0] for source in found}
    text = "\n".join("".join(saved["source"]) for saved in load(path))
    withdrawn = {source for version in versions for source in version} - set(versions[-1])
    is_whole = all(source in stripped or f"python\n{source}\n" in text for source in versions[-1])
    return is_whole and withdrawn.isdisjoint(found)
