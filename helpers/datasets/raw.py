"""Find the table among a file's rows, and hold it as named columns of cells, not yet read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import limits
from helpers.datasets.notation import Cell, fold, is_number, is_word, split_unit, tidy
from helpers.messages import _

Row = tuple[int, list]  # its number as a spreadsheet shows it, and its cells
HEAD_ROWS = 100  # the header is looked for among these


class SettingError(ValueError):
    """Keeps the cause apart from the advice, so that the workbench can name a menu instead."""

    def __init__(self, cause: str, setting: str) -> None:
        super().__init__(cause, setting)
        self.cause, self.setting = cause, setting

    def __str__(self) -> str:
        advice = {
            "decimal": _('Say which mark is the decimal one, with decimal="." or decimal=",".'),
            "encoding": _("Name the file's encoding with encoding=."),
            "features": _(
                'Name the columns to use in features=; "auto" skips any that cannot be read.'
            ),
            "header": _("If it has no column names, pass header=False."),
            "sheet": _("If the table is on another sheet, name that with sheet=."),
        }
        return f"{self.cause} {advice[self.setting]}"


@dataclass(frozen=True, eq=False)
class RawTable:
    """A file's table before anything in it has been read as a number or a label."""

    names: list[str]
    columns: list[NDArray]
    rows: NDArray  # each row's spreadsheet number, or its index in a DataFrame
    unnamed: frozenset[int] = frozenset()  # columns with no heading, such as a saved index
    notes: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None  # of a workbook

    def find(self, name: object) -> int:
        """The column with this name; failing that, the one that differs only in case or spaces."""
        for same in (tidy, fold):
            found = [j for j, known in enumerate(self.names) if same(known) == same(name)]
            if len(found) == 1:
                return found[0]
        text = _("There is no column “{name}”. The columns are: {names}.")
        raise self.error(text.format(name=name, names=quoted(self.names)), "".join(self.names))

    def error(self, message: str, excerpt: str) -> ValueError:
        """An error that shows an excerpt of the file, which a wrong encoding may have garbled."""
        if self.encoding and not self.encoding.startswith("utf") and not excerpt.isascii():
            text = _("The file was read as {encoding}.").format(encoding=self.encoding)
            return SettingError(f"{message} {text}", "encoding")
        return ValueError(message)


def shortened(cell: object) -> str:
    """A cell for a message, with any invisible character made visible."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in tidy(cell)[:41])
    return text if len(text) <= 40 else text[:39] + "…"


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def letters(column: int) -> str:
    """A, B, … Z, AA: a spreadsheet's name for the column, counted from 0."""
    rest, last = divmod(column, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def name_columns(header: Sequence[object]) -> tuple[list[str], frozenset[int]]:
    """A different name for every column, and which of them had none."""
    names = [tidy(cell) for cell in header]
    counts = Counter(names)
    # "Unnamed: 0" is what pandas calls an index that it saved and read again.
    unnamed = frozenset(j for j, name in enumerate(names) if name in ("", f"Unnamed: {j}"))
    return [
        name if name and counts[name] == 1 else f"{name} [{letters(j)}]".lstrip()
        for j, name in enumerate(names)
    ], unnamed


def from_rows(
    rows: Iterable[Row], target: object, header: bool, dtype: np.dtype, spaced: bool = False
) -> RawTable:
    """The table in rows of stripped cells, without blank rows or a title.

    `spaced` says that spaces separate the cells, so that an empty cell cannot be seen.
    """
    rows = (row for row in rows if row[1].count("") < len(row[1]))
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise ValueError(_("There is no table here: the file or sheet is empty."))
    limits.check_shape(len(head), max(len(cells) for _number, cells in head))
    wide = _wide_rows(head)
    if header:
        start = _find_header(head, wide, target)
        headings = head[start][1]
        body = (row for row in chain(head[start + 1 :], rows) if row[1] != headings)
        note = _("The column names were taken from row {row}.")
    else:
        start = wide.index(True)
        headings = [""] * max(len(cells) for _number, cells in head[start:])
        body = (row for row in chain(head[start:], rows))
        note = _("The table starts at row {row}.")
    width = len(headings)
    needed = max((j + 1 for j in range(width) if headings[j] != ""), default=len(head[start][1]))

    blocks: list[NDArray] = []
    numbers: list[int] = []
    short: list[int] = []
    # Block by block, because a cell takes a quarter of the memory once it is in an array.
    while block := list(islice(body, 1 + 20_000 // width)):
        numbers += [number for number, _cells in block]
        limits.check_shape(len(numbers), width)
        short += [number for number, cells in block if len(cells) < needed]
        blocks.append(np.array([_padded(row, width, spaced) for row in block], dtype))
    if not blocks:
        raise ValueError(_("The table has a header and no rows under it."))

    notes = [note.format(row=head[start][0])] if start else []
    if short:
        text = _("Rows with fewer cells than the header: {count}, starting with row {row}.")
        notes.append(text.format(count=len(short), row=short[0]))
    cells = np.concatenate(blocks)
    names, unnamed = name_columns(headings if header else [letters(j) for j in range(width)])
    kept = [j for j in range(width) if headings[j] != "" or (cells[:, j] != "").any()]
    table = RawTable(
        [names[j] for j in kept],
        [cells[:, j] for j in kept],
        np.array(numbers),
        frozenset(place for place, j in enumerate(kept) if j in unnamed),
        tuple(notes),
    )
    return without_subheadings(table) if header else table


def without_subheadings(table: RawTable) -> RawTable:
    """Survey tools put up to two more rows under the names: wordings, answer types or tags."""
    count = 0
    while count < 2 < len(table.rows) and _is_subheading(table, count):
        count += 1
    if not count:
        return table
    # A heading that spans columns leaves all but its first blank, and the parts are named below.
    parts = [tidy(cells[0]) if is_word(cells[0]) else "" for cells in table.columns]
    spanned = {j for j in table.unnamed if j and parts[j]}
    names, heading = [], ""
    for j, name in enumerate(table.names):
        heading = heading if j in spanned else "" if j in table.unnamed else name
        is_part = j in spanned or (j + 1 in spanned and parts[j] not in ("", "Response"))
        names.append(f"{heading} - {parts[j]}".removeprefix(" - ") if is_part else heading)
    names, unnamed = name_columns(names)
    for j in unnamed:  # these keep the file's own letters, which count its empty columns too
        names[j] = table.names[j]
    text = _("Row {row} holds more headings, and was left out.")
    notes = (*table.notes, *(text.format(row=row) for row in table.rows[:count]))
    columns, rows = [cells[count:] for cells in table.columns], table.rows[count:]
    return replace(table, names=names, columns=columns, rows=rows, unnamed=unnamed, notes=notes)


def _is_subheading(table: RawTable, row: int) -> bool:
    """Nearly all of its cells are unlike the numbers and recurring answers below them."""
    words = blanks = alike = 0
    for cells in table.columns:
        cell, below = cells[row], cells[2:HEAD_ROWS].tolist()
        answers = [other for other in below if other != ""]
        is_numeric = 2 * sum(is_number(split_unit(other)[0]) for other in answers) > len(answers)
        if cell == "":
            blanks += len(answers) == len(below)
        elif not is_word(split_unit(cell)[0]) or cell in cells[2:].tolist():
            alike += set(below) != {cell, ""}  # a tick box repeats its heading where it is ticked
        else:
            words += is_numeric or 2 * len(set(answers)) <= len(answers) or "ImportId" in cell
    return words > 0 and words + blanks > max(1, 3 * alike)


def _padded(row: Row, width: int, spaced: bool) -> list[Cell]:
    number, cells = row
    if len(cells) == width:
        return cells
    if spaced:
        text = _(
            "Row {row} has {found} cells, and the table has {width} columns. With spaces between "
            "columns, write NA for a missing value, and put quotation marks around any name or "
            "value that contains a space."
        )
    elif any(cell != "" for cell in cells[width:]):
        text = _(
            "Row {row} has {found} cells, and the header has {width}. Give every column a "
            "name, and put quotation marks around any value that contains the separator."
        )
    else:
        return cells[:width] + [""] * (width - len(cells))
    raise ValueError(text.format(row=number, found=len(cells), width=width))


def _wide_rows(rows: list[Row]) -> list[bool]:
    """Which rows have enough filled cells to be part of the table. A title has too few."""
    filled = [len(cells) - cells.count("") for _number, cells in rows]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    wide = [count > max(1, usual / 2) for count in filled]
    if not any(wide):
        raise ValueError(_("Only one column was found, and a table needs a feature and a target."))
    return wide


def _find_header(rows: list[Row], wide: list[bool], target: object) -> int:
    """The row with the most column names in it, at or above the first row of numbers."""
    head, row_numbers = [cells for _number, cells in rows], {number for number, _cells in rows}
    width = Counter(map(len, reversed(head))).most_common(1)[0][0]
    numbers = [{j for j, cell in enumerate(cells) if is_number(cell)} for cells in head]
    counts = Counter(j for columns in numbers for j in columns)
    numeric = {j for j, count in counts.items() if 2 * count >= max(counts.values())}
    is_data = [wide[i] and 2 * len(numbers[i] & numeric) > len(numeric) for i in range(len(head))]
    named = [target is not None and fold(target) in map(fold, cells) for cells in head]
    first = is_data.index(True) if any(is_data) else wide.index(True)
    if target is not None and not any(named[: first + 1]):  # "Year, 2024" may be part of a title
        first = next((i for i in range(len(head) - 2) if all(is_data[i : i + 3])), first)

    def score(i: int) -> tuple:
        cells = head[i]
        below = {place for row in head[first:] if row != cells for place in enumerate(row)}
        names = {c for j, c in enumerate(cells[:width]) if is_word(c) and (j, c) not in below}
        names = {name for name in names if "ImportId" not in name}  # Qualtrics' row of tags
        touches_next = rows[i][0] + 1 in row_numbers  # a title tends to have a blank row under it
        return wide[i], len(names), named[i], len(cells) == width, not is_data[i], touches_next

    best = max(range(first + 1), key=score)
    # Whole numbers can be headings, such as years, if a name or the target stands beside them.
    whole = all(tidy(head[best][j]).isdigit() for j in numbers[best])
    if is_data[best] and not (whole and any(score(best)[1:3])):
        text = _("The table starts with numbers, where a row of column names was expected.")
        raise SettingError(text, "header")
    # Of two rows of headings, the upper one holds the target, or names what the lower leaves blank.
    if best and not named[best] and len(head[best - 1]) == len(head[best]):
        fills = sum(
            upper != lower == "" for upper, lower in zip(*head[best - 1 : best + 1], strict=True)
        )
        if named[best - 1] or fills > 1:
            return best - 1
    return best
