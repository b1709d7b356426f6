"""Turn a path, a file's bytes or a DataFrame into a RawTable."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import delimited, limits, workbook
from helpers.datasets.notation import as_cell
from helpers.datasets.raw import RawTable, letters, name_columns
from helpers.messages import _

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def file_content(path: str | os.PathLike[str]) -> bytes:
    place = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's raises on "~$book.xlsx"
    try:
        if not place.is_file():
            text = _("There is no file “{path}”. A short name is looked for in {folder}.")
            raise FileNotFoundError(text.format(path=path, folder=Path.cwd()))
        limits.check_bytes(place.stat().st_size)
        return place.read_bytes()
    except PermissionError:
        text = _("“{path}” cannot be opened. If another program has it open, close it there.")
        raise PermissionError(text.format(path=path)) from None


def from_bytes(
    content: bytes,
    target: object = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: bool = True,
) -> RawTable:
    """The content decides the file's format, because extensions are often wrong."""
    if content.startswith(_OLD_EXCEL):
        raise ValueError(
            _("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
        )
    if content.startswith(workbook.ZIP_SIGNATURE):
        return workbook.read(content, target, sheet, header)
    return delimited.read(content, target, encoding, header)


def is_frame(source: object) -> bool:
    """Without importing pandas, which is slow to load."""
    return hasattr(source, "columns") and hasattr(source, "iloc")


def from_new_rows(rows: Any) -> RawTable:
    """A DataFrame, or a dict with a list or a single value for each column."""
    if is_frame(rows):
        return from_frame(rows)
    if not isinstance(rows, Mapping):
        text = _("New rows must be a pandas DataFrame or a dict of lists, and these are {kind}.")
        raise TypeError(text.format(kind=type(rows).__name__))
    columns = []
    for values in rows.values():
        listed = np.array(values, object, ndmin=1).tolist()
        cells = ["" if c is None or str(c) in ("nan", "<NA>") else as_cell(c) for c in listed]
        columns.append(np.array(cells, object))
    if len({len(cells) for cells in columns}) != 1:
        raise ValueError(_("Every column of the new rows must have the same number of values."))
    return RawTable(name_columns(list(rows))[0], columns, np.arange(len(columns[0])))


def from_frame(frame: Any, header: bool = True) -> RawTable:
    """Rows go by the DataFrame's own index."""
    limits.check_shape(*frame.shape)
    names, unnamed = name_columns(
        list(frame.columns) if header else [letters(j) for j in range(frame.shape[1])]
    )
    columns = [_cells(frame.iloc[:, j]) for j in range(len(names))]
    return RawTable(names, columns, frame.index.to_numpy(), unnamed)


def _cells(series: Any) -> NDArray:
    if series.dtype.kind in "iuf":
        return series.to_numpy(float, na_value=np.nan)
    pairs = zip(series.tolist(), series.isna().tolist(), strict=True)
    return np.array(["" if missing else as_cell(cell) for cell, missing in pairs], object)
