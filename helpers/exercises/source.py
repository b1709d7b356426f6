"""What the checker reads from a function's source. It never judges right or wrong by it."""

import ast
import inspect
import textwrap

from helpers.exercises.exercise import Function


def same_code(first: Function, second: Function) -> bool | None:
    """Whether two functions differ only in name, layout, comments, annotations and strings.

    None if the source of either cannot be read.
    """
    try:
        return _outline(first) == _outline(second)
    except (OSError, TypeError, SyntaxError):
        return None


def _outline(function: Function) -> str:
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
