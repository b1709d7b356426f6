"""Softmax regression (lesson 6): P(y = k | x) = softmax(z)ₖ, with zₖ = wₖᵀx + bₖ.

In the formulas X is the lesson's X̂, (n, d + 1); W is (K, d + 1) with the biases last; Y is the
one-hot labels, (n, K); and l2 is the penalty λ.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.models.activations import log_softmax, softmax
from helpers.models.fitting import inputs, report, separation, softmax_solver
from helpers.models.notation import Matrix, Vector, without_bias


def loss(W: Matrix, X: Matrix, Y: Matrix, l2: float = 0.0) -> float:
    """L = −Σᵢ Σₖ yᵢₖ log pᵢₖ, plus (λ/2)‖W‖²."""
    return float(-np.sum(Y * log_softmax(X @ W.T)) + l2 / 2 * np.sum(without_bias(W) ** 2))


def gradient(W: Matrix, X: Matrix, Y: Matrix, l2: float = 0.0) -> Matrix:
    """∇L = (P − Y)ᵀX̂, plus λW."""
    P = softmax(X @ W.T)
    return (P - Y).T @ X + l2 * without_bias(W)


def fit_softmax(
    X: inputs.Data, y: ArrayLike | None = None, *, l2: float = 0.0, max_steps: int | None = None
) -> "SoftmaxFit":
    """Minimise the summed cross-entropy plus (l2/2)‖W‖². Give X and y, or a Table alone."""
    X, y, classes, columns = inputs.classification(X, y)
    formulas = softmax_solver.SoftmaxFormulas(loss, gradient)
    run, verdict = softmax_solver.fit(formulas, X, y, columns, l2, max_steps)
    W, b = run.weights[:, :-1], run.weights[:, -1]
    return SoftmaxFit(
        W, b, classes, run.converged, run.history, run.notes, columns.names, columns, verdict
    )


@dataclass(frozen=True, eq=False, repr=False)
class SoftmaxFit:
    w: Matrix  # (K, d), summing to zero over the classes
    b: Vector  # (K,), likewise
    classes: NDArray  # (K,), sorted
    converged: bool
    history: Vector  # the loss at zero weights and after each Newton step
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: inputs.Columns
    _verdict: separation.LazyVerdict

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, K), in the order of classes."""
        return softmax(self._columns.read(X) @ self.w.T + self.b)

    def predict(self, X: inputs.Data) -> NDArray:
        """The most probable class of each row."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    @cached_property
    def separation(self) -> separation.Verdict:
        """Whether linear scores separate the classes, whatever l2 is."""
        return self._verdict() if callable(self._verdict) else self._verdict

    __repr__ = report.softmax_table
