"""Minimising the logistic loss safely: in any units, with repeated columns or separated classes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _
from helpers.models.fitting import checks, minimisers, report, separation
from helpers.models.fitting.design import Design, standardise
from helpers.models.fitting.inputs import Columns
from helpers.models.notation import Matrix, Vector, augment

FIGURE_STEPS = 50  # the most Newton steps in one frame of a figure


class LogisticFormulas(NamedTuple):
    loss: Callable[..., float]
    gradient: Callable[..., Vector]
    hessian: Callable[..., Matrix]


class StandardisedProblem:
    """The penalised loss as a function of v, the weights of the standardised features."""

    def __init__(self, formulas: LogisticFormulas, X: Matrix, y: NDArray, l2: float = 0.0) -> None:
        self.formulas, self.X, self.y = formulas, X, y
        self.design = standardise(X, l2)
        # (x̂, 1) has the same loss as (−x̂, 0). With every label 0, a well-classified row has p
        # near 0, where floats are accurate, instead of near 1, where 1 − p rounds to nothing.
        self.flipped = self.design.Z * (1.0 - 2 * y)[:, None]

    def loss(self, v: Vector) -> float:
        return self.formulas.loss(v, self.flipped, 0) + float(v @ self.design.penalty @ v) / 2

    def gradient(self, v: Vector) -> Vector:
        return self.formulas.gradient(v, self.flipped, 0) + self.design.penalty @ v

    def hessian(self, v: Vector) -> Matrix:
        return self.formulas.hessian(v, self.flipped) + self.design.penalty

    def newton(
        self, steps: int = minimisers.NEWTON_STEPS, start: Vector | None = None
    ) -> minimisers.SolverRun:
        def gradient_and_step(v: Vector) -> tuple[Vector, Vector]:
            g = self.gradient(v)
            return g, minimisers.solve_hessian(self.hessian(v), g)

        start = np.zeros(self.flipped.shape[1]) if start is None else start
        has_minimum = self.design.penalty.any() and np.ptp(self.y)
        target_loss = 0.0 if has_minimum else separation.NEGLIGIBLE_LOSS
        return minimisers.newton(self.loss, gradient_and_step, start, steps, target_loss)

    def verdict(self, v: Vector, H: Matrix) -> separation.Verdict:
        """Are the classes separated? Newton's final v and H usually spare the linear programme."""
        if separation.proves_overlap(self.gradient(v), H, self.design.Z):
            return "none"
        if separation.proves_complete(np.array([0 * v, v]), self.design.Z, self.y):
            return "complete"
        return separation.separate(self.X, self.y)[0]


def fit(
    formulas: LogisticFormulas,
    X: Matrix,
    y: NDArray,
    columns: Columns,
    l2: float,
    method: str,
    step: float | None,
    max_steps: int | None,
) -> tuple[minimisers.SolverRun, Vector | None, separation.LazyVerdict]:
    """The run in the original units, the standard errors, and the verdict on separation."""
    l2 = checks.non_negative(l2, "l2")
    step, max_steps = _check_method(method, step, max_steps)
    if y.max() > 1:
        message = _("y has {count} classes, but fit_logistic takes two. Use fit_softmax.")
        raise ValueError(message.format(count=y.max() + 1))

    problem = StandardisedProblem(formulas, X, y, l2)
    if method == "newton":
        run = problem.newton(max_steps)
        w = problem.design.to_original_units @ run.weights
    else:
        run = _gradient_descent(problem, l2, step, max_steps)
        w = np.zeros(columns.count + 1)
        w[np.append(problem.design.kept, True)] = run.weights
    left_out = report.left_out_notes(X, problem.design.kept, columns.names)
    result = replace(run, weights=w, notes=left_out + run.notes)
    if l2:
        return result, None, partial(_verdict_without_penalty, formulas, X.copy(), y)

    best = run.weights if method == "newton" and run.converged else problem.newton().weights
    H = problem.hessian(best)
    verdict = problem.verdict(best, H)
    if verdict == "none":
        return result, _standard_errors(H, problem.design), verdict
    # With no minimum to reach, the advice to take more steps would be wrong.
    notes = left_out if len(run.history) > max_steps else result.notes
    return replace(result, converged=False, notes=(*notes, separation.warn(verdict))), None, verdict


def minimise_unchecked(
    formulas: LogisticFormulas, X_hat: Matrix, y: Vector, l2: float, start: Vector | None
) -> Vector:
    """Newton's method from start, or from zero if that has the lower loss."""
    if not len(X_hat):
        return np.zeros(X_hat.shape[1])
    problem = StandardisedProblem(formulas, X_hat[:, :-1], np.asarray(y), l2)
    v = None
    if start is not None and formulas.loss(start, X_hat, y, l2) < len(y) * np.log(2):
        v = np.linalg.lstsq(problem.design.to_original_units, start)[0].astype(float)
    return problem.design.to_original_units @ problem.newton(FIGURE_STEPS, v).weights


def damped_newton_step(
    loss: minimisers.Loss, w: Vector, H: Matrix, g: Vector, X_hat: Matrix
) -> Vector:
    """w − H⁻¹g, with the step halved until the loss does not rise."""
    step = minimisers.solve_hessian(H, g)
    # Cap the step: far from the minimum H is nearly singular.
    largest_change = 100 + 2 * np.abs(X_hat @ w).max(initial=0)  # in any score
    excess = np.abs(X_hat @ step).max(initial=0) / largest_change
    return minimisers.backtrack(loss, w, step / max(1, excess), loss(w))[0]


def _check_method(
    method: str, step: float | None, max_steps: int | None
) -> tuple[float | None, int]:
    if method not in ("newton", "gradient"):
        message = _('method must be "newton" or "gradient", but it is {method!r}.')
        raise ValueError(message.format(method=method))
    if step is not None and method == "newton":
        raise ValueError(_('Only gradient descent takes a step. Add method="gradient".'))
    if max_steps is None:
        max_steps = minimisers.NEWTON_STEPS if method == "newton" else minimisers.GRADIENT_STEPS
    step = None if step is None else checks.positive(step, "step")
    return step, checks.count(max_steps, "max_steps")


def _gradient_descent(
    problem: StandardisedProblem, l2: float, step: float | None, max_steps: int
) -> minimisers.SolverRun:
    """On the kept columns in their original units, as a student would run it."""
    (loss, gradient, hessian), kept = problem.formulas, problem.design.kept
    X, y, n = augment(problem.X[:, kept]), problem.y, len(problem.y)
    to_original_units = problem.design.to_original_units[np.append(kept, True)]
    zero = np.zeros(X.shape[1])
    if step is None:  # 1 / the largest curvature, which is at zero weights
        step = n / np.linalg.eigvalsh(hessian(zero, X, l2))[-1]

    def objective(w: Vector) -> tuple[float, Vector]:
        return loss(w, X, y, l2), gradient(w, X, y, l2)

    def has_converged(g: Vector) -> bool:
        """Test the standardised gradient: a feature in tiny units has a tiny gradient anywhere."""
        return bool(np.abs(g @ to_original_units).max() <= 1e-8 * n)

    return minimisers.gradient_descent(objective, zero, step / n, max_steps, has_converged)


def _verdict_without_penalty(
    formulas: LogisticFormulas, X: Matrix, y: NDArray
) -> separation.Verdict:
    problem = StandardisedProblem(formulas, X, y)
    v = problem.newton().weights
    return problem.verdict(v, problem.hessian(v))


def _standard_errors(H: Matrix, design: Design) -> Vector:
    """√diag H⁻¹ in the original units. NaN for a column left out."""
    scale = np.sqrt(np.diag(H))
    curvatures, axes = np.linalg.eigh(H / np.outer(scale, scale))
    root = design.to_original_units / scale @ axes / np.sqrt(np.maximum(curvatures, 1e-16))
    return np.where(np.append(design.kept, True), np.linalg.norm(root, axis=1), np.nan)
