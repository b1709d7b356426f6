"""Logistic regression: P(y = 1 | x) = σ(wᵀx + b).

In the formulas X is augmented, (n, d + 1), w is (d + 1,) with the bias last, and y is 0 or 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models._fitting import checks, descent, inference, inputs, report, separation
from helpers.models._fitting.checks import Array
from helpers.models._fitting.design import Design, standardise, without_bias
from helpers.models._fitting.inputs import Columns, Data
from helpers.models._fitting.separation import Verdict
from helpers.models.activations import sigmoid, softplus
from helpers.models.notation import augment

BLOCK = 1000  # rows whose share of the Hessian is worked out at once, within the cache
FRAME_STEPS = 50  # the most Newton steps that `minimise` takes


def loss(w: Array, X: Array, y: Array, l2: float = 0.0) -> float:
    """Σ log(1 + e^(−sz)) + (λ/2)‖w‖², with s = ±1 for the label."""
    return float(softplus(-(2 * y - 1) * (X @ w)).sum() + l2 / 2 * np.dot(w[:-1], w[:-1]))


def gradient(w: Array, X: Array, y: Array, l2: float = 0.0) -> Array:
    """−Σ (y − p) x̂ + λw: every point pulls in proportion to its residual."""
    s = 2 * y - 1
    residual = s * sigmoid(-s * (X @ w))  # y − p, still accurate when p rounds to 1
    return -residual @ X + l2 * without_bias(w)


def hessian(w: Array, X: Array, l2: float = 0.0) -> Array:
    """Σ p(1 − p) x̂x̂ᵀ + λI."""
    p = sigmoid(-np.abs(X @ w))  # the smaller of p and 1 − p, which is the accurate one
    curvature = p * (1 - p)
    H = l2 * np.diag(without_bias(np.ones(len(w))))
    for start in range(0, len(X), BLOCK):
        rows = slice(start, start + BLOCK)
        H = H + X[rows].T * curvature[rows] @ X[rows]
    return H


def newton_step(w: Array, X: Array, y: Array, l2: float = 0.0) -> Array:
    """w − H⁻¹g, with the step halved until the loss does not rise."""
    objective = partial(loss, X=X, y=y, l2=l2)
    direction = descent.solve(hessian(w, X, l2), gradient(w, X, y, l2))
    # Far from the minimum the curvature vanishes, and H⁻¹g is longer than halving can mend.
    reach = np.abs(X @ direction).max(initial=0) / (100 + 2 * np.abs(X @ w).max(initial=0))
    return descent.halve_until_lower(objective, w, direction / max(1, reach), objective(w))[0]


def minimise(X: Array, y: Array, l2: float = 0.0, start: Array | None = None) -> Array:
    """Only the weights, with no checks and no verdict: for a figure's every frame."""
    if not len(X):
        return np.zeros(X.shape[1])
    design = standardise(X[:, :-1], l2)
    v: NDArray | None = None
    if start is not None and loss(start, X, y, l2) < len(y) * np.log(2):
        v = np.linalg.lstsq(design.back, start)[0]
    return design.back @ _newton(design, y, FRAME_STEPS, v)[0].weights


@dataclass(frozen=True, eq=False, repr=False)
class LogisticFit:
    w: Array  # (d,), for classes[1]
    b: float
    classes: NDArray  # (2,), sorted
    converged: bool
    history: Array  # the summed, penalised loss at zero weights and after each step
    standard_errors: Array | None  # (d + 1,), bias last; NaN for a column left out
    notes: tuple[str, ...]
    feature_names: tuple[str, ...]
    _columns: Columns
    _verdict: Verdict | Callable[[], Verdict]

    @cached_property
    def separation(self) -> Verdict:
        """Describes the data, whatever l2 is. A penalised fit works it out when first asked."""
        return self._verdict() if callable(self._verdict) else self._verdict

    @property
    def p_values(self) -> Array | None:
        """(d + 1,), bias last: the test of each weight against 0."""
        return inference.p_values(np.append(self.w, self.b), self.standard_errors)

    @property
    def intervals(self) -> Array | None:
        """(d + 1, 2), bias last: each weight's 95% confidence interval."""
        return inference.intervals(np.append(self.w, self.b), self.standard_errors)

    def predict_proba(self, X: Data) -> Array:
        """(n, 2), in the order of classes."""
        z = self._columns.read(X) @ self.w + self.b
        return np.column_stack([sigmoid(-z), sigmoid(z)])

    def predict(self, X: Data) -> NDArray:
        """classes[1] where its probability is at least ½, and classes[0] elsewhere."""
        return self.classes[(self.predict_proba(X)[:, 1] >= 0.5).astype(int)]

    def __repr__(self) -> str:
        title = _("Logistic regression for {one} against {zero}.").format(
            one=self.classes[1], zero=self.classes[0]
        )
        columns = [*report.estimates(self), report.odds_ratios(self.w)]
        notes = [report.progress(self.converged, self.history), *self.notes]
        return report.display(title, self.feature_names, columns, notes)


def fit_logistic(
    X: Data,
    y: ArrayLike | None = None,
    *,
    l2: float = 0.0,
    method: str = "newton",
    step: float | None = None,
    max_steps: int | None = None,
) -> LogisticFit:
    """Minimise the summed cross-entropy plus (l2/2)‖w‖², for two classes with any labels.

    method is "newton" or "gradient". Gradient descent works in the caller's units, and step is
    its step size on the mean loss; by default, one that cannot diverge.
    """
    X, labels, classes, columns = inputs.classification(X, y)
    names = columns.names
    l2 = checks.non_negative(l2, "l2")
    step, max_steps = _check_method(method, step, max_steps)
    if len(classes) > 2:
        message = _("y has {count} classes, but fit_logistic takes two. Use fit_softmax.")
        raise ValueError(message.format(count=len(classes)))

    design = standardise(X, l2)
    y = labels.astype(float)
    if method == "newton":
        run, g, H = _newton(design, y, max_steps)
        w = design.back @ run.weights
    else:
        run = _gradient_descent(X, y, l2, design, step, max_steps)
        w = np.zeros(X.shape[1] + 1)
        w[np.append(design.kept, True)] = run.weights

    verdict: Verdict | Callable[[], Verdict]
    converged, notes, errors = run.converged, run.notes, None
    if l2:
        verdict = partial(_judge_afresh, X.copy(), labels)
    else:
        best = run
        if method != "newton" or not converged:  # what follows concerns the minimum itself
            best, g, H = _newton(design, y)
        verdict = _judge(X, labels, design.Z, best.weights, g, H)
        if verdict == "none":
            errors = _standard_errors(H, design)
        else:
            unfinished = len(run.history) > max_steps  # then more steps would be no remedy
            converged, notes = False, (*(() if unfinished else notes), separation.warn(verdict))
    notes = (*report.left_out(X, design.kept, names), *notes)
    return LogisticFit(
        w[:-1],
        float(w[-1]),
        classes,
        converged,
        run.history,
        errors,
        notes,
        names,
        columns,
        verdict,
    )


def _check_method(
    method: str, step: float | None, max_steps: int | None
) -> tuple[float | None, int]:
    if method not in ("newton", "gradient"):
        message = _('method must be "newton" or "gradient", but it is {method!r}.')
        raise ValueError(message.format(method=method))
    if step is not None and method == "newton":
        raise ValueError(_('Only gradient descent takes a step. Add method="gradient".'))
    if max_steps is None:
        max_steps = descent.NEWTON_STEPS if method == "newton" else descent.GRADIENT_STEPS
    step = None if step is None else checks.positive(step, "step")
    return step, checks.count(max_steps, "max_steps")


def _newton(
    design: Design, y: Array, max_steps: int = descent.NEWTON_STEPS, start: Array | None = None
) -> tuple[descent.Descent, Array, Array]:
    """The descent, and the gradient and Hessian from which it took its last step."""
    Z, penalty = design.Z, design.penalty
    g, H = np.zeros(len(penalty)), penalty

    def objective(v: Array) -> float:
        return loss(v, Z, y) + float(v @ penalty @ v) / 2

    def slopes(v: Array) -> tuple[Array, Array]:
        nonlocal g, H
        g, H = gradient(v, Z, y) + penalty @ v, hessian(v, Z) + penalty
        return g, descent.solve(H, g)

    start = np.zeros(Z.shape[1]) if start is None else start
    good_enough = 0.0 if penalty.any() and np.ptp(y) else separation.NO_LOSS_LEFT
    run = descent.newton(objective, slopes, start, max_steps, good_enough, len(y) > BLOCK)
    return run, g, H


def _gradient_descent(
    X: Array, y: Array, l2: float, design: Design, step: float | None, max_steps: int
) -> descent.Descent:
    X, n = augment(X[:, design.kept]), len(y)
    back = design.back[np.append(design.kept, True)]
    zero = np.zeros(X.shape[1])
    if step is None:  # the loss is nowhere more curved than at zero weights
        step = n / np.linalg.eigvalsh(hessian(zero, X, l2))[-1]

    def is_flat(g: Array) -> bool:
        """Judged in standard units: a feature in tiny units has a tiny gradient anywhere."""
        return bool(np.abs(g @ back).max() <= 1e-8 * n)

    objective, slope = partial(loss, X=X, y=y, l2=l2), partial(gradient, X=X, y=y, l2=l2)
    return descent.gradient_descent(objective, slope, zero, step / n, max_steps, is_flat)


def _judge(X: Array, y: NDArray, Z: Array, v: Array, g: Array, H: Array) -> Verdict:
    """Where Newton's method ends usually settles it. If not, the linear programme does."""
    if separation.proves_overlap(g, H, Z):
        return "none"
    if separation.proves_complete(np.array([0 * v, v]), Z, y):
        return "complete"
    return separation.separate(X, y)[0]


def _judge_afresh(X: Array, y: NDArray) -> Verdict:
    design = standardise(X)
    run, g, H = _newton(design, y)
    return _judge(X, y, design.Z, run.weights, g, H)


def _standard_errors(H: Array, design: Design) -> Array:
    """The square roots of the diagonal of H⁻¹, in the caller's units."""
    scale = np.sqrt(np.diag(H))
    curvatures, axes = np.linalg.eigh(H / np.outer(scale, scale))
    root = design.back / scale @ axes / np.sqrt(np.maximum(curvatures, 1e-16))
    return np.where(np.append(design.kept, True), np.linalg.norm(root, axis=1), np.nan)
