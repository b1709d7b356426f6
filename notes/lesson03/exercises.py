"""Exercises of lesson 3. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises.exercise import Edge, Exercise, Mistake

from ..shared import draw


def entropy(p: np.ndarray) -> float:
    possible = p > 0
    return -np.sum(p[possible] * np.log(p[possible]))


def cross_entropy(p: np.ndarray, q: np.ndarray) -> float:
    possible = p > 0
    return -np.sum(p[possible] * np.log(q[possible]))


def kl_divergence(p: np.ndarray, q: np.ndarray) -> float:
    possible = p > 0
    return np.sum(p[possible] * np.log(p[possible] / q[possible]))


_PAIRS = [
    (np.array([0.8, 0.2]), np.array([0.4, 0.6])),
    (np.array([0.5, 0.3, 0.15, 0.05]), np.array([0.1, 0.2, 0.45, 0.25])),
]


_IN_BITS = "That is in bits. The answer should be in nats, which use the natural logarithm."


_ZERO_PROBABILITY_EDGES = [
    Edge(
        (np.array([0.0, 0.7, 0.3]), np.array([0.0, 0.4, 0.6])),
        "An outcome with p = 0 never happens, so it should add nothing, whatever q says.",
    ),
    Edge(
        (np.array([0.0, 1.0, 0.0]), np.array([0.7, 0.25, 0.05])),
        "Here p is 0 where q is not. Choose the outcomes by p alone, in both arrays.",
    ),
    Edge(
        (np.array([0.5, 0.5]), np.array([1.0, 1e-300])),
        "A tiny q should cost a great deal. Clipping q, or adding to it, hides that cost.",
    ),
]


def _random_pair(rng: np.random.Generator) -> tuple:
    """(p, q). Often p has zeros, and q shares some of them."""
    outcomes = draw.size(rng, least=2)
    possible = rng.random(outcomes) < 0.7
    possible[rng.integers(outcomes)] = True
    forecast = possible | (rng.random(outcomes) < 0.6)
    return draw.distribution(rng, possible), draw.distribution(rng, forecast)


_ENTROPY = Exercise(
    entropy,
    cases=[(p,) for p, _q in _PAIRS],
    random_case=lambda rng: _random_pair(rng)[:1],
    mistakes=[
        Mistake(lambda p: entropy(p) / np.log(2), _IN_BITS),
        Mistake(
            lambda p: -entropy(p),
            "Check the sign. The log of a probability is negative, and entropy is not.",
        ),
        Mistake(
            lambda p: -np.mean(np.log(p)),
            "You count all outcomes equally. Weight each by how often it happens.",
        ),
        Mistake(
            lambda p: entropy(p) / len(p),
            "The probabilities already make the sum an average. Do not divide again.",
        ),
    ],
    edges=[
        Edge(
            (np.array([0.25, 0.0, 0.75]),),
            "Positive probabilities are right, but numpy makes 0 × log 0 into NaN. "
            "An outcome that never happens should add nothing.",
        ),
    ],
    hints=[
        "Find each outcome's surprise, and weight it by that outcome's probability.",
        "Drop the impossible outcomes before you take logs: `p[p > 0]` keeps the others.",
    ],
)


_CROSS_ENTROPY = Exercise(
    cross_entropy,
    cases=_PAIRS,
    random_case=_random_pair,
    mistakes=[
        Mistake(
            lambda p, q: cross_entropy(q, p),
            "p and q are swapped. Which says how often, and which says how surprising?",
        ),
        Mistake(lambda p, q: cross_entropy(p, q) / np.log(2), _IN_BITS),
        Mistake(
            lambda p, q: -cross_entropy(p, q),
            "Check the sign. A mean surprise is never below 0.",
        ),
        Mistake(
            kl_divergence,
            "That is only the extra cost, KL. The cross-entropy is the whole cost.",
        ),
    ],
    edges=_ZERO_PROBABILITY_EDGES,
    hints=[
        "Outcomes happen as the truth says, and surprise you as the forecast says.",
        "Make one mask from p, and use it on both arrays.",
    ],
)


_KL_DIVERGENCE = Exercise(
    kl_divergence,
    cases=_PAIRS,
    random_case=_random_pair,
    mistakes=[
        Mistake(
            lambda p, q: -kl_divergence(p, q),
            "The sign is flipped: KL is never below 0. Is a ratio upside down?",
        ),
        Mistake(
            lambda p, q: kl_divergence(q, p),
            "p and q are swapped, and KL is not symmetric. The average is over the truth.",
        ),
        Mistake(lambda p, q: kl_divergence(p, q) / np.log(2), _IN_BITS),
        Mistake(
            cross_entropy,
            "That is the whole cost. KL is only the part that a true forecast would save.",
        ),
        Mistake(
            lambda p, q: cross_entropy(p, q) - entropy(q),
            "You subtract the entropy of the forecast q. Subtract that of the truth p.",
        ),
    ],
    edges=_ZERO_PROBABILITY_EDGES,
    hints=[
        "Cross-entropy is the sum of two parts. Which of them is KL?",
        "Once your first two functions pass, this one is a subtraction.",
    ],
)


def conditional_entropy(counts: np.ndarray) -> float:
    row_totals = counts.sum(axis=1)
    shares = counts / row_totals[:, None]
    logs = np.log(np.where(shares > 0, shares, 1))  # so that 0 log 0 counts as 0
    row_entropies = -np.sum(shares * logs, axis=1)
    return np.sum(row_totals * row_entropies) / np.sum(row_totals)


def rows_count_equally(counts: np.ndarray) -> float:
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


_CONDITIONAL_ENTROPY = Exercise(
    conditional_entropy,
    starter=rows_count_equally,
    cases=[(np.array([[6, 2], [1, 1]]),), (np.array([[5, 0, 1], [2, 9, 4]]),)],
    random_case=_random_counts,
    vary=False,
    mistakes=[
        Mistake(
            lambda counts: conditional_entropy(counts) * counts.sum(),
            "Your weights are counts. Divide them by their total, to get probabilities.",
        ),
        Mistake(
            lambda counts: conditional_entropy(counts) / len(counts),
            "The probabilities already make the sum an average. Do not divide again.",
        ),
    ],
    hints=[
        "Print `row_entropies`, and compare them with the lesson's. Are they right?",
        "Clear mornings are four times as common as grey ones. Does the mean know that?",
    ],
)

EXERCISES = [_ENTROPY, _CROSS_ENTROPY, _KL_DIVERGENCE, _CONDITIONAL_ENTROPY]
