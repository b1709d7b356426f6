"""How large a table may be. All are far above what a class needs."""

from helpers.messages import _

MOST_BYTES = 50_000_000
MOST_UNPACKED_BYTES = 250_000_000  # an .xlsx file is a zip archive
MOST_CELLS = 10_000_000
MOST_COLUMNS = 1000
MOST_LEVELS = 50  # of one text feature


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        text = _("The file is larger than the limit of {limit} MB. Save fewer rows.")
        raise ValueError(text.format(limit=MOST_BYTES // 10**6))


def check_shape(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        text = _("The table is {found} columns wide, and the limit is {limit}.")
        raise ValueError(text.format(found=columns, limit=MOST_COLUMNS))
    if rows * columns > MOST_CELLS:
        text = _(
            "The table reaches row {rows} and column {columns}, "
            "and the limit is {limit} million cells."
        )
        raise ValueError(text.format(rows=rows, columns=columns, limit=MOST_CELLS // 10**6))
