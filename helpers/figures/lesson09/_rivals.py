"""Four classifiers of the plane, each fitted to two clouds, and each a quadratic log-odds."""

import numpy as np
from numpy.typing import NDArray

from helpers.models import logistic
from helpers.models.notation import augment

FLOOR = 1e-9 * np.eye(2)  # a flat cloud still needs an inverse
FAINT_PENALTY = 0.01  # keeps logistic regression finite when the clouds are dragged apart


def terms(points: NDArray) -> NDArray:
    """(n, 6): x₁², x₁x₂, x₂², x₁, x₂, 1. A classifier is a weight for each."""
    x1, x2 = points.T
    return np.column_stack([x1 * x1, x1 * x2, x2 * x2, x1, x2, np.ones(len(points))])


def _log_joint(mean: NDArray, covariance: NDArray, prior: float) -> NDArray:
    """The weights of log(density × prior), less a constant that all classes share."""
    inverse = np.linalg.inv(covariance)
    constant = np.log(prior) - (mean @ inverse @ mean + np.linalg.slogdet(covariance)[1]) / 2
    return np.r_[-inverse[0, 0] / 2, -inverse[0, 1], -inverse[1, 1] / 2, inverse @ mean, constant]


def covariances(clouds: list[NDArray]) -> dict[str, NDArray]:
    """(2, 2, 2) for each generative model: the covariance that it gives to each class."""
    own = np.array([np.cov(cloud.T, bias=True) + FLOOR for cloud in clouds])
    pooled = np.average(own, axis=0, weights=[len(cloud) for cloud in clouds])
    return {"lda": np.array([pooled, pooled]), "qda": own, "naive_bayes": own * np.eye(2)}


def fit_all(clouds: list[NDArray], prior: float) -> dict[str, NDArray]:
    """The generative models take the prior as given. Logistic regression sees only the points."""
    means, sizes = [cloud.mean(axis=0) for cloud in clouds], [len(cloud) for cloud in clouds]
    fits = {
        name: _log_joint(means[1], pair[1], prior) - _log_joint(means[0], pair[0], 1 - prior)
        for name, pair in covariances(clouds).items()
    }
    X, y = augment(np.vstack(clouds)), np.repeat([0.0, 1.0], sizes)
    return fits | {"logistic": np.r_[0, 0, 0, logistic.minimise(X, y, FAINT_PENALTY)]}


def errors(fits: dict[str, NDArray], clouds: list[NDArray], prior: float) -> NDArray:
    """Each fit's share of mistakes, in a population where class 1 has the share `prior`."""
    weights = np.column_stack(list(fits.values()))
    false_alarms, hits = (np.mean(terms(cloud) @ weights >= 0, axis=0) for cloud in clouds)
    return (1 - prior) * false_alarms + prior * (1 - hits)
