"""Hand-ins, marks and quizzes stay with the instructor, who is told so, and of dead links."""

import io
import os
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import messages
from helpers.delivery import cli, course, notebooks, private, working_folder

NAME = "01_one.ipynb"
SECRET = "student_a's secret"


def notebook(*sources):
    cells = [(new_markdown_cell if s.startswith("#") else new_code_cell)(s) for s in sources]
    return nbformat.writes(new_notebook(cells=cells)).encode()


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


HAND_IN = notebook("# One", "set_up()", "# Exercise", f"# {SECRET}")
PUBLIC = {
    NAME: notebook("# One", "set_up()", "# Exercise", "pass"),
    "02_two.ipynb": notebook("# Two", "set_up()", "# [Back](01_one.ipynb#One)"),
    "extra/reading.ipynb": notebook("# Reading", "set_up()", "# [Back](../01_one.ipynb)"),
    "data/marks.csv": b"hours,passed",
    "data/sales_2020_2021_all.csv": b"a,b",
    "data/tables.zip": zipped("table.csv", "a,b"),
    "my_exercises.py": b"# Question 1\nlesson = exercises.Lesson([])",
}


@pytest.fixture
def edition(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)  # slow on some disks
    put(tmp_path / "course", PUBLIC)
    return tmp_path / "course"


def delivered(origin):
    """What a student gets, and what is said. The website reads the same files."""
    student = origin.with_name(origin.name + " student")
    told = working_folder.update(student, "en", origin)
    assert working_folder.update(student, "en") == []
    names = {p.relative_to(student).as_posix() for p in student.rglob("[!.]*") if p.is_file()}
    contents = course.read(origin, "en")
    files, warnings = contents.files, contents.warnings
    assert (files.keys(), warnings) == (names, told)
    return names, " ".join(told)


def test_an_ordinary_edition_arrives_whole(edition):
    assert delivered(edition) == (PUBLIC.keys(), "")


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"in/a.ipynb": HAND_IN, "in/b.ipynb": b"{", "in/c/report.pdf": b""}, ": in."),
        ({f"in/student_a/{NAME}": HAND_IN}, "in/student_a"),
        ({"student_a.ipynb": HAND_IN}, "student_a.ipynb"),
        ({"20231234.ipynb": HAND_IN}, "20231234.ipynb"),
        ({"01_one_student_a.ipynb": HAND_IN}, "01_one_student_a.ipynb"),
        ({"week 1.ZIP": zipped("a.ipynb", HAND_IN)}, "week 1.ZIP"),
        ({"in/Student A_12_assignsubmission_file/scan.png": b""}, "Student A"),
        ({"studenta_12345_678901_mine.ipynb": notebook("1")}, "studenta"),
        ({"out/marks.csv": b"", "out/mistakes.csv": b"", "out/feedback/a.txt": b""}, "feedback"),
        ({"marks.csv": b"", "mistakes.csv": b"", "grades.csv": b""}, "grades.csv"),
        ({"mine.py": b"def f(rng):\n    return exercises.Question(text, 1, worked)"}, "mine.py"),
        ({"mine.py": b"from helpers.exercises import Question as Q"}, "mine.py"),
        ({"mine.py": b"def f(rng):\n    return exercises.choice_question(rng)"}, "mine.py"),
        ({"term.csv": b"name;id;late;total;out of;note;bonus"}, "term.csv"),
    ],
)
def test_what_no_command_has_noted_is_recognised(edition, files, named, as_zip):
    put(edition, files)
    if as_zip:
        shutil.make_archive(edition, "zip", edition.parent, edition.name)
    names, told = delivered(edition.with_suffix(".zip") if as_zip else edition)
    assert names == PUBLIC.keys() and named in told


@pytest.mark.parametrize("name", ["03_solutions.ipynb", "03_a.ipynb"])
def test_of_two_notebooks_with_one_number_the_one_with_answers_is_held_back(edition, name):
    given = notebook("# Three", "# Odds", 'lesson.answer("odds", None)')
    put(edition, {"03_three.ipynb": given, name: given.replace(b"None", b"4")})
    assert delivered(edition)[0] == {*PUBLIC, "03_three.ipynb"}


def test_answers_to_a_lesson_that_has_left_the_edition_are_recognised(edition, monkeypatch):
    given = notebook("# Nine", 'lesson.answer("odds", None)')
    outline = notebooks.outline(notebooks.cells(given))
    monkeypatch.setattr(notebooks, "released", lambda lesson=None: {"nine": outline})
    put(edition, {"optional/09.ipynb": given, "in/a.ipynb": given.replace(b"None", b"4")})
    assert delivered(edition)[0] == {*PUBLIC, "optional/09.ipynb"}


def test_what_a_command_keeps_stays_private_when_it_is_renamed_and_zipped(edition):
    put(edition, {"quiz/key.pdf": b"", "测验.py": b"", "key.pdf": b""})
    for _again in range(2):
        private.keep(edition, edition / "quiz", edition / "测验.py", edition / "key.pdf")
    (edition / "quiz").rename(edition / "monday")
    shutil.make_archive(edition, "zip", edition)
    for origin in [edition, edition.with_suffix(".zip")]:
        names, told = delivered(origin)
        assert names == PUBLIC.keys() and told.endswith(": key.pdf, monday, 测验.py.")


def test_hand_ins_outside_a_course_are_not_written_to(tmp_path):
    put(tmp_path / "in", {NAME: HAND_IN})
    private.keep_hand_ins(tmp_path / "in")
    assert [path.name for path in (tmp_path / "in").iterdir()] == [NAME]


@pytest.mark.slow
def test_what_mark_read_or_wrote_is_not_delivered(edition, capsys):
    put(edition, {"in/unlike_any_lesson.ipynb": notebook("1"), "in/essay.txt": b""})
    assert cli.main(["mark", str(edition / "in"), "--out", str(edition / "out")]) == 0
    assert cli.main(["copy", str(edition), "--edition"]) == 0
    assert ": in, out." in capsys.readouterr().out
    assert delivered(edition)[0] == PUBLIC.keys()


def test_the_instructor_hears_of_dead_links(edition):
    links = "# [a](03%20b.ipynb#c) [d](https://example.org/e.ipynb) <a href='./04.ipynb'>f</a>"
    put(edition, {"05.ipynb": notebook(links)})
    (edition / NAME).unlink()
    assert working_folder.update(edition, "en", as_edition=True) == [
        f"{name} links to notebooks that students do not get: {dead}."
        for name, dead in [
            ("02_two.ipynb", NAME),
            ("05.ipynb", "03 b.ipynb, 04.ipynb"),
            ("extra/reading.ipynb", NAME),
        ]
    ]


@pytest.mark.parametrize("language", messages.languages())
def test_the_shipped_course_has_nothing_private_and_no_dead_link(language):
    assert course.read(None, language).warnings == []


@pytest.mark.parametrize(
    ("headings", "is_private"),
    [
        ("notebook,sigmoid,marking note", True),
        ("\ufeffname,id,late,total,out of,note", True),
        ("name,hours,marks,note", False),
    ],
)
def test_results_are_known_by_their_headings(headings, is_private):
    assert bool(private.find({"final.csv": f"{headings}\r\na,1".encode()})) == is_private
