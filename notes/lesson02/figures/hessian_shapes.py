"""Positive semi-definite, in a picture: a surface that bends down in no direction."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

SPAN = (-1.6, 1.6)
HEIGHT_MAP = LinearSegmentedColormap.from_list(
    "heights", [plotting.tint(plotting.RED, 0.5), (1, 1, 1), plotting.LOSS_MAP(1.0)]
)


@dataclass
class HessianState:
    h11: float
    h22: float
    h12: float
    angle: float  # of v, in degrees

    @property
    def H(self) -> NDArray:
        return np.array([[self.h11, self.h12], [self.h12, self.h22]])

    @property
    def v(self) -> NDArray:
        return np.array([np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))])

    def rotate_v(self, _index: int, x: float, y: float) -> None:
        self.angle = 5.0 * round(np.degrees(np.arctan2(y, x)) % 360 / 5)


@live.figure
def hessian_shapes(scene: live.SceneName = None) -> live.Plan:
    """Cut a surface with Hessian H along any direction v, and see which way the cut bends."""
    figure, (above, side) = plotting.panels(1, 1.4, height=340)
    update_contours, update_cut = _draw_quadratic_contours(above), _draw_cut(side)
    plotting.legend(figure)

    def show(state: HessianState) -> live.Readout:
        curvature = state.v @ state.H @ state.v
        least, most = np.linalg.eigvalsh(state.H)
        update_contours(state)
        update_cut(curvature, least, most)
        if least > 1e-9:
            verdict = _("Every cut bends up: H is positive definite.")
        elif least > -1e-9:
            verdict = _("No cut bends down, but at least one is flat: H is positive semi-definite.")
        else:
            verdict = _("Some cut bends down: H is not positive semi-definite.")
        values = {
            _("curvature vᵀHv"): live.number(curvature),
            _("least in any direction"): live.number(least),
        }
        return live.Readout(values, verdict)

    return live.Plan(
        figure,
        show,
        {
            "bowl": live.Scene(_("Bowl"), HessianState(1.0, 1.0, 0.5, 20.0)),
            "trough": live.Scene(_("Trough"), HessianState(1.0, 1.0, 1.0, 20.0)),
            "saddle": live.Scene(_("Saddle"), HessianState(1.0, 1.0, 2.0, 20.0)),
        },
        description=_(
            "Left: contours of a bowl, a trough or a saddle, with a line through the centre in "
            "the direction v. Right: the height along that line, a parabola with curvature vᵀHv."
        ),
        controls=[
            live.Slider("h11", "H₁₁", -2, 2),
            live.Slider("h22", "H₂₂", -2, 2),
            live.Slider("h12", "H₁₂ = H₂₁", -2, 2),
            live.Slider("angle", _("angle of v (°)"), 0, 360, 5),
        ],
        drags=[live.Drag(above, _("direction v"), lambda s: s.v, HessianState.rotate_v)],
    )


def _draw_quadratic_contours(ax: Axes) -> Callable[[HessianState], None]:
    plotting.label(ax, _("From above: the contours"), "u₁", "u₂", SPAN, SPAN)
    ax.set_aspect("equal")
    shade = plotting.Field(ax, HEIGHT_MAP, (-1.5, 1.5), size=60)
    rising = plotting.Contours(ax, [0.1, 0.4, 0.9, 1.6], 60, label=_("above the centre"))
    falling = plotting.Contours(
        ax, [-0.9, -0.4, -0.1], 60, color=plotting.RED, linestyle=":", linewidth=1.3
    )
    falling.line.set_label(_("below the centre"))
    cut_line = plotting.curve(ax, label=_("the cut"))
    arrow = plotting.Arrows(ax, plotting.ACCENT, linewidth=2.5, label=_("direction v"))

    def update(state: HessianState) -> None:
        heights = np.sum(shade.points @ state.H * shade.points, axis=1) / 2
        for mark in (shade, rising, falling):
            mark.show(heights)
        cut_line.set_data(*np.outer(state.v, [-3, 3]))
        arrow.show([0, 0], state.v)

    return update


def _draw_cut(ax: Axes) -> Callable[[float, float, float], None]:
    title = _("From the side: the cut along v")
    plotting.label(ax, title, _("distance along v"), _("height"), SPAN, (-2, 2))
    ax.axhline(0, color=plotting.GREY, linewidth=0.8, zorder=1.5)
    distances = np.linspace(*SPAN, 60)
    band = Polygon([[0, 0]], color=plotting.tint(plotting.GREY, 0.2), label=_("all other cuts"))
    ax.add_patch(band)
    cut = plotting.curve(ax, gid="parabola")

    def update(curvature: float, least: float, most: float) -> None:
        lower, upper = (np.c_[distances, c * distances**2 / 2] for c in (least, most))
        band.set_xy(np.vstack([lower, upper[::-1]]))
        cut.set_data(distances, curvature * distances**2 / 2)

    return update
