"""Runs the tools that make documents: Jinja, and pandoc and Typst, which are an optional extra."""

import json
import re
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from helpers.delivery.course import PACKAGE, CourseError
from helpers.messages import _, current_language

BOOK = Path(__file__).parent / "book"
# Jupyter's Markdown: pandoc's own reading of a notebook, with Markdown inside <details>.
_FROM = "--from=ipynb+markdown_in_html_blocks+raw_tex"
NOTEBOOK = [_FROM, "--ipynb-output=all", f"--lua-filter={BOOK / 'notebook.lua'}"]
# Code, an escaped dollar or a displayed formula, which stay as they are; or a formula in a line.
_DOLLARS = re.compile(r"(?s:(`+).*?\1|\$\$.*?\$\$)|\\+\$|\$(?! \|)([^$`\n]+)\$(\d?)")
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=select_autoescape(["html.j2", "xml.j2"]),
    undefined=StrictUndefined,
)
_templates.globals.update(_=_, current_language=current_language, partial=partial)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def run(command: list[str], folder: Path, failure: str, source: bytes = b"") -> tuple[str, str]:
    """What the tool wrote, and what it said besides."""
    done = subprocess.run(command, input=source, capture_output=True, cwd=folder)
    wrote, said = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
    if done.returncode:
        raise CourseError(f"{failure} {said[-3000:]}")
    return wrote, said


def respelt(markdown: str) -> str:
    r"""So that pandoc reads `$ p $`, `$\approx$0.5` and `\\$5` as Jupyter does."""

    def respell(found: re.Match[str]) -> str:
        formula, digit = found[2], found[3]
        if formula and re.search(r"[\\^_=]|^ .* $", formula):  # and not prices, as in $5 or $6
            return f"${formula.strip()}$" + (digit and f"&#{ord(digit)};")
        return r"\$" if found[0] == r"\\$" else found[0]

    return _DOLLARS.sub(respell, markdown)


def from_notebook(
    name: str, notebook: dict[str, Any], folder: Path, *options: str
) -> tuple[str, list[str]]:
    """Convert a notebook, tidied by notebook.lua."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = respelt("".join(cell["source"]))
    missing = _("This picture is not among the course's files, and was left out:")
    options = (*NOTEBOOK, f"--variable=missing:{missing}", *options)
    return pandoc(name, json.dumps(notebook), folder, *options)


def pandoc(name: str, source: str, folder: Path, *options: str) -> tuple[str, list[str]]:
    """The converted text, and pandoc's warnings. It runs in `folder`; `name` is for messages."""
    import pypandoc

    command = [pypandoc.get_pandoc_path(), "--wrap=none", "--eol=lf", *options]
    failure = _("{name} cannot be converted:").format(name=name)
    converted, said = run(command, folder, failure, source.encode())
    return converted, [f"{name}: {it.strip()}" for it in said.split("[WARNING]")[1:]]


def typst(body: str, look: str, title: str, folder: Path) -> bytes:
    """A tagged PDF in one of style.typ's looks. The body may use the files in `folder`."""
    import matplotlib
    import typst

    (folder / "style.typ").write_bytes((BOOK / "style.typ").read_bytes())
    body = re.sub(r"\b(dot|plus|minus|times)\.circle\b", r"\1.o", body)  # pandoc has the old names
    source = f'#import "style.typ": *\n#show: {look}.with({quoted(title)})\n{body}'
    (main := folder / "main.typ").write_text(source, encoding="utf-8")
    fonts = [PACKAGE / "plotting/fonts", *Path(matplotlib.get_data_path()).rglob("DejaVuSans*.ttf")]
    words = {
        "answers": _("Answers"),
        "see": _("The answer is in note {number} on page {page}."),
        "back": _("Note {number} (the question is on page {page})"),
    }
    inputs = {"language": current_language(), "words": json.dumps(words)}
    try:  # PDF/A refuses a character that no font has, where plain PDF would print a box
        return typst.compile(main, font_paths=fonts, sys_inputs=inputs, pdf_standards=["a-2u"])
    except typst.TypstError as error:
        message = _("{name} cannot be converted:").format(name=title) + f" {error.message}"
        if "could not be displayed" in error.message:
            message += " " + _("Take that character out, or install a font that has it.")
        raise CourseError(message) from error


def quoted(text: str) -> str:
    """A string in Typst's code, so that the text stays text."""
    return json.dumps(" ".join(text.split()), ensure_ascii=False)
