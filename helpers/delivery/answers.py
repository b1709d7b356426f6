"""Which exercises a piece of code deals with. It reads text, so broken code is no obstacle."""

import re

_CHECK = re.compile(r"\.check\(\s*(\w+)\s*[,)]")
_PROBLEM = re.compile(r"""\.answer\(\s*["'](.+?)["']""")
_FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def |class |(?:from .*)?import (?:.* as )?|(?=\w+ *=))(\w+)", re.M)


def checked(code: str) -> set[str]:
    """The exercises and problems that it hands to the checker."""
    return {*_CHECK.findall(code), *_PROBLEM.findall(code)}


def answered(code: str) -> set[str]:
    """The functions that it defines, and the problems that it answers."""
    lambdas = defined(code) & checked(code)
    return {*_FUNCTION.findall(code), *_PROBLEM.findall(code), *lambdas}


def defined(code: str) -> set[str]:
    """The names that it defines, assigns or imports at the start of a line."""
    return set(_DEFINITION.findall(code))
