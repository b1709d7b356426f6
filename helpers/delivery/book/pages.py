"""The website's reading pages: each notebook as plain HTML, with an index for the search."""

import base64
import hashlib
import json
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

from helpers.delivery import converters, notebooks
from helpers.delivery.book import figure_code
from helpers.delivery.converters import BOOK, render
from helpers.delivery.course import CourseError, prefix, write_files
from helpers.delivery.projector import steps
from helpers.live import handler
from helpers.messages import _, translations

FOLDER = "read"
PARTS = "_book"  # inside FOLDER: scripts, styles, pictures and the index

Page = dict[str, Any]  # what page.lua writes, and what _convert and the front page add


def address(notebook: str) -> str:
    """From the site's root, unquoted."""
    return f"{FOLDER}/{notebook.removesuffix('.ipynb')}.html"


def write(site: Path, editions: dict[str, dict[str, bytes]]) -> dict[str, list[Page]]:
    """Each language's pages, from its files, which are given by their paths in the site."""
    parts = site / FOLDER / PARTS
    version = _copy_scripts(parts)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(4) as pool:
        work, pending = Path(scratch), {}
        for folder in ("pictures", "sections"):
            (work / folder).mkdir()
        for language, files in editions.items():
            write_files(work / "files", files)  # so that no picture comes from a private file
            folders = sorted({PurePosixPath(name).parent for name in files})
            names = [str(f / it.file) for f in folders for it in steps.lessons(work / "files" / f)]
            pending[language] = [pool.submit(_convert, name, work, language) for name in names]
        books = {language: [page.result() for page in book] for language, book in pending.items()}
        shutil.move(work / "pictures", parts)
        index = [sys.executable, "-m", "pagefind", "--site=.", f"--output-path={parts / 'search'}"]
        converters.run(index, work / "sections", _("Pagefind could not index the pages:"))
    inline = render("site/templates/reload_if_stale.js")
    digest = base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
    common = {"books": books, "version": version, "inline": inline, "digest": digest}
    for language, book in books.items():
        common["files"] = [name for name in editions[language] if not name.endswith(".ipynb")]
        common["translations"] = translations(BOOK / "static", language)
        for page in book:
            html = render("book/templates/page.html.j2", page=page, **common)
            write_files(site, {page["address"]: html.encode()})
    return books


def _copy_scripts(parts: Path) -> str:
    """Into a folder named after their content, so that no browser uses an old copy."""
    paths = [*sorted(BOOK.glob("static/*.*")), handler.PAGE / "figure.css"]
    files = {path.name: path.read_bytes() for path in paths if path.suffix != ".po"}
    files["figure.js"] = handler.script().encode()
    loader = (BOOK.parent / "site/static/python.js").read_bytes()  # worker.js imports it
    version = hashlib.sha256(b"".join([*files.values(), loader])).hexdigest()[:12]
    write_files(parts / version, files)
    return version


def _convert(name: str, work: Path, language: str) -> Page:
    notebook = json.loads((work / "files" / name).read_bytes())
    figures = figure_code.mark_figures([notebooks.Cell(saved) for saved in notebook["cells"]])
    root = "../" * (name.count("/") + 1)
    page: Page = {"name": name, "address": address(name), "root": root, "language": language}
    options = [f"--lua-filter={BOOK / file}" for file in ("markup.lua", "page.lua")]
    options += ["--to=html", f"--variable=page:{json.dumps(page)}"]
    options.append(f"--variable=translations:{json.dumps(translations(BOOK, language))}")
    try:
        made, page["warnings"] = converters.from_notebook(name, notebook, work, *options)
        page |= json.loads(made)
    except CourseError as error:  # its page still leads to the notebook
        page |= dict.fromkeys(["opening", "body", "contents", "has_route"], "")
        page |= {"title": PurePosixPath(name).stem, "warnings": [str(error)]}
    return page | {"figures": figures, "lesson": name.removeprefix(prefix(language))}
