"""Exercises of lesson 1. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises.exercise import Edge, Exercise, Mistake

from ..shared import draw


def sigmoid(z: np.ndarray) -> np.ndarray:
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def predict(X: np.ndarray, w: np.ndarray, b: float, threshold: float) -> np.ndarray:
    z = X @ w + b
    return (z >= np.log(threshold / (1 - threshold))).astype(int)


def best_threshold(miss_cost: float, false_alarm_cost: float) -> float:
    return false_alarm_cost / (false_alarm_cost + miss_cost)


_EXTREME_FIRST = (
    "It is right for ordinary scores, but not when an extreme one comes first. `np.vectorize` "
    "takes its type from the first result, so return `0.0` and `1.0`, not `0` and `1`."
)
_SIGMOID = Exercise(
    sigmoid,
    cases=[(np.array([2.0]),), (np.array([-3.0, 0.0, 0.5, 8.0]),)],
    random_case=lambda rng: (draw.numbers(rng, draw.size(rng), scale=6),),
    mistakes=[
        Mistake(
            lambda z: sigmoid(-z),
            "Your curve falls as the score rises. Check the sign in the exponent.",
        ),
    ],
    edges=[
        Edge(
            (np.array([-1000.0, 1000.0]),),
            "Ordinary scores are right, but at ±1000 `np.exp` overflows. Arrange that it "
            "never gets a large positive number, even in a branch that `np.where` discards.",
            forbid_overflow=True,
        ),
        Edge((np.array([-1000.0, 0.0, 2.0]),), _EXTREME_FIRST),
        Edge((np.array([1000.0, 0.0, -2.0]),), _EXTREME_FIRST),
    ],
    hints=[
        "Start from the definition, and see what the checker says about large scores.",
        "Multiply top and bottom by e^z. For which sign of z is each form safe?",
        "Both safe forms contain `np.exp(-np.abs(z))`. Choose between them with `np.where`.",
    ],
)


def _random_classifier(rng: np.random.Generator) -> tuple:
    w_hat, X, _y = draw.logistic_case(rng)
    return X, w_hat[:-1], float(w_hat[-1]), round(rng.uniform(0.02, 0.98), 2)


_X = np.array([[1.0, 2.0], [0.5, 0.9], [-1.0, 0.0], [2.0, 1.0], [0.0, 0.7], [0.0, -0.6]])
_W = np.array([1.5, -1.0])
_ON_THE_BOUNDARY = (np.array([[1.0, 2.0], [1.0, 3.0]]), _W, 0.5, 0.5)
_PREDICT = Exercise(
    predict,
    cases=[
        _ON_THE_BOUNDARY,
        (_X[:3], _W, 0.5, 0.8),
        (_X[1:], _W, 0.5, 0.2),
        (_X[1:], _W, 0.5, 0.5),
    ],
    random_case=_random_classifier,
    mistakes=[
        Mistake(
            lambda X, w, b, threshold: X @ w + b >= threshold,
            "You compare the score with the threshold, but the threshold is a probability.",
        ),
        Mistake(
            lambda X, w, b, threshold: X @ w + b >= 0.5,
            "You compare the score with 0.5, but a score is not a probability.",
        ),
        Mistake(
            lambda X, w, b, threshold: sigmoid(X @ w + b) > threshold,
            "A probability exactly at the threshold should count as class 1; yours gives 0.",
        ),
        Mistake(
            lambda X, w, b, threshold: X @ w + b >= 0,
            "You cut at z = 0 whatever the threshold. That is right only for threshold ½.",
        ),
        Mistake(
            lambda X, w, b, threshold: predict(X, w, 0.0, threshold),
            "Your score leaves out the bias.",
        ),
        Mistake(
            lambda X, w, b, threshold: sigmoid(X @ w + b),
            "Those are the probabilities. Now compare each one with the threshold.",
        ),
    ],
    hints=[
        "`X @ w` gives one number for each row of X. What else belongs in the score?",
        "Compare like with like: probability with threshold, or score with its log-odds.",
    ],
)


_BEST_THRESHOLD = Exercise(
    best_threshold,
    cases=[(3.0, 1.0), (2.0, 5.0), (40.0, 2.5)],
    random_case=lambda rng: (draw.log_uniform(rng), draw.log_uniform(rng)),
    mistakes=[
        Mistake(
            lambda miss, alarm: best_threshold(alarm, miss),
            "The costs are swapped: a more costly miss should lower the threshold.",
        ),
        Mistake(
            lambda miss, alarm: alarm / miss,
            "That is the break-even point in odds. The threshold is a probability.",
        ),
        Mistake(
            lambda miss, alarm: best_threshold(miss, 1.0),
            "You assume that a false alarm costs 1. Here it can cost anything.",
        ),
    ],
    hints=[
        "At probability p, what is the expected cost of predicting 0? And of predicting 1?",
        "At the best threshold those two costs are equal. Solve that equation for p.",
    ],
)


def recall_of(predicted: np.ndarray, y: np.ndarray) -> float:
    predictions_for_the_ill = predicted[y == 1]
    return np.mean(predictions_for_the_ill)


def _labels_as_positions(predicted: np.ndarray, y: np.ndarray) -> float:
    predictions_for_the_ill = predicted[y]
    return np.mean(predictions_for_the_ill)


def _random_labels(rng: np.random.Generator) -> tuple:
    predicted, y = rng.integers(2, size=(2, rng.integers(5, 15)))
    predicted[rng.integers(len(y))] = y[rng.integers(len(y))] = 1
    return predicted, y


_RECALL_OF = Exercise(
    recall_of,
    starter=_labels_as_positions,
    cases=[
        (np.array([1, 1, 0, 0, 0]), np.array([1, 0, 1, 1, 0])),
        (np.array([0, 0, 1, 1, 1, 1, 1]), np.array([0, 1, 1, 1, 1, 0, 0])),
    ],
    random_case=_random_labels,
    vary=False,
    mistakes=[
        Mistake(
            lambda predicted, y: recall_of(y, predicted),
            "That is the precision. Recall divides by the number of real positives.",
        ),
        Mistake(
            lambda predicted, y: np.mean(predicted == y),
            "That is the accuracy, which also counts the true negatives.",
        ),
    ],
    hints=[
        "Print `predictions_for_the_ill`. How many entries should it have?",
        (
            "An array of integers in square brackets picks positions, here 0 and 1 again "
            "and again. To select by a condition, use an array of True and False."
        ),
    ],
)

EXERCISES = [_PREDICT, _SIGMOID, _BEST_THRESHOLD, _RECALL_OF]
