"""Judges the answer to a problem that was worked by hand."""

import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from helpers.exercises.exercise import LETTERS, Problem
from helpers.exercises.feedback import Feedback, verdict
from helpers.messages import _

Entry = bool | int | float | str
Judgement = tuple[bool, str | None, str]  # is it right, the listed mistake, a general diagnosis


def check_answer(problem: Problem, answer: Any) -> Feedback:
    name = problem.name
    if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
        text = _("`{name}`: not attempted. Put your answer in place of `None`, and run it again.")
        return verdict(name, "not attempted", text)

    is_right, mistake, diagnosis = (_judge_choice if problem.choices else _judge)(problem, answer)
    if is_right:
        return verdict(name, "passed", _("✓ `{name}` is right."))
    text = _("✗ `{name}` is not right yet.").format(name=name)
    explanation = _(mistake) if mistake else diagnosis
    return Feedback(f"{text} {explanation}", status="failed", name=name, mistake=mistake)


def how_to_choose(select_all: bool) -> str:
    if select_all:
        return _('Select all that apply. Give their letters in quotation marks, like `"AB"`.')
    return _('Choose one. Give its letter in quotation marks, like `"A"`.')


def _judge_choice(problem: Problem, answer: Any) -> Judgement:
    text = " ".join(map(str, _entries(answer, several=False))).upper()
    chosen, right = set(re.sub(r"\bAND\b|[\W和与]", "", text)), set(problem.value)
    offered = LETTERS[: problem.choices]
    if not (chosen and chosen <= set(offered)) or (len(chosen) > 1 and not problem.select_all):
        letters = _("The choices are {letters}.").format(letters=", ".join(offered))
        return False, None, f"{letters} {how_to_choose(problem.select_all)}"
    # The whole answer may be a listed mistake. Otherwise explain one option that was misjudged.
    keys = ["".join(sorted(chosen))] if len(chosen) > 1 else []
    keys += sorted(chosen - right) + (sorted(right - chosen) if problem.select_all else [])
    mistake = next((problem.wrong[key] for key in keys if key in problem.wrong), None)
    if chosen < right:
        return False, mistake, _("What you chose is right, but it is not all that applies.")
    return chosen == right, mistake, _("You chose something that does not apply.")


def _judge(problem: Problem, answer: Any) -> Judgement:
    expected = _entries(problem.value, several=False)
    given = _entries(answer, several=len(expected) > 1)
    if problem.percent and "%" in unicodedata.normalize("NFKC", str(answer)):
        given = _times(100, given)
    # Rounding can match more than one value. The nearest wins, and a wrong one wins a tie.
    candidates = [*problem.wrong.items(), (problem.value, None)]
    matched = [pair for pair in candidates if _matches(given, replace(problem, value=pair[0]))]
    if not matched:
        return False, None, _diagnose(given, expected, problem)
    mistake = min(matched, key=lambda pair: _distance(given, _entries(pair[0], False)))[1]
    return mistake is None, mistake, ""


def _entries(value: Any, several: bool) -> list[Entry]:
    """The value as a flat list. With `several`, a text such as "(1, 2)" is split."""
    if hasattr(value, "__array__") and not isinstance(value, type):  # numpy's or pandas'
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple | set):
        return [entry for part in value for entry in _entries(part, several=False)]
    if isinstance(value, int | float):
        return [value]
    spaced = re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", " ", str(value))  # or NFKC would make 1½ into 11⁄2
    text = unicodedata.normalize("NFKC", spaced).replace("−", "-").casefold()
    parts = re.split("[,;、]", text) if several else [text]
    return [_parse(" ".join(part.strip(" \n()[]'\"").rstrip(".。").split())) for part in parts]


def _parse(text: str) -> Entry:
    if text in ("true", "yes", _("true"), _("yes")):
        return True
    if text in ("false", "no", _("false"), _("no")):
        return False
    digits = text.rpartition("=")[2].removesuffix("%").strip().replace("⁄", "/")  # NFKC: ½ is 1⁄2
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        if mixed := re.fullmatch(r"(-?)(\d+) (\d+) ?/ ?(\d+)", digits):
            digits = f"{mixed[1]}{int(mixed[2]) + Fraction(int(mixed[3]), int(mixed[4]))}"
        number = float(Fraction(re.sub(" ?/ ?", "/", digits)) if "/" in digits else digits)
        return number / 100 if text.endswith("%") else number
    return text


def _is_number(entry: Entry) -> bool:
    return not isinstance(entry, bool | str)


def _times(factor: float, entries: list[Entry]) -> list[Entry]:
    return [factor * float(entry) if _is_number(entry) else entry for entry in entries]


def _distance(given: list[Entry], expected: list[Entry]) -> float:
    pairs = zip(given, expected, strict=True)
    return sum(abs(float(a) - float(b)) for a, b in pairs if _is_number(a))


def _matches(given: list[Entry], problem: Problem, fewest_digits: int = 2) -> bool:
    expected = _entries(problem.value, several=False)
    return len(given) == len(expected) and all(
        _agrees(a, b, problem.tolerance, fewest_digits)
        for a, b in zip(given, expected, strict=True)
    )


def _agrees(given: Entry, expected: Entry, tolerance: float, fewest_digits: int = 2) -> bool:
    if not (_is_number(given) and _is_number(expected)):
        return type(given) is type(expected) and given == expected
    a, b = float(given), float(expected)
    if isinstance(expected, int) or not math.isfinite(b) or abs(b) < 1e-12:
        return math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-9)
    if tolerance < Problem.tolerance:  # its author wants more digits than rounding leaves
        return abs(a - b) <= tolerance * abs(b)
    # Perturb it both ways, so that 0.125 may be rounded up or down.
    perturbed = (b * (1 - 1e-9), b * (1 + 1e-9))
    rounded = [float(f"{v:.{digits}g}") for v in perturbed for digits in (fewest_digits, 3)]
    return abs(a - b) <= tolerance * abs(b) or any(math.isclose(a, r) for r in rounded)


def _diagnose(given: list[Entry], expected: list[Entry], problem: Problem) -> str:
    if len(given) != len(expected):
        if len(expected) == 1:
            return _("Give one value, not several. Write decimals with a point, like `0.25`.")
        return _("Give {n} values in a list, separated by commas.").format(n=len(expected))
    if all(map(_is_number, expected)) and not all(map(_is_number, given)):
        return _("The answer is a number. Write it like `0.25` or `1 / 4`.")
    if isinstance(expected[0], bool) and not isinstance(given[0], bool):
        return _("Answer with `True` or `False`.")
    if isinstance(expected[0], str) and not isinstance(given[0], str):
        return _("The answer is one of the question's choices, in quotation marks.")
    if _matches(_times(-1, given), problem):
        return _("The size is right, but check the sign.")
    if _matches(_times(0.01, given), problem):
        return _('That looks like a percentage. Write 25% as `0.25` or as `"25%"`.')
    if _matches(_times(100, given), problem):
        return _("It is 100 times too small. Check whether a share or a percentage is meant.")
    if _matches(given, problem, fewest_digits=1):
        return _("That is close, but rounded too far. Give three significant digits.")
    pairs = enumerate(zip(given, expected, strict=True), start=1)
    wrong = [str(i) for i, (a, b) in pairs if not _agrees(a, b, problem.tolerance)]
    if len(wrong) < len(expected):
        text = _("Some entries are right. Counting from 1, look again at: {entries}.")
        return text.format(entries=", ".join(wrong))
    return _("Check your working step by step, or open the worked answer.")
