"""Exercises of lesson 7. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises import draw
from helpers.exercises.exercise import Edge, Exercise, Mistake
from helpers.messages import _


def gaussian_log_likelihood(y: np.ndarray, predicted: np.ndarray, sigma: float) -> float:
    squares = np.sum((y - predicted) ** 2)
    return -len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - squares / (2 * sigma**2)


def least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    X_hat = np.column_stack([X, np.ones(len(X))])
    return np.linalg.solve(X_hat.T @ X_hat, X_hat.T @ y)


def noise_variance(y: np.ndarray, predicted: np.ndarray) -> float:
    return np.sum((y - predicted) ** 2) / len(y)


def exercises() -> list[Exercise]:
    return [_gaussian_log_likelihood(), _least_squares(), _noise_variance()]


_Y = np.array([4.0, 7.5, 5.0, 11.0, 9.5])
_PREDICTED = np.array([5.0, 5.5, 8.0, 9.0, 6.0])


def _random_predictions(rng: np.random.Generator) -> tuple:
    """(y, predicted)."""
    return tuple(draw.numbers(rng, 2, draw.size(rng), scale=3))


def _gaussian_log_likelihood() -> Exercise:
    log_likelihood = gaussian_log_likelihood

    def normaliser(y: np.ndarray, sigma: float) -> float:
        return log_likelihood(y, y, sigma)

    def residual_term(y: np.ndarray, f: np.ndarray, sigma: float) -> float:
        return log_likelihood(y, f, sigma) - normaliser(y, sigma)

    return Exercise(
        log_likelihood,
        cases=[(_Y[:2], _PREDICTED[:2], 2.0), (_Y, _PREDICTED, 0.7)],
        random_case=lambda rng: (*_random_predictions(rng), draw.log_uniform(rng)),
        mistakes=[
            Mistake(
                lambda y, f, sigma: log_likelihood(y, f, np.sqrt(sigma)),
                _("You use `sigma` as the variance. It is the standard deviation."),
            ),
            Mistake(
                lambda y, f, sigma: normaliser(y, sigma) + sigma * residual_term(y, f, sigma),
                _("You divide the squares by σ where they need the variance."),
            ),
            Mistake(
                lambda y, f, sigma: normaliser(y, np.sqrt(sigma)) + residual_term(y, f, sigma),
                _("Under the normaliser's square root you have σ where the variance belongs."),
            ),
            Mistake(
                residual_term,
                _(
                    "You dropped the normaliser, the factor in front of the exponential. It does "
                    "not move the best line, but it is part of the likelihood."
                ),
            ),
            Mistake(
                lambda y, f, sigma: residual_term(y, f, sigma) - len(y) * np.log(sigma),
                _("The normaliser has lost its constant, the part with π."),
            ),
            Mistake(
                lambda y, f, sigma: normaliser(y[:1], sigma) + residual_term(y, f, sigma),
                _("You count the normaliser once. Every point's density has one."),
            ),
            Mistake(
                lambda y, f, sigma: -log_likelihood(y, f, sigma),
                _("That is the loss. The log-likelihood has the opposite sign."),
            ),
            Mistake(
                lambda y, f, sigma: log_likelihood(y, f, sigma) / len(y),
                _("That is the mean over the points. The log-likelihood is their sum."),
            ),
        ],
        edges=[
            Edge(
                (np.array([100.0, 3.0]), np.array([2.0, 2.0]), 0.5),
                _("A far point's density underflows to 0. Take the logarithm on paper first."),
            ),
        ],
        hints=[
            _("Write down the logarithm of one point's density. It has two terms."),
            _("One term holds the residual. The other is the same for each of the n points."),
        ],
    )


def _random_regression(rng: np.random.Generator) -> tuple:
    d = draw.size(rng)
    n = draw.size(rng, least=d + 1)
    return draw.numbers(rng, n, d, scale=2), draw.numbers(rng, n, scale=3)


def _least_squares() -> Exercise:
    def through_origin(X: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.linalg.solve(X.T @ X, X.T @ y)

    X = np.array([[1.0, 3.0], [2.0, 1.0], [4.0, 5.0], [5.0, 2.0], [7.0, 4.0]])
    return Exercise(
        least_squares,
        cases=[(X[:3, :1], _Y[:3]), (X, _Y)],
        random_case=_random_regression,
        bias_last=True,
        mistakes=[
            Mistake(
                through_origin,
                _("There is no bias in your answer. What must X gain before you solve?"),
            ),
            Mistake(
                lambda X, y: np.append(through_origin(X, y), 0),
                _("Your bias is 0, which forces the line through the origin. Fit it too."),
            ),
            Mistake(
                lambda X, y: np.append(w := through_origin(X, y), np.mean(y - X @ w)),
                _("You fit the weights with no bias, and add one afterwards. Fit them together."),
            ),
            Mistake(
                lambda X, y: np.roll(least_squares(X, y), 1),
                _("The numbers are right, but the bias comes first. In this course it goes last."),
            ),
        ],
        hints=[
            _("The bias is the weight of a feature that is always 1. Add that column to X."),
            _("The normal equations have the form A v = c, and `np.linalg.solve(A, c)` finds v."),
        ],
    )


def _noise_variance() -> Exercise:
    return Exercise(
        noise_variance,
        cases=[(_Y[:3], _PREDICTED[:3]), (_Y, _PREDICTED)],
        random_case=_random_predictions,
        mistakes=[
            Mistake(
                lambda y, f: np.sum((y - f) ** 2) / (len(y) - 1),
                _("You divide by n − 1. Maximum likelihood makes no correction for bias."),
            ),
            Mistake(
                lambda y, f: np.sum((y - f) ** 2) / (len(y) - 2),
                _("Dividing by n − 2 is unbiased for a fitted line, but is not the most likely."),
            ),
            Mistake(
                lambda y, f: np.sqrt(noise_variance(y, f)),
                _("That is σ, the square root of the variance."),
            ),
            Mistake(
                lambda y, f: np.var(y - f),
                _("`np.var` measures from the residuals' own mean. The noise is centred on 0."),
            ),
            Mistake(
                lambda y, f: np.var(y - f, ddof=1),
                _("That is the sample variance: it re-centres the residuals, and uses n − 1."),
            ),
            Mistake(
                lambda y, f: np.sum((y - f) ** 2),
                _("That is the sum of squares, which grows with every point. A variance does not."),
            ),
        ],
        hints=[
            _("Start with the residuals: the observed value minus the predicted one."),
            _("Look again at where the slope of the loss with respect to σ is zero."),
        ],
    )
