"""Softmax regression: P(y = k | x) = softmax(Wx + b)ₖ.

In the formulas X is augmented, (n, d + 1), W is (K, d + 1) with the biases last, and Y is one-hot.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models._fitting import checks, descent, inputs, report, separation
from helpers.models._fitting.checks import Array
from helpers.models._fitting.design import Design, standardise, without_bias
from helpers.models._fitting.inputs import Columns, Data
from helpers.models._fitting.separation import Verdict
from helpers.models.activations import log_softmax, softmax

STORED_HESSIAN = 400  # with more weights than this, a Newton step does not form the Hessian
MAX_UNPENALISED = 2500  # weights; the verdict on separation needs the Hessian once


def loss(W: Array, X: Array, Y: Array, l2: float = 0.0) -> float:
    """−Σ log p(own class) + (λ/2)‖W‖²."""
    return float(-np.sum(Y * log_softmax(X @ W.T)) + l2 / 2 * np.sum(without_bias(W) ** 2))


def gradient(W: Array, X: Array, Y: Array, l2: float = 0.0) -> Array:
    """(P − Y)ᵀX + λW."""
    return (softmax(X @ W.T) - Y).T @ X + l2 * without_bias(W)


def hessian(W: Array, X: Array) -> Array:
    """Σ (diag p − ppᵀ) ⊗ x̂x̂ᵀ, for the weights in the order of W.ravel()."""
    P, (K, d) = softmax(X @ W.T), W.shape
    H = np.zeros((K * d, K * d))
    for i in range(0, len(X), 1000):
        A = (P[i : i + 1000, :, None] * X[i : i + 1000, None, :]).reshape(-1, K * d)
        H -= A.T @ A
    blocks = H.reshape(K, d, K, d)
    for k in range(K):  # p(1 − p) is p times the sum of the others, which keeps its digits
        blocks[k, :, k] = 0
        blocks[k, :, k] = -blocks[k].sum(axis=1)
    return H


@dataclass(frozen=True, eq=False, repr=False)
class SoftmaxFit:
    w: Array  # (K, d), summing to zero over the classes
    b: Array  # (K,), likewise
    classes: NDArray  # (K,), sorted
    converged: bool
    history: Array  # the summed, penalised loss at zero weights and after each step
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: Columns
    _verdict: Verdict | Callable[[], Verdict]

    @cached_property
    def separation(self) -> Verdict:
        """Describes the data, whatever l2 is. A penalised fit works it out when first asked."""
        return self._verdict() if callable(self._verdict) else self._verdict

    def predict_proba(self, X: Data) -> Array:
        """(n, K), in the order of classes."""
        return softmax(self._columns.read(X) @ self.w.T + self.b)

    def predict(self, X: Data) -> NDArray:
        """The most probable class of each row."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def __repr__(self) -> str:
        columns = zip(self.classes, np.column_stack([self.w, self.b]), strict=True)
        notes = [report.progress(self.converged, self.history), *self.notes]
        title = _("Softmax regression: the weights of each class.")
        return report.display(title, self.feature_names, columns, notes)


def fit_softmax(
    X: Data, y: ArrayLike | None = None, *, l2: float = 0.0, max_steps: int | None = None
) -> SoftmaxFit:
    """Minimise the summed cross-entropy plus (l2/2)‖W‖² by Newton's method."""
    X, y, classes, columns = inputs.classification(X, y)
    names = columns.names
    l2 = checks.non_negative(l2, "l2")
    max_steps = descent.NEWTON_STEPS if max_steps is None else checks.count(max_steps, "max_steps")

    design = standardise(X, l2) if l2 else _unpenalised_design(X, y)
    run = _newton(design, y, max_steps)
    W = (run.weights - run.weights.mean(axis=0)) @ design.back.T

    verdict: Verdict | Callable[[], Verdict]
    converged, notes = run.converged, run.notes
    if l2:
        verdict = partial(_judge_afresh, X.copy(), y)
    else:
        best = run if converged else _newton(design, y)
        verdict = _judge(X, y, design.Z, best.weights)
        if verdict != "none":
            converged, notes = False, (separation.warn(verdict),)
    notes = (*report.left_out(X, design.kept, names), *notes)
    return SoftmaxFit(
        W[:, :-1], W[:, -1], classes, converged, run.history, notes, names, columns, verdict
    )


def _unpenalised_design(X: Array, y: NDArray) -> Design:
    design = standardise(X)
    if (count := (y.max() + 1) * design.Z.shape[1]) > MAX_UNPENALISED:
        message = _(
            "This model has {count} weights, and the test for separation takes at most {limit}. "
            "A fit with a penalty, such as l2=1, does not need the test."
        )
        raise ValueError(message.format(count=count, limit=MAX_UNPENALISED))
    return design


def _newton(design: Design, y: NDArray, max_steps: int = descent.NEWTON_STEPS) -> descent.Descent:
    Z, penalty = design.Z, design.penalty
    Y = np.eye(y.max() + 1)[y]

    def objective(V: Array) -> float:
        return loss(V, Z, Y) + float(np.vdot(V @ penalty, V)) / 2

    def slopes(V: Array) -> tuple[Array, Array]:
        G = gradient(V, Z, Y) + V @ penalty
        solve = _solve_stored if V.size <= STORED_HESSIAN else _solve_unstored
        direction = solve(V, Z, penalty, G)
        return G, direction - direction.mean(axis=0)

    start = np.zeros((Y.shape[1], Z.shape[1]))
    good_enough = 0.0 if penalty.any() else separation.NO_LOSS_LEFT
    return descent.newton(objective, slopes, start, max_steps, good_enough)


def _solve_stored(V: Array, Z: Array, penalty: Array, G: Array) -> Array:
    """H⁻¹G. A shift shared by all classes changes nothing, so class 0 stays where it is."""
    K, d = V.shape
    H = hessian(V, Z) + np.kron(np.eye(K) - 1 / K, penalty)
    return np.append(np.zeros(d), descent.solve(H[d:, d:], G[1:].ravel())).reshape(K, d)


def _solve_unstored(V: Array, Z: Array, penalty: Array, G: Array) -> Array:
    """H⁻¹G from products with H, guided by the inverse of each class's own block."""
    P = softmax(Z @ V.T)
    blocks = np.array([Z.T * (p * (1 - p)) @ Z + penalty for p in P.T])
    inverses = np.linalg.inv(blocks + 1e-9 * (blocks + 1e-3) * np.eye(len(penalty)))

    def times(U: Array) -> Array:
        change = Z @ U.T
        change -= np.einsum("ik,ik->i", P, change)[:, None]
        return (P * change).T @ Z + U @ penalty

    def guess(U: Array) -> Array:
        U = np.einsum("kij,kj->ki", inverses, U - U.mean(axis=0))
        return U - U.mean(axis=0)

    return descent.conjugate_gradients(times, G, guess)


def _judge(X: Array, y: NDArray, Z: Array, V: Array) -> Verdict:
    """Where Newton's method ends usually settles it. If not, the linear programme does."""
    if separation.proves_complete(V, Z, y):
        return "complete"
    K, d = V.shape
    if separation.proves_overlap(
        gradient(V, Z, np.eye(K)[y])[1:].ravel(), hessian(V, Z)[d:, d:], Z
    ):
        return "none"
    return separation.separate(X, y)[0]


def _judge_afresh(X: Array, y: NDArray) -> Verdict:
    design = _unpenalised_design(X, y)
    return _judge(X, y, design.Z, _newton(design, y).weights)
