"""One point's loss, and the slope of that loss, against its margin."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.messages import _

from ._losses import LOSSES, line_style, point_loss, point_slope

REACH = 6.0


@dataclass
class MarginState:
    margin: float
    on_probability: bool = True
    on_score: bool = True

    @property
    def shown(self) -> tuple[bool, bool, bool]:
        """In the order of LOSSES."""
        return True, self.on_probability, self.on_score

    def move(self, _index: int, x: float, _y: float) -> None:
        self.margin = round(x, 1)


@live.figure
def margin_losses(scene: live.SceneName = None) -> live.Plan:
    """Slide one point's margin, and read each loss and its slope."""
    figure, (left, right) = plotting.panels(1, 1)
    across, span = _("margin m (wrong side shaded)"), (-REACH, REACH)
    plotting.label(left, _("The loss of one point"), across, _("loss"), span, (-0.2, 6.3))
    plotting.label(right, _("The slope of that loss"), across, _("slope"), span, (-1.15, 0.45))
    updates = [_draw_against_margin(left, point_loss), _draw_against_margin(right, point_slope)]
    plotting.legend(figure, handles=left.get_legend_handles_labels()[0])

    def show(state: MarginState) -> live.Readout:
        for update in updates:
            update(state)
        return _margin_readout(state)

    def handle(ax: Axes, height: float) -> live.Drag:
        name = _("the margin")
        return live.Drag(ax, name, lambda s: (s.margin, height), MarginState.move, anywhere=True)

    return live.Plan(
        figure,
        show,
        {
            "wrong": live.Scene(_("Confidently wrong"), MarginState(-4.0)),
            "unsure": live.Scene(_("Undecided"), MarginState(0.0)),
            "right": live.Scene(_("Confidently right"), MarginState(4.0)),
            "alone": live.Scene(_("Cross-entropy alone"), MarginState(2.0, False, False)),
        },
        description=_(
            "One point's loss against its margin, and the slope of that loss. Far on the wrong "
            "side, cross-entropy rises with slope −1. Two squared errors can be drawn beside it."
        ),
        controls=[
            live.Slider("margin", _("margin m"), -REACH, REACH),
            live.Toggle("on_probability", _("squared error on p")),
            live.Toggle("on_score", _("squared error on the score")),
        ],
        drags=[handle(left, 5.7), handle(right, 0.3)],
    )


def _draw_against_margin(
    ax: Axes, height: Callable[[int, NDArray], NDArray]
) -> Callable[[MarginState], None]:
    margins = np.linspace(-REACH, REACH, 241)
    ax.axvspan(-REACH, 0, color=plotting.tint(plotting.FAINT), zorder=0)
    ax.axhline(0, color=plotting.FAINT, linewidth=1, zorder=1)
    curves = [plotting.curve(ax, **line_style(loss)) for loss in LOSSES]
    for loss, curve in zip(LOSSES, curves, strict=True):
        curve.set_data(margins, height(loss, margins))
    here = plotting.curve(ax, plotting.ACCENT, linewidth=1)
    probes = [plotting.probe(ax, line_style(loss)["colour"]) for loss in LOSSES]

    def update(state: MarginState) -> None:
        m = np.array([state.margin])
        here.set_data([state.margin] * 2, [-10, 10])
        for loss, shown in zip(LOSSES, state.shown, strict=True):
            probes[loss].set_data(m, height(loss, m))
            probes[loss].set_visible(shown)
            curves[loss].set_visible(shown)

    return update


def _margin_readout(state: MarginState) -> live.Readout:
    m = np.array([state.margin])
    values = {_("probability of its own label"): live.number(models.sigmoid(m)[0], 3)}
    for loss, shown in zip(LOSSES, state.shown, strict=True):
        if shown:
            values[line_style(loss)["label"]] = _("loss {loss}, slope {slope}").format(
                loss=live.number(point_loss(loss, m)[0], 3),
                slope=live.number(point_slope(loss, m)[0], 3),
            )
    return live.Readout(values)
