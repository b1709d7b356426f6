"""The language of everything that a user reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LOCALE = Path(__file__).parent / "locale"
SOURCE_LANGUAGE = "en"

_language = SOURCE_LANGUAGE


def languages() -> list[str]:
    """English, and every language that has a catalogue."""
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in LOCALE.glob("*.po"))]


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
    return _catalogue(_language).get(text, text)


@cache
def _catalogue(language: str) -> dict[str, str]:
    import polib  # Babel would add 11 MB to the browser's download

    entries = polib.pofile(str(LOCALE / f"{language}.po"), encoding="utf-8")
    return {entry.msgid: entry.msgstr for entry in entries if entry.msgstr}
