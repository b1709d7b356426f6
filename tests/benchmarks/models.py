"""Speed and memory of the models, as ratios within one run: python -m tests.benchmarks.models"""

import time
import tracemalloc
from functools import partial

import numpy as np
import statsmodels.api as sm
from threadpoolctl import threadpool_limits

from helpers import datasets, models

ROWS, COLUMNS, REPEATS = 10_000, 20, 15
FITS = ["fit_logistic", "fit_softmax", "fit_linear", "fit_lda", "fit_qda", "fit_naive_bayes"]


def overlapping(rows):
    rng = np.random.default_rng(0)
    w = rng.normal(size=COLUMNS) / 2
    X = rng.normal(size=(rows, COLUMNS))
    return X, (rng.random(rows) < models.sigmoid(X @ w + 0.3)).astype(int)


def seconds(*jobs, repeats=REPEATS):
    """Each job's median processor time. They take turns, so that all meet the same noise."""
    times = np.empty((1 + repeats, len(jobs)))
    for turn, job in np.ndindex(times.shape):
        start = time.process_time()
        jobs[job]()
        times[turn, job] = time.process_time() - start
    return np.median(times[1:], axis=0)


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def against_statsmodels():
    X, y = overlapping(ROWS)
    reference = sm.Logit(y, sm.add_constant(X, prepend=False))  # its set-up is not timed
    fit = models.fit_logistic(X, y)
    np.testing.assert_allclose(np.append(fit.w, fit.b), reference.fit(disp=0).params, rtol=1e-6)
    ours, theirs = seconds(
        lambda: models.fit_logistic(X, y).separation, lambda: reference.fit(disp=0)
    )
    print(f"{ROWS:,} x {COLUMNS}, one thread")
    print(f"  fit_logistic with its verdict  {1000 * ours:6.1f} ms")
    print(f"  statsmodels Logit.fit          {1000 * theirs:6.1f} ms")
    print(f"  ratio                          {ours / theirs:6.2f}")


def ten_times_the_rows():
    small, large = overlapping(ROWS), overlapping(10 * ROWS)
    print(f"{10 * ROWS:,} rows against {ROWS:,}")
    for name in FITS:
        jobs = [partial(getattr(models, name), *data) for data in (small, large)]
        short, long = seconds(*jobs, repeats=7)
        little, much = map(peak_bytes, jobs)
        print(
            f"  {name:16} time x {long / short:4.1f} ({1000 * long:4.0f} ms)"
            f"   memory x {much / little:4.1f} ({much / 1e6:3.0f} MB)"
        )


def digits():
    table = datasets.load("digits")
    (taken,) = seconds(lambda: models.fit_softmax(table.X, table.y, l2=1), repeats=3)
    print(f"fit_softmax on the digits with l2=1: {1000 * taken:.0f} ms")


if __name__ == "__main__":
    with threadpool_limits(1):
        against_statsmodels()
        ten_times_the_rows()
        digits()
