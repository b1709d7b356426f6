"""JupyterLite's own build, with the course's settings and its two scripts."""

import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from jupyter_core.paths import ENV_JUPYTER_PATH, jupyter_path

from helpers.delivery.course import CourseError
from helpers.delivery.site import packages
from helpers.messages import SOURCE_LANGUAGE, _, languages, speaking

STATIC = Path(__file__).parent / "static"
KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL_EXTENSION, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
    "@jupyter-notebook/notebook-extension:scroll-output": {"autoScrollOutputs": False},
}


def prefix(language: str) -> str:
    """Where a language's files are, as in lessons/."""
    return "" if language == SOURCE_LANGUAGE else f"{language}/"


def build(app: Path, files: dict[str, bytes], pyodide: Path | None) -> None:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    kernel = {
        "pyodideUrl": "./course/python.js",
        "disablePyPIFallback": pyodide is not None,
        "loadPyodideOptions": {"packages": packages.AT_START},
    }
    config = {
        "appName": "Logit Lessons",
        "appUrl": "./tree",
        "exposeAppInBrowser": True,
        "showLoadingIndicator": True,
        # It would change the address to a folder's, which a static host does not have.
        "disabledExtensions": ["@jupyter-notebook/application-extension:tree-updater"],
        "settingsOverrides": SETTINGS,
        "litePluginSettings": {f"{KERNEL_EXTENSION}:kernel": kernel},
    }
    run_jupyterlite(app, files, config, EXTENSIONS)
    _keep_encodings(app, files)

    ours = app / "course"
    shutil.copytree(STATIC, ours)
    if pyodide:
        shutil.copytree(pyodide, app / "pyodide", ignore=shutil.ignore_patterns("*.map", ".*"))
    python = {
        "pyodide": "../pyodide/" if pyodide else f"{PYODIDE_CDN_URL}/",
        "packages": packages.write(ours, _extension(KERNEL_EXTENSION) / "static/pypi"),
        "onDemand": packages.ON_DEMAND,
    }
    (ours / "python.json").write_text(json.dumps(python, indent=1), encoding="utf-8")
    for view in ("notebooks", "tree"):
        _add_bar(app / view / "index.html")


def run_jupyterlite(
    app: Path, files: dict[str, bytes], config: dict[str, Any], extensions: list[str]
) -> None:
    bytes_types = {
        name: {"name": name, "extensions": [suffix], "mimeTypes": [kind], "fileFormat": "base64"}
        for name, suffix, kind in [("csv", ".csv", "text/csv"), ("plain", ".txt", "text/plain")]
    }
    options = {
        "output_dir": str(app.resolve()),
        "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(_extension(name)) for name in extensions],
        "ignore_contents": ["^$"],  # by default, names such as Untitled.ipynb are left out
        "extra_file_types": bytes_types,
    }
    inputs = {f"files/{name}": content for name, content in files.items()} | {
        "jupyter_lite_config.json": json.dumps({"LiteBuildConfig": options}).encode(),
        "jupyter-lite.json": json.dumps({"jupyter-config-data": config}).encode(),
    }
    with tempfile.TemporaryDirectory() as project:
        for name, content in inputs.items():
            Path(project, name).parent.mkdir(parents=True, exist_ok=True)
            Path(project, name).write_bytes(content)
        command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise CourseError(_("JupyterLite could not build the site:") + f"\n{done.stderr[-3000:]}")


def _extension(name: str) -> Path:
    """This environment's copy comes first, since it matches the Python package."""
    homes = [*(Path(home, "labextensions") for home in ENV_JUPYTER_PATH)]
    for home in [*homes, *map(Path, jupyter_path("labextensions"))]:
        if (home / name / "package.json").is_file():
            return home / name
    raise CourseError(_("The JupyterLab extension {name} is not installed.").format(name=name))


def _keep_encodings(app: Path, files: dict[str, bytes]) -> None:
    """JupyterLite reads whatever it lists as text as UTF-8, which would garble a table in GBK."""
    for index in (app / "api/contents").rglob("all.json"):
        listing = json.loads(index.read_bytes())
        for entry in listing["content"]:
            content = files.get(entry["path"], b"")
            if content.decode(errors="replace").encode() != content:
                entry["mimetype"] = "application/octet-stream"
        index.write_text(json.dumps(listing), encoding="utf-8")


def _add_bar(page: Path) -> None:
    words = json.dumps({language: _words(language) for language in languages()})
    tags = (
        f'<script id="logit-words" type="application/json">{words}</script>'
        '<link rel="stylesheet" href="../course/bar.css"><script src="../course/bar.js"></script>'
    )
    html = page.read_text(encoding="utf-8")
    page.write_text(html.replace("</body>", f"{tags}</body>"), encoding="utf-8")


def _words(language: str) -> dict[str, str]:
    packs = sorted(entry_points(group="jupyterlab.languagepack").names)  # such as zh_CN
    with speaking(language):
        return {
            "locale": next((pack for pack in packs if pack.partition("_")[0] == language), ""),
            "lessons": _("All lessons"),
            "files": _("My files"),
            "download": _("Download"),
            "fresh": _("Fresh copy"),
            "loading": _("Loading Python. You can read meanwhile."),
            "ready": _("Python is ready. Choose Run > Run All Cells."),
            "fetching": _("Loading {name}…"),
            "failed": _("Python could not be loaded. Check your connection, and reload the page."),
            "unreachable": _(
                "A package could not be loaded. Check your connection, and try again."
            ),
            "updated": _("This lesson has a new version. Press “Fresh copy” to get it."),
            "confirm": _("Open a fresh copy of this lesson? Your work is kept in My files, as:"),
            "mine": _("my work"),
        }
