"""Run All, then run each cell again, with no kernel and no painting.

Start it in a process of its own, so that it can tell what the cells import. The argument names a
JSON file that lists their code; the report takes that file's place.
"""

import ast
import contextlib
import gc
import io
import json
import re
import sys
from pathlib import Path

from helpers.live import LiveFigure


def run(source, names, figures):
    """What the cell prints and shows. A figure counts as its read-out, and joins `figures`."""

    def display(*values):
        for value in values:
            if isinstance(value, LiveFigure):
                figures.append(value)
                print(value._session.readout)
            elif value is not None:
                print(repr(value))

    names["display"] = display
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, "<cell>", "exec"), names)
        if last:
            display(eval(compile(ast.Expression(last.value), "<cell>", "eval"), names))
    # An object's address and a widget's id are new on every run.
    return re.sub(r" at 0x\w+|'model_id': '\w+'", "", printed.getvalue())


def use(figure):
    """Open each scene, take a step, and touch each control: any of them may import a library."""
    session = figure._session
    for scene in figure.scenes:
        with session.changing():
            session.open(scene)
            session.step()
    for index, control in enumerate(session.plan.controls):
        with session.changing():
            session.set(index, min(1, getattr(control, "positions", 0)))


def report(sources):
    names, figures, changed = {"__name__": "__main__"}, [], []
    first = [run(source, names, figures) for source in sources]
    after_run_all = dict(names)
    for source, before in zip(sources, first, strict=True):
        # Each cell meets the names that Run All left, not those that an earlier re-run restored.
        names.clear()
        names.update(after_run_all)
        try:
            again = run(source, names, [])
        except Exception as error:
            again = repr(error)
        if again != before:
            changed.append({"cell": source, "first": before, "again": again})
    shown = {figure._session.name: figure for figure in figures}
    for figure in shown.values():
        use(figure)
    packages = {module.partition(".")[0] for module in sys.modules}
    return {"changed": changed, "figures": sorted(shown), "packages": sorted(packages)}


if __name__ == "__main__":
    gc.set_threshold(50_000)  # as in tests/plugin.py
    path = Path(sys.argv[1])
    path.write_text(json.dumps(report(json.loads(path.read_bytes()))), encoding="utf-8")
