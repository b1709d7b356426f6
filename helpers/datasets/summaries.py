"""Find the closing rows that hold totals or averages, which must not be fitted as data."""

import contextlib
import math
import re
from collections.abc import Iterator

import numpy as np

from helpers.datasets.columns import Column
from helpers.datasets.numerals import is_word
from helpers.datasets.raw import fold

TOTALS = {"total", "totals", "grand total", "sum", "mean", "average", "合计", "总计", "平均"}
_SUMMARY_WORD = re.compile(r"\b(totals?|sum|means?|averages?|avg|overall)\b|合计|总计|平均|均值")
CLOSING_ROWS = 6  # how many rows at the end are examined


def summary_rows(columns: list[Column]) -> list[int]:
    """Their positions, in order."""
    first, count = columns[0].cells, len(columns[0].cells)
    start = count
    while start and fold(first[start - 1]).rstrip(":：") in TOTALS:
        if first.tolist().count(first[start - 1]) > 1:  # a label, such as poor, average, good
            break
        start -= 1
    found: list[int] = []
    for row in range(max(2, count - CLOSING_ROWS), start):
        if _is_summary(columns, row, above=found[0] if found else row):
            found.append(row)
    return [*found, *range(start, count)]


def _is_summary(columns: list[Column], row: int, above: int) -> bool:
    """A real row can equal the mean by chance, so a weaker label needs a rarer coincidence."""
    labels = [fold(c.cells[row]) for c in columns if is_word(c.cells[row]) and _is_unique(c, row)]
    if any(map(_SUMMARY_WORD.search, labels)):
        matches = [chance is not None for chance in _chances(columns, row, above)]
        return 2 * sum(matches) > len(matches)
    lacks_id = any(_lacks_id(column, row, above) for column in columns)
    if not labels and not lacks_id:
        return False
    product = 1.0
    for chance in _chances(columns, row, above):
        if chance is None:
            return False
        product *= chance
    return product < (0.01 if lacks_id else 0.0001)


def _is_unique(column: Column, row: int) -> bool:
    return not column.unit and np.sum(column.cells == column.cells[row]) == 1


def _lacks_id(column: Column, row: int, above: int) -> bool:
    """Every row above has a value of its own in this column, and this row has none."""
    is_absent = column.missing()[row] or (column.is_numeric and is_word(column.cells[row]))
    return bool(is_absent) and len(set(column.cells[:above].tolist())) == above


def _chances(columns: list[Column], row: int, above: int) -> Iterator[float | None]:
    """For each number in the row, None if it is neither the sum nor the mean of those above.

    Otherwise, roughly how likely a real row would be to equal it: precision over spread.
    """
    for column in columns:
        if not (column.is_numeric or column.unit):
            continue
        with contextlib.suppress(ValueError):  # an unclear decimal mark is reported later
            value, others = float(column.values[row]), column.values[:above]
            others = others[np.isfinite(others)]
            if not math.isfinite(value) or not len(others) or np.abs(others).max() > 1e100:
                continue
            rounding = 10.0 ** -len(np.format_float_positional(value).partition(".")[2])
            error = min(abs(value - others.sum()), abs(value - others.mean()))
            if error > rounding / 2 + 1e-9 * abs(value):
                yield None
                continue
            # In a column of round thousands, an exact match is no surprise.
            step = math.gcd(*(round(x * 1e6) for x in [*others[-100:].tolist(), value])) / 1e6
            precision = max(step, rounding)
            yield precision / max(others.std(), abs(value - others.mean()), precision)
