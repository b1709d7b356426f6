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
from helpers.delivery.book import pages
from helpers.delivery.site import lite, words

PICTURES, PICTURE_SIZE = "pictures", (720, 360)
LONGEST_QUESTION = 320


@dataclass
class Card:
    title: str
    question: list[str]  # plain and bold text in turn
    page: str
    notebook: str
    picture: str


def write(site: Path, app: str, editions: dict[str, dict[str, bytes]]) -> None:
    (site / PICTURES).mkdir()
    sections = []
    for language, files in editions.items():
        names = sorted(name for name in files if name.endswith(".ipynb"))
        folder = lite.prefix(language).rstrip("/")
        cards = [_card(site, app, name, files[name]) for name in names]
        files_link = f"{app}/tree/index.html?file-browser-path=/{folder}"
        links = {"language": language, "cards": cards, "files_link": files_link}
        sections.append(words.of_front_page(language) | links)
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
    links = quote(pages.address(name)), f"{app}/notebooks/index.html?path={quote(name)}"
    return Card(title.strip(), opening.split("**"), *links, _first_picture(site, cells))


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
