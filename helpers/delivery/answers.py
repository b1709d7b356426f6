"""What a cell's code deals with: which exercises, and which names."""

import ast
import dis
import re
import warnings
from functools import cache
from types import CodeType
from typing import NamedTuple

# Exercises are found in the text, so that broken code is no obstacle.
_CHECK = re.compile(r"\.check\(\s*(\w+)\s*[,)]")
_PROBLEM = re.compile(r"""\.answer\(\s*["'](.+?)["']""")
_FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def |class |(?:from .*)?import (?:.* as )?|(?=\w+ *=))(\w+)", re.M)
_NOT_PYTHON = re.compile(r"^([ \t]*)(?:[%!?]+[\w.].*|[\w.]+\?+)$", re.MULTILINE)  # %time, name?


@cache
def checked(code: str) -> frozenset[str]:
    """The exercises and problems that it hands to the checker."""
    return frozenset(_CHECK.findall(code) + _PROBLEM.findall(code))


@cache
def answered(code: str) -> frozenset[str]:
    """The functions that it defines, and the problems that it answers."""
    lambdas = checked(code).intersection(_DEFINITION.findall(code))
    return lambdas.union(_FUNCTION.findall(code), _PROBLEM.findall(code))


class Names(NamedTuple):
    defined: dict[str, str]  # each name, and the statement that last gave it a value
    needed: set[str]  # read while the cell runs, before the cell defines them
    needed_by_functions: set[str]  # read later, when a function of the cell's is called


@cache
def names(code: str) -> Names:
    """The global names that it defines and reads. Code that does not compile has none."""
    found = Names({}, set(), set())
    for statement, compiled in _statements(code):
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        for step in dis.get_instructions(compiled):
            if step.opname in ("STORE_NAME", "DELETE_NAME"):
                found.defined[step.argval] = "import" if is_import else ast.dump(statement)
            elif step.opname == "LOAD_NAME" and step.argval not in found.defined:
                found.needed.add(step.argval)
        if any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(statement)):
            found.needed_by_functions.update(_globals_read(compiled))
        else:  # a comprehension, which runs at once
            found.needed.update(_globals_read(compiled) - found.defined.keys())
    return found


def _statements(code: str) -> list[tuple[ast.stmt, CodeType]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(_NOT_PYTHON.sub(r"\1pass", code)).body
            return [(it, compile(ast.Module([it], []), "cell", "exec")) for it in body]
    except (SyntaxError, ValueError, RecursionError):
        return []


def _globals_read(code: CodeType) -> set[str]:
    inner = (_globals_read(it) for it in code.co_consts if isinstance(it, CodeType))
    return {it.argval for it in dis.get_instructions(code) if it.opname == "LOAD_GLOBAL"}.union(
        *inner
    )


@cache
def definitions(code: str) -> list[str]:
    """The source of each function and import at its top level."""
    kinds = ast.FunctionDef | ast.Import | ast.ImportFrom
    return [ast.unparse(it) for it, _compiled in _statements(code) if isinstance(it, kinds)]


def needed_by(below: list[str], above: list[str]) -> set[str]:
    """The names that the cells below take from those above, directly or through a function."""
    needed: set[str] = set()
    for cell in map(names, reversed(below)):
        needed = (needed | cell.needed_by_functions) - cell.defined.keys() | cell.needed
    for cell in map(names, reversed(above)):
        if not needed.isdisjoint(cell.defined):
            needed |= cell.needed_by_functions
    return needed
