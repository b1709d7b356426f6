"""Columns that name or number the rows, and the groups of rows that share a value in a column."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import notation
from helpers.datasets.columns import Column

_PERSON = (
    "patient|subject|participant|respondent|student|pupil|person|user|customer|client|employee"
    "|member|player|speaker|individual|worker|volunteer|donor|firm"
    "|animal|mouse|rat|pig|chick|cow|tree|患者|病人|被试|受试者|学生|用户|客户"
)
# "lipid" and "paid" end in "id" too, so only these words may be joined to it.
_THING = "sample|record|case|row|response|order|item|product|session|visit|school|site|subj|p|u"
_ID = re.compile(
    rf"\b(id|uuid|identifier|({_PERSON}|{_THING})id)\b"
    r"|^(mrn|usubjid|subj|sid|seqn|row ?names?)$"
    r"|^(pt|pat|hospital|nhs|chart|roll) ?(id|no|number)\.?$"
    rf"|({_PERSON}) ?((no|nr|num|number|code)\b|[#号])"
    r"|[一-鿿]id\b|[编学序工考账]号|住院号|病[历案]号|身份证"
)
# "student" may hold yes and no, so these count only with many different values.
_WHO = re.compile(rf"(({_PERSON}) ?)?(name|姓名)|{_PERSON}")
# These also end the names of measurements, so they count only if no value repeats.
_MAYBE_ID = re.compile(r"\b(no|nr|number|code)\.?$|^(index|key)$|[#号]$")
# Time goes up by 1 a row too.
_TIME = re.compile(r"\b(year|month|week|day|hour|time|age)s?\b|年|月份|天数|时间")


def _words(name: str) -> str:
    """StudentNumber and student_number both give "student number"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def has_identifier_name(column: Column) -> bool:
    name = _words(column.name)
    return bool(_ID.search(name) or (_WHO.fullmatch(name) and len(column.label_counts) >= 8))


def names_a_person(name: str) -> bool:
    return bool(re.search(rf"(?<![a-z])({_PERSON})(id|no|(?![a-z]))", _words(name)))


def _holds_serial_codes(column: Column) -> bool:
    """Many codes that differ only in their digits, such as P001 and P002, under any name."""
    if not column.is_category or len(column.label_counts) < 20 or _TIME.search(_words(column.name)):
        return False
    forms = {re.sub(r"\d", "0", label) for label in column.label_counts}
    return len(forms) == 1 and bool(re.fullmatch(r"[^\W\d][\w-]*000", forms.pop()))


def _says_whose_row(column: Column) -> bool:
    return has_identifier_name(column) or _holds_serial_codes(column)


def is_identifier(column: Column) -> bool:
    if column.is_category:
        counts = column.label_counts
        return _says_whose_row(column) or len(counts) > max(4, 0.9 * counts.total())
    cells = column.cells[column.rows & ~column.missing()].tolist()
    numbers = np.array(notation.values(cells, "."), float)
    numbers = numbers[np.isfinite(numbers)]
    if 2 * len(numbers) <= len(cells) or np.any(numbers % 1):
        return False
    if has_identifier_name(column):
        return True
    if len(numbers) < 5 or len(np.unique(numbers)) < len(numbers):
        return False
    if _MAYBE_ID.search(_words(column.name)):
        return True
    # A row counter may have lost a few rows or, if it is long enough to tell, been shuffled.
    steps = np.diff(np.sort(numbers) if len(numbers) >= 20 else numbers)
    is_counter = len(numbers) >= 8 and np.mean(steps == 1) >= 0.9
    return bool(is_counter) and not _TIME.search(_words(column.name))


@dataclass(frozen=True, eq=False)
class Groups:
    """For the rows X and y: each row's group number, in every column that could group them."""

    X: NDArray
    y: NDArray
    numbers: dict[str, NDArray]
    identifiers: list[str]  # those of the columns that are identifiers
    suspects: tuple[str, ...] = ()  # if there are none: the columns that act like one

    @classmethod
    def read(cls, X: NDArray, y: NDArray, columns: list[Column], keep: NDArray) -> "Groups":
        usable = [c for c in columns if c.has_name and not c.has_fractions]
        named = [column.name for column in usable if _says_whose_row(column)]
        numbers = {c.name: _group_numbers(c, keep, c.name in named) for c in usable}
        numbers = {name: n for name, n in numbers.items() if 1 < len(np.unique(n)) < len(n)}
        named = [name for name in named if name in numbers]
        targets = np.unique(y, return_inverse=True)[1]
        suspects = () if named else (name for name, n in numbers.items() if _fixes(n, targets))
        return cls(X, y, numbers, named, tuple(suspects))

    def of(self, X: NDArray, y: NDArray) -> dict[str, NDArray]:
        """The same for rows that `dataclasses.replace` has put in, as far as they can be traced."""
        if not self.numbers or np.array_equal(X, self.X):
            return self.numbers
        position = {row.tobytes(): i for i, row in enumerate(self.X)}
        rows = np.array([position.get(row.tobytes(), -1) for row in np.asarray(X, float)], int)
        if np.any(rows < 0):  # other features; the same targets show that the rows are the same
            return self.numbers if np.array_equal(y, self.y) else {}
        # Equal rows cannot be told apart, which matters if many of them lie in different groups.
        twins = [position[row.tobytes()] for row in self.X]
        return {name: n[rows] for name, n in self.numbers.items() if np.mean(n[twins] != n) < 0.05}


def _group_numbers(column: Column, keep: NDArray, is_identifier: bool) -> NDArray:
    """For the kept rows, one number for each value. A row with no value is a group alone."""
    gaps = column.missing(as_labels=column.is_category)
    has_runs = is_identifier and not gaps[0] and gaps.mean() > 1 / 3
    if has_runs and set(column.label_counts.values()) == {1}:
        return np.cumsum(~gaps, dtype=np.int32)[keep]  # merged cells: written only in the first row
    numbers = np.unique(column.labels(keep), return_inverse=True)[1]
    return np.where(gaps[keep], len(numbers) + np.arange(len(numbers)), numbers).astype(np.int32)


def _fixes(groups: NDArray, targets: NDArray) -> bool:
    """Whether there are many groups of several rows, and the target never changes within one."""
    _numbers, first, group = np.unique(groups, return_index=True, return_inverse=True)
    rare = group[targets != np.bincount(targets).argmax()]  # the commonest may agree by chance
    is_telling = 10 <= len(first) <= len(group) / 3 and len(rare) - len(np.unique(rare)) >= 5
    return is_telling and np.array_equal(targets[first][group], targets)
