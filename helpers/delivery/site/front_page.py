"""The site's first page: a card for each notebook, made of its own title, question and picture."""

import base64
import hashlib
import io
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

from helpers.delivery import notebooks
from helpers.delivery.book import pages
from helpers.delivery.site import lite, words

PICTURES, PICTURE_SIZE = "pictures", (720, 360)


@dataclass
class Card:
    title: str
    question: str  # as HTML
    page: str
    notebook: str
    picture: str


def write(
    site: Path, app: str, editions: dict[str, dict[str, bytes]], book: dict[str, pages.Page]
) -> None:
    (site / PICTURES).mkdir()
    sections = []
    for language, files in editions.items():
        names = sorted(files.keys() & book.keys())
        folder = lite.prefix(language).rstrip("/")
        cards = [_card(site, app, book[name], files[name]) for name in names]
        files_link = f"{app}/tree/index.html?file-browser-path=/{folder}"
        links = {"language": language, "cards": cards, "files_link": files_link}
        sections.append(words.of_front_page(language) | links)
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    html = templates.get_template("index.html.j2").render(sections=sections)
    (site / "index.html").write_text(html, encoding="utf-8")


def _card(site: Path, app: str, page: pages.Page, content: bytes) -> Card:
    links = quote(page["address"]), f"{app}/notebooks/index.html?path={quote(page['name'])}"
    picture = _first_picture(site, notebooks.cells(content) or [])
    return Card(page["title"], page["opening"], *links, picture)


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
