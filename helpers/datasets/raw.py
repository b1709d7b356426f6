"""A table as named columns of cells, how names are compared, and the errors that quote them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from numpy.typing import NDArray

from helpers.messages import _

HEAD_ROWS = 100  # the header is looked for among these
# A Chinese keyboard types （ for (. NFKC would also make x² equal x2.
_HALF_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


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


def tidy(cell: object) -> str:
    """A name or label without stray spaces, and with each accented letter stored in one way."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = unicodedata.normalize("NFC", str(cell))
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())


def fold(cell: object) -> str:
    """The form in which names are compared: case and full width do not count."""
    return tidy(cell).translate(_HALF_WIDTH).casefold()


def label_key(cell: object) -> str:
    """Labels with the same key are one label: "Yes", " yes" and "yes."."""
    key = fold(cell).rstrip(".。")
    is_genotype = re.fullmatch(r"(([a-z])/?\2)+", key)  # AA, Aa and aa differ only in case
    return tidy(cell).rstrip(".。") if is_genotype else key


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
