"""Exercises of lesson 3. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises import draw
from helpers.exercises.exercise import Edge, Exercise, Mistake
from helpers.messages import _


def entropy(p: np.ndarray) -> float:
    possible = p > 0
    return -np.sum(p[possible] * np.log(p[possible]))


def cross_entropy(p: np.ndarray, q: np.ndarray) -> float:
    possible = p > 0
    return -np.sum(p[possible] * np.log(q[possible]))


def kl_divergence(p: np.ndarray, q: np.ndarray) -> float:
    possible = p > 0
    return np.sum(p[possible] * np.log(p[possible] / q[possible]))


def exercises() -> list[Exercise]:
    return [_entropy(), _cross_entropy(), _kl_divergence()]


_PAIRS = [
    (np.array([0.8, 0.2]), np.array([0.4, 0.6])),
    (np.array([0.5, 0.3, 0.15, 0.05]), np.array([0.1, 0.2, 0.45, 0.25])),
]


def _in_bits() -> str:
    return _("That is in bits. The answer should be in nats, which use the natural logarithm.")


def _zero_probability_edges() -> list[Edge]:
    return [
        Edge(
            (np.array([0.0, 0.7, 0.3]), np.array([0.0, 0.4, 0.6])),
            _("An outcome with p = 0 never happens, so it should add nothing, whatever q says."),
        ),
        Edge(
            (np.array([0.0, 1.0, 0.0]), np.array([0.7, 0.25, 0.05])),
            _("Here p is 0 where q is not. Choose the outcomes by p alone, in both arrays."),
        ),
        Edge(
            (np.array([0.5, 0.5]), np.array([1.0, 1e-300])),
            _("A tiny q should cost a great deal. Clipping q, or adding to it, hides that cost."),
        ),
    ]


def _random_pair(rng: np.random.Generator) -> tuple:
    """(p, q). Often p has zeros, and q shares some of them."""
    outcomes = draw.size(rng, least=2)
    possible = rng.random(outcomes) < 0.7
    possible[rng.integers(outcomes)] = True
    forecast = possible | (rng.random(outcomes) < 0.6)
    return draw.distribution(rng, possible), draw.distribution(rng, forecast)


def _entropy() -> Exercise:
    return Exercise(
        entropy,
        cases=[(p,) for p, _q in _PAIRS],
        random_case=lambda rng: _random_pair(rng)[:1],
        mistakes=[
            Mistake(lambda p: entropy(p) / np.log(2), _in_bits()),
            Mistake(
                lambda p: -entropy(p),
                _("Check the sign. The log of a probability is negative, and entropy is not."),
            ),
            Mistake(
                lambda p: -np.mean(np.log(p)),
                _("You count all outcomes equally. Weight each by how often it happens."),
            ),
            Mistake(
                lambda p: entropy(p) / len(p),
                _("The probabilities already make the sum an average. Do not divide again."),
            ),
        ],
        edges=[
            Edge(
                (np.array([0.25, 0.0, 0.75]),),
                _(
                    "Positive probabilities are right, but numpy makes 0 × log 0 into NaN. "
                    "An outcome that never happens should add nothing."
                ),
            ),
        ],
        hints=[
            _("Find each outcome's surprise, and weight it by that outcome's probability."),
            _("Drop the impossible outcomes before you take logs: `p[p > 0]` keeps the others."),
        ],
    )


def _cross_entropy() -> Exercise:
    return Exercise(
        cross_entropy,
        cases=_PAIRS,
        random_case=_random_pair,
        mistakes=[
            Mistake(
                lambda p, q: cross_entropy(q, p),
                _("p and q are swapped. Which says how often, and which says how surprising?"),
            ),
            Mistake(lambda p, q: cross_entropy(p, q) / np.log(2), _in_bits()),
            Mistake(
                lambda p, q: -cross_entropy(p, q),
                _("Check the sign. A mean surprise is never below 0."),
            ),
            Mistake(
                kl_divergence,
                _("That is only the extra cost, KL. The cross-entropy is the whole cost."),
            ),
        ],
        edges=_zero_probability_edges(),
        hints=[
            _("Outcomes happen as the truth says, and surprise you as the forecast says."),
            _("Make one mask from p, and use it on both arrays."),
        ],
    )


def _kl_divergence() -> Exercise:
    return Exercise(
        kl_divergence,
        cases=_PAIRS,
        random_case=_random_pair,
        mistakes=[
            Mistake(
                lambda p, q: -kl_divergence(p, q),
                _("The sign is flipped: KL is never below 0. Is a ratio upside down?"),
            ),
            Mistake(
                lambda p, q: kl_divergence(q, p),
                _("p and q are swapped, and KL is not symmetric. The average is over the truth."),
            ),
            Mistake(lambda p, q: kl_divergence(p, q) / np.log(2), _in_bits()),
            Mistake(
                cross_entropy,
                _("That is the whole cost. KL is only the part that a true forecast would save."),
            ),
            Mistake(
                lambda p, q: cross_entropy(p, q) - entropy(q),
                _("You subtract the entropy of the forecast q. Subtract that of the truth p."),
            ),
        ],
        edges=_zero_probability_edges(),
        hints=[
            _("Cross-entropy is the sum of two parts. Which of them is KL?"),
            _("Once your first two functions pass, this one is a subtraction."),
        ],
    )
