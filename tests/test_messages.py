"""The catalogues are whole, and every language draws with the fonts that we ship."""

import ast
import logging
import re
import string
from pathlib import Path

import matplotlib
import numpy as np
import polib
import pytest
from helpers.notes.tools.build import translations
from matplotlib import font_manager

from helpers import datasets, exercises, figures, set_language
from helpers.messages import _, catalogues, languages
from tests.figures.driver import Driver

ROOT = Path(__file__).parents[1]
every_language = pytest.mark.parametrize("language", languages()[1:])


def test_chinese_is_there_and_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="Choose from: en, zh"):
        set_language("xx")
    set_language("zh")
    assert _("Reset") == "重置"
    chinese = str(exercises.lesson(1).hint("sigmoid"))
    set_language("en")
    assert _("Reset") == "Reset"
    assert str(exercises.lesson(1).hint("sigmoid")) != chinese


def entries(language):
    return [entry for path in catalogues(language) for entry in polib.pofile(path)]


@every_language
def test_no_message_is_missing_or_obsolete(language):
    done = {
        path.parent: {entry.msgid for entry in polib.pofile(path).translated_entries()}
        for path in catalogues(language)
    }
    used = {folder: set(texts) for folder, texts in translations.messages(ROOT).items()}
    assert done == used, "run `logit-lessons build`, and fill in the empty entries"


@every_language
def test_a_message_has_one_translation_in_every_catalogue(language):
    first = {}
    for entry in entries(language):
        assert first.setdefault(entry.msgid, entry.msgstr) == entry.msgstr, entry.msgid


@every_language
def test_a_translation_keeps_its_fields_and_code(language):
    def parts(text):
        fields = {part[1:] for part in string.Formatter().parse(text) if part[1] is not None}
        return fields, set(re.findall(r"`[^`]+`", text))

    for entry in entries(language):
        assert parts(entry.msgstr) == parts(entry.msgid), entry.msgid


@pytest.mark.slow
def test_messages_are_literals_translated_when_used():
    def calls(tree):
        found = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
        return {call for call in found if getattr(call.func, "id", "") == "_"}

    for path in [*ROOT.glob("helpers/**/*.py"), *ROOT.glob("notes/**/*.py")]:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        deferred = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
        functions = [node for node in ast.walk(tree) if isinstance(node, deferred)]
        assert calls(tree) == set().union(*map(calls, functions)), f"at import time: {path}"
        # The checker and marking translate the tasks' texts, which the build reads from the tasks.
        stored = ast.Name | ast.Attribute | ast.Subscript
        handles_tasks = path.parent.name in ("exercises", "marking")
        allowed = ast.Constant | stored if handles_tasks else ast.Constant
        assert all(isinstance(call.args[0], allowed) for call in calls(tree)), path


@pytest.fixture
def only_shipped_fonts(monkeypatch, caplog):
    """Hides the system's fonts, and fails on what matplotlib only logs. Warnings fail anyway."""
    import helpers.plotting  # noqa: F401  (registers our font)

    manager, homes = (
        font_manager.fontManager,
        (matplotlib.get_data_path(), ROOT / "helpers"),
    )
    shipped = [f for f in manager.ttflist if any(map(Path(f.fname).is_relative_to, homes))]
    monkeypatch.setattr(manager, "ttflist", shipped)
    manager._findfont_cached.cache_clear()
    with caplog.at_level(logging.WARNING):
        yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


@pytest.mark.slow
@every_language
@pytest.mark.parametrize("name", figures.__all__)
def test_figures_draw_without_system_fonts(only_shipped_fonts, language, name):
    english = getattr(figures, name)()._session.plan.description
    set_language(language)
    driver = Driver(getattr(figures, name)())
    assert driver.plan.description != english
    for scene in driver.figure.scenes:
        driver.do({"type": "scene", "name": scene})
    for index, control in enumerate(driver.plan.controls):
        for position in range(len(getattr(control, "options", ()))):
            driver.do({"type": "set", "control": index, "position": position})


@pytest.mark.slow
def test_chinese_column_names_draw_in_the_english_edition(only_shipped_fonts, tmp_path):
    X = np.random.default_rng(0).normal(size=(20, 2))
    table = datasets.Table(X, np.array(["鸢尾", "企鹅"] * 10), ("身高 $x$", "体重（千克）"), "类别")
    figure = figures.sigmoid_boundary(table)
    assert "身高 $x$" in figure._session.plan.figure.axes[0].get_xlabel()
    for kind in ("png", "svg", "pdf"):
        figure.save(tmp_path / f"图.{kind}")


def test_a_missing_glyph_would_be_noticed(only_shipped_fonts):
    table = datasets.Table(np.eye(2), np.array([0, 1]), ("한글", "b"), "y")
    with pytest.warns(UserWarning, match="missing from"):
        Driver(figures.sigmoid_boundary(table))
