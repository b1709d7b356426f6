"""Ends a worker together with whatever its notebook started."""

import os
import signal
import sys
from contextlib import suppress

import psutil


def kill_tree(pid: int) -> None:
    """Kill a running process and its descendants. It may be this process."""
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for child in root.children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
        kill_group(pid)
        root.kill()


def kill_group(leader: int) -> None:
    """This reaches orphans too, as after a crash. Windows has no such call."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
