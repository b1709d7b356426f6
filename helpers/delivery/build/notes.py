"""A lesson's text in one language, and the notebook that it becomes."""

import functools
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from helpers.delivery.build import tasks
from helpers.delivery.course import CourseError
from helpers.messages import SOURCE_LANGUAGE, _

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
FRONT_MATTER = re.compile(r"\A---\nnotebook: (\d\d_\w+)\n---\n+")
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
        front = FRONT_MATTER.match(self.english.path.read_text(encoding="utf-8"))
        if not front:
            text = _("{path} must start with three lines: ---, notebook: {number:02d}_name, ---")
            raise CourseError(text.format(path=self.english.path, number=self.number))
        return f"{front[1]}.ipynb" if self == self.english else f"{self.language}/{front[1]}.ipynb"

    @property
    def notebook(self) -> Path:
        return self.root / "lessons" / self.name

    def convert(self) -> Any:
        """The text as a notebook that has not run."""
        read = functools.cache(_read)  # the review links to each lesson several times

        def link_to_cell(link: re.Match[str]) -> str:
            """JupyterLab cannot find a percent-encoded heading, so link to its cell."""
            target, heading = Note(self.root, int(link[2]), self.language).path, unquote(link[3])
            for cell in read(target).cells if target.exists() else []:
                if heading in re.findall(r"^#+-(.+)$", cell.source.replace(" ", "-"), re.MULTILINE):
                    return f"({link[1]}#cell-id={cell.id})"
            return link[0]

        notebook = _read(self.path)
        for cell in notebook.cells:
            cell.source = ENCODED_LINK.sub(link_to_cell, cell.source)
        return notebook

    def is_built(self) -> bool:
        """Whether the notebook has this text's cells."""

        def outline(notebook: Any) -> list[tuple]:
            return [(c.cell_type, c.source, c.metadata.get("tags")) for c in notebook.cells]

        path = self.notebook
        return path.exists() and outline(nbformat.read(path, 4)) == outline(self.convert())


def every_note(root: Path) -> list[Note]:
    paths = sorted(root.glob("notes/lesson[0-9][0-9]/*.md"))
    return [Note(root, int(path.parent.name[-2:]), path.stem) for path in paths]


def _read(path: Path) -> Any:
    """A cell keeps its id while it keeps its text."""
    import jupytext

    text = FRONT_MATTER.sub("", path.read_text(encoding="utf-8"))
    notebook = jupytext.reads(text, fmt="md:markdown")
    notebook.metadata = nbformat.from_dict(METADATA)
    seen: list[str] = []
    for cell in notebook.cells:
        cell.source = tasks.fill_in_starters(cell.source, path)
        # The count of earlier copies keeps the ids of identical cells distinct.
        key = f"{seen.count(cell.source)} {cell.source}"
        seen.append(cell.source)
        cell.id = hashlib.sha256(key.encode()).hexdigest()[:12]
        cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k == "tags"})
    return notebook
