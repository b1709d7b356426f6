"""A moving threshold changes the confusion matrix, and traces the ROC curve."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared.classifier_scores import auc, roc_points
from ...shared.side_panel import side_panel
from ._confusion import EDGES, draw_scores, screening_names

PEOPLE = 10_000
SPREAD = 2.0  # the standard deviation of the scores within a class
FARTHEST_CUT = EDGES[-1] - 0.5


@dataclass
class RocState:
    cut: float = 0.0
    gap: float = 4.0  # between the two classes' mean scores
    ill: int = PEOPLE // 2
    curve: bool = True
    point: bool = True  # without the curve, still plot this threshold's two rates

    def move_cut(self, _index: int, z: float, _y: float) -> None:
        self.cut = round(float(np.clip(z, -FARTHEST_CUT, FARTHEST_CUT)), 1) + 0.0

    def people(self) -> tuple[NDArray, NDArray]:
        """Everyone's score and label."""
        sizes = [PEOPLE - self.ill, self.ill]
        y = np.repeat([0, 1], sizes)
        return np.concatenate([_bell(size) for size in sizes]) + self.gap * (y - 0.5), y


@lru_cache
def _bell(count: int) -> NDArray:
    """Evenly spaced quantiles in place of random draws, so that the counts hold no luck."""
    return np.array([NormalDist(0, SPREAD).inv_cdf((i + 0.5) / count) for i in range(count)])


def _draw_roc(ax: Axes) -> Callable[[RocState, NDArray, NDArray, tuple[float, float]], None]:
    title, span = _("One point for each threshold"), (-0.03, 1.03)
    plotting.label(
        ax, title, _("false positive rate"), _("recall (true positive rate)"), span, span
    )
    ax.set_aspect("equal")
    area = Polygon(np.zeros((1, 2)), facecolor=plotting.tint(plotting.GREEN, 0.2), label="AUC")
    curve = plotting.curve(ax, plotting.GREEN, label=_("ROC curve"))
    ax.add_patch(area)
    ax.plot([0, 1], [0, 1], "--", color=plotting.GREY, linewidth=1, label=_("guessing"))
    here = plotting.probe(ax, plotting.ACCENT, markersize=9, gid="this threshold")

    def update(state: RocState, scores: NDArray, y: NDArray, rates: tuple[float, float]) -> None:
        points = np.column_stack(roc_points(scores, y))
        points = points[np.linspace(0, len(points) - 1, 400).astype(int)]  # quicker to draw
        curve.set_data(*points.T)
        area.set_xy(np.vstack([points, [1, 0]]))
        curve.set_visible(state.curve)
        area.set_visible(state.curve)
        here.set_data([rates[0]], [rates[1]])

    return update


@live.figure
def roc_curve(scene: live.SceneName = None) -> live.Plan:
    """Move the threshold of a screening test, and see precision, recall and the ROC curve."""
    figure, (cases, roc) = plotting.panels(1.5, 1)
    update_scores = draw_scores(cases, _("score z"), screening_names(), tallest=[750, 400])
    update_roc = _draw_roc(roc)
    plotting.legend(figure)
    show_roc = side_panel(figure)

    def show(state: RocState) -> live.Readout:
        show_roc(state.curve or state.point)
        scores, y = state.people()
        confusion = update_scores(state.cut, scores, y)
        false_rate = confusion.fp / (confusion.fp + confusion.tn)
        update_roc(state, scores, y, (false_rate, confusion.tp / state.ill))
        return live.Readout(
            {
                **confusion.named_rates(),
                _("false positive rate"): live.percent(false_rate),
                "AUC": live.number(auc(scores, y)) if state.curve else "—",
            }
        )

    shares = {PEOPLE * percent // 100: f"{percent}%" for percent in (50, 10, 1)}
    return live.Plan(
        figure,
        show,
        {
            "curve": live.Scene(_("The whole curve"), RocState()),
            "counts": live.Scene(_("One threshold"), RocState(curve=False)),
            "rare": live.Scene(_("A rare illness"), RocState(ill=PEOPLE // 100, curve=False)),
            "histogram": live.Scene(_("Only the counts"), RocState(curve=False, point=False)),
        },
        description=_(
            "Left: histograms of the scores of ill and of healthy people, cut by a threshold into "
            "true and false positives and negatives. Right, if shown: that threshold's recall "
            "against its false positive rate, which is one point of the ROC curve."
        ),
        controls=[
            live.Slider("cut", _("threshold on the score"), -FARTHEST_CUT, FARTHEST_CUT),
            live.Slider("gap", _("gap between the classes"), 0, 8, 0.2),
            live.Choice("ill", _("share who are ill"), shares),
            live.Toggle("curve", _("show the ROC curve")),
        ],
        drags=[live.Drag(cases, _("threshold"), lambda s: (s.cut, 0), RocState.move_cut)],
    )
