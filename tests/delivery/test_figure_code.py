"""The code that a reading page runs for a figure, tried in this Python, which needs no Pyodide."""

import base64
import io
import json

import numpy as np
import pytest
from nbformat.v4 import new_code_cell
from PIL import Image

from helpers.delivery import course, notebooks
from helpers.delivery.book import figure_code
from helpers.delivery.book.static import runner

START = "import numpy as np\nfrom helpers import exercises, figures, live, set_language"
OWN = """
import matplotlib.pyplot as plt
figure, ax = plt.subplots()
live.interact(figure, lambda k: {"total": k + base}, k=(0, 2))
"""


def needed(*sources):
    *earlier, cell = (notebooks.Cell(new_code_cell(source)) for source in sources)
    return figure_code.needed(cell, earlier)


def test_a_figure_that_uses_only_imports_runs_no_other_code():
    start = f"{START}\nset_language('zh')\nlesson = exercises.lesson(1)"
    assert needed(start, "x = slow()", "x = np.ones(3)\nfigures.a(data=x)") == [
        "import numpy as np",
        "from helpers import figures, set_language",
        "set_language('zh')",
        "x = np.ones(3)\nfigures.a(data=x)",
    ]


@pytest.mark.parametrize(
    ("above", "cell"),
    [
        ("x = 1", "figures.a(data=x)"),
        ("x = 1", "x = x + 1\nfigures.a(data=x)"),
        ("x = 1", "x += 1\nfigures.a(data=x)"),
        ("x = 1", "def update(k):\n    return x\nlive.interact(None, update)"),
        ("np = 1", "figures.a(data=np)"),
        ("np.random.seed(3)", "figures.a(data=np.random.rand(9))"),
        ("try:\n    import json\nexcept ImportError:\n    pass", "figures.a(data=json)"),
    ],
)
def test_any_other_figure_runs_all_the_code_above_it(above, cell):
    assert needed(START, above, "unrelated()", cell) == [START, above, "unrelated()", cell]


def test_a_students_function_the_workbench_and_a_shell_command_need_the_notebook():
    exercise = "def gradient(w):\n    raise NotImplementedError\n\nlesson.check(gradient)"
    assert needed(START, exercise, "figures.a(gradient=gradient)") is None
    assert needed(START, "workbench.show()") is None
    assert needed(START, "!ls\nfigures.a()") is None


@pytest.mark.slow
def test_each_figure_gets_the_variables_that_its_picture_had():
    cells = [f"%matplotlib inline\n{START}", "base = 10", OWN]
    later = [*cells, "base = base * 2", OWN.replace("live.i", "own = live.i"), "display(own)"]
    totals = []
    for name, sources in [("later", later), ("first", cells)]:
        runner.open_figure(name, needed(*sources), 0)
    for name in ["first", "later"]:
        request = {"view": "a", "width": 600, "events": [{"type": "reset"}]}
        totals.append(json.loads(runner.answer(name, json.dumps(request))[0])["readout"])
    assert totals == [[["total", "11"]], [["total", "21"]]]


def coarse(picture):
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    return np.asarray(image.resize((44, 20), Image.Resampling.BOX), dtype=int)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 11))
def test_every_figure_that_needs_no_student_opens_as_its_picture(number):
    (path,) = course.shipped("en").glob(f"{number:02}_*.ipynb")
    cells, opened = notebooks.cells(path.read_bytes()), 0
    for index, cell in enumerate(cells):
        for position, still in enumerate(figure_code.stills(cell)):
            if not (sources := figure_code.needed(cell, cells[:index])):
                assert any("# Exercises" in earlier.source for earlier in cells[:index])
                continue
            runner.open_figure("figure", sources, position)
            _reply, (frame,) = runner.answer("figure", '{"view": "a", "width": 0, "events": []}')
            stored = base64.b64decode("".join(still["data"]["image/png"]))
            assert np.abs(coarse(frame) - coarse(stored)).max() <= 8, cell.source
            opened += 1
    assert opened
