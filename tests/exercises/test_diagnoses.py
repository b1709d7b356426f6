"""What the checker says where no listed mistake matches, and wrong answers that are hard to see."""

import subprocess
import sys

import numpy as np
import pytest
from helpers.notes.lesson02 import exercises as lesson02
from helpers.notes.lesson04 import exercises as lesson04
from helpers.notes.lesson10 import exercises as lesson10

from helpers import models
from helpers.exercises import Exercise, Lesson
from tests.exercises.answers import check

X = np.array([[1.0, 2.0], [3.0, 5.0], [-4.0, 0.5]])


def products(X):
    return X.T @ X[:, ::-1] + [0, 7]


@pytest.mark.parametrize(
    ("change", "diagnosis"),
    [
        (lambda right, X: -right, "sign is flipped"),
        (lambda right, X: 2 * right, "twice"),
        (lambda right, X: right / 2, "half"),
        (lambda right, X: right * len(X), "times `len(X)`"),
        (lambda right, X: right / len(X), "divided by `len(X)`"),
        (lambda right, X: right.T, "transposed"),
        (lambda right, X: right.ravel(), "only the shape"),
        (lambda right, X: right[::-1], "another order"),
        (lambda right, X: right + 1, "same amount, +1."),
        (lambda right, X: right * 1.0001, "later digits"),
        (lambda right, X: right * [[1, 1], [5, 1]], "index `[1, 0]`"),
        (lambda right, X: right**2, "another value"),
    ],
)
def test_the_outputs_are_described(change, diagnosis):
    lesson = Lesson([Exercise(products, [(X,), (np.vstack([X, X + 1]),)])])
    feedback = lesson.check(lambda X: change(products(X), X))
    assert diagnosis in str(feedback) and feedback.mistake is None


def sigmoid_into_like(z):
    p, small = np.zeros_like(z), np.exp(-abs(z))
    p[:] = np.where(z >= 0, 1, small) / (1 + small)
    return p


def naive_penalized_loss(w, X, y, l2):
    return np.log(1 + np.exp(-lesson04.margins(w, X, y))).sum() + l2 / 2 * w[:-1] @ w[:-1]


def with_epsilon(z, y):
    return -np.log(models.sigmoid((2 * y - 1) * z) + 1e-5).sum()


def mean_for_the_bias(w, X, y):
    return lesson02.gradient(w, X, y) / np.append(np.ones(len(w) - 1), len(y))


@pytest.mark.parametrize(
    ("number", "name", "answer", "diagnosis"),
    [
        (1, "sigmoid", sigmoid_into_like, "integers"),
        (2, "negative_log_likelihood", with_epsilon, "small constant"),
        (2, "gradient", mean_for_the_bias, "Only the bias"),
        (3, "cross_entropy", lambda p, q: -np.sum(p[p > 0] * np.log(q[q > 0])), "by p alone"),
        (4, "penalized_loss", naive_penalized_loss, "−1000"),
        (9, "posterior", lambda d, p: d * p / ((d @ p)[:, None] + 1e-12), "not right"),
        (10, "xor_features", lambda X: np.eye(len(X)), "same point"),
    ],
)
def test_answers_that_are_right_on_most_inputs_fail(number, name, answer, diagnosis):
    feedback = check(number, name, answer)
    assert feedback.status == "failed" and diagnosis in str(feedback)


def test_log_0_is_not_called_an_overflow():
    feedback = check(
        2, "negative_log_likelihood", lambda z, y: -np.log(models.sigmoid((2 * y - 1) * z)).sum()
    )
    assert "log 0" in str(feedback) and "overflow" not in str(feedback)


def test_of_several_results_the_wrong_one_is_named_and_shown():
    def backward(*case):
        dW, db, dv, dc = lesson10.backward(*case)
        return dW, -db, dv, dc

    text = str(check(10, "backward", backward))
    assert "`db` is wrong. The size is right, but the sign is flipped." in text
    assert "Already right: `dW`, `dv`, `dc`." in text
    assert "expected db = " in text and "returned db = " in text and "expected dW" not in text
    assert "`dW, db, dv, dc`" in str(check(10, "backward", lambda *case: backward(*case)[:3]))


@pytest.mark.slow
def test_xor_features_are_judged_as_a_linear_program_judges_them():
    from scipy.optimize import linprog

    rng, signs, verdicts = np.random.default_rng(0), np.array([[1], [-1], [-1], [1]]), set()
    for _draw in range(150):
        points = rng.integers(-1, 2, size=(4, rng.integers(1, 4))).astype(float)
        rows = signs * np.column_stack([points, np.ones(4)])
        separable = linprog(0 * rows[0], -rows, -np.ones(4), bounds=(None, None)).success
        passed = check(10, "xor_features", lambda X, p=points: p[(X @ [2, 1]).astype(int)]).passed
        assert passed == separable, points
        verdicts.add(passed)
    assert verdicts == {True, False}


@pytest.mark.slow
def test_lesson_10_is_checked_without_scipy():
    code = (
        "import sys; from helpers import exercises\n"
        "from helpers.notes.lesson10 import exercises as lesson10\n"
        "assert exercises.lesson(10).check(lesson10.xor_features).passed\n"
        "assert 'scipy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
