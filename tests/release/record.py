"""Records what a release does, in a checkout of that release: python -m tests.release.record NAME.

The files in tests/release/NAME/ are never edited afterwards.
"""

import inspect
import json
import re
import sys
import tempfile
from pathlib import Path

from helpers import figures
from tests.figures.driver import Driver
from tests.release import observe

ROOT = Path(__file__).parents[2]
LARGE_FILE = 20_000  # bytes; such a named scene is held by its name alone
EXAMPLES = ["models", "own_data", "comparison", "own_exercises", "own_figures"]
OWN_DATA = {
    "model_comparison": ["iris", "galton", "two irises"],
    "sigmoid_boundary": ["two irises"],
    "likelihood_descent": ["two irises"],
    "softmax_arrows": ["iris"],
    "class_gaussians": ["two irises"],
    "noise_line": ["galton"],
}


def notebook_code():
    """A translation has the same code, so the English notebooks stand for both."""
    for path in sorted(ROOT.glob("lessons/*.ipynb")):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        yield {"notebook": path.stem, "cells": code}


def examples():
    """The programs in the users' manual."""
    for page in EXAMPLES:
        text = (ROOT / f"notes/manual/{page}.md").read_text(encoding="utf-8")
        yield {"page": page, "cells": re.findall(r"^```python\n(.+?)^```", text, re.M | re.S)}


def scenes():
    """Every named scene, and one state that a reader reaches with the controls."""
    for name in figures.__all__:
        if "scene" not in inspect.signature(getattr(figures, name)).parameters:
            continue
        for data in [None, *OWN_DATA.get(name, [])]:
            driver = Driver(observe.open_figure(name, data, None))
            for scene in driver.figure.scenes:
                driver.do({"type": "scene", "name": scene})
                record = {"figure": name, "data": data, "name": scene, **seen(driver.figure)}
                is_large = len(json.dumps(record["file"])) > LARGE_FILE
                yield record | {"file": None} if is_large else record
            for index, control in enumerate(driver.plan.controls):
                if hasattr(control, "field"):
                    position = (2 * control.positions + 1) // 3
                    driver.do({"type": "set", "control": index, "position": position})
            if driver.plan.play:
                driver.play(2)
            yield {"figure": name, "data": data, "name": None, **seen(driver.figure)}


def seen(figure):
    with tempfile.TemporaryDirectory() as folder:
        figure.save_scene(Path(folder, "scene.json"))
        file = json.loads(Path(folder, "scene.json").read_bytes())
    return {
        "points": [[float(f"{v:.6g}") for v in found] for found in observe.point_sets(figure)],
        "file": file,
    }


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    folder.mkdir()
    recorded = {"notebooks": notebook_code(), "examples": examples(), "scenes": scenes()}
    for file, rows in recorded.items():
        lines = [json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows]
        (folder / f"{file}.jsonl").write_text("".join(lines), encoding="utf-8")
