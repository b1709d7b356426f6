"""The review: each answer by another route, from the numbers that its question prints."""

import json
import re
from functools import cache

import nbformat
import numpy as np
import pytest
from helpers.notes.tools.build.notes import Note
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import BernoulliNB

from helpers import exercises, models
from tests.exercises.questions import numbers_in
from tests.exercises.tasks import problems_of
from tests.lessons.notes import ROOT

LANGUAGES = ["en", "zh"]
KEYS = {problem.name: problem.value for problem in problems_of(13)}


@cache
def questions(language="en"):
    """Each question's text, with its cells and its worked answer."""
    text = Note(ROOT, 13, language).path.read_text(encoding="utf-8")
    return re.findall(r"^\*\*(?:Question|第) \d.+?</details>", text, re.DOTALL | re.MULTILINE)


def given(words):
    """The numbers that stand in place of each # in the one question with these words."""
    pattern = re.escape(words).replace(r"\#", r"(−?\d+(?:\.\d+)?)")
    (found,) = re.finditer(pattern, " ".join(" ".join(questions()).split()))
    return numbers_in(" ".join(found.groups()))


def lowest(function, low, high):
    return optimize.minimize_scalar(function, bounds=(low, high), options={"xatol": 1e-9})


def derivative(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def letters(*truths):
    return "".join(letter for letter, true in zip("ABCDE", truths, strict=False) if true)


def cut_from_two_points():
    p1, x1, p2, x2 = given("probability # at $x = #$, and # at $x = #$")
    line = np.polyfit(special.logit([p1, p2]), [x1, x2], 1)
    return np.polyval(line, special.logit(*given("for the threshold #?")))


def weld_accuracy():
    n, cracked = map(int, given("Of # welds, # are"))
    precision, recall = given("precision of # and a recall of #")
    (accuracy,) = (
        1 - (cracked - hits + alarms) / n
        for hits in range(1, cracked + 1)
        for alarms in range(n - cracked)
        if hits / cracked == recall and hits / (hits + alarms) == precision
    )
    return accuracy


def repeated_negatives():
    y, z = np.array([1, 1, 1, 0, 0, 0, 0]), np.array([3, 1, -1, 2, -2, -3, -4])

    def measures(copies):
        counts = {"sample_weight": np.where(y, 1, copies)}
        return [
            metrics.precision_score(y, z > 0, **counts),
            metrics.recall_score(y, z > 0, **counts),
            metrics.roc_auc_score(y, z, **counts),
            metrics.accuracy_score(y, z > 0, **counts),
            1 - metrics.recall_score(y, z > 0, pos_label=0, **counts),
        ]

    return letters(*np.isclose(measures(1), measures(*given("test set # times"))))


def new_probability():
    w, p = given("weight is #. At some point the probability is #.")
    return special.expit(special.logit(p) + w * given("feature rises by #?")[0])


def flower_estimate():
    counts = given("# red, # pink and # white")
    return lowest(lambda t: -stats.binom.logpmf([2, 1, 0], 2, t) @ counts, 0, 1).x


def largest_learning_rate():
    scale, best = given(r"mean loss is $#\,(w - #)^2$")
    gradient = derivative(lambda w: scale * (w - best) ** 2, 0)
    return optimize.brentq(lambda rate: abs(-rate * gradient - best) - best, 0.01, 10)


def least_information():
    (species,), (loss,) = given("one of # equally"), given("loss of # bits")
    return stats.entropy(np.ones(int(species)), base=2) - loss


def flipped_floor():
    (flip,) = given("each label with the probability #.")
    return lowest(lambda p: -stats.bernoulli.logpmf([0, 1], p) @ [flip, 1 - flip], 0, 1).fun


def still_separable():
    def separable(X, y):
        signed = np.where(y, 1, -1)[:, None] * np.column_stack([X, np.ones(len(X))])
        goal = np.zeros(signed.shape[1])
        return optimize.linprog(goal, -signed, -np.ones(len(y)), bounds=(None, None)).success

    X, y = np.array([[0, 0], [0, 2], [5, 0], [5, 2]]), [0, 0, 1, 1]
    return letters(
        separable(X[1:], y[1:]),
        separable(X[:, 1:], y),
        separable(np.column_stack([X, [3, -1, 4, 1]]), y),
        separable(stats.zscore(X), y),
        separable(np.vstack([X, [0, 1]]), [*y, 1]),
    )


def longest_weights():
    n, strength = given(r"on # points, with $\lambda = #$")
    at_zero = models.cross_entropy_loss(np.zeros(int(n)), np.arange(n) % 2)
    return optimize.brentq(lambda length: strength / 2 * length**2 - at_zero, 0, 100)


def one_bad_forecast():
    (n,), (a, b) = given("There are # points"), given("probability #. Model B gives #")
    others = [b] * int(n - 1)
    assert np.sum((1 - np.array([*others, 0])) ** 2) < n * (1 - a) ** 2
    return optimize.brentq(lambda q: np.log([*others, q]).mean() - np.log(a), 1e-9, 1)


def raised_logit():
    *p, added = given("probabilities $(#, #, #)$. You add #")
    return special.softmax(np.log(p) + np.array([0, 0, added]))[2]


def best_log_likelihood():
    n, rss = given("through # points has an RSS of #")
    residuals = np.sqrt(rss) * np.eye(int(n))[0]
    return -lowest(lambda sigma: -stats.norm.logpdf(residuals, 0, sigma).sum(), 0.1, 9).fun


def rescaled_targets():
    factor, shift = given("every target by #, add #")
    x, y = np.arange(5), np.array([3, 1, 4, 9, 6])
    old, new = np.polyfit(x, y, 1), np.polyfit(x, factor * y + shift, 1)
    before, after = y - np.polyval(old, x), factor * y + shift - np.polyval(new, x)
    return letters(
        new[0] == approx(factor * old[0]),
        new[1] == approx(old[1] + shift),
        after.var() == approx(factor * before.var()),
        all(np.sign(before) == np.sign(after)),
    )


def best_shrinkage():
    (truth,), (variance,) = given("A true value is #."), given("has the variance #.")
    measurements = truth + np.sqrt(variance) * np.array([-1, 1])
    return lowest(lambda c: np.mean((c * measurements - truth) ** 2), 0, 2).x


def three_folds():
    y = given("the targets #, # and #.")
    scoring = "neg_mean_squared_error"
    return -cross_val_score(DummyRegressor(), np.zeros((3, 1)), y, cv=3, scoring=scoring).mean()


def two_symptoms():
    prior, first = given("prior #. Given only the first of two symptoms, its probability is #.")
    (second,) = given("only the second, it is #.")
    if_healthy = 0.1  # any small chance of each symptom will do

    def if_ill(posterior):
        def bayes(chance):
            return prior * chance / (prior * chance + (1 - prior) * if_healthy)

        return optimize.brentq(lambda chance: bayes(chance) - posterior, 0, 1)

    ill = prior * if_ill(first) * if_ill(second)
    return ill / (ill + (1 - prior) * if_healthy**2)


def five_point_lda():
    x = given("values #, # and #, and class 1 has the values # and #")
    fit = LinearDiscriminantAnalysis(solver="lsqr").fit(np.c_[x], [0, 0, 0, 1, 1])
    return fit.predict_proba([given("does it give at $x = #$")])[0, 1]


def same_network():
    a = np.linspace(-2, 2, 9)  # the unit's input at nine points; the others add 0.3 to the score
    h = np.maximum(0, a)
    changed = [np.maximum(0, 2 * a) / 2, -np.maximum(0, -a), h / 2 + h / 2, 2 * h + 0.3]
    return letters(*(np.allclose(0.3 + part, 0.3 + h) for part in changed))


def waits(w, b, hung_up=False):
    """The summed loss of the four callers, of whom the last may have hung up."""
    y = given("waited # and # minutes by day, and two waited # and #")
    wait = stats.expon(scale=np.exp(w * np.array([0, 0, 1, 1]) + b))
    return -np.where([False, False, False, hung_up], wait.logsf(y), wait.logpdf(y)).sum()


def fitted_waits():
    return optimize.minimize(lambda both: waits(*both, hung_up=True), [0, 0], tol=1e-9).x


def waiting_loss():
    return waits(*given("summed loss at $w = #$, $b = #$"))


def waiting_step():
    (w, b), (rate,) = given("Start at $w = #$, $b = #$"), given("the learning rate #.")
    return w - rate * derivative(lambda w: waits(w, b) / 4, w)


def waiting_weight():
    return fitted_waits()[0]


def waiting_prior():
    b, wanted = fitted_waits()[1], np.log(*given(r"MAP estimate $w = \log #$"))

    def mode(spread):
        return lowest(lambda w: waits(w, b, True) - stats.norm.logpdf(w, 0, spread), -5, 5).x

    return optimize.brentq(lambda spread: mode(spread) - wanted, 0.1, 5, xtol=1e-6)


def waiting_boundary():
    w, b = fitted_waits()
    day, night = stats.expon(scale=np.exp(b)), stats.expon(scale=np.exp(w + b))
    return optimize.brentq(lambda y: day.pdf(y) - night.pdf(y), 0, 20)


def readers():
    """A row for each reader."""
    table = np.reshape(given(" ".join(["| # | # | # | # |"] * 4)), (4, 4)).astype(int)
    y = np.concatenate([np.arange(count) < flowered for count, flowered in table[:, 2:]])
    return np.repeat(table[:, :2], table[:, 2], axis=0), y


def with_product():
    X, y = readers()
    X = np.column_stack([X, X.prod(axis=1)])
    return X, models.fit_logistic(X, y)


def reminder_bias():
    fit = models.fit_logistic(*readers())
    assert fit.w == approx([0, 0], abs=1e-8)
    return fit.b


def reminder_gap():
    (X, y), (wider, exact) = readers(), with_product()
    plain = metrics.log_loss(y, models.fit_logistic(X, y).predict_proba(X))
    return plain - metrics.log_loss(y, exact.predict_proba(wider))


def reminder_naive():
    return BernoulliNB(alpha=1e-9).fit(*readers()).predict_proba([[1, 1]])[0, 1]


def reminder_product():
    return with_product()[1].w[2]


def reminder_derivative():
    X, y = readers()
    w11, w12, b1 = given(r"h_1 = \max(0, #x_1 - #x_2 - #)")
    w22, w21, b2 = given(r"h_2 = \max(0, #x_2 - #x_1 - #)")
    v1, v2, c = given("z = #h_1 + #h_2 - #$")

    def mean_loss(w11):
        h = np.maximum(0, X @ [[w11, -w21], [-w12, w22]] - [b1, b2])
        return metrics.log_loss(y, special.expit(h @ [v1, v2] - c))

    return derivative(mean_loss, w11)


@pytest.mark.parametrize("name", KEYS)
def test_a_key_by_another_route(name):
    found = globals()[name]()
    assert KEYS[name] == (found if isinstance(found, str) else approx(found, rel=1e-4))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KEYS)
def test_the_worked_answer_shows_the_key(name, language):
    (question,) = (text for text in questions(language) if f'"{name}"' in text)
    names = re.findall(r'lesson.answer\("(\w+)"', question)
    worked = question.split("</summary>")[1].strip().split("\n\n")[names.index(name)]
    if isinstance(KEYS[name], str):
        assert "".join(re.findall("[A-E]", re.split("[.。]", worked)[0])) == KEYS[name]
    else:
        assert float(f"{KEYS[name]:.3g}") in numbers_in(re.sub(r"[^ -~−]", " ", worked))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_points_add_up_and_each_answer_links_to_a_lesson(language):
    total = 0
    for question in questions(language):
        points, *parts = map(int, re.findall(r"(\d+) (?:points[).]|分）)", question))
        assert not parts or sum(parts) == points
        assert re.search(r"\]\(\d\d_\w+\.ipynb#", question)
        total += points
    assert total == 100


def test_the_released_exam_is_told_which_questions_were_replaced():
    release = ROOT / "tests/release/7a7fabc/notebooks.jsonl"
    notebooks = map(json.loads, release.read_text(encoding="utf-8").splitlines())
    (cells,) = (one["cells"] for one in notebooks if one["notebook"] == "13_review")
    names = re.findall(r'lesson.answer\("(\w+)"', "\n".join(cells))
    assert len(names) == 19
    for name in names:
        is_replaced = "replaced" in str(exercises.lesson(13).answer(name, 1.0))
        assert is_replaced == (name != "new_probability")


def test_the_one_loop_prints_what_the_three_models_do():
    cells = nbformat.read(Note(ROOT, 13).notebook, 4).cells
    (cell,) = (cell for cell in cells if "def train" in cell.source)
    weights = re.findall(r"\[.+\]", cell.outputs[0].text)
    assert len(weights) == 6 and weights[0::2] == weights[1::2]
