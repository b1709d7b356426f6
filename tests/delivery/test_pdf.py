"""`logit-lessons pdf`, on the course and on an instructor's untidy notebook."""

import base64
import io
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from pypdf import PdfReader

from helpers.delivery import cli, course, private
from tests.delivery.pdfs import assert_cleanly_printed, text_of

pytestmark = pytest.mark.slow
VERDICTS = [("Oak", "No. Too slow."), ("Elm", "Yes. It fits.")]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_whole_course_prints_cleanly(language, tmp_path, capsys):
    assert cli.main(["pdf", str(tmp_path), "--language", language]) == 0
    stems = sorted(path.stem for path in course.shipped(language).glob("*.ipynb"))
    assert len(capsys.readouterr().out.splitlines()) == len(stems) + 1  # so no warning
    assert sorted(path.stem for path in tmp_path.glob("*.pdf")) == [*stems, "course"]
    assert set(stems[1:11]) <= {path.stem for path in tmp_path.glob("slides/*.pdf")}
    assert_cleanly_printed(tmp_path / "course.pdf")
    assert_cleanly_printed(tmp_path / "slides" / f"{stems[1]}.pdf")
    bookmarks = [it for it in PdfReader(tmp_path / "course.pdf").outline if isinstance(it, dict)]
    assert len(bookmarks) == len(stems)


def png():
    Image.new("RGB", (300, 2000), "teal").save(file := io.BytesIO(), "png")
    return file.getvalue()


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    encoded, slide = base64.b64encode(png()).decode(), {"tags": ["slide"]}
    options = [f"<details><summary>{o}</summary>\n\n{why}\n\n</details>" for o, why in VERDICTS]
    table = "<table><tr><th>town</th></tr><tr><td>Far #1</td></tr></table>"
    cells = [
        new_markdown_cell('# Trees: #read("x") & "50%" @home\n\nSee [more](#Own-part).'),
        new_markdown_cell("\n".join(["**Predict.** Which?\n", *options]), metadata=slide),
        new_markdown_cell("## Own part\n\\begin{align}a &= b\\\\c &= d\\end{align}\n\n```\nopen"),
        new_markdown_cell(
            '![own](my%20tree.png) <img src="my tree.png" alt="tag"> ![s](secret.png)'
        ),
        new_markdown_cell("![up](../up.png) ![far](https://example.invalid/far.png)"),
        new_markdown_cell("![p](attachment:p.png)", attachments={"p.png": {"image/png": encoded}}),
        new_code_cell("df", outputs=[new_output("display_data", {"text/html": table})]),
        new_code_cell("1 / 0", outputs=[new_output("stream", text="\x1b[31mOops\x1b[0m")]),
        new_markdown_cell(r"$a \odot b \otimes A \cap B$. The last words."),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "14_my trees.ipynb")
    for path in (folder / "my tree.png", folder / "secret.png", folder.parent / "up.png"):
        path.write_bytes(png())
    private.keep(folder / "secret.png")
    return folder


def test_an_instructors_notebook(printed, tmp_path, capsys):
    assert cli.main(["pdf", str(tmp_path), "--from", str(printed)]) == 0
    left_out = re.findall(r"was left out: (\S+)", capsys.readouterr().out)
    assert left_out == ["secret.png", "../up.png", "https://example.invalid/far.png"]
    path = tmp_path / "14_my trees.pdf"
    assert_cleanly_printed(path)
    text = text_of(path)
    assert text.startswith('Trees: #read("x") & "50%" @home')
    assert "Far #1" in text and "Oops" in text and "[31m" not in text
    assert text.index("B. Elm") < text.index("The last words.") < text.index("It fits.")
    assert sum(p.get_contents().get_data().count(b" Do") for p in PdfReader(path).pages) == 3
    question, answer = PdfReader(tmp_path / "slides" / path.name).pages
    assert "It fits." not in question.extract_text() and "It fits." in answer.extract_text()


def test_what_jupyter_renders_is_printed_with_its_meaning(tmp_path, capsys):
    summary = {"text/html": "<table><tr><td>coef</td></tr></table>", "text/latex": r"\toprule"}
    pictures = "## Three\n\n" + "![](a.png)\n\n" * 3 + "Last line."
    cells = [
        new_markdown_cell(r"So $ p = \sigma(z) $ is $\approx$0.5, for \\$5 or `$ x_1 $`."),
        new_markdown_cell(r"$\newcommand{\bx}{\mathbf{x}} 42 \bx$ Macros"),
        new_markdown_cell(r"$$\bx = {\rm Pr}(\textcolor{red}{y}) \tag{7}$$"),
        new_markdown_cell("5<br>7 <table><tr><td>TP</td></tr><tr><td>FN</td></tr></table>"),
        new_code_cell("fit", outputs=[new_output("display_data", summary)]),
        new_markdown_cell(pictures, metadata={"tags": ["slide"]}),
    ]
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.png").write_bytes(png())
    nbformat.write(new_notebook(cells=cells), tmp_path / "in/01_a.ipynb")
    assert cli.main(["pdf", str(tmp_path), "--from", str(tmp_path / "in")]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2  # so no warning
    text = text_of(tmp_path / "01_a.pdf")
    assert "\\" not in text and text.count("$") == 3 and "$ x_1 $" in text
    assert "42" in text and "(7)" in text and "57" not in text and "coef" in text
    (slide,), heights = PdfReader(tmp_path / "slides/01_a.pdf").pages, {}
    slide.extract_text(visitor_text=lambda text, to_page, *_: heights.update({text: to_page[5]}))
    assert 0 < heights["Last line."] < heights["Three"] < slide.mediabox.height


def test_a_character_in_no_font_and_a_formula_that_cannot_be_set_are_named(tmp_path, capsys):
    def run(text):
        nbformat.write(new_notebook(cells=[new_markdown_cell(text)]), tmp_path / "01_a.ipynb")
        return cli.main(["pdf", str(tmp_path / "out"), "--from", str(tmp_path)])

    assert run("\U0010fffd") == 1 and "01_a cannot be converted" in capsys.readouterr().err
    assert run(r"$\nope$") == 0 and "nope" in capsys.readouterr().out
    with pytest.raises(AssertionError):
        assert_cleanly_printed(tmp_path / "out/01_a.pdf")


def test_a_missing_tool_gets_the_command_that_installs_it():
    with pytest.raises(course.CourseError, match=re.escape('".[teach]"')):
        course.require_extra("teach", "no_such_tool")
