"""Lessons edited as students edit them get the marks that their checks print in a real kernel."""

import random
import re

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from helpers.delivery import answers, course, notebooks
from helpers.delivery.marking import batch
from tests.delivery.marking.classes import functions_of, marks, notebook, solution, write
from tests.exercises.tasks import problems_of

SEEDS = [0, 2, 5, 8]  # the last digit picks the lesson
FIRST_LINES = ["! echo hi", "files = !ls", "%matplotlib inline", "%precision 3", "%time q = 1"]
SCRATCH = ["1 / 0", "def half_written(:", "print(undefined)", "%%bash\necho hi", "len?", "%nothing"]
RESET = "%reset -f\nimport helpers.drawing\nhelpers.drawing.enabled = False\ndel helpers"


def attempts(rng, number):
    """Each is a task's name, the code that answers it, and the line that checks it."""
    for task in functions_of(number):
        wrong = f"def {task.name}(*arguments):\n    return -12345.0\n"
        for _attempt in range(rng.choice([0, 1, 1, 2])):
            yield task.name, rng.choice([solution(task), wrong]), f"lesson.check({task.name})"
    for task in problems_of(number):
        for _attempt in range(rng.choice([0, 1, 1, 2])):
            value = rng.choice([np.asarray(task.value, dtype=object).tolist(), -12345.0, None])
            code = f"{rng.choice(['', '%time '])}mine = {value!r}\n"
            yield task.name, code, f"lesson.answer({task.name!r}, mine)"


def edited(rng, number):
    """The lesson's cells after a student's work, and the last source of each function."""
    (path,) = course.shipped("en").glob(f"{number:02d}_*.ipynb")
    given = [cell.code for cell in notebooks.cells(path.read_bytes()) if cell.code]
    first = next(index for index, code in enumerate(given) if answers.checked(code))
    work, written = [code for code in given if answers.checked(code)], {}
    for name, code, check in attempts(rng, number):
        together, split = code + check, [code, check]
        indented = "".join(f" {line}\n" for line in together.splitlines())
        cells = rng.choice([[together], [together] * 2, split, ["%%time\n" + together], [indented]])
        if code.startswith("def"):
            reused = [f"{code}{name} = np.add"]
            cells = rng.choice([cells, cells, [code], reused])
            written |= {cell: (name, code) for cell in cells if cell != check}
        place = rng.randint(0, len(work))
        work[place:place] = cells
    for scratch in rng.sample(SCRATCH, 3):
        work.insert(rng.randint(0, len(work)), scratch)
    a, b = rng.sample(range(len(work)), 2)
    work[a], work[b] = work[b], work[a]
    cells = [f"{rng.choice(FIRST_LINES)}\n{given[0]}", *given[1:first], *work]
    return cells, dict(written[cell] for cell in cells if cell in written)


def printed(client, sources):
    """The last ✓ or ✗ that the kernel shows for each name."""
    shown = {}
    for source in sources:
        client.nb.cells.append(cell := nbformat.v4.new_code_cell(source))
        client.execute_cell(cell, len(client.nb.cells) - 1)
        for output in cell.outputs:
            if match := re.match(r"([✓✗]) `(\w+)`", output.get("data", {}).get("text/plain", "")):
                shown[match[2]] = "1" if match[1] == "✓" else "0"
    return shown


@pytest.mark.slow
def test_marks_are_what_the_checks_printed(tmp_path):
    client = NotebookClient(nbformat.v4.new_notebook(), allow_errors=True)
    files, expected = {}, {}
    with client.setup_kernel(cwd=str(tmp_path)):
        for seed in SEEDS:
            cells, last_written = edited(random.Random(seed), seed % 10 + 1)
            shown = printed(client, [RESET, *cells])
            again = [f"{code}lesson.check({name})" for name, code in last_written.items()]
            for name, mark in printed(client, again).items():
                shown[name] = max(mark, shown.get(name, ""))
            files[f"student_{seed}.ipynb"], expected[f"student_{seed}"] = notebook(*cells), shown
    list(batch.mark(write(tmp_path / "in", files), tmp_path / "out", None, 120))
    assert marks(tmp_path / "out") == expected
    every_mark = [mark for shown in expected.values() for mark in shown.values()]
    assert min(every_mark.count("0"), every_mark.count("1")) > len(SEEDS)
