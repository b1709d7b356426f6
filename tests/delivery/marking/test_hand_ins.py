"""Nobody disappears: every file is accounted for, and every student gets one grade."""

import pytest

from helpers.delivery import course
from helpers.delivery.marking import batch, grades, hand_ins, reports
from helpers.delivery.marking.grades import Student
from helpers.delivery.marking.hand_ins import HandIn
from helpers.delivery.marking.result import MarkingResult, Verdict
from tests.delivery.marking.classes import (
    CHECK,
    RIGHT,
    SET_UP,
    SWAPPED,
    notebook,
    table,
    write,
    zipped,
)

WORK = notebook(SET_UP, RIGHT + CHECK)


def found(source):
    return {it.name: it.fault or "notebook" for it in hand_ins.find(source, [])}


@pytest.mark.parametrize("as_zip", [False, True])
def test_every_file_is_marked_or_named(tmp_path, as_zip):
    left_behind = ["previous/01.ipynb", ".ipynb_checkpoints/01-checkpoint.ipynb", "__MACOSX/._01"]
    inner = {"work\\01.ipynb": WORK, "../../up.ipynb": WORK, "more.ZIP": zipped({"2.ipynb": WORK})}
    files = {
        "a.zip": zipped(inner | dict.fromkeys(left_behind, WORK)),
        "b.ipynb.json": WORK,
        "c.IPYNB.txt": b"\xef\xbb\xbf" + WORK,
        "d.ipynb": WORK[:50],
        "e.zip": zipped(inner)[:100],
        "f.ipynb.pdf": b"%PDF",
        "g/scene.json": b"{}",
        "h.zip": zipped({}),
        "i/previous/01.ipynb": WORK,
    }
    source = tmp_path / "all.zip" if as_zip else write(tmp_path, files)
    if as_zip:
        source.write_bytes(zipped(files))
    assert found(source) == {
        "a.zip/more.ZIP/2.ipynb": "notebook",
        "a.zip/up.ipynb": "notebook",
        "a.zip/work/01.ipynb": "notebook",
        "b.ipynb.json": "notebook",
        "c.IPYNB.txt": "notebook",
        "d.ipynb": "It is damaged, and cannot be read as a notebook.",
        "e.zip": "It cannot be read: File is not a zip file",
        "f.ipynb.pdf": "It is not a notebook.",
        "g/scene.json": "It is not a notebook.",
        "h.zip": "It holds nothing to mark.",
        "i": "It holds nothing to mark.",
    }


def test_the_limits_cost_only_the_files_past_them(tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "MAX_FILE_MB", 1)
    monkeypatch.setattr(hand_ins, "MAX_ZIP_MB", 2)
    monkeypatch.setattr(hand_ins, "MAX_ZIP_FILES", 5)
    deep = zipped({"2.zip": zipped({"3.zip": zipped({"x.ipynb": WORK, "4.zip": zipped({})})})})
    files = {
        "deep.zip": deep,
        "huge.ipynb": WORK + b" " * 10**6,
        "large.zip": zipped({f"{n}.ipynb": WORK + b" " * 900_000 for n in range(3)}),
        "many.zip": zipped({f"{n}.ipynb": WORK for n in range(5)}),
        "next.ipynb": WORK,
    }
    refused = {
        name: why for name, why in found(write(tmp_path, files)).items() if why != "notebook"
    }
    assert all("past the limits" in why for why in refused.values())
    assert list(refused) == [
        "deep.zip/2.zip/3.zip/4.zip",
        "huge.ipynb",
        "large.zip/2.ipynb",
        "many.zip/4.ipynb",
    ]


@pytest.mark.parametrize(
    "owners",
    [
        {
            "studenta_101_9001_01_sigmoid.ipynb": Student("studenta", "101", False),
            "studenta_101_9002_week_2_3_x.zip/hw_1_2_b.ipynb": Student("studenta", "101", False),
            "student_b_LATE_102_9003_12_libraries-1.ipynb": Student("student_b", "102", True),
            "学生丙_103_text.html": Student("学生丙", "103", False),
            "anon_a1B2c_9004_01.ipynb": Student("anon_a1B2c", "anon_a1B2c", False),
            "LATE_anon_12345_9005_01.ipynb": Student("anon_12345", "anon_12345", True),
        },
        {
            "Student A_7_assignsubmission_file/01.ipynb": Student("Student A", "7"),
            "Student A_7_assignsubmission_onlinetext/onlinetext.html": Student("Student A", "7"),
            "Student A_8_assignsubmission_file_/hw_1_2_a.ipynb": Student("Student A", "8"),
            "Student B_9_assignsubmission_file_01.ipynb": Student("Student B", "9"),
            "Default group_assignsubmission_file/01.ipynb": Student("Default group"),
        },
        {
            "s.a/week1/01.ipynb": Student("s.a"),
            "s.a/hw_1_2_final.ipynb": Student("s.a"),
            "b.zip/01.ipynb": Student("b"),
            "c.ipynb.json": Student("c"),
            "hw_1_2025_d.ipynb": Student("hw_1_2025_d"),
            "hw_1_2025_e.ipynb": Student("hw_1_2025_e"),
        },
    ],
    ids=["Canvas", "Moodle", "by hand"],
)
@pytest.mark.parametrize("around", ["", "class/week 1.zip/"])
def test_whose_file_it_is(owners, around):
    assert grades.students([around + path for path in owners]) == list(owners.values())


def result(group, points):
    status = {"1": "passed", "0": "failed", "-": "not attempted"}
    return MarkingResult([Verdict(group, f"q{n}", status[p]) for n, p in enumerate(points)])


def test_totals_are_comparable_and_anything_unusual_is_noted():
    results = {
        "a/1.ipynb": result("01", "110"),
        "a/2.ipynb": result("02", "1-"),
        "a/untouched.ipynb": result("03", "----"),
        "b/1.ipynb": result("01", "100"),
        "b/again.ipynb": result("01", "11-"),
        "c/1.ipynb": result("01", "---"),
        "c/2.ipynb": result("02", "00"),
        "c/3.ipynb": result("03", "1---"),
        "d/1.ipynb": MarkingResult(notes=["Damaged."]),
    }
    _headings, a, b, c, d = grades.table({HandIn(name): it for name, it in results.items()})
    assert a == ["a", "", "", "3", "5", ""]
    assert b[3:5] == ["2", "5"] and "No marked notebook for: 02" in b[5] and "Several" in b[5]
    assert c[3:5] == ["1", "9"] and "did not do: 03" in c[5]
    assert d[3:] == ["", "5", "Not marked. 1.ipynb: Damaged."]


def test_a_total_is_out_of_what_the_edition_sets():
    verdicts = [*result("01", "1-0-").verdicts, *result("own.py", "1-").verdicts]
    assignments = [
        grades.Assignment("01_one.ipynb", {"01"}, frozenset({"q0", "q1"})),
        grades.Assignment("14_own.ipynb", {"own.py"}, frozenset({"q0"})),
        grades.Assignment("15_own.ipynb", {"own.py"}, frozenset({"q1"})),
    ]
    results = grades.as_assigned({HandIn("a.ipynb"): MarkingResult(verdicts)}, assignments)
    assert grades.table(results)[1][3:] == ["2", "4", ""]  # q2 counts because it was attempted


def test_a_gradebook_of_the_instructors_is_not_overwritten(tmp_path):
    write(tmp_path, {"grades.csv": b"student,midterm\na,90"})
    with pytest.raises(course.CourseError, match="did not write"):
        reports.prepare(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"student,midterm\na,90"]


@pytest.mark.slow
def test_a_zero_that_the_student_may_not_have_seen_is_noted(tmp_path):
    edition = {"01_cut.ipynb": notebook(SET_UP, CHECK, 'lesson.answer("spam_auc", None)')}
    hand_ins = {
        "a.ipynb": notebook(SET_UP, 'lesson.answer("spam_auc", auc)', "auc = 9 / 12"),
        "b.ipynb": notebook(SET_UP, RIGHT.replace("    r", "    import absent\n    r") + CHECK),
        "c.ipynb": notebook(SET_UP, RIGHT + CHECK, SWAPPED + CHECK),
        "d.ipynb": notebook(SET_UP, SWAPPED + CHECK),
    }
    origin = write(tmp_path / "edition", edition)
    list(batch.mark(write(tmp_path / "in", hand_ins), tmp_path / "out", origin, 60))
    a, b, c, d = rows = table(tmp_path / "out/grades.csv")
    assert {(row["total"], row["out of"]) for row in rows} == {("0", "2")}
    assert "may have had: spam_auc" in a["note"] and "may have had: best_threshold" in b["note"]
    assert "a later check failed: best_threshold" in c["note"] and d["note"] == ""


def test_a_second_run_leaves_nothing_stale_and_deletes_nothing_else(tmp_path):
    names = [
        "x/gone.ipynb",
        "=1+1.ipynb",
        "a?.ipynb",
        "a*.ipynb",
        "b.ipynb.json",
        "长" * 99 + ".zip",
    ]
    reports.prepare(write(tmp_path, {"feedback/student_a.txt": b"student_a\nWell done."}))
    reports.write(tmp_path, {HandIn(name): result("01", "1") for name in names}, [])
    assert len(list(tmp_path.glob("feedback/**/*.txt"))) == len(names) + 2  # and private's list
    assert table(tmp_path / "marks.csv")[1]["notebook"] == "'=1+1.ipynb"
    assert table(tmp_path / "grades.csv")[0]["name"] == "'=1+1"
    reports.write(tmp_path, {HandIn("new.ipynb"): result("01", "1")}, [])
    left = {path.name for path in (tmp_path / "feedback").iterdir()}
    assert left == {"new.txt", "student_a.txt", "NOT_FOR_STUDENTS.txt"}


def test_a_folder_that_is_named_like_a_notebooks_feedback_leaves_room_for_it(tmp_path):
    names = ["a.ipynb", "a.txt/01.ipynb"]
    reports.prepare(tmp_path)
    reports.write(tmp_path, {HandIn(name): result("01", "1") for name in names}, [])
    files = [path for path in tmp_path.glob("feedback/**/[a0]*.txt") if path.is_file()]
    assert sorted(path.read_text("utf-8").partition("\n")[0] for path in files) == names


def test_a_second_run_clears_a_folder_that_is_named_like_feedback(tmp_path):
    reports.prepare(tmp_path)
    for name in ["work.txt/01.ipynb", "new.ipynb"]:
        reports.write(tmp_path, {HandIn(name): result("01", "1")}, [])
    left = {path.name for path in (tmp_path / "feedback").iterdir()}
    assert left == {"new.txt", "NOT_FOR_STUDENTS.txt"}


@pytest.mark.slow
def test_from_a_download_to_grades_that_no_student_is_given(tmp_path):
    download = {
        "studenta_101_9001_work.zip": zipped({"work/lesson.ipynb": WORK, "work/photo.jpg": b""}),
        "studentb_LATE_102_9002_01_sigmoid.ipynb": notebook(RIGHT),
        "studentc_103_9003_01_sigmoid.ipynb": WORK[:50],
        "studentd_104_text.html": b"<p>I was ill.</p>",
    }
    write(tmp_path, {"01_own.ipynb": notebook("1"), "submissions.zip": zipped(download)})
    said = "\n".join(batch.mark(tmp_path / "submissions.zip", tmp_path / "out", None, 60))
    rows, (*_, damaged) = table(tmp_path / "out/grades.csv"), table(tmp_path / "out/marks.csv")
    out_of = str(len(damaged) - 2)
    assert [list(row.values())[:5] for row in rows] == [
        ["studenta", "101", "no", "1", out_of],
        ["studentb", "102", "yes", "1", out_of],
        ["studentc", "103", "no", "", out_of],
        ["studentd", "104", "no", "", out_of],
    ]
    assert "damaged" in rows[2]["note"] and "damaged" in damaged["marking note"]
    not_marked = [row["file"] for row in table(tmp_path / "out/not_marked.csv")]
    assert len(not_marked) == 3 and all(f"{name}: Not marked." in said for name in not_marked)
    assert list(course.read(tmp_path, "en").files) == ["01_own.ipynb"]
