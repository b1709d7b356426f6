"""Can a linear score separate the classes? If so, the likelihood has no maximum.

A point has one margin against each other class: its own class's score minus that class's.
Separation is "complete" if some weights make every margin positive, "quasi" if the best they can
do is some positive and none negative, and otherwise "none".
"""

import warnings
from collections.abc import Callable
from itertools import combinations
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _
from helpers.models.fitting.design import qr_factor, rescale, standardise
from helpers.models.notation import Array

Verdict = Literal["none", "quasi", "complete"]
LazyVerdict = Verdict | Callable[[], Verdict]  # a penalised fit works it out only when asked

TIE = 1e-9  # a margin this small, relative to the spread of the data, counts as zero
FEW_ROWS = 12  # up to this many, two classes need no linear programme, and so no scipy
MAX_WEIGHTS = 2500  # of softmax regression, whose verdict forms H once


class SeparationWarning(UserWarning):
    """The classes are separated, so an unpenalised fit has no best weights."""


def check_size(weights: int) -> None:
    if weights > MAX_WEIGHTS:
        message = _(
            "This model has {count} weights, and the test for separation takes at most {limit}. "
            "A fit with a penalty, such as l2=1, does not need the test."
        )
        raise ValueError(message.format(count=weights, limit=MAX_WEIGHTS))


def warn(verdict: LazyVerdict) -> str:
    """Warn the caller of the fit, and return the sentence for its notes."""
    if verdict == "complete":
        message = _(
            "The classes are completely separated, so larger weights always fit better and no "
            "maximum-likelihood estimate exists. Add a penalty, such as l2=1."
        )
    else:
        message = _(
            "The classes are quasi-separated: some points can be split off without any error, so "
            "no maximum-likelihood estimate exists. Add a penalty, such as l2=1."
        )
    warnings.warn(message, SeparationWarning, stacklevel=4)
    return message


def quietly(fit: Callable[..., Any], X: Array, y: NDArray) -> Any:
    """The unpenalised fit, without its warning."""
    with warnings.catch_warnings(action="ignore", category=SeparationWarning):
        return fit(X, y)


def of_unpenalised(fit: Callable[..., Any], X: Array, y: NDArray) -> Verdict:
    return quietly(fit, X, y).separation


def decide(
    W: Array, gradient: Array, hessian: Array, Z: Array, y: NDArray, given: tuple[Array, NDArray]
) -> Verdict:
    """Where Newton's method ended, on the standardised Z, usually spares the linear programme."""
    if proves_overlap(gradient, hessian, Z):
        return "none"
    return "complete" if proves_complete(W, Z, y) else separate(*given)[0]


def class_margins(W: Array, Z: Array, y: NDArray) -> Array:
    """(n, K): each point's own score minus each class's, and 0 against its own class."""
    scores = Z @ W.T
    return scores[np.arange(len(y)), y, None] - scores


def proves_complete(W: Array, Z: Array, y: NDArray) -> bool:
    """Whether these weights make every margin positive, beyond rounding error."""
    clear = class_margins(W, Z, y) > TIE * np.abs(Z) @ np.abs(W).max(axis=0)[:, None]
    return bool(clear.sum() == len(y) * (len(W) - 1))


def proves_overlap(gradient: Array, hessian: Array, Z: Array) -> bool:
    """Do this small gradient and this curvature prove that the loss has a minimum?

    Along a unit direction whose margins m are all ≥ 0, the slope has size Σ p m and the curvature
    is at most Σ p m² ≤ max(m) · slope. So more curvature than that rules every such direction out.
    """
    scale = np.sqrt(np.diag(hessian))
    if scale.min() < np.sqrt(TIE) * 1e-6:
        return False
    curvature = np.linalg.eigvalsh(hessian / np.outer(scale, scale))[0]
    smallest_scale = scale.reshape(-1, Z.shape[1]).min(axis=0)
    largest_margin = 2 * np.linalg.norm(np.maximum(Z.max(axis=0), -Z.min(axis=0)) / smallest_scale)
    slope = np.linalg.norm(gradient / scale) + 1e-14
    return bool(curvature > max(TIE, 2 * largest_margin * slope))


def separate(X: Array, y: NDArray) -> tuple[Verdict, Array | None]:
    """The verdict, and weights that show it: (d + 1,) or (K, d + 1)."""
    y = np.asarray(y, dtype=int)
    Z, to_original_units = _unit_rows(np.asarray(X, dtype=float).reshape(len(y), -1))
    is_tiny = len(y) <= FEW_ROWS and y.max() <= 1
    verdict: Verdict = "quasi"
    W = _sum_of_extreme_rays(Z, y) if is_tiny else _linear_programme(Z, y, maximise_least=False)
    if class_margins(W, Z, y).max() < 1000 * TIE:
        return "none", None
    strict = W if is_tiny else _linear_programme(Z, y, maximise_least=True)
    if (class_margins(strict, Z, y) > TIE).sum() == len(y) * (len(W) - 1):
        verdict, W = "complete", strict
    W = W @ to_original_units.T
    return verdict, W[1] - W[0] if len(W) == 2 else W - W.mean(axis=0)


def _unit_rows(X: Array) -> tuple[Array, Array]:
    """Rows of length 1 with the same signs of margin, so that TIE does not depend on units."""
    kept = standardise(X).kept
    centre = np.median(X, axis=0)
    distances = np.abs(X - centre).T[kept]
    # The median distance from the centre, which one outlier cannot inflate.
    scale = np.array([np.median(d[d > 1e-13 * d.max()]) for d in distances])
    scaled = rescale(X, kept, centre[kept], scale)
    Z = scaled.Z / np.linalg.norm(scaled.Z, axis=1, keepdims=True)
    whitening = np.linalg.pinv(qr_factor(Z))
    Z = Z @ whitening
    return Z / np.linalg.norm(Z, axis=1, keepdims=True), scaled.to_original_units @ whitening


def _sum_of_extreme_rays(Z: Array, y: NDArray) -> Array:
    """Two classes' weights with no negative margin, and every margin positive that can be.

    Such weights form a cone. Each of its extreme rays is a hyperplane through d − 1 of the rows.
    """
    signed, d = Z * (2 * y - 1)[:, None], Z.shape[1]
    subsets = np.array(list(combinations(range(len(y)), d - 1)), dtype=int)
    normals = np.linalg.svd(signed[subsets]).Vh[:, -1]
    normals = np.vstack([normals, -normals])
    rays = normals[(normals @ signed.T).min(axis=1) > -TIE / 10]
    return np.array([np.zeros(d), rays.sum(axis=0)])


def _linear_programme(Z: Array, y: NDArray, maximise_least: bool) -> Array:
    """Weights in [−1, 1] that maximise the least margin, or else the sum of margins all ≥ 0.

    Few of the n (K − 1) constraints matter, so start with a sample and add those that are violated.
    """
    from scipy.optimize import linprog
    from scipy.sparse import coo_array

    (n, d), K = Z.shape, max(2, y.max() + 1)
    is_other_class = y[:, None] != np.arange(K)
    margin_sum = np.where(is_other_class, -1.0, K - 1.0).T @ Z / n
    # The unknowns are W and the least margin t. Class 0 keeps zero weights.
    objective = np.append(0 * margin_sum, 1) if maximise_least else np.append(margin_sum, 0)
    bounds = [(0, 0)] * d + [(-1, 1)] * (K * d - d) + [(0, 1 if maximise_least else 0)]
    batch = max(500, 2 * K * d)
    active = np.zeros((n, K), dtype=bool)
    active.flat[np.flatnonzero(is_other_class)[:: 1 + n * (K - 1) // batch]] = True
    while True:
        i, k = np.nonzero(active)
        entries = np.column_stack([-Z[i], Z[i], np.ones(len(i))])  # t − margin ≤ 0
        columns = np.column_stack(
            [y[i, None] * d + np.arange(d), k[:, None] * d + np.arange(d), np.full(len(i), K * d)]
        )
        rows = np.repeat(np.arange(len(i)), 2 * d + 1)
        A = coo_array((entries.ravel(), (rows, columns.ravel())))
        options = {"primal_feasibility_tolerance": TIE / 10, "dual_feasibility_tolerance": TIE}
        result = linprog(-objective, A, np.zeros(len(i)), bounds=bounds, options=options)
        if result.x is None:
            message = _("The test for separation failed on this data: {reason}")
            raise ValueError(message.format(reason=result.message))
        W, least = result.x[:-1].reshape(K, d), result.x[-1]
        violation = np.where(is_other_class & ~active, least - class_margins(W, Z, y), 0).ravel()
        violated = np.flatnonzero(violation > TIE / 10)
        if not len(violated) or -result.fun < TIE:
            return W
        active.flat[violated[np.argsort(-violation[violated])[:batch]]] = True
