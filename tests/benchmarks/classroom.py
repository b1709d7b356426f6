"""Thirty kernels with lesson 2 open, to size a server: python -m tests.benchmarks.classroom."""

import contextlib
import json
import os
import tempfile
from statistics import mean

import psutil
from helpers.notes.tools.build.execution import WIDGET_VIEW
from helpers.notes.tools.build.notes import Note
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from tests.browser import lab

STUDENTS = 30
MOVE = [{"type": "step"}, {"type": "set", "control": 0, "position": 1}]


def open_lesson(client):
    """Run All, then move each figure as a page at double density would. Returns frame sizes."""
    figures, sizes = [], {False: [], True: []}

    def note_figure(message):
        if view := message["content"].get("data", {}).get(WIDGET_VIEW):
            figures.append(view["model_id"])

    for cell in Note(lab.ROOT, 2).convert().cells:
        if cell.cell_type == "code":
            reply = client.execute_interactive(cell.source, output_hook=note_figure, timeout=120)
            assert reply["content"]["status"] == "ok"
    for figure in figures:
        for events, width in [(MOVE, 880)] * 10 + [([], 1760)]:
            request = {"view": "", "events": events, "width": width}
            content = {"comm_id": figure, "data": {"method": "custom", "content": request}}
            client.shell_channel.send(client.session.msg("comm_msg", content))
            while (message := client.get_iopub_msg(timeout=60))["msg_type"] != "comm_msg":
                pass
            size = len(json.dumps(message["content"])) + len(message["buffers"][0])
            sizes[not events].append(size)
    return sizes


def megabytes(processes, kind):
    return mean(getattr(process.memory_full_info(), kind) for process in processes) / 1e6


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the manual's hub configuration
    with contextlib.ExitStack() as stack:
        folder, kernels = stack.enter_context(tempfile.TemporaryDirectory()), []
        stack.enter_context(lab.jupyterlab(folder))
        (server,) = psutil.Process().children()
        for _student in range(STUDENTS):
            manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
            manager.start_kernel(cwd=folder, extra_arguments=["--log-level=ERROR"])
            stack.callback(manager.shutdown_kernel, now=True)
            client = manager.client()
            client.start_channels()
            stack.callback(client.stop_channels)
            client.wait_for_ready(60)
            sizes = open_lesson(client)
            kernels.append(psutil.Process(manager.provisioner.pid))
        print(f"{STUDENTS} kernels")
        print(f"a kernel, its share of shared memory included: {megabytes(kernels, 'pss'):.0f} MB")
        print(f"a kernel, all shared memory counted again: {megabytes(kernels, 'rss'):.0f} MB")
        print(f"a student's own Jupyter server on a hub: {megabytes([server], 'pss'):.0f} MB")
        print(f"a frame in motion: {mean(sizes[False]) / 1e3:.0f} kB")
        print(f"a sharp frame at double density: {mean(sizes[True]) / 1e3:.0f} kB")


if __name__ == "__main__":
    main()
