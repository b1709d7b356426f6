"""What every form of the quiz says about a question, and its Markdown in other formats."""

import secrets
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from helpers.delivery import converters
from helpers.delivery.course import CourseError
from helpers.exercises import Question
from helpers.exercises.exercise import LETTERS
from helpers.messages import _

# With no raw HTML, a < in a question is text.
MARKDOWN = "--from=markdown_strict-raw_html+all_symbols_escapable+intraword_underscores"
MARKDOWN += "+pipe_tables+tex_math_dollars+backtick_code_blocks+lists_without_preceding_blankline"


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


def mistakes(question: Question) -> dict[float, str]:
    """The usual wrong numbers, except any that these numbers happen to make right."""
    usual = {} if question.choices else question.wrong
    return {value: why for value, why in usual.items() if not question.accepts(value)}


def numbers(question: Question) -> list[tuple[str, bool, str]]:
    """Options for a question that has none: the right value and the usual mistakes, by size."""
    values = {**mistakes(question), question.value: ""}
    return [(shown(v, question), v == question.value, values[v]) for v in sorted(values)]


def shown(value: float, question: Question) -> str:
    digits = f"{value:.0f}" if abs(value) >= 1000 and value == round(value) else f"{value:z.4g}"
    return digits.replace("-", "−") + "%" * question.percent


def convert(questions: Iterable[Question], *settings: str) -> dict[str, str]:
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
