"""Reads what the lessons' notes hold, without running them."""

import ast
import linecache
import re
from functools import cache
from pathlib import Path

import numpy as np
from helpers.notes.tools.build.tasks import fill_in_starters

from helpers import models

NOTES = Path(__file__).parents[2] / "notes"


def notes_of(number):
    """The lesson's note in every language."""
    return sorted(NOTES.glob(f"lesson{number:02d}/*.md"))


@cache
def cells(note):
    found = re.findall(r"^```python.*?\n(.*?)^```", note.read_text(encoding="utf-8"), re.M | re.S)
    return [fill_in_starters(cell, note) for cell in found]


def define(source, name):
    """The function as a notebook cell would define it, with a source that `inspect` can read."""
    file, names = f"<cell {hash(source)}>", {"np": np, "models": models}
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return names[name]


def function_in(note, name):
    (cell,) = (cell for cell in cells(note) if re.search(rf"^def {name}\(", cell, re.M))
    (node,) = (node for node in ast.parse(cell).body if getattr(node, "name", "") == name)
    return define(ast.get_source_segment(cell, node), name)
