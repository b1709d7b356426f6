"""Makes hand-ins, and reads what marking wrote."""

import csv
import inspect
import io
import json
import zipfile

from tests.exercises.tasks import bugs_of, exercises_of

SET_UP = "import numpy as np\nfrom helpers import exercises, figures\nlesson = exercises.lesson(1)"
RIGHT = "def best_threshold(miss, alarm):\n    return alarm / (alarm + miss)\n"
SWAPPED = RIGHT.replace("return alarm", "return miss")
CHECK = "lesson.check(best_threshold)"


def notebook(*sources):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [blank | {"source": source} for source in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def marks(out):
    """Each notebook's marks that are not blank, by the exercise's name without its lesson."""
    return {
        row["notebook"].removesuffix(".ipynb"): {
            k.split()[0]: v for k, v in [*row.items()][1:-1] if v
        }
        for row in table(out / "marks.csv")
    }


def functions_of(number):
    return [*exercises_of(number), *bugs_of(number)]


def solution(exercise):
    return inspect.getsource(exercise.solution)
