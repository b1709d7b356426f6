"""An exception in a student's function, told in one line that points at their code."""

import inspect
import traceback
from collections.abc import Callable
from typing import Any

from helpers import time_limit
from helpers.messages import _


def describe(error: BaseException, function: Callable[..., Any]) -> str:
    summary = f"{type(error).__name__}: {error}"
    if isinstance(error, time_limit.EndlessLoop):
        text = _("It was stopped after {seconds} seconds: a loop seems to run for ever")
        summary = text.format(seconds=time_limit.SECONDS)
    code = getattr(inspect.unwrap(function), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if code and frame.filename == code.co_filename]
    if not own:
        return summary
    return _("{error} (in {function}, line {line}: `{code}`)").format(
        error=summary, function=own[-1].name, line=own[-1].lineno, code=own[-1].line
    )
