"""A student's own table: choose its features, and keep the rows that have them all."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import limits, sources
from helpers.datasets.columns import Column
from helpers.datasets.identifiers import Groups, is_identifier
from helpers.datasets.notation import is_word
from helpers.datasets.raw import RawTable, SettingError, quoted, shortened, without_subheadings
from helpers.datasets.summaries import summary_rows
from helpers.datasets.table import MOST_LISTED, Table, column_names, positive_class
from helpers.messages import _


def read_table(
    path_or_dataframe: Any,
    *,
    target: str,
    features: Iterable[str] | None = None,
    positive: object = None,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header: bool = True,
) -> Table:
    """Read a CSV, TSV or .xlsx file, or a DataFrame. Display the result to see what was done.

    `target` and `features` name columns, and a text feature becomes columns of 0 and 1.
    By default, or with `features="auto"`, they are the numbers and categories but no identifiers.
    A row with a missing value in a used column is dropped. Of two classes, `positive` is the
    one to detect: by default 1, True or a word for yes, and otherwise the rarer.

    The other arguments settle what a file leaves open: its `encoding`, the `decimal` mark ("." or
    ","), and a workbook's `sheet`. With `header=False`, the columns are called A, B, C and so on.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(_('`decimal` must be "." or ",".'))
    if header is not True and header is not False:  # pandas' header=0 means the opposite of False
        raise ValueError(_("`header` must be True or False."))
    if isinstance(path_or_dataframe, str | os.PathLike):
        content = sources.file_content(path_or_dataframe)
        raw = sources.from_bytes(content, target, encoding, sheet, header)
    elif sources.is_frame(path_or_dataframe):
        raw = without_subheadings(sources.from_frame(path_or_dataframe, header))
    else:
        text = _("read_table takes the path of a file or a pandas DataFrame, and was given {kind}.")
        raise TypeError(text.format(kind=type(path_or_dataframe).__name__))

    selection = Selection(raw, target, decimal)
    if features is None or (isinstance(features, str) and features == "auto"):
        table = selection.table(*selection.automatic_features())
    else:
        table = selection.table([features] if isinstance(features, str) else features)
    return table.with_positive(positive)


class Selection:
    """A table with its target chosen."""

    def __init__(self, raw: RawTable, target: object, decimal: str | None = None) -> None:
        index = raw.find(target)
        if not len(raw.rows):
            raise ValueError(_("The table has a header and no rows under it."))
        self.raw = raw
        self._typos: set[str] = set()  # notes on columns of numbers that one cell may have spoilt
        whole_columns = [Column(raw, j, decimal) for j in range(len(raw.names))]
        self._is_data = np.ones(len(raw.rows), bool)
        self._is_data[summary_rows(whole_columns)] = False
        self.target = Column(raw, index, decimal, self._is_data)
        self._target_gaps = self.target.missing(as_labels=self.target.is_labels)
        # A row with no target, such as a footnote, has no say in what kind a feature is.
        rows = self._is_data & ~self._target_gaps
        self.columns = {name: Column(raw, j, decimal, rows) for j, name in enumerate(raw.names)}
        self._others = [c for c in self.columns.values() if c.name != self.target.name]

    def automatic_features(self) -> tuple[list[str], list[str]]:
        """The columns of numbers and of categories, and a note on each of the others."""
        names, notes = [], []
        for column in self._others:
            if reason := _why_unsuitable(column):
                notes.append(_left_out(column, reason))
            elif reason := _unreadable_cell(column):
                notes.append(_left_out(column, reason))
                self._typos.add(notes[-1])
            else:
                names.append(column.name)
        return names, notes

    def table(self, features: Iterable[object], notes: Sequence[str] = ()) -> Table:
        """Text features become 0/1 columns. `notes` are those of `automatic_features`."""
        used = [self.columns[self.raw.names[self.raw.find(name)]] for name in features]
        texts = [column for column in used if column.is_category]
        notes = list(notes)
        advise = bool(notes)  # the user did not name the features, and may not know how to
        self._check_choice([column.name for column in used], notes, advise)
        missing = {column.name: column.missing(as_labels=column in texts) for column in used}
        missing[self.target.name] = self._target_gaps
        dropped = self._is_data & np.logical_or.reduce(list(missing.values()))
        keep = self._is_data & ~dropped
        gaps = Counter({name: int(np.sum(mask & self._is_data)) for name, mask in missing.items()})
        if not keep.any():
            worst, count = gaps.most_common(1)[0]
            text = _("No row has a value in every used column: “{name}” lacks {count} of {rows}.")
            raise ValueError(text.format(name=worst, count=count, rows=len(keep)))

        levels = {column.name: column.levels(keep) for column in texts}
        names = [name for c in used for name in column_names(c.name, levels.get(c.name))]
        _check_width(names, keep)
        for column in texts:
            if len(levels[column.name]) == 1:
                notes.append(_left_out(column, _("it has only one value")))
                used.remove(column)
                del levels[column.name]
        self._check_choice(names, notes, advise)
        X = np.column_stack([c.encoded(keep, levels.get(c.name)) for c in used])
        y = self.target.target(keep)

        text = _("Row {row} holds totals or averages, and was left out.")
        summaries = self.raw.rows[~self._is_data]
        notes += [text.format(row=row) for row in summaries[:MOST_LISTED]]
        if len(summaries) > MOST_LISTED:
            notes.append(_("Such rows in all: {count}.").format(count=len(summaries)))
        notes += [note for column in [*used, self.target] for note in column.notes]
        for column in [*texts, self.target] if self.target.is_labels else texts:
            notes += column.label_notes(keep)
        return Table(
            X,
            y,
            tuple(names),
            self.target.name,
            self.raw.encoding,
            dropped_rows=tuple(self.raw.rows[dropped].tolist()),
            notes=(*self.raw.notes, *notes),
            levels=levels,
            gaps={name: count for name, count in gaps.most_common() if count},
            identifiers=tuple(column.name for column in used if is_identifier(column)),
            _typos=tuple(note for note in notes if note in self._typos),
            _rows_read=len(y) + int(dropped.sum()),
            _positive=positive_class(y),
            _groups=Groups.read(X, y, self._others, keep),
        )

    def _check_choice(self, names: list[str], notes: list[str], advise: bool) -> None:
        if not names:
            text = _("A feature is needed beside the target. The columns are: {names}.")
            message = " ".join([text.format(names=quoted(self.raw.names)), *notes])
            raise SettingError(message, "features") if advise else ValueError(message)
        if self.target.name in names:
            text = _("“{name}” cannot be both target and feature.")
            raise ValueError(text.format(name=self.target.name))
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(_("“{name}” is among the features twice.").format(name=twice[0]))


def _left_out(column: Column, reason: str) -> str:
    return _("“{name}” was left out: {reason}.").format(name=column.name, reason=reason)


def _why_unsuitable(column: Column) -> str:
    """Why features="auto" passes over this column, or "" if it does not."""
    rows = np.sum(column.rows)
    if not column.has_name:
        return _("it has no name")
    gaps = np.sum(column.missing(as_labels=column.is_category) & column.rows)
    if 2 * gaps > rows:
        return _("more than half of its cells are empty")
    if is_identifier(column):
        if column.is_category:  # names, but also dates and free text
            text = _("it looks like an identifier, a date or free text, such as “{cell}”")
            return text.format(cell=shortened(max(column.label_counts, key=is_word)))
        return _("it looks like an identifier")
    # A tick box holds one value or none, and would cost every row in which it is not ticked.
    if (gaps or column.is_category) and len(column.label_counts) == 1:
        return _("it has only one value")
    if column.is_category:
        counts = column.label_counts
        if len(counts) > min(limits.MOST_LEVELS, max(3, rows / 2)):
            text = _("it has {count} different values, such as “{cell}”")
            return text.format(count=len(counts), cell=shortened(next(iter(counts))))
    return ""


def _unreadable_cell(column: Column) -> str:
    if not column.is_category and len(wrong := column.unreadable(column.rows)):
        text = _("“{cell}” in row {row} cannot be read as a number")
        return text.format(cell=shortened(column.cells[wrong[0]]), row=column.raw.rows[wrong[0]])
    return ""


def _check_width(names: list[str], keep: NDArray) -> None:
    most = min(limits.MOST_COLUMNS, limits.MOST_CELLS // int(np.sum(keep)))
    if len(names) > most:
        text = _(
            "The categories would make {found} columns, and the limit for this many rows is "
            "{limit}. Use fewer text features."
        )
        raise ValueError(text.format(found=len(names), limit=most))
