"""A translated lesson cannot part from the English one."""

import ast
import re

import nbformat
import pytest
from helpers.notes.tools.build import translations
from helpers.notes.tools.build.notes import Note

from helpers.messages import languages
from tests.lessons.notes import ENGLISH, ROOT, cells, name_of

every_translation = pytest.mark.parametrize(
    "note",
    [Note(ROOT, note.number, language) for language in languages()[1:] for note in ENGLISH],
    ids=name_of,
)


def pairs(note, kind):
    both = cells(note.english), cells(note)
    return [(a.source, b.source) for a, b in zip(*both, strict=True) if a.cell_type == kind]


@every_translation
def test_the_same_cells_in_the_same_order(note):
    def outline(path):
        return [(c.cell_type, c.metadata.get("tags")) for c in cells(path)]

    assert outline(note) == outline(note.english)


@every_translation
def test_no_english_passage_has_changed_since_its_translation(note):
    advice = "translate these again, or run `logit-lessons build --same-meaning`"
    assert translations.outdated_passages(note) == [], advice


@every_translation
def test_the_same_formulas_answers_and_links(note):
    def skeleton(text):
        formulas = re.findall(r"\$\$(.+?)\$\$", text, re.DOTALL)
        bare = [re.sub(r"\\text\{[^{}]*\}|\s", "", formula) for formula in formulas]
        return bare, text.count("<details>"), re.findall(r"\]\((\w+\.ipynb)\)", text)

    for english, translated in pairs(note, "markdown"):
        assert skeleton(translated) == skeleton(english), english[:70]
        assert translated != english, f"not translated: {english[:70]}"


def same_code(english, translated):
    """Equal trees, except that text for the reader may be put into another script."""
    if isinstance(english, list):
        return len(english) == len(translated) and all(map(same_code, english, translated))
    if type(english) is not type(translated):
        return False
    if isinstance(english, str):
        return english == translated
    if isinstance(english, ast.JoinedStr):
        return fields(english) == fields(translated)
    if isinstance(english, ast.Constant) and isinstance(english.value, str):
        return english.value == translated.value or not str(translated.value).isascii()
    if isinstance(english, ast.AST):
        return all(same_code(getattr(english, f), getattr(translated, f)) for f in english._fields)
    return english == translated


def fields(text):
    """What an f-string prints, with its precision: the order and the widths may change."""
    printed = [part for part in text.values if isinstance(part, ast.FormattedValue)]
    shown = [part for part in printed if not isinstance(part.value, ast.Constant)]
    return sorted(
        (ast.unparse(p.value), re.findall(r"\.\d+\w?%?", ast.unparse(p.format_spec or ast.Pass())))
        for p in shown
    )


@every_translation
def test_the_same_code(note):
    line = f'set_language("{note.language}")'
    assert line in pairs(note, "code")[0][1]
    for english, translated in pairs(note, "code"):
        english = english.replace('set_language("en")', line)
        assert same_code(ast.parse(english), ast.parse(translated)), english


@every_translation
def test_the_same_printed_numbers(note):
    def numbers(path):
        built = nbformat.read(path.notebook, 4).cells
        texts = ["".join(o.get("text", "") for o in c.get("outputs", [])) for c in built]
        return [sorted(re.findall(r"\d+\.\d+", text)) for text in texts]

    assert numbers(note) == numbers(note.english)


@pytest.mark.parametrize(
    ("english", "translated", "same"),
    [
        ('print("loss", x)  # sum', 'print("损失", x)  # 求和', True),
        ('f"{a:.2f} of {n}"', 'f"{n} 个中的 {a:5.2f}"', True),
        ('f"{a:.2f} of {n}"', 'f"{n} 个中的 {a:.3f}"', False),
        ('load("iris")', 'load("digits")', False),
        ("w - g", "w + g", False),
        ("step = 1", "step = 2", False),
    ],
)
def test_what_counts_as_the_same_code(english, translated, same):
    assert same_code(ast.parse(english), ast.parse(translated)) == same
