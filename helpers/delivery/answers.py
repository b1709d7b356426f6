"""Which exercises a piece of code deals with. It reads text, so broken code is no obstacle."""

import re
from functools import cache

_CHECK = re.compile(r"\.check\(\s*(\w+)\s*[,)]")
_PROBLEM = re.compile(r"""\.answer\(\s*["'](.+?)["']""")
_FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def |class |(?:from .*)?import (?:.* as )?|(?=\w+ *=))(\w+)", re.M)


@cache
def checked(code: str) -> frozenset[str]:
    """The exercises and problems that it hands to the checker."""
    return frozenset(_CHECK.findall(code) + _PROBLEM.findall(code))


@cache
def answered(code: str) -> frozenset[str]:
    """The functions that it defines, and the problems that it answers."""
    lambdas = defined(code) & checked(code)
    return lambdas.union(_FUNCTION.findall(code), _PROBLEM.findall(code))


@cache
def defined(code: str) -> frozenset[str]:
    """The names that it defines, assigns or imports at the start of a line."""
    return frozenset(_DEFINITION.findall(code))
