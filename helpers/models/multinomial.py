"""Softmax regression (lesson 6): P(y = k | x) = softmax(z)ₖ, with zₖ = wₖᵀx + bₖ.

In the formulas X is the lesson's X̂, (n, d + 1); W is (K, d + 1) with the biases last; Y is the
one-hot labels, (n, K); and l2 is the penalty λ.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models.activations import log_softmax, softmax
from helpers.models.fitting import checks, inputs, report, runs, separation
from helpers.models.fitting.design import Design, standardise
from helpers.models.fitting.results import LinearClassifier
from helpers.models.fitting.solvers import softmax_hessian, softmax_step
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
    l2 = checks.non_negative(l2, "l2")
    max_steps = runs.NEWTON_STEPS if max_steps is None else checks.count(max_steps, "max_steps")
    design = standardise(X, l2)
    X_hat, Y, penalty = design.Z, np.eye(len(classes))[y], design.penalty  # penalty is λI
    if not l2:
        separation.check_size(len(classes) * X_hat.shape[1])

    W = np.zeros((len(classes), X_hat.shape[1]))
    run = runs.Newton(partial(loss, X=X_hat, Y=Y), penalty, W, max_steps)
    while not run.finished:
        G = gradient(W, X_hat, Y) + W @ penalty
        step = softmax_step(softmax(X_hat @ W.T), X_hat, penalty, G)  # Newton's step, H⁻¹G
        W = W - run.safe(step, G)  # halved if the loss would rise

    return _report(X, y, design, run, classes, columns)


@dataclass(frozen=True, eq=False, repr=False)
class SoftmaxFit(LinearClassifier):
    w: Matrix  # (K, d), summing to zero over the classes
    b: Vector  # (K,), likewise

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, K), in the order of classes."""
        return softmax(self._columns.read(X) @ self.w.T + self.b)

    def __repr__(self) -> str:
        columns = zip(self.classes, np.column_stack([self.w, self.b]), strict=True)
        return report.table(self, _("Softmax regression: the weights of each class."), columns)


def _report(
    X: Matrix,
    y: NDArray,
    design: Design,
    run: runs.Newton,
    classes: NDArray,
    columns: inputs.Columns,
) -> SoftmaxFit:
    V, Z, (K, d) = run.weights, design.Z, run.weights.shape
    verdict: separation.LazyVerdict
    if design.penalty.any():
        verdict = partial(separation.of_unpenalised, fit_softmax, X.copy(), y)
    elif run.converged or run.max_steps >= runs.NEWTON_STEPS:
        G, H = gradient(V, Z, np.eye(K)[y]), softmax_hessian(softmax(Z @ V.T), Z)
        # A shift shared by all classes changes nothing, so class 0 is held fixed.
        verdict = separation.decide(V, G[1:].ravel(), H[d:, d:], Z, y, (X, y))
    else:
        verdict = separation.of_unpenalised(fit_softmax, X, y)
    notes = report.left_out_notes(X, design.kept, columns.names)
    if is_separated := verdict in ("quasi", "complete"):
        notes += (separation.warn(verdict),)
    elif not run.converged:
        notes += (run.why_unfinished(),)
    W = (V - V.mean(axis=0)) @ design.to_original_units.T
    ending = run.converged and not is_separated, np.array(run.history), verdict
    return SoftmaxFit(columns, notes, classes, *ending, W[:, :-1], W[:, -1])
