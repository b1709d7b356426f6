"""Recognise a column that names or numbers the rows, and so measures nothing."""

import re

import numpy as np

from helpers.datasets import numerals
from helpers.datasets.columns import Column

_ID = re.compile(r"(?i:(^|[\W_])id($|[\W_]))|[a-z一-鿿]I[Dd]$|[编学序工考账]号")
# These also end the names of measurements, so they count only if no value repeats.
_MAYBE_ID = re.compile(r"(^|[\W_])(no|nr|number|code)\.?$|^(index|key)$|[#号]$", re.IGNORECASE)
# Time goes up by 1 a row too.
_TIME = re.compile(r"\b(year|month|week|day|hour|time|age)s?\b|年|月份|天数|时间", re.IGNORECASE)


def is_identifier(column: Column) -> bool:
    if column.is_category:
        counts = column.label_counts
        return bool(_ID.search(column.name)) or len(counts) > max(4, 0.9 * counts.total())
    cells = column.cells[~column.missing()].tolist()
    numbers = np.array(numerals.values(cells, "."), float)
    numbers = numbers[np.isfinite(numbers)]
    if 2 * len(numbers) <= len(cells) or np.any(numbers % 1):
        return False
    if _ID.search(column.name):
        return True
    if len(numbers) < 5 or len(np.unique(numbers)) < len(numbers):
        return False
    if _MAYBE_ID.search(column.name):
        return True
    # A row counter may have lost a few rows or, if it is long enough to tell, been shuffled.
    steps = np.diff(np.sort(numbers) if len(numbers) >= 20 else numbers)
    is_counter = len(numbers) >= 8 and np.mean(steps == 1) >= 0.9
    return bool(is_counter) and not _TIME.search(column.name.replace("_", " "))
