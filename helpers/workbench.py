"""Tools for a project: menus that compare the course's models on a table, and a test set."""

import os
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import Any

from helpers import drawing, notes
from helpers.datasets import Table

__all__ = ["show", "split"]


def show(path: str | os.PathLike[str] | None = None) -> None:
    """Open the workbench on a CSV, TSV or .xlsx file, or on the penguins."""
    if drawing.enabled:
        _load("panel").Panel(path).display()


def split(
    table: Table,
    *,
    features: Iterable[str] | None = None,
    group: Any = None,
    task: str | None = None,
    seed: int = 0,
) -> tuple[Table, Table]:
    """The training rows, and a test set of about a quarter of each class.

    Copies, and rows that agree in the column `group`, stay on one side; `group` and `task` are as
    in `figures.model_comparison`. `features` keeps only those columns, and never changes the rows.
    """
    return _load("split").split(table, features, group, task, seed)


def _load(name: str) -> ModuleType:
    ((_lesson, module),) = notes.modules(f"workbench/{name}")
    return import_module(module)
