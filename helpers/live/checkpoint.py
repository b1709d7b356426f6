"""Takes a matplotlib figure back to an earlier state, in place.

A copy would not do, since the owner's function refers to the original artists. So every dict,
list, set and array that the figure consists of is saved, whatever matplotlib keeps in it.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable
from types import FunctionType, MethodType
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.transforms import TransformNode

Saved = tuple[Any, Any, Artist | None]  # a container, its contents, and the mark that owns it


class Checkpoint:
    """The figure as it is now. A change is traced to one of `marks` if it affects nothing else."""

    def __init__(self, figure: Figure, marks: Iterable[Artist]) -> None:
        self._containers: list[Saved] = []
        self._arrays: list[Saved] = []
        self._counters: list[tuple[dict, dict, str, int]] = []
        self._references: Counter[int] = Counter()
        self.has_foreign_code = False  # such as a tick formatter, which may read any variable
        marks = list(marks)
        self._references.update(map(id, [figure, *marks]))
        self._save(vars(figure), None)
        for mark in marks:  # one reference is ours, and one is its panel's
            self._save(vars(mark), mark if self._references[id(mark)] == 2 else None)
        self.restore()

    def changes(self) -> list[Saved]:
        changed = [s for s in self._arrays if np.ndarray.tobytes(s[0]) != s[1].tobytes()]
        for saved in self._containers:
            try:
                if saved[0] != saved[1]:
                    changed.append(saved)
            except (ValueError, TypeError):  # an array was replaced by another
                changed.append(saved)
        return changed

    def restore(self) -> list[Saved]:
        """Returns what was undone, for `put_back`."""
        changes = self.changes()
        undone = [(part, _contents(part), mark) for part, _old, mark in changes]
        put_back(changes)
        for part, contents, name, start in self._counters:
            part[name] = contents[name] = itertools.count(start)
        return undone

    def _save(self, root: dict, mark: Artist | None) -> None:
        found: list[tuple[Any, Artist | None]] = [(root, mark)]
        for part, owner in found:
            inside: list[Any] = []
            if isinstance(part, dict | list | set):
                self._containers.append((part, contents := _contents(part), owner))
            elif isinstance(part, np.ndarray) and part.flags.writeable:
                self._arrays.append((part, _contents(part), owner))
            if isinstance(part, dict):
                inside += part.values()
                for name, value in part.items():
                    if isinstance(value, itertools.count):  # it numbers an axis's categories
                        self._counters.append((part, contents, name, next(value)))
            elif isinstance(part, list | set | tuple):
                inside += part
            elif isinstance(part, FunctionType | MethodType):
                self.has_foreign_code |= not is_matplotlib(part.__module__ or "")
            if isinstance(part, TransformNode):  # its weak links to others look after themselves
                self._references.update(id(v) for v in vars(part).values() if type(v) is dict)
            if is_figure_part(part) or isinstance(part, np.ma.MaskedArray):
                inside.append(getattr(part, "__dict__", None))
            for item in inside:
                self._references[id(item)] += 1
                if self._references[id(item)] == 1:  # a transform caches its panel's position
                    found.append((item, None if isinstance(item, TransformNode) else owner))


def put_back(saved: Iterable[Saved]) -> None:
    for part, contents, _mark in saved:
        if isinstance(part, np.ndarray):
            np.copyto(np.asarray(part), contents)
        elif isinstance(part, list):
            part[:] = contents
        else:
            part.clear()
            part.update(contents)


def is_matplotlib(module: str) -> bool:
    return module.partition(".")[0] in ("matplotlib", "mpl_toolkits")


def is_figure_part(value: Any) -> bool:
    kind: type = type(value)
    return _is_part_type(kind)


@functools.lru_cache(1000)
def _is_part_type(kind: type) -> bool:
    inherits = any(is_matplotlib(base.__module__) for base in kind.__mro__)
    return inherits and not issubclass(kind, FigureCanvasBase | RendererBase)


def _contents(part: Any) -> Any:
    return np.array(part) if isinstance(part, np.ndarray) else part.copy()
