"""Read one sheet of an .xlsx workbook."""

import contextlib
import dataclasses
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.datasets import limits
from helpers.datasets.notation import as_cell, fold, is_number
from helpers.datasets.raw import RawTable, Row, SettingError, from_rows, quoted
from helpers.messages import _

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
ZIP_SIGNATURE = b"PK\x03\x04"


def read(content: bytes, target: object, sheet: str | None, header: bool) -> RawTable:
    """The named sheet, or else the first visible one that holds the target."""
    with opened(content) as book:
        names = sheet_names(book, hidden=sheet)
        wanted = [name for name in names if sheet is None or fold(name) == fold(sheet)]
        if not wanted:
            text = _("There is no sheet “{name}”. The sheets are: {names}.")
            raise ValueError(text.format(name=sheet, names=quoted(names)))
        try:
            table = _first_table(book, wanted, target, header)
        except ValueError as error:
            if wanted != names and not isinstance(error, SettingError):
                raise SettingError(str(error), "sheet") from None
            raise
    if len(names) == 1:
        return table
    text = _("The sheet “{name}” was read. The sheets are: {names}.")
    note = text.format(name=table.sheet, names=quoted(names))
    return dataclasses.replace(table, notes=(note, *table.notes))


@contextlib.contextmanager
def opened(content: bytes) -> Iterator[Any]:
    import python_calamine as calamine

    try:
        _check_size(content)
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            yield book
    except (zipfile.BadZipFile, zlib.error, KeyError, calamine.CalamineError):
        raise ValueError(
            _("The file is damaged, or not an .xlsx workbook. Save it again as .xlsx or CSV.")
        ) from None


def sheet_names(book: Any, hidden: str | None = None) -> list[str]:
    """The visible worksheets, and the one hidden sheet that was asked for by name."""
    import python_calamine as calamine

    return [
        about.name
        for about in book.sheets_metadata
        if about.typ == calamine.SheetTypeEnum.WorkSheet
        and (about.visible == calamine.SheetVisibleEnum.Visible or about.name == hidden)
    ]


def _check_size(content: bytes) -> None:
    """Run before calamine, which allocates every cell up to the farthest filled one."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.getinfo("xl/workbook.xml")
        if sum(part.file_size for part in archive.infolist()) > limits.MOST_UNPACKED_BYTES:
            text = _("The workbook unpacks to more than the limit of {limit} MB. Save it as CSV.")
            raise ValueError(text.format(limit=limits.MOST_UNPACKED_BYTES // 10**6))
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                row, column = b"0", b""
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    row = cell[2]  # rows are stored in order
                    if (len(cell[1]), cell[1]) > (len(column), column):
                        column = cell[1]
                width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(column)))
                limits.check_shape(int(row), width)


def _first_table(book: Any, sheets: list[str], target: object, header: bool) -> RawTable:
    """Of the sheets with a table, one with the target comes first, and then one with numbers."""
    fallbacks: dict[tuple[bool, bool], RawTable] = {}
    errors = []
    for sheet in sheets:
        try:
            table = from_rows(_rows(book, sheet), target, header, np.dtype(object))
        except ValueError as error:  # perhaps a cover sheet
            errors.append(error)
            continue
        table = dataclasses.replace(table, sheet=sheet)
        has_target = target is None or fold(target) in map(fold, table.names)
        has_numbers = any(is_number(cell) for column in table.columns for cell in column[:20])
        if has_target and has_numbers:
            return table
        fallbacks.setdefault((has_target, has_numbers), table)
    if fallbacks:
        return fallbacks[max(fallbacks)]
    # A table that only lacks a header matters more than an empty cover sheet.
    raise max(errors, key=lambda error: isinstance(error, SettingError))


def _rows(book: Any, sheet: str) -> Iterator[Row]:
    # calamine 0.12 asks for an option on merged cells, which earlier versions do not accept.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        worksheet = book.get_sheet_by_name(sheet)
    for number, cells in enumerate(worksheet.to_python(skip_empty_area=False), 1):
        yield number, [as_cell(cell) for cell in cells]
