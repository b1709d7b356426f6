"""Small samples that happen to separate, and gradient descent on them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from helpers.models import logistic
from helpers.models.notation import augment

from ...shared import descent

LAST_STEP = 10_000
# Both seeds give separable training points. Among such samples, long training does the first
# unusually little harm, and the second the median harm.
LUCKY_SEED, TYPICAL_SEED = 4, 438

Gradient = Callable[[NDArray, NDArray, NDArray, float], NDArray]
Labelled = tuple[NDArray, NDArray]  # augmented points, and their labels


def two_gaussian_classes(rng: np.random.Generator, n: int) -> Labelled:
    """Augmented points from two overlapping Gaussians, and their labels."""
    y = np.arange(n) % 2
    return augment(rng.normal(size=(n, 2)) + np.outer(2 * y - 1, [1.0, 0.6])), y


@cache
def train_and_test(typical: bool) -> tuple[Labelled, Labelled]:
    rng = np.random.default_rng(TYPICAL_SEED if typical else LUCKY_SEED)
    return two_gaussian_classes(rng, 20), two_gaussian_classes(rng, 2000)


def maximum_margin(X: NDArray, y: NDArray) -> NDArray:
    """The maximum-margin direction: the nearest point of the convex hull of s·x, normalised."""
    from scipy.optimize import nnls

    signed = X.T * (2 * y - 1)
    shares = nnls(np.vstack([signed, np.ones(len(y))]), np.append(np.zeros(len(signed)), 1))[0]
    return signed @ shares / np.linalg.norm(signed @ shares)


@dataclass
class GrowthRun:
    l2: float
    w: NDArray = field(default_factory=lambda: np.zeros(3))
    # One row per frame: steps taken, ‖w‖, mean training loss, mean test loss.
    record: NDArray = field(default_factory=lambda: np.empty((0, 4)))
    ready_made: bool = False  # True for a scene's run, which never uses the student's function
    typical: bool = False
    show_maximum_margin: bool = True

    @property
    def steps(self) -> int:
        return int(self.record[-1, 0]) if len(self.record) else 0

    @property
    def losses(self) -> tuple[float, float]:
        """The mean training loss at the start and now. With a penalty it may rise in between."""
        return np.log(2), self.record[-1, 2] if len(self.record) else np.log(2)

    @property
    def diverged(self) -> bool:
        return descent.has_diverged(self.w, self.losses)

    def progress(self) -> float:
        return 1.0 if self.diverged else float(np.log1p(self.steps) / np.log1p(LAST_STEP))

    def rewind(self) -> None:
        self.w, self.record, self.ready_made = np.zeros(3), np.empty((0, 4)), False

    def advance(self, gradient: Gradient) -> None:
        """Each frame takes more steps than the last, to keep pace with a logarithmic axis."""
        train, test = train_and_test(self.typical)
        count = min(1 + self.steps // 16, 200, LAST_STEP - self.steps)
        self.w = descent.descend(
            self.w, lambda w: gradient(w, *train, self.l2), 1 / len(train[1]), count
        )
        losses = [logistic.loss(self.w, X, y) / len(y) for X, y in (train, test)]
        self.record = np.vstack([self.record, [self.steps + count, np.hypot(*self.w[:2]), *losses]])
