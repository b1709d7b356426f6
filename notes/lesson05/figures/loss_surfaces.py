"""The race's two maps, as landscapes in three dimensions."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from helpers import live, plotting
from helpers.messages import _
from helpers.plotting.axes import WIDTH

from ...shared import views
from ._landscape import Landscape, one_feature
from ._losses import CROSS_ENTROPY, ON_PROBABILITY, loss_title


@live.figure
def loss_surfaces(data: views.Data = None) -> live.Plan:
    """A still picture of both losses over the weight and the bias. `data`: one feature."""
    view = one_feature(data)
    land = Landscape.of(view.X[:, 0], view.y)
    side = np.linspace(-land.reach, land.reach, 33)
    w, b = np.meshgrid(side, side)

    figure = Figure(figsize=(WIDTH / 100, 3.9), dpi=100)
    for k in (CROSS_ENTROPY, ON_PROBABILITY):
        ax: Any = figure.add_axes((0.04 + 0.49 * k, 0.06, 0.42, 0.87), projection="3d")
        heights = land.mean_loss(k, np.stack([w, b], axis=-1))
        ax.plot_surface(w, b, heights, cmap=plotting.LOSS_MAP, edgecolor=plotting.GREY, lw=0.25)
        ax.set(title=loss_title(k), xlabel=_("weight w"), ylabel=_("bias b"))
        ax.set(zlabel=_("mean loss"), zlim=(0, heights.max()))
        ax.zaxis.set_rotate_label(True)  # or a short label lies flat, and runs off the edge
        ax.set_gid(f"surface {k}")
        ax.locator_params(nbins=4)
        ax.view_init(elev=24, azim=-55 if land.best[0] >= 0 else 125)  # look up the valley
    return live.Plan.still(
        figure,
        _(
            "Two surfaces over a weight and a bias. Cross-entropy is a single bowl whose sides "
            "keep rising. Squared error is a valley among flat terraces, none higher than one half."
        ),
    )
