"""Lesson 6's read-outs list one number for each class."""

from collections.abc import Iterable

from helpers import live


def number_list(values: Iterable[float], decimals: int) -> str:
    return ", ".join(live.formatted(value, f"z.{decimals}f") for value in values)
