"""Answers written as a student might write them, apart from the checker's own versions."""

import math

import numpy as np
import pytest
from scipy import special, stats

from tests.exercises.answers import check

RIGHT = [
    ("entropy", stats.entropy),
    ("entropy", lambda p: sum(x * math.log(1 / x) for x in p if x)),
    ("entropy", lambda p: -np.sum(p * np.log(p + 1e-12))),
    ("cross_entropy", lambda p, q: -special.xlogy(p, q).sum()),
    ("cross_entropy", lambda p, q: -np.nansum(p * np.log(q))),
    ("kl_divergence", stats.entropy),
    ("kl_divergence", lambda p, q: -special.xlogy(p, q).sum() - stats.entropy(p)),
]
WRONG = [
    ("entropy", lambda p: -np.sum(p * np.log2(p)), "in bits"),
    ("entropy", lambda p: -np.sum(p * np.log(p)), "NaN"),
    ("entropy", lambda p: -sum(x * math.log(x) for x in p), "never happens"),
    ("entropy", lambda p: p @ np.log(p), "sign"),
    ("cross_entropy", lambda p, q: -np.sum(q * np.log(p)), "swapped"),
    ("cross_entropy", lambda p, q: -np.sum(p * np.log(q)), "never happens"),
    ("cross_entropy", lambda p, q: -np.sum(p * np.log(q + 1e-12)), "Clipping"),
    ("kl_divergence", lambda p, q: np.sum(p * np.log(q / p)), "sign"),
    ("kl_divergence", lambda p, q: np.sum(q * np.log(q / p)), "swapped"),
    ("kl_divergence", lambda p, q: np.sum(p * np.log(p / q)), "never happens"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(3, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(3, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)
