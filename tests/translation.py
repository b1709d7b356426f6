"""Keeps translations in step with the English.

python -m tests.translation catalogue zh    add new messages to the catalogue, drop unused ones
python -m tests.translation record zh/03    note that this lesson matches the English as it is now
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from helpers.delivery import build
from helpers.messages import LOCALE

ROOT = Path(__file__).parents[1]


def messages_in_code():
    """Each message, with the files that use it."""
    found = {}
    # By default Babel skips folders whose names start with an underscore, such as models/_fitting.
    extracted = extract_from_dir(
        ROOT / "helpers", keywords={"_": None}, directory_filter=lambda _folder: True
    )
    for file, _line, text, *_rest in extracted:
        found.setdefault(text, set()).add(Path(file).as_posix())
    return found


def read_catalogue(language):
    with (LOCALE / f"{language}.po").open("rb") as file:
        return read_po(file)


def write_catalogue(language, translations):
    catalogue = Catalog(language, project="Logit Lessons", header_comment="#", fuzzy=False)
    for text, files in messages_in_code().items():
        catalogue.add(text, translations.get(text, ""), [(file, None) for file in sorted(files)])
    with (LOCALE / f"{language}.po").open("wb") as file:
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, catalogue, width=100, omit_header=True)


def original(note):
    return ROOT / "notes" / note.name


def record_path(note):
    """Holds the id of each English cell, a digest of its text, when it was last translated."""
    return note.parent / "translated_from" / f"{note.stem}.txt"


def record(note):
    record_path(note).parent.mkdir(exist_ok=True)
    ids = [cell.id for cell in build.convert(original(note)).cells]
    record_path(note).write_text("\n".join(ids) + "\n", encoding="utf-8")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["catalogue", language]:
            known = read_catalogue(language) if (LOCALE / f"{language}.po").exists() else []
            write_catalogue(language, {entry.id: entry.string for entry in known})
        case ["record", lesson]:
            record(next((ROOT / "notes").glob(f"{lesson}*.md")))
        case _:
            sys.exit(__doc__)
