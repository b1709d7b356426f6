"""The workbench: menus that take a table to the comparison of the course's models."""

import os
from importlib import import_module

from helpers import drawing, notes

__all__ = ["show"]


def show(path: str | os.PathLike[str] | None = None) -> None:
    """Open the workbench on a CSV, TSV or .xlsx file, or on the penguins."""
    if not drawing.enabled:
        return
    ((_lesson, module),) = notes.modules("workbench/panel")
    import_module(module).Panel(path).display()
