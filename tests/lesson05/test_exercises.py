"""Answers written as a student might write them, apart from the checker's own versions."""

from functools import partial

import numpy as np
import pytest
from helpers.notes.lesson05.exercises import steps_to_escape
from scipy.special import expit

from tests.exercises.answers import check


def gradient(w, X, y, factor):
    points = np.c_[X, np.ones(len(X))]
    return sum(
        (p - t) * factor(p) * x for x, p, t in zip(points, expit(points @ w), y, strict=True)
    )


def clipped(z, y, gap):
    p = np.clip(expit(z), gap, 1 - gap)
    return -y * np.log(p) - (1 - y) * np.log(1 - p)


def count_up(z, step_size, max_steps, first=0):
    steps = first
    while z < 0 and steps < max_steps:
        z += step_size * expit(z) * expit(-z) ** 2
        steps += 1
    return steps if z >= 0 else -1


def count_by_index(z, step_size, max_steps):
    for i in range(max_steps):
        z += step_size * expit(z) * expit(-z) ** 2
        if z >= 0:
            return i
    return -1


RIGHT = [
    ("squared_error_gradient", partial(gradient, factor=lambda p: p - p**2)),
    ("cross_entropy_from_score", lambda z, y: np.logaddexp(0, z) - y * z),
    ("steps_to_escape", count_up),
]
WRONG = [
    ("squared_error_gradient", partial(gradient, factor=lambda p: 1), "does not cancel"),
    ("squared_error_gradient", partial(gradient, factor=lambda p: 2 * p * (1 - p)), "twice"),
    ("cross_entropy_from_score", partial(clipped, gap=1e-7), "plateau"),
    ("cross_entropy_from_score", partial(clipped, gap=1e-15), "plateau"),
    ("cross_entropy_from_score", partial(clipped, gap=0), "log 0"),
    ("cross_entropy_from_score", lambda z, y: np.log1p(np.exp(z)) - y * z, "overflows"),
    ("cross_entropy_from_score", lambda z, y: np.log(1 + np.exp(z - 2 * y * z)), "overflows"),
    ("steps_to_escape", count_by_index, "One too few"),
    ("steps_to_escape", partial(count_up, first=1), "One too many"),
    ("steps_to_escape", lambda z, size, cap: count_up(z, size, cap - 1), "last step allowed"),
    ("steps_to_escape", lambda z, size, cap: count_up(z, size, cap + 1), "one step more"),
    ("steps_to_escape", lambda z, size, cap: count_up(z, -size, cap), "never escapes"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers_pass(name, answer):
    feedback = check(5, name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "answer", "diagnosis"), WRONG)
def test_mistakes_are_explained(name, answer, diagnosis):
    feedback = check(5, name, answer)
    assert not feedback.passed and diagnosis in str(feedback)


def test_the_exact_slope_gives_the_counts_that_the_lesson_measures():
    assert [steps_to_escape(z, 1.0, 30_000) for z in (-2, -5, -8, -10)] == [16, 168, 3011, 22_063]
