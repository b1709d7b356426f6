"""A fit's notes, and its repr as a plain-text table."""

from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from helpers.messages import _
from helpers.models.fitting.checks import column_name
from helpers.models.fitting.design import constant_columns, standardise
from helpers.models.fitting.inference import Estimates
from helpers.models.notation import Mask, Matrix

Notes = tuple[str, ...]
Column = tuple[object, Iterable]  # a heading, then a value for each feature and one for the bias

MAX_NAMES = 10
MAX_NOTES = 8
MAX_ROWS = 30
MAX_COLUMNS = 11


def left_out_notes(X: Matrix, kept: Mask, names: Sequence[str]) -> Notes:
    """Notes that name the columns which a fit does not use."""
    if kept.all():
        return ()
    is_constant = constant_columns(X) & ~kept
    if kept.sum() + 1 < len(X):
        message = _("Left out as a copy or a combination of earlier columns: {columns}.")
    else:
        message = _("Left out because there are too few rows for so many columns: {columns}.")
    notes = note(_("Left out as constant: {columns}."), is_constant, names)
    return notes + note(message, ~kept & ~is_constant, names)


def unbounded_notes(fitted: Estimates, names: Sequence[str]) -> Notes:
    message = _("Only these columns' weights grow without limit: {columns}. The others hold.")
    unbounded = fitted.unbounded[:-1]
    return () if unbounded.all() else note(message, unbounded, names)


def duplicate_column_notes(X: Matrix, kept: Mask, names: Sequence[str]) -> Notes:
    message = _("Naive Bayes counts these again, though they repeat earlier columns: {columns}.")
    return note(message, kept & ~standardise(X).kept, names) if len(X) > X.shape[1] else ()


def note(message: str, columns: Mask, names: Sequence[str], label: object = None) -> Notes:
    """The message with the columns' names filled in, or no note if there are no such columns."""
    chosen = [column_name(names, column) for column in np.flatnonzero(columns).tolist()]
    text = ", ".join(chosen[:MAX_NAMES])
    if len(chosen) > MAX_NAMES:
        text = _("{names} and {count} more").format(names=text, count=len(chosen) - MAX_NAMES)
    return (message.format(columns=text, label=label),) if chosen else ()


def estimates(fitted: Estimates) -> list[Column]:
    values = np.where(fitted.unbounded, _("unbounded"), [*map(_cell, fitted.values)])
    if fitted.errors is None:
        return [(_("estimate"), values)]
    p_values = ["<0.001" if p < 0.001 else _cell(p, ".3f") for p in fitted.p_values]
    intervals = ["" if np.isnan(a) else f"[{a:.5g}, {b:.5g}]" for a, b in fitted.intervals]
    return [
        (_("estimate"), values),
        (_("standard error"), np.where(fitted.unbounded, np.nan, fitted.errors)),
        (_("p-value"), p_values),
        (_("95% interval"), intervals),
    ]


def table(fit: Any, title: str, columns: Iterable[Column], last_row: str | None = None) -> str:
    """The title, a row for each feature and one more, then how the fit ended and its notes."""
    grid = [[str(heading), *map(_cell, values)] for heading, values in columns]
    features = [column_name(fit.feature_names, column) for column in range(len(grid[0]) - 2)]
    grid = [["", *features, last_row or _("bias")], *grid]
    grid = [_truncated(column, MAX_ROWS, "…") for column in grid]
    grid = _truncated(grid, MAX_COLUMNS, ["…"] * len(grid[0]))
    padded = [_aligned(column, left=column is grid[0]) for column in grid]
    rows = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    notes = list(fit.notes)
    if hasattr(fit, "history"):
        if fit.converged:
            message = _("Converged. Steps: {steps}. Loss: {loss:.6g}.")
        else:
            message = _("Not converged. Steps: {steps}. Loss: {loss:.6g}.")
        notes.insert(0, message.format(steps=len(fit.history) - 1, loss=fit.history[-1]))
    return "\n".join([title, *rows, *_truncated(notes, MAX_NOTES, "…")])


def _cell(value: float | str, style: str = ".5g") -> str:
    if isinstance(value, str):
        return value
    return "" if np.isnan(value) else format(value, style)


def _truncated(items: list, limit: int, gap: object) -> list:
    return items if len(items) <= limit else [*items[: limit - 2], gap, items[-1]]


def _aligned(cells: list[str], left: bool) -> list[str]:
    """Padded to one width, where a Chinese character counts as two."""
    widths = [sum(1 + (east_asian_width(c) in "WF") for c in cell) for cell in cells]
    gaps = [" " * (max(widths) - width) for width in widths]
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]
