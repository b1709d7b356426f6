"""A reader can take the short route, follow any link, and look up any term."""

import re
from urllib.parse import unquote

import pytest
from helpers.notes.tools.build import glossary
from helpers.notes.tools.build.cells import tags
from helpers.notes.tools.build.notes import Note

from tests.lessons.notes import ENGLISH, NOTES, ROOT, cells, every_lesson, every_note

REVIEW = Note(ROOT, 13)
# The text before the exercises may not grow: what is added replaces something.
MOST_WORDS = dict(enumerate([5152, 5816, 5200, 4349, 5098, 3923, 4628, 5854, 5210, 4485], start=1))


def before_the_exercises(note):
    sources = [cell.source for cell in cells(note)]
    end = next(i for i, source in enumerate(sources) if source.startswith("## Exercises"))
    return cells(note)[:end]


def words(chosen):
    return sum(len(cell.source.split()) for cell in chosen if cell.cell_type == "markdown")


def on_route(chosen):
    return [cell for cell in chosen if "short" in tags(cell)]


@every_lesson
def test_the_text_has_not_grown(note):
    assert words(before_the_exercises(note)) <= MOST_WORDS[note.number]


@every_lesson
def test_the_short_route_has_its_words_a_figure_an_exercise_and_two_problems(note):
    route = on_route(cells(note))
    assert 1700 <= words(on_route(before_the_exercises(note))) <= 2300
    code = "\n".join(cell.source for cell in route if cell.cell_type == "code")
    text = "\n".join(cell.source for cell in route if cell.cell_type == "markdown")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (main_figure,) = re.findall(rf"{note.name}.*pictures/(\w+)\.png", readme)
    assert f"figures.{main_figure}(" in code
    assert code.count("lesson.check(") == 1
    assert len(re.findall(r"\*\*Problem \d", text)) == 2
    signposts = [cell.source for cell in cells(note) if "signpost" in tags(cell)]
    assert signposts[0].startswith("1. [") and signposts[-1] == "*The short route ends here.*"


@pytest.mark.slow
@every_lesson
def test_the_short_routes_code_runs_alone(note, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for cell in on_route(cells(note, "code")):
        exec(cell.source, names)
    assert "lesson" in names


@every_lesson
def test_a_lesson_links_to_the_formula_sheet_and_the_glossary(note):
    text = "".join(cell.source for cell in cells(note, "markdown"))
    assert f"{REVIEW.name}#Formula-sheet" in text and f"{REVIEW.name}#Glossary" in text


@every_note
def test_a_link_lands_on_its_heading(note):
    targets = {other.notebook.name: other for other in NOTES if other.language == note.language}
    for cell in cells(note, "markdown"):
        for file, place in re.findall(r"\]\((\w+\.ipynb)#([^)]+)\)", cell.source):
            found = [
                target.source
                for target in cells(targets[file])
                if place == f"cell-id={target.id}"
                or unquote(place) == target.source.split("\n")[0].lstrip("# ").replace(" ", "-")
            ]
            assert len(found) == 1, f"{file}#{place}"
            assert not re.search(r"\n#+ ", found[0]), "the cell holds a second section"


@every_lesson
def test_every_bold_term_is_in_the_glossary(note):
    text = "\n".join(cell.source for cell in cells(note, "markdown"))
    # Bold that ends like a sentence is a label, such as "Try.", or a statement.
    bold = [found for found in re.findall(r"\*\*.+?\*\*", text, re.S) if found[-3] not in '.?:"”']
    known = [glossary.in_bold(term) for other in ENGLISH for term, _text in glossary.terms(other)]
    assert [term for term in bold if not any(entry.fullmatch(term) for entry in known)] == []


@every_note
def test_a_term_has_one_line_in_every_language(note):
    entries = glossary.terms(note)
    assert len(entries) == len(glossary.terms(note.english))
    assert all(len(entry) == 2 and 4 < len(entry[1]) <= 200 for entry in entries)


def test_the_review_defines_each_term_once():
    terms = [term.casefold() for note in ENGLISH for term, _text in glossary.terms(note)]
    assert [term for term in terms if terms.count(term) > 1] == []
    lines = "\n".join(cell.source for cell in cells(REVIEW) if "glossary" in tags(cell))
    assert len(lines.splitlines()) == len(terms) > 0
