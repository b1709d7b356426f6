"""A folder that a release's own command made, with work in it, is upgraded whole."""

import contextlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from helpers import drawing
from helpers.delivery import answers, carry, cli, course, notebooks

pytestmark = pytest.mark.slow

NOTE = "My own note: the odds multiply."


@pytest.fixture(scope="module", params=["1387145", "7a7fabc"])
def release(request, tmp_path_factory):
    folder, commit = tmp_path_factory.mktemp("release"), request.param
    command = ["git", "archive", "-o", folder / "release.zip", commit, "helpers", "lessons"]
    if not shutil.which("git") or subprocess.run(command, cwd=Path(__file__).parents[2]).returncode:
        pytest.skip(f"This copy has no git history, which holds release {commit}.")
    shutil.unpack_archive(folder / "release.zip", folder)
    return folder


def answer(source):
    source = source.replace("raise NotImplementedError", "return 0.125")
    return re.sub(r'(\.answer\("\w+", )None', r"\g<1>0.125", source)


def change_a_number(source):
    return re.sub(r"(?<=[ (\[])\d+\.\d+", r"\g<0>1", source, count=1) + "  # mine"


def work_in(path):
    """Answer every question, and write a note. Return what was typed."""
    notebook = nbformat.read(path, 4)
    questions = [
        c for c in notebook.cells if c.cell_type == "code" and answer(c.source) != c.source
    ]
    for cell in questions:
        cell.source = answer(cell.source)
    notebook.cells.insert(len(notebook.cells) // 2, nbformat.v4.new_markdown_cell(NOTE))
    nbformat.write(notebook, path)
    return [cell.source for cell in questions]


def test_the_cells_of_every_released_notebook_are_known(release):
    for path in (release / "lessons").rglob("*.ipynb"):
        content = path.read_bytes()
        known = notebooks.released(path.name[:2])[notebooks.fingerprint(content, path.name)]
        assert known == notebooks.outline(notebooks.cells(content))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_answer_and_note_arrives(release, language, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    copy = [sys.executable, "-X", "utf8", "-m", "helpers", "copy", tmp_path, "--language", language]
    subprocess.run(copy, cwd=release, check=True, capture_output=True)
    typed = {path: work_in(path) for path in tmp_path.glob("*.ipynb")}
    before = {path: path.read_bytes() for path in typed}
    assert sum(map(len, typed.values())) >= 30

    assert cli.main(["copy", str(tmp_path)]) == 0

    shipped = {path.name: path for path in course.shipped(language).glob("*.ipynb")}
    assert {path.name for path in tmp_path.glob("*.ipynb")} == shipped.keys()
    for path, written in typed.items():
        kept = tmp_path / course.PREVIOUS / path.name
        assert (kept if kept.exists() else path).read_bytes() == before[path]
        nbformat.validate(nbformat.read(path, 4))
        mine, new = (notebooks.cells(it.read_bytes()) for it in (path, shipped[path.name]))
        sources = {cell.source for cell in mine}
        assert {NOTE, *written} <= sources
        # Only questions gave way, and each answer that needs no more than its name still runs.
        assert all(answers.answered(cell.code) for cell in new if cell.source not in sources)
        asked = answers.checked("\n".join(cell.code for cell in new))
        for source in written:
            if answers.checked(source) & asked and answers.names(source).needed == {"lesson"}:
                assert source in {cell.code for cell in mine}


def test_changed_numbers_do_not_break_the_new_lesson(release, tmp_path, monkeypatch):
    (old,) = (release / "lessons").glob("05_*.ipynb")
    notebook = nbformat.read(old, 4)
    for cell in [cell for cell in notebook.cells if cell.cell_type == "code"][1:]:
        cell.source = change_a_number(answer(cell.source))
    new = (course.shipped("en") / old.name).read_bytes()
    merged = notebooks.cells(carry.into(nbformat.writes(notebook).encode(), new, "Carried"))

    monkeypatch.setattr(drawing, "enabled", False)
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in merged:
        with contextlib.suppress(SyntaxError):  # such as `function??`
            exec(cell.code, names)
    typed = [cell.source for cell in notebook.cells if cell.source.endswith("# mine")]
    assert typed and set(typed) <= {cell.source for cell in merged}
