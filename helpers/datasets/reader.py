"""A student's own table, from a file as it was saved or from a DataFrame."""

import os
from collections.abc import Iterable
from typing import Any

from helpers.datasets import layout, sources
from helpers.datasets.selection import Selection
from helpers.datasets.table import Table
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
        raw = layout.without_subheadings(sources.from_frame(path_or_dataframe, header))
    else:
        text = _("read_table takes the path of a file or a pandas DataFrame, and was given {kind}.")
        raise TypeError(text.format(kind=type(path_or_dataframe).__name__))

    selection = Selection(raw, target, decimal)
    if features is None or (isinstance(features, str) and features == "auto"):
        table = selection.table(*selection.automatic_features())
    else:
        table = selection.table([features] if isinstance(features, str) else features)
    return table.with_positive(positive)
