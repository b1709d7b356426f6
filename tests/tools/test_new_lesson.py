"""Following the development page adds a lesson, and changes nothing in `helpers`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
FILE_ON_THE_PAGE = re.compile(r"^`(notes/lesson14/\S+)`\n\n(`{3,})\w+\n(.+?)^\2$", re.M | re.S)
STUDENT = """
from helpers import exercises, figures
lesson = exercises.lesson(14)
print(lesson.check(lambda w: w / 4, "steepest_slope").passed)
print(lesson.check(lambda w: 0.25, "steepest_slope").mistake)
print(figures.steepness()._session.readout.values)
"""


def package(checkout):
    files = [path for path in (checkout / "helpers").rglob("*.*") if path.suffix != ".pyc"]
    return {path: path.read_bytes() for path in files}


@pytest.mark.slow
def test_the_pages_lesson_is_built_checked_and_delivered(tmp_path, monkeypatch):
    def python(*arguments):
        command = [sys.executable, "-X", "utf8", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    monkeypatch.delenv("PYTHONPATH", raising=False)
    for folder in ("helpers", "notes", "lessons"):  # the notebooks last, so that they are fresh
        shutil.copytree(ROOT / folder, tmp_path / folder, copy_function=shutil.copy)
    before = package(tmp_path)
    files = FILE_ON_THE_PAGE.findall((ROOT / "notes/manual/development.md").read_text("utf-8"))
    assert len(files) == 3
    for name, _fence, content in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")

    said = python("-m", "helpers", "build").splitlines()
    assert said == [
        "Translate the empty entries of notes/lesson14/zh.po: 7",
        "Built lessons/14_steepness.ipynb",
    ]
    python("-m", "helpers", "copy", "mine")
    *_opening, figure, exercise = nbformat.read(tmp_path / "mine/14_steepness.ipynb", 4).cells
    assert "image/png" in figure.outputs[0].data
    assert "not attempted" in exercise.outputs[0].data["text/plain"]
    assert python("-c", STUDENT).splitlines() == [
        "True",
        "That is σ′(0). The chain rule adds a factor.",
        "{'slope at 0': '0.25'}",
    ]
    assert package(tmp_path) == before
