"""What LDA, QDA and naive Bayes share (lesson 9): a Gaussian for each class, and Bayes' rule."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _
from helpers.models.activations import softmax
from helpers.models.fitting import design, report
from helpers.models.fitting.results import Classifier
from helpers.models.notation import Array, Matrix, Vector


def priors_and_means(X: Matrix, y: NDArray) -> tuple[Vector, Matrix]:
    """πₖ = Nₖ / n, (K,), and each class's mean μₖ, (K, d). y holds class numbers."""
    counts = np.bincount(y)
    return counts / len(y), np.array([design.mean_row(X[y == k]) for k in range(len(counts))])


def covariance(residuals: Matrix) -> Matrix:
    """Σ = (1/n) Σᵢ rᵢrᵢᵀ, where rᵢ is xᵢ minus its class's mean."""
    return residuals.T @ residuals / len(residuals)


def log_density(X: Array, mean: Vector, covariance: Matrix) -> Array:
    """log N(x; μ, Σ) = −½ (x − μ)ᵀΣ⁻¹(x − μ) − ½ log det Σ − (d/2) log 2π, for each row."""
    root = np.linalg.cholesky(covariance)  # Σ = root rootᵀ
    sd = np.diag(root)  # det Σ is the square of their product
    whitened = (np.asarray(X) - mean) / sd @ np.linalg.inv(root / sd[:, None]).T
    return -np.sum(whitened**2, axis=-1) / 2 - np.log(sd).sum() - len(sd) / 2 * np.log(2 * np.pi)


def bayes_rule(log_densities: list[Vector], priors: Vector) -> Matrix:
    """P(y = k | x) = pₖ(x) πₖ / Σⱼ pⱼ(x) πⱼ, (n, K), from each class's log pₖ(x)."""
    return softmax(np.column_stack(log_densities) + np.log(priors))


@dataclass(frozen=True, eq=False, repr=False)
class GaussianFit(Classifier):
    priors: Vector  # (K,)
    means: Matrix  # (K, d)

    def _table(self, title: str) -> str:
        columns = zip(self.classes, np.column_stack([self.means, self.priors]), strict=True)
        return report.table(self, title, columns, last_row=_("prior"))
