"""Calls a user's function under a time limit, and says where it failed.

The limit uses `sys.settrace`, because Windows has no alarm signal and the browser has no threads.
"""

import dis
import inspect
import io
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import lru_cache
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any

import numpy as np

from helpers.messages import _

SECONDS = 3


class EndlessLoop(BaseException):
    """Not an `Exception`, so that a student's `except Exception` lets it through."""


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """`function(*arguments)`, or `EndlessLoop` once its loops have run for `SECONDS`."""
    if _has_breakpoints():  # Python allows one tracer, and the debugger needs it
        return function(*arguments)
    spent, last_turn = 0.0, None

    def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
        if _is_library(frame.f_code.co_filename):
            return None
        # A generator is entered anew for each item, so entering one counts as a turn of a loop.
        position = sys.maxsize if frame.f_code.co_flags & inspect.CO_GENERATOR else frame.f_lasti
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)

        def on_line(frame: FrameType, event: str, _value: Any) -> Any:
            nonlocal spent, last_turn, position
            # Act only on a jump back to the top of a loop. That is outside any `try` in the
            # loop's body, and a slow import before the loop does not count against the limit.
            if event in ("line", "opcode") and frame.f_lasti <= position:
                now = monotonic()
                # One long turn is a pause, as in a debugger or a suspended process, so cap it.
                spent += min(now - (last_turn or now), SECONDS / 6)
                last_turn = now
                if spent > SECONDS:
                    raise EndlessLoop
            position = frame.f_lasti
            return on_line

        return on_line

    debugger = sys.gettrace()
    _set_tracer(on_call)
    try:
        return function(*arguments)
    finally:
        _set_tracer(debugger)


def describe(error: BaseException, function: Callable[..., Any]) -> str:
    """The exception in one line, which points at the user's own code."""
    summary = f"{type(error).__name__}: {error}"
    if isinstance(error, EndlessLoop):
        text = _("It was stopped after {seconds} seconds: a loop seems to run for ever")
        summary = text.format(seconds=SECONDS)
    code = getattr(inspect.unwrap(function), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if code and frame.filename == code.co_filename]
    if not own:
        return summary
    return _("{error} (in {function}, line {line}: `{code}`)").format(
        error=summary, function=own[-1].name, line=own[-1].lineno, code=own[-1].line
    )


def _set_tracer(tracer: Any) -> None:
    with redirect_stderr(io.StringIO()):  # a debugger warns of this, though it is put back
        sys.settrace(tracer)


def _has_breakpoints() -> bool:
    """Whether JupyterLab's debugger, which is pydevd, is on and has a line to stop at."""
    find_debugger = getattr(sys.modules.get("pydevd"), "get_global_debugger", lambda: None)
    return any(getattr(find_debugger(), "breakpoints", {}).values())


@lru_cache
def _is_library(filename: str) -> bool:
    """Python's own code and installed packages, except this one, run untraced and so faster."""
    path = Path(filename)
    installed = (Path(os.__file__).parent, Path(np.__file__).parents[1])
    return filename.startswith("<frozen") or (
        any(map(path.is_relative_to, installed)) and not path.is_relative_to(Path(__file__).parent)
    )


@lru_cache
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` on one line is a single instruction, and has no line events in 3.11."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))
