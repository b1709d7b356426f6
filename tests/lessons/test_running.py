"""What a notebook does when it runs. The English stands for all, since the code is the same."""

import functools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from helpers import figures
from tests.lessons.notes import ENGLISH, ROOT, cells, every_lesson, name_of

pytestmark = pytest.mark.slow
every_notebook = pytest.mark.parametrize("note", ENGLISH, ids=name_of)
HEAVY = {"scipy", "pandas", "sklearn"}  # the browser edition would have to download them


@functools.cache
def run(*sources):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cells.json"
        path.write_text(json.dumps(sources), encoding="utf-8")
        command = [sys.executable, Path(__file__).with_name("rerun.py"), path]
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(path.read_bytes())


def report_on(note):
    return run(*(cell.source for cell in cells(note, "code")))


@every_notebook
def test_each_cell_prints_the_same_when_run_again_after_run_all(note):
    template = "{cell}\n--- first:\n{first}--- again:\n{again}"
    if changed := report_on(note)["changed"]:
        pytest.fail("\n=======\n".join(map(template.format_map, changed)), pytrace=False)


@every_lesson
def test_only_lesson_4_loads_scipy_and_none_pandas_or_scikit_learn(note):
    allowed = {"scipy"} if note.name.startswith("04") else set()
    assert HEAVY.intersection(report_on(note)["packages"]) <= allowed


@every_lesson
def test_a_lesson_shows_every_figure_in_its_folder(note):
    folder = f".lesson{note.name[:2]}."
    own = {name for name in figures.__all__ if folder in getattr(figures, name).__module__}
    assert own and own <= set(report_on(note)["figures"])


def test_an_overwritten_name_and_a_late_import_would_be_noticed():
    report = run("y = [1, 2]", "y[1]", "print(len(y))", "y = [3]", "def f():\n import scipy\nf()")
    assert [change["cell"] for change in report["changed"]] == ["y[1]", "print(len(y))"]
    assert HEAVY.intersection(report["packages"]) == {"scipy"}
