"""A lesson's text in one language, and the notebook that it becomes."""

import functools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from helpers.delivery.course import CourseError
from helpers.messages import SOURCE_LANGUAGE, _, current_language, languages, set_language

from . import cells, glossary, route

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
# A link to a heading that browsers percent-encode, such as any Chinese one.
ENCODED_LINK = re.compile(r"\(((\d\d)_\w+\.ipynb)#([^)]*(?:%|[^ -~])[^)]*)\)")


@dataclass(frozen=True)
class Note:
    root: Path  # the checkout
    number: int
    language: str = SOURCE_LANGUAGE

    @property
    def path(self) -> Path:
        return self.root / f"notes/lesson{self.number:02d}/{self.language}.md"

    @property
    def english(self) -> "Note":
        return Note(self.root, self.number)

    @property
    def name(self) -> str:
        """The notebook's path within `lessons`, which the English text's first lines give."""
        front = cells.FRONT_MATTER.match(self.english.path.read_text(encoding="utf-8"))
        if not front:
            text = _("{path} must start with three lines: ---, notebook: {number:02d}_name, ---")
            raise CourseError(text.format(path=self.english.path, number=self.number))
        return f"{front[1]}.ipynb" if self == self.english else f"{self.language}/{front[1]}.ipynb"

    @property
    def notebook(self) -> Path:
        return self.root / "lessons" / self.name

    def cells(self) -> list[Any]:
        """The cells as they are written, markers included."""
        return cells.read(self.path)

    def convert(self) -> Any:
        """The text as a notebook that has not run."""
        lessons = {n.number: n for n in every_note(self.root) if n.language == self.language}
        cells_of = functools.cache(Note.cells)  # the review links to each lesson several times

        def link_to_cell(link: re.Match[str]) -> str:
            """JupyterLab cannot find a percent-encoded heading, so link to its cell."""
            target, heading = lessons.get(int(link[2])), unquote(link[3])
            for cell in cells_of(target) if target else []:
                if heading in re.findall(r"^#+-(.+)$", cell.source.replace(" ", "-"), re.MULTILINE):
                    return f"({link[1]}#cell-id={cell.id})"
            return link[0]

        converted = []
        with speaking(self.language if self.language in languages() else SOURCE_LANGUAGE):
            for cell in route.mark(self.cells(), self.notebook.name):
                cell.source = ENCODED_LINK.sub(link_to_cell, cell.source)
                is_glossary = cell.source == glossary.MARKER
                converted += glossary.cells(list(lessons.values())) if is_glossary else [cell]
        return nbformat.v4.new_notebook(cells=converted, metadata=METADATA)

    def is_built(self) -> bool:
        """Whether the notebook has this text's cells."""

        def outline(notebook: Any) -> list[tuple]:
            return [(c.cell_type, c.source, c.metadata.get("tags")) for c in notebook.cells]

        path = self.notebook
        return path.exists() and outline(nbformat.read(path, 4)) == outline(self.convert())


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Translate into this language inside the block."""
    before = current_language()
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def every_note(root: Path) -> list[Note]:
    paths = sorted(root.glob("notes/lesson[0-9][0-9]/*.md"))
    return [Note(root, int(path.parent.name[-2:]), path.stem) for path in paths]
