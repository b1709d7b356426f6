"""Lesson 3's practice questions, solved by another route from their texts alone."""

import re

import numpy as np
from helpers.notes.lesson03 import questions
from scipy import optimize, stats
from sklearn import metrics

from tests.exercises.questions import numbers_in, verify


def base(question):
    return 2 if "in bits" in question.text else np.e


def forecast_and_truth(question):
    return [numbers_in(listed) for listed in re.findall(r"= \((.+?)\)", question.text)]


def rows(question):
    lines = [line for line in question.text.splitlines() if line.startswith("| ")]
    return [line.strip("| ").split(" | ") for line in lines if "---" not in line]


def test_entropy_of_counts():
    def solve(question):
        return stats.entropy(numbers_in(question.text.split("You pick")[0]), base=base(question))

    verify(questions.entropy_of_counts, solve)


def test_cost_of_a_forecast():
    def solve(question):
        Q, P = forecast_and_truth(question)
        return stats.entropy(P, base=base(question)) + stats.entropy(P, Q, base=base(question))

    verify(questions.cost_of_a_forecast, solve)


def test_divergence_of_a_forecast():
    def solve(question):
        Q, P = forecast_and_truth(question)
        assert np.allclose([sum(P), sum(Q)], 1)
        return stats.entropy(P, Q, base=base(question))

    verify(questions.divergence_of_a_forecast, solve)


def test_loss_from_a_table():
    def solve(question):
        (_corner, *names), *cases = rows(question)
        labels = [names.index(case[0]) for case in cases]
        forecasts = np.array([case[1:] for case in cases], float)
        return stats.entropy(np.eye(3)[labels], forecasts, axis=1).mean()

    verify(questions.loss_from_a_table, solve)


def test_information_gain():
    def solve(question):
        counts = np.array([row[1:] for row in rows(question)[1:]], int)
        return metrics.mutual_info_score(None, None, contingency=counts) / np.log(base(question))

    verify(questions.information_gain, solve)


def test_avoidable_loss():
    def solve(question):
        _label, truth, said, stated = numbers_in(question.text)

        def expected_loss(p):
            return -truth * np.log(p) - (1 - truth) * np.log(1 - p)

        assert abs(expected_loss(said) - stated) < 6e-4
        saving = stated - optimize.minimize_scalar(expected_loss, bounds=(0.01, 0.99)).fun
        return [abs(float(choice) - saving) < 0.006 for choice in question.choices]

    verify(questions.avoidable_loss, solve)


def test_between_floor_and_baseline():
    def solve(question):
        baseline, floor, loss = numbers_in(question.text)
        assert floor < min(baseline, loss) and baseline < np.log(2) and loss != baseline
        rules = {
            "mutual information": lambda value: np.isclose(floor + value, baseline),
            "KL divergence": lambda value: np.isclose(floor + value, loss),
            "ignores the features": lambda: loss < baseline,
            "expected loss below": lambda value: floor < value,
        }
        return [
            rule(*numbers_in(choice))
            for choice in question.choices
            for words, rule in rules.items()
            if words in choice
        ]

    verify(questions.between_floor_and_baseline, solve)
