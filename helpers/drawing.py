"""The switch for not drawing. Marking uses it, since figures take most of a notebook's time."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

enabled = True


class Undrawn:
    """A figure that shows and saves nothing. It is made only if asked for, say, `.scores`."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._figure = functools.cache(make)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # IPython probes for ways to display it
            raise AttributeError(name)
        return getattr(self._figure(), name)

    def save(self, path: object) -> None:
        pass

    save_scene = save


def optional(figure: Callable[P, T]) -> Callable[P, T]:
    """Make a function that returns a figure obey the switch."""

    @functools.wraps(figure)
    def make(*args: P.args, **kwargs: P.kwargs) -> T:
        if enabled:
            return figure(*args, **kwargs)
        return cast(T, Undrawn(lambda: figure(*args, **kwargs)))

    return make
