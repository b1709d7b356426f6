"""Chooses a quiz's kinds of question, and draws the variants of each."""

import runpy
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice, zip_longest
from numbers import Real
from pathlib import Path

import numpy as np

from helpers import user_code
from helpers.delivery.course import CourseError
from helpers.exercises import Question, catalog
from helpers.exercises.exercise import Function
from helpers.messages import _

ONLINE_VARIANTS = 20  # at least, so that neighbours seldom draw the same one
TRIES = 20  # draws for each variant wanted, since some repeat an earlier one


@dataclass
class Item:
    """One numbered place in the quiz, and questions of one kind that can fill it."""

    for_class: Question
    variants: list[Question]

    def version(self, number: int) -> Question:
        return self.variants[(number - 1) % len(self.variants)]


def items(
    lessons: Sequence[int], own_file: Path | None, count: int, versions: int, seed: int
) -> list[Item]:
    rng = np.random.default_rng(seed)
    kinds = _choose_kinds(lessons, _kinds_in(own_file) if own_file else [], count, rng)
    wanted = 1 + max(versions, ONLINE_VARIANTS)
    drawn = []
    for kind, places in Counter(kinds).items():
        different = _different(kind, wanted * places, rng)
        if len(different) < 2 * places:
            text = _("`{kind}` gives too few different questions. Vary it more, or lower --count.")
            raise CourseError(text.format(kind=kind.__name__))
        # A kind that fills several places deals its questions out, so that no two share one.
        for turn in range(places):
            for_class, *variants = different[turn::places]
            drawn.append(Item(for_class, variants))
    return drawn


def _choose_kinds(
    lessons: Sequence[int], own: list[Function], count: int, rng: np.random.Generator
) -> list[Function]:
    """The instructor's kinds, then one from each lesson in turn; in the course's order."""
    bank = {n: kinds for n in catalog.lesson_numbers() if (kinds := catalog.kinds_of(n))}
    if unknown := set(lessons) - bank.keys():
        text = _("Lesson {number} has no questions. Choose from: {choices}.")
        raise CourseError(text.format(number=min(unknown), choices=", ".join(map(str, bank))))
    pools = [bank[number] for number in sorted({*lessons} or bank)]
    shuffled = [_shuffled(pool, rng) for pool in _shuffled(pools, rng)]
    in_turn = [*_shuffled(own, rng), *filter(None, chain.from_iterable(zip_longest(*shuffled)))]
    return sorted(islice(cycle(in_turn), count), key=[*chain(*pools), *own].index)


def _shuffled(things: list, rng: np.random.Generator) -> list:
    return [things[index] for index in rng.permutation(len(things))]


def _kinds_in(file: Path) -> list[Function]:
    try:
        kinds = catalog.kinds_in(runpy.run_path(str(file)))
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        text = _("{path} could not be run. {reason}")
        raise CourseError(text.format(path=file, reason=reason)) from error
    if not kinds:
        raise CourseError(_("{path} defines no function that makes a question.").format(path=file))
    return kinds


def _different(kind: Function, wanted: int, rng: np.random.Generator) -> list[Question]:
    found: dict[tuple[str, ...], Question] = {}
    for _try in range(TRIES * wanted):
        question = _draw(kind, rng)
        found.setdefault((question.text, *sorted(question.choices)), question)
        if len(found) == wanted:
            break
    return list(found.values())


def _draw(kind: Function, rng: np.random.Generator) -> Question:
    try:
        question = kind(rng)
    except Exception as error:
        reason = user_code.describe(error, kind)
        text = _("`{kind}` failed. {reason}")
        raise CourseError(text.format(kind=kind.__name__, reason=reason)) from error
    if not (isinstance(question, Question) and (question.choices or _is_number(question.value))):
        text = _(
            "`{kind}` must return a Question with choices, or with one finite number as its value. "
            "If it is only a helper, start its name with an underscore."
        )
        raise CourseError(text.format(kind=kind.__name__))
    return question


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and np.isfinite(float(value))
