"""Linear discriminant analysis (lesson 9): Gaussian classes that share one covariance Σ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models import gaussian
from helpers.models.activations import softmax
from helpers.models.fitting import design, inputs
from helpers.models.fitting.variance_floor import Floor
from helpers.models.notation import Array, Matrix, Vector


def weights(priors: Vector, means: Matrix, covariance: Matrix) -> tuple[Matrix, Vector]:
    """Class k scores wₖᵀx + bₖ, with wₖ = Σ⁻¹μₖ and bₖ = −½ μₖᵀΣ⁻¹μₖ + log πₖ."""
    W: NDArray = np.linalg.solve(covariance, means.T).T
    return W, -np.sum(W * means, axis=1) / 2 + np.log(priors)


def fit_lda(X: inputs.Data, y: ArrayLike | None = None) -> "LDAFit":
    """Each class's share and mean, and the pooled covariance. Give X and y, or a Table alone."""
    X, y, classes, columns = inputs.classification(X, y)
    priors, means = gaussian.priors_and_means(X, y)
    pooled = gaussian.covariance(X - means[y])

    kept = design.standardise(X).kept
    floor = Floor(X, kept, columns.names)
    pooled = floor.for_covariance(pooled)

    # Solve in standardised units, so that large offsets and tiny units lose no precision.
    spread = np.sqrt(floor.overall[kept])
    scaled = design.rescale(means, kept, means.mean(axis=0)[kept], spread)
    W, b = weights(priors, scaled.Z[:, :-1], pooled[np.ix_(kept, kept)] / np.outer(spread, spread))
    W, b = scaled.original_weights(W, b)

    covariances = np.broadcast_to(pooled, (len(classes), *pooled.shape))
    estimated = columns, floor.notes, classes, priors, means
    if len(classes) == 2:
        return LDAFit(*estimated, W[1] - W[0], float(b[1] - b[0]), covariances)
    return LDAFit(*estimated, W - W.mean(axis=0), b - b.mean(), covariances)


@dataclass(frozen=True, eq=False, repr=False)
class LDAFit(gaussian.GaussianFit):
    w: Array  # two classes: (d,), for classes[1]. More: (K, d), summing to zero over the classes
    b: float | Vector
    covariances: Array  # (K, d, d): the pooled covariance, K times

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, K), in the order of classes. With two classes, class 0 scores 0."""
        z = self._columns.read(X) @ self.w.T + self.b
        return softmax(z if z.ndim == 2 else np.column_stack([np.zeros(len(z)), z]))

    def __repr__(self) -> str:
        return self._table(_("Linear discriminant analysis: the mean of each class."))
