"""The quiz as files. On a platform, each student draws one variant for each place."""

import io
import secrets
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path

import numpy as np
from nbformat import v4, writes

from helpers.delivery import converters, private
from helpers.delivery.course import CourseError
from helpers.delivery.quiz.draw import Item
from helpers.exercises import Question
from helpers.exercises.exercise import LETTERS
from helpers.messages import _

FOLD = "<details><summary>{option}</summary>\n\n{verdict} {why}\n\n</details>"
# With no raw HTML, a < in a question is text.
MARKDOWN = "--from=markdown_strict-raw_html+all_symbols_escapable+intraword_underscores"
MARKDOWN += "+pipe_tables+tex_math_dollars+backtick_code_blocks+lists_without_preceding_blankline"


def papers(items: list[Item], versions: int, seed: int) -> dict[str, bytes]:
    """A PDF for each version, and their key."""
    chosen = {v: [item.version(v) for item in items] for v in range(1, versions + 1)}
    typeset = _convert((q for paper in chosen.values() for q in paper), "--to=typst")

    def pdf(title: str, papers: dict[int, list[Question]], seed: int | None = None) -> bytes:
        body = _render("paper.typ.j2", papers=papers, seed=seed, typeset=typeset)
        with tempfile.TemporaryDirectory() as folder:
            return converters.typst(body, "handout", title, Path(folder))

    title = _("Quiz, version {number}")
    files = {f"paper-{v:02d}.pdf": pdf(title.format(number=v), {v: chosen[v]}) for v in chosen}
    return files | {"key.pdf": pdf(_("Quiz"), chosen, seed)}


def moodle(items: list[Item], name: str) -> bytes:
    html = _convert((q for item in items for q in item.variants), "--to=html", "--mathjax")
    return _render("moodle.xml.j2", items=items, name=name, html=html).encode()


def canvas(items: list[Item]) -> bytes:
    """A QTI package with a question group for each item."""
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Question as Parsed
    from text2qti.quiz import Quiz

    def line(start: str, text: str) -> str:
        """HTML on one line, which text2qti's own Markdown and LaTeX then leave alone."""
        escaped = html[text].translate({ord(c): f"&#{ord(c)};" for c in "$\\`"})
        escaped = escaped.replace(">\n<", "><").replace("\n", "&#10;")
        # The class tells apart variants that differ only in their options, as text2qti demands.
        return f'{start} <div class="part-{next(parts)}">{escaped}</div>' if text else ""

    questions = [question for item in items for question in item.variants]
    html, parts = _convert(questions, "--to=html", "--mathml"), count()
    lines = [f"Quiz title: {_('Quiz')}", f"Quiz description: {rounding()}"]
    for item in items:
        lines += ["GROUP", "pick: 1", f"points per question: {item.variants[0].points}"]
        for question in item.variants:
            lines += [line("1.", asked(question)), line("...", question.worked)]
            if not question.choices:
                lines.append("= 1")
            for text, is_right, why in options(question):
                marks = ("[ ]", "[*]") if question.select_all else ("a)", "*a)")
                lines += [line(marks[is_right], text), line("...", "" if is_right else why)]
        lines.append("END_GROUP")
    quiz = Quiz("\n".join(lines) + "\n", config=Config())
    # text2qti's own syntax keeps four decimals and refuses 0, so the numbers go in afterwards.
    parsed = [it for it in quiz.questions_and_delims if isinstance(it, Parsed)]
    for one, question in zip(parsed, questions, strict=True):
        if not question.choices:
            one.numerical_exact_html_xml = decimal(question.value)
            one.numerical_min_html_xml = decimal(question.value - question.margin)
            one.numerical_max_html_xml = decimal(question.value + question.margin)
    package = io.BytesIO(QTI(quiz).zip_bytes())
    with zipfile.ZipFile(package, "a") as archive:
        archive.comment = private.SIGN.encode()
    return package.getvalue()


def vote(questions: list[Question]) -> bytes:
    """Steps for the projector: each question with options to vote on, then its worked answer."""
    texts = ["# " + _("Questions to vote on")]
    for number, question in enumerate(questions, start=1):
        title = "**" + _("Question {number}").format(number=number) + "**"
        folds = [
            FOLD.format(option=text, verdict=_("Yes.") if is_right else _("No."), why=why)
            for text, is_right, why in options(question) or _numbers(question)
        ]
        texts.append("\n\n".join([title, asked(question), *folds]))
        texts.append(f"{title}\n\n{question.worked}")
    cell = partial(v4.new_markdown_cell, metadata={"tags": ["slide"]})
    cells = [cell(text, id=f"step-{index}") for index, text in enumerate(texts)]
    return writes(v4.new_notebook(cells=cells, metadata={private.SIGN: True})).encode()


def _render(template: str, **values: object) -> str:
    functions = [asked, options, shown, rounding, decimal, replace, converters.quoted]
    values |= {function.__name__: function for function in functions}
    path = f"quiz/templates/{template}"
    return converters.render(path, sign=private.SIGN, LETTERS=LETTERS, **values)


def asked(question: Question) -> str:
    """The text, and how to answer."""
    how = _("Select all that apply.") if question.select_all else _("Choose one.")
    return f"{question.text}\n\n{how}" if question.choices else question.text


def options(question: Question) -> list[tuple[str, bool, str]]:
    """Each choice: its text, whether it is right, and what a student who misjudges it is told."""
    return [
        (text, letter in question.value, question.wrong.get(letter, ""))
        for letter, text in zip(LETTERS, question.choices, strict=False)
    ]


def _numbers(question: Question) -> list[tuple[str, bool, str]]:
    """Options for a question that has none: the right value and the usual mistakes, by size."""
    values = {**question.usual_mistakes, question.value: ""}
    return [(shown(v, question), v == question.value, values[v]) for v in sorted(values)]


def shown(value: float, question: Question) -> str:
    digits = f"{value:.0f}" if abs(value) >= 1000 and value == round(value) else f"{value:z.4g}"
    return digits.replace("-", "−") + "%" * question.percent


def _convert(questions: Iterable[Question], *settings: str) -> dict[str, str]:
    """Each of their texts in another format. Starting pandoc is slow, so they go together."""
    each = ([asked(q), q.worked, *q.choices, *q.wrong.values()] for q in questions)
    distinct, between = list(dict.fromkeys(chain([""], *each))), f"x{secrets.token_hex()}"
    source = f"\n\n{between}\n\n".join(map(converters.respelt, distinct))
    converted, warnings = converters.pandoc(_("Quiz"), source, Path(), MARKDOWN, *settings)
    if warnings:  # such as a formula that would be printed as its source
        raise CourseError(warnings[0])
    parts = converted.replace(f"<p>{between}</p>", between).split(between)
    return dict(zip(distinct, map(str.strip, parts), strict=True))


def rounding() -> str:
    return _("Give a number to at least three significant digits, unless it is exact.")


def decimal(value: float) -> str:
    return np.format_float_positional(float(value), trim="-")
