"""Entropy and its relatives, in nats, over the last axis, with 0 · log 0 = 0."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models._fitting.checks import Array, numbers
from helpers.models.activations import softplus

SUM_TOLERANCE = 1e-6  # lets float32 probabilities through


def entropy(p: ArrayLike) -> Array:
    """H(P) = −Σ p log p."""
    p = _distribution(p, "p")
    return np.sum(p * _surprise(p, p), axis=-1)


def cross_entropy(p: ArrayLike, q: ArrayLike) -> Array:
    """H(P, Q) = −Σ p log q. Infinite if Q rules out something that P allows."""
    p, q = _pair(p, q)
    return np.sum(p * _surprise(q, p), axis=-1)


def kl_divergence(p: ArrayLike, q: ArrayLike) -> Array:
    """KL(P ‖ Q) = Σ p log(p / q) = H(P, Q) − H(P)."""
    p, q = _pair(p, q)
    divergence = np.sum(p * (_surprise(q, p) - _surprise(p, p)), axis=-1)
    return np.maximum(divergence, 0.0)  # rounding can leave −1e-17


def cross_entropy_loss(z: ArrayLike, y: ArrayLike) -> float:
    """Σ [log(1 + e^z) − y z], from scores z and labels y in {0, 1}. Nothing is clipped."""
    z, y = np.squeeze(numbers(z, "z")), np.squeeze(numbers(y, "y"))
    if z.shape != y.shape:
        message = _("z and y differ in length: z has the shape {z} and y has {y}.")
        raise ValueError(message.format(z=z.shape, y=y.shape))
    if np.isnan(z).any() or np.isnan(y).any():
        raise ValueError(_("z or y has a missing value (NaN or None)."))
    if not np.isin(y, (0, 1)).all():
        raise ValueError(_("The labels y must be 0 or 1."))
    return float(softplus(-(2 * y - 1) * z).sum())


def _surprise(q: Array, p: Array) -> Array:
    """−log q for the outcomes that P allows, and 0 for the others."""
    with np.errstate(divide="ignore"):
        return np.where(p > 0, 0.0 - np.log(q), 0.0)


def _distribution(values: ArrayLike, name: str) -> Array:
    p = np.atleast_1d(numbers(values, name))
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


def _pair(p: ArrayLike, q: ArrayLike) -> tuple[Array, Array]:
    p, q = _distribution(p, "p"), _distribution(q, "q")
    sizes = zip(reversed(p.shape[:-1]), reversed(q.shape[:-1]), strict=False)
    if p.shape[-1] != q.shape[-1] or any(a != b and 1 not in (a, b) for a, b in sizes):
        message = _("p and q must cover the same outcomes, but their shapes are {p} and {q}.")
        raise ValueError(message.format(p=p.shape, q=q.shape))
    return p, q
