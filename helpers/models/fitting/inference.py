"""Standard errors, p-values and 95% intervals, computed here so that no fit loads scipy."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from helpers.models.notation import Array, Mask, Matrix, Vector

LEVEL = 0.95
# A weight's standard error is about 1 / √(p(1 − p)) times that of least squares, with p from the
# rows that decide it. Beyond this ratio, separation has driven all those p to 0 or 1.
UNBOUNDED_RATIO = 3000


@dataclass(frozen=True, eq=False)
class Estimates:
    """Weights, bias last. The error is NaN for a column left out, and inf if unbounded."""

    values: Array
    errors: Array | None  # None if there are none to give, as with a penalty
    dof: int | None = None  # of Student's t distribution; None for the normal distribution

    @property
    def unbounded(self) -> Mask:
        return np.isinf(np.zeros_like(self.values) if self.errors is None else self.errors)

    @property
    def p_values(self) -> Array:
        """The chance of an estimate at least this far from 0, if the true weight were 0."""
        with np.errstate(divide="ignore", invalid="ignore"):  # an exact fit has errors of 0
            distances = np.abs(self.values / self._finite_errors)
        tails = [
            math.erfc(z / math.sqrt(2)) if self.dof is None else _t_tails(z, self.dof)
            for z in distances.flat
        ]
        return np.reshape(tails, distances.shape)

    @property
    def intervals(self) -> Array:
        """(…, 2): each estimate ± about two standard errors."""
        normal = NormalDist().inv_cdf((1 + LEVEL) / 2)
        width = self._finite_errors * (normal if self.dof is None else _t_critical_value(self.dof))
        return np.stack([self.values - width, self.values + width], axis=-1)

    @property
    def _finite_errors(self) -> Array:
        return np.where(self.unbounded, np.nan, np.nan if self.errors is None else self.errors)


def standard_errors(H: Matrix, to_original_units: NDArray) -> Array:
    """√diag H⁻¹ in the original units. NaN for a weight that the solver did not have."""
    scale = np.sqrt(np.diag(H)) + 1e-100
    curvatures, axes = np.linalg.eigh(H / np.outer(scale, scale))
    root = to_original_units / scale @ axes / np.sqrt(np.maximum(curvatures, 1e-16))
    return np.where(to_original_units.any(axis=1), np.linalg.norm(root, axis=1), np.nan)


def unit_standard_errors(R: Matrix, x_mean: NDArray, rows: int, kept: Mask) -> Vector:
    """√diag (X̂ᵀX̂)⁻¹, from the R of the centred columns. NaN for a column left out."""
    root = np.linalg.inv(R)
    bias_variance = 1 / rows + np.sum((x_mean @ root) ** 2)
    variances = np.full(len(kept) + 1, np.nan)
    variances[np.append(kept, True)] = np.append(np.sum(root**2, axis=1), bias_variance)
    return np.sqrt(variances)


def mark_unbounded(errors: Array, Z: Matrix, to_original_units: Matrix) -> Array:
    """A quasi-separated fit's errors, with inf for each weight that would grow for ever."""
    limit = UNBOUNDED_RATIO * standard_errors(Z.T @ Z, to_original_units)
    return np.where(errors > limit, np.inf, errors)


def _t_tails(t: float, dof: int) -> float:
    """P(|T| > t): the density integrated by the trapezoid rule, on a log scale beyond t."""
    t, spacing = np.minimum(t, 1e100), 0.1
    beyond = (1 + t) * np.exp(np.arange(-40, 40, spacing))
    peak = math.exp(math.lgamma((dof + 1) / 2) - math.lgamma(dof / 2)) / math.sqrt(dof * math.pi)
    density = peak * np.exp(-(dof + 1) / 2 * np.log1p((t + beyond) ** 2 / dof))
    return float(np.minimum(2 * spacing * density @ beyond, 1))


def _t_critical_value(dof: int) -> float:
    """The t with P(|T| > t) = 1 − LEVEL, by bisection."""
    low, high = 0.0, 100.0
    for _halving in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _t_tails(middle, dof) > 1 - LEVEL else (low, middle)
    return middle
