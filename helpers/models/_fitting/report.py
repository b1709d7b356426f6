"""What a fit says about itself: its notes, and its display as plain text."""

from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from helpers.messages import _
from helpers.models._fitting.checks import Array, column_name
from helpers.models._fitting.design import Mask, constant

MAX_NAMES = 10
MAX_NOTES = 8
MAX_ROWS = 30
MAX_COLUMNS = 11


def listed(names: Sequence[str], columns: Mask) -> str:
    chosen = [column_name(names, column) for column in np.flatnonzero(columns).tolist()]
    if len(chosen) <= MAX_NAMES:
        return ", ".join(chosen)
    return _("{names} and {count} more").format(
        names=", ".join(chosen[:MAX_NAMES]), count=len(chosen) - MAX_NAMES
    )


def left_out(X: Array, kept: Mask, names: Sequence[str]) -> tuple[str, ...]:
    """Notes that name the columns which a fit does not use."""
    if kept.all():
        return ()
    flat = constant(X) & ~kept
    repeated = ~kept & ~flat
    notes = []
    if flat.any():
        notes.append(_("Left out as constant: {columns}.").format(columns=listed(names, flat)))
    if repeated.any():
        if kept.sum() + 1 < len(X):
            message = _("Left out as a copy or a combination of earlier columns: {columns}.")
        else:
            message = _("Left out because there are too few rows for so many columns: {columns}.")
        notes.append(message.format(columns=listed(names, repeated)))
    return tuple(notes)


def progress(converged: bool, history: Array) -> str:
    if converged:
        message = _("Converged. Steps: {steps}. Loss: {loss:.6g}.")
    else:
        message = _("Not converged. Steps: {steps}. Loss: {loss:.6g}.")
    return message.format(steps=len(history) - 1, loss=history[-1])


def estimates(fit: Any) -> list[tuple[str, Iterable]]:
    """The columns of a logistic or linear fit's table."""
    columns: list[tuple[str, Iterable]] = [(_("estimate"), np.append(fit.w, fit.b))]
    if fit.standard_errors is None:
        return columns
    p_values = ["<0.001" if p < 0.001 else _number(p, ".3f") for p in fit.p_values]
    intervals = ["" if np.isnan(low) else f"[{low:.4g}, {high:.4g}]" for low, high in fit.intervals]
    return [
        *columns,
        (_("standard error"), fit.standard_errors),
        (_("p-value"), p_values),
        (_("95% interval"), intervals),
    ]


def odds_ratios(w: Array) -> tuple[str, Iterable]:
    """e^w for each feature, and nothing for the bias."""
    with np.errstate(over="ignore"):
        return _("odds ratio"), [*np.exp(w), ""]


def _number(value: float | str, style: str = ".5g") -> str:
    if isinstance(value, str):
        return value
    return "" if np.isnan(value) else format(value, style)


def display(
    title: str,
    names: Sequence[str],
    columns: Iterable[tuple[object, Iterable]],
    notes: Iterable[str],
    last_row: str | None = None,
) -> str:
    """A title, a table and the notes. Each column has a number per feature, then one more."""
    table = [[str(head), *map(_number, values)] for head, values in columns]
    features = [column_name(names, column) for column in range(len(table[0]) - 2)]
    table = [["", *features, last_row or _("bias")], *table]
    table = [_shortened(column, MAX_ROWS, "…") for column in table]
    table = _shortened(table, MAX_COLUMNS, ["…"] * len(table[0]))
    padded = [_aligned(column, left=column is table[0]) for column in table]
    rows = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    return "\n".join([title, *rows, *_shortened(list(notes), MAX_NOTES, "…")])


def _shortened(items: list, limit: int, gap: object) -> list:
    return items if len(items) <= limit else [*items[: limit - 2], gap, items[-1]]


def _aligned(cells: list[str], left: bool) -> list[str]:
    widths = [sum(1 + (east_asian_width(c) in "WF") for c in cell) for cell in cells]
    gaps = [" " * (max(widths) - width) for width in widths]
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]
