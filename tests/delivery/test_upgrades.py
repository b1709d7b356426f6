"""An upgrade carries a student's work into the new version, and no update is missed."""

import contextlib
import hashlib
import itertools
import json
import os
import random
from pathlib import Path

import nbformat
import pytest

from helpers.delivery import answers, carry, notebooks, record, working_folder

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
    """Without the notes that an upgrade adds, except its heading."""
    texts = ("".join(found["source"]) for found in load(path))
    return [text for text in texts if not text.startswith(("> ", "<details>", "Your cell below"))]


def set_aside(path):
    """The source of each raw cell, and the reason that stands above it."""
    pairs = itertools.pairwise(load(path))
    return {c["source"]: note["source"] for note, c in pairs if c["cell_type"] == "raw"}


def run_all(path):
    """The names at the end. As in Jupyter, an error stops the run unless a tag allows it."""
    names = {}
    for found in load(path):
        is_tagged = "raises-exception" in found["metadata"].get("tags", [])
        with contextlib.suppress(Exception if is_tagged else ()):
            exec(found["source"] if found["cell_type"] == "code" else "", names)
    return names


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
    assert len(load(room.mine)) == 8  # one notice, and one reason
    assert {p.name for p in (room.folder / "previous").iterdir()} == {NAME, "01_one.2.ipynb"}


def test_a_helper_stays_above_the_answer_that_needs_it(room):
    answer = SOLVED.replace("2 * x", "twice(x)")
    edit(room.mine, STUB, answer)
    add(room.mine, "# A question", "def twice(x): return 2 * x")
    room.upgrade(["# New", SET_UP, STUB])
    assert sources(room.mine) == ["# New", SET_UP, "def twice(x): return 2 * x", answer]


def test_an_answer_still_finds_the_answer_that_it_calls_when_the_two_change_places(room):
    set_up = "class lesson:\n    check = staticmethod(lambda f: results.append(f(1)))\nresults = []"
    other = STUB.replace("f(x)", "g(x)").replace("(f)", "(g)")
    room.upgrade(["# Title", set_up, STUB, other])
    edit(room.mine, STUB, SOLVED)
    edit(room.mine, other, other.replace("raise NotImplementedError", "return f(x) + 1"))
    for title in ["# New", "# Newer"]:
        room.upgrade([title, set_up, other, STUB])
        assert run_all(room.mine)["results"] == [3, 2]
        assert sum("def f" in source for source in sources(room.mine)) == 2


def test_a_new_tag_is_not_announced_as_new_wording(room):
    edit(room.mine, STUB, SOLVED)
    tagged = [cell(source) | {"metadata": {"tags": ["short"]}} for source in FIRST]
    save(room.origin / NAME, tagged)
    assert "with your answers" in room.start()
    assert SOLVED in sources(room.mine) and "has changed" not in room.mine.read_text("utf-8")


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
        lambda cells: cells[1:],
        lambda cells: [cells[0], cells[1] | {"metadata": {"tags": ["slide"]}}, *cells[2:]],
    ],
    ids=["deleted", "tagged"],
)
def test_if_text_was_cut_or_slides_were_chosen_the_file_stays(room, change):
    save(room.mine, change(load(room.mine)))
    old = room.mine.read_bytes()
    assert "kept as it is" in room.upgrade([*FIRST, "# More"])
    assert room.mine.read_bytes() == old
    assert sources(room.folder / BESIDE) == [*FIRST, "# More"]


def cut_the_title(path):
    save(path, load(path)[1:])


@pytest.mark.parametrize("newest", [NAME, BESIDE])
def test_a_mistake_that_is_taken_back_goes_away(room, newest):
    edit(room.mine, STUB, SOLVED)
    if newest == BESIDE:
        cut_the_title(room.mine)
    room.upgrade(changed(FIRST, "# Summary", "# A mistake"))
    assert "# A mistake" in sources(room.folder / newest)
    assert room.upgrade(FIRST)
    assert not any("# A mistake" in sources(path) for path in room.folder.glob("*.ipynb"))


@pytest.mark.parametrize("newest", [NAME, BESIDE])
def test_an_update_that_an_old_tab_saved_over_comes_again(room, newest):
    tab = room.mine.read_bytes()
    room.upgrade([*FIRST, "# More"])
    room.mine.write_bytes(tab)
    edit(room.mine, STUB, SOLVED)
    if newest == BESIDE:
        cut_the_title(room.mine)
    assert room.start()
    assert "# More" in sources(room.folder / newest) and SOLVED in sources(room.mine)


@pytest.mark.parametrize("placeholder", ["# Your answer here", ""])
def test_a_written_answer_is_carried_with_the_rest(room, placeholder):
    def publish(*more):
        asked = [cell(s) for s in ["# Why?", "#", "# How?", "#", STUB, *more]]
        for index in (1, 3):
            asked[index] |= {"id": f"answer{index}", "source": placeholder}
        save(room.origin / NAME, asked)
        room.start()

    publish()
    cells = load(room.mine)
    cells[3]["source"], cells[4]["source"] = "# By the chain rule.", SOLVED
    save(room.mine, cells)
    for news in ["# Second", "# Third"]:
        publish(news)
        expected = ["# Why?", placeholder, "# How?", "# By the chain rule.", SOLVED, news]
        assert sources(room.mine) == expected
    assert not (room.folder / BESIDE).exists()


def test_a_written_answer_whose_cell_is_gone_stays_under_its_question(room):
    edit(room.mine, "# Exercises", "# I think so")
    room.upgrade(["# New", "show(0.5)", "# End"])
    assert sources(room.mine) == ["# New", "show(0.5)", "# I think so", "# End"]


def test_an_answer_to_a_retired_question_is_kept_and_returns_with_it(room):
    answer = 'lesson.answer("odds", 4)'
    edit(room.mine, PROBLEM, answer)
    for title in ["# Second", "# Third"]:
        room.upgrade([title, *changed(FIRST, PROBLEM)[1:]])
        assert "no longer in this lesson" in set_aside(room.mine)[answer]
    room.upgrade(FIRST)
    assert sources(room.mine) == changed(FIRST, PROBLEM, answer)
    assert not set_aside(room.mine)


DATA, USE = "data = [1, 2, 3]  # the numbers that this lesson works with", "total = sum(data)"
MY_DATA = DATA.replace("3", "4")


@pytest.mark.parametrize(
    ("old", "mine", "new", "reason"),
    [
        (DATA, MY_DATA, [DATA.replace("[1, 2, 3]", "{1: 6}"), "total = data[1] * 1"], "`data`"),
        (DATA, MY_DATA, [DATA, "[a, b, c] = data", "total = 6 // (4 - c)"], "change `data`"),
        (DATA, "other = 1", [DATA, "total = sum(data) + 0"], "change `data`"),
        (DATA, MY_DATA, ["def f(): return data[2]", DATA, "total = 2 * f()"], "change `data`"),
        (DATA, DATA + "\nsum = 0", [DATA + ".", "total = sum(data) + 0"], "change `sum`"),
        (USE, "total = 2 * sum(data)", ["total = 6"], "needs `data`"),
        (USE, "total = 2 * sum(data)", ["data = None", "total = 6"], "needs `data`"),
    ],
)
def test_code_that_would_break_the_new_version_is_set_aside(room, old, mine, new, reason):
    room.upgrade(["# Title", DATA, USE])
    edit(room.mine, old, mine)
    for end in ["# End", "# Another end"]:
        room.upgrade(["# Title", *new, end])
        assert reason in set_aside(room.mine)[mine]
        assert run_all(room.mine)["total"] == 6


def test_an_added_cell_runs_on_until_the_cells_that_it_affects_change(room):
    first = ["# Title", "x = 1", "# Work here", "y = x"]
    room.upgrade(first)
    add(room.mine, "# Work here", "x = 2")
    assert "no longer run" not in room.upgrade(["# A better title", *first[1:]])
    assert run_all(room.mine)["y"] == 2
    assert "no longer run" in room.upgrade([*first[:3], "y = x + 10"])
    assert run_all(room.mine)["y"] == 11


def test_code_that_breaks_nothing_goes_on_running(room):
    room.upgrade(["# Title", DATA, USE])
    edit(room.mine, DATA, MY_DATA)
    add(room.mine, USE, "import math\nmine = math.sqrt(total + 2)\ndata = None")
    room.upgrade(["# Title", DATA, USE, "import math\ndata = [5]", "last = math.prod(data)"])
    names = run_all(room.mine)
    assert (names["total"], names["mine"], names["last"]) == (7, 3, 5)


def test_an_answer_may_reuse_a_name_that_the_lesson_has_finished_with(room):
    answer = 'w = 4\nlesson.answer("odds", w)'
    edit(room.mine, PROBLEM, answer)
    demonstrations = ["w = 1\nrow = [w * k for k in (1, 2)]", "def unused(): return w"]
    room.upgrade([SET_UP, *demonstrations, PROBLEM, "print(row)", "w = 2\ndef g(): return w"])
    assert answer in sources(room.mine) and not set_aside(room.mine)


@pytest.mark.parametrize("mine", ["twice(1)", "twice(1", "%time twice(1)"])
def test_an_error_that_names_do_not_foretell_does_not_stop_run_all(room, mine):
    room.upgrade(["# Title", "def twice(x): return 2 * x", "# Try it"])
    add(room.mine, "# Try it", mine)
    for end in [1, 2]:
        room.upgrade(["# Title", "def twice(x, y): return 2 * x", "# Try it", f"end = {end}"])
        assert run_all(room.mine)["end"] == end and mine in sources(room.mine)


def test_names_are_read_past_magics_and_inside_functions():
    found = answers.names("%time a()\nb?\nc = c + d\nfor e in c: print(e)\ndef f(g): return g + h")
    assert found.defined.keys() == {"c", "e", "f"}
    assert (found.needed, found.needed_by_functions) == ({"c", "d", "print"}, {"h"})


def test_a_stamped_notebook_is_carried_without_a_record(room):
    room.mine.write_bytes(carry.stamped((room.origin / NAME).read_bytes()))
    stamp = json.loads(room.mine.read_bytes())["metadata"]
    room.publish(["# New", SET_UP, STUB])
    new = carry.stamped((room.origin / NAME).read_bytes())
    old = room.mine.read_bytes().replace(b"raise NotImplementedError", b"return 2 * x")
    room.mine.write_bytes(carry.into(old, new, "> Carried"))
    assert sources(room.mine) == ["# New", SET_UP, SOLVED]
    assert json.loads(room.mine.read_bytes())["metadata"] == json.loads(new)["metadata"] != stamp
    assert carry.into(old[:99], new, "> Carried") is None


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
    known = {first_release_record(room.folder): outline}
    monkeypatch.setattr(notebooks, "released", lambda lesson=None: known)
    edit(room.mine, STUB, SOLVED)
    room.upgrade(["# New", SET_UP, STUB])
    assert sources(room.mine) == ["# New", SET_UP, SOLVED]


def test_if_the_old_version_is_unknown_the_new_one_goes_beside(room):
    first_release_record(room.folder)
    edit(room.mine, STUB, SOLVED)
    assert "kept as it is" in room.upgrade(changed(FIRST, "show(0.5)", "show(0.6)"))
    assert "show(0.6)" in sources(room.folder / BESIDE)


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


@pytest.mark.parametrize("ending", [" (conflicted copy)", " (1)", "-LAPTOP"])
@pytest.mark.parametrize("copy_stays", [False, True])
def test_a_passing_sync_conflict_leaves_the_work_under_the_lessons_name(room, ending, copy_stays):
    edit(room.mine, STUB, SOLVED)
    conflict = (room.origin / NAME).rename(room.origin / f"01_one{ending}.ipynb")
    room.start()
    assert room.mine.exists() or "conflict" not in ending
    if not copy_stays:
        conflict.unlink()
    room.upgrade([*FIRST, "# More"])
    assert sources(room.mine) == [*changed(FIRST, STUB, SOLVED), "# More"]
    assert list(room.folder.glob("*.ipynb")) == [room.mine]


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
            [
                "code",
                "add",
                "text",
                "cut",
                "publish",
                "revert",
                "open a tab",
                "save the tab",
                "forget",
            ],
            [4, 3, 2, 0.3, 5, 1, 1, 1, 0.3],
        )[0]
        if action in ("code", "text", "add"):
            path = rng.choice(sorted(room.folder.glob("*.ipynb")))
            old = rng.choice([s for s in sources(path) if s.startswith("#") == (action == "text")])
            if action == "add":
                add(path, old, rng.choice(["", "# "]) + mark)
            else:
                edit(path, old, f"{old}\n{mark}")
            typed.add(mark)
        elif action == "cut":
            save(room.mine, [c for c in load(room.mine) if c["source"] != "# Title"])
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
    stripped = {source.partition("\nmark")[0] for source in found} | {"# Title"}  # if it was cut
    text = "\n".join("".join(saved["source"]) for saved in load(path))
    withdrawn = {source for version in versions for source in version} - set(versions[-1])
    is_whole = all(source in stripped or f"python\n{source}\n" in text for source in versions[-1])
    return is_whole and withdrawn.isdisjoint(found)
