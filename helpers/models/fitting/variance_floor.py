"""A small variance for the directions in which a class has none, so that Σ can be inverted."""

from collections.abc import Sequence

import numpy as np

from helpers.messages import _
from helpers.models.fitting import report
from helpers.models.fitting.design import constant_columns
from helpers.models.notation import Mask, Matrix, Vector

# Both are shares of a feature's variance over all rows, so neither depends on its units.
NO_VARIANCE = 1e-13
FLOOR = 1e-6


class Floor:
    """For the kept columns of X. Its notes name the others, and those that needed the floor."""

    def __init__(self, X: Matrix, kept: Mask, names: Sequence[str]) -> None:
        self.kept, self.names, self.notes = kept, names, report.left_out_notes(X, kept, names)
        self.overall = np.where(constant_columns(X), 1.0, (X - X[0]).var(axis=0))

    def for_covariance(self, covariance: Matrix, label: object = None) -> Matrix:
        """The class's covariance with its floor. With no label, the pooled covariance."""
        kept, overall = self.kept, self.overall
        result = covariance + np.diag(FLOOR * overall * ~kept)
        block, units = np.ix_(kept, kept), np.outer(*[np.sqrt(overall[kept])] * 2)
        variances, axes = np.linalg.eigh(result[block] / units)
        degenerate = axes[:, variances <= NO_VARIANCE * variances.max(initial=1)]
        result[block] += FLOOR * degenerate @ degenerate.T * units
        floored = kept.copy()
        floored[kept] = np.sum(degenerate**2, axis=1) > 1e-6
        self._note(floored, label)
        return result

    def for_variances(self, variances: Vector, label: object) -> Vector:
        """The same for naive Bayes."""
        degenerate = variances <= NO_VARIANCE * self.overall
        self._note(degenerate & self.kept, label)
        return np.where(degenerate | ~self.kept, FLOOR * self.overall, variances)

    def _note(self, floored: Mask, label: object) -> None:
        pooled = _(
            "These columns do not vary within any class, alone or in some combination, "
            "so a variance floor is used: {columns}."
        )
        own = _(
            "In class {label} these columns do not vary, alone or in some combination, "
            "so a variance floor is used: {columns}."
        )
        self.notes += report.note(pooled if label is None else own, floored, self.names, label)
