"""The variables in which an update function keeps artists from one call to the next.

They go back to the set-up along with the figure. Otherwise `band.remove()` would meet an artist
that is no longer there. Variables that hold anything else, such as a cache, are left alone.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from helpers.live.checkpoint import is_figure_part

DEPTH, LONGEST = 5, 5000  # how far the search goes. A longer list is taken to be data


class Variables:
    def __init__(self, update: Callable[..., Any]) -> None:
        found: dict[int, Any] = {}
        level: list[Any] = [update]
        for _depth in range(DEPTH):
            new = {id(item): item for item in level if id(item) not in found and _may_hold(item)}
            found |= new
            level = [inner for item in new.values() for inner in _inside(item)]
        functions = [item for item in found.values() if isinstance(item, FunctionType)]
        found |= {id(f.__globals__): f.__globals__ for f in functions}
        self._set_up = [
            (f.__globals__, name, f.__globals__[name])
            for f in functions
            for name in _names(f.__code__)
            if holds_artist(f.__globals__.get(name))
        ]
        self._holders = [h for h in found.values() if isinstance(h, dict | list | CellType)]
        self._undo: list[Callable[[], object]] = []

    @contextmanager
    def from_set_up(self) -> Iterator[None]:
        """Undo the last call's assignments of artists, and record those made inside."""
        while self._undo:
            self._undo.pop()()
        # A later cell may have given `ax` to another figure. It gets the name back after the call.
        reused = [
            (g, name, g[name]) for g, name, own in self._set_up if g.get(name, own) is not own
        ]
        for namespace, name, own in self._set_up:
            namespace[name] = own
        before = [_values(holder) for holder in self._holders]
        try:
            yield
        finally:
            for holder, old in zip(self._holders, before, strict=True):
                new = _values(holder)
                changed = [key for key in old | new if old.get(key) is not new.get(key)]
                for key in changed:
                    if holds_artist([old.get(key), new.get(key)]):
                        self._undo.append(partial(_assign, holder, key, old, new))
            for namespace, name, other in reused:
                namespace[name] = other


def holds_artist(value: Any) -> bool:
    if isinstance(value, dict):
        return holds_artist(list(value.values()))
    if isinstance(value, np.ndarray) and value.dtype == object:
        return holds_artist(value.tolist())
    is_sequence = isinstance(value, list | tuple)
    return is_figure_part(value) or (is_sequence and any(map(holds_artist, value[:LONGEST])))


def _may_hold(item: Any) -> bool:
    is_data = isinstance(item, dict | list | tuple | set) and len(item) > LONGEST
    return not (is_data or isinstance(item, ModuleType | type) or is_figure_part(item))


def _inside(item: Any) -> list[Any]:
    if isinstance(item, FunctionType):
        named = map(item.__globals__.get, _names(item.__code__))
        return [*named, *(item.__closure__ or ()), item.__defaults__, vars(item)]
    return [getattr(item, "__dict__", None), *gc.get_referents(item)]


def _names(code: CodeType) -> list[str]:
    inner = [name for c in code.co_consts if isinstance(c, CodeType) for name in _names(c)]
    return [*code.co_names, *inner]


def _values(holder: dict | list | CellType) -> dict[Any, Any]:
    if isinstance(holder, dict):
        return dict(holder)
    return dict(enumerate(holder if isinstance(holder, list) else gc.get_referents(holder)))


def _assign(holder: dict | list | CellType, key: Any, old: dict, new: dict) -> None:
    if _values(holder).get(key) is not new.get(key):  # another cell has assigned it since
        return
    if isinstance(holder, list):
        holder[:] = old.values()
    elif isinstance(holder, CellType):
        holder.cell_contents = old.get(key)
    elif key in old:
        holder[key] = old[key]
    else:
        holder.pop(key, None)
