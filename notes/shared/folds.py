"""Folds for cross-validation. Rows that share an identifier, or are copies, stay in one fold."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.datasets import Table
from helpers.messages import _

FOLDS = 4
MOST_COARSE_VALUES = 10

# A column's name, or a label for each row. None takes the table's identifier, and False none.
Group = str | bool | ArrayLike | None


@dataclass(frozen=True)
class Folds:
    of_row: NDArray  # (n,): 0, 1 and so on, or −1 for a row that is never held out
    groups: int  # as many as there are rows, if none belong together
    note: str  # which rows were kept together

    @property
    def count(self) -> int:
        return int(self.of_row.max()) + 1


def draw_folds(table: Table, classes: NDArray | None, group: Group = None, seed: int = 0) -> Folds:
    """Stratified by `classes`, each row's class number. Every fit sees every class."""
    classes = np.zeros(len(table.y), int) if classes is None else classes
    groups, notes = _groups(table, classes, group)
    fold_of = _deal(groups, classes, np.random.default_rng(seed))
    for k in np.unique(classes):
        if np.ptp(fold_of[classes == k]) == 0:  # held out, this class would be missing from the fit
            fold_of[np.isin(groups, groups[classes == k])] = -1
    is_held = fold_of >= 0
    if not is_held.any():
        if not notes:
            raise ValueError(_("Every row has a class of its own, so there is nothing to learn."))
        text = _("There are too few groups to hold any out and still fit every class.")
        raise ValueError(" ".join([*notes, text]))
    used, fold_of[is_held] = np.unique(fold_of[is_held], return_inverse=True)
    if notes and len(used) < FOLDS:
        text = _("There are too few groups for {wanted} folds, so the scores rest on {used}.")
        notes.append(text.format(wanted=FOLDS, used=len(used)))
    return Folds(fold_of, int(groups.max()) + 1, " ".join(notes))


def _deal(groups: NDArray, classes: NDArray, rng: np.random.Generator) -> NDArray:
    """Shuffle the groups, and cut those of each class and size into equal parts."""
    count = groups.max() + 1
    order = rng.permutation(count)
    if count <= FOLDS:
        return order[groups]
    # A group with several classes goes with its rarest, which is the hardest to spread.
    rarity = np.bincount(classes).argsort(kind="stable").argsort()
    stratum, fold_of = np.full(count, rarity.max()), np.empty(count, int)
    np.minimum.at(stratum, groups, rarity[classes])
    size = np.bincount(groups, rarity[classes] == stratum[groups])  # its rows of that class
    for k in np.unique(stratum):
        dealt = 0  # each size starts where the last ended, so that rare sizes are spread too
        for rows in np.unique(size[stratum == k]):
            alike = order[(stratum[order] == k) & (size[order] == rows)]
            fold_of[alike] = (dealt + (FOLDS * np.arange(len(alike)) + 1) // len(alike)) % FOLDS
            dealt += len(alike)
    return fold_of[groups]


def _groups(table: Table, classes: NDArray, group: Group) -> tuple[NDArray, list[str]]:
    """Each row's group number, and a sentence for each reason why rows share one."""
    rows = np.arange(len(table.y))
    notes: list[str] = []
    if group is False:
        return rows, notes
    group = table.group_by if group is None else group
    labels = rows if group is None else _labels(table, group)
    if group is not None:
        text = _("Rows with the same “{name}” stay in one fold (groups: {count}).")
        name = group if isinstance(group, str) else "group"
        notes.append(text.format(name=name, count=labels.max() + 1))
    originals = _originals(table, classes)
    if copies := np.sum(originals != rows):
        text = _("Rows that repeat an earlier row stay in its fold (copies: {count}).")
        notes.append(text.format(count=copies))
    # A copy under another identifier joins the two groups, which may join further ones.
    while np.any(labels != labels[originals]):
        labels = _least_within(labels, _least_within(originals, labels))
    return _numbered(labels), notes


def _labels(table: Table, group: Group) -> NDArray:
    if isinstance(group, str):
        if group not in table.groups:
            text = _("“{name}” cannot group the rows. Columns whose values repeat: {names}.")
            raise ValueError(text.format(name=group, names=", ".join(table.groups) or "—"))
        return _numbered(table.groups[group])
    if (labels := np.asarray(group)).shape != table.y.shape:
        raise ValueError(_("`group` must be a column's name, one label for each row, or False."))
    return _numbered(labels.astype(str))


def _originals(table: Table, classes: NDArray) -> NDArray:
    """For each row, the first row of which it is a copy, or else itself."""
    rows = np.arange(len(table.y))
    codes = np.column_stack([_numbered(column) for column in [*table.X.T, table.y]])
    factors = np.random.default_rng(0).integers(2**62, size=(len(codes.T),))
    hashes = codes @ factors  # overflows on purpose
    distinct, first, kind = np.unique(hashes, return_index=True, return_inverse=True)
    if len(distinct) == len(rows):
        return rows
    # Columns with few values make equal rows by chance. There must be far more than that.
    by_chance = sum(_pairs_by_chance(codes[classes == k]) for k in np.unique(classes))
    if _equal_pairs(kind) <= 2 * by_chance + 10 * np.sqrt(by_chance):
        return rows
    # That estimate is too low for correlated columns, such as symptoms. But chance then also
    # makes rows that differ in just one such column, and copying does not.
    has_neighbour = np.zeros(len(distinct), bool)
    for j in np.flatnonzero(codes.max(axis=0) < MOST_COARSE_VALUES):
        without_column = _numbered(distinct - codes[first, j] * factors[j])
        has_neighbour |= np.bincount(without_column)[without_column] > 1
    if has_neighbour[np.bincount(kind) > 1].mean() > 0.5:
        return rows
    return np.where(has_neighbour[kind], rows, first[kind])


def _pairs_by_chance(codes: NDArray) -> float:
    """The expected number of pairs of equal rows, if the columns were independent."""
    pairs = max(len(codes) * (len(codes) - 1) / 2, 1)
    return float(pairs * np.prod([_equal_pairs(column) / pairs for column in codes.T]))


def _equal_pairs(numbers: NDArray) -> float:
    counts = np.bincount(numbers)
    return float(counts @ (counts - 1) / 2)


def _least_within(groups: NDArray, values: NDArray) -> NDArray:
    """For each row, the least value in its group."""
    least = np.full(len(groups), values.max())
    np.minimum.at(least, groups, values)
    return least[groups]


def _numbered(labels: NDArray) -> NDArray:
    return np.unique(labels, return_inverse=True)[1]
