"""A small sample that happens to separate, and gradient descent on it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from helpers.models import logistic
from helpers.models.notation import augment

LAST_STEP = 10_000
RUNAWAY_LOSS = 30.0  # a run whose mean loss passes this is stopped

Gradient = Callable[[NDArray, NDArray, NDArray, float], NDArray]


def simulate(rng: np.random.Generator, n: int) -> tuple[NDArray, NDArray]:
    """Two overlapping bell-shaped clouds: augmented points, and their labels."""
    y = np.arange(n) % 2
    return augment(rng.normal(size=(n, 2)) + np.outer(2 * y - 1, [1.0, 0.6])), y


def widest_margin(X: NDArray, y: NDArray) -> NDArray:
    """The unit vector with the largest least margin. It points at the signed points' outline,
    where that comes closest to the origin."""
    from scipy.optimize import nnls

    signed = X.T * (2 * y - 1)
    shares = nnls(np.vstack([signed, np.ones(len(y))]), np.append(np.zeros(len(signed)), 1))[0]
    return signed @ shares / np.linalg.norm(signed @ shares)


@dataclass
class Run:
    l2: float
    w: NDArray = field(default_factory=lambda: np.zeros(3))
    # One row per frame: steps taken, ‖w‖, mean training loss, mean test loss.
    record: NDArray = field(default_factory=lambda: np.empty((0, 4)))
    ready_made: bool = False  # a scene's run, which a student's function had no part in

    @property
    def steps(self) -> int:
        return int(self.record[-1, 0]) if len(self.record) else 0

    @property
    def ran_away(self) -> bool:
        return bool(np.any(self.record[:, 2] > RUNAWAY_LOSS))

    def progress(self) -> float:
        return 1.0 if self.ran_away else float(np.log1p(self.steps) / np.log1p(LAST_STEP))

    def rewind(self) -> None:
        self.w, self.record, self.ready_made = np.zeros(3), np.empty((0, 4)), False

    def advance(
        self, gradient: Gradient, train: tuple[NDArray, NDArray], test: tuple[NDArray, NDArray]
    ) -> None:
        """Each frame takes more steps than the last, to keep pace with a logarithmic axis."""
        count = min(1 + self.steps // 16, 200, LAST_STEP - self.steps)
        for _step in range(count):
            change = gradient(self.w, *train, self.l2) / len(train[1])
            self.w = self.w - change
            if change @ change < 1e-24:  # at rest: the remaining steps would change nothing
                break
        losses = [logistic.loss(self.w, X, y) / len(y) for X, y in (train, test)]
        self.record = np.vstack([self.record, [self.steps + count, np.hypot(*self.w[:2]), *losses]])
