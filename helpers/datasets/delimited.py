"""Read a text file whose columns are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import dataclasses
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from helpers.datasets import limits
from helpers.datasets.notation import is_number
from helpers.datasets.raw import HEAD_ROWS, RawTable, Row, SettingError, from_rows, shortened
from helpers.messages import _

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
LEAST_CONFIDENCE = 0.001  # below this, chardet's Windows-1252 may well be GBK
_NON_ASCII_WORD = re.compile(rb"[A-Za-z]{0,9}(?:[\x80-\xff].?)+[A-Za-z]{0,9}")
SEPARATORS = "\t;|,"  # the comma is last, because it also turns up inside numbers and names
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n])"?[ ,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def read(content: bytes, target: object, encoding: str | None, header: bool) -> RawTable:
    content = content.removesuffix(b"\n\x1a")  # the end-of-file mark of DOS programs
    named, encoding = encoding, encoding or _detect_encoding(content)
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except (LookupError, UnicodeError) as error:
        text = _("The file cannot be read with the encoding “{encoding}”: {reason}.")
        raise SettingError(text.format(encoding=encoding, reason=error), "encoding") from None
    if "\0" in text:
        raise _unknown_encoding()
    if hint := _EXCEL_HINT.match(text):  # Excel hides this line, so it is not counted as a row
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _find_separator(text, header)
    spaced = separator == " "
    lines = max(text.count("\n"), text.count("\r")) + (not text.endswith(("\n", "\r")))
    if not spaced:  # refuse a huge table early, by an estimate of its width
        limits.check_shape(lines, text.count(separator) // lines + 1)
    table = from_rows(_rows(text, separator), target, header, np.dtypes.StringDType(), spaced)
    notes = table.notes
    if not (named or encoding.startswith("utf") or text.isascii()):
        note = _("The encoding is a guess. If “{sample}” is garbled, name the right one.")
        word = next(_NON_ASCII_WORD.finditer(content))[0].decode(encoding, "ignore")
        notes += (note.format(sample=shortened(word.rstrip(separator))),)
    return dataclasses.replace(table, notes=notes, encoding=encoding, separator=separator)


def _detect_encoding(content: bytes) -> str:
    import chardet

    # chardet expects prose, and a table's repeated labels and ASCII columns mislead it. So it
    # gets each non-ASCII word once. UTF-16, which has zero bytes, cannot be cut up like this.
    if not content.isascii() and b"\0" not in content:
        content = b" ".join(dict.fromkeys(word[0] for word in _NON_ASCII_WORD.finditer(content)))
    guess = chardet.detect(
        content, max_bytes=limits.MOST_BYTES, include_encodings=ENCODINGS, compat_names=False
    )
    if guess["encoding"] is None or guess["confidence"] < LEAST_CONFIDENCE:
        raise _unknown_encoding()
    return guess["encoding"]


def _unknown_encoding() -> ValueError:
    text = _(
        "The file is not text, or does not show its encoding. Excel saves Chinese text as “gbk”, "
        "and Western European text as “cp1252”. CSV UTF-8 and .xlsx files leave no doubt."
    )
    return SettingError(text, "encoding")


def _find_separator(text: str, header: bool) -> str:
    """The first separator that yields numbers in many lines, under a line that it splits too."""
    lines = (line[0][:50_000] for line in _LINE.finditer(text))
    head = list(islice(filter(str.strip, lines), HEAD_ROWS))
    with_numbers, with_cells, has_header = {}, {}, {}
    for separator in SEPARATORS:
        rows = [cells for line in head if len(cells := _split(line, separator)) > 1]
        numeric = [any(is_number(cell.strip()) for cell in cells) for cells in rows]
        with_numbers[separator], with_cells[separator] = sum(numeric), len(rows)
        has_header[separator] = header and numeric[:1] == [False]
    scores = with_numbers if any(with_numbers.values()) else with_cells
    best = max(SEPARATORS, key=lambda s: (2 * scores[s] >= max(scores.values()), has_header[s]))
    return " " if head and _is_spaced(head, best) else best


def _is_spaced(head: list[str], rival: str) -> bool:
    """Spaces split most lines alike, and the rival separator only occurs inside numbers."""
    if rival == "\t" and all(re.search(r"\d  +[-\d]", line) for line in head[len(head) // 2 :]):
        return True  # columns lined up with both spaces and tabs
    rows = [re.findall(r'"[^"]*"|[^ \r\n]+', line) for line in head]
    width, lines = Counter(map(len, rows)).most_common(1)[0]
    with_rival = (cell for cells in rows for cell in cells if rival in re.sub('^".*"$', "", cell))
    is_regular = width > 1 and 2 * lines > len(rows)
    return is_regular and all(is_number(cell) and cell[-1].isdigit() for cell in with_rival)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _rows(text: str, separator: str) -> Iterator[Row]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in _LINE.finditer(text):
            taken.append(line[0].replace("\t", " ").strip() if separator == " " else line[0])
            yield taken[-1]

    # Strict, or a quotation mark left open would silently swallow the rows below it.
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            line = taken[0]
            if len(taken) > 1 or line.count('"') % 2 or len(line) > csv.field_size_limit():
                message = _("Row {row} has a quotation mark that is never closed, or a huge cell.")
                raise ValueError(message.format(row=number)) from None
            cells = _split(line, separator)  # text after a closing mark is harmless: "Iris" data
        yield number, [cell.strip() for cell in cells]
