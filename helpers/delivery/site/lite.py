"""JupyterLite's own build, with the course's settings and its extension."""

import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyter_core.paths import ENV_JUPYTER_PATH, jupyter_path

from helpers.delivery import carry, converters
from helpers.delivery.course import CourseError, write_files
from helpers.delivery.language_packs import locale_of
from helpers.delivery.site import packages
from helpers.messages import _, languages, translations

HERE = Path(__file__).parent
KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL_EXTENSION, "@jupyter-widgets/jupyterlab-manager", "anywidget"]


def build(app: Path, files: dict[str, bytes], pyodide: Path | None) -> None:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    # New scripts get new addresses, whatever a browser has cached.
    scripts = sorted([*HERE.glob("extension/*"), *HERE.glob("static/*")])
    version = hashlib.sha256(b"".join(map(Path.read_bytes, scripts))).hexdigest()[:12]
    kernel = {
        "pyodideUrl": f"./course/python.js?{version}",
        "disablePyPIFallback": pyodide is not None,
        "loadPyodideOptions": {"packages": packages.AT_START},
    }
    ours = {"name": packages.COURSE, "load": f"{version}/entry.js", "extension": "./extension"}
    config = json.loads((HERE / "settings.json").read_bytes()) | {
        "litePluginSettings": {f"{KERNEL_EXTENSION}:kernel": kernel},
        "federated_extensions": [ours],
        "logitLanguages": {
            it: {"locale": locale_of(it), "translations": translations(HERE / "extension", it)}
            for it in languages()
        },
    }
    stamped = {name: carry.stamped(files[name]) for name in files if name.endswith(".ipynb")}
    run_jupyterlite(app, files | stamped, config, EXTENSIONS)
    _keep_encodings(app, files)
    _check_for_updates(app)
    shutil.copytree(HERE / "extension", app / "extensions" / packages.COURSE / version)

    course = shutil.copytree(HERE / "static", app / "course")
    if pyodide:
        shutil.copytree(pyodide, app / "pyodide", ignore=shutil.ignore_patterns("*.map", ".*"))
    python = {
        "pyodide": "../pyodide/" if pyodide else f"{PYODIDE_CDN_URL}/",
        "packages": packages.write(course, _extension(KERNEL_EXTENSION) / "static/pypi"),
        "onDemand": packages.ON_DEMAND,
    }
    (course / "python.json").write_text(json.dumps(python, indent=1), encoding="utf-8")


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
        write_files(Path(project), inputs)
        command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
        converters.run(command, Path(project), _("JupyterLite could not build the site:"))


def _extension(name: str) -> Path:
    """This environment's copy comes first, since it matches the Python package."""
    homes = [Path(home, "labextensions") for home in ENV_JUPYTER_PATH]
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


def _check_for_updates(app: Path) -> None:
    script = (HERE / "templates/revalidate.js").read_text(encoding="utf-8")
    for page in app.glob("*/index.html"):
        html = page.read_text(encoding="utf-8")
        page.write_text(html.replace("<head>", f"<head><script>{script}</script>"), "utf-8")
