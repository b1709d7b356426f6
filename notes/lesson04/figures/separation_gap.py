"""Lesson 4's main figure: one point crosses the gap, and the loss gains or loses its minimum."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _
from helpers.models.notation import augment

from ...shared import newton, views
from ._hulls import convex_hull, nearest_on_hull
from ._ray import LARGEST_K, SCALES, Ray, ray_through

SNAP = 0.05  # the point snaps to class 0's hull within this share of the panel's half-height


@dataclass
class SeparationState:
    point: NDArray
    k: float = 3.0
    l2: float = 0.0

    def move_scale(self, _index: int, k: float, _y: float) -> None:
        self.k = round(k, 1)


def two_groups() -> datasets.Table:
    zeros = [(-0.7, 1.1), (-0.7, -1.1), (-1.5, 1.7), (-2.4, 0.6), (-2.1, -1.4), (-1.4, -0.5)]
    ones = [(0.6, 0.0), (1.2, 1.4), (1.3, -1.5), (2.3, 1.0), (2.4, -0.7), (1.7, 0.2)]
    labels = np.repeat([_("class 0"), _("class 1")], 6)
    return datasets.Table(np.array(zeros + ones), labels, ("x₁", "x₂"), "y")


def separation_verdict(separation: str, best: float) -> str:
    if separation == "none":
        return _("Overlapping: every line makes a mistake, so the loss has a minimum.")
    if separation == "quasi" and np.isinf(best):
        return _("Quasi-separated: the loss falls for ever, towards a floor above 0.")
    if separation == "quasi":
        return _("Quasi-separated, but the penalty brings a minimum back.")
    if np.isinf(best):
        return _("Separated: the loss falls for ever, towards 0.")
    return _("Separated, but the penalty brings a minimum back.")


class MovableSample:
    """Labelled points, of which one can be dragged: class 1's point with the lowest score."""

    def __init__(self, view: views.View) -> None:
        self.X, self.y = view.X, view.y
        scores = self.X @ newton.minimise(augment(self.X), self.y, l2=1.0)[:2]
        self.movable = np.argmin(np.where(self.y == 1, scores, np.inf))
        fixed = np.arange(len(self.y)) != self.movable
        self.zeros = convex_hull(self.X[self.y == 0])
        self._fixed_ones = convex_hull(self.X[(self.y == 1) & fixed])
        self.with_point_at = lru_cache(maxsize=8)(self._with_point_at)

    def _with_point_at(self, x1: float, x2: float) -> tuple[NDArray, NDArray, Ray]:
        """The points, class 1's hull, and the ray of weights through the boundary."""
        X = self.X.copy()
        X[self.movable] = x1, x2
        ones = convex_hull(np.vstack([self._fixed_ones, X[self.movable]]))
        return X, ones, ray_through(X, self.y, self.zeros, ones)


@live.figure
def separation_gap(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Drag a point across the gap, and see the loss as the weights grow. `data`: two features."""
    view = views.classes(data, two_groups())
    view = view if data is None else view.standardised()
    sample, n = MovableSample(view), len(view.y)
    limit = max(2.0, 1.1 * np.abs(view.X).max())

    figure, (plane, along) = plotting.panels(1, 1, height=390)
    update_plane = _draw_hulls(plane, view, sample, limit)
    update_losses = _draw_loss_against_scale(along, n)
    plotting.legend(figure)

    def show(state: SeparationState) -> live.Readout:
        X, ones, ray = sample.with_point_at(*state.point)
        best = ray.best_scale(state.l2)
        update_plane(X, ones, ray, state.k)
        update_losses(state, ray, best)
        return _separation_readout(state, ray, best)

    def move_point(state: SeparationState, _index: int, x1: float, x2: float) -> None:
        pointer = np.array([x1, x2])
        edge = nearest_on_hull(sample.zeros, pointer)
        state.point = edge if np.hypot(*(edge - pointer)) < SNAP * limit else pointer

    return live.Plan(
        figure,
        show,
        _separation_scenes(sample),
        description=_(
            "Left: two classes of points, each inside its outline, and a boundary between them. "
            "One point can be dragged into the other class. Right: the loss as the weights are "
            "scaled up, with a star at its minimum if it has one."
        ),
        controls=[
            live.Slider("k", _("scale k"), 0, LARGEST_K),
            live.Slider("l2", _("penalty λ"), 0.001, 10, log=True, zero=True),
        ],
        drags=[
            live.Drag(plane, _("the point"), lambda s: s.point, move_point),
            live.Drag(
                along,
                _("scale k"),
                lambda s: (s.k, 2.2 * n),
                SeparationState.move_scale,
                anywhere=True,
            ),
        ],
        note=view.note,
    )


def _separation_scenes(sample: MovableSample) -> dict[str, live.Scene]:
    start = sample.X[sample.movable]
    edge = nearest_on_hull(sample.zeros, start)
    inside = 0.3 * edge + 0.7 * sample.X[sample.y == 0].mean(axis=0)
    return {
        "apart": live.Scene(_("Apart"), SeparationState(start)),
        "touching": live.Scene(_("On the edge"), SeparationState(edge)),
        "across": live.Scene(_("Across the gap"), SeparationState(inside)),
        "penalised": live.Scene(_("Apart, with a penalty"), SeparationState(start, l2=0.1)),
    }


def _draw_hulls(
    ax: Axes, view: views.View, sample: MovableSample, limit: float
) -> Callable[[NDArray, NDArray, Ray, float], None]:
    (x_name, y_name), span = view.feature_names, (-limit, limit)
    plotting.label(ax, _("Can a line separate the classes?"), x_name, y_name, span, span)
    shade = plotting.Field(ax)
    shade.set_gid("probability")
    hulls = [plotting.curve(ax, plotting.class_colour(k), linewidth=1) for k in (0, 1)]
    hulls[0].set_data(*np.vstack([sample.zeros, sample.zeros[0]]).T)
    points = plotting.ClassPoints(ax, view.class_names, markersize=8 if len(view.y) < 50 else 5)
    boundary = plotting.curve(ax, label=_("boundary"), linewidth=1.5, zorder=2.5)
    drawn = np.union1d(view.drawn, sample.movable)

    def update(X: NDArray, ones: NDArray, ray: Ray, k: float) -> None:
        w, b = ray.direction[:2], ray.direction[2]
        shade.show(models.sigmoid(k * (shade.points @ w + b)))
        hulls[1].set_data(*np.vstack([ones, ones[0]]).T)
        points.show(X[drawn], view.y[drawn])
        boundary.set_data(*plotting.line_points(ax, w, b))

    return update


def _draw_loss_against_scale(ax: Axes, n: int) -> Callable[[SeparationState, Ray, float], None]:
    span = (6e-5 * n, 4.0 * n)
    title, y_name = _("The same line, ever more confident"), _("summed loss (logarithmic axis)")
    plotting.label(ax, title, _("scale k = ‖w‖"), y_name, (0, LARGEST_K), span)
    plotting.log_axis(ax, "y")
    plain = plotting.curve(ax, plotting.RED, label=_("loss"))
    penalised = plotting.curve(ax, plotting.GREEN, linestyle="--", label=_("loss + penalty"))
    lowest = plotting.probe(ax, marker="*", markersize=15, label=_("minimum"))
    here = plotting.curve(ax, plotting.ACCENT, linewidth=1)

    def update(state: SeparationState, ray: Ray, best: float) -> None:
        plain.set_data(SCALES, ray.loss_curve)
        penalised.set_data(SCALES, ray.loss_curve + state.l2 / 2 * SCALES**2)
        penalised.set_visible(state.l2 > 0)
        star = np.array([best] if best <= LARGEST_K else [])
        lowest.set_data(star, ray.loss(star) + state.l2 / 2 * star**2)
        here.set_data([state.k, state.k], span)

    return update


def _separation_readout(state: SeparationState, ray: Ray, best: float) -> live.Readout:
    values = {
        _("loss"): live.number(float(ray.loss(state.k)), 3),
        _("penalty"): live.number(state.l2 / 2 * state.k**2, 3),
        _("smallest margin"): live.number(state.k * ray.margins.min()),
        _("minimum at k"): live.number(best) if np.isfinite(best) else _("none"),
    }
    return live.Readout(values, separation_verdict(ray.separation, best))
