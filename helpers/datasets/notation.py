"""The ways in which people write one cell: as a gap, a number, or a name or label."""

import contextlib
import re
import unicodedata
from collections.abc import Sequence
from numbers import Real

Cell = str | float  # workbooks and DataFrames hold numbers that need no reading

# Spellings of a missing value. Labels have fewer, since "none" or "-" can be a class.
MISSING_LABEL = {"", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "?", ".", "缺失"}
MISSING_LABEL |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}  # Excel's errors
MISSING_LABEL |= {"\\n", "(空)", "(跳过)"}  # MySQL's NULL, and a Chinese survey's blank and skip
DASHES = {"-", "--", "–", "—", "−"}
MISSING_NUMBER = MISSING_LABEL | DASHES | {"none", "missing", "..", "无"}
TRUTH = {"true": 1.0, "false": 0.0}

# Not NFKC, which would make 10² a hundred and two.
_PLAIN = str.maketrans("−–－＋．，’\xa0\u202f\u2009０１２３４５６７８９", "---+.,'   0123456789")
_FORM = (
    r"[-+]?(?:(?:\d+|[1-9]\d?\d?([{group} '])\d\d\d(?:\1\d\d\d)*)(?:[{mark}]\d*)?|[{mark}]\d+)"
    r"(?:[eE][-+]?\d+)?"
)
_FORMS = {
    ".": re.compile(_FORM.format(mark=".", group=","), re.ASCII),
    ",": re.compile(_FORM.format(mark=",", group="."), re.ASCII),
}
_FOR_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_UNIT = re.compile(r"^([-+−]?)([$£€¥￥])\s*|\s*([%％$£€元]|[ckm]m|kg|lbs|厘米|公斤|千克)$")
# A Chinese keyboard types （ for (. NFKC would also make x² equal x2.
_HALF_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def as_cell(content: object) -> Cell:
    """A number stays one. Dates, True and False become text, as they are in a CSV file."""
    if isinstance(content, float | Real) and not isinstance(content, bool):
        return float(content)
    return str(content).strip()


def _plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def value(cell: Cell, decimal: str) -> float | None:
    """The number, given the decimal mark; None if it cannot be read that way."""
    if not isinstance(cell, str):
        return cell
    text = _plain(cell)
    return float(text.translate(_FOR_PYTHON[decimal])) if _FORMS[decimal].fullmatch(text) else None


def values(cells: Sequence[Cell], decimal: str) -> Sequence[float | None]:
    """`value` of each cell. A column of plain numbers, as most are, takes a quicker way."""
    with contextlib.suppress(TypeError, ValueError):
        if re.fullmatch(f"[-+0-9eE{decimal}]*", "".join(cells)):  # type: ignore[arg-type]
            return [float(str(cell).replace(",", ".")) for cell in cells]
    return [value(cell, decimal) for cell in cells]


def is_number(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return True
    text = _plain(cell)
    return bool(_FORMS["."].fullmatch(text) or _FORMS[","].fullmatch(text))


def split_unit(cell: Cell) -> tuple[Cell, str]:
    """Separate a number from its unit, or its percent or currency sign: "-$5" gives ("-5", "$")."""
    if isinstance(cell, str) and (found := _UNIT.search(cell)):
        number = _UNIT.sub(r"\1", cell, count=1)
        if is_number(number):
            return number, (found[2] or found[3]).replace("％", "%").replace("￥", "¥")
    return cell, ""


def is_word(cell: Cell) -> bool:
    return not is_number(cell) and str(cell).casefold() not in MISSING_NUMBER


def decimal_marks(cells: Sequence[Cell]) -> dict[str, str]:
    """The first cell that shows each decimal mark, and under "?" the first that could be either.

    1.5 and 1,234,567 show a point; 0,125 and 1.234,5 show a comma; 1,234 could be either.
    """
    found: dict[str, str] = {}
    texts = [cell for cell in cells if isinstance(cell, str) and not cell.isdigit()]
    joined = _plain("".join(texts))
    in_use = {mark for mark in _FORMS if mark in joined}
    for cell in texts:
        if in_use <= found.keys():  # the rest has nothing to add
            break
        text = _plain(cell)
        point, comma = _FORMS["."].fullmatch(text), _FORMS[","].fullmatch(text)
        if (point or comma) and ("." in text or "," in text):
            found.setdefault("?" if point and comma else "." if point else ",", cell)
    return found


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
