"""Lesson 1's main figure: a line in the plane, and every point's place on the sigmoid."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _

from ...shared import handles, views

ARROW = 0.5  # the arrow's length per unit of ‖w‖
LARGEST_W, LARGEST_B, LARGEST_Z = 6.0, 12.0, 8.0
LIFT = 0.11  # inches between the sigmoid and each class's markers


@dataclass
class BoundaryState:
    w1: float
    w2: float
    b: float
    probe: NDArray
    along: float = 0.0  # how far along the boundary the arrow stands

    @property
    def w(self) -> NDArray:
        return np.array([self.w1, self.w2])

    @property
    def foot(self) -> NDArray:
        return handles.point_on_line(self.w, self.b, self.along)

    def score(self, points: NDArray) -> NDArray:
        return points @ self.w + self.b

    def move_boundary(self, _index: int, x: float, y: float) -> None:
        self.b = float(np.clip(-self.w @ [x, y], -LARGEST_B, LARGEST_B))
        self.along = handles.distance_along(self.w, x, y)

    def move_arrow(self, index: int, x: float, y: float) -> None:
        foot = self.foot
        self.w1, self.w2 = np.clip(([x, y] - foot) / ARROW, -LARGEST_W, LARGEST_W).tolist()
        self.move_boundary(index, *foot)


def _draw_plane(ax: Axes, view: views.View) -> Callable[[BoundaryState], None]:
    X, y = view.X[view.drawn], view.y[view.drawn]
    reach = max(3.0, 1.08 * np.abs(X).max())
    plotting.label(
        ax,
        _("The line scores every point"),
        f"x₁: {view.feature_names[0]}",
        f"x₂: {view.feature_names[1]}",
        (-1.3 * reach, 1.3 * reach),
        (-reach, reach),
    )
    ax.set_aspect("equal")  # or the arrow would not look perpendicular
    shade = plotting.Field(ax)
    plotting.ClassPoints(ax, view.class_names, markersize=5.5).show(X, y)
    boundary = plotting.curve(ax, label=_("decision boundary"), zorder=4)
    arrow = plotting.Arrows(ax, plotting.ACCENT, label=_("weights w"), linewidth=2.5)
    probe = plotting.probe(ax, label=_("probe"))

    def update(state: BoundaryState) -> None:
        shade.show(models.sigmoid(state.score(shade.points)))
        boundary.set_data(*plotting.line_points(ax, state.w, state.b))
        arrow.show(state.foot, state.foot + ARROW * state.w)
        probe.set_data(*state.probe[:, None])

    return update


def _draw_sigmoid(ax: Axes, view: views.View) -> Callable[[BoundaryState], None]:
    plotting.label(
        ax,
        _("The sigmoid makes the score a probability"),
        _("score z = w₁x₁ + w₂x₂ + b"),
        _("probability of {name}").format(name=view.class_names[1]),
        (-LARGEST_Z - 0.4, LARGEST_Z + 0.4),
        (-0.08, 1.08),
    )
    scores = np.linspace(-LARGEST_Z, LARGEST_Z, 200)
    ax.plot(scores, models.sigmoid(scores), color=plotting.GREY, linewidth=1.2)
    ax.axvline(0, color=plotting.INK, linewidth=1.2)
    ax.axhline(0.5, color=plotting.FAINT, linewidth=1, zorder=1)
    points = plotting.ClassPoints(ax, view.class_names, in_legend=False, markersize=5.5)
    # Class 0 is drawn just below the curve and class 1 just above, so that neither hides the other.
    for line, lift in zip(points.lines, [-LIFT, LIFT], strict=True):
        line.set_transform(ax.transData + ScaledTranslation(0, lift, ax.figure.dpi_scale_trans))
        line.set_gid("on the sigmoid")
    guide = plotting.curve(ax, linewidth=1, linestyle=":")
    probe = plotting.probe(ax, markersize=9)
    X, y = view.X[view.drawn], view.y[view.drawn]

    def update(state: BoundaryState) -> None:
        z = np.clip(state.score(X), -LARGEST_Z, LARGEST_Z)  # larger scores are drawn at the ends
        points.show(np.column_stack([z, models.sigmoid(z)]), y)
        score = state.score(state.probe)
        p, place = float(models.sigmoid(score)), np.clip(score, -LARGEST_Z, LARGEST_Z)
        probe.set_data([place], [p])
        guide.set_data([place, place, -2 * LARGEST_Z], [-1, p, p])

    return update


def _boundary_readout(state: BoundaryState, view: views.View) -> live.Readout:
    score, length = float(state.score(state.probe)), np.hypot(*state.w)
    wrong = np.sum((state.score(view.X) >= 0) != view.y)
    return live.Readout(
        {
            _("probe's score z"): live.number(score),
            _("odds"): live.number(np.exp(min(score, 700))),
            _("probability"): live.number(float(models.sigmoid(score)), 3),
            _("distance z/‖w‖"): live.number(score / length) if length else "—",
            "‖w‖": live.number(length),
            _("on the wrong side"): _("{count} of {n}").format(count=wrong, n=len(view.y)),
        },
        "" if length else _("With w = 0 every point has the same score: there is no boundary."),
    )


def _boundary_scenes(view: views.View) -> dict[str, live.Scene]:
    spread = views.bulk_spread(view.X)
    fit = models.fit_logistic(view.X / spread, view.y, l2=1.0)
    w = fit.w / spread
    w1, w2, b = np.append(w, fit.b) / (np.hypot(*w) or 1)

    def fitted(length: float) -> BoundaryState:
        bias = float(np.clip(length * b, -LARGEST_B, LARGEST_B))
        return BoundaryState(float(length * w1), float(length * w2), bias, np.array([0.0, -2.0]))

    rough = BoundaryState(1.5, 1.5, 0.0, np.array([2.0, -1.5]))
    return {
        "rough": live.Scene(_("A rough guess"), rough),
        "fitted": live.Scene(_("A good line"), fitted(2.5)),
        "timid": live.Scene(_("Same line, timid"), fitted(0.8)),
        "bold": live.Scene(_("Same line, bold"), fitted(5.0)),
    }


@live.figure
def sigmoid_boundary(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Drag a boundary and its weight arrow across two classes. `data`: two features."""
    penguins = datasets.load(
        "penguins", features=["bill_length_mm", "bill_depth_mm"], classes=["Adelie", "Chinstrap"]
    )
    view = views.classes(data, penguins).standardised()
    figure, (plane, sigmoid) = plotting.panels(1, 1, height=390)
    update_plane, update_sigmoid = _draw_plane(plane, view), _draw_sigmoid(sigmoid, view)
    plotting.legend(figure)

    def show(state: BoundaryState) -> live.Readout:
        update_plane(state)
        update_sigmoid(state)
        return _boundary_readout(state, view)

    return live.Plan(
        figure,
        show,
        _boundary_scenes(view),
        description=_(
            "Left: two classes of points in a plane, shaded by probability, with a straight "
            "boundary and a weight arrow at right angles to it. Right: the same points on the "
            "S-shaped sigmoid curve, each at its own score."
        ),
        controls=[
            live.Slider("w1", _("weight w₁"), -LARGEST_W, LARGEST_W),
            live.Slider("w2", _("weight w₂"), -LARGEST_W, LARGEST_W),
            live.Slider("b", _("bias b"), -LARGEST_B, LARGEST_B),
        ],
        drags=[
            live.Drag(
                plane,
                _("the arrow's tip"),
                lambda s: s.foot + ARROW * s.w,
                BoundaryState.move_arrow,
            ),
            live.Drag(plane, _("the boundary"), lambda s: s.foot, BoundaryState.move_boundary),
            handles.probe_drag(plane),
        ],
        note=view.note,
    )
