"""Least squares (lesson 7) and ridge regression (lesson 8): y = wᵀx + b + Gaussian noise.

The loss is Σ (y − ŵᵀx̂)² + λ‖ŵ‖². Its gradient is zero where ŵ solves the normal equations,

    (X̂ᵀX̂ + λI) ŵ = X̂ᵀy.

`solvers.least_squares` solves them by QR, since forming X̂ᵀX̂ would lose twice as many digits.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models.fitting import checks, design, inference, inputs, report, solvers
from helpers.models.fitting.results import Fit, Inference
from helpers.models.notation import Vector, augment


def fit_linear(
    X: inputs.Data, y: ArrayLike | None = None, *, l2: float = 0.0, penalize_bias: bool = False
) -> "LinearFit":
    """Minimise Σ(y − wᵀx − b)² + l2 ‖w‖². Give X and y, or a Table alone.

    With `penalize_bias`, l2 b² is added too.
    """
    X, y, columns = inputs.regression(X, y)
    l2 = checks.non_negative(l2, "l2")
    kept, X_kept = design.least_squares_columns(X, l2, penalize_bias)
    w, errors = np.zeros(X.shape[1]), None
    dof = len(y) - X_kept.shape[1] - 1  # degrees of freedom: rows minus weights

    if penalize_bias and l2:
        w_hat, _R = solvers.least_squares(augment(X_kept), y, l2)
        w[kept], b = w_hat[:-1], w_hat[-1]
    else:  # an unpenalised bias puts the line through (mean x, mean y)
        x_mean, y_mean = design.mean_row(X_kept), design.mean_row(y)
        X_centred, y_centred = X_kept - x_mean, y - y_mean
        w[kept], R = solvers.least_squares(X_centred, y_centred, l2)
        b = y_mean - x_mean @ w[kept]
        if not l2 and dof > 0:
            residuals = y_centred - X_centred @ w[kept]
            noise_sd = float(np.sqrt(residuals @ residuals / dof))
            errors = noise_sd * inference.unit_standard_errors(R, x_mean, len(y), kept)

    notes = report.left_out_notes(X, kept, columns.names)
    return LinearFit(columns, notes, w, float(b), inference.Estimates(np.append(w, b), errors, dof))


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(Fit, Inference):
    w: Vector  # (d,)
    b: float
    estimates: inference.Estimates

    def predict(self, X: inputs.Data) -> Vector:
        """f(x) = wᵀx + b for each row."""
        return self._columns.read(X) @ self.w + self.b

    def __repr__(self) -> str:
        return report.table(self, _("Linear regression."), report.estimates(self.estimates))
