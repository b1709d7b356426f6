"""Two Gaussian densities times their priors, above the posterior that they give."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from helpers import models, plotting
from helpers.messages import _

from ...shared import outlines

POSITIONS = np.linspace(-6, 6, 121)  # in standard deviations from the midpoint of the means


def crossing(distance: float, prior: float) -> float:
    """Where the bells cross, if their means are `distance` apart and class 1 has this prior."""
    return float(np.log((1 - prior) / prior) / distance) if distance > 1e-6 else np.nan


def draw(slot: Axes, title: str, across: str) -> Callable[[float, float], None]:
    """Replaces `slot` by two panels. The result takes the means' distance and class 1's prior."""
    cell = slot.get_subplotspec()
    assert cell is not None
    top, bottom = cell.subgridspec(2, 1).subplots(sharex=True)  # type: ignore[misc]
    slot.remove()
    plotting.label(top, title, "", _("density × prior"), (-6, 6), (0, 0.41))
    plotting.label(
        bottom, _("Class 1's share is a sigmoid"), across, "P(y = 1 | x)", (-6, 6), (-0.05, 1.05)
    )
    bells = [
        top.add_patch(Polygon(np.zeros((1, 2)), fc=(colour, 0.25), ec=colour, lw=1.5, ls=dash))
        for colour, dash in [(plotting.BLUE, "-"), (plotting.ORANGE, "--")]
    ]
    for bell in bells:
        bell.set_gid("density")
    share = plotting.curve(bottom, gid="posterior")
    thresholds = [plotting.curve(ax, linewidth=1, gid="threshold") for ax in (top, bottom)]

    def update(distance: float, prior: float) -> None:
        for bell, side, weight in zip(bells, [-1, 1], [1 - prior, prior], strict=True):
            height = weight * outlines.bell(POSITIONS, side * distance / 2)
            bell.set_xy(np.vstack([[-7, -1], np.column_stack([POSITIONS, height]), [7, -1]]))
        prior_log_odds = np.log(prior / (1 - prior))
        share.set_data(POSITIONS, models.sigmoid(distance * POSITIONS + prior_log_odds))
        for threshold in thresholds:
            threshold.set_data([crossing(distance, prior)] * 2, [-1, 2])

    return update
