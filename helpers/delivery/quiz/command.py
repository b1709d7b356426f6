"""Draws one quiz, and writes all its forms to a folder that students never get."""

import secrets
from collections.abc import Iterator
from itertools import count as counting
from pathlib import Path

from helpers.delivery import course, private
from helpers.delivery.quiz import draw, forms
from helpers.messages import _

FILES = ["paper-[0-9][0-9].pdf", "key.pdf", "canvas.zip", "moodle.xml", "vote.ipynb"]


def write(
    out: Path, lessons: list[int], count: int, versions: int, seed: int | None, own: Path | None
) -> Iterator[str]:
    course.require_extra("teach", "pypandoc", "typst", "text2qti")
    seed = secrets.randbelow(10**12) if seed is None else seed  # too many to try them all
    items = draw.items(lessons, own, count, versions, seed)
    files = forms.papers(items, versions, seed) | {
        "canvas.zip": forms.canvas(items),
        "moodle.xml": forms.moodle(items, out.resolve().name),
        "vote.ipynb": forms.vote([item.for_class for item in items]),
    }
    out.mkdir(parents=True, exist_ok=True)
    private.keep(out, *(out / name for name in files), *filter(None, [own]))
    # The earlier papers may be printed already, and their seed is on their key alone.
    if earlier := [path for pattern in FILES for path in out.glob(pattern)]:
        folders = (out / course.PREVIOUS / str(number) for number in counting(1))
        (kept := next(folder for folder in folders if not folder.exists())).mkdir(parents=True)
        for path in earlier:
            path.rename(kept / path.name)
        yield _("The earlier quiz is now in {folder}").format(folder=kept)
    for name, content in files.items():
        (out / name).write_bytes(content)
        yield _("Wrote {path}").format(path=out / name)
