"""Features and a target, with their names and all that the reader decided about them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.datasets import sources
from helpers.datasets.columns import Column, Levels
from helpers.datasets.identifiers import Groups, names_a_person
from helpers.datasets.notation import label_key, tidy
from helpers.datasets.raw import quoted
from helpers.messages import _

MOST_LISTED = 10
YES_WORDS = {"1", "true", "yes", "y", "positive", "pos", "+", "是", "阳性"}


def positive_class(y: ArrayLike, named: object = None) -> Any:
    """Of two classes, the named one; or 1, True or a word for yes; or the rarer. Otherwise None."""
    counts = Counter(np.ravel(y).tolist())
    if len(counts) != 2:
        if named is None:
            return None
        text = _("`positive` is for two classes, and the target has {count} different values.")
        raise ValueError(text.format(count=len(counts)))
    classes = sorted(counts, key=str, reverse=True)  # a tie goes to the later one
    if named is None:
        return min(classes, key=lambda label: (label_key(label) not in YES_WORDS, counts[label]))
    for same in (tidy, label_key):
        if found := [label for label in classes if label == named or same(label) == same(named)]:
            return found[0]
    text = _("“{name}” cannot be the positive class. The classes are: {names}.")
    raise ValueError(text.format(name=named, names=quoted(classes[::-1])))


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    X: NDArray[np.float64]  # (n, d)
    y: NDArray  # (n,): numbers or text
    feature_names: tuple[str, ...]  # of X's columns, such as "age" and "smoker = yes"
    target_name: str
    encoding: str | None = None  # of the text file that it was read from
    dropped_rows: tuple = ()  # rows with a missing value, numbered as a spreadsheet shows them
    notes: tuple[str, ...] = ()  # whatever else the reader decided
    levels: dict[str, Levels] = field(default_factory=dict)
    gaps: dict[str, int] = field(default_factory=dict)  # missing values by column, most first
    identifiers: tuple[str, ...] = ()  # features that seem to name or number the rows
    _typos: tuple[str, ...] = ()  # the notes on columns of numbers left out for one cell
    # `dataclasses.replace` may have changed X and y since these were set, so use the properties.
    _rows_read: int = 0
    _positive: Any = None
    _groups: Groups | None = None

    @property
    def dropped(self) -> int:
        return len(self.dropped_rows)

    @cached_property
    def positive(self) -> Any:
        """Of two classes, the one whose recall and odds are shown. None for other targets."""
        classes = set(np.ravel(self.y).tolist())
        if len(classes) == 1:  # a part of the rows may lack a class
            return self._positive
        is_kept = len(classes) == 2 and self._positive in classes
        return positive_class(self.y, self._positive if is_kept else None)

    def with_positive(self, label: object) -> "Table":
        """The same table with this positive class. None changes nothing."""
        return self if label is None else replace(self, _positive=positive_class(self.y, label))

    @cached_property
    def groups(self) -> dict[str, NDArray]:
        """Each row's group number, for every column of text or whole numbers that repeats."""
        return self._groups.of(self.X, self.y) if self._groups else {}

    @cached_property
    def group_by(self) -> str | None:
        """Of the identifiers that repeat, the one with the most groups; a person's comes first."""
        identifiers = self._groups.identifiers if self._groups else []
        sizes = {n: len(np.unique(self.groups[n])) for n in identifiers if n in self.groups}
        repeating = [name for name in sizes if sizes[name] < len(self.y)]
        people = [name for name in repeating if names_a_person(name) and sizes[name] >= 8]
        return max(people or repeating, key=sizes.__getitem__, default=None)

    def take(self, rows: ArrayLike) -> "Table":
        """The table of these rows, given as a mask or as positions, with their groups."""
        rows = np.asarray(rows)
        X, y = self.X[rows], self.y[rows]
        numbers = {name: n[rows] for name, n in self.groups.items()}
        groups = self._groups and replace(self._groups, X=X, y=y, numbers=numbers)
        return replace(self, X=X, y=y, _positive=self.positive, _groups=groups)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What any result from this table should say about it."""
        sentences = [*filter(None, [self.warning]), *self._typos]
        if 10 * self.dropped > self._rows_read > 0:
            text = _(
                "Warning: missing values cost {dropped} of the {rows} rows, most of all in "
                "“{name}”. The rows that remain may not be typical. To keep more, read the table "
                "without that feature."
            )
            worst = next(iter(self.gaps))
            sentences.append(text.format(dropped=self.dropped, rows=self._rows_read, name=worst))
        identifiers = self._groups.identifiers if self._groups else []
        if lost := [name for name in identifiers if name not in self.groups]:
            text = _(
                "Warning: X was replaced, so rows that share {names} can no longer be kept "
                "together, and scores may be too good. Choose rows with table.take(rows)."
            )
            sentences.append(text.format(names=quoted(lost)))
        if self._groups and self._groups.suspects:
            text = _(
                "Warning: rows that agree in {names} always have the same target. If that column "
                "says whose rows they are, scores are too good until you group by it and leave it "
                "out of the features."
            )
            sentences.append(text.format(names=quoted(self._groups.suspects)))
        return tuple(sentences)

    @property
    def warning(self) -> str:
        """What to tell the user if a feature is an identifier, and otherwise ""."""
        text = _(
            "Warning: {names} looks like an identifier. A model can use it to recognise rows or "
            "their order, and score well without learning anything about new rows."
        )
        return text.format(names=quoted(self.identifiers)) if self.identifiers else ""

    def encode(self, rows: Any) -> NDArray[np.float64]:
        """New rows as a matrix with the columns of X.

        `rows` is a DataFrame or a dict of lists, with the file's own column names and text, as in
        {"age": [30, 41], "smoker": ["no", "yes"]}. Other columns are ignored.
        """
        raw = sources.from_new_rows(rows)
        every_row = np.ones(len(raw.rows), bool)
        encoded: dict[str, NDArray] = {}
        source_of = {
            name: source
            for source, levels in self.levels.items()
            for name in column_names(source, levels)
        }
        for source in dict.fromkeys(source_of.get(name, name) for name in self.feature_names):
            column, levels = Column(raw, raw.find(source)), self.levels.get(source)
            is_level = np.array([cell in (levels or ()) for cell in column.cells.tolist()], bool)
            if len(gaps := raw.rows[column.missing(as_labels=bool(levels)) & ~is_level]):
                text = _("Row {row} has no value in column “{name}”. Fill it in, or drop the row.")
                raise ValueError(text.format(row=gaps[0], name=source))
            block = column.encoded(every_row, levels)
            encoded.update(zip(column_names(source, levels), block.T, strict=True))
        return np.column_stack([encoded[name] for name in self.feature_names])

    def __repr__(self) -> str:
        lines = [
            _("Table of {rows} rows. Features: {features}. Target: {target}.").format(
                rows=len(self.y), features=", ".join(self.feature_names), target=self.target_name
            )
        ]
        lines += self.warnings
        if self.positive is not None:
            lines.append(_("Positive class: {name}.").format(name=self.positive))
        if self.levels:
            references = ", ".join(f"{name} = {levels[0]}" for name, levels in self.levels.items())
            lines.append(_("Reference levels: {levels}.").format(levels=references))
        if self.encoding:
            lines.append(_("Encoding: {encoding}.").format(encoding=self.encoding))
        if self.dropped:
            rows = [*map(str, self.dropped_rows[:MOST_LISTED])]
            lines.append(
                _("Rows dropped for a missing value: {count} (row {rows}).").format(
                    count=self.dropped, rows=", ".join(rows + ["…"] * (self.dropped > len(rows)))
                )
            )
        if self.gaps:
            total = self._rows_read or len(self.y) + self.dropped
            counts = [f"{name} {n} ({_percent(n / total)})" for name, n in self.gaps.items()]
            lines.append(_("Missing values by column: {counts}.").format(counts=", ".join(counts)))
        return "\n".join(dict.fromkeys([*lines, *self.notes]))


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "<1%"


def column_names(name: str, levels: Levels | None) -> list[str]:
    """The columns of X that one feature gives. A numeric feature has no levels."""
    return [name] if levels is None else [f"{name} = {level}" for level in levels[1:]]
