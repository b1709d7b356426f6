"""What the projector chooses to run and show. tests/browser/test_projector.py looks at the page."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from helpers import messages
from helpers.delivery import cli, course
from helpers.delivery.projector import steps

SLIDE = {"tags": ["slide"]}


@pytest.fixture
def folder(tmp_path):
    for name in ["10_ten", "2_two", "2_two-Copy1", "2_two.new", "extra", ".hidden"]:
        title = new_markdown_cell(f"# Title of {name}\n\nA question?", metadata=SLIDE)
        nbformat.write(new_notebook(cells=[title]), tmp_path / f"{name}.ipynb")
    nbformat.write(new_notebook(cells=[new_code_cell("# a comment")]), tmp_path / "03_plain.ipynb")
    (tmp_path / "04_{broken}.ipynb").write_bytes(b'{"cells": [')
    return tmp_path


def test_lessons_come_in_the_order_of_their_numbers(folder):
    assert [(it.number, it.title, bool(it.problem)) for it in steps.lessons(folder)] == [
        (2, "Title of 2_two-Copy1", False),
        (2, "Title of 2_two", False),
        (3, "03_plain", True),
        (4, "04_{broken}", True),
        (10, "Title of 10_ten", False),
        (None, "Title of extra", False),
    ]
    assert steps.numbered(folder, 2).file == "2_two.ipynb"


@pytest.mark.parametrize(
    ("number", "message"),
    [
        ("7", "There is no lesson 7. Choose from: 2, 10."),
        ("3", 'No cell of 03_plain.ipynb has the tag "slide".'),
        ("04", "04_{broken}.ipynb cannot be read as a notebook."),
    ],
)
def test_a_lesson_that_cannot_be_shown_starts_no_server(folder, capsys, number, message):
    assert cli.main(["present", number, "--folder", str(folder)]) == 1
    assert capsys.readouterr().err == message + "\n"


def test_a_folder_that_cannot_be_shown_starts_no_server(folder, capsys):
    assert cli.main(["present", "--folder", str(folder / "nowhere")]) == 1
    assert "does not exist" in capsys.readouterr().err
    (folder / "helpers.py").touch()
    assert cli.main(["--folder", str(folder), "present"]) == 1
    assert "helpers.py" in capsys.readouterr().err


def test_an_answer_joins_the_text_step_before_it_with_its_pictures():
    answer = "<details>![](attachment:a%20b.png) ![](attachment:a) ![](attachment:lost)</details>"
    pasted = {"a b.png": {"image/png": "QQ\n=="}, "a": {"image/gif": "Qg=="}}
    cells = [
        new_markdown_cell("Problem", metadata=SLIDE),
        new_code_cell("answer()"),
        new_markdown_cell(answer, metadata=SLIDE, attachments=pasted),
        new_code_cell("figure()", metadata=SLIDE),
        new_markdown_cell("<details>alone</details>", metadata=SLIDE),
    ]
    notebook = new_notebook(cells=cells)
    steps.choose_cells(notebook)
    pictures = "![](data:image/png;base64,QQ==) ![](data:image/gif;base64,Qg==) ![](lost)"
    assert [cell.source for cell in notebook.cells] == [
        f"Problem\n\n<details>{pictures}</details>",
        "answer()",
        "figure()",
        "<details>alone</details>",
    ]


def test_only_steps_and_the_code_before_the_last_figure_are_kept():
    notebook = new_notebook(
        cells=[
            new_markdown_cell("# Title", metadata=SLIDE),
            new_code_cell("set_up()"),
            new_markdown_cell("## The $w$ part\n\nProse."),
            new_raw_cell("raw", metadata=SLIDE),
            new_code_cell("figure()", metadata=SLIDE),
            new_code_cell("exercise()"),
            new_markdown_cell("Recap", metadata=SLIDE),
        ]
    )
    steps.choose_cells(notebook)
    assert [(c.source, c.metadata.is_step, c.metadata.section) for c in notebook.cells] == [
        ("# Title", True, ""),
        ("set_up()", False, ""),
        ("figure()", True, "The w part"),
        ("Recap", True, "The w part"),
    ]


@pytest.mark.parametrize("language", messages.languages())
def test_every_shipped_lesson_can_be_presented(language):
    lessons = steps.lessons(course.shipped(language))
    assert {lesson.number for lesson in lessons if not lesson.problem} >= set(range(1, 11))


def test_a_bar_in_a_formula_does_not_end_a_cell_of_a_table():
    from helpers.delivery.projector import server

    html = server._markdown("| a | b |\n|---|---|\n| $P(y|x)$ | $|w|$ |\n| 5 $ | 6 $ |")
    assert html.count("<td>") == 4 and r"P(y\vert{}x)" in html


def test_a_formula_in_a_summary_opens_no_tag_even_before_a_digit():
    from helpers.delivery.projector import server

    html = server._markdown("<details><summary>$a<b$2 times</summary>\n\nNo.\n\n</details>")
    assert "<summary>$a&lt;b$2 times</summary>" in html
