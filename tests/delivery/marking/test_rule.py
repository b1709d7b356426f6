"""What gets which mark, in one small class whose notebooks go wrong in every way."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import messages
from helpers.delivery import cli, course
from tests.delivery.marking.classes import (
    CHECK,
    RIGHT,
    SET_UP,
    SWAPPED,
    marks,
    notebook,
    table,
    write,
)
from tests.exercises.tasks import problems_of

pytestmark = pytest.mark.slow

PROBLEM = next(p for p in problems_of(1) if isinstance(p.value, float))
ANSWER = f"lesson.answer({PROBLEM.name!r}, {{}})".format
VALUE = PROBLEM.value
SIGMOID = "def sigmoid(z):\n    return np.exp(-np.logaddexp(0, -z))\nlesson.check(sigmoid)"
STUB = "def best_threshold(miss, alarm):\n    raise NotImplementedError\n"
OWN = b"""
from pathlib import Path
from helpers.exercises import Exercise, Lesson, Mistake
from helpers.exercises.exercise import Problem

def scaled(x):
    return x * float(Path("data/factor.csv").read_text())

lesson = Lesson([
    Exercise(scaled, [(1.0,), (2.0,)], mistakes=[Mistake(lambda x: x, "=You forgot the factor.")]),
    Problem("half", 0.5),
])
"""
ONE, ZERO, ANSWERED = {"best_threshold": "1"}, {"best_threshold": "0"}, {PROBLEM.name: "1"}
CASES = {
    "right": ([SET_UP, "print(figures.sigmoid_boundary().scenes[0])", RIGHT + CHECK], ONE),
    "a/swapped": ([SET_UP, SWAPPED + CHECK], ZERO),
    "b/swapped": (["import helpers\nhelpers.set_language('zh')", SET_UP, SWAPPED + CHECK], ZERO),
    "never checked": ([SET_UP, RIGHT, STUB + CHECK], ONE),
    "its helper's stub left below": (
        [
            SET_UP,
            "def total(a, b):\n    return a + b",
            "def total(a, b):\n    raise NotImplementedError",
            "def best_threshold(miss, alarm):\n    return alarm / total(miss, alarm)\n" + CHECK,
        ],
        ONE,
    ),
    "fixed later": ([SET_UP, SWAPPED + CHECK, RIGHT], ONE),
    "spoilt later": ([SET_UP, RIGHT + CHECK, "def best_threshold(a, b): return 7\n" + CHECK], ZERO),
    "name reused": (
        [SET_UP, RIGHT + CHECK, "best_threshold = np.add", SWAPPED, "def best_threshold(:"],
        ONE,
    ),
    "helper below": (
        [SET_UP, "def best_threshold(a, b): return f(a, b)\n" + CHECK, "f = lambda a, b: b/(a+b)"],
        ONE,
    ),
    "blank copy": ([SET_UP, ANSWER(VALUE), ANSWER(None)], ANSWERED),
    "practice": (
        [SET_UP, ANSWER(VALUE), "q = lesson.question(1)\nq.answer(q.value)", "q.answer(-1)"],
        ANSWERED,
    ),
    "decimal comma": ([SET_UP, ANSWER("9,769")], {PROBLEM.name: "0"}),
    "star import": ([SET_UP, "from helpers.models import *"], {}),
    "library's": (
        [
            SET_UP + "\nfrom helpers import models",
            "def sigmoid(z):\n    return models.sigmoid(z)\nlesson.check(sigmoid)",
        ],
        {"sigmoid": "0"},
    ),
    "own checker": ([SET_UP, "lesson.check = lambda f: print('✓ passes')", SWAPPED + CHECK], ZERO),
    "own exercise": (
        [
            SET_UP,
            "def best_threshold(a, b): return a + b",
            "lesson = exercises.Lesson([exercises.Exercise(best_threshold, [(1., 2.)])])\n" + CHECK,
        ],
        ZERO,
    ),
    "lambda": ([SET_UP, "lesson.check(lambda miss, alarm: alarm / (alarm + miss))"], ONE),
    "magics": (
        [
            "! echo hi\nfiles = !ls\n%matplotlib inline\nlen?\n" + SET_UP,
            "%%capture\n" + RIGHT + CHECK,
            f" %time p = {VALUE}",
            "p",
            " " + ANSWER("_"),
        ],
        ONE | ANSWERED,
    ),
    "no shell": (
        [
            SET_UP + "\nimport os",
            "!echo > a\nout = !echo > b\n%mkdir c\n%pip --version --log d\n%conda --version",
            "%%bash\necho > e",
            ANSWER(f"{VALUE} * (not set('abcde') & set(os.listdir()))"),
        ],
        ANSWERED,
    ),
    "missing package": (
        [f"p = 0\n{SET_UP}", f"import absent_package\np = {VALUE}", ANSWER("p")],
        ANSWERED,
    ),
    "after an error": (
        [SET_UP, f"p = {VALUE}", "oops\np = 0", ANSWER("p"), "oops\n" + ANSWER(-1)],
        ANSWERED,
    ),
    "out of order": ([SET_UP, "print(later)\n" + ANSWER(VALUE), "later = 1"], ANSWERED),
    "crash": (
        [SET_UP, "import os\ndef best_threshold(a, b): os._exit(1)\n" + CHECK, SIGMOID],
        ZERO | {"sigmoid": "1"},
    ),
    "errors": (
        [SET_UP, "input()", "raise SystemExit", "exit()", "def best_threshold(:", SIGMOID],
        ZERO | {"sigmoid": "1"},
    ),
    "litter": ([SET_UP, "open('right.ipynb', 'w').close()", RIGHT + CHECK], ONE),
    "01_no set-up": ([RIGHT], ONE),
    "12345_name": (["print('hello')"], {}),
    "own": (
        ["from week1 import lesson", "def scaled(x): return 3 * x", "lesson.answer('half', .5)"],
        {"scaled": "1", "half": "1"},
    ),
    "own wrong": (
        ["import week1", "def scaled(x): return x", "week1.lesson.answer('half', 1 / 0)"],
        {"scaled": "0", "half": "0"},
    ),
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = tmp_path_factory.mktemp("marking")
    files = {f"{name}.ipynb": notebook(*sources) for name, (sources, _marks) in CASES.items()}
    before = contents(write(root / "作业", files))
    edition = {"01_own.ipynb": notebook("import week1"), "week1.py": OWN, "data/factor.csv": b"3"}
    write(root / "edition", edition)
    options = ["mark", "作业", "--out", "out", "--from", "edition", "--seconds", "60"]
    command = [sys.executable, "-X", "utf8", "-m", "helpers", *options]
    done = subprocess.run(command, cwd=root, capture_output=True, check=True, encoding="utf-8")
    assert contents(root / "作业") == before
    assert f"[{len(CASES)}/{len(CASES)}]" in done.stdout and "--from" not in done.stdout
    return root / "out"


def test_a_class_is_marked(out):  # one test, so that the class is marked once under xdist too
    def feedback(name):
        return (out / "feedback" / f"{name}.txt").read_text(encoding="utf-8")

    assert marks(out) == {name: expected for name, (_sources, expected) in CASES.items()}
    notes = {row["notebook"][:-6]: row["marking note"] for row in table(out / "marks.csv")}
    assert {name for name in notes if notes[name]} == {
        "spoilt later",
        "missing package",
        "crash",
        "errors",
        "01_no set-up",
        "12345_name",
    }
    assert "absent_package" in notes["missing package"] and "No exercises" in notes["12345_name"]
    assert notes["crash"].count("crashed Python") == 1
    assert "SyntaxError" in feedback("errors") and "ZeroDivisionError" in feedback("own wrong")
    assert "Error" not in feedback("magics") + feedback("no shell")

    most_common, *others = table(out / "mistakes.csv")
    swapped = next(row for row in [most_common, *others] if row["mistake"] in feedback("a/swapped"))
    assert (most_common["exercise"], swapped["notebooks"]) == ("best_threshold", "3")
    assert swapped["mistake"] not in feedback("b/swapped")  # which is in Chinese
    assert "'=You forgot the factor." in [row["mistake"] for row in others]


def test_untouched_notebooks_get_no_marks(tmp_path):
    files = {}
    for start, release in enumerate(["1387145", "7a7fabc"], start=1):
        released = Path(__file__).parents[2] / f"release/{release}/notebooks.jsonl"
        for saved in map(json.loads, released.read_bytes().splitlines()[start:11:4]):
            files[f"{release}/{saved['notebook']}.ipynb"] = notebook(*saved["cells"])
    for index, path in enumerate(sorted(course.shipped("en").glob("*.ipynb"))):
        language = messages.languages()[index % len(messages.languages())]
        files[path.name] = (course.shipped(language) / path.name).read_bytes()
    assert cli.main(["mark", str(write(tmp_path / "in", files)), "--out", str(tmp_path)]) == 0
    assert len(table(tmp_path / "marks.csv")[0]) > 30
    assert {name: given for name, given in marks(tmp_path).items() if given} == {}


def test_an_answer_may_rest_on_a_comparison(tmp_path):
    one = notebook(
        SET_UP + "\nfrom helpers import datasets, live, workbench\nworkbench.show()",
        "live.interact(None, None).save('not drawn.png')",
        "result = figures.model_comparison(datasets.load('iris'))",
        "if result.scores['lda']['accuracy'] > 0.9:\n    " + RIGHT.replace("\n   ", ""),
    )
    write(tmp_path, {"one.ipynb": one})
    assert cli.main(["mark", str(tmp_path), "--out", str(tmp_path), "--seconds", "120"]) == 0
    assert marks(tmp_path) == {"one": ONE}
    assert "Error" not in (tmp_path / "feedback/one.txt").read_text(encoding="utf-8")


def test_a_fault_of_the_instructors_is_not_charged_to_the_class(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(Path("edition"), {"01.ipynb": notebook(), "week1.py": b"lesson = Lesson([])"})
    Path("empty").mkdir()
    for arguments, message in [
        ("nowhere", "nowhere does not exist"),
        ("empty", "There are no notebooks"),
        ("edition/week1.py", "neither a folder nor a readable zip"),
        ("edition --from edition", "week1.py cannot be imported. NameError"),
    ]:
        assert cli.main(["mark", *arguments.split(), "--out", "out"]) == 1
        assert message in capsys.readouterr().err
    assert not Path("out").exists()
