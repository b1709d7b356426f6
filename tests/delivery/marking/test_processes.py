"""Statements that hang, a marker that is suspended or stopped, and what notebooks start."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from helpers.delivery.marking import batch
from tests.delivery.marking.classes import CHECK, RIGHT, SET_UP, marks, notebook, table, write

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")]


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def starts_children(record):
    """A cell that starts an orphan, and a child in another session. It records all three ids."""
    return (
        "import os, subprocess\n"
        "child = subprocess.Popen(['sleep', '100'], start_new_session=True)\n"
        f"os.system(f'sleep 100 & echo $! {{child.pid}} {{os.getpid()}} > \"{record}\"')"
    )


def wait_until_all_end(record):
    pids = list(map(int, record.read_text().split()))
    assert len(pids) == 3
    wait_for(lambda: all(map(has_ended, pids)))


def test_a_hang_costs_one_statement_and_a_suspension_nothing(tmp_path):
    flag, record = tmp_path / "suspended", tmp_path / "pids"
    suspends_once = (
        "import os, subprocess\n"
        "def best_threshold(miss, alarm):\n"
        f"    if not os.path.exists({str(flag)!r}):\n"
        f"        open({str(flag)!r}, 'w').close()\n"
        "        subprocess.run('kill -STOP $PPID; sleep 5; kill -CONT $PPID', shell=True)\n"
        "    return alarm / (alarm + miss)\n"
    )
    files = {
        "loop.ipynb": notebook(SET_UP, RIGHT + "while True: pass\n" + CHECK),
        "suspended.ipynb": notebook(SET_UP, suspends_once + CHECK, starts_children(record)),
    }
    list(batch.mark(write(tmp_path / "in", files), tmp_path, None, 4))
    assert marks(tmp_path) == {name: {"best_threshold": "1"} for name in ("loop", "suspended")}
    loop, suspended = (row["marking note"] for row in table(tmp_path / "marks.csv"))
    assert "`while True: pass` crashed Python, or ran for more than 4 seconds" in loop
    assert flag.exists() and not suspended
    wait_until_all_end(record)


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_the_command_and_ctrl_c_keeps_the_marks(tmp_path, name):
    record = tmp_path / "pids"
    files = {
        "a.ipynb": notebook(SET_UP, RIGHT + CHECK),
        "b.ipynb": notebook(SET_UP, starts_children(record), "import time; time.sleep(600)"),
    }
    options = ["mark", write(tmp_path / "in", files), "--out", tmp_path, "--seconds", "600"]
    with subprocess.Popen(
        [sys.executable, "-m", "helpers", *options],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # a background job has none
    ) as command:
        try:
            assert command.stdout.readline().startswith(b"[1/2] a.ipynb")
            wait_for(lambda: record.exists() and record.read_text())
            command.send_signal(signal.Signals[name])
            command.wait(30)
        finally:
            command.kill()
    wait_until_all_end(record)
    if name == "SIGINT":
        assert marks(tmp_path) == {"a": {"best_threshold": "1"}, "b": {}}
        _a, b = table(tmp_path / "grades.csv")
        assert b["total"] == "" and "stopped" in b["note"]
