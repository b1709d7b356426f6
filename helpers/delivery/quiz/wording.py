"""What every form of the quiz says about a question, and its Markdown in other formats."""

import secrets
from collections.abc import Iterable
from pathlib import Path

from helpers.delivery.book import converters
from helpers.delivery.course import CourseError
from helpers.exercises import Question
from helpers.exercises.exercise import LETTERS
from helpers.messages import _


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


def shown(value: float, question: Question) -> str:
    digits = f"{value:.0f}" if abs(value) >= 1000 and value == round(value) else f"{value:.4g}"
    return digits + "%" * question.percent


def convert(texts: Iterable[str], *settings: str) -> dict[str, str]:
    """Each Markdown text in another format. Starting pandoc is slow, so they go together."""
    distinct, between = list(dict.fromkeys(texts)), f"x{secrets.token_hex()}"
    source = f"\n\n{between}\n\n".join(map(converters.respelt, distinct)).encode()
    # With no raw HTML, a < in a question is text.
    flavour = "--from=markdown_strict-raw_html+all_symbols_escapable+intraword_underscores"
    flavour += (
        "+pipe_tables+tex_math_dollars+backtick_code_blocks+lists_without_preceding_blankline"
    )
    name = _("Quiz")
    converted, warnings = converters.pandoc(source, flavour, *settings, name=name, folder=Path())
    if warnings:  # such as a formula that would be printed as its source
        raise CourseError(warnings[0])
    parts = converted.replace(f"<p>{between}</p>", between).split(between)
    return dict(zip(distinct, map(str.strip, parts), strict=True))


def rounding() -> str:
    return _("Give a number to at least three significant digits, unless it is exact.")
