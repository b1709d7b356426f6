"""The lessons' figures. `name` lives in a lesson's `figures/name.py`, and loads on first use."""

from importlib import import_module
from typing import Any

from helpers import drawing, notes

_MODULE_OF = {
    module.rpartition(".")[2]: module for _lesson, module in notes.modules("figures/[!_]*")
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if drawing.enabled:
        return _load(name)
    # Even the import is put off, because matplotlib loads slowly.
    return drawing.optional(lambda *args, **kwargs: _load(name)(*args, **kwargs))


def _load(name: str) -> Any:
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
