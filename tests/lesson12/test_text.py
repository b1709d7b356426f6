"""Notebook 12: the numbers that it compares agree, and its answers hold in scikit-learn."""

import re
from pathlib import Path

import nbformat
import numpy as np
from pytest import approx
from sklearn.linear_model import Lasso

from helpers import exercises, models
from tests.models.reference import library_logistic

NOTEBOOK = Path(__file__).parents[2] / "lessons/12_libraries.ipynb"
rng = np.random.default_rng(0)
X = rng.normal(size=(50, 1))
y = X[:, 0] + rng.normal(size=50)


def printed(code):
    """The decimal numbers on each line that the cell with this code printed."""
    (cell,) = (c for c in nbformat.read(NOTEBOOK, 4).cells if c.get("outputs") and code in c.source)
    return [re.findall(r"-?\d+\.\d*", line) for line in cell.outputs[0].text.splitlines()]


def test_the_course_and_the_library_print_the_same():
    assert all(line[-1] == line[-2] for line in printed("def library_logistic"))
    assert printed("log_loss(")[0] == printed("log_loss(")[2]
    by_hand, theirs, ours = printed("decision_function")[2:]
    assert by_hand == theirs == ours
    for ours, theirs, *_rest in (printed("Ridge(alpha"), printed("Lasso(alpha")):
        assert ours == theirs and len(ours) == 6
    gaussians = printed("GaussianNB()")
    assert gaussians[1] == gaussians[2] != gaussians[4] == gaussians[5]


def test_problem_1():
    theirs = library_logistic(1 / 0.05, tol=1e-10).fit(X, y > 0)
    assert theirs.coef_[0] == approx(models.fit_logistic(X, y > 0, l2=20).w, abs=1e-6)
    assert exercises.lesson(12).answer("C", 0.05).passed


def test_problem_2():
    slopes, x = np.linspace(0, 2, 20_001), X[:, 0] - X.mean()
    objective = np.sum((y - y.mean() - slopes[:, None] * x) ** 2, axis=1) + 20 * slopes
    assert Lasso(alpha=0.2).fit(X, y).coef_[0] == approx(slopes[objective.argmin()], abs=1e-4)
    assert exercises.lesson(12).answer("alpha", 0.2).passed


def test_problem_3():
    twice = models.softmax(models.softmax(100 * np.eye(10)[0]))
    assert exercises.lesson(12).answer("lowest_loss", -np.log(twice[0])).passed
