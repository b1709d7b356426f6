"""Keeps the catalogues in step with the code, and translated texts with the English ones."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import polib

from . import tasks
from .notes import Note

HEADER = {"Content-Type": "text/plain; charset=utf-8"}
SCRIPTS_AND_TEMPLATES = (".js", ".lua", ".j2")
CALL = re.compile(r'\b(?:_|gettext)\(\s*((?:"(?:[^"\\]|\\.)*"\s*)+)')  # Lua uses `_` for loops


def messages(root: Path) -> dict[Path, list[str]]:
    """What `_()` is given in each folder of the package and each lesson, and its tasks' texts."""
    found: dict[Path, list[str]] = defaultdict(list)
    by_folder = ["helpers/**/*.*", "notes/[!l]*/**/*.py", "notes/**/*.js"]
    for path in sorted(path for pattern in by_folder for path in root.glob(pattern)):
        found[path.parent] += _messages_in(path)
    for lesson in sorted(root.glob("notes/lesson[0-9][0-9]")):
        for path in sorted(lesson.rglob("*.py")):
            found[lesson] += _messages_in(path)
        found[lesson] += tasks.texts(lesson)
    return {folder: list(dict.fromkeys(texts)) for folder, texts in found.items() if texts}


def _messages_in(path: Path) -> list[str]:
    if path.suffix in SCRIPTS_AND_TEMPLATES:
        return [ast.literal_eval(f"({it})") for it in CALL.findall(path.read_text("utf-8"))]
    if path.suffix != ".py":
        return []
    texts = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(ast.Name("_"), [ast.Constant(str(text)), *_language]):
                texts.append((node.lineno, text))
    return [text for _line, text in sorted(texts)]


def update_catalogues(root: Path, language: str) -> dict[Path, int]:
    """Add new messages and drop unused ones. Returns how many each catalogue has yet to fill in."""
    paths = [*root.glob(f"helpers/**/{language}.po"), *root.glob(f"notes/**/{language}.po")]
    before = {path: _entries(path) for path in paths}
    # A message that moves to another folder takes its translation along.
    known = {text: new for entries in before.values() for text, new in entries.items() if new}
    after = {}
    for folder, texts in messages(root).items():
        own = before.get(path := folder / f"{language}.po", {})
        after[path] = {text: own.get(text) or known.get(text, "") for text in texts}
        if after[path] != own:
            catalogue = polib.POFile(wrapwidth=0)
            catalogue.metadata = HEADER
            catalogue.extend(polib.POEntry(msgid=a, msgstr=b) for a, b in after[path].items())
            path.write_text(str(catalogue), encoding="utf-8", newline="\n")
    for path in before.keys() - after.keys():
        path.unlink()
    empty = {path: list(entries.values()).count("") for path, entries in after.items()}
    return {path: count for path, count in empty.items() if count}


def _entries(catalogue: Path) -> dict[str, str]:
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(catalogue))}


def outdated_passages(note: Note) -> list[str]:
    """The English passages that have changed while their translation has not."""
    source_of = _record(note)
    return [
        english.source
        for translated, english in zip(*_passages(note), strict=False)
        if source_of.get(translated.id, english.id) != english.id
    ]


def record_passages(note: Note, same_meaning: bool) -> None:
    """Note which English passage each new translation was made from. An id is a text's digest."""
    source_of = {} if same_meaning else _record(note)
    translated, english = _passages(note)
    if len(translated) == len(english):  # otherwise the pairs are not known yet
        pairs = zip(translated, english, strict=True)
        lines = [f"{new.id} {source_of.get(new.id, source.id)}\n" for new, source in pairs]
        _record_path(note).write_text("".join(lines), encoding="utf-8", newline="\n")


def _passages(note: Note) -> list[list]:
    both = note.cells(), note.english.cells()
    return [[cell for cell in one if cell.cell_type == "markdown"] for one in both]


def _record(note: Note) -> dict[str, str]:
    path = _record_path(note)
    ids = path.read_text(encoding="utf-8").split() if path.exists() else []
    return dict(zip(ids[::2], ids[1::2], strict=True))


def _record_path(note: Note) -> Path:
    return note.path.with_suffix(".translated_from")
