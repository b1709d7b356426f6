"""Logistic regression (lessons 1, 2 and 4): p = P(y = 1 | x) = σ(wᵀx + b).

In the formulas X is the lessons' X̂, (n, d + 1); w is ŵ, (d + 1,) with the bias last; y is 0 or 1;
and l2 is lesson 4's penalty λ.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models.activations import sigmoid, softplus
from helpers.models.fitting import inference, inputs, logistic_setup, report, runs, separation
from helpers.models.fitting.results import Inference, LinearClassifier
from helpers.models.fitting.solvers import newton_step
from helpers.models.notation import Matrix, Vector, outer_sum, without_bias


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
    return outer_sum(X, p * (1 - p)) + l2 * np.diag(without_bias(np.ones(len(w))))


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
    step, max_steps = logistic_setup.check(classes, method, step, max_steps)
    problem = logistic_setup.Problem(X, y, l2, method)
    X, y, penalty = problem.X, problem.y, problem.penalty  # X̂, y and λI, in a more accurate form

    w = np.zeros(X.shape[1])
    run = problem.watch(partial(loss, X=X, y=y), w, max_steps)
    if method == "newton":
        while not run.finished:
            p = sigmoid(X @ w)
            g = X.T @ (p - y) + penalty @ w  # the gradient, Σ (p − y) x̂ + λw
            H = outer_sum(X, p * (1 - p)) + penalty  # the Hessian, Σ p(1 − p) x̂x̂ᵀ + λI
            w = w - run.safe(newton_step(H, g), g)  # H⁻¹g, halved if the loss would rise
    else:
        learning_rate = step or problem.safe_rate()
        while not run.finished:
            g = gradient(w, X, y) + penalty @ w
            w = w - run.safe(learning_rate * g / len(X), g)  # no step if the loss would explode

    return _report(problem, run, classes, columns)


@dataclass(frozen=True, eq=False, repr=False)
class LogisticFit(LinearClassifier, Inference):
    w: Vector  # (d,), for classes[1]
    b: float
    estimates: inference.Estimates

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, 2): 1 − p and p, in the order of classes."""
        z = self._columns.read(X) @ self.w + self.b
        return np.column_stack([sigmoid(-z), sigmoid(z)])

    def predict(self, X: inputs.Data) -> NDArray:
        """classes[1] where p is at least ½, and classes[0] elsewhere."""
        return self.classes[(self.predict_proba(X)[:, 1] >= 0.5).astype(int)]

    def __repr__(self) -> str:
        title = _("Logistic regression for {one} against {zero}.")
        with np.errstate(over="ignore"):
            ratios = np.where(self.estimates.unbounded[:-1], np.nan, np.exp(self.w))
        columns = [*report.estimates(self.estimates), (_("odds ratio"), [*ratios, ""])]
        return report.table(self, title.format(one=self.classes[1], zero=self.classes[0]), columns)


def _report(
    problem: logistic_setup.Problem,
    run: runs.Newton | runs.Descent,
    classes: NDArray,
    columns: inputs.Columns,
) -> LogisticFit:
    X, y = problem.given
    w = problem.design.to_original_units @ run.weights
    verdict: separation.LazyVerdict
    if problem.design.l2:
        verdict, errors = partial(separation.of_unpenalised, fit_logistic, X.copy(), y), None
    elif problem.method == "newton" and (run.converged or run.max_steps >= runs.NEWTON_STEPS):
        verdict, errors = _verdict_and_errors(problem, run.weights)
    else:  # both belong to the minimum, which this run may not have reached
        best = separation.quietly(fit_logistic, X, y)
        verdict, errors = best.separation, best.standard_errors
    estimates = inference.Estimates(w, errors)
    notes = report.left_out_notes(X, problem.design.kept, columns.names)
    if is_separated := verdict in ("quasi", "complete"):
        notes += (separation.warn(verdict), *report.unbounded_notes(estimates, columns.names))
    if not run.converged and not (is_separated and len(run.history) > run.max_steps):
        notes += (run.why_unfinished(),)  # with no minimum, more steps would be the wrong advice
    ending = run.converged and not is_separated, np.array(run.history), verdict
    return LogisticFit(columns, notes, classes, *ending, w[:-1], float(w[-1]), estimates)


def _verdict_and_errors(
    problem: logistic_setup.Problem, w: Vector
) -> tuple[separation.Verdict, Vector | None]:
    Z, to_original_units = problem.X, problem.design.to_original_units
    g, H = gradient(w, Z, problem.y), hessian(w, Z)
    verdict = separation.decide(np.array([0 * w, w]), g, H, Z, problem.y.astype(int), problem.given)
    if verdict == "complete":
        return verdict, None
    errors = inference.standard_errors(H, to_original_units)
    if verdict == "quasi":
        errors = inference.mark_unbounded(errors, Z, to_original_units)
    return verdict, errors
