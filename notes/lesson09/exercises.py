"""Exercises of lesson 9. A solution uses numpy alone, so that it runs when pasted into a cell."""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake

from ..shared import draw


def pooled_covariance(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    means = np.array([X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)])
    residuals = X - means[y]
    return residuals.T @ residuals / len(X)


def lda_parameters(
    mean0: np.ndarray, mean1: np.ndarray, covariance: np.ndarray, n0: int, n1: int
) -> tuple[np.ndarray, float]:
    inverse = np.linalg.inv(covariance)
    w = inverse @ (mean1 - mean0)
    b = -mean1 @ inverse @ mean1 / 2 + mean0 @ inverse @ mean0 / 2 + np.log(n1 / n0)
    return w, b


def posterior(densities: np.ndarray, priors: np.ndarray) -> np.ndarray:
    joint = densities * priors
    return joint / joint.sum(axis=1, keepdims=True)


def _random_classes(rng: np.random.Generator) -> tuple:
    y = rng.permutation([0] * draw.size(rng, least=2) + [1] * draw.size(rng, least=2))
    return draw.numbers(rng, len(y), draw.size(rng, least=2), scale=2), y


def _class_covariances(X: np.ndarray, y: np.ndarray, ddof: int) -> list[np.ndarray]:
    return [np.cov(X[y == k].T, ddof=ddof) for k in (0, 1)]


_X = np.array([[1.0, 2], [3, 1], [4, 7], [6, 5], [8, 9], [2, 4], [7, 6], [9, 9.5]])
_Y = np.array([0, 0, 1, 1, 1, 0, 1, 1])
_ONE_MEAN = "That is the spread of all points about one mean. Each class has a mean of its own."
_EQUAL_WEIGHTS = "You weight the two classes equally. The larger class should count for more."
_POOLED_COVARIANCE = Exercise(
    pooled_covariance,
    cases=[(_X[:5], _Y[:5]), (_X, _Y), (np.column_stack([_X, _X[::-1, 0]]), 1 - _Y)],
    random_case=_random_classes,
    mistakes=[
        Mistake(lambda X, y: np.cov(X.T, ddof=0), _ONE_MEAN),
        Mistake(lambda X, y: np.cov(X.T), _ONE_MEAN),
        Mistake(
            lambda X, y: pooled_covariance(X, y) * len(y) / (len(y) - 2),
            "You divide by n − 2. That is the unbiased estimate, not the most likely one.",
        ),
        Mistake(
            lambda X, y: pooled_covariance(X, y) * len(y) / (len(y) - 1),
            "You divide by n − 1, as `np.cov` does. Maximum likelihood takes a plain mean.",
        ),
        Mistake(
            lambda X, y: pooled_covariance(X, y) * len(y),
            "You add up the residuals' products, but do not divide by the number of points.",
        ),
        Mistake(lambda X, y: np.mean(_class_covariances(X, y, 0), axis=0), _EQUAL_WEIGHTS),
        Mistake(lambda X, y: np.mean(_class_covariances(X, y, 1), axis=0), _EQUAL_WEIGHTS),
        Mistake(
            lambda X, y: np.average(_class_covariances(X, y, 1), axis=0, weights=np.bincount(y)),
            "Your class covariances divide by one less than the count, as `np.cov` does.",
        ),
    ],
    hints=[
        "`X[y == 0]` is class 0. From each row, subtract its own class's mean.",
        "If R holds those residuals as rows, what is entry (j, k) of `R.T @ R`?",
    ],
)


def _random_gaussians(rng: np.random.Generator) -> tuple:
    d = draw.size(rng)
    return (
        *draw.numbers(rng, 2, d),
        draw.covariance_matrix(rng, d),
        *rng.integers(1, 99, 2).tolist(),
    )


def _with_bias(first: float, second: float, prior: float, explanation: str) -> Mistake:
    """A bias whose three terms have these factors."""

    def wrong(
        mean0: np.ndarray, mean1: np.ndarray, covariance: np.ndarray, n0: int, n1: int
    ) -> tuple[np.ndarray, float]:
        inverse = np.linalg.inv(covariance)
        b = first * mean1 @ inverse @ mean1 + second * mean0 @ inverse @ mean0
        return inverse @ (mean1 - mean0), b + prior * np.log(n1 / n0)

    return Mistake(wrong, explanation)


_PLANE = np.array([[2.0, 0.6], [0.6, 0.5]])
_LDA_PARAMETERS = Exercise(
    lda_parameters,
    cases=[
        (np.array([1.0]), np.array([3.0]), np.array([[2.0]]), 30, 10),
        (np.array([1.0, -2.0]), np.array([2.5, 0.5]), _PLANE, 12, 45),
    ],
    random_case=_random_gaussians,
    results=("w", "b"),
    mistakes=[
        _with_bias(0.5, 0.5, 1, "A minus sign is lost in b. Check its two μ terms."),
        _with_bias(0.5, -0.5, 1, "The two μ terms of b have each other's sign."),
        _with_bias(-0.5, -0.5, 1, "Both μ terms of your b are negative. One should not be."),
        _with_bias(-0.5, 0.5, 0, "Your b leaves out the prior: the class sizes matter."),
        _with_bias(-0.5, 0.5, -1, "Your prior is upside down: it favours the rarer class."),
        _with_bias(-1, 1, 1, "The ½ of the Gaussian's exponent is missing from b."),
        Mistake(
            lambda mean0, mean1, S, n0, n1: lda_parameters(mean1, mean0, S, n1, n0),
            "The classes are swapped. A positive score should mean class 1.",
        ),
        Mistake(
            lambda mean0, mean1, S, n0, n1: lda_parameters(mean0, mean1, np.linalg.inv(S), n0, n1),
            "You multiply by the covariance matrix, where its inverse is needed.",
        ),
        Mistake(
            lambda mean0, mean1, S, n0, n1: lda_parameters(
                mean0, mean1, np.linalg.inv(1 / S), n0, n1
            ),
            "You invert the covariance entry by entry. That is not the inverse of a matrix.",
        ),
    ],
    hints=[
        "`np.linalg.inv` inverts a matrix, and `u @ A @ u` is the number uᵀAu.",
        "Test your b: with equal class sizes, the point midway between the means scores 0.",
    ],
)


def _random_densities(rng: np.random.Generator) -> tuple:
    n, classes = draw.size(rng), draw.size(rng, least=2)
    scale = 10.0 ** rng.choice([0, 0, -15], size=(n, 1))  # far from every class, all are tiny
    densities = scale * rng.uniform(0.01, 2, size=(n, classes)).round(2)
    return densities, draw.distribution(rng, np.full(classes, True))


_DENSITIES = np.array([[0.3, 0.1, 0.02], [0.05, 1.4, 0.2], [0.01, 0.02, 0.04], [2.0, 0.0, 0.5]])
_POSTERIOR = Exercise(
    posterior,
    cases=[(_DENSITIES[:1, :2], np.array([0.2, 0.8])), (_DENSITIES, np.array([0.6, 0.1, 0.3]))],
    random_case=_random_densities,
    mistakes=[
        Mistake(
            lambda densities, priors: posterior(densities, np.ones(len(priors))),
            "You leave out the prior, which treats every class as equally common.",
        ),
        Mistake(
            lambda densities, priors: densities * priors,
            "Density × prior is not yet a probability: each row must add up to 1.",
        ),
        Mistake(
            lambda densities, priors: densities * priors / (densities * priors).sum(axis=0),
            "Your columns add up to 1. It is each point's row that should.",
        ),
        Mistake(
            lambda densities, priors: densities * priors / (densities * priors).sum(),
            "You divide by one total for all points. Each point has its own evidence.",
        ),
        Mistake(
            lambda densities, priors: densities * priors / densities.sum(axis=1)[:, None],
            "The prior is in your numerator but missing from the denominator.",
        ),
    ],
    hints=[
        "Work out the numerator of Bayes' rule for every point and class first.",
        "The denominator adds the numerators over the classes. `keepdims=True` helps.",
    ],
)


def spam_log_odds(x: np.ndarray, theta0: np.ndarray, theta1: np.ndarray, prior: float) -> float:
    log_p1 = np.sum(x * np.log(theta1) + (1 - x) * np.log(1 - theta1))
    log_p0 = np.sum(x * np.log(theta0) + (1 - x) * np.log(1 - theta0))
    return log_p1 - log_p0 + np.log(prior / (1 - prior))


def _present_words_only(
    x: np.ndarray, theta0: np.ndarray, theta1: np.ndarray, prior: float
) -> float:
    log_p1 = np.sum(x * np.log(theta1))
    log_p0 = np.sum(x * np.log(theta0))
    return log_p1 - log_p0 + np.log(prior / (1 - prior))


_THETA0, _THETA1 = np.array([0.1, 0.5, 0.3]), np.array([0.6, 0.2, 0.9])
_SPAM_LOG_ODDS = Exercise(
    spam_log_odds,
    starter=_present_words_only,
    cases=[
        (np.array([1, 0]), _THETA0[:2], _THETA1[:2], 0.4),
        (np.array([0, 0, 0]), _THETA0, _THETA1, 0.7),
        (np.array([0, 1, 1]), _THETA0, _THETA1, 0.2),
    ],
    mistakes=[
        Mistake(
            lambda x, theta0, theta1, prior: spam_log_odds(x, theta0, theta1, 0.5),
            "You leave out the prior, which treats every class as equally common.",
        )
    ],
    hints=[
        "In the lesson's table, what factor does a word give when it is absent?",
        "An absent word has x = 0 and the probability 1 − θ. Add its logarithm too.",
    ],
)

EXERCISES = [_LDA_PARAMETERS, _POOLED_COVARIANCE, _POSTERIOR, _SPAM_LOG_ODDS]
