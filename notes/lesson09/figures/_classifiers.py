"""Four classifiers fitted to two clouds of points, each as a function that gives the log-odds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers import models
from helpers.models import gaussian
from helpers.models.notation import augment

from ...shared import newton

LogOdds = Callable[[NDArray], NDArray]  # points (n, 2) → (n,)
MIN_VARIANCE = 1e-9  # a cloud dragged flat still needs a density everywhere in the plane
SMALL_PENALTY = 0.01  # keeps logistic regression finite when the clouds are dragged apart


@dataclass(frozen=True)
class GaussianClasses:
    """A generative model's two densities, with a prior that the reader chooses."""

    means: NDArray  # (2, 2)
    covariances: NDArray  # (2, 2, 2)
    prior: float

    def __call__(self, points: NDArray) -> NDArray:
        zero, one = (
            gaussian.log_density(points, self.means[k], self.covariances[k]) for k in (0, 1)
        )
        return one - zero + np.log(self.prior / (1 - self.prior))


def fit_generative(
    X: NDArray, y: NDArray, prior: float, spread: NDArray
) -> dict[str, GaussianClasses]:
    """`spread` (2,) is each feature's typical spread, which outliers can make far less than 1."""
    fits: dict[str, Any] = {
        "lda": models.fit_lda(X, y),
        "qda": models.fit_qda(X, y),
        "naive_bayes": models.fit_naive_bayes(X, y),
    }
    floor = MIN_VARIANCE * np.diag(spread**2)
    return {key: GaussianClasses(f.means, f.covariances + floor, prior) for key, f in fits.items()}


def fit_discriminative(X: NDArray, y: NDArray, spread: NDArray) -> LogOdds:
    """Logistic regression sees only the points, and is not told the prior."""
    w = newton.minimise(augment(X / spread), y.astype(float), SMALL_PENALTY)
    return lambda points: points @ (w[:-1] / spread) + w[-1]


def error_rate(log_odds: LogOdds, clouds: list[NDArray], prior: float) -> float:
    """The share of mistakes, in a population where class 1 has the share `prior`."""
    false_positives, true_positives = (np.mean(log_odds(cloud) >= 0) for cloud in clouds)
    return float((1 - prior) * false_positives + prior * (1 - true_positives))
