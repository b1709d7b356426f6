"""The Python packages that the browser needs and Pyodide lacks, as entries for its lock file.

They are packed from this environment. So a build needs no network, and each widget library has the
same version as its JavaScript.
"""

import hashlib
import io
import json
import re
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from helpers import notes
from helpers.delivery import course
from helpers.delivery.course import CourseError
from helpers.messages import _

COURSE = "logit-lessons"
INSTALLED = ["anywidget", "chardet", "comm", "ipywidgets", "polib", "psygnal"]
NEEDS = {  # in the browser
    COURSE: ["anywidget", "contourpy", "matplotlib", "numpy", "pillow", "polib"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipywidgets": ["comm", "ipython"],
}
KERNEL = ["piplite", "ipykernel", "pyodide-kernel"]  # their wheels come with JupyterLite
# Named to JupyterLite, which otherwise installs its own one at a time, after Python has started.
AT_START = ["micropip", "ipython", "jedi", "comm", *KERNEL, COURSE]
# Fetched when first imported, even inside a function.
ON_DEMAND = ["chardet", "pandas", "python-calamine", "scikit-learn", "scipy"]

# Compiled modules are only speed-ups, and have their Python source beside them.
UNUSED = re.compile(r"\.(so|pyd|pyc|pyi|map)$|(^|/)(\.\.|tests|nbextension)/|\.data/")
LICENCE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)
NOT_RUN = re.compile(r"^(delivery|shipped_lessons|__main__)|\.(pyc|md|translated_from)$")
CARRYING = re.compile(r"delivery/((__init__|answers|carry|notebooks)\.py|\w+\.po)")
WHEEL = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write(folder: Path, kernel_wheels: Path) -> dict[str, dict[str, Any]]:
    """Write the wheels, and return their entries. File names are relative to the folder."""
    wheels = {COURSE: pack(COURSE, _course_files())}
    wheels |= {name: pack(name, installed_files(name)) for name in INSTALLED}
    for name in KERNEL:
        (found,) = kernel_wheels.glob(f"{name.replace('-', '_')}-*.whl")
        wheels[name] = found.name, found.read_bytes()
    entries = {}
    for name, (file, wheel) in wheels.items():
        sha256 = hashlib.sha256(wheel).hexdigest()
        path = f"{sha256[:12]}/{file}"  # a new address for new content, whatever is cached
        course.write_files(folder, {path: wheel})
        entries[name] = {
            "name": name,
            "version": file.split("-")[1],
            "file_name": path,
            "sha256": sha256,
            "imports": ["helpers" if name == COURSE else name.replace("-", "_")],
            "depends": NEEDS.get(name, []),
            "install_dir": "site",
            "package_type": "package",
        }
    return entries


def _course_files() -> dict[str, bytes]:
    """The package as a wheel has it, without the command and the notebooks."""
    paths = {p.relative_to(course.PACKAGE).as_posix(): p for p in course.PACKAGE.rglob("[!.]*")}
    for path in [*notes.FOLDER.glob("lesson[0-9][0-9]/**/[!.]*"), *notes.FOLDER.glob("shared/*")]:
        paths[f"shipped_notes/{path.relative_to(notes.FOLDER).as_posix()}"] = path
    return {
        f"helpers/{name}": path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and (CARRYING.fullmatch(name) or not NOT_RUN.search(name))
    }


def installed_files(name: str) -> dict[str, bytes]:
    return {
        path.as_posix(): path.read_binary()
        for path in metadata.files(name) or []
        if not UNUSED.search(path.as_posix())
        and (not path.parts[0].endswith(".dist-info") or LICENCE.search(path.as_posix()))
    }


def pack(name: str, files: dict[str, bytes]) -> tuple[str, bytes]:
    """A pure-Python wheel's name and content. The same files always give the same bytes."""
    version = metadata.version(name)
    stem = f"{name.replace('-', '_')}-{version}"
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": WHEEL,
    }
    files = files | {f"{stem}.dist-info/{file}": text.encode() for file, text in about.items()}
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{file},,\n" for file in sorted([*files, record])).encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for file in sorted(files):
            archive.writestr(zipfile.ZipInfo(file), files[file], zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", wheel.getvalue()


def find_distribution(path: Path) -> Path:
    """The folder with Pyodide's files: this one, or the `pyodide` that its archive unpacks to."""
    course.require_folder(path)
    for folder in (path, path / "pyodide"):
        if (folder / "pyodide.mjs").is_file() and (folder / "pyodide-lock.json").is_file():
            return folder
    text = _("{folder} is not a Pyodide distribution: it needs pyodide.mjs and pyodide-lock.json.")
    raise CourseError(text.format(folder=path))


def absent_from(distribution: Path) -> list[str]:
    """The on-demand packages that it lacks. One that every lesson needs is an error."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

    try:
        lock = json.loads((distribution / "pyodide-lock.json").read_bytes())
        fits = lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}.")
        listed = lock["packages"].items()
        present = {name for name, entry in listed if (distribution / entry["file_name"]).is_file()}
    except (ValueError, LookupError, TypeError, AttributeError):
        fits, present = False, set()
    present |= {COURSE, *INSTALLED, *KERNEL}
    needed = set(AT_START).union(*NEEDS.values())
    if not (fits and needed <= present):
        text = _(
            "The Pyodide in {folder} is of another version, or lacks its packages. "
            "Use the full distribution of Pyodide {version}."
        )
        raise CourseError(text.format(folder=distribution, version=PYODIDE_VERSION))
    return [name for name in ON_DEMAND if name not in present]
