"""Least squares and ridge regression: y = wᵀx + b + Gaussian noise."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models._fitting import checks, inference, inputs, report
from helpers.models._fitting.checks import Array
from helpers.models._fitting.design import WEAKEST_PENALTY, constant, mean, standardise, triangle
from helpers.models._fitting.inputs import Columns, Data
from helpers.models.notation import augment


def ridge(X: NDArray, y: Array, l2: float) -> tuple[Array, Array]:
    """The w that minimises ‖y − Xw‖² + λ‖w‖², and a triangle R with RᵀR = XᵀX + λI.

    The penalty is least squares on d more rows, √λ I, with targets 0. QR solves that without
    forming XᵀX, which would lose twice as many digits.
    """
    d = X.shape[1]
    R = triangle(np.vstack([np.column_stack([X, y]).astype(float), np.sqrt(l2) * np.eye(d, d + 1)]))
    R, target = R[:d, :d], R[:d, d]
    w = np.linalg.solve(R, target)
    # One Newton step mends the rounding, given a gradient with more digits than w has.
    X = X.astype(np.longdouble, copy=False)
    downhill = ((y - X @ w) @ X - l2 * w.astype(np.longdouble)).astype(float)
    return w + np.linalg.solve(R, np.linalg.solve(R.T, downhill)), R


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit:
    w: Array  # (d,)
    b: float
    standard_errors: Array | None  # (d + 1,), bias last; NaN for a column left out
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: Columns
    _dof: int  # degrees of freedom: rows less fitted weights

    @property
    def p_values(self) -> Array | None:
        """(d + 1,), bias last: the test of each weight against 0."""
        return inference.p_values(np.append(self.w, self.b), self.standard_errors, self._dof)

    @property
    def intervals(self) -> Array | None:
        """(d + 1, 2), bias last: each weight's 95% confidence interval."""
        return inference.intervals(np.append(self.w, self.b), self.standard_errors, self._dof)

    def predict(self, X: Data) -> Array:
        """wᵀx + b for each row."""
        return self._columns.read(X) @ self.w + self.b

    def __repr__(self) -> str:
        columns = report.estimates(self)
        return report.display(_("Linear regression."), self.feature_names, columns, self.notes)


def fit_linear(
    X: Data, y: ArrayLike | None = None, *, l2: float = 0.0, penalize_bias: bool = False
) -> LinearFit:
    """Minimise Σ(y − wᵀx − b)² + l2 ‖w‖², with l2 b² added if penalize_bias is set."""
    X, y, columns = inputs.regression(X, y)
    names = columns.names
    l2 = checks.non_negative(l2, "l2")

    kept = standardise(X, l2).kept
    if penalize_bias and np.sqrt(l2 / len(X)) < WEAKEST_PENALTY:  # a constant copies the bias
        kept = kept & ~constant(X)
    used = X[:, kept].astype(np.longdouble)  # so that centring costs no digits
    w, errors, dof = np.zeros(X.shape[1]), None, len(X) - int(kept.sum()) - 1
    if penalize_bias and l2:
        weights = ridge(augment(used), y, l2)[0]
        w[kept], b = weights[:-1], weights[-1]
    else:  # a free bias puts the line through the point of means
        x_mean, y_mean = mean(used), mean(y)
        w[kept], R = ridge(used - x_mean, y - y_mean, l2)
        b = y_mean - x_mean @ w[kept]
        if not l2 and dof > 0:
            residuals = y - y_mean - (used - x_mean) @ w[kept]
            root = np.linalg.inv(R)
            variances = np.append(
                np.sum(root**2, axis=1), 1 / len(X) + np.sum((x_mean @ root) ** 2)
            )
            errors = np.full(len(w) + 1, np.nan)
            errors[np.append(kept, True)] = np.sqrt(variances) * np.sqrt(
                residuals @ residuals / dof
            )
    return LinearFit(w, float(b), errors, report.left_out(X, kept, names), names, columns, dof)
