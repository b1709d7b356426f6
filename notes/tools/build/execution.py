"""Runs a notebook, and keeps of its outputs what reads well without a kernel."""

import base64
import io
import os
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from PIL import Image

from helpers.media_types import WIDGET_VIEW

from .notes import METADATA


def run(notebook: Any, root: Path) -> Any:
    # With no folders to search, "python3" is this environment's own kernel.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, manager, record_timing=False, store_widget_state=False)
        client.coalesce_streams = True
        # The checkout's own code, even if another copy of the course is installed.
        client.execute(cwd=folder, env=os.environ | {"PYTHONPATH": str(root)}, cleanup_kc=True)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [o for o in cell.outputs if WIDGET_VIEW not in o.get("data", {})]
            for output in cell.outputs:
                if "image/png" in output.get("data", {}):
                    output.data["image/png"] = _reduce_colours(output.data["image/png"])
    return notebook


def _reduce_colours(png: str) -> str:
    """Reduce a base64 PNG to 256 colours, which cuts its size to a third."""
    file = io.BytesIO()
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=50).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()
