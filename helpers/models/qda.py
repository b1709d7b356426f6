"""Quadratic discriminant analysis: Gaussian classes, each with its own covariance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models import gaussian
from helpers.models._fitting import inputs, report
from helpers.models._fitting.checks import Array
from helpers.models._fitting.design import Mask, standardise
from helpers.models._fitting.inputs import Columns, Data
from helpers.models.activations import softmax

MAX_ENTRIES = 25_000_000  # of all the covariances together: 200 MB


@dataclass(frozen=True, eq=False, repr=False)
class QDAFit:
    classes: NDArray  # (K,), sorted
    priors: Array  # (K,)
    means: Array  # (K, d)
    covariances: Array  # (K, d, d)
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: Columns
    _kept: Mask

    def predict_proba(self, X: Data) -> Array:
        """(n, K), by Bayes' rule: density × prior, divided by its sum over the classes."""
        kept = self._kept
        X = self._columns.read(X)[:, kept]
        log_densities = [
            gaussian.log_density(X, mean[kept], covariance[np.ix_(kept, kept)])
            for mean, covariance in zip(self.means, self.covariances, strict=True)
        ]
        return softmax(np.column_stack(log_densities) + np.log(self.priors))

    def predict(self, X: Data) -> NDArray:
        """The most probable class of each row."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def __repr__(self) -> str:
        title = _("Quadratic discriminant analysis: the mean of each class.")
        return gaussian.display(
            title, self.feature_names, self.classes, self.means, self.priors, self.notes
        )


def fit_qda(X: Data, y: ArrayLike | None = None) -> QDAFit:
    """Each class's share, mean and covariance, dividing by its number of rows."""
    X, y, classes, columns = inputs.classification(X, y)
    names = columns.names
    K, d = len(classes), X.shape[1]
    if K * d * d > MAX_ENTRIES:
        message = _(
            "{classes} covariances of {columns} columns are too large for QDA. "
            "Use fewer columns, fit_lda or fit_naive_bayes."
        )
        raise ValueError(message.format(classes=K, columns=d))
    kept = standardise(X).kept
    priors, means = gaussian.priors_and_means(X, y)
    overall = gaussian.overall_variance(X)
    covariances, floored = zip(
        *(gaussian.covariance(X[y == k] - means[k], overall, kept) for k in range(K)), strict=True
    )
    notes = report.left_out(X, kept, names) + gaussian.floor_notes(classes, floored, names)
    return QDAFit(classes, priors, means, np.array(covariances), notes, names, columns, kept)
