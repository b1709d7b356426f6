"""The review: each answer by another route, and each link back to a lesson's section."""

import re
from itertools import chain
from pathlib import Path

import nbformat
import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.naive_bayes import BernoulliNB

from helpers import exercises, models
from helpers.exercises.catalog import problems_of

LESSONS = Path(__file__).parents[2] / "lessons"
w = sp.Symbol("w", real=True)
X, Y = np.array([1, 2, 3]), np.array([2, 3, 7])


def sigmoid(z):
    return 1 / (1 + sp.exp(-z))


def most_likely(log_likelihood):
    return optimize.minimize_scalar(lambda v: -np.sum(log_likelihood(v)), bounds=(0.1, 20)).x


def slope_ratio():
    ratio = (-sp.log(sigmoid(w))).diff(w) / ((sigmoid(w) - 1) ** 2 / 2).diff(w)
    return ratio.subs(w, special.logit(0.01))


def expected_error():
    predictions, labels = np.array([3.9, 4.9]), np.array([[4], [6]])  # these means and spreads
    return np.mean((predictions - labels) ** 2)


def spam():
    has_word = np.array([1, 1, 1, 0] + [0] * 8)[:, None]
    return BernoulliNB(alpha=1).fit(has_word, [1] * 4 + [0] * 8).predict_proba([[1]])[0, 1]


ANSWERS = {
    "probability": lambda: special.expit(np.dot([2, -1], [1, 0.5]) - 0.5),
    "precision": lambda: metrics.precision_score(
        [1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[30, 10, 60, 900]
    ),
    "auc": lambda: metrics.roc_auc_score([1, 1, 0, 0, 0], [2, 0, 1, -1, -2]),
    "new_probability": lambda: special.expit(special.logit(0.8) - 0.5 * 2),
    "rate": lambda: most_likely(lambda r: stats.poisson.logpmf([2, 0, 7], r)),
    "updates": lambda: 5 * len(range(0, 6000, 40)),
    "kl": lambda: stats.entropy([0.5, 0.25, 0.25], [0.25, 0.25, 0.5], base=2),
    "penalised_step": lambda: 3 - 0.1 * (-w + 2 / 2 * w**2).diff(w).subs(w, 3),
    "slope_ratio": slope_ratio,
    "softmax_loss": lambda: -special.log_softmax([1000, 1001, 1002])[0],
    "slope": lambda: most_likely(lambda v: stats.norm.logpdf(Y, v * X)),
    "laplace_constant": lambda: most_likely(lambda v: stats.laplace.logpdf([1, 2, 4, 5, 38], v)),
    "map_slope": lambda: most_likely(
        lambda v: stats.norm.logpdf(Y, v * X, 2).sum() + stats.norm.logpdf(v, 0, 0.5)
    ),
    "chosen_penalty": lambda: [0.01, 1, 10, 1000][np.argmin([0.90, 0.42, 0.46, 1.15])],
    "expected_error": expected_error,
    "lda_boundary": lambda: optimize.brentq(
        lambda x: 3 * stats.norm.pdf(x, 1, 2) - stats.norm.pdf(x, 5, 2), 1, 9
    ),
    "spam": spam,
    "parameters": lambda: sum(
        layer.size
        for layer in models.fit_mlp(
            np.eye(64)[:20], np.arange(20) % 10, hidden=32, starts=1, max_steps=1
        ).network
    ),
    "backpropagation": lambda: (-sp.log(sigmoid(2 * sigmoid(3 * w)))).diff(w).subs(w, 0),
}


@pytest.mark.parametrize("name", [problem.name for problem in problems_of(13)])
def test_a_numerical_answer(name):
    assert exercises.lesson(13).answer(name, float(ANSWERS[name]())).passed


def test_the_answers_in_words():
    assert special.logit(0.9) == approx(2.20, abs=5e-3)
    assert np.array([1, -1]) @ [[1, 3], [3, 1]] @ [1, -1] == -4
    assert stats.entropy([0.7, 0.3]) == approx(0.611, abs=5e-4)
    assert sp.simplify(sp.exp(w) / (sp.exp(w) + 1) - sigmoid(w)) == 0


def test_the_one_loop_prints_what_the_three_models_do():
    cells = nbformat.read(LESSONS / "13_review.ipynb", 4).cells
    (cell,) = (cell for cell in cells if "def train" in cell.source)
    weights = re.findall(r"\[.+\]", cell.outputs[0].text)
    assert len(weights) == 6 and weights[0::2] == weights[1::2]


@pytest.mark.parametrize("folder", [LESSONS, LESSONS / "zh"], ids=["en", "zh"])
def test_every_answer_links_to_a_section_that_exists(folder):
    def text(name):
        return "\n".join(cell.source for cell in nbformat.read(folder / name, 4).cells)

    answers = re.findall(r"<details>.+?</details>", text("13_review.ipynb"), re.DOTALL)
    links = [re.findall(r"\]\((\w+\.ipynb)#(.+?)\)", answer) for answer in answers]
    assert len(links) == 25 and all(links)
    for name, anchor in chain.from_iterable(links):
        headings = re.findall(r"^#+ (.+)", text(name), re.MULTILINE)
        plain = [heading.replace(" ", "-") for heading in headings if heading.isascii()]
        cells = nbformat.read(folder / name, 4).cells
        assert anchor in plain + [f"cell-id={cell.id}" for cell in cells if "## " in cell.source]
