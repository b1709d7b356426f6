"""What ten times the rows cost the table reader: python -m tests.benchmarks.reader."""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import datasets

FEATURES = 10


def frame(rows):
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(50, 20, (rows, FEATURES)).round(4)).add_prefix("x")
    return numbers.assign(kind=rng.choice(["réussi", "échoué"], rows))


def as_csv(rows, folder, **options):
    frame(rows).to_csv(path := folder / f"{rows}.csv", index=False, **options)
    return path


def as_european_csv(rows, folder):
    return as_csv(rows, folder, sep=";", decimal=",", encoding="cp1252")


def as_workbook(rows, folder):
    frame(rows).to_excel(path := folder / f"{rows}.xlsx", index=False)
    return path


def seconds(source):
    start = time.process_time()
    datasets.read_table(source, target="kind")
    return time.process_time() - start


def peak_megabytes(source):
    """Of Python and numpy. The workbook library's own memory is not seen."""
    tracemalloc.start()
    datasets.read_table(source, target="kind")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    kinds = [
        ("CSV", 5000, as_csv),
        ("CSV, decimal commas", 5000, as_european_csv),
        ("xlsx", 2000, as_workbook),
        ("DataFrame", 20_000, lambda rows, _folder: frame(rows)),
    ]
    print(f"{FEATURES} features and a label.")
    for name, rows, make in kinds:
        with tempfile.TemporaryDirectory() as folder:
            pair = [make(count, Path(folder)) for count in (rows, 10 * rows)]
            small, large = np.min([[seconds(source) for source in pair] for _run in range(3)], 0)
            little, much = map(peak_megabytes, pair)
        print(
            f"{name:20} {rows:6} to {10 * rows:6} rows:"
            f"  time {large / small:4.1f} times ({large:.2f} s),"
            f"  memory {much / little:4.1f} times ({much:.0f} MB)"
        )


if __name__ == "__main__":
    main()
