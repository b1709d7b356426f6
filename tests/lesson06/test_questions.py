"""Each kind's answer by another route, from the question's text alone."""

import re

import numpy as np
from helpers.notes.lesson06 import questions
from scipy.special import log_softmax, logit, softmax

from tests.exercises.questions import numbers_in, verify


def table_rows(text):
    return text.split("\n\n")[1].splitlines()[2:]


def probabilities_at(x, text):
    """Each class's probability under the model in the text's table, by the class's name."""
    w, b = np.array([numbers_in(row) for row in table_rows(text)]).T
    names = [row.split("|")[1].strip() for row in table_rows(text)]
    return dict(zip(names, softmax(w * x + b), strict=True))


def test_softmax_probability():
    def solve(question):
        *scores, k = numbers_in(question.text)
        temperature = scores.pop() if "temperature" in question.text else 1
        return softmax(np.array(scores) / temperature)[int(k) - 1]

    verify(questions.softmax_probability, solve)


def test_loss_from_scores():
    def solve(question):
        *scores, k = numbers_in(question.text)
        return -log_softmax(scores)[int(k) - 1]

    verify(questions.loss_from_scores, solve)


def test_gradient_entry():
    def solve(question):
        table = np.array([numbers_in(row) for row in table_rows(question.text)])
        x, classes, P = table[:, 0], table[:, 1].astype(int) - 1, table[:, 2:]
        assert np.allclose(P.sum(axis=1), 1)
        nudge = 1e-5 * np.outer(x, np.eye(3)[int(numbers_in(question.text)[-1]) - 1])
        above, below = (log_softmax(np.log(P) + s * nudge, axis=1) for s in (1, -1))
        return (below - above)[[0, 1], classes].sum() / 2e-5

    verify(questions.gradient_entry, solve)


def test_probability_ratio():
    def solve(question):
        top, bottom = re.findall(r"\$P\$\((\w+)\)", question.text)
        more = numbers_in(question.text)[-1]
        before, after = (probabilities_at(x, question.text) for x in (2, 2 + more))
        return after[top] / after[bottom] / (before[top] / before[bottom])

    verify(questions.probability_ratio, solve)


def test_predicted_class():
    def solve(question):
        p = probabilities_at(numbers_in(question.text)[-1], question.text)
        return [p[name] > 0.9 * max(p.values()) for name in question.choices]  # a near tie fails

    verify(questions.predicted_class, solve)


def test_two_classes():
    def solve(question):
        w_1, b_1, w_2, b_2, _class = numbers_in(question.text)
        at_0, at_1 = (logit(softmax([w_1 * x + b_1, w_2 * x + b_2])[0]) for x in (0, 1))
        return at_1 - at_0 if "Find $w$" in question.text else at_0

    verify(questions.two_classes, solve)


def test_changed_scores():
    Z = np.random.default_rng(0).normal(size=(50, 3))

    def changed(choice):
        if "sign" in choice:
            return -Z
        if "Subtract" in choice:
            return Z - Z[:, :1]
        (c,) = numbers_in(choice)
        return c * Z if "Multiply" in choice else Z + ([0, 0, c] if "third" in choice else c)

    def solve(question):
        def kept(scores):
            P = softmax(scores, axis=1)
            if "predicted class" in question.text:
                return P.argmax(axis=1)
            return P[:, 0] / P[:, 1] if "ratio" in question.text else P

        return [np.allclose(kept(changed(choice)), kept(Z)) for choice in question.choices]

    verify(questions.changed_scores, solve)
