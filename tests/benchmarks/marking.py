"""How long a class takes to mark, beside a checkout of release 7a7fabc.

python -m tests.benchmarks.marking CHECKOUT [--copies 12]

Both mark the same notebooks: that release's ten lessons, with their coding exercises solved.
"""

import argparse
import csv
import inspect
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from helpers.delivery import answers
from tests.exercises.tasks import exercises_of

HERE = Path(__file__).parents[2]


def solved(path):
    """The lesson with the solution in place of each exercise's stub."""
    notebook = nbformat.read(path, 4)
    solutions = {e.solution.__name__: e.solution for e in exercises_of(int(path.name[:2]))}
    for cell in notebook.cells:
        if cell.cell_type == "code" and "NotImplementedError" in cell.source:
            for name in answers.answered(cell.source) & solutions.keys():
                cell.source = f"{inspect.getsource(solutions[name])}\nlesson.check({name})"
    return notebook


def mark(checkout, handed_in, out):
    """The seconds that it takes, and how many answers it finds right."""
    command = [sys.executable, "-P", "-m", "helpers", "mark", handed_in, "--out", out]
    # The warm-up leaves bytecode here, since a read-only checkout could not keep any.
    environment = os.environ | {
        "PYTHONPATH": str(checkout.resolve()),
        "PYTHONPYCACHEPREFIX": str(out.parent / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=environment)
    seconds = time.perf_counter() - start
    with (out / "marks.csv").open(encoding="utf-8-sig") as file:
        return seconds, sum(row.count("1") for row in csv.reader(file))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("--copies", type=int, default=12, help="of each of the ten lessons")
    options = parser.parse_args()
    checkouts, seconds = {"release": options.release, "now": HERE}, {}
    with tempfile.TemporaryDirectory() as scratch:
        warm_up, handed_in = Path(scratch, "warm_up"), Path(scratch, "handed_in")
        for path in sorted(options.release.glob("lessons/*.ipynb"))[1:11]:
            notebook = solved(path)
            for folder in [warm_up, *(handed_in / str(copy) for copy in range(options.copies))]:
                folder.mkdir(parents=True, exist_ok=True)
                nbformat.write(notebook, folder / path.name)
        for name, checkout in checkouts.items():
            mark(checkout, warm_up, Path(scratch, name))
            seconds[name], right = mark(checkout, handed_in, Path(scratch, name))
            print(f"{name}: {10 * options.copies} notebooks, {right} right, {seconds[name]:.1f} s")
    print(f"{seconds['now'] / seconds['release']:.2f} × the release's time")


if __name__ == "__main__":
    main()
