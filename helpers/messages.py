"""The language of everything that a user reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from helpers import notes

PACKAGE = Path(__file__).parent
SOURCE_LANGUAGE = "en"

_language = SOURCE_LANGUAGE


def languages() -> list[str]:
    """English, and every language that has a catalogue."""
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in PACKAGE.glob("*.po"))]


def set_language(language: str) -> None:
    """Choose the language of figures, feedback and errors in this notebook: "en" or "zh"."""
    global _language
    if language not in languages():
        raise ValueError(
            _("There is no language {language!r}. Choose from: {choices}.").format(
                language=language, choices=", ".join(languages())
            )
        )
    _language = language


def current_language() -> str:
    return _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Translate into this language inside the block."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def _(text: str) -> str:
    """Translate text. Call it when the text is needed, never at import time."""
    if _language == SOURCE_LANGUAGE:
        return text
    for path in catalogues(_language):  # lazily, so that lesson 1 does not wait for lesson 10's
        if translation := _translations(path).get(text):
            return translation
    return text


@cache
def catalogues(language: str) -> list[Path]:
    """Each folder of the package, and each lesson, has a catalogue for its own messages."""
    file = f"{language}.po"
    return sorted(PACKAGE.rglob(file)) + sorted(notes.FOLDER.rglob(file))


@cache
def _translations(catalogue: Path) -> dict[str, str]:
    import polib  # Babel would add 11 MB to the browser's download

    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(catalogue), encoding="utf-8")}
