"""Exercises of lesson 1. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises import draw
from helpers.exercises.exercise import Edge, Exercise, Mistake
from helpers.messages import _


def sigmoid(z: np.ndarray) -> np.ndarray:
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def predict(X: np.ndarray, w: np.ndarray, b: float, threshold: float) -> np.ndarray:
    z = X @ w + b
    return (z >= np.log(threshold / (1 - threshold))).astype(int)


def best_threshold(miss_cost: float, false_alarm_cost: float) -> float:
    return false_alarm_cost / (false_alarm_cost + miss_cost)


def exercises() -> list[Exercise]:
    return [_sigmoid(), _predict(), _best_threshold()]


def _sigmoid() -> Exercise:
    return Exercise(
        sigmoid,
        cases=[(np.array([2.0]),), (np.array([-3.0, 0.0, 0.5, 8.0]),)],
        random_case=lambda rng: (draw.numbers(rng, draw.size(rng), scale=6),),
        mistakes=[
            Mistake(
                lambda z: sigmoid(-z),
                _("Your curve falls as the score rises. Check the sign in the exponent."),
            ),
        ],
        edges=[
            Edge(
                (np.array([-1000.0, 1000.0]),),
                _(
                    "Ordinary scores are right, but at ±1000 `np.exp` overflows. Arrange that it "
                    "never gets a large positive number, even in a branch that `np.where` discards."
                ),
                forbid_overflow=True,
            ),
        ],
        hints=[
            _("Start from the definition, and see what the checker says about large scores."),
            _("Multiply top and bottom by e^z. For which sign of z is each form safe?"),
            _("Both safe forms contain `np.exp(-np.abs(z))`. Choose between them with `np.where`."),
        ],
    )


def _random_classifier(rng: np.random.Generator) -> tuple:
    w_hat, X, _y = draw.logistic_case(rng)
    return X, w_hat[:-1], float(w_hat[-1]), round(rng.uniform(0.02, 0.98), 2)


def _predict() -> Exercise:
    X = np.array([[1.0, 2.0], [0.5, 0.9], [-1.0, 0.0], [2.0, 1.0], [0.0, 0.7], [0.0, -0.6]])
    w = np.array([1.5, -1.0])
    on_the_boundary = (np.array([[1.0, 2.0], [1.0, 3.0]]), w, 0.5, 0.5)
    return Exercise(
        predict,
        cases=[on_the_boundary, (X[:3], w, 0.5, 0.8), (X[1:], w, 0.5, 0.2), (X[1:], w, 0.5, 0.5)],
        random_case=_random_classifier,
        mistakes=[
            Mistake(
                lambda X, w, b, threshold: X @ w + b >= threshold,
                _("You compare the score with the threshold, but the threshold is a probability."),
            ),
            Mistake(
                lambda X, w, b, threshold: X @ w + b >= 0.5,
                _("You compare the score with 0.5, but a score is not a probability."),
            ),
            Mistake(
                lambda X, w, b, threshold: sigmoid(X @ w + b) > threshold,
                _("A probability exactly at the threshold should count as class 1; yours gives 0."),
            ),
            Mistake(
                lambda X, w, b, threshold: X @ w + b >= 0,
                _("You cut at z = 0 whatever the threshold. That is right only for threshold ½."),
            ),
            Mistake(
                lambda X, w, b, threshold: predict(X, w, 0.0, threshold),
                _("Your score leaves out the bias."),
            ),
            Mistake(
                lambda X, w, b, threshold: sigmoid(X @ w + b),
                _("Those are the probabilities. Now compare each one with the threshold."),
            ),
        ],
        hints=[
            _("`X @ w` gives one number for each row of X. What else belongs in the score?"),
            _("Compare like with like: probability with threshold, or score with its log-odds."),
        ],
    )


def _best_threshold() -> Exercise:
    return Exercise(
        best_threshold,
        cases=[(3.0, 1.0), (2.0, 5.0), (40.0, 2.5)],
        random_case=lambda rng: (draw.log_uniform(rng), draw.log_uniform(rng)),
        mistakes=[
            Mistake(
                lambda miss, alarm: best_threshold(alarm, miss),
                _("The costs are swapped: a more costly miss should lower the threshold."),
            ),
            Mistake(
                lambda miss, alarm: alarm / miss,
                _("That is the break-even point in odds. The threshold is a probability."),
            ),
            Mistake(
                lambda miss, alarm: best_threshold(miss, 1.0),
                _("You assume that a false alarm costs 1. Here it can cost anything."),
            ),
        ],
        hints=[
            _("At probability p, what is the expected cost of predicting 0? And of predicting 1?"),
            _("At the best threshold those two costs are equal. Solve that equation for p."),
        ],
    )
