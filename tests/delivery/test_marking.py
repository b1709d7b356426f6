"""`logit-lessons mark`, on one small class whose notebooks go wrong in every way."""

import csv
import inspect
import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from helpers import messages
from helpers.delivery import cli, course
from helpers.exercises import catalog

SET_UP = "import numpy as np\nfrom helpers import exercises, figures\nlesson = exercises.lesson(1)"
RIGHT = "def best_threshold(miss, alarm):\n    return alarm / (alarm + miss)\n"
SWAPPED = RIGHT.replace("return alarm", "return miss")
CHECK = "lesson.check(best_threshold)"
PREDICT = inspect.getsource(catalog.exercises_of(1)[1].solution) + "lesson.check(predict)"
OWN = """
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
NOTEBOOKS = {
    "right": [SET_UP, "print(figures.sigmoid_boundary().scenes[0])", RIGHT + CHECK],
    "a/swapped": [SET_UP, SWAPPED + CHECK],
    "b/swapped": ["import helpers\nhelpers.set_language('zh')", SET_UP, SWAPPED + CHECK],
    "never checked": [SET_UP, RIGHT],
    "fixed later": [SET_UP, SWAPPED + CHECK, RIGHT],
    "own checker": [SET_UP, "lesson.check = lambda f: print('✓ passes')", SWAPPED + CHECK],
    "lambda": [SET_UP, "lesson.check(lambda miss, alarm: alarm / (alarm + miss))"],
    "magic": ["%matplotlib inline\n!echo hello\n" + SET_UP, "%%time\n" + RIGHT + CHECK],
    "loop": [SET_UP, RIGHT + "while True: pass\n" + CHECK, PREDICT],
    "crash": [SET_UP, "import os\ndef best_threshold(a, b): os._exit(1)\n" + CHECK, PREDICT],
    "errors": [SET_UP, "input()", "raise SystemExit", "def best_threshold(:", PREDICT],
    "litter": [SET_UP, "open('right.ipynb', 'w').close()", RIGHT + CHECK],
    "=1+1": [SET_UP],
    "own": ["from week1 import lesson", "def scaled(x): return 3 * x", "lesson.answer('half', .5)"],
    "own wrong": ["import week1", "def scaled(x): return x", "week1.lesson.answer('half', 1 / 0)"],
}


def write(path, sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root = tmp_path_factory.mktemp("marking")
    for name, sources in NOTEBOOKS.items():
        write(root / f"作业/{name}.ipynb", sources)
    write(root / "作业/.ipynb_checkpoints/right-checkpoint.ipynb", [])
    (root / "作业/damaged.ipynb").write_bytes(b'{"cells": [')
    write(root / "edition/01_own.ipynb", ["from week1 import lesson"])
    (root / "edition/week1.py").write_text(OWN, encoding="utf-8")
    (root / "edition/data").mkdir()
    (root / "edition/data/factor.csv").write_bytes(b"3")
    before = files(root / "作业")
    options = ["mark", "作业", "--out", "out", "--from", "edition", "--seconds", "5"]
    command = [sys.executable, "-X", "utf8", "-m", "helpers", *options]
    done = subprocess.run(command, cwd=root, capture_output=True, check=True, encoding="utf-8")
    assert files(root / "作业") == before
    return root / "out", done.stdout


@pytest.mark.slow
def test_a_class_is_marked(marked):
    out, progress = marked

    def feedback(name):
        return (out / "feedback" / f"{name}.txt").read_text(encoding="utf-8")

    rows = {row.pop("notebook").removesuffix(".ipynb"): row for row in table(out / "marks.csv")}
    assert {name: {k: v for k, v in row.items() if v} for name, row in rows.items()} == {
        "right": {"best_threshold": "1"},
        "a/swapped": {"best_threshold": "0"},
        "b/swapped": {"best_threshold": "0"},
        "never checked": {"best_threshold": "1"},
        "fixed later": {"best_threshold": "1"},
        "own checker": {"best_threshold": "0"},
        "lambda": {"best_threshold": "1"},
        "magic": {"best_threshold": "1"},
        "loop": {"best_threshold": "1", "predict": "1"},
        "crash": {"best_threshold": "0", "predict": "1"},
        "errors": {"best_threshold": "0", "predict": "1"},
        "litter": {"best_threshold": "1"},
        "'=1+1": {},
        "damaged": {},
        "own": {"scaled": "1", "half": "1"},
        "own wrong": {"scaled": "0", "half": "0"},
    }
    assert f"[{len(rows)}/{len(rows)}]" in progress and "damaged.ipynb cannot be read" in progress
    assert "`while True: pass` crashed Python, or ran for more than 5 seconds" in feedback("loop")
    assert "SyntaxError" in feedback("errors") and "ZeroDivisionError" in feedback("own wrong")

    most_common, *others = table(out / "mistakes.csv")
    assert (most_common["exercise"], most_common["notebooks"]) == ("best_threshold", "3")
    assert most_common["mistake"] in feedback("a/swapped")
    assert most_common["mistake"] not in feedback("b/swapped")  # which is in Chinese
    assert "'=You forgot the factor." in [row["mistake"] for row in others]


@pytest.mark.slow
def test_untouched_notebooks_get_no_marks(tmp_path):
    released = Path(__file__).parent / "release/1387145/notebooks.jsonl"
    for saved in map(json.loads, released.read_bytes().splitlines()[1:11:3]):
        write(tmp_path / f"in/released/{saved['notebook']}.ipynb", saved["cells"])
    for index, path in enumerate(sorted(course.shipped("en").glob("*.ipynb"))):
        language = messages.languages()[index % len(messages.languages())]
        (tmp_path / "in" / path.name).write_bytes(
            (course.shipped(language) / path.name).read_bytes()
        )
    assert cli.main(["mark", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    rows = table(tmp_path / "out/marks.csv")
    assert len(rows[0]) > 30
    assert [(row["notebook"], k) for row in rows for k, v in [*row.items()][1:] if v] == []


@pytest.mark.slow
def test_an_answer_may_rest_on_a_comparison(tmp_path):
    sources = [
        SET_UP + "\nfrom helpers import datasets",
        "result = figures.model_comparison(datasets.load('iris'))",
        "if result.scores['lda']['accuracy'] > 0.9:\n    " + RIGHT.replace("\n   ", ""),
    ]
    write(tmp_path / "one.ipynb", sources)
    assert cli.main(["mark", str(tmp_path), "--out", str(tmp_path), "--seconds", "120"]) == 0
    assert table(tmp_path / "marks.csv")[0]["best_threshold"] == "1"


def test_a_fault_of_the_instructors_is_not_charged_to_the_class(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(Path("edition/01.ipynb"), [])
    Path("edition/week1.py").write_bytes(b"lesson = Lesson([])")
    Path("empty").mkdir()
    for arguments, message in [
        ("nowhere", "nowhere does not exist"),
        ("empty", "There are no notebooks"),
        ("edition --from edition", "week1.py cannot be imported. NameError"),
    ]:
        assert cli.main(["mark", *arguments.split(), "--out", "out"]) == 1
        assert message in capsys.readouterr().err
    assert not Path("out").exists()
