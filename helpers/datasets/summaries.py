"""Find the rows that hold totals, averages and the like, which must not be fitted as data."""

import contextlib
import math
import re
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from helpers.datasets.columns import Column
from helpers.datasets.notation import fold, is_word

_TOTAL = r"\b((grand |sub-?)?totals?|sum|means?|averages?|avg|overall)\b|[合总小]计|汇总|平均|均值"
_FULL_MARKS = r"points possible|out of|(max(imum)?|full) (points|marks|score)|满分"  # in gradebooks
# What a row's label says that its numbers are. Any other row is tried as a total.
_STATISTICS: dict[str, Callable[[NDArray], list]] = {
    _TOTAL: lambda x: [x.sum(), x.mean()],
    r"\bmedian\b|中位数": lambda x: [np.median(x)],
    r"\b(m(in|ax)(imum)?|lowest|highest)\b|最[大小高低]": lambda x: [x.min(), x.max()],
    r"\b(sd|st\.? ?dev|std|deviation)\b|标准差": lambda x: [x.std(), x.std(ddof=len(x) > 1)],
    r"\bcount\b|计数": lambda x: [len(x)],
}
# These are not worked out, so they count only below a summary that is.
_OTHER_STATISTICS = r"\b(rate|variance|range|mode|percent\w*|quartile)\b|^\d+%$|率$|方差|极差|众数"
CLOSING_ROWS = 8  # how many rows at the end may be summaries on weaker evidence


def summary_rows(columns: list[Column]) -> list[int]:
    """Their positions, in order. A real row can equal a mean, so chance has to be ruled out."""
    first, count = columns[0], len(columns[0].cells)
    is_data, amounts = np.ones(count, bool), [c for c in columns if c.is_numeric or c.unit]
    for rows in (range(count), reversed(range(count))):  # a plain "Total" at the top or the end
        for row in rows:
            label = fold(first.cells[row]).rstrip(":：")
            if not (re.fullmatch(f"{_TOTAL}|{_FULL_MARKS}", label) and _is_unique(first, row)):
                break
            is_data[row] = False
    for j, column in enumerate(columns):
        if j < 2 or not column.is_numeric:  # a label may stand in a leading column of IDs
            is_data[_labelled_totals(column, amounts)] = False
            if len(blanks := np.flatnonzero(column.missing()).tolist()) <= count / 2:
                is_data[_totals_among(blanks, amounts, 1e-5)] = False
    for row in range(max(2, count - CLOSING_ROWS), count):
        labels, above = _own_labels(columns, row), np.flatnonzero(is_data[:row])
        continues = not is_data[row - 1] and re.search(_OTHER_STATISTICS, labels)
        if is_data[row] and (continues or _closes(columns, amounts, row, labels, above)):
            is_data[row] = False
    return np.flatnonzero(~is_data).tolist()


def _labelled_totals(column: Column, amounts: list[Column]) -> list[int]:
    cells = column.cells.tolist()
    labels = {c for c in set(cells) if isinstance(c, str) and re.search(_TOTAL, c.casefold())}
    marked = [row for row, cell in enumerate(cells) if cell in labels]
    is_plain = all(re.fullmatch(_TOTAL, fold(label)) for label in labels)
    if is_plain and len(set(cells) - labels) == len(cells) - len(marked) > len(marked):
        return marked  # among names that never repeat, "Subtotal" cannot be a class
    return _totals_among(marked, amounts, 1e-3)


def _totals_among(marked: list[int], amounts: list[Column], most_chance: float) -> list[int]:
    """The marked rows that sum up the rows next to them, or all, unless chance could explain it."""
    if not (marked and amounts):
        return []
    count = len(amounts[0].cells)
    edges, others = [-1, *marked, count], np.delete(np.arange(count), marked)
    found, together = [], 0.0
    for before, row, after in zip(edges, marked, edges[2:], strict=False):
        blocks = [np.arange(before + 1, row), np.arange(row + 1, after)]
        blocks += [others] if row in marked[:2] + marked[-2:] else []
        tries = [list(_chances(amounts, row, block, _TOTAL)) for block in blocks]
        chances = min(tries, key=lambda tried: _log_chance(tried) if tried else math.inf)
        together += _log_chance(chances)
        if chances and 2 * chances.count(None) <= len(chances):
            found.append(row)
        elif together > 20:  # a class, as in poor, average, good
            return []
    return found if together < math.log10(most_chance) else []


def _log_chance(chances: list[float | None]) -> float:
    """Base 10. A number that does not match counts tenfold against a summary."""
    return sum(math.log10(chance or 10) for chance in chances)


def _closes(
    columns: list[Column], amounts: list[Column], row: int, labels: str, above: NDArray
) -> bool:
    """Whether the row sums up those above. The weaker its label, the rarer the match must be."""
    statistic = next((s for s in _STATISTICS if re.search(s, labels)), None)
    lacks_id = any(_lacks_id(column, row, above) for column in columns)
    if not labels and not lacks_id:
        return False
    chances = list(_chances(amounts, row, above, statistic or _TOTAL))
    if statistic == _TOTAL:
        return 2 * chances.count(None) < len(chances)
    # Max and Min are people's names too, so every number must match.
    most = 1 if statistic else 0.01 if lacks_id else 0.0001
    return None not in chances and _log_chance(chances) < math.log10(most)


def _own_labels(columns: list[Column], row: int) -> str:
    cells = (c.cells[row] for c in columns if is_word(c.cells[row]) and _is_unique(c, row))
    return " ".join(map(fold, cells))


def _is_unique(column: Column, row: int) -> bool:
    return not column.unit and np.sum(column.cells == column.cells[row]) == 1


def _lacks_id(column: Column, row: int, above: NDArray) -> bool:
    """Every row above has a value of its own in this column, and this row has none."""
    is_absent = column.missing()[row] or (column.is_numeric and is_word(column.cells[row]))
    return bool(is_absent) and len(set(column.cells[above].tolist())) == len(above)


def _chances(amounts: list[Column], row: int, block: NDArray, name: str) -> Iterator[float | None]:
    """For each number in the row, None if it is not this statistic of the block's rows.

    Otherwise, roughly how likely a real row would be to equal it: precision over spread.
    """
    for column in amounts:
        with contextlib.suppress(ValueError):  # an unclear decimal mark is reported later
            value, others = float(column.values[row]), column.values[block]
            others = others[np.isfinite(others)]
            if not math.isfinite(value) or not len(others) or np.abs(others).max() > 1e100:
                continue
            rounding = 10.0 ** -len(np.format_float_positional(value).partition(".")[2])
            error = min(abs(value - expected) for expected in _STATISTICS[name](others))
            # A spreadsheet saves rounded numbers, and in a sum their errors add up.
            slack = math.sqrt(len(others)) if abs(value) > np.abs(others).max() else 0.5
            if error > slack * rounding + 1e-9 * abs(value):
                yield None
                continue
            # In a column of round thousands, an exact match is no surprise.
            step = math.gcd(*(round(x * 1e6) for x in [*others[-100:].tolist(), value])) / 1e6
            precision = max(step, rounding, 2 * error)
            yield precision / max(others.std(), abs(value - others.mean()), precision)
