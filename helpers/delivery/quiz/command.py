"""Draws one quiz, and writes all its forms to a folder that students never get."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import count as counting
from pathlib import Path

import nbformat

from helpers.delivery import course, private
from helpers.delivery.quiz import draw, papers, platforms, wording
from helpers.exercises import Question
from helpers.messages import _

FILES = ["paper-[0-9][0-9].pdf", "key.pdf", "canvas.zip", "moodle.xml", "vote.ipynb"]
FOLD = "<details><summary>{option}</summary>\n\n{verdict} {why}\n\n</details>"


def write(
    out: Path,
    lessons: Sequence[int],
    count: int,
    versions: int,
    seed: int | None,
    own_file: Path | None,
) -> Iterator[str]:
    course.require_extra("teach", "pypandoc", "typst", "text2qti")
    seed = secrets.randbelow(10**12) if seed is None else seed  # too many to try them all
    items = draw.items(lessons, own_file, count, versions, seed)
    files = papers.files(items, versions, seed) | {
        "canvas.zip": platforms.canvas(items),
        "moodle.xml": platforms.moodle(items, out.resolve().name),
        "vote.ipynb": _notebook([item.for_class for item in items]),
    }
    out.mkdir(parents=True, exist_ok=True)
    private.keep(out, *(out / name for name in files), *filter(None, [own_file]))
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


def _notebook(questions: list[Question]) -> bytes:
    """Steps for the projector: each question with options to vote on, then its worked answer."""
    texts = ["# " + _("Questions to vote on")]
    for number, question in enumerate(questions, start=1):
        title = "**" + _("Question {number}").format(number=number) + "**"
        folds = [
            FOLD.format(option=text, verdict=_("Yes.") if is_right else _("No."), why=why)
            for text, is_right, why in _options(question)
        ]
        texts.append("\n\n".join([title, wording.asked(question), *folds]))
        texts.append(f"{title}\n\n{question.worked}")
    cells = [
        nbformat.v4.new_markdown_cell(text, id=f"step-{index}", metadata={"tags": ["slide"]})
        for index, text in enumerate(texts)
    ]
    return nbformat.writes(
        nbformat.v4.new_notebook(cells=cells, metadata={private.SIGN: True})
    ).encode()


def _options(question: Question) -> list[tuple[str, bool, str]]:
    """A number's options are the right value and the usual mistakes, in order of size."""
    if question.choices:
        return wording.options(question)
    values = {**wording.mistakes(question), question.value: ""}
    return [(wording.shown(v, question), v == question.value, values[v]) for v in sorted(values)]
