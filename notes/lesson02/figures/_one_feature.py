"""The mathematics of `likelihood_descent`. A point is (w, b), for one standardised feature."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _
from helpers.models import logistic
from helpers.models.notation import augment

from ...shared import descent, newton, views
from ...shared.student import StudentFunction

MOST_STEPS = 200
MAP_BINS = 200


class OneFeatureProblem:
    def __init__(self, X: NDArray, y: NDArray, gradient: Callable | None) -> None:
        self.X, self.X_hat, self.y = X, augment(X), y
        self.gradient = StudentFunction(
            gradient, lambda w_hat, X, y: logistic.gradient(w_hat, augment(X), y)
        )
        zeros, ones = X[y == 0], X[y == 1]
        no_overlap = zeros.max() <= ones.min() or ones.max() <= zeros.min()
        self.separated = bool(no_overlap and np.ptp(X) > 0)
        # Separated data has no minimum, so a small penalty picks a finite point to show.
        l2 = 0.01 * len(y) * views.bulk_spread(X)[0] ** 2 if self.separated else 0.0
        self.best = newton.minimise(self.X_hat, y, l2=l2)

    def loss(self, point: NDArray) -> float:
        return float(logistic.loss(point, self.X_hat, self.y))

    def mean_gradient(self, point: NDArray) -> NDArray:
        return logistic.gradient(point, self.X_hat, self.y) / len(self.y)

    def loss_map(self, points: NDArray) -> NDArray:
        """The loss at (m, 2) points. For speed, a large table's rows are binned by x."""
        x = np.sort(self.X[:, 0])
        groups = np.array_split(x, min(len(x), MAP_BINS))
        z = points @ np.array([[group.mean(), 1] for group in groups]).T
        sizes = [len(group) for group in groups]
        return np.logaddexp(0, z) @ sizes - points @ (self.y @ self.X_hat)

    def step(self, point: NDArray, method: str, learning_rate: float) -> NDArray:
        if method == "newton":
            return newton.newton_step(point, self.X_hat, self.y)
        if method == "undamped":
            return descent.descend(point, self._full_newton_step, 1.0)
        rate = learning_rate / len(self.y)  # the exercise's gradient is a sum, not a mean
        return descent.descend(point, lambda w_hat: self.gradient(w_hat, self.X, self.y), rate)

    def _full_newton_step(self, point: NDArray) -> NDArray:
        H, g = logistic.hessian(point, self.X_hat), logistic.gradient(point, self.X_hat, self.y)
        return np.nan_to_num(np.linalg.lstsq(H, g, rcond=None)[0])

    def converged(self, point: NDArray) -> bool:
        """A small gradient is not enough: beside a far outlier it is small on a long plateau."""
        excess = (self.loss(point) - self.loss(self.best)) / len(self.y)
        return bool(np.hypot(*self.mean_gradient(point)) < 2e-5 and excess < 1e-6)

    def _mean_losses(self, trail: NDArray) -> list[float]:
        """At the start and at the last two points, which is all that the verdict needs."""
        return [self.loss(point) / len(self.y) for point in (trail[0], *trail[-2:])]

    def progress(self, trail: NDArray) -> float:
        ended = self.converged(trail[-1]) or descent.has_diverged(
            trail[-1], self._mean_losses(trail)
        )
        return 1.0 if ended and len(trail) > 1 else (len(trail) - 1) / MOST_STEPS

    def verdict(self, trail: NDArray) -> str:
        if warning := descent.descent_warning(trail[-1], self._mean_losses(trail)):
            return warning
        if self.separated:
            return _(
                "A threshold separates these classes, so the loss has no lowest point (lesson 4)."
            )
        if self.converged(trail[-1]):
            return _("The pulls cancel, so the gradient is 0: this is the maximum-likelihood fit.")
        if len(trail) > MOST_STEPS:
            return _("Not at the bottom after {count} steps.").format(count=MOST_STEPS)
        return ""
