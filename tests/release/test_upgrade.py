"""A folder that the first release's own command made, with work in it, is upgraded whole."""

import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from helpers import messages
from helpers.delivery import answers, course, working_folder
from helpers.exercises import catalog

RELEASE = "1387145"
NOTE = "My own note: the odds multiply."


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    command = ["git", "archive", "-o", folder / "release.zip", RELEASE, "helpers", "lessons"]
    if not shutil.which("git") or subprocess.run(command, cwd=Path(__file__).parents[2]).returncode:
        pytest.skip(f"This copy has no git history, which holds release {RELEASE}.")
    shutil.unpack_archive(folder / "release.zip", folder)
    return folder


def solve(path):
    """Answer each exercise, and write a note under the last. Return the answers."""
    notebook = nbformat.read(path, 4)
    solutions = {e.solution.__name__: e.solution for e in catalog.exercises_of(int(path.name[:2]))}
    written = []
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code" and "NotImplementedError" in cell.source:
            (name,) = answers.answered(cell.source) & solutions.keys()
            checks = cell.source[cell.source.rindex("lesson.check(") :]
            cell.source = f"{inspect.getsource(solutions[name])}\n\n{checks}"
            written.append(cell.source)
            last = index
    notebook.cells.insert(last + 1, nbformat.v4.new_markdown_cell(NOTE))
    nbformat.write(notebook, path)
    return written


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_answer_and_note_arrives_in_its_place(release, language, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    copy = [sys.executable, "-X", "utf8", "-m", "helpers", "copy", tmp_path, "--language", language]
    subprocess.run(copy, cwd=release, check=True, capture_output=True)
    lessons = sorted(tmp_path.glob("*.ipynb"))[1:11]
    written = {path: solve(path) for path in lessons}
    before = {path.read_bytes() for path in lessons}

    messages.set_language(language)
    working_folder.update(tmp_path, language)

    assert {path.read_bytes() for path in (tmp_path / "previous").glob("*.ipynb")} == before
    shipped = {path.name: path for path in course.shipped(language).glob("*.ipynb")}
    assert {path.name for path in tmp_path.glob("*.ipynb")} == shipped.keys()
    for path, solved in written.items():
        sources = [cell.source for cell in nbformat.read(path, 4).cells]
        new = [cell.source for cell in nbformat.read(shipped[path.name], 4).cells]
        assert len(solved) == 3 and set(solved) <= set(sources)
        assert sources[sources.index(solved[-1]) + 1] == NOTE
        # Only the three stubs gave way.
        assert ["NotImplementedError" in s for s in new if s not in sources] == [True] * 3
