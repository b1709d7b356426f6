"""Linear discriminant analysis: Gaussian classes that share one covariance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models import gaussian
from helpers.models._fitting import inputs, report
from helpers.models._fitting.checks import Array
from helpers.models._fitting.design import standardise
from helpers.models._fitting.inputs import Columns, Data
from helpers.models.activations import softmax


@dataclass(frozen=True, eq=False, repr=False)
class LDAFit:
    w: Array  # two classes: (d,), for classes[1]. More: (K, d), summing to zero over the classes
    b: float | Array
    classes: NDArray  # (K,), sorted
    priors: Array  # (K,)
    means: Array  # (K, d)
    covariances: Array  # (K, d, d): the pooled covariance, K times
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: Columns

    def predict_proba(self, X: Data) -> Array:
        """(n, K), in the order of classes."""
        z = self._columns.read(X) @ self.w.T + self.b
        return softmax(z if z.ndim == 2 else np.column_stack([np.zeros(len(z)), z]))

    def predict(self, X: Data) -> NDArray:
        """The most probable class of each row."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def __repr__(self) -> str:
        title = _("Linear discriminant analysis: the mean of each class.")
        return gaussian.display(
            title, self.feature_names, self.classes, self.means, self.priors, self.notes
        )


def fit_lda(X: Data, y: ArrayLike | None = None) -> LDAFit:
    """Class k scores wₖᵀx + bₖ, with wₖ = Σ⁻¹μₖ and bₖ = −½ μₖᵀΣ⁻¹μₖ + log πₖ."""
    X, y, classes, columns = inputs.classification(X, y)
    names = columns.names
    kept = standardise(X).kept
    priors, means = gaussian.priors_and_means(X, y)
    overall = gaussian.overall_variance(X)
    pooled, floored = gaussian.covariance(X - means[y], overall, kept)

    # Measured from the middle of the means, so that the weights sum to zero and offsets cancel.
    centre = means.mean(axis=0)
    mu, sd = means - centre, np.sqrt(overall[kept])
    W = np.zeros_like(means)
    standard = pooled[np.ix_(kept, kept)] / np.outer(sd, sd)
    W[:, kept] = np.linalg.solve(standard, (mu[:, kept] / sd).T).T / sd
    b = -np.sum(W * mu, axis=1) / 2 + np.log(priors) - W @ centre

    notes = report.left_out(X, kept, names)
    if floored.any():
        message = _(
            "These columns do not vary within any class, alone or in some combination, "
            "so a variance floor is used: {columns}."
        )
        notes += (message.format(columns=report.listed(names, floored)),)
    covariances = np.broadcast_to(pooled, (len(classes), *pooled.shape))
    rest = (classes, priors, means, covariances, notes, names, columns)
    if len(classes) == 2:
        return LDAFit(W[1] - W[0], float(b[1] - b[0]), *rest)
    return LDAFit(W - W.mean(axis=0), b - b.mean(), *rest)
