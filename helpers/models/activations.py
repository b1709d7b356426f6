"""From scores to probabilities (lessons 1 and 6), without overflow at any score."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.messages import _
from helpers.models.fitting.checks import float_array
from helpers.models.notation import Array


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e^(−z)), element by element."""
    z = float_array(z, "z")
    # For z < 0 this is e^z / (1 + e^z). No exponent is positive, so nothing can overflow.
    small = np.exp(-np.abs(z))
    top = np.maximum(small, z >= 0)  # 1 for z ≥ 0, and e^z below; quicker than np.where
    return top / (1 + small)


def softmax(z: ArrayLike) -> Array:
    """e^z divided by its sum over the last axis."""
    z = float_array(z, "z")
    if z.ndim == 0 or z.shape[-1] == 0:
        raise ValueError(_("softmax needs a list of scores, one for each class."))
    weights = np.exp(_subtract_max(z))
    return weights / weights.sum(axis=-1, keepdims=True)


def softplus(z: Array) -> Array:
    """log(1 + e^z), which is −log σ(−z)."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def log_softmax(z: Array) -> Array:
    """log softmax(z), without taking the log of a probability that has underflowed."""
    z = _subtract_max(z)
    return z - np.log(np.exp(z).sum(axis=-1, keepdims=True))


def _subtract_max(z: Array) -> Array:
    """z − max z, which has the same softmax. The top score becomes 0 even if it is infinite."""
    top = z.max(axis=-1, keepdims=True)
    return np.subtract(z, top, out=np.zeros_like(z), where=z != top)
