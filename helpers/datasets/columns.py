"""Read one column as numbers or as labels, or raise an error that names the cell at fault."""

import re
from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import limits, notation
from helpers.datasets.notation import TRUTH, Cell, fold, label_key, tidy
from helpers.datasets.raw import HEAD_ROWS, RawTable, SettingError, quoted, shortened
from helpers.limits import MAX_CLASSES
from helpers.messages import _

Levels = tuple[str, ...]  # sorted; the first is the reference level
SAMPLE_SIZE = 2000  # cells that decide what kind of column it is
POINT_CURRENCIES = {"$", "£", "¥", "元"}  # written with a decimal point, so $1,200 is 1200
_REGION_CODES = {"EU", "EMEA", "APAC", "APJ", "LATAM", "MEA", "MENA", "ANZ", "ASIA", "AF", "OC"}
_REGION_NAME = re.compile(
    "region|countr|continent|market|territor|地区|区域|国家|洲", re.IGNORECASE
)


class Column:
    """`rows` marks the rows that hold data, by default all. The others are never read."""

    def __init__(
        self, raw: RawTable, index: int, decimal: str | None = None, rows: NDArray | None = None
    ) -> None:
        self.raw, self.name, self.cells = raw, raw.names[index], raw.columns[index]
        self.has_name, self._decimal = index not in raw.unnamed, decimal
        self.rows = np.ones(len(self.cells), bool) if rows is None else rows
        self.notes: list[str] = []

    @cached_property
    def _sample(self) -> list[Cell]:
        """Cells that are not missing, spread over the whole column."""
        present = self.cells[self.rows & ~self._gaps]
        return present[:: 1 + len(present) // SAMPLE_SIZE].tolist()

    @cached_property
    def _gaps(self) -> NDArray:
        return self._matching(notation.MISSING_NUMBER)

    @cached_property
    def _words(self) -> list[Cell]:
        return [cell for cell in self._sample if not notation.is_number(cell)]

    @property
    def is_boolean(self) -> bool:
        return self._are_mostly(sum(fold(cell) in TRUTH for cell in self._words))

    @property
    def is_numeric(self) -> bool:
        """Numbers, or True and False. A few words among them are mistakes, to be reported."""
        return self._are_mostly(len(self._sample) - len(self._words)) or self.is_boolean

    @property
    def is_labels(self) -> bool:
        """As a target: words, or a few values that recur, as in 1, 2, 3+ or in 5%, 10%."""
        if self.unit:
            return len(set(self._sample)) <= min(10, len(self._sample) / 2)
        if not self.is_numeric:
            return True
        recurring = len(self._words) >= max(2, len(self._sample) / 10)
        return recurring and len(set(self._sample)) <= 10 and not self.is_boolean

    @cached_property
    def unit(self) -> str:
        """The unit, percent sign or currency sign that most cells carry, or ""."""
        units = Counter(notation.split_unit(cell)[1] for cell in self._words)
        return next((unit for unit, count in units.items() if unit and self._are_mostly(count)), "")

    @property
    def is_category(self) -> bool:
        """As a feature: labels, unless they are amounts such as 85%."""
        return self.is_labels and not self.unit

    @property
    def has_fractions(self) -> bool:
        return not self.is_category and any(re.search(r"[.,]0*[1-9]", str(c)) for c in self._sample)

    def missing(self, as_labels: bool = False) -> NDArray:
        if not as_labels:
            return self._gaps
        dashes = set() if "+" in self._sample else notation.DASHES  # beside "+", "-" is a class
        gaps = self._matching(notation.MISSING_LABEL | dashes)
        return gaps & (self.cells != "NA") if self._na_is_place else gaps

    @cached_property
    def _na_is_place(self) -> bool:
        """Among codes of places, NA is North America or Namibia."""
        codes = [cell for cell in self._words if re.fullmatch("[A-Z]{2,5}", str(cell))]
        is_place = _REGION_NAME.search(self.name) or _REGION_CODES.intersection(codes)
        return bool(is_place) and self._are_mostly(len(codes))

    @cached_property
    def values(self) -> NDArray:
        """Each cell as a float, and NaN where it is missing or is not a number."""
        present = self.rows & ~self._gaps
        cells, values = self.cells[present].tolist(), np.full(len(present), np.nan)
        if self.is_boolean:
            values[present] = np.array([TRUTH.get(fold(cell)) for cell in cells], float)
            return values
        if self.unit:
            pairs = map(notation.split_unit, cells)
            cells = [number if unit == self.unit else "" for number, unit in pairs]
            text = _("Column “{name}” was read as numbers, without its “{unit}”.")
            self.notes.append(text.format(name=self.name, unit=self.unit))
        mark = self._decimal or self._decimal_mark(cells if self.unit else self.cells.tolist())
        values[present] = np.array(notation.values(cells, mark), float)
        return values

    def unreadable(self, keep: NDArray) -> NDArray:
        """The positions of the kept cells that are neither missing nor a finite number."""
        return np.flatnonzero(keep & ~self._gaps & ~np.isfinite(self.values))

    def numbers(self, keep: NDArray) -> NDArray:
        """The kept rows, as floats."""
        if len(wrong := self.unreadable(keep)):
            raise self._not_a_number(wrong)
        return self.values[keep]

    def labels(self, keep: NDArray) -> list[str]:
        """The kept rows, as text. Each label gets its most common spelling."""
        cells = self.cells[keep].tolist()
        spellings = _spellings(cells)
        label = {cell: spellings[label_key(cell)].most_common(1)[0][0] for cell in set(cells)}
        return [label[cell] for cell in cells]

    def label_notes(self, keep: NDArray) -> list[str]:
        """What was decided in reading the kept rows as labels."""
        notes = []
        for counts in _spellings(self.cells[keep].tolist()).values():
            if len(counts) > 1:
                text = _("In column “{name}”, {spellings} were merged as “{label}”.")
                label = counts.most_common(1)[0][0]
                notes.append(text.format(name=self.name, spellings=quoted(counts), label=label))
        if self._na_is_place and "NA" in self.cells[keep].tolist():
            text = _("In column “{name}”, “NA” was read as a place, and not as a missing value.")
            notes.append(text.format(name=self.name))
        return notes

    @cached_property
    def label_counts(self) -> Counter[str]:
        return Counter(self.labels(self.rows & ~self.missing(as_labels=True)))

    def levels(self, keep: NDArray) -> Levels:
        levels = sorted(set(self.labels(keep)))
        if len(levels) > limits.MOST_LEVELS:
            text = _(
                "Column “{name}” has {found} different values, such as “{cell}”, and a text "
                "feature may have {limit}. Group its values, remove any units, or leave it out."
            )
            cell, limit = shortened(levels[0]), limits.MOST_LEVELS
            raise ValueError(text.format(name=self.name, found=len(levels), cell=cell, limit=limit))
        return tuple(levels)

    def encoded(self, keep: NDArray, levels: Levels | None) -> NDArray:
        """The kept rows, as columns of X: numbers, or 0 and 1 for each level but the first."""
        if levels is None:
            return self.numbers(keep)[:, None]
        labels, known = self.labels(keep), {label_key(level): k for k, level in enumerate(levels)}
        position = {label: known.get(label_key(label), -1) for label in set(labels)}
        positions = np.array([position[label] for label in labels], int)
        if len(unseen := np.flatnonzero(positions < 0)):
            text = _(
                "Row {row}, column “{name}”: “{cell}” is not one of the table's levels: {levels}."
            )
            row, cell = self.raw.rows[keep][unseen[0]], shortened(labels[unseen[0]])
            raise ValueError(text.format(row=row, name=self.name, cell=cell, levels=quoted(levels)))
        return np.eye(len(levels))[positions, 1:]

    def target(self, keep: NDArray) -> NDArray:
        """The kept rows, as text, booleans, whole numbers or floats."""
        if self.is_labels:
            labels = self.labels(keep)
            if (found := len(set(labels))) > MAX_CLASSES:
                text = _(
                    "The target “{name}” has {found} different labels, such as “{cell}”, "
                    "and the limit is {limit} classes."
                )
                cell, limit = shortened(labels[0]), MAX_CLASSES
                raise ValueError(text.format(name=self.name, found=found, cell=cell, limit=limit))
            return np.array(labels)
        numbers = self.numbers(keep)
        if self.is_boolean:
            return numbers.astype(bool)
        whole = np.all(numbers % 1 == 0) and np.abs(numbers).max() < 2**53
        return numbers.astype(np.int64) if whole else numbers

    def _decimal_mark(self, cells: list[Cell]) -> str:
        """The mark that these cells use or, if they could be read either way, the table uses."""
        found = notation.decimal_marks(cells)
        if "." in found and "," in found:
            raise ValueError(
                _(
                    "Column “{name}” mixes decimal points and decimal commas: row {row} has "
                    "“{point}” and row {other} has “{comma}”. Write them all in one way."
                ).format(
                    name=self.name,
                    row=self._row_of(found["."]),
                    point=found["."],
                    other=self._row_of(found[","]),
                    comma=found[","],
                )
            )
        if set(found) == {"?"} and self.unit not in POINT_CURRENCIES:
            mark = self._mark_of_other_columns(found["?"])
        else:
            mark = "," if "," in found else "."
        if mark not in (cell := found.get("?", mark)):
            text = _("In column “{name}”, “{cell}” was read as {number}, to suit other numbers.")
            number = tidy(notation.value(cell, mark))
            self.notes.append(text.format(name=self.name, cell=cell, number=number))
        return mark

    def _mark_of_other_columns(self, cell: str) -> str:
        separator = self.raw.separator
        elsewhere = {mark for other in self.raw.columns for mark in _marks_used(other)}
        # 1.234 means what it says, except in the semicolon files that go with decimal commas.
        if "." in cell and "," not in elsewhere and separator != ";":
            return "."
        if len(elsewhere) == 1 and not ("." in cell and separator == ","):
            return elsewhere.pop()
        text = _("Row {row}, column “{name}”: “{cell}” could mean {point} or {comma}.")
        point, comma = (tidy(notation.value(cell, mark)) for mark in ".,")
        row = self._row_of(cell)
        raise SettingError(
            text.format(row=row, name=self.name, cell=cell, point=point, comma=comma), "decimal"
        )

    def _not_a_number(self, wrong: NDArray) -> ValueError:
        cell, mark = self.cells[wrong[0]], self._decimal
        number, unit = notation.split_unit(cell)
        is_other_mark = (
            mark and unit == self.unit and notation.is_number(number)
        ) and notation.value(number, mark) is None
        if self.is_boolean:
            text = _("Row {row}, column “{name}”: “{cell}” is neither True nor False.")
        elif is_other_mark:
            text = _("Row {row}, column “{name}”: “{cell}” does not go with the decimal “{mark}”.")
        elif self.unit:
            text = _("Row {row}, column “{name}”: “{cell}” is not a number with “{unit}”.")
        else:
            text = _("Row {row}, column “{name}”: “{cell}” is not a finite number.")
        row, shown = self.raw.rows[wrong[0]], shortened(cell)
        message = text.format(row=row, name=self.name, cell=shown, mark=mark, unit=self.unit)
        if len(wrong) > 1:
            message += " " + _("Such cells in this column: {count}.").format(count=len(wrong))
        if is_other_mark:
            return SettingError(message, "decimal")
        return self.raw.error(message + " " + _("If it is a mistake, correct it."), str(cell))

    def _are_mostly(self, count: int) -> bool:
        return count > 0 and 2 * count >= len(self._sample)

    def _matching(self, spellings: set[str]) -> NDArray:
        if self.cells.dtype.kind == "f":
            return np.isnan(self.cells)
        cells = self.cells.tolist()
        return np.array([isinstance(c, str) and c.casefold() in spellings for c in cells], bool)

    def _row_of(self, cell: Cell) -> object:
        numbers = [notation.split_unit(other)[0] for other in self.cells.tolist()]
        return self.raw.rows[numbers.index(cell)]


def _spellings(cells: list[Cell]) -> dict[str, Counter[str]]:
    """For each label, how often it is spelt in each way."""
    spellings: dict[str, Counter[str]] = {}
    for cell, count in Counter(cells).items():
        spellings.setdefault(label_key(cell), Counter())[tidy(cell)] += count
    return spellings


def _marks_used(cells: NDArray) -> set[str]:
    """The decimal marks in a column. A text column has none, even if one cell looks numeric."""
    head = cells[:HEAD_ROWS].tolist()
    return set() if any(map(notation.is_word, head)) else set(notation.decimal_marks(head)) - {"?"}
