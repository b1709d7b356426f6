"""The computation behind `likelihood_descent`: one standardised feature, and a walk in (w, b)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from helpers import live
from helpers.models import logistic
from helpers.models.notation import augment

MOST_STEPS = 200
FAR = 1e4  # a walk that gets this far from the origin has diverged
GROUPS = 200


def course_gradient(w_hat: NDArray, X: NDArray, y: NDArray) -> NDArray:
    """The gradient with the exercise's arguments: X has no column of ones."""
    return logistic.gradient(w_hat, augment(X), y)


class Problem:
    def __init__(self, X: NDArray, y: NDArray, gradient: Callable | None) -> None:
        self.X, self.X_hat, self.y = X, augment(X), y
        self.gradient = live.StudentFunction(gradient, course_gradient)
        zeros, ones = X[y == 0], X[y == 1]
        apart = zeros.max() <= ones.min() or ones.max() <= zeros.min()
        self.separated = bool(apart and np.ptp(X) > 0)
        # Separated data has no best point. A penalty finds one that is fit to show.
        self.best = logistic.minimise(self.X_hat, y, l2=0.01 * len(y) * self.separated)

    def loss(self, point: NDArray) -> float:
        return float(logistic.loss(point, self.X_hat, self.y))

    def mean_pull(self, point: NDArray) -> NDArray:
        return -logistic.gradient(point, self.X_hat, self.y) / len(self.y)

    def loss_map(self, points: NDArray) -> NDArray:
        """The loss at (m, 2) points. In a large table, neighbours in x share one logarithm."""
        groups = np.array_split(np.sort(self.X[:, 0]), min(len(self.y), GROUPS))
        z = points @ np.array([[group.mean(), 1] for group in groups]).T
        sizes = [len(group) for group in groups]
        return np.logaddexp(0, z) @ sizes - points @ (self.y @ self.X_hat)

    def step(self, point: NDArray, method: str, step_size: float) -> NDArray:
        if method == "newton":
            return logistic.newton_step(point, self.X_hat, self.y)
        if method == "undamped":
            slope = logistic.gradient(point, self.X_hat, self.y)
            move = np.linalg.lstsq(logistic.hessian(point, self.X_hat), slope, rcond=None)[0]
        else:
            with np.errstate(over="ignore"):  # a student's gradient may be of any size
                move = step_size / len(self.y) * self.gradient(point, self.X, self.y)
        move = np.nan_to_num(move)
        return point - move / max(1, np.abs(move).max() / (2 * FAR))

    def balanced(self, point: NDArray) -> bool:
        return bool(np.hypot(*self.mean_pull(point)) < 2e-5)

    def progress(self, trail: NDArray) -> float:
        steps = len(trail) - 1
        ended = steps > 0 and (diverged(trail[-1]) or self.balanced(trail[-1]))
        return 1.0 if ended else steps / MOST_STEPS


def diverged(point: NDArray) -> bool:
    return bool(np.abs(point).max() >= FAR)
