"""The shape that every lesson keeps."""

import ast
import re

import nbformat
from helpers.notes.tools.build.execution import WIDGET_VIEW

import helpers
from tests.exercises.tasks import bugs_of, exercises_of, problems_of
from tests.lessons.notes import NOTES, ROOT, cells, every_lesson, every_note, predictions

WORKED_ANSWER = re.compile(r"<details><summary>Worked answer</summary>\s+\S.*?</details>", re.S)


def calls(note, owner):
    """Each call of `owner.name(...)` in the note's code, as (name, arguments)."""
    nodes = [node for cell in cells(note, "code") for node in ast.walk(ast.parse(cell.source))]
    return [
        (node.func.attr, node.args)
        for node in nodes
        if isinstance(node, ast.Call)
        and isinstance(node.func, ast.Attribute)
        and getattr(node.func.value, "id", None) == owner
    ]


def sections(note):
    """The text under each heading of the second level, in order."""
    text = "\n\n".join(cell.source for cell in cells(note, "markdown"))
    _opening, *parts = re.split(r"^## (.+)$", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@every_note
def test_the_notebook_is_fresh(note):
    assert note.is_built(), "run `logit-lessons build`"


def test_every_notebook_has_a_note():
    built = {p for p in ROOT.glob("lessons/**/*.ipynb") if ".ipynb_checkpoints" not in p.parts}
    assert built == {note.notebook for note in NOTES}


def test_no_lesson_imports_another_and_the_package_names_none():
    for path in [*ROOT.glob("notes/lesson*/**/*.py"), *ROOT.glob("helpers/**/*.py")]:
        assert not re.search(r"lesson\d\d", path.read_text(encoding="utf-8")), path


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
    path = note.notebook
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        assert all(output.get("name") != "stderr" for output in outputs)
        assert not any(WIDGET_VIEW in output.get("data", {}) for output in outputs)
        if cell.cell_type == "markdown":
            for link in re.findall(r"\]\((\w+\.ipynb)\)", cell.source):
                assert (path.parent / link).exists()
        elif re.search(r"^figures\.\w+\(", cell.source, re.MULTILINE):
            (picture,) = [output for output in outputs if "image/png" in output.get("data", {})]
            assert picture.metadata["image/png"]["alt"] == picture.data["text/plain"] != ""


@every_lesson
def test_it_has_figures_and_predictions_that_are_slides(note):
    assert len({name for name, _arguments in calls(note, "figures")}) >= 2
    assert len(predictions(note)) >= 3
    assert all("slide" in cell.metadata.get("tags", []) for cell in predictions(note))


@every_lesson
def test_it_checks_each_exercise_once_and_ends_with_the_progress(note):
    number, asked = note.number, calls(note, "lesson")
    checked = [arguments[0].id for name, arguments in asked if name == "check"]
    answered = [arguments[0].value for name, arguments in asked if name == "answer"]
    bugs = {bug.name for bug in bugs_of(number)}
    exercises = sorted(exercise.name for exercise in exercises_of(number))
    assert sorted(name for name in checked if name not in bugs) == exercises
    assert len(exercises) >= 3
    assert set(answered) <= {problem.name for problem in problems_of(number)}
    assert cells(note, "code")[-1].source == "lesson.progress()"


@every_lesson
def test_it_has_an_optional_part_a_worked_answer_a_summary_and_sources(note):
    parts = sections(note)
    closing = ["Exercises", "Summary", "Sources"]
    assert [title for title in parts if title in closing] == closing
    assert all(parts[title].strip() for title in closing)
    assert any(title.startswith("Beyond") or title.endswith("(optional)") for title in parts)
    assert any(map(WORKED_ANSWER.search, parts.values()))


@every_lesson
def test_it_has_a_bug_to_find_a_use_and_six_worked_problems(note):
    parts = sections(note)
    closing = ["Exercises", "Problems", "Summary", "Sources"]
    assert [title for title in parts if title in closing] == closing
    tasks = re.findall(r"^### (.+)$", parts["Exercises"], re.MULTILINE)
    assert {"Find the bug", "Use it"} <= set(tasks)
    _opening, *problems = re.split(r"\*\*Problem (\d+)", parts["Problems"])
    numbers = list(map(int, problems[::2]))
    assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) >= 6
    assert [len(WORKED_ANSWER.findall(text)) for text in problems[1::2]] == [1] * len(numbers)
