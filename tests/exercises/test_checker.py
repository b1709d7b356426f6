import numpy as np
import pytest

from helpers import exercises, models
from tests.exercises.answers import check
from tests.exercises.notes import define
from tests.exercises.tasks import exercises_of


def feedback_on(predict):
    predict.__name__ = "predict"
    feedback = exercises.lesson(1).check(predict)
    assert not feedback.passed
    return feedback


def test_an_exception_points_at_the_students_line():
    def predict(X, w, b, threshold):
        z = w @ X.T + b
        return np.linalg.inv(z)

    text = str(feedback_on(predict))
    assert "LinAlgError" in text and "`return np.linalg.inv(z)`" in text


def test_a_changed_argument_is_named_with_its_line():
    def predict(X, w, b, threshold):
        X *= w
        return X.sum(axis=1) + b >= np.log(threshold / (1 - threshold))

    text = str(feedback_on(predict))
    assert "argument `X`" in text and "`X *= w`" in text


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "returned None"),
        (np.ones((2, 1)), "shape (2, 1), where shape (2,)"),
        (1, "single number"),
        (np.full(2, np.nan), "NaN"),
        ("yes", "array of numbers"),
        ([[1], [1, 2]], "array of numbers"),
    ],
)
def test_a_malformed_result_is_explained_at_the_return(value, message):
    def predict(X, w, b, threshold):
        return value

    text = str(feedback_on(predict))
    assert message in text and "`return value`" in text


def test_an_unknown_mistake_shows_the_smallest_failing_input():
    text = str(feedback_on(lambda X, w, b, threshold: np.full(len(X), 7)))
    assert "threshold = 0.5" in text and "expected = [1, 0]" in text and "returned = [7, 7]" in text


def test_the_students_text_stays_text():
    html = feedback_on(lambda X, w, b, threshold: "<img src=x>")._repr_html_()
    assert "<img" not in html and "&lt;img" in html


def test_unknown_names_list_what_there_is():
    lesson = exercises.lesson(1)
    for feedback in [lesson.check(len), lesson.hint("sigmod"), lesson.solution("sigmod")]:
        assert "`predict`, `sigmoid`, `best_threshold`" in str(feedback)
    assert "no brackets" in str(lesson.check(0.5))
    with pytest.raises(ValueError, match="Choose from: 1"):
        exercises.lesson(99)


def test_progress_follows_the_last_check():
    lesson = exercises.lesson(1)

    def best_threshold(miss, alarm):
        return alarm / (miss + alarm) + error

    for error, line in [(0, "✓ passes"), (1, "✗ not right yet")]:
        lesson.check(best_threshold)
        assert f"`best_threshold`: {line}" in str(lesson.progress())
        assert f"{1 - error} of {len(exercises_of(1))}" in str(lesson.progress())


@pytest.mark.parametrize(
    "body", ["return models.sigmoid(z)", "f = models.sigmoid; return [f(score) for score in z]"]
)
def test_the_courses_own_function_is_no_answer_to_writing_it(body):
    feedback = exercises.lesson(1).check(define(f"def sigmoid(z):\n    {body}\n", "sigmoid"))
    assert feedback.status == "failed" and "write it yourself" in str(feedback)
    assert exercises.lesson(1).check(models.sigmoid).status == "not attempted"


def test_the_courses_functions_may_serve_other_exercises():
    assert check(1, "predict", lambda X, w, b, t: models.sigmoid(X @ w + b) >= t).passed
    assert check(
        3, "kl_divergence", lambda p, q: models.cross_entropy(p, q) - models.entropy(p)
    ).passed


def test_an_unwritten_helper_is_named():
    def gradient(w_hat, X, y):
        raise NotImplementedError

    def gradient_step(w_hat, X, y, step_size):
        return w_hat - step_size * gradient(w_hat, X, y)

    lesson = exercises.lesson(2)
    assert "it calls `gradient`, which is not written" in str(lesson.check(gradient_step))
    assert "Replace the `raise`" in str(lesson.check(gradient))


@pytest.mark.parametrize(
    ("low", "high", "passes"), [(0, 1.0, False), (0.0, 1, False), (0.0, 1.0, True)]
)
def test_vectorize_must_keep_its_decimals(low, high, passes):
    def one(z):
        return low if z < -700 else high if z > 700 else 1 / (1 + np.exp(-z))

    feedback = check(1, "sigmoid", np.vectorize(one))
    assert feedback.passed if passes else "np.vectorize" in feedback.mistake


@pytest.mark.slow
def test_right_values_pass_in_an_object_array_or_a_series():
    import pandas as pd

    for wrap in [lambda p: p.astype(object), pd.Series, lambda p: pd.Series(p, dtype=object)]:
        assert check(1, "sigmoid", lambda z, wrap=wrap: wrap((1 + np.tanh(z / 2)) / 2)).passed
    assert not check(1, "sigmoid", lambda z: models.sigmoid(z).astype(str).astype(object)).passed
