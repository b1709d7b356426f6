"""Each kind's answer by another route, from the numbers in the question's text."""

import re

import numpy as np
from helpers.notes.lesson10 import questions
from scipy.special import expit, logit
from sklearn.neural_network import MLPClassifier

from helpers.models import mlp
from tests.exercises.questions import numbers_in, verify

STEP = 1e-6


def columns(question):
    rows = re.findall(r"^\| \d \|(.*)", question.text, re.MULTILINE)
    return np.transpose([numbers_in(row) for row in rows])


def stated(question):
    """The numbers before the table, without the 0 of ReLU's formula."""
    return numbers_in(question.text.split("|")[0].replace(r"\max(0, a)", ""))


def library_network(table, c=0.0, activation="relu"):
    *W, b, v = table
    network = MLPClassifier(activation=activation)
    network.coefs_, network.intercepts_ = [np.array(W), v[:, None]], [b, np.array([c])]
    network.n_layers_, network.n_outputs_, network.out_activation_ = 3, 1, "logistic"
    return lambda points: network.predict_proba(points)[:, 1]


def test_forward_pass():
    def solve(question):
        c, *x = stated(question)
        return library_network(columns(question), c)([x]).item()

    verify(questions.forward_pass, solve)


def test_backward_pass():
    def solve(question):
        x, h, v, p, y = stated(question)
        weights = np.array([0, logit(h), v, logit(p) - v * h])  # a network with these outputs
        above, below = (
            mlp.loss(mlp.forward(mlp.unpack(weights + step, 1), np.array([[x]]))[1], y)
            for step in np.outer([STEP, -STEP], [1, 0, 0, 0])
        )
        return (above - below) / (2 * STEP)

    verify(questions.backward_pass, solve)


def test_parameter_count():
    def solve(question):
        inputs, classes, *widths = map(int, stated(question))
        network = MLPClassifier(widths)
        network.partial_fit(np.zeros((1, inputs)), [0], classes=range(classes))
        return sum(part.size for part in network.coefs_ + network.intercepts_)

    verify(questions.parameter_count, solve)


def test_rule_of_a_network():
    def solve(question):
        first, second = corners = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
        predicted = library_network(columns(question), stated(question)[0])(corners.T) > 0.5
        rules = {"Exactly": first ^ second, "The": first == second}
        rules |= {"Both": first & second, "At": first | second}
        return [np.array_equal(rules[choice.split()[0]], predicted) for choice in question.choices]

    verify(questions.rule_of_a_network, solve)


def test_collapsed_layers():
    def solve(question):
        step = np.eye(2)[int(re.search(r"weight for \$x_(\d)", question.text)[1]) - 1]
        table = columns(question) * [[1], [1], [0.01], [1]]  # small biases keep the sigmoid exact
        p = library_network(table, activation="identity")([0 * step, 0.1 * step])
        return np.diff(logit(p)).item() / 0.1

    verify(questions.collapsed_layers, solve)


def test_error_from_the_next_layer():
    def solve(question):
        activation, inverse = (np.tanh, np.arctanh) if "tanh" in question.text else (expit, logit)
        weights, errors = columns(question)
        outputs = activation(inverse(stated(question)[0]) + np.array([-STEP, STEP]))
        return np.diff(np.outer(outputs, weights) @ errors).item() / (2 * STEP)

    verify(questions.error_from_the_next_layer, solve)


def test_weights_that_learn():
    def solve(question):
        table, x = columns(question) * [[1], [1], [1], [0.01]], [stated(question)]  # p is not 1
        changes = []
        for choice in question.choices:
            k, j = map(int, re.findall(r"\d", choice))
            nudged = table.copy()
            nudged[k - 1, j - 1] += 0.01
            changes.append(library_network(nudged)(x) != library_network(table)(x))
        return np.ravel(changes)

    verify(questions.weights_that_learn, solve)
