"""One-hot encoding: a text feature becomes a 0/1 column for each level but the first."""

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import limits
from helpers.datasets.columns import Column
from helpers.datasets.raw import label_key, quoted, shortened
from helpers.messages import _

Levels = tuple[str, ...]  # sorted; the first is the reference level


def levels_of(column: Column, keep: NDArray) -> Levels:
    levels = sorted(set(column.labels(keep)))
    if len(levels) > limits.MOST_LEVELS:
        text = _(
            "Column “{name}” has {found} different values, such as “{cell}”, and a text feature "
            "may have {limit}. Group its values, remove any units, or leave it out."
        )
        cell, limit = shortened(levels[0]), limits.MOST_LEVELS
        raise ValueError(text.format(name=column.name, found=len(levels), cell=cell, limit=limit))
    return tuple(levels)


def names(name: str, levels: Levels | None) -> list[str]:
    """The columns of X that one feature gives. A numeric feature has no levels."""
    return [name] if levels is None else [f"{name} = {level}" for level in levels[1:]]


def encode(column: Column, keep: NDArray, levels: Levels | None) -> NDArray:
    """Those columns of X, for the kept rows."""
    if levels is None:
        return column.numbers(keep)[:, None]
    labels, known = column.labels(keep), {label_key(level): k for k, level in enumerate(levels)}
    position = {label: known.get(label_key(label), -1) for label in set(labels)}
    positions = np.array([position[label] for label in labels], int)
    if len(unseen := np.flatnonzero(positions < 0)):
        text = _("Row {row}, column “{name}”: “{cell}” is not one of the table's levels: {levels}.")
        row, cell = column.raw.rows[keep][unseen[0]], shortened(labels[unseen[0]])
        raise ValueError(text.format(row=row, name=column.name, cell=cell, levels=quoted(levels)))
    return np.eye(len(levels))[positions, 1:]
