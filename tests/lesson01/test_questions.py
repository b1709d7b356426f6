"""Each kind of practice question, solved from its text by another route."""

import re

import numpy as np
from helpers.notes.lesson01 import questions
from scipy import optimize, special, stats

from tests.exercises.questions import numbers_in, verify


def test_probability():
    def solve(question):
        w1, w2, b, label, x1, x2 = numbers_in(question.text)
        return stats.bernoulli.pmf(label, special.expit(np.dot([w1, w2], [x1, x2]) + b))

    verify(questions.probability, solve)


def test_boundary_at_a_threshold():
    def solve(question):
        w, b, _class, threshold = numbers_in(question.text)
        return optimize.brentq(lambda x: special.expit(w * x + b) - threshold, -99, 99)

    verify(questions.boundary_at_a_threshold, solve)


def test_confusion_matrix():
    def solve(question):
        assert "| Predicted negative | Predicted positive |" in question.text
        rows = dict(re.findall(r"Really (\w+) (.+)", question.text))
        counts = np.array(numbers_in(rows["negative"] + rows["positive"]), dtype=int)
        y, called = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], counts, axis=1)
        return {
            "precision": y[called == 1].mean(),
            "recall": called[y == 1].mean(),
            "accuracy": np.mean(called == y),
            "false positive rate": called[y == 0].mean(),
        }[re.search(r"What is its (.+)\?", question.text)[1]]

    verify(questions.confusion_matrix, solve)


def test_precision_at_a_base_rate():
    def solve(question):
        base_rate, recall, specificity = np.array(numbers_in(question.text)) / 100
        return special.expit(special.logit(base_rate) + np.log(recall / (1 - specificity)))

    verify(questions.precision_at_a_base_rate, solve)


def test_area_under_the_curve():
    def solve(question):
        positive, negative = map(numbers_in, question.text.split("to some positive"))
        wins = stats.mannwhitneyu(positive, negative).statistic
        return wins / (len(positive) * len(negative))

    verify(questions.area_under_the_curve, solve)


def test_cheaper_decision():
    def solve(question):
        miss, alarm, p = numbers_in(question.text)
        decision = "positive" if p > alarm / (alarm + miss) else "negative"
        cost = min(np.array([[0, miss], [alarm, 0]]) @ [1 - p, p])
        return [decision in c and np.isclose(numbers_in(c)[0], cost) for c in question.choices]

    verify(questions.cheaper_decision, solve)


def test_what_stays_the_same():
    X = np.random.default_rng(0).normal(size=(500, 2))  # the positive cases

    def quantities(w, b, threshold):
        z = X @ w + b
        return {
            "AUC": z.argsort(),
            "direction": w / np.linalg.norm(w),
            "position": (special.logit(threshold) - b) / np.linalg.norm(w),
            "recall": np.mean(special.expit(z) >= threshold),
            "difference": z[0] - z[1],
            "probability": special.expit(z),
        }

    def solve(question):
        w, b, k = np.array([1.0, -2.0]), 0.7, numbers_in(question.text)[1]
        changes = {
            "weights and the bias by": (k * w, k * b, 0.5),
            "to the bias": (w, b + k, 0.5),
            "raise the threshold": (w, b, k),
            "keep the bias": (k * w, b, 0.5),
        }
        (changed,) = [model for words, model in changes.items() if words in question.text]
        before, after = quantities(w, b, 0.5), quantities(*changed)
        same = [name for name in before if np.allclose(before[name], after[name])]
        return [any(name in choice for name in same) for choice in question.choices]

    verify(questions.what_stays_the_same, solve)
