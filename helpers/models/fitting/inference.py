"""P-values and 95% intervals, from estimates and their standard errors.

`dof` is the degrees of freedom of Student's t distribution, or None for the normal distribution.
Both are computed here so that displaying a fit does not load scipy.
"""

import math
from statistics import NormalDist

import numpy as np

from helpers.models.notation import Matrix, Vector

LEVEL = 0.95


def p_values(estimates: Vector, errors: Vector | None, dof: int | None = None) -> Vector | None:
    """The chance of an estimate at least this far from 0, if the true weight were 0."""
    if errors is None:
        return None
    with np.errstate(divide="ignore", invalid="ignore"):  # an exact fit has errors of 0
        distances = np.abs(estimates / errors)
    if dof is None:
        return np.array([math.erfc(z / math.sqrt(2)) for z in distances])
    return np.array([_t_tails(t, dof) for t in distances])


def intervals(estimates: Vector, errors: Vector | None, dof: int | None = None) -> Matrix | None:
    """(d + 1, 2): each estimate ± about two standard errors."""
    if errors is None:
        return None
    width = NormalDist().inv_cdf((1 + LEVEL) / 2) if dof is None else _t_critical_value(dof)
    return np.column_stack([estimates - width * errors, estimates + width * errors])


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
