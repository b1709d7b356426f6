"""Tools for a project: menus that compare the course's models on a table, and a test set."""

import os
from collections.abc import Iterable
from dataclasses import replace

from helpers import drawing
from helpers.datasets import Table
from helpers.datasets.identifiers import Groups
from helpers.messages import _

from ...shared.folds import Group, draw_folds

__all__ = ["show", "split"]


def show(path: str | os.PathLike[str] | None = None) -> None:
    """Open the workbench on a CSV, TSV or .xlsx file, or on the penguins."""
    if drawing.enabled:
        from .panel import Panel  # slow to import

        Panel(path).display()


def split(
    table: Table,
    *,
    features: Iterable[str] | None = None,
    group: Group = None,
    task: str | None = None,
    seed: int = 0,
) -> tuple[Table, Table]:
    """The training rows, and a test set of about a quarter of each class.

    Copies, and rows that agree in the column `group`, stay on one side; `group` and `task` are as
    in `figures.model_comparison`. `features` keeps only those columns, and never changes the rows.
    """
    from ..figures._comparison import view_of  # slow to import

    view = view_of(table, table, task)
    folds = draw_folds(table, view.y if view.class_names else None, group, seed)
    groups = table.groups
    if features is not None:  # after the folds, so that other features keep the same test rows
        table = _with_features(table, [features] if isinstance(features, str) else list(features))
    if isinstance(group, str):  # so that a comparison on the training rows groups by it too
        table = replace(table, _groups=Groups(table.X, table.y, groups, [group]))
    if folds.note:
        table = replace(table, notes=(*table.notes, folds.note))
    return table.take(folds.of_row != 0), table.take(folds.of_row == 0)


def _with_features(table: Table, features: list[str]) -> Table:
    """`features` are the file's own names, so a category stands for all its columns."""
    source_of = {
        f"{name} = {level}": name for name, levels in table.levels.items() for level in levels
    }
    sources = [source_of.get(name, name) for name in table.feature_names]
    if not features or set(features) - set(sources):
        text = _("`features` must list some of the table's features: {names}.")
        raise ValueError(text.format(names=", ".join(dict.fromkeys(sources))))
    kept = [j for j, source in enumerate(sources) if source in features]
    return replace(
        table,
        X=table.X[:, kept],
        feature_names=tuple(table.feature_names[j] for j in kept),
        levels={name: levels for name, levels in table.levels.items() if name in features},
        identifiers=tuple(name for name in table.identifiers if name in features),
    )
