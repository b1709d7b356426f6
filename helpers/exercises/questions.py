"""Practice questions, drawn with fresh numbers from the kinds in the lessons' folders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from helpers.exercises import catalog, problems
from helpers.exercises.exercise import LETTERS, Problem
from helpers.exercises.feedback import Feedback
from helpers.messages import _


class Markdown(str):
    def _repr_markdown_(self) -> str:
        return str(self)


@dataclass(frozen=True, repr=False)
class Question:
    """What a kind of question returns. The options are those of `Problem`."""

    text: str  # Markdown, with $math$
    value: Any
    worked: str  # Markdown, with this question's numbers
    wrong: Mapping[Any, str] = field(default_factory=dict)
    choices: Sequence[str] = ()  # the options' texts, which are shown as A, B, …
    select_all: bool = False
    tolerance: float = Problem.tolerance
    percent: bool = False
    points: int = 1
    number: int | None = None  # set by `lesson.question`

    def __post_init__(self) -> None:
        self._problem({})  # refuses a value that does not fit the choices
        if not (isinstance(self.points, int | np.integer) and self.points > 0):
            raise ValueError(_("`points` must be a whole number above 0, such as 2."))

    def answer(self, value: Any = None, *more: Any) -> Feedback:
        """Feedback, as from `lesson.answer`. It does not count towards progress or a mark."""
        wrong = self.wrong if self.choices else self.usual_mistakes
        feedback = problems.check_answer(self._problem(wrong), (value, *more) if more else value)
        return replace(feedback, has_math=True)

    def solution(self) -> Markdown:
        """The worked answer."""
        return Markdown(self.worked)

    def accepts(self, value: Any) -> bool:
        return problems.check_answer(self._problem({}), value).passed

    @property
    def usual_mistakes(self) -> dict[Any, str]:
        """The wrong values, except any that these numbers happen to make right. Never letters."""
        usual = {} if self.choices else self.wrong
        return {value: why for value, why in usual.items() if not self.accepts(value)}

    @property
    def margin(self) -> float:
        """How far a single number may be from the right one, for a platform that marks by range."""
        if isinstance(self.value, int | np.integer):
            return 0.0
        may_round = self.tolerance >= Problem.tolerance
        rounding = abs(float(f"{self.value:.2g}") - self.value) if may_round else 0.0
        return float(max(self.tolerance * abs(self.value), rounding) + 1e-9 * abs(self.value))

    def _problem(self, wrong: Mapping[Any, str]) -> Problem:
        numbered = _("Question {number}").format(number=self.number)
        return Problem(
            _("Question") if self.number is None else numbered,
            self.value,
            wrong,
            tolerance=self.tolerance,
            percent=self.percent,
            choices=len(self.choices),
            select_all=self.select_all,
        )

    def __repr__(self) -> str:
        parts = [] if self.number is None else [f"**{self._problem({}).name}**"]
        parts.append(self.text)
        parts += [f"**{letter}.** {c}" for letter, c in zip(LETTERS, self.choices, strict=False)]
        if self.choices:
            parts.append(problems.how_to_choose(self.select_all))
        return "\n\n".join(parts)

    def _repr_markdown_(self) -> str:
        return repr(self)


def draw_question(lesson: int | None, number: int) -> Question:
    """Successive numbers take the kinds in turn. A lesson with none mixes all lessons' kinds."""
    if not isinstance(number, int | np.integer) or number < 0:
        raise ValueError(_("Choose a question by a whole number, as in `lesson.question(7)`."))
    kinds = catalog.kinds_of(lesson)
    if not kinds:
        rounds = zip_longest(*map(catalog.kinds_of, catalog.lesson_numbers()))
        kinds = [kind for kind in chain.from_iterable(rounds) if kind]
    if not kinds:
        raise ValueError(_("No lesson has practice questions."))
    rng = np.random.default_rng([lesson or 0, number])
    return replace(kinds[(number - 1) % len(kinds)](rng), number=number)


def choice_question(
    rng: np.random.Generator,
    text: str,
    worked: str,
    right: Mapping[str, str],
    wrong: Mapping[str, str],
    select_all: bool = False,
    points: int = 1,
) -> Question:
    """A question with shuffled options. Each maps to what a student who misjudges it is told."""
    options = [*right.items(), *wrong.items()]
    shuffled = dict(zip(LETTERS, (options[i] for i in rng.permutation(len(options))), strict=False))
    return Question(
        text,
        "".join(letter for letter, (option, _why) in shuffled.items() if option in right),
        worked,
        {letter: why for letter, (_option, why) in shuffled.items() if why},
        choices=[option for option, _why in shuffled.values()],
        select_all=select_all,
        points=points,
    )
