"""How long a class takes to mark: python -m tests.benchmarks.marking."""

import csv
import inspect
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from helpers.delivery import answers, course
from helpers.exercises import catalog

COPIES = 12  # of each of the ten lessons


def solved(path):
    """The lesson with the solution in place of each exercise's stub."""
    notebook = nbformat.read(path, 4)
    solutions = {e.solution.__name__: e.solution for e in catalog.exercises_of(int(path.name[:2]))}
    for cell in notebook.cells:
        if cell.cell_type == "code" and "NotImplementedError" in cell.source:
            for name in answers.answered(cell.source) & solutions.keys():
                cell.source = f"{inspect.getsource(solutions[name])}\nlesson.check({name})"
    return notebook


def seconds_to_mark(notebooks, folder):
    (handed_in := folder / "handed_in").mkdir()
    for copy in range(COPIES):
        for name, notebook in notebooks.items():
            nbformat.write(notebook, handed_in / f"{copy}_{name}")
    start = time.perf_counter()
    command = [sys.executable, "-m", "helpers", "mark", handed_in, "--out", folder / "results"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def seconds_to_run_all(notebook, folder):
    start = time.perf_counter()
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return time.perf_counter() - start


def main():
    lessons = sorted(course.shipped("en").glob("*.ipynb"))[1:11]
    notebooks = {path.name: solved(path) for path in lessons}
    count = COPIES * len(notebooks)
    with tempfile.TemporaryDirectory() as folder:
        marking = seconds_to_mark(notebooks, Path(folder))
        with Path(folder, "results", "marks.csv").open(encoding="utf-8-sig") as file:
            right = sum(row.count("1") for row in csv.reader(file))
        running = COPIES * sum(seconds_to_run_all(it, folder) for it in notebooks.values())
    print(f"{count} notebooks, {right} right answers: {marking:.0f} s to mark")
    print(f"Run All on each in turn would take {running / marking:.1f} × as long")


if __name__ == "__main__":
    main()
