"""Logistic regression (lessons 1, 2 and 4): p = P(y = 1 | x) = σ(wᵀx + b).

In the formulas X is the lessons' X̂, (n, d + 1); w is ŵ, (d + 1,) with the bias last; y is 0 or 1;
and l2 is lesson 4's penalty λ.
"""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.models.activations import sigmoid, softplus
from helpers.models.fitting import inference, inputs, logistic_solver, report, separation
from helpers.models.notation import Matrix, Vector, without_bias


def loss(w: Vector, X: Matrix, y: Vector, l2: float = 0.0) -> float:
    """L = Σ [log(1 + e^z) − y z], plus (λ/2)‖w‖²."""
    z = X @ w
    return float(np.sum(softplus(z) - y * z) + l2 / 2 * np.sum(without_bias(w) ** 2))


def gradient(w: Vector, X: Matrix, y: Vector, l2: float = 0.0) -> Vector:
    """∇L = −Σ (y − p) x̂, plus λw."""
    p = sigmoid(X @ w)
    return -(X.T @ (y - p)) + l2 * without_bias(w)


def hessian(w: Vector, X: Matrix, l2: float = 0.0) -> Matrix:
    """H = Σ p(1 − p) x̂x̂ᵀ, plus λI."""
    p = sigmoid(X @ w)
    return (X.T * (p * (1 - p))) @ X + l2 * np.diag(without_bias(np.ones(len(w))))


def newton_step(w: Vector, X: Matrix, y: Vector, l2: float = 0.0) -> Vector:
    """ŵ − H⁻¹∇L, with the step halved until the loss does not rise."""
    H, g = hessian(w, X, l2), gradient(w, X, y, l2)
    return logistic_solver.damped_newton_step(partial(loss, X=X, y=y, l2=l2), w, H, g, X)


FORMULAS = logistic_solver.LogisticFormulas(loss, gradient, hessian)


def minimise(X: Matrix, y: Vector, l2: float = 0.0, start: Vector | None = None) -> Vector:
    """The best ŵ by Newton's method, without input checks or warnings. The figures use it."""
    return logistic_solver.minimise_unchecked(FORMULAS, X, y, l2, start)


def fit_logistic(
    X: inputs.Data,
    y: ArrayLike | None = None,
    *,
    l2: float = 0.0,
    method: str = "newton",
    step: float | None = None,
    max_steps: int | None = None,
) -> "LogisticFit":
    """Minimise the summed cross-entropy plus (l2/2)‖w‖². Give X and y, or a Table alone.

    `method` is "newton" or "gradient". For gradient descent, `step` is the learning rate on the
    mean loss; the default cannot diverge.
    """
    X, y, classes, columns = inputs.classification(X, y)
    run, errors, verdict = logistic_solver.fit(FORMULAS, X, y, columns, l2, method, step, max_steps)
    w, b = run.weights[:-1], float(run.weights[-1])
    return LogisticFit(
        w,
        b,
        errors,
        classes,
        run.converged,
        run.history,
        run.notes,
        columns.names,
        columns,
        verdict,
    )


@dataclass(frozen=True, eq=False, repr=False)
class LogisticFit:
    w: Vector  # (d,), for classes[1]
    b: float
    standard_errors: Vector | None  # (d + 1,), bias last; None if penalised or separated
    classes: NDArray  # (2,), sorted
    converged: bool
    history: Vector  # the loss at zero weights and after each step
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: inputs.Columns
    _verdict: separation.LazyVerdict

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, 2): 1 − p and p, in the order of classes."""
        z = self._columns.read(X) @ self.w + self.b
        return np.column_stack([sigmoid(-z), sigmoid(z)])

    def predict(self, X: inputs.Data) -> NDArray:
        """classes[1] where p is at least ½, and classes[0] elsewhere."""
        return self.classes[(self.predict_proba(X)[:, 1] >= 0.5).astype(int)]

    @property
    def p_values(self) -> Vector | None:
        """(d + 1,), bias last: each weight's test against 0."""
        return inference.p_values(np.append(self.w, self.b), self.standard_errors)

    @property
    def intervals(self) -> Matrix | None:
        """(d + 1, 2), bias last: each weight's 95% confidence interval."""
        return inference.intervals(np.append(self.w, self.b), self.standard_errors)

    @cached_property
    def separation(self) -> separation.Verdict:
        """Whether a hyperplane separates the classes, whatever l2 is."""
        return self._verdict() if callable(self._verdict) else self._verdict

    __repr__ = report.logistic_table
