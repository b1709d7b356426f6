"""Makes a page's figures in its worker, and passes their requests to the figures' own handler."""

import ast
import json
import sys
from typing import Any

from helpers import drawing
from helpers.live import LiveFigure
from helpers.live.handler import Handler

handlers: dict[str, Handler] = {}


def open_figure(name: str, sources: list[str], position: int) -> tuple[str, list[bytes]]:
    """Run the cells afresh, and open the live figure at this position among the last one's."""
    shown: list[Any] = []
    names: dict[str, Any] = {"__name__": "__main__"}
    for number, source in enumerate(sources, start=1):
        drawing.enabled = number == len(sources)
        shown.clear()
        names["display"] = lambda *values, **_options: shown.extend(values)
        statements = ast.parse(source).body
        last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
        exec(compile(ast.Module(statements, []), "cell", "exec"), names)
        if isinstance(last, ast.Expr):
            shown.append(eval(compile(ast.Expression(last.value), "cell", "eval"), names))
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # as a notebook does after each cell
    made = [it._figure() if isinstance(it, drawing.Undrawn) else it for it in shown]
    sessions = [it._session for it in made if isinstance(it, LiveFigure)]
    session = [it for it in sessions if it.plan.is_live][position]
    handler = handlers[name] = Handler(session)
    opening = handler.opening(session.paint(session.width))
    picture = opening.pop("picture")
    return json.dumps({"parts": handler.parts(), "opening": opening}), [picture]


def answer(name: str, request: str) -> tuple[str, list[bytes]]:
    reply, buffers = handlers[name].answer(json.loads(request))
    return json.dumps(reply), buffers
