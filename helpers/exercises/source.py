"""What the checker reads from a function's source. It never judges right or wrong by it."""

import ast
import inspect
import textwrap

from helpers.exercises.exercise import Function
from helpers.messages import _


def same_code(first: Function, second: Function) -> bool | None:
    """Whether two functions differ only in name, layout, comments, annotations and strings.

    None if the source of either cannot be read.
    """
    try:
        return _normalised_ast(first) == _normalised_ast(second)
    except (OSError, TypeError, SyntaxError):
        return None


def _normalised_ast(function: Function) -> str:
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.name, node.returns = "", None
            if ast.get_docstring(node) is not None:
                del node.body[0]
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""  # a translated notebook has other strings
    return ast.dump(tree)


def last_return(function: Function) -> str:
    """A line of feedback that points at the last `return`, or else at the last line."""
    lines = _numbered_lines(function)
    return _see_line([pair for pair in lines if pair[1].startswith("return")][-1:] or lines[-1:])


def first_change_in_place(function: Function) -> str:
    marks = ("+=", "-=", "*=", "/=", "] =", "]=", "out=", ".sort(")
    lines = _numbered_lines(function)
    return _see_line([pair for pair in lines if any(mark in pair[1] for mark in marks)][:1])


def _numbered_lines(function: Function) -> list[tuple[int, str]]:
    try:
        lines, first = inspect.getsourcelines(function)
    except (OSError, TypeError):
        return []
    return [(first + i, line.strip()) for i, line in enumerate(lines) if line.strip()]


def _see_line(lines: list[tuple[int, str]]) -> str:
    text = _("See line {line}: `{code}`")
    return "".join("\n" + text.format(line=line, code=code) for line, code in lines)
