"""Lesson 9's worked answers by another route, and its empirical claims over many seeds."""

from itertools import compress

import numpy as np
import pytest
from helpers.notes.tools.build.notes import Note
from pytest import approx
from scipy.optimize import brentq
from scipy.special import logit
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB

from helpers import datasets, exercises, models
from tests.lessons.notes import ROOT


def accepted(name, value):
    return exercises.lesson(9).answer(name, value).passed


def shown(passage):
    """Whether both editions have this passage, which the test makes from its own numbers."""
    texts = (Note(ROOT, 9, language).path.read_text(encoding="utf-8") for language in ("en", "zh"))
    return all(passage in text.replace("−", "-") for text in texts)


def yes_no_rows(size, counts):
    return np.arange(size)[:, None] < counts


def true_log_odds(points, covariances=(1, 1), p=0.5):
    """Of class 1, which has the prior p, for the long problem's two means."""
    zero, one = map(multivariate_normal, [[0, 0], [3, 0]], covariances)
    return one.logpdf(points) - zero.logpdf(points) + logit(p)


def test_the_worked_two_by_two_case():
    zero, one = (multivariate_normal(mean, [[2, 1], [1, 1]]) for mean in ([1, 1], [3, 1]))
    points = [[0, 0], [1, 0], [0, 1]]
    b, *scores = one.logpdf(points) - zero.logpdf(points)
    w = np.array(scores) - b
    assert shown(rf"= \begin{{pmatrix}} {w[0]:.0f} \\ {w[1]:.0f} \end{{pmatrix}}, \qquad b")
    assert shown(rf"\log 1 = {b:.0f}.")


def test_the_spam_filter():
    X = np.vstack([yes_no_rows(6, [1, 4]), yes_no_rows(4, [3, 0])])
    fit = BernoulliNB().fit(X, [0] * 6 + [1] * 4)
    prize_only, both = fit.predict_proba([[1, 0], [1, 1]])[:, 1]
    assert shown(f"(0.044 + 0.094) = {both:.2f}$")
    assert f"its 0.90 falls to {prize_only:.2f}." in Note(ROOT, 9).path.read_text(encoding="utf-8")


def test_use_it():
    table = datasets.load(
        "penguins", features=["bill_length_mm", "bill_depth_mm"], classes=["Adelie", "Chinstrap"]
    )
    fit = LinearDiscriminantAnalysis(solver="lsqr").fit(table.X, table.y)
    (score,) = fit.decision_function([[45, 18]])
    corrected = score - np.log(68 / 151) + np.log(1 / 9)
    assert [score, models.sigmoid(score), corrected] == approx([1.72, 0.85, 0.32], abs=0.005)
    assert accepted("island_chinstrap", models.sigmoid(corrected))


def test_problem_1_the_motor():
    assert accepted("faulty_motor", models.sigmoid(np.log(0.6 / 0.03) + np.log(2 / 98)))


def test_problem_2_where_the_bells_cross():
    crossing = brentq(lambda x: 0.2 * norm.pdf(x, 6, 2) - 0.8 * norm.pdf(x, 2, 2), 2, 8)
    assert accepted("boundary", crossing)


def test_problem_3_the_weights():
    assert accepted("lda_weights", tuple(np.linalg.solve([[2, 1], [1, 2]], [3, 0])))


def test_problem_5_flu():
    X = np.vstack([yes_no_rows(12, [2, 4]), yes_no_rows(8, [6, 8])])
    assert accepted("flu", BernoulliNB().fit(X, [0] * 12 + [1] * 8).predict_proba([[1, 0]])[0, 1])


def test_problem_6_the_count():
    assert accepted("qda_parameters", 1 + 2 * (10 + len(np.triu_indices(10)[0])))
    assert np.linalg.matrix_rank(np.cov(np.random.default_rng(0).normal(size=(10, 8)))) < 10


def test_problem_7_equal_means():
    crossing = brentq(lambda x: norm.pdf(x, 0, 2) - norm.pdf(x), 0, 3)
    assert shown(rf"x = \pm {crossing:.2f}$")


def test_problem_8_bernoulli_naive_bayes_is_linear():
    X = np.vstack([yes_no_rows(6, [1]), yes_no_rows(4, [3])])
    fit = BernoulliNB().fit(X, [0] * 6 + [1] * 4)
    zero, one = np.exp(fit.feature_log_prob_[:, 0])
    weight = np.diff(logit(fit.predict_proba([[0], [1]])[:, 1])).item()
    assert weight == approx(np.log(one * (1 - zero) / (zero * (1 - one))))
    assert shown(r"w_j = \log\frac{\theta_{1j}\,(1-\theta_{0j})}{\theta_{0j}\,(1-\theta_{1j})}")


def test_problem_9_what_is_true():
    y, rng = np.arange(400) % 2, np.random.default_rng(0)
    X = rng.normal(size=(400, 2)) * (1 + y[:, None]) + 4 * y[:, None]
    prior_only_shifts = np.allclose(
        *(true_log_odds([[0, 0], [1, 2]], p=p) @ [1, -1] for p in (0.2, 0.5))
    )
    uncorrelated = abs(np.corrcoef(X.T)[0, 1]) < 0.2  # although naive Bayes is exactly right here
    scores = logit(models.fit_naive_bayes(X, y).predict_proba([[0, 0], [1, 0], [2, 0]])[:, 1])
    curved = abs(np.diff(scores, 2).item()) > 0.1
    wide = rng.normal(size=(400, 8)) + y[:, None]
    lda, qda = (
        fit(wide[:20], y[:20]).predict(wide[20:]) != y[20:]
        for fit in (models.fit_lda, models.fit_qda)
    )
    unitless = np.array_equal(*(models.fit_lda(Z, y).predict(Z) for Z in (X, X * [0.1, 1])))
    truths = [prior_only_shifts, uncorrelated, curved, qda.mean() <= lda.mean(), unitless]
    assert accepted("true_of_generative_models", "".join(compress("ABCDE", truths)))


def test_problem_10_from_qda_to_a_line():
    def qda(x1, x2=0):
        return true_log_odds([x1, x2], covariances=(1, 4))

    left, right = brentq(qda, -9, 0), brentq(qda, 0, 9)
    centre, radius = (left + right) / 2, (right - left) / 2
    assert qda(centre, radius) == approx(0, abs=1e-9) and shown(f"$({centre:.0f}, 0)$")
    line = brentq(lambda x1: true_log_odds([x1, 0], covariances=(2.5, 2.5), p=0.2), 0, 9)
    for name, value, passage in [
        ("circle_bias", qda(0), r"\log 16 = {:.3f}$"),
        ("circle_radius", radius, r"\sqrt{{7.70}} = {:.2f}$"),
        ("circle_far_side", models.sigmoid(qda(-5)), r"\sigma(3.11) = {:.3f}$"),
        ("circle_to_line", line, "3.186/1.2 = {:.2f}$"),
    ]:
        assert accepted(name, value) and shown(passage.format(value))


def test_problem_10_where_the_nearest_mean_is_best():
    points = np.random.default_rng(0).normal(1.5, 2, size=(200, 2))
    nearest = np.linalg.norm(points - [3, 0], axis=1) < np.linalg.norm(points, axis=1)
    cases = [(9, 0.5), (1, 0.2), ([[2, 1], [1, 2]], 0.5), ([1, 4], 0.5)]
    same = [np.array_equal(true_log_odds(points, (s, s), p) > 0, nearest) for s, p in cases]
    letters = "".join(compress("ABCD", same))
    assert accepted("nearest_mean_cases", letters)
    assert f"The answer is {' and '.join(letters)}." in Note(ROOT, 9).path.read_text(
        encoding="utf-8"
    )


def test_far_points_on_the_wrong_side_do_harm_logistic_regression():
    y = np.arange(100) % 2
    for seed in range(20):
        X = np.random.default_rng(seed).normal(size=(100, 2)) + np.outer(2 * y - 1, [1.5, 0])
        misled = models.fit_logistic(np.vstack([X, [[15, 10]] * 5]), np.append(y, [0] * 5))
        assert misled.w[0] < 0.7 * models.fit_logistic(X, y, l2=0.01).w[0]


@pytest.mark.slow
def test_far_points_typically_take_lda_from_7_to_15_per_cent_and_spare_logistic_regression():
    def error(fit):
        along, size = 1.5 * fit.w[0], np.linalg.norm(fit.w)
        return 50 * (norm.cdf((fit.b - along) / size) + norm.cdf((-fit.b - along) / size))

    y, errors = np.arange(100) % 2, []
    for seed in range(60):
        X = np.random.default_rng(seed).normal(size=(100, 2)) + np.outer(2 * y - 1, [1.5, 0])
        samples = [(X, y), (np.vstack([X, [[15, 10]] * 5]), np.append(y, [1] * 5))]
        fitters = [models.fit_lda, lambda X, y: models.fit_logistic(X, y, l2=0.01)]
        errors.append([error(fitter(*rows)) for fitter in fitters for rows in samples])
    lda, lda_far, logistic, logistic_far = np.transpose(errors)
    assert [np.median(lda), np.median(lda_far)] == approx([7, 15], abs=0.7)
    assert np.all(lda_far > lda) and logistic_far == approx(logistic, abs=0.01)
