"""The companion package of Logit Lessons. Each part loads on first use."""

from importlib import import_module
from typing import Any

from helpers.messages import set_language

__all__ = ["datasets", "exercises", "figures", "models", "set_language", "workbench"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
