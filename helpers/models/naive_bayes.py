"""Gaussian naive Bayes: given the class, the features are independent."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models import gaussian
from helpers.models._fitting import inputs, report
from helpers.models._fitting.checks import Array
from helpers.models._fitting.design import Mask, constant, standardise
from helpers.models._fitting.inputs import Columns, Data
from helpers.models.activations import softmax


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayesFit:
    classes: NDArray  # (K,), sorted
    priors: Array  # (K,)
    means: Array  # (K, d)
    variances: Array  # (K, d)
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: Columns
    _kept: Mask

    @property
    def covariances(self) -> Array:
        """(K, d, d): the variances on the diagonals."""
        return self.variances[:, :, None] * np.eye(len(self._kept))

    def predict_proba(self, X: Data) -> Array:
        """(n, K), by Bayes' rule, with each density a product of one Gaussian per feature."""
        kept = self._kept
        X = self._columns.read(X)[:, kept]
        log_densities = [
            -np.sum((X - mean) ** 2 / variance + np.log(2 * np.pi * variance), axis=1) / 2
            for mean, variance in zip(self.means[:, kept], self.variances[:, kept], strict=True)
        ]
        return softmax(np.column_stack(log_densities) + np.log(self.priors))

    def predict(self, X: Data) -> NDArray:
        """The most probable class of each row."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def __repr__(self) -> str:
        title = _("Naive Bayes: the mean of each class.")
        return gaussian.display(
            title, self.feature_names, self.classes, self.means, self.priors, self.notes
        )


def fit_naive_bayes(X: Data, y: ArrayLike | None = None) -> NaiveBayesFit:
    """Each class's share, means and variances, dividing by its number of rows."""
    X, y, classes, columns = inputs.classification(X, y)
    names = columns.names
    kept = ~constant(X)
    priors, means = gaussian.priors_and_means(X, y)
    overall = gaussian.overall_variance(X)
    variances = np.array([np.mean((X[y == k] - mu) ** 2, axis=0) for k, mu in enumerate(means)])
    flat = (variances <= gaussian.NO_VARIANCE * overall) | ~kept
    variances = np.where(flat, gaussian.VARIANCE_FLOOR * overall, variances)

    notes = report.left_out(X, kept, names) + gaussian.floor_notes(classes, [*flat & kept], names)
    if len(X) > X.shape[1] and (repeated := kept & ~standardise(X).kept).any():
        message = _(
            "Naive Bayes counts these again, though they repeat earlier columns: {columns}."
        )
        notes += (message.format(columns=report.listed(names, repeated)),)
    return NaiveBayesFit(classes, priors, means, variances, notes, names, columns, kept)
