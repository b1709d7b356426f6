"""Which pictures of a notebook can come alive on its page, and the code that each one needs."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from helpers.delivery import notebooks

HARMLESS_MAGIC = re.compile(r"^[%!](matplotlib|config|load_ext|autoreload|pip)\b.*", re.MULTILINE)
EXERCISE = re.compile(r"\.check\(|raise NotImplementedError")
# Code that changes a library's state reaches a later figure through no variable.
GLOBAL_STATE = re.compile(r"random\.seed|rcParams|\.rc\(|style\.use|sns\.set|sys\.path|chdir")


def stills(cell: notebooks.Cell) -> list[dict[str, Any]]:
    """The outputs that picture a live figure. Each is followed by its caption."""
    return [
        picture
        for picture, after in pairwise(cell.saved.get("outputs", []))
        if "".join(after.get("data", {}).get("text/html", "")).startswith('<p class="logit-still"')
    ]


def needed(cell: notebooks.Cell, earlier: list[notebooks.Cell]) -> list[str] | None:
    """The sources to run, ending with the cell's own. None if it needs a notebook or a student.

    A cell that uses only imported names gets those imports. Any other gets all the code above it.
    """
    own = _statements(cell.code)
    if own is None or "workbench.show" in cell.code:
        return None
    above = [it.code for it in earlier if it.code and notebooks.MAY_FAIL not in it.tags]
    language = [it for code in above for it in _statements(code) or [] if _sets_language(it)]
    wanted, imports, alone = set(_free_names([*language, *own])), [], True
    for code in above:
        statements = _statements(code)
        alone &= statements is not None and not GLOBAL_STATE.search(code)
        for statement in statements or []:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [it for it in statement.names if _bound(it) & {*wanted, "*"}]
                imports += [statement] if statement.names else []
            elif getattr(statement, "name", "") in wanted and EXERCISE.search(code):
                return None
            elif _bound(statement) & wanted:
                alone = False
    before = [ast.unparse(it) for it in [*imports, *language]] if alone else above
    return [HARMLESS_MAGIC.sub("", code) for code in [*before, cell.code]]


def _statements(code: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(HARMLESS_MAGIC.sub("", code)).body
    except SyntaxError:  # such as IPython's own syntax
        return None


def _sets_language(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and "set_language(" in ast.unparse(statement)


def _bound(root: ast.AST) -> set[str]:
    """The names that get a value anywhere inside, local ones too."""
    names = set()
    for node in ast.walk(root):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name.partition(".")[0])
    return names


def _free_names(statements: list[ast.stmt]) -> Iterator[str]:
    """The names that these statements may read before they have given them a value."""
    known: set[str] = set()
    for statement in statements:
        if not isinstance(statement, ast.Assign | ast.AugAssign):  # `x = x + 1` reads first
            known |= _bound(statement)
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        is_update = isinstance(statement, ast.AugAssign)
        yield from {it.id for it in names if is_update or isinstance(it.ctx, ast.Load)} - known
        known |= _bound(statement)
