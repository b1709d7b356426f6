"""The papers and their key, as PDFs."""

import tempfile
from pathlib import Path

from helpers.delivery import private
from helpers.delivery.book import converters
from helpers.delivery.book.converters import quoted
from helpers.delivery.quiz import wording
from helpers.delivery.quiz.draw import Item
from helpers.exercises import Question
from helpers.exercises.exercise import LETTERS
from helpers.messages import _


def files(items: list[Item], versions: int, seed: int) -> dict[str, bytes]:
    papers = {v: [item.version(v) for item in items] for v in range(1, versions + 1)}
    questions = [question for paper in papers.values() for question in paper]
    typeset = wording.convert(
        [*map(_with_choices, questions), *map(_answer, questions)], "--to=typst"
    )
    total = _("Points in all: {points}.").format(points=sum(it.points for it in papers[1]))
    sources, key = {}, []
    for version, paper in papers.items():
        title = _("Quiz, version {number}").format(number=version)
        blanks = _blank(_("Name")) + _blank(_("Student number"))
        sheet = [f"= #{quoted(title)}", blanks, f"#{quoted(f'{total} {wording.rounding()}')}"]
        about = _("Key. Seed: {seed}.").format(seed=seed)
        key += [sheet[0], f"#{quoted(f'{about} {total}')}"]
        for number, question in enumerate(paper, start=1):
            label = _("Question {number} (points: {points})")
            start = f"#question({quoted(label.format(number=number, points=question.points))})["
            start += f"\n{typeset[_with_choices(question)]}\n\n"
            room = "0cm" if question.choices else "4cm"
            sheet.append(f"{start}#v({room}) {_blank(_('Answer'))}]")
            key.append(f"{start}{typeset[_answer(question)]}\n]")
        sources[f"paper-{version:02d}.pdf"] = title, sheet
    sources["key.pdf"] = _("Quiz"), key
    sign = f"#set document(keywords: {quoted(private.SIGN)})"
    with tempfile.TemporaryDirectory() as folder:
        return {
            name: converters.typst("\n\n".join([sign, *parts]), "handout", title, Path(folder))
            for name, (title, parts) in sources.items()
        }


def _blank(label: str) -> str:
    return f"#blank({quoted(label)})"


def _with_choices(question: Question) -> str:
    choices = [f"**{a}.** {text}" for a, text in zip(LETTERS, question.choices, strict=False)]
    return "\n\n".join([wording.asked(question), *choices])


def _answer(question: Question) -> str:
    value = (
        ", ".join(question.value) if question.choices else wording.shown(question.value, question)
    )
    parts = ["**" + _("Answer: {value}").format(value=value) + "**"]
    if not question.choices and question.margin:
        parts[0] += f" (± {question.margin:.2g})"
    mistakes = wording.mistakes(question).items()
    usual = [f"- {wording.shown(value, question)}: {why}" for value, why in mistakes]
    return "\n\n".join(
        [*parts, question.worked, *([_("Usual mistakes:"), *usual] if usual else [])]
    )
