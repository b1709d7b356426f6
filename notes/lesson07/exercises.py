"""Exercises of lesson 7. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises.exercise import Edge, Exercise, Mistake

from ..shared import draw


def gaussian_log_likelihood(y: np.ndarray, predicted: np.ndarray, sigma: float) -> float:
    squares = np.sum((y - predicted) ** 2)
    return -len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - squares / (2 * sigma**2)


def least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    X_hat = np.column_stack([X, np.ones(len(X))])
    return np.linalg.solve(X_hat.T @ X_hat, X_hat.T @ y)


def noise_variance(y: np.ndarray, predicted: np.ndarray) -> float:
    return np.sum((y - predicted) ** 2) / len(y)


_Y = np.array([4.0, 7.5, 5.0, 11.0, 9.5])
_PREDICTED = np.array([5.0, 5.5, 8.0, 9.0, 6.0])


def _random_predictions(rng: np.random.Generator) -> tuple:
    """(y, predicted)."""
    return tuple(draw.numbers(rng, 2, draw.size(rng), scale=3))


_LOG_LIKELIHOOD = gaussian_log_likelihood


def _normaliser(y: np.ndarray, sigma: float) -> float:
    return _LOG_LIKELIHOOD(y, y, sigma)


def _residual_term(y: np.ndarray, f: np.ndarray, sigma: float) -> float:
    return _LOG_LIKELIHOOD(y, f, sigma) - _normaliser(y, sigma)


_GAUSSIAN_LOG_LIKELIHOOD = Exercise(
    _LOG_LIKELIHOOD,
    cases=[(_Y[:2], _PREDICTED[:2], 2.0), (_Y, _PREDICTED, 0.7)],
    random_case=lambda rng: (*_random_predictions(rng), draw.log_uniform(rng)),
    mistakes=[
        Mistake(
            lambda y, f, sigma: _LOG_LIKELIHOOD(y, f, np.sqrt(sigma)),
            "You use `sigma` as the variance. It is the standard deviation.",
        ),
        Mistake(
            lambda y, f, sigma: _normaliser(y, sigma) + sigma * _residual_term(y, f, sigma),
            "You divide the squares by σ where they need the variance.",
        ),
        Mistake(
            lambda y, f, sigma: _normaliser(y, np.sqrt(sigma)) + _residual_term(y, f, sigma),
            "Under the normaliser's square root you have σ where the variance belongs.",
        ),
        Mistake(
            _residual_term,
            "You dropped the normaliser, the factor in front of the exponential. It does "
            "not move the best line, but it is part of the likelihood.",
        ),
        Mistake(
            lambda y, f, sigma: _residual_term(y, f, sigma) - len(y) * np.log(sigma),
            "The normaliser has lost its constant, the part with π.",
        ),
        Mistake(
            lambda y, f, sigma: _normaliser(y[:1], sigma) + _residual_term(y, f, sigma),
            "You count the normaliser once. Every point's density has one.",
        ),
        Mistake(
            lambda y, f, sigma: -_LOG_LIKELIHOOD(y, f, sigma),
            "That is the loss. The log-likelihood has the opposite sign.",
        ),
        Mistake(
            lambda y, f, sigma: _LOG_LIKELIHOOD(y, f, sigma) / len(y),
            "That is the mean over the points. The log-likelihood is their sum.",
        ),
    ],
    edges=[
        Edge(
            (np.array([100.0, 3.0]), np.array([2.0, 2.0]), 0.5),
            "A far point's density underflows to 0. Take the logarithm on paper first.",
        ),
    ],
    hints=[
        "Write down the logarithm of one point's density. It has two terms.",
        "One term holds the residual. The other is the same for each of the n points.",
    ],
)


def _random_regression(rng: np.random.Generator) -> tuple:
    d = draw.size(rng)
    n = draw.size(rng, least=d + 1)
    return draw.numbers(rng, n, d, scale=2), draw.numbers(rng, n, scale=3)


def _through_origin(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X.T @ X, X.T @ y)


_X = np.array([[1.0, 3.0], [2.0, 1.0], [4.0, 5.0], [5.0, 2.0], [7.0, 4.0]])
_LEAST_SQUARES = Exercise(
    least_squares,
    cases=[(_X[:3, :1], _Y[:3]), (_X, _Y)],
    random_case=_random_regression,
    bias_last=True,
    mistakes=[
        Mistake(
            _through_origin,
            "There is no bias in your answer. What must X gain before you solve?",
        ),
        Mistake(
            lambda X, y: np.append(_through_origin(X, y), 0),
            "Your bias is 0, which forces the line through the origin. Fit it too.",
        ),
        Mistake(
            lambda X, y: np.append(w := _through_origin(X, y), np.mean(y - X @ w)),
            "You fit the weights with no bias, and add one afterwards. Fit them together.",
        ),
        Mistake(
            lambda X, y: np.roll(least_squares(X, y), 1),
            "The numbers are right, but the bias comes first. In this course it goes last.",
        ),
    ],
    hints=[
        "The bias is the weight of a feature that is always 1. Add that column to X.",
        "The normal equations have the form A v = c, and `np.linalg.solve(A, c)` finds v.",
    ],
)


_NOISE_VARIANCE = Exercise(
    noise_variance,
    cases=[(_Y[:3], _PREDICTED[:3]), (_Y, _PREDICTED)],
    random_case=_random_predictions,
    mistakes=[
        Mistake(
            lambda y, f: np.sum((y - f) ** 2) / (len(y) - 1),
            "You divide by n − 1. Maximum likelihood makes no correction for bias.",
        ),
        Mistake(
            lambda y, f: np.sum((y - f) ** 2) / (len(y) - 2),
            "Dividing by n − 2 is unbiased for a fitted line, but is not the most likely.",
        ),
        Mistake(
            lambda y, f: np.sqrt(noise_variance(y, f)),
            "That is σ, the square root of the variance.",
        ),
        Mistake(
            lambda y, f: np.var(y - f),
            "`np.var` measures from the residuals' own mean. The noise is centred on 0.",
        ),
        Mistake(
            lambda y, f: np.var(y - f, ddof=1),
            "That is the sample variance: it re-centres the residuals, and uses n − 1.",
        ),
        Mistake(
            lambda y, f: np.sum((y - f) ** 2),
            "That is the sum of squares, which grows with every point. A variance does not.",
        ),
    ],
    hints=[
        "Start with the residuals: the observed value minus the predicted one.",
        "Look again at where the slope of the loss with respect to σ is zero.",
    ],
)


def share_within(y: np.ndarray, predicted: np.ndarray, distance: float) -> float:
    residuals = y - predicted
    close = np.abs(residuals) < distance
    return np.mean(close)


def _one_side_only(y: np.ndarray, predicted: np.ndarray, distance: float) -> float:
    residuals = y - predicted
    close = residuals < distance
    return np.mean(close)


_BUG_Y, _BUG_PREDICTED = np.array([4.0, 1.0, 5.0, 11.0, 9.5]), np.array([5.5, 6.0, 7.0, 8.0, 9.0])
_SHARE_WITHIN = Exercise(
    share_within,
    starter=_one_side_only,
    cases=[
        (_BUG_Y[:2], _BUG_PREDICTED[:2], 2.0),
        (_BUG_Y, _BUG_PREDICTED, 2.0),
        (_BUG_Y, _BUG_PREDICTED, 0.7),
        (_BUG_Y - 6, _BUG_PREDICTED - 6, 1.2),
    ],
    mistakes=[
        Mistake(
            lambda y, predicted, distance: np.mean((y - predicted) ** 2 < distance),
            "You compare a squared residual with a distance that is not squared.",
        )
    ],
    hints=[
        "A child is ten inches below the line. Does the code count that as close?",
        "A residual has a sign, and a distance does not.",
    ],
)

EXERCISES = [_GAUSSIAN_LOG_LIKELIHOOD, _LEAST_SQUARES, _NOISE_VARIANCE, _SHARE_WITHIN]
