"""Closing what a cell showed when that cell runs again, so that re-running leaks nothing."""

import gc
import sys
from collections.abc import Callable

# For each cell: its latest run that showed something, and how to close those things.
_closers: dict[str, tuple[str, list[Callable[[], None]]]] = {}


def current_run() -> tuple[str, str]:
    """The running cell's id, and this run of it.

    The projector sends no ids, and two cells may hold the same code. There, each run is a new cell.
    """
    ipython = sys.modules.get("IPython")  # a reading page has none
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    run = request.get("header", {}).get("msg_id", "")
    return request.get("metadata", {}).get("cellId") or run, run


def close_on_rerun(close: Callable[[], None]) -> None:
    """Close what earlier runs of this cell showed, and leave `close` for the next run."""
    cell, run = current_run()
    earlier_run, closers = _closers.get(cell, (run, []))
    if earlier_run != run:
        while closers:
            closers.pop()()
        gc.collect()  # matplotlib's artists form reference cycles, and hold megabytes
    _closers[cell] = run, [*closers, close]
