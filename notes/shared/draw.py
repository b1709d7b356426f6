"""Building blocks for an exercise's `random_case`. Short decimals keep the feedback readable."""

from itertools import combinations

import numpy as np
from numpy.random import Generator


def size(rng: Generator, least: int = 1) -> int:
    """Mostly small, so that single rows and square arrays are common."""
    return least + int(rng.choice([0, 0, 1, 1, 2, 3, 6]))


def numbers(rng: Generator, *shape: int, scale: float = 1.0) -> np.ndarray:
    return rng.normal(scale=scale, size=shape).round(2)


def log_uniform(rng: Generator) -> float:
    """Between 0.01 and 100."""
    return float(f"{10 ** rng.uniform(-2, 2):.2g}")


def labels(rng: Generator, n: int) -> np.ndarray:
    return rng.integers(2, size=n)


def one_hot_labels(rng: Generator, n: int, classes: int) -> np.ndarray:
    return np.eye(classes)[rng.integers(classes, size=n)]


def distribution(rng: Generator, possible: np.ndarray) -> np.ndarray:
    """Probabilities that are positive exactly where `possible` is true."""
    weights = rng.integers(1, 20, size=len(possible)) * possible
    return weights / weights.sum()


def covariance_matrix(rng: Generator, d: int) -> np.ndarray:
    root = numbers(rng, d, d).round(1)
    return root @ root.T + 0.5 * np.eye(d)


def scores_and_labels(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    n = size(rng)
    return numbers(rng, n, scale=4), labels(rng, n)


def logistic_case(rng: Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(w_hat, X, y)."""
    n, d = size(rng), size(rng)
    return numbers(rng, d + 1), numbers(rng, n, d), labels(rng, n)


def far_apart(*answers: float) -> bool:
    """Whether rounding could never take one of a question's answers and mistakes for another."""
    return all(abs(a - b) > 0.06 * max(abs(a), abs(b)) for a, b in combinations(answers, 2))
