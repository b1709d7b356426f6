"""Which pictures of a notebook can come alive on its page, and the code that each one needs."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from helpers.delivery import answers, notebooks

HARMLESS_MAGIC = re.compile(r"^[%!](matplotlib|config|load_ext|autoreload|pip)\b.*", re.MULTILINE)
SETS_LANGUAGE = re.compile(r"^[\w.]*set_language\(.*\)", re.MULTILINE)
EXERCISE = re.compile(r"\.check\(|raise NotImplementedError")
# Code that changes a library's state reaches a later figure through no variable.
GLOBAL_STATE = re.compile(r"random\.seed|rcParams|\.rc\(|style\.use|sns\.set|sys\.path|chdir")


def mark_figures(cells: list[notebooks.Cell]) -> list[dict[str, Any]]:
    """Number the pictures of live figures in the cells, and return what brings each one alive."""
    figures: list[dict[str, Any]] = []
    for index, cell in enumerate(cells):
        for position, still in enumerate(stills(cell)):
            sources = needed(cell, cells[:index])
            # pandoc makes a picture's metadata its attributes.
            about = still.setdefault("metadata", {}).setdefault("image/png", {})
            about["figure"] = f"figure-{len(figures)}" if sources else "still"
            figures.append({"sources": sources, "position": position})
    return figures


def stills(cell: notebooks.Cell) -> Iterator[dict[str, Any]]:
    """The outputs that picture a live figure. Each is followed by its caption."""
    for picture, after in pairwise(cell.saved.get("outputs", [])):
        if "".join(after.get("data", {}).get("text/html", "")).startswith('<p class="logit-still"'):
            yield picture


def needed(cell: notebooks.Cell, earlier: list[notebooks.Cell]) -> list[str] | None:
    """The sources to run, ending with the cell's own. None if it needs a notebook or a student.

    A cell that uses only imported names gets those imports. Any other gets all the code above it.
    """
    if _statements(cell.code) is None or "workbench.show" in cell.code:
        return None
    above = [it.code for it in earlier if it.code and notebooks.MAY_FAIL not in it.tags]
    language = [call for code in above for call in SETS_LANGUAGE.findall(code)]
    wanted, imports, alone = answers.needed_by([*language, cell.code], []), [], True
    for code in above:
        statements = _statements(code)
        alone &= statements is not None and not GLOBAL_STATE.search(code)
        for statement in statements or []:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [it for it in statement.names if _bound(it) in {*wanted, "*"}]
                imports += [ast.unparse(statement)] if statement.names else []
            elif getattr(statement, "name", "") in wanted and EXERCISE.search(code):
                return None
            elif wanted & answers.names(ast.unparse(statement)).defined.keys():
                alone = False
    before = [*imports, *language] if alone else above
    return [HARMLESS_MAGIC.sub("", code) for code in [*before, cell.code]]


def _statements(code: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(HARMLESS_MAGIC.sub("", code)).body
    except SyntaxError:  # such as IPython's own syntax
        return None


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
