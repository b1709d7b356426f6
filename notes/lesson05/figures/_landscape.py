"""The mean loss as a function of one weight and a bias, for `loss_race` and `loss_surfaces`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers import datasets
from helpers.models.notation import augment

from ...shared import newton, views
from ._losses import point_loss, point_slope


@dataclass(frozen=True)
class Landscape:
    """Mean losses over (w, b). Every method takes one pair (2,), or many (m, 2)."""

    signed: NDArray  # (groups, 2): s·(x, 1)
    shares: NDArray  # (groups,): each group's share of the rows
    best: NDArray  # the cross-entropy fit, with a slight penalty to keep it finite

    @classmethod
    def of(cls, x: NDArray, y: NDArray) -> "Landscape":
        """For a standardised x. Rows that nearly coincide are merged, to keep a big table quick."""
        cell = 2 * np.round(x / 0.01) + y
        _cells, group, counts = np.unique(cell, return_inverse=True, return_counts=True)
        signs = 2 * y - 1
        signed = np.column_stack([np.bincount(group, v) / counts for v in (signs * x, signs)])
        return cls(signed, counts / len(y), newton.minimise(augment(x[:, None]), y, l2=0.01))

    @property
    def reach(self) -> float:
        """Half the width of a map that shows both the valley and the plateaus."""
        return max(10.0, float(np.ceil(1.2 * np.abs(self.best).max())))

    def mean_loss(self, loss: int, weights: NDArray) -> NDArray:
        return point_loss(loss, weights @ self.signed.T) @ self.shares

    def gradient(self, loss: int, weights: NDArray) -> NDArray:
        return point_slope(loss, weights @ self.signed.T) * self.shares @ self.signed

    def accuracy(self, weights: NDArray) -> NDArray:
        return (weights @ self.signed.T > 0) @ self.shares


def one_feature(data: views.Data) -> views.View:
    bills = datasets.load("penguins", features=["bill_length_mm"], classes=["Adelie", "Chinstrap"])
    return views.classes(data, bills).standardised()
