"""`logit-lessons site`: puts the app, the book and a front page together in one folder."""

import base64
import io
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from helpers.delivery import course, notebooks
from helpers.delivery.book import pages
from helpers.delivery.converters import render
from helpers.delivery.course import CourseError, prefix
from helpers.delivery.site import lite, packages
from helpers.messages import SOURCE_LANGUAGE, _, languages

MARKER = ".logit-lessons-site"
CARD_SIZE = (720, 360)  # of a lesson's picture on the front page
TOOLS = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pagefind", "pypandoc")

Files = dict[str, bytes]


def write(target: Path, origin: Path | None = None, pyodide: Path | None = None) -> Iterator[str]:
    """Write the site, and yield a sentence for each thing that its publisher should know."""
    course.require_extra("site", *TOOLS)
    _check_target(target, [origin or course.shipped(SOURCE_LANGUAGE), course.PACKAGE, pyodide])
    if pyodide:
        pyodide = packages.find_distribution(pyodide)
        if absent := packages.absent_from(pyodide):
            text = _("This Pyodide has no {packages}, so the parts that need them will not run.")
            yield text.format(packages=", ".join(absent))
    editions, warnings = _editions(origin)
    yield from warnings
    # A build that fails leaves the old site as it was.
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        files = {name: content for files in editions.values() for name, content in files.items()}
        lite.build(site / "app", files, pyodide)
        books = pages.write(site, editions)
        (site / "pictures").mkdir()
        for page in (page for book in books.values() for page in book):
            yield from page["warnings"]
            page["picture"] = _save_first_picture(site, files[page["name"]])
        html = render("site/templates/index.html.j2", books=books, prefix=prefix)
        (site / "index.html").write_text(html, encoding="utf-8")
        _replace(target, site)
    yield _("The site is in {folder}. To preview it, run:").format(folder=target.resolve())
    yield f'    python -m helpers.delivery.site.preview "{target}"'


def _check_target(target: Path, inputs: list[Path | None]) -> None:
    if target.exists():
        course.require_folder(target)
        read = target / pages.FOLDER  # a publisher may have had a folder of this name
        is_ours = (target / MARKER).is_file() and read.exists() == (read / pages.PARTS).exists()
        if any(target.iterdir()) and not is_ours:
            text = _(
                "{folder} holds other files, and was left alone. Choose a new or empty folder."
            )
            raise CourseError(text.format(folder=target))
    for source in filter(None, inputs):
        here, there = target.resolve(), source.resolve()
        if here.is_relative_to(there) or there.is_relative_to(here):
            text = _("Keep the site's folder apart from {source}: neither may be inside the other.")
            raise CourseError(text.format(source=there))


def _editions(origin: Path | None) -> tuple[dict[str, Files], list[str]]:
    """Each language's files, by their paths in the site; and a warning for each file left out."""
    found, warnings, errors = {}, [], []
    for language in languages():
        try:
            contents = course.read(origin, language)
            found[language] = contents.files
            warnings += contents.warnings
        except CourseError as error:  # an instructor's edition may lack a language
            errors.append(error)
    if not found:
        raise errors[0]
    first = next(iter(found.values()))
    if not errors and all(files == first for files in found.values()):
        found = {notebooks.language(first.values()): first}  # it has no folder for each language
    editions = {
        language: {prefix(language) + name: content for name, content in files.items()}
        for language, files in found.items()
    }
    return editions, list(dict.fromkeys(warnings))


def _save_first_picture(site: Path, notebook: bytes) -> str:
    cells = notebooks.cells(notebook) or []
    for output in (output for cell in cells for output in cell.saved.get("outputs", [])):
        try:
            png = base64.b64decode("".join(output["data"]["image/png"]))
            picture = Image.open(io.BytesIO(png)).convert("RGBA")
        except (KeyError, ValueError, OSError):
            continue
        picture.thumbnail(CARD_SIZE, Image.Resampling.LANCZOS)
        name = f"pictures/{notebooks.fingerprint(png, '.png')}.webp"
        picture.save(site / name, quality=80)
        return name
    return ""


def _replace(target: Path, site: Path) -> None:
    """Whatever else the publisher keeps there, such as CNAME or .git, stays."""
    target.mkdir(parents=True, exist_ok=True)
    (target / MARKER).write_text("Made by logit-lessons site.\n", encoding="utf-8")
    (target / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with _
    for part in site.iterdir():
        if (target / part.name).is_dir():
            shutil.rmtree(target / part.name)
        shutil.move(part, target / part.name)
