"""The site's first page: a card for each notebook, made of its own title, question and picture."""

import base64
import hashlib
import io
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

from helpers.delivery import notebooks
from helpers.delivery.site import lite
from helpers.messages import _, speaking

PICTURES, PICTURE_SIZE = "pictures", (720, 360)
LONGEST_QUESTION = 320


@dataclass
class Card:
    title: str
    question: list[str]  # plain and bold text in turn
    link: str
    picture: str


def write(site: Path, app: str, editions: dict[str, dict[str, bytes]]) -> None:
    (site / PICTURES).mkdir()
    sections = []
    for language, files in editions.items():
        names = sorted(name for name in files if name.endswith(".ipynb"))
        folder = lite.prefix(language).rstrip("/")
        with speaking(language):
            sections.append(
                _words()
                | {
                    "language": language,
                    "cards": [_card(site, app, name, files[name]) for name in names],
                    "files_link": f"{app}/tree/index.html?file-browser-path=/{folder}",
                }
            )
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    html = templates.get_template("index.html.j2").render(sections=sections)
    (site / "index.html").write_text(html, encoding="utf-8")


def _card(site: Path, app: str, name: str, content: bytes) -> Card:
    cells = notebooks.cells(content) or []
    text = "\n\n".join(cell.source for cell in cells if cell.kind == "markdown")
    text = re.sub(r"!?\[([^\]]*)\]\([^)]*\)", r"\1", text).replace("`", "")
    heading = re.search(r"^# +(.+)\s*((?:[^#\n].*\n?)*)", text, re.MULTILINE)
    title, opening = heading.groups() if heading else (PurePosixPath(name).stem, "")
    opening = " ".join(opening.split())
    if len(opening) > LONGEST_QUESTION:
        opening = opening[:LONGEST_QUESTION].rsplit(" ", 1)[0] + "…"
    link = f"{app}/notebooks/index.html?path={quote(name)}"
    return Card(title.strip(), opening.split("**"), link, _first_picture(site, cells))


def _first_picture(site: Path, cells: list[notebooks.Cell]) -> str:
    for output in (output for cell in cells for output in cell.saved.get("outputs", [])):
        try:
            png = base64.b64decode("".join(output["data"]["image/png"]))
            picture = Image.open(io.BytesIO(png)).convert("RGBA")
        except (KeyError, ValueError, OSError):
            continue
        picture.thumbnail(PICTURE_SIZE, Image.Resampling.LANCZOS)
        name = f"{PICTURES}/{hashlib.sha256(png).hexdigest()[:12]}.webp"
        picture.save(site / name, quality=80)
        return name
    return ""


def _words() -> dict[str, object]:
    return {
        "name": _("English"),
        "tagline": _("From the sigmoid to a first neural network, with figures that you can move."),
        "promise": _(
            "There is nothing to install: Python runs in this browser. "
            "The first lesson that you open downloads about 45 MB."
        ),
        "notice": _("Your work is saved in this browser only."),
        "keeping": _("Keeping your work"),
        "files": _("My files"),
        "advice": [
            (
                _("Where it is"),
                _(
                    "A lesson saves itself every few seconds, in this browser on this device. "
                    "Clearing the browser's data or closing a private window erases it, "
                    "and Safari may erase it after a week without a visit."
                ),
            ),
            (
                _("Download it"),
                _(
                    "Press “Download” at the top of a lesson whenever you finish for the day. "
                    "That file is your backup, and the one to hand in."
                ),
            ),
            (
                _("Bring it back"),
                _(
                    "Open My files, press “Upload” and choose the file. "
                    "This also moves your work to another device."
                ),
            ),
            (
                _("New versions"),
                _(
                    "A lesson tells you when it has a new version. "
                    "“Fresh copy” opens that, and keeps your own copy in My files."
                ),
            ),
        ],
    }
