"""What comes before `fit_logistic`'s loop: its checks, and coordinates that suit the method."""

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _
from helpers.models.fitting import checks, design, runs
from helpers.models.notation import Matrix, Vector


class Problem:
    """The same loss for other X, y and penalty, on which the method is accurate."""

    def __init__(self, X: Matrix, y: NDArray, l2: float, method: str = "newton") -> None:
        l2 = checks.non_negative(l2, "l2")
        self.given, self.method = (X, y), method
        self.design = self.standardised = design.standardise(X, l2)
        if method == "gradient":  # in the features' own units, as a student would run it
            self.design = design.rescale(X, self.design.kept, l2=l2)
        # (x̂, 1) has the same loss as (−x̂, 0). With every label 0, a well-classified row has p
        # near 0, where floats are accurate, instead of near 1, where 1 − p rounds to nothing.
        self.X, self.y, self.penalty = self.design.Z, np.zeros(len(y)), self.design.penalty
        self.X *= (1.0 - 2 * y)[:, None]

    def watch(self, loss: runs.Loss, w: Vector, max_steps: int) -> runs.Newton | runs.Descent:
        """A run from w, on this loss with the penalty added."""
        if self.method == "newton":
            return runs.Newton(loss, self.penalty, w, max_steps)
        loss = runs.penalised(loss, self.penalty)
        return runs.Descent(loss, w, max_steps, self._is_flat, 1 + runs.LOSS_PRECISION)

    def safe_rate(self) -> float:
        """A learning rate on the mean loss: 1 / its largest curvature, which is at w = 0."""
        return len(self.X) / np.linalg.eigvalsh(self.X.T @ self.X / 4 + self.penalty)[-1]

    def _is_flat(self, gradient: Vector) -> bool:
        """Test the standardised gradient: a feature in tiny units has a tiny gradient anywhere."""
        original = self.design.to_original_units @ gradient
        standardised = original @ self.standardised.to_original_units
        return bool(np.abs(standardised).max() <= 1e-8 * len(self.X))


def check(
    classes: NDArray, method: str, step: float | None, max_steps: int | None
) -> tuple[float | None, int]:
    """The step, and max_steps or its default."""
    if len(classes) > 2:
        message = _("y has {count} classes, but fit_logistic takes two. Use fit_softmax.")
        raise ValueError(message.format(count=len(classes)))
    if method not in ("newton", "gradient"):
        message = _('method must be "newton" or "gradient", but it is {method!r}.')
        raise ValueError(message.format(method=method))
    if step is not None and method == "newton":
        raise ValueError(_('Only gradient descent takes a step. Add method="gradient".'))
    if max_steps is None:
        max_steps = runs.NEWTON_STEPS if method == "newton" else runs.GRADIENT_STEPS
    step = None if step is None else checks.positive(step, "step")
    return step, checks.count(max_steps, "max_steps")
