"""Lets a figure train with a student's own function, and reports that function's errors."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers import user_code
from helpers.live.plan import FigureError
from helpers.messages import _


class StudentFunction:
    """Calls the student's function, or the course's own while there is none or only a stub.

    Call it from `Play.step`, never from `show`: then a broken function cannot stop the figure
    from opening. The result is floats in the shape that the course's function returns.
    """

    def __init__(self, theirs: Callable[..., Any] | None, ours: Callable[..., Any]) -> None:
        if theirs is not None and not callable(theirs):
            raise TypeError(_("Pass the function itself: its name, with no brackets after it."))
        self._theirs, self._ours = theirs, ours
        self._unwritten = False

    @property
    def readout(self) -> dict[str, str]:
        """Whose function is in use, if the student passed one."""
        if self._theirs is None:
            return {}
        if self._unwritten:
            return {_("trains with"): _("the course's function (yours is not written yet)")}
        return {_("trains with"): _("your function")}

    def __call__(self, *arguments: Any) -> Any:
        expected = self._ours(*arguments)
        if self._theirs is None or self._unwritten:
            return expected
        copies = [a.copy() if isinstance(a, np.ndarray) else a for a in arguments]
        try:
            with np.errstate(all="ignore"):
                returned = user_code.call(self._theirs, *copies)
        except NotImplementedError:
            self._unwritten = True
            return expected
        except (Exception, SystemExit, user_code.EndlessLoop) as error:
            raise FigureError(user_code.describe(error, self._theirs)) from error
        return _shaped_like(expected, returned)


def _shaped_like(expected: Any, returned: Any) -> Any:
    if returned is None:
        raise FigureError(_("Your function returned None. Is a `return` missing?"))
    if isinstance(expected, tuple):
        if not isinstance(returned, tuple | list) or len(returned) != len(expected):
            raise FigureError(_("Your function should return {n} values.").format(n=len(expected)))
        return tuple(map(_shaped_like, expected, returned))
    try:
        values = np.asarray(returned, dtype=float)
    except (TypeError, ValueError) as error:
        raise FigureError(_("Your function should return numbers.")) from error
    if values.shape != np.shape(expected):
        text = _("Your function returned shape {got}, where shape {wanted} is needed.")
        raise FigureError(text.format(got=values.shape, wanted=np.shape(expected)))
    if not np.isfinite(values).all():
        raise FigureError(_("Your function returned NaN or infinity."))
    return values
