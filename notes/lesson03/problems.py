"""The answers to lesson 3's problems."""

import numpy as np

from helpers.exercises.exercise import Problem
from helpers.models import cross_entropy, entropy, kl_divergence

from .exercises import conditional_entropy, rows_count_equally

BIT = np.log(2)  # in nats
FLIPPERS = np.array([[149, 63, 1], [2, 5, 122]])  # short and long, by species
EMAILS = np.array([[6, 2], [2, 10]])  # with and without the word, by spam and not
ROADWORKS = np.array([[0, 4], [8, 4]])  # with and without, by on time and late
RAIN = np.array([[2, 6], [6, 2]])  # likewise


_WRONG_UNIT = "That is in the other unit. One bit is 0.693 nats."
_ENTROPY_LEFT = "That is H(Y | X), the entropy that is left. Subtract it from H(Y)."
_UNEQUAL_GROUPS = "The two groups differ in size. Weight each entropy by its group's share."
_WHOLE_COST = "That is the whole cost. KL is only the part that a true forecast would save."


def _information_gain(name: str, counts: np.ndarray, unit: float, other_unit: float) -> Problem:
    before = float(entropy(counts.sum(axis=0) / counts.sum()))
    after = conditional_entropy(counts)
    return Problem(
        name,
        (before - after) / unit,
        wrong={
            (before - after) / other_unit: _WRONG_UNIT,
            before / unit: "That is H(Y). Subtract the entropy that is left after the question.",
            after / unit: _ENTROPY_LEFT,
            (before - rows_count_equally(counts)) / unit: _UNEQUAL_GROUPS,
        },
    )


_FAIR, _BELIEF = [0.5, 0.5], [0.9, 0.1]
_DIVERGENCE = float(kl_divergence(_FAIR, _BELIEF))
_PHOTO_LOSS = -np.log([0.7, 0.4, 0.5]).mean()
_BASELINE = float(entropy([0.05, 0.95]))
_LEFT_BY_ROADWORKS = conditional_entropy(ROADWORKS) / BIT
PROBLEMS = [
    _information_gain("flipper_information", FLIPPERS, unit=1, other_unit=BIT),
    Problem(
        "coin_divergence",
        _DIVERGENCE,
        wrong={
            _DIVERGENCE / BIT: _WRONG_UNIT,
            float(kl_divergence(_BELIEF, _FAIR)): (
                "p and q are swapped, and KL is not symmetric. The average is over the truth."
            ),
            float(cross_entropy(_FAIR, _BELIEF)): _WHOLE_COST,
        },
    ),
    Problem(
        "five_outcomes",
        2.25,
        wrong={
            2.25 * BIT: _WRONG_UNIT,
            12 / 5: "You count all outcomes equally. Weight each by how often it happens.",
        },
    ),
    Problem(
        "photo_loss",
        _PHOTO_LOSS,
        wrong={
            _PHOTO_LOSS / BIT: _WRONG_UNIT,
            3 * _PHOTO_LOSS: "That is the sum. Divide it by the number of photographs.",
            -np.log([0.7, 0.5, 0.5]).mean(): (
                "Use the probability of the true class, even where another is larger."
            ),
        },
    ),
    Problem(
        "loan_baseline",
        _BASELINE,
        wrong={
            _BASELINE / BIT: _WRONG_UNIT,
            BIT: "That is the loss of always saying ½. Another constant does better.",
            -0.05 * np.log(0.05): "That is only one term. The repaid loans have a loss too.",
        },
    ),
    _information_gain("word_gain", EMAILS, unit=BIT, other_unit=1),
    Problem(
        "always_true_of_entropy",
        "BE",
        choices=5,
        select_all=True,
        wrong={
            "A": "One observation can raise the entropy. Think of the grey morning.",
            "B": "On average, knowing a feature never adds uncertainty.",
            "C": "The KL divergence is not symmetric.",
            "D": "A feature can be useless alone, and useful with another. Think of XOR.",
            "E": "The difference between the two sides is a KL divergence.",
        },
    ),
    Problem(
        "bus_if_independent",
        0.125,
        wrong={0.25: "That is the real probability. Multiply the two marginal probabilities."},
    ),
    Problem(
        "bus_joint_entropy",
        1.5,
        wrong={
            1.5 * BIT: _WRONG_UNIT,
            1 + float(entropy([0.25, 0.75])) / BIT: (
                "That is H(X) + H(Y), which is right only if the two are independent."
            ),
        },
    ),
    Problem(
        "bus_conditional_entropy",
        _LEFT_BY_ROADWORKS,
        wrong={
            _LEFT_BY_ROADWORKS * BIT: _WRONG_UNIT,
            0.5: "That is H(X | Y). Subtract the entropy of X, and not that of Y.",
            rows_count_equally(ROADWORKS) / BIT: _UNEQUAL_GROUPS,
        },
    ),
    Problem(
        "bus_divergence",
        1 - _LEFT_BY_ROADWORKS,
        wrong={
            (1 - _LEFT_BY_ROADWORKS) * BIT: _WRONG_UNIT,
            2.5 - _LEFT_BY_ROADWORKS: _WHOLE_COST,
        },
    ),
    Problem(
        "bus_rain_gain",
        1 - conditional_entropy(RAIN) / BIT,
        wrong={
            BIT - conditional_entropy(RAIN): _WRONG_UNIT,
            conditional_entropy(RAIN) / BIT: _ENTROPY_LEFT,
        },
    ),
]
