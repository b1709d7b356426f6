"""The glossary, from the `<!-- terms … -->` block at the end of each lesson's text.

The block has a line `term: its meaning` for each bold term, in the same order in every language.
"""

import re
from itertools import groupby
from typing import TYPE_CHECKING, Any

from helpers.delivery.course import CourseError
from helpers.messages import _

from .cells import TERMS, generated

if TYPE_CHECKING:
    from .notes import Note

MARKER = "<!-- glossary -->"


def terms(note: "Note") -> list[list[str]]:
    """Each term, with its meaning."""
    block = "".join(TERMS.findall(note.path.read_text(encoding="utf-8")))
    return [re.split(": |：", line, maxsplit=1) for line in block.splitlines() if line]


def in_bold(term: str) -> re.Pattern[str]:
    """The term as a text may have it: in any case, in the plural, or across two lines."""
    return re.compile(r"\*\*" + r"\s+".join(map(re.escape, term.split())) + r"(s|es)?\*\*", re.I)


def cells(notes: list["Note"]) -> list[Any]:
    """A cell for each initial. Every language keeps the English order, and shows the English."""
    entries = sorted(entry for note in notes for entry in _entries(note))
    return [
        generated("\n".join(line for _key, line in group), "glossary")
        for _initial, group in groupby(entries, key=lambda entry: entry[0][0])
    ]


def _entries(note: "Note") -> list[tuple[str, str]]:
    if not (pairs := list(zip(terms(note.english), terms(note), strict=False))):
        return []
    entries, english_cells, own_cells = [], note.english.cells(), note.cells()
    for (english, _meaning), (term, meaning) in pairs:
        found = [i for i, cell in enumerate(english_cells) if in_bold(english).search(cell.source)]
        if not found:
            text = _("{path} lists the term {term!r}, but never has it in bold.")
            raise CourseError(text.format(path=note.english.path, term=english))
        section = max(i for i in range(found[0] + 1) if re.match("#+ ", _text(english_cells[i])))
        line = _("- **{term}**: {meaning} [Lesson {number}]({link})").format(
            term=term if term == english else f"{term} ({english})",
            meaning=meaning,
            number=note.number,
            link=f"{note.notebook.name}#cell-id={own_cells[section].id}",
        )
        entries.append((english.casefold(), line))
    return entries


def _text(cell: Any) -> str:
    return cell.source if cell.cell_type == "markdown" else ""
