"""Lesson 3's find-the-bug task, and the answers to its numerical problems."""

import numpy as np

from helpers.exercises import draw
from helpers.exercises.exercise import Exercise, Mistake, Problem
from helpers.messages import _
from helpers.models import cross_entropy, entropy, kl_divergence

BIT = np.log(2)  # in nats
FLIPPERS = np.array([[149, 63, 1], [2, 5, 122]])  # short and long, by species
EMAILS = np.array([[6, 2], [2, 10]])  # with and without the word, by spam and not


def conditional_entropy(counts: np.ndarray) -> float:
    row_totals = counts.sum(axis=1)
    shares = counts / row_totals[:, None]
    logs = np.log(np.where(shares > 0, shares, 1))  # so that 0 log 0 counts as 0
    row_entropies = -np.sum(shares * logs, axis=1)
    return np.sum(row_totals * row_entropies) / np.sum(row_totals)


def _rows_count_equally(counts: np.ndarray) -> float:
    row_totals = counts.sum(axis=1)
    shares = counts / row_totals[:, None]
    logs = np.log(np.where(shares > 0, shares, 1))  # so that 0 log 0 counts as 0
    row_entropies = -np.sum(shares * logs, axis=1)
    return np.mean(row_entropies)


def _random_counts(rng: np.random.Generator) -> tuple:
    rows, classes = draw.size(rng), draw.size(rng, least=2)
    counts = rng.integers(20, size=(rows, classes)) * (rng.random((rows, classes)) < 0.7)
    counts[np.arange(rows), rng.integers(classes, size=rows)] += 1
    return (counts,)


def bugs() -> list[Exercise]:
    return [
        Exercise(
            conditional_entropy,
            starter=_rows_count_equally,
            cases=[(np.array([[6, 2], [1, 1]]),), (np.array([[5, 0, 1], [2, 9, 4]]),)],
            random_case=_random_counts,
            vary=False,
            mistakes=[
                Mistake(
                    lambda counts: conditional_entropy(counts) * counts.sum(),
                    _("Your weights are counts. Divide them by their total, to get probabilities."),
                ),
                Mistake(
                    lambda counts: conditional_entropy(counts) / len(counts),
                    _("The probabilities already make the sum an average. Do not divide again."),
                ),
            ],
            hints=[
                _("Print `row_entropies`, and compare them with the lesson's. Are they right?"),
                _("Clear mornings are four times as common as grey ones. Does the mean know that?"),
            ],
        )
    ]


def _wrong_unit() -> str:
    return _("That is in the other unit. One bit is 0.693 nats.")


def _information_gain(name: str, counts: np.ndarray, unit: float, other_unit: float) -> Problem:
    before = float(entropy(counts.sum(axis=0) / counts.sum()))
    after = conditional_entropy(counts)
    return Problem(
        name,
        (before - after) / unit,
        wrong={
            (before - after) / other_unit: _wrong_unit(),
            before / unit: _("That is H(Y). Subtract the entropy that is left after the question."),
            after / unit: _("That is H(Y | X), the entropy that is left. Subtract it from H(Y)."),
            (before - _rows_count_equally(counts)) / unit: _(
                "The two groups differ in size. Weight each entropy by its group's share."
            ),
        },
    )


def problems() -> list[Problem]:
    fair, belief = [0.5, 0.5], [0.9, 0.1]
    divergence = float(kl_divergence(fair, belief))
    photo_loss = -np.log([0.7, 0.4, 0.5]).mean()
    baseline = float(entropy([0.05, 0.95]))
    return [
        _information_gain("flipper_information", FLIPPERS, unit=1, other_unit=BIT),
        Problem(
            "five_outcomes",
            2.25,
            wrong={
                2.25 * BIT: _wrong_unit(),
                12 / 5: _("You count all outcomes equally. Weight each by how often it happens."),
            },
        ),
        Problem(
            "coin_divergence",
            divergence,
            wrong={
                divergence / BIT: _wrong_unit(),
                float(kl_divergence(belief, fair)): _(
                    "p and q are swapped, and KL is not symmetric. The average is over the truth."
                ),
                float(cross_entropy(fair, belief)): _(
                    "That is the whole cost. KL is only the part that a true forecast would save."
                ),
            },
        ),
        Problem(
            "photo_loss",
            photo_loss,
            wrong={
                photo_loss / BIT: _wrong_unit(),
                3 * photo_loss: _("That is the sum. Divide it by the number of photographs."),
                -np.log([0.7, 0.5, 0.5]).mean(): _(
                    "Use the probability of the true class, even where another is larger."
                ),
            },
        ),
        Problem(
            "loan_baseline",
            baseline,
            wrong={
                baseline / BIT: _wrong_unit(),
                BIT: _("That is the loss of always saying ½. Another constant does better."),
                -0.05 * np.log(0.05): _("That is only one term. The repaid loans have a loss too."),
            },
        ),
        _information_gain("word_gain", EMAILS, unit=BIT, other_unit=1),
    ]
