"""The lesson's three losses, and the line style that each has in every figure."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers import models, plotting
from helpers.messages import _

CROSS_ENTROPY, ON_PROBABILITY, ON_SCORE = LOSSES = range(3)


def line_style(loss: int) -> dict[str, Any]:
    """Arguments for plotting.curve."""
    colour, dashes, label = [
        (plotting.GREEN, "-", _("cross-entropy")),
        (plotting.RED, "--", _("squared error on p")),
        (plotting.INK, ":", _("squared error on the score")),
    ][loss]
    return {"colour": colour, "linestyle": dashes, "label": label}


def loss_title(loss: int) -> str:
    return _("Cross-entropy") if loss == CROSS_ENTROPY else _("Squared error on p")


def point_loss(loss: int, margin: NDArray) -> NDArray:
    if loss == CROSS_ENTROPY:
        return np.logaddexp(0, -margin)
    return (models.sigmoid(-margin) if loss == ON_PROBABILITY else 1 - margin) ** 2 / 2


def point_slope(loss: int, margin: NDArray) -> NDArray:
    """The derivative of `point_loss` with respect to the margin."""
    if loss == ON_SCORE:
        return margin - 1
    wrong = models.sigmoid(-margin)
    return -wrong if loss == CROSS_ENTROPY else -(wrong**2) * (1 - wrong)
