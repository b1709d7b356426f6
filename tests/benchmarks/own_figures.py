"""Kernel time per frame of the manual's `live.interact` examples, against another checkout.

    python -m tests.benchmarks.own_figures OTHER_CHECKOUT

The two run the same cells in a process each, and take turns, so that load affects both alike.
"""

import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = {"ax.plot": 0, "ROC curve": 1}
FRAMES = 60


def serve_frames():
    """For each example's number on standard input: move its slider, and print the time taken."""
    from helpers.live.export import encode

    page = (ROOT / "notes/manual/own_figures.md").read_text(encoding="utf-8")
    sessions = []
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL)[: len(EXAMPLES)]:
        *lines, last = code.splitlines()
        exec("\n".join(lines), names := {})
        sessions.append(eval(last, names)._session)
    for frame, line in enumerate(sys.stdin):
        session, start = sessions[int(line)], time.process_time()
        with session.changing():
            session.set(0, frame % 40)
        encode(session.paint(session.width), "jpeg", quality=80)
        print(1000 * (time.process_time() - start), flush=True)


def main(other):
    workers = [
        subprocess.Popen(
            [sys.executable, __file__],
            env=os.environ | {"PYTHONPATH": str(checkout), "MPLBACKEND": "agg"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for checkout in (ROOT, other)
    ]

    def frame_time(worker, example):
        print(example, file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    print("| Example | Here, ms | Other, ms | Ratio |\n|---|---|---|---|")
    for name, example in EXAMPLES.items():
        rounds = [[frame_time(worker, example) for worker in workers] for _frame in range(FRAMES)]
        here, there = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {here:.1f} | {there:.1f} | {here / there:.2f} |")
    for worker in workers:
        worker.communicate()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if sys.argv[1:] else serve_frames()
