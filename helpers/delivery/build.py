"""notes/ → lessons/: convert a note, run it, and keep what reads well without a kernel."""

import base64
import functools
import hashlib
import io
import re
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from PIL import Image

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# A link to a heading that browsers percent-encode, such as any Chinese one.
ENCODED_LINK = re.compile(r"\((\w+)\.ipynb#([^)]*(?:%|[^ -~])[^)]*)\)")


def notes(root: Path) -> list[Path]:
    """Every lesson's note, in every language."""
    found = (root / "notes").rglob("[0-9][0-9]_*.md")
    return sorted(note for note in found if ".ipynb_checkpoints" not in note.parts)


def notebook_path(root: Path, note: Path) -> Path:
    return root / "lessons" / note.relative_to(root / "notes").with_suffix(".ipynb")


def convert(note: Path) -> Any:
    """The note as a notebook that has not run."""
    read = functools.cache(_read)  # the review links to each lesson several times

    def link_to_cell(link: re.Match[str]) -> str:
        """JupyterLab cannot find a percent-encoded heading, so link to the cell that holds it."""
        target, heading = note.with_stem(link[1]), unquote(link[2])
        for cell in read(target).cells if target.exists() else []:
            if heading in re.findall(r"^#+-(.+)$", cell.source.replace(" ", "-"), re.MULTILINE):
                return f"({target.stem}.ipynb#cell-id={cell.id})"
        return link[0]

    notebook = _read(note)
    for cell in notebook.cells:
        cell.source = ENCODED_LINK.sub(link_to_cell, cell.source)
    return notebook


def _read(note: Path) -> Any:
    """A cell keeps its id while it keeps its text."""
    import jupytext

    notebook = jupytext.reads(note.read_text(encoding="utf-8"), fmt="md:markdown")
    notebook.metadata = nbformat.from_dict(METADATA)
    seen: list[str] = []
    for cell in notebook.cells:
        # The count of earlier copies keeps the ids of identical cells distinct.
        key = f"{seen.count(cell.source)} {cell.source}"
        seen.append(cell.source)
        cell.id = hashlib.sha256(key.encode()).hexdigest()[:12]
        cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k == "tags"})
    return notebook


def is_fresh(root: Path, note: Path) -> bool:
    def outline(notebook: Any) -> list[tuple]:
        return [(c.cell_type, c.source, c.metadata.get("tags")) for c in notebook.cells]

    path = notebook_path(root, note)
    return path.exists() and outline(nbformat.read(path, 4)) == outline(convert(note))


def build(root: Path, note: Path) -> Path:
    """Run the note and write its notebook. If a cell fails, the old notebook stays."""
    path = notebook_path(root, note)
    text = nbformat.writes(_run(convert(note))) + "\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    return path


def _run(notebook: Any) -> Any:
    # With no folders to search, "python3" is this environment's own kernel.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, manager, record_timing=False, store_widget_state=False)
        client.coalesce_streams = True
        client.execute(cwd=folder, cleanup_kc=True)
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
