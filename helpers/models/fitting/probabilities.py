"""Input checks for entropy and its relatives."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models.fitting.checks import float_array
from helpers.models.notation import Array

SUM_TOLERANCE = 1e-6  # lets float32 probabilities through


def check_distribution(values: ArrayLike, name: str) -> Array:
    p = np.atleast_1d(float_array(values, name))
    if not (p >= 0).all():
        message = _("{name} must hold probabilities, but it has a negative value or a NaN.")
        raise ValueError(message.format(name=name))
    totals = np.ravel(p.sum(axis=-1))
    for total in totals[np.abs(totals - 1) > SUM_TOLERANCE]:
        message = _(
            "The probabilities in {name} sum to {total:.7g}, not 1. "
            "Give one for every outcome, such as [0.3, 0.7] for a coin."
        )
        raise ValueError(message.format(name=name, total=total))
    return p / p.sum(axis=-1, keepdims=True)


def check_pair(p: ArrayLike, q: ArrayLike) -> tuple[Array, Array]:
    p, q = check_distribution(p, "p"), check_distribution(q, "q")
    sizes = zip(reversed(p.shape[:-1]), reversed(q.shape[:-1]), strict=False)
    if p.shape[-1] != q.shape[-1] or any(a != b and 1 not in (a, b) for a, b in sizes):
        message = _("p and q must cover the same outcomes, but their shapes are {p} and {q}.")
        raise ValueError(message.format(p=p.shape, q=q.shape))
    return p, q


def check_scores_and_labels(z: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    z, y = np.squeeze(float_array(z, "z")), np.squeeze(float_array(y, "y"))
    if z.shape != y.shape:
        message = _("z and y differ in length: z has the shape {z} and y has {y}.")
        raise ValueError(message.format(z=z.shape, y=y.shape))
    if np.isnan(z).any() or np.isnan(y).any():
        raise ValueError(_("z or y has a missing value (NaN or None)."))
    if not np.isin(y, (0, 1)).all():
        raise ValueError(_("The labels y must be 0 or 1."))
    return z, y
