"""The shape that every lesson keeps."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

import helpers
from helpers.delivery import build
from helpers.exercises.sheet import exercises_of

ROOT = Path(__file__).parents[2]
every_note = pytest.mark.parametrize(
    "note", build.notes(ROOT), ids=lambda note: note.relative_to(ROOT / "notes").as_posix()
)
every_lesson = pytest.mark.parametrize(
    "note",
    [note for note in sorted(ROOT.glob("notes/??_*.md")) if 1 <= int(note.name[:2]) <= 10],
    ids=lambda note: note.name,
)


def cells(note, kind):
    notebook = nbformat.read(build.notebook_path(ROOT, note), 4)
    return [cell for cell in notebook.cells if cell.cell_type == kind]


@every_note
def test_the_notebook_is_fresh(note):
    assert build.is_fresh(ROOT, note), "run `logit-lessons build`"


def test_every_notebook_has_a_note():
    built = {p for p in ROOT.glob("lessons/**/*.ipynb") if ".ipynb_checkpoints" not in p.parts}
    assert built == {build.notebook_path(ROOT, note) for note in build.notes(ROOT)}


@every_note
def test_only_the_public_surface_is_used(note):
    for cell in cells(note, "code"):
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("helpers"):
                assert node.module == "helpers"
                assert {alias.name for alias in node.names} <= set(helpers.__all__)
            if isinstance(node, ast.Attribute):
                assert not re.match("_[^_]", node.attr)
                if getattr(node.value, "id", None) in helpers.__all__:
                    assert node.attr in getattr(helpers, node.value.id).__all__


@every_note
def test_it_reads_without_a_kernel(note):
    assert "vnd.jupyter.widget" not in build.notebook_path(ROOT, note).read_text("utf-8")
    for cell in cells(note, "code"):
        assert all(output.get("name") != "stderr" for output in cell.outputs)
        if re.search(r"^figures\.\w+\(", cell.source, re.MULTILINE):
            assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1
    for cell in cells(note, "markdown"):
        for link in re.findall(r"\]\((\w+\.ipynb)\)", cell.source):
            assert (build.notebook_path(ROOT, note).parent / link).exists()


@every_lesson
def test_it_has_predictions_figures_exercises_and_slides(note):
    text, code = cells(note, "markdown"), cells(note, "code")
    predictions = [cell for cell in text if cell.source.startswith("**Predict.**")]
    assert len(predictions) >= 3
    for cell in predictions:
        verdicts = re.findall(r"</summary>\s+(Yes|No)\b", cell.source)
        assert len(verdicts) == cell.source.count("<details>") >= 3
        assert verdicts.count("Yes") == 1
        assert "slide" in cell.metadata.tags
    source = "\n".join(cell.source for cell in code)
    assert len(set(re.findall(r"figures\.(\w+)\(", source))) >= 2
    assert source.count("lesson.check(") == len(exercises_of(int(note.name[:2]))) >= 3
    assert code[-1].source == "lesson.progress()"
    for part in ["## Beyond", "Common slip", "Worked answer", "from scratch", "## Sources"]:
        assert any(part in cell.source for cell in text), part
