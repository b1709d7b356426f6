"""The short route: tags its cells, lists its stretches, and points from each to the next.

A stretch lies between `<!-- short: its label -->` and `<!-- /short -->`. The lesson's opening,
up to its first code cell, is on the route too. The list takes the place of `<!-- route -->`.
"""

import re
from typing import Any

from helpers.messages import _

from .cells import generated, tags

START, END, LIST = re.compile(r"<!-- short: (.+) -->"), "<!-- /short -->", "<!-- route -->"


def mark(cells: list[Any], notebook: str) -> list[Any]:
    """The cells with the markers carried out. `notebook` is their file's name, for the links."""
    links = {
        index: f"[{start[1]}]({notebook}#cell-id={cells[index + 1].id})"
        for index, cell in enumerate(cells)
        if (start := START.fullmatch(cell.source))
    }
    if not links:
        return cells
    first_code = next(index for index, cell in enumerate(cells) if cell.cell_type == "code")
    marked, on_route = [], True
    for index, cell in enumerate(cells):
        if cell.source == LIST:
            items = [f"{number}. {link}" for number, link in enumerate(links.values(), start=1)]
            marked.append(generated("\n".join(items), "signpost"))
        elif index in links:
            on_route = True
        elif cell.source != END:
            if on_route:
                cell.metadata["tags"] = [*tags(cell), "short"]
            marked.append(cell)
        if (cell.source == END or index == first_code) and index + 1 not in links:
            on_route = False
            marked.append(_signpost([link for start, link in links.items() if start > index]))
    return marked


def _signpost(links_ahead: list[str]) -> Any:
    if not links_ahead:
        return generated(_("*The short route ends here.*"), "signpost")
    return generated(_("*Short route: skip to* {link}").format(link=links_ahead[0]), "signpost")
