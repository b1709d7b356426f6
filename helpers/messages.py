"""The language of everything that a user reads."""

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
        text = _("There is no language {language!r}. Choose from: {choices}.")
        raise ValueError(text.format(language=language, choices=", ".join(languages())))
    _language = language


def current_language() -> str:
    return _language


def _(text: str, language: str = "") -> str:
    """Translate text. Call it when the text is needed, never at import time."""
    if (language := language or _language) == SOURCE_LANGUAGE:
        return text
    for path in catalogues(language):  # lazily, so that lesson 1 does not wait for lesson 10's
        if translation := _translations(path).get(text):
            return translation
    return text


def translations(folder: Path, language: str = "") -> dict[str, str]:
    """The catalogue for a folder's scripts, which translate their messages themselves."""
    catalogue = folder / f"{language or _language}.po"
    return _translations(catalogue) if catalogue.exists() else {}


@cache
def catalogues(language: str) -> list[Path]:
    """Each folder of the package, and each lesson, has a catalogue for its own messages."""
    file = f"{language}.po"
    return sorted(PACKAGE.rglob(file)) + sorted(notes.FOLDER.rglob(file))


@cache
def _translations(catalogue: Path) -> dict[str, str]:
    import polib  # Babel would add 11 MB to the browser's download

    entries = polib.pofile(str(catalogue), encoding="utf-8").translated_entries()
    return {entry.msgid: entry.msgstr for entry in entries}
