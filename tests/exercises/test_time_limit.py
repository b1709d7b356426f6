import sys

import numpy as np
import pytest
from helpers.notes.shared.student import StudentFunction

from helpers import exercises, user_code
from helpers.live.plan import FigureError
from tests.exercises.notes import define

ENDLESS = [
    "while True: pass",
    "while True:\n        try:\n            x = 1 / 0\n        except:\n            pass",
    "while True:\n        try:\n            x = 1\n        except:\n            pass",
    "return sum(1 for _ in iter(int, 1))",
    "def helper():\n        while 1 > 0:\n            continue\n    helper()",
]


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(user_code, "SECONDS", 0.05)


@pytest.mark.parametrize("body", ENDLESS)
def test_any_endless_loop_is_stopped(body):
    tracer = sys.gettrace()
    with pytest.raises(user_code.EndlessLoop):
        user_code.call(define(f"def f():\n    {body}\n", "f"))
    assert sys.gettrace() is tracer


def test_the_checker_stops_at_the_first_endless_case_and_says_where():
    calls = []

    def steps_to_escape(z, step_size, max_steps):
        calls.append(z)
        while z < 0:
            z -= step_size

    feedback = exercises.lesson(5).check(steps_to_escape)
    assert feedback.status == "failed" and len(calls) == 1
    assert "for ever (in steps_to_escape, line" in str(feedback) and "z = -0.5" in str(feedback)


def test_a_figure_reports_an_endless_loop():
    def gradient(w):
        while w[0] < 1:
            w = w / 2

    with pytest.raises(FigureError, match="for ever"):
        StudentFunction(gradient, np.negative)(np.zeros(2))


def test_slow_work_before_a_loop_does_not_count(monkeypatch):
    clock = [0]
    monkeypatch.setattr(user_code, "monotonic", lambda: clock[0])

    def slow_import_then_loop():
        clock[0] += 60
        return sum(i for i in range(4))

    assert user_code.call(slow_import_then_loop) == 6


def test_a_pause_inside_a_loop_is_not_an_endless_loop(monkeypatch):
    clock = [1]
    monkeypatch.setattr(user_code, "monotonic", lambda: clock[0])

    def paused():
        for turn in range(9):
            clock[0] += 60 * (turn == 4)
        return turn

    assert user_code.call(paused) == 8
