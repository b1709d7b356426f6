"""Features and a target, with their names."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import categories, sources
from helpers.datasets.columns import Column
from helpers.datasets.raw import quoted
from helpers.messages import _

MOST_LISTED = 10


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    X: NDArray[np.float64]  # (n, d)
    y: NDArray  # (n,): numbers or text
    feature_names: tuple[str, ...]  # of X's columns, such as "age" and "smoker = yes"
    target_name: str
    encoding: str | None = None  # of the text file that it was read from
    dropped_rows: tuple = ()  # rows with a missing value, numbered as a spreadsheet shows them
    notes: tuple[str, ...] = ()  # whatever else the reader decided
    levels: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the reference level first
    gaps: dict[str, int] = field(default_factory=dict)  # missing values by column, most first
    identifiers: tuple[str, ...] = ()  # features that seem to name or number the rows

    @property
    def dropped(self) -> int:
        return len(self.dropped_rows)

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
            for name in categories.names(source, levels)
        }
        for source in dict.fromkeys(source_of.get(name, name) for name in self.feature_names):
            column, levels = Column(raw, raw.find(source)), self.levels.get(source)
            is_level = np.array([cell in (levels or ()) for cell in column.cells.tolist()], bool)
            if len(gaps := raw.rows[column.missing(as_labels=bool(levels)) & ~is_level]):
                text = _("Row {row} has no value in column “{name}”. Fill it in, or drop the row.")
                raise ValueError(text.format(row=gaps[0], name=source))
            block = categories.encode(column, every_row, levels)
            encoded.update(zip(categories.names(source, levels), block.T, strict=True))
        return np.column_stack([encoded[name] for name in self.feature_names])

    def __repr__(self) -> str:
        lines = [
            _("Table of {rows} rows. Features: {features}. Target: {target}.").format(
                rows=len(self.y), features=", ".join(self.feature_names), target=self.target_name
            )
        ]
        if self.warning:
            lines.append(self.warning)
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
            total = len(self.y) + self.dropped
            counts = [f"{name} {n} ({_percent(n / total)})" for name, n in self.gaps.items()]
            lines.append(_("Missing values by column: {counts}.").format(counts=", ".join(counts)))
        return "\n".join([*lines, *self.notes])


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "<1%"
