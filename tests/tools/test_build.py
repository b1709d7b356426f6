"""`logit-lessons build` in a small checkout."""

import subprocess
import sys
from pathlib import Path

import pytest
from helpers.notes.tools.build import translations
from helpers.notes.tools.build.notes import Note

from helpers.delivery import cli


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(number, code, text="# Title", language="en"):
    note = Note(Path.cwd(), number, language)
    note.path.parent.mkdir(parents=True, exist_ok=True)
    front = f"---\nnotebook: {number:02d}_name\n---\n\n" if language == "en" else ""
    note.path.write_text(f"{front}{text}\n\n```python\n{code}\n```\n", encoding="utf-8")
    return note


def build(*arguments):
    command = [sys.executable, "-m", "helpers", "build", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd="notes")


def test_it_explains_what_it_lacks(capsys, monkeypatch):
    def complaint(*arguments):
        assert cli.main(["build", *arguments]) == 1
        return capsys.readouterr().err

    assert "checkout" in complaint()
    note = write(1, "1")
    assert "starts with 99" in complaint("01", "99")
    note.path.write_text("# Title", encoding="utf-8")
    assert "notebook: 01_name" in complaint()
    monkeypatch.setitem(sys.modules, "jupytext", None)
    assert ".[build]" in complaint()


@pytest.mark.slow
def test_it_names_the_note_whose_cell_failed_and_follows_a_change_of_code():
    first, second = write(1, "print(6 * 7)"), write(2, "1 / 0")
    done = build()
    assert (done.returncode, done.stdout) == (1, "Built lessons/01_name.ipynb\n")
    assert "A cell of notes/lesson02/en.md failed" in done.stderr
    assert "ZeroDivisionError" in done.stderr
    assert "\x1b" not in done.stderr and "cli.py" not in done.stderr
    assert "42" in first.notebook.read_text(encoding="utf-8")
    second.path.unlink()
    assert build().stdout == "Every notebook is up to date.\n"
    first.path.with_name("problems.py").write_text("", encoding="utf-8")
    assert build().stdout == "Built lessons/01_name.ipynb\n"


def test_a_passage_is_outdated_until_it_is_translated_again_or_means_the_same():
    def outdated(english, chinese, same_meaning=False):
        write(1, "1", english)
        note = write(1, "1", chinese, "zh")
        translations.record_passages(note, same_meaning)
        return translations.outdated_passages(note)

    assert outdated("One", "一") == []
    assert outdated("Two", "一") == outdated("Two", "一") == ["Two"]
    assert outdated("Two", "二") == []
    assert outdated("Two.", "二", same_meaning=True) == []


def test_a_message_that_moves_takes_its_translation_along():
    root, first, second = Path.cwd(), write(1, "1").path.parent, write(2, "1").path.parent
    (first / "a.py").write_text('_("Loss")', encoding="utf-8")
    assert translations.update_catalogues(root, "zh") == {first / "zh.po": 1}
    (first / "zh.po").write_text('msgid "Loss"\nmsgstr "损失"\n', encoding="utf-8")
    (first / "a.py").rename(second / "a.py")
    assert translations.update_catalogues(root, "zh") == {}
    assert "损失" in (second / "zh.po").read_text(encoding="utf-8")
    assert not (first / "zh.po").exists()


def test_the_markers_become_tags_signposts_and_a_glossary():
    lesson = write(1, "1", "# Title\n\n<!-- route -->")
    more = """
Aside.

<!-- short: The idea -->
## Odds
The **odds** compare.
<!-- /short -->

Another aside.

<!-- terms
odds: Yes over no.
-->
"""
    lesson.path.write_text(lesson.path.read_text("utf-8") + more, encoding="utf-8")
    cells = lesson.convert().cells
    link = f"(01_name.ipynb#cell-id={cells[5].id})"
    assert [(cell.source, cell.metadata.get("tags")) for cell in cells] == [
        ("# Title", ["short"]),
        (f"1. [The idea]{link}", ["signpost"]),
        ("1", ["short"]),
        (f"*Short route: skip to* [The idea]{link}", ["signpost"]),
        ("Aside.", None),
        ("## Odds\nThe **odds** compare.", ["short"]),
        ("*The short route ends here.*", ["signpost"]),
        ("Another aside.", None),
    ]
    review = write(2, "1", "<!-- glossary -->").convert()
    assert review.cells[0].source == f"- **odds**: Yes over no. [Lesson 1]{link}"
