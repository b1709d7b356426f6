"""Exercises of lesson 8. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers import models
from helpers.exercises.exercise import Edge, Exercise, Mistake
from helpers.models.notation import augment

from ..shared import draw


def ridge_strength(noise_sd: float, prior_sd: float) -> float:
    return noise_sd**2 / prior_sd**2


def ridge(X: np.ndarray, y: np.ndarray, l2: float) -> np.ndarray:
    X_hat = np.column_stack([X, np.ones(len(X))])
    return np.linalg.solve(X_hat.T @ X_hat + l2 * np.eye(X_hat.shape[1]), X_hat.T @ y)


def predictive_variance(X_new: np.ndarray, covariance: np.ndarray, noise_sd: float) -> np.ndarray:
    X_hat = np.column_stack([X_new, np.ones(len(X_new))])
    return np.sum((X_hat @ covariance) * X_hat, axis=1) + noise_sd**2


_RIDGE_STRENGTH = Exercise(
    ridge_strength,
    cases=[(3.0, 2.0), (0.5, 4.0), (10.0, 0.2)],
    random_case=lambda rng: (draw.log_uniform(rng), draw.log_uniform(rng)),
    mistakes=[
        Mistake(
            lambda noise, prior: prior**2 / noise**2,
            "Your ratio is inverted. A wider prior should mean a weaker penalty.",
        ),
        Mistake(
            lambda noise, prior: noise / prior,
            "You compare standard deviations, but a Gaussian's exponent holds a variance.",
        ),
        Mistake(
            lambda noise, prior: prior / noise,
            "Two things: the ratio is upside down, and it should compare variances.",
        ),
        Mistake(
            lambda noise, prior: noise**2 / (2 * prior**2),
            "Your λ is half the right size. Both exponents have a ½, and the two cancel.",
        ),
        Mistake(
            lambda noise, prior: 1 / prior**2,
            "That is lesson 4's λ. With squared error the noise level matters too.",
        ),
    ],
    hints=[
        "Write down minus the log-likelihood and minus the log-prior, and add them.",
        "Rescale the sum until the squared errors stand alone. What multiplies the penalty?",
    ],
)


def _solve_with_penalty(X: np.ndarray, y: np.ndarray, penalty: np.ndarray) -> np.ndarray:
    X_hat = augment(X)
    return np.linalg.solve(X_hat.T @ X_hat + penalty, X_hat.T @ y)


def _random_regression(rng: np.random.Generator) -> tuple:
    n, d = draw.size(rng), draw.size(rng)
    return draw.numbers(rng, n, d), draw.numbers(rng, n, scale=3), draw.log_uniform(rng)


_X = np.array([[1.0, 2.0], [2.0, 0.5], [4.0, 3.0], [0.0, -1.0], [3.0, 5.0]])
_Y = np.array([7.0, 9.0, 12.5, 4.0, 10.0])
_RIDGE = Exercise(
    ridge,
    cases=[(_X[:3, :1], _Y[:3], 3.0), (_X, _Y, 0.4), (_X, _Y, 25.0)],
    random_case=_random_regression,
    bias_last=True,
    mistakes=[
        Mistake(
            lambda X, y, l2: ridge(X, y, len(y) * l2),
            "Your λ is n times too strong. We penalise the sum of squares, not their mean.",
        ),
        Mistake(
            lambda X, y, l2: ridge(X, y, l2 / len(y)),
            "Your λ is divided by n. The prior stays the same however many points come.",
        ),
        Mistake(
            lambda X, y, l2: _solve_with_penalty(X, y, np.diag([l2] * X.shape[1] + [0])),
            "You leave the bias unpenalised, as libraries do. Here it has a prior too.",
        ),
        Mistake(
            lambda X, y, l2: _solve_with_penalty(X, y, l2),
            "You add λ to every entry of the matrix. It belongs on the diagonal only.",
        ),
        Mistake(
            lambda X, y, l2: ridge(X, y, 0.0),
            "That is plain least squares: λ has no effect on your answer.",
        ),
        Mistake(
            lambda X, y, l2: np.linalg.solve(X.T @ X + l2 * np.eye(X.shape[1]), X.T @ y),
            "Your answer has no bias. X comes without its column of ones.",
        ),
        Mistake(
            lambda X, y, l2: np.roll(ridge(X, y, l2), 1),
            "The numbers are right, but the bias should come last.",
        ),
    ],
    edges=[
        Edge(
            (_X[:1], _Y[:1], 0.4),
            "Ridge has an answer even with fewer points than weights. Yours fails there.",
        ),
    ],
    hints=[
        "Give X a last column of ones. How many weights are there now?",
        "Start from the normal equations. The prior changes only the matrix on the left.",
        "`np.eye` makes an identity matrix, and `np.linalg.solve` solves the equations.",
    ],
)


def _random_posterior(rng: np.random.Generator) -> tuple:
    n, d = draw.size(rng), draw.size(rng)
    return draw.numbers(rng, n, d), draw.covariance_matrix(rng, d + 1), draw.log_uniform(rng)


def _whole_matrix(X_new: np.ndarray, covariance: np.ndarray, noise_sd: float) -> np.ndarray:
    return augment(X_new) @ covariance @ augment(X_new).T + noise_sd**2


_SMALL = np.array([[0.5, -0.2], [-0.2, 0.3]])
_LARGE = np.array([[0.6, 0.1, -0.2], [0.1, 0.4, 0.15], [-0.2, 0.15, 0.9]])
_PREDICTIVE_VARIANCE_X = np.array([[1.0, 2.0], [-3.0, 0.5], [0.0, 0.0], [4.0, -1.0]])
_PREDICTIVE_VARIANCE = Exercise(
    predictive_variance,
    cases=[(np.array([[3.0]]), _SMALL, 0.5), (_PREDICTIVE_VARIANCE_X, _LARGE, 2.0)],
    random_case=_random_posterior,
    mistakes=[
        Mistake(
            lambda X, S, noise: predictive_variance(X, S, 0.0),
            "That is the uncertainty of the line alone. A new y has noise of its own.",
        ),
        Mistake(
            lambda X, S, noise: predictive_variance(X, S, 0.0) + noise,
            "You add the noise's standard deviation. It is variances that add.",
        ),
        Mistake(
            lambda X, S, noise: np.sqrt(predictive_variance(X, S, noise)),
            "You took a square root. Return the variance itself.",
        ),
        Mistake(
            lambda X, S, noise: predictive_variance(X, np.diag(np.diag(S)), noise),
            "You use only the diagonal. The covariances between the weights count too.",
        ),
        Mistake(
            lambda X, S, noise: predictive_variance(X, np.roll(S, -1, axis=(0, 1)), noise),
            "You put the 1 first in x̂. The covariance matrix has the bias last.",
        ),
        Mistake(
            _whole_matrix,
            "You return a number for every pair of points. Only the diagonal is wanted.",
        ),
    ],
    hints=[
        "A new y is uncertain for two independent reasons. Name them, and add them.",
        "The line's height is x̂ᵀŵ. What is the variance of a Gaussian along a vector?",
        "Append a 1 to each row, and treat the rows one by one if that is easier.",
    ],
)


def leave_one_out_error(X: np.ndarray, y: np.ndarray, l2: float) -> float:
    errors = []
    for i in range(len(y)):
        held = np.arange(len(y)) == i
        fit = models.fit_linear(X[~held], y[~held], l2=l2)
        errors.append((y[held] - fit.predict(X[held])) ** 2)
    return np.mean(errors)


def _fitted_on_every_point(X: np.ndarray, y: np.ndarray, l2: float) -> float:
    errors = []
    for i in range(len(y)):
        held = np.arange(len(y)) == i
        fit = models.fit_linear(X, y, l2=l2)
        errors.append((y[held] - fit.predict(X[held])) ** 2)
    return np.mean(errors)


_LEAVE_ONE_OUT_ERROR = Exercise(
    leave_one_out_error,
    starter=_fitted_on_every_point,
    cases=[(_X[:3, :1], _Y[:3], 3.0), (_X, _Y, 0.4)],
    mistakes=[
        Mistake(
            lambda X, y, l2: np.sqrt(leave_one_out_error(X, y, l2)),
            "That is the root of the mean squared error. Return the mean itself.",
        )
    ],
    hints=[
        "Which points does each fit see, and on which is it judged?",
        "The held-out point must not be among those that the model is fitted to.",
    ],
)

EXERCISES = [_RIDGE, _RIDGE_STRENGTH, _PREDICTIVE_VARIANCE, _LEAVE_ONE_OUT_ERROR]
