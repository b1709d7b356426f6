"""Entropy and its relatives (lesson 3), in nats, over the last axis, with 0 · log 0 = 0."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.models.activations import softplus
from helpers.models.fitting import checks
from helpers.models.notation import Array


def entropy(p: ArrayLike) -> Array:
    """H(P) = −Σ p log p."""
    p = checks.distribution(p, "p")
    return np.sum(p * _surprise(p, p), axis=-1)


def cross_entropy(p: ArrayLike, q: ArrayLike) -> Array:
    """H(P, Q) = −Σ p log q. Infinite if Q rules out something that P allows."""
    p, q = checks.two_distributions(p, q)
    return np.sum(p * _surprise(q, p), axis=-1)


def kl_divergence(p: ArrayLike, q: ArrayLike) -> Array:
    """KL(P ‖ Q) = Σ p log(p / q) = H(P, Q) − H(P)."""
    p, q = checks.two_distributions(p, q)
    divergence = np.sum(p * (_surprise(q, p) - _surprise(p, p)), axis=-1)
    return np.maximum(divergence, 0.0)  # rounding can leave −1e-17


def cross_entropy_loss(z: ArrayLike, y: ArrayLike) -> float:
    """Σ [log(1 + e^z) − y z], from scores z and labels y in {0, 1}. Nothing is clipped."""
    z, y = checks.scores_and_labels(z, y)
    # The two cases, log(1 + e^z) and log(1 + e^−z), in a form that allows z = ±∞.
    return float(softplus(-(2 * y - 1) * z).sum())


def _surprise(q: Array, p: Array) -> Array:
    """−log q for the outcomes that P allows, and 0 for the others."""
    with np.errstate(divide="ignore"):
        return np.where(p > 0, 0.0 - np.log(q), 0.0)
