"""Makes wrong versions of every solution, one small change each, and lists those that pass.

Run it as `python -m tests.exercises.mutate`, with lesson numbers to try only those.
"""

import ast
import inspect
import sys
from unittest.mock import patch

from helpers import user_code
from helpers.exercises import checker
from helpers.exercises.catalog import lesson_numbers
from tests.exercises.tasks import bugs_of, exercises_of

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
ATTRIBUTES = {
    "sum": ["mean", "max"],
    "mean": ["sum"],
    "max": ["min", "mean"],
    "maximum": ["minimum"],
    "log": ["log2", "log1p"],
    "log1p": ["log"],
    "logaddexp": ["maximum"],
    "exp": ["exp2"],
    "ones": ["zeros"],
    "eye": ["ones"],
}


def replacements(node, variables):
    """Source texts that could stand in for one expression."""
    text = ast.unparse(node)
    match node:
        case ast.BinOp(left, op, right):
            changed = [ast.BinOp(left, new(), right) for new in OPERATORS.get(type(op), [])]
            if isinstance(op, ast.Sub | ast.Div):
                changed.append(ast.BinOp(right, op, left))
            yield from map(ast.unparse, [*changed, left, right])
        case ast.Compare(left, [op], right):
            for new in OPERATORS.get(type(op), []):
                yield ast.unparse(ast.Compare(left, [new()], right))
        case ast.UnaryOp(operand=inner) | ast.Attribute(inner, "T") | ast.Subscript(inner):
            yield ast.unparse(inner)
        case ast.Attribute(owner, name):
            yield from (f"{ast.unparse(owner)}.{new}" for new in ATTRIBUTES.get(name, []))
        case ast.Call(args=[first, *_]):
            yield ast.unparse(first)
            yield f"np.abs({text})" if "abs" not in text else "0"
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (str(value + 1), str(value - 1))
        case ast.Name(name, ast.Load()) if name in variables:
            yield from sorted(variables - {name})


def mutants(solution):
    """(the changed line, the function) for each change."""
    function = ast.parse(inspect.getsource(solution)).body[0]
    function.returns = None
    for argument in function.args.args:
        argument.annotation = None
    source = ast.unparse(function)
    lines, variables = source.encode().splitlines(), set(solution.__code__.co_varnames)
    seen = {source}
    for node in ast.walk(ast.parse(source)):
        for new in replacements(node, variables) if isinstance(node, ast.expr) else ():
            line = lines[node.lineno - 1]
            line = line[: node.col_offset] + f"({new})".encode() + line[node.end_col_offset :]
            changed = b"\n".join([*lines[: node.lineno - 1], line, *lines[node.lineno :]])
            try:
                code = compile(changed, "<mutant>", "exec")
            except (SyntaxError, SyntaxWarning):
                continue
            if (text := ast.unparse(ast.parse(changed))) not in seen:
                seen.add(text)
                exec(code, names := dict(solution.__globals__))
                yield text.splitlines()[node.lineno - 1].strip(), names[solution.__name__]


def survivors(exercise):
    """The number of mutants, and the changed lines of those that pass."""
    made = list(mutants(exercise.solution))
    # Diagnosing a failure takes most of a check's time, and has no effect on the verdict.
    failed = checker.Feedback("", status="failed")
    with (
        patch.object(user_code, "SECONDS", 1),
        patch.object(checker._Attempt, "_failure", lambda *_arguments, **_options: failed),
    ):
        return len(made), [line for line, f in made if checker.check_function(exercise, f).passed]


if __name__ == "__main__":
    total = passed = 0
    for number in list(map(int, sys.argv[1:])) or lesson_numbers():
        for exercise in exercises_of(number) + bugs_of(number):
            count, lines = survivors(exercise)
            total, passed = total + count, passed + len(lines)
            for line in lines:
                print(f"{number:2d} {exercise.name}: {line}")
    print(f"{passed} of {total} mutants pass.")
