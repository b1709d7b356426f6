"""The data sets that come with the course. In each file the target is the last column."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from helpers.datasets.table import Table
from helpers.messages import _, current_language

FILES = Path(__file__).parent / "files"
TARGET_TYPES = {
    "challenger": int,
    "digits": int,
    "galton": float,
    "iris": str,
    "longley": float,
    "penguins": str,
}


def load(
    name: str, *, features: Sequence[str] | None = None, classes: Sequence[object] | None = None
) -> Table:
    """A shipped data set, cut down to the named feature columns and classes if any are given."""
    _require([name], list(TARGET_TYPES))
    with (FILES / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        (*columns, target), *rows = csv.reader(file)
    cells = np.array(rows)
    X = cells[:, :-1].astype(float)
    y: np.ndarray = cells[:, -1].astype(TARGET_TYPES[name])
    chosen = columns if features is None else _require(features, columns)
    keep = slice(None) if classes is None else np.isin(y, _require(classes, np.unique(y).tolist()))
    return Table(X[keep][:, [columns.index(c) for c in chosen]], y[keep], tuple(chosen), target)


def path_of(name: str) -> Path:
    """The CSV file of a shipped data set, in the notebook's language if it is translated."""
    _require([name], sorted(path.stem for path in FILES.glob("*.csv")))
    translated = FILES / current_language() / f"{name}.csv"
    return translated if translated.exists() else FILES / f"{name}.csv"


def _require(wanted: Sequence, available: list) -> list:
    names = [wanted] if isinstance(wanted, str) else list(wanted)
    for name in names:
        if name not in available:
            text = _("There is no {name!r}. Choose from: {choices}.")
            raise ValueError(text.format(name=name, choices=", ".join(map(str, available))))
    return names
