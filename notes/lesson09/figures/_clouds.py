"""Two clouds of points whose means and ellipses the reader can drag."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MIN_SD = 0.1  # an ellipse's least standard deviation, so that its handles stay apart
_HANDLE_SIGNS = np.array([[-1, 1], [1, -1]])  # [class, axis]: the end that has the handle
_FAR_OFFSETS = 0.5 * np.array([[0, 0], [1, 0.5], [-0.5, 1], [-1, -0.5], [0.5, -1]])


@dataclass
class Clouds:
    means: NDArray  # (2, 2), a row per class
    angles: NDArray  # (2,): the direction of each ellipse's first axis
    spreads: NDArray  # (2, 2): standard deviations along each ellipse's two axes
    far: NDArray  # (2,): where the five extra points of class 1 lie
    prior: float
    shared: bool = False  # class 1 uses the ellipse of class 0
    with_far: bool = False
    all_four: bool = False  # draw the boundaries of QDA and naive Bayes too
    shaded: str = "lda"

    def ellipse_of(self, k: int) -> int:
        return 0 if self.shared else k

    def half_axes(self, k: int) -> NDArray:
        """(2, 2): a row for each axis of class k's ellipse, one standard deviation long."""
        return _half_axes(self.angles[self.ellipse_of(k)], self.spreads[self.ellipse_of(k)])

    def unwhiten(self, whitened: Sequence[NDArray]) -> list[NDArray]:
        """Give each class's whitened points that class's mean and covariance."""
        return [self.means[k] + cloud @ self.half_axes(k) for k, cloud in enumerate(whitened)]

    @property
    def far_points(self) -> NDArray:
        return self.far + _FAR_OFFSETS if self.with_far else np.empty((0, 2))

    @property
    def centre_handles(self) -> NDArray:
        """The two means, then the middle of the far points if they are there."""
        return np.vstack([self.means, self.far_points[:1]])

    @property
    def rim_handles(self) -> NDArray:
        """One end of each axis of each ellipse, two standard deviations out."""
        return np.vstack(self.unwhiten([2 * np.diag(ends) for ends in _HANDLE_SIGNS]))


def _half_axes(angle: float, spreads: NDArray) -> NDArray:
    cos, sin = np.cos(angle), np.sin(angle)
    return spreads[:, None] * np.array([[cos, sin], [-sin, cos]])


def whiten(cloud: NDArray) -> tuple[NDArray, float, NDArray, NDArray]:
    """A cloud's mean, angle and spreads, and its points with mean 0 and covariance I."""
    mean = cloud.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(cloud.T, bias=True))
    angle = float(np.arctan2(axes[1, 1], axes[0, 1]) % np.pi)
    spreads = np.sqrt(np.maximum(variances[::-1], MIN_SD**2))
    return mean, angle, spreads, (cloud - mean) @ np.linalg.inv(_half_axes(angle, spreads))


def move_centre(state: Clouds, index: int, x: float, y: float) -> None:
    [*state.means, state.far][index][:] = x, y


def move_rim(state: Clouds, index: int, x: float, y: float) -> None:
    k, axis = divmod(index, 2)
    across, up = _HANDLE_SIGNS[k, axis] * ([x, y] - state.means[k])
    state.angles[state.ellipse_of(k)] = np.arctan2(up, across) - axis * np.pi / 2
    state.spreads[state.ellipse_of(k), axis] = max(np.hypot(across, up) / 2, MIN_SD)
