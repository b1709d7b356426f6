"""Reads what a PDF prints."""

import re

from pypdf import PdfReader

# Typst's own fonts and the course's: no reader may need one of this machine's.
SHIPPED_FONTS = re.compile("Libertinus|NewCM|DejaVu|NotoSansSC")


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def assert_cleanly_printed(path):
    """It is tagged, and has no formula's source, no markup and no borrowed glyph."""
    reader, text = PdfReader(path), text_of(path)
    assert reader.root_object["/MarkInfo"]["/Marked"] and "/StructTreeRoot" in reader.root_object
    source = re.findall(r".{0,20}(?:\$|\\[a-z]{3,}|\ufffd|<details|<summary|not attempted)", text)
    assert not source, source
    fonts = [font for page in reader.pages for font in page["/Resources"].get("/Font", {}).values()]
    borrowed = {font["/BaseFont"] for font in fonts if not SHIPPED_FONTS.search(font["/BaseFont"])}
    assert not borrowed, borrowed
