"""Lesson 4's main figure: one point crosses the gap, and the loss gains or loses its minimum."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.figures import views
from helpers.figures.lesson04._outlines import nearest, outline
from helpers.figures.lesson04._ray import Ray, ray_through
from helpers.messages import _
from helpers.models import logistic
from helpers.models.notation import augment

LARGEST_K = 12.0
SCALES = np.linspace(0, LARGEST_K, 61)
SNAP = 0.05  # of the panel's half-height


@dataclass
class State:
    point: NDArray
    k: float = 3.0
    l2: float = 0.0


def two_groups() -> datasets.Table:
    zeros = [(-0.7, 1.1), (-0.7, -1.1), (-1.5, 1.7), (-2.4, 0.6), (-2.1, -1.4), (-1.4, -0.5)]
    ones = [(0.6, 0.0), (1.2, 1.4), (1.3, -1.5), (2.3, 1.0), (2.4, -0.7), (1.7, 0.2)]
    labels = np.repeat([_("class 0"), _("class 1")], 6)
    return datasets.Table(np.array(zeros + ones), labels, ("x₁", "x₂"), "y")


def verdict(separation: str, best: float) -> str:
    if separation == "none":
        return _("Overlapping: every line makes a mistake, so the loss has a minimum.")
    if separation == "quasi" and np.isinf(best):
        return _("Quasi-separated: the loss falls for ever, towards a floor above 0.")
    if separation == "quasi":
        return _("Quasi-separated, but the penalty brings a minimum back.")
    if np.isinf(best):
        return _("Separated: the loss falls for ever, towards 0.")
    return _("Separated, but the penalty brings a minimum back.")


@live.figure
def separation_gap(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Drag a point across the gap, and see the loss as the weights grow. `data`: two features."""
    view = views.classes(data, two_groups())
    view = view if data is None else view.standardised()
    y, n = view.y, len(view.y)
    scores = view.X @ logistic.minimise(augment(view.X), y, l2=1.0)[:2]
    mover = np.argmin(np.where(y == 1, scores, np.inf))  # the most exposed point of class 1
    drawn = np.union1d(view.drawn, mover)
    zeros, other_ones = outline(view.X[y == 0]), outline(view.X[(y == 1) & (np.arange(n) != mover)])
    reach = max(2.0, 1.1 * np.abs(view.X).max())

    @lru_cache(maxsize=8)
    def arrangement(x1: float, x2: float) -> tuple[NDArray, NDArray, Ray, NDArray]:
        X = view.X.copy()
        X[mover] = x1, x2
        ones = outline(np.vstack([other_ones, X[mover]]))
        ray = ray_through(X, y, zeros, ones)
        return X, ones, ray, ray.loss(SCALES)

    def move_point(state: State, _index: int, x1: float, x2: float) -> None:
        hand = np.array([x1, x2])
        edge = nearest(zeros, hand)
        state.point = edge if np.hypot(*(edge - hand)) < SNAP * reach else hand

    figure, (plane, along) = plotting.panels(1, 1, height=390)
    (across, up), square = view.feature_names, (-reach, reach)
    plotting.label(plane, _("Can a line part the classes?"), across, up, square, square)
    shade = plotting.Field(plane)
    bands = [plotting.curve(plane, plotting.class_colour(k), linewidth=1) for k in (0, 1)]
    bands[0].set_data(*np.vstack([zeros, zeros[0]]).T)
    points = plotting.ClassPoints(plane, view.class_names, markersize=8 if n < 50 else 5)
    boundary = plotting.curve(plane, label=_("boundary"), linewidth=1.5, zorder=2.5)

    floor, ceiling = 6e-5 * n, 4.0 * n
    plotting.label(
        along,
        _("The same line, ever more confident"),
        _("scale k = ‖w‖"),
        _("summed loss (logarithmic axis)"),
        (0, LARGEST_K),
        (floor, ceiling),
    )
    plotting.log_axis(along, "y")
    plain = plotting.curve(along, plotting.RED, label=_("loss"))
    penalised = plotting.curve(along, plotting.GREEN, linestyle="--", label=_("loss + penalty"))
    lowest = plotting.probe(along, marker="*", markersize=15, label=_("minimum"))
    here = plotting.curve(along, plotting.ACCENT, linewidth=1)
    plotting.legend(figure)

    def show(state: State) -> live.Readout:
        X, ones, ray, losses = arrangement(*state.point)
        w, b = ray.direction[:2], ray.direction[2]
        shade.show(models.sigmoid(state.k * (shade.points @ w + b)))
        bands[1].set_data(*np.vstack([ones, ones[0]]).T)
        points.show(X[drawn], y[drawn])
        boundary.set_data(*plotting.line_points(plane, w, b))

        best = ray.best_scale(state.l2)
        star = np.array([best] if best <= LARGEST_K else [])
        plain.set_data(SCALES, losses)
        penalised.set_data(SCALES, losses + state.l2 / 2 * SCALES**2)
        penalised.set_visible(state.l2 > 0)
        lowest.set_data(star, ray.loss(star) + state.l2 / 2 * star**2)
        here.set_data([state.k, state.k], [floor, ceiling])
        return live.Readout(
            {
                _("loss"): live.number(float(ray.loss(state.k)), 3),
                _("penalty"): live.number(state.l2 / 2 * state.k**2, 3),
                _("smallest margin"): live.number(state.k * ray.margins.min()),
                _("minimum at k"): live.number(best) if np.isfinite(best) else _("none"),
            },
            verdict(ray.separation, best),
        )

    def move_scale(state: State, _index: int, k: float, _y: float) -> None:
        state.k = round(k, 1)

    home = view.X[mover]
    edge = nearest(zeros, home)
    inside = 0.3 * edge + 0.7 * view.X[y == 0].mean(axis=0)
    return live.Plan(
        figure,
        show,
        {
            "apart": live.Scene(_("Apart"), State(home)),
            "touching": live.Scene(_("On the edge"), State(edge)),
            "across": live.Scene(_("Across the gap"), State(inside)),
            "penalised": live.Scene(_("Apart, with a penalty"), State(home, l2=0.1)),
        },
        description=_(
            "Left: two classes of points, each inside its outline, and a boundary between them. "
            "One point can be dragged into the other class. Right: the loss as the weights are "
            "scaled up. It has a minimum only if the classes overlap or there is a penalty."
        ),
        controls=[
            live.Slider("k", _("scale k"), 0, LARGEST_K),
            live.Slider("l2", _("penalty λ"), 0.001, 10, log=True, zero=True),
        ],
        drags=[
            live.Drag(plane, _("the point"), lambda s: s.point, move_point),
            live.Drag(along, _("scale k"), lambda s: (s.k, 2.2 * n), move_scale, anywhere=True),
        ],
        note=view.note,
    )
