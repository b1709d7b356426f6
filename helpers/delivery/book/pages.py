"""The website's reading pages: each notebook as plain HTML, with an index for the search."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from helpers.delivery import notebooks
from helpers.delivery.book import converters, figure_code, words
from helpers.delivery.book.converters import HERE
from helpers.delivery.course import CourseError, write_files
from helpers.delivery.projector import steps
from helpers.delivery.site.lite import prefix
from helpers.live import handler
from helpers.messages import _

FOLDER = "read"
PARTS = "_book"  # inside FOLDER: scripts, styles, pictures and the index

Page = dict[str, Any]  # what page.lua writes, and what _convert adds


def address(notebook: str) -> str:
    """From the site's root, unquoted."""
    return f"{FOLDER}/{notebook.removesuffix('.ipynb')}.html"


def write(site: Path, editions: dict[str, dict[str, bytes]]) -> dict[str, Page]:
    """Each language's files are given by their paths in the site, as are the pages returned."""
    parts = site / FOLDER / PARTS
    version = _copy_scripts(parts)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(4) as pool:
        work, books = Path(scratch), {}
        for folder in ("pictures", "sections"):
            (work / folder).mkdir()
        for language, files in editions.items():
            write_files(work / "files", files)  # so that no picture comes from a private file
            folders = sorted({PurePosixPath(name).parent for name in files})
            names = [str(f / it.file) for f in folders for it in steps.lessons(work / "files" / f)]
            settings = {"language": language, "words": words.of_page(language)}
            books[language] = [pool.submit(_convert, name, work, settings) for name in names]
        pages = {language: [page.result() for page in book] for language, book in books.items()}
        shutil.move(work / "pictures", parts)
        _index(work / "sections", parts / "search")
    loader = FileSystemLoader([HERE / "templates", HERE.parent / "site/templates"])
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    inline = templates.get_template("reload_if_stale.js").render()
    digest = base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
    common = {"books": pages, "version": version, "inline": inline, "digest": digest}
    for language, book in pages.items():
        tables = [name for name in editions[language] if not name.endswith(".ipynb")]
        for page in book:
            html = templates.get_template("page.html.j2").render(common, page=page, files=tables)
            (site / page["address"]).parent.mkdir(parents=True, exist_ok=True)
            (site / page["address"]).write_text(html, encoding="utf-8")
    return {page["name"]: page for book in pages.values() for page in book}


def _copy_scripts(parts: Path) -> str:
    """Into a folder named after their content, so that no browser uses an old copy."""
    files = {path.name: path.read_bytes() for path in sorted(HERE.glob("static/*.*"))}
    files["figure.js"] = handler.script().encode()
    files["figure.css"] = (handler.PAGE / "figure.css").read_bytes()
    loader = (HERE.parent / "site/static/python.js").read_bytes()  # worker.js imports it
    version = hashlib.sha256(b"".join([*files.values(), loader])).hexdigest()[:12]
    write_files(parts / version, files)
    return version


def _convert(name: str, work: Path, settings: dict[str, Any]) -> Page:
    notebook = json.loads((work / "files" / name).read_bytes())
    cells = [notebooks.cell(saved) for saved in notebook["cells"]]
    figures: list[dict[str, Any]] = []
    for index, cell in enumerate(cells):
        for position, still in enumerate(figure_code.stills(cell)):
            sources = figure_code.needed(cell, cells[:index])
            # pandoc makes a picture's metadata its attributes.
            about = still.setdefault("metadata", {}).setdefault("image/png", {})
            about["figure"] = f"figure-{len(figures)}" if sources else "still"
            figures.append({"sources": sources, "position": position})
    page = settings | {
        "name": name,
        "address": address(name),
        "root": "../" * (name.count("/") + 1),
    }
    page["missing"] = _("This picture is not among the course's files, and was left out:")
    options = [f"--lua-filter={HERE / file}" for file in ("notebook.lua", "markup.lua", "page.lua")]
    options += [*converters.NOTEBOOK, "--to=html", f"--variable=page:{json.dumps(page)}"]
    try:
        source = converters.source_of(notebook)
        made, warnings = converters.pandoc(source, *options, name=name, folder=work)
    except CourseError as error:  # its page still leads to the notebook
        made, warnings = "{}", [str(error)]
    page |= {
        "title": PurePosixPath(name).stem,
        "opening": "",
        "body": "",
        "contents": [],
        "has_route": False,
    }
    page["lesson"] = name.removeprefix(prefix(page["language"]))
    return page | json.loads(made) | {"figures": figures, "warnings": warnings}


def _index(sections: Path, out: Path) -> None:
    command = [sys.executable, "-m", "pagefind", f"--site={sections}", f"--output-path={out}"]
    done = subprocess.run(command, cwd=sections, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise CourseError(_("Pagefind could not index the pages:") + f"\n{done.stderr[-3000:]}")
