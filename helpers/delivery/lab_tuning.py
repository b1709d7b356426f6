"""Two changes to JupyterLab for which it has no setting."""

import contextlib
import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, DictLoader
from jupyter_server.serverapp import ServerApp
from nbformat.sign import NotebookNotary

from helpers.delivery.course import shipped
from helpers.messages import SOURCE_LANGUAGE

HARMLESS_TYPES = ("text/plain", "image/png", "image/jpeg")
# Beside the file browser, a figure needs a window of about 1,000 pixels.
HIDE_FILE_BROWSER = """<script>
(async () => {
  if (innerWidth >= 1000) return;
  while (!window.jupyterapp) await new Promise((resume) => setTimeout(resume, 50));
  await jupyterapp.restored;
  jupyterapp.shell.collapseLeft();
})();
</script>"""


def tune(server: ServerApp) -> None:
    server.contents_manager.notary = CourseNotary(parent=server.contents_manager)
    with contextlib.suppress(Exception):  # private to JupyterLab, and only a nicety
        templates = server.web_app.settings["lab_jinja2_env"]
        page = templates.loader.get_source(templates, "index.html")[0]
        page = page.replace("</body>", f"{HIDE_FILE_BROWSER}</body>")
        templates.loader = ChoiceLoader([DictLoader({"index.html": page}), templates.loader])


class CourseNotary(NotebookNotary):
    """Trusts outputs that came with the course, or that cannot run code.

    Jupyter signs a notebook on saving only if the reader made every output in it, and shows no
    widgets in an unsigned one. So a half-run lesson would lose its live figures at a reload.
    """

    def check_cells(self, nb: Any) -> bool:
        for cell in nb.cells:
            untrusted = cell.cell_type == "code" and not cell.metadata.get("trusted")
            if untrusted and set(_active_content(cell)) <= _shipped_content():
                cell.metadata["trusted"] = True
        return super().check_cells(nb)


def _active_content(cell: Any) -> Iterator[tuple[str, str]]:
    """The type and text of each output that could run code."""
    for output in cell.get("outputs", []):
        for kind, content in output.get("data", {}).items():
            if kind not in HARMLESS_TYPES:
                is_text = kind.startswith("text/")  # on disk, a list of lines
                yield kind, "".join(content) if is_text else json.dumps(content)


@cache
def _shipped_content() -> set[tuple[str, str]]:
    paths = shipped(SOURCE_LANGUAGE).rglob("[0-9][0-9]_*.ipynb")  # translations are in subfolders
    cells = (cell for path in paths for cell in json.loads(path.read_bytes())["cells"])
    return {content for cell in cells for content in _active_content(cell)}
