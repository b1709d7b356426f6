"""The picture of the first fold's fit. Each kind returns the function that shows one model."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import models, plotting
from helpers.messages import _

from ...shared import views
from ._comparison import Result

Show = Callable[[str, int], None]  # takes a model's name and the positive class's number
Results = dict[str, Result]
MOST_IN_LEGEND = 10


def shortened(name: str, width: int = 16) -> str:
    """Cut to about `width` letters. A Chinese character is as wide as two."""
    widths = np.cumsum([1 + (east_asian_width(letter) in "WF") for letter in name])
    return name if np.all(widths <= width) else name[: int(np.sum(widths < width))] + "…"


def of_classes(ax: Axes, view: views.View, held: NDArray, results: Results) -> Show:
    """The points over the model's regions, or with one feature under its probabilities."""
    X, y, is_held = view.X[view.drawn], view.y[view.drawn], held[view.drawn]
    if X.shape[1] == 1:
        heights = -0.06 - 0.2 * y / len(
            view.class_names
        )  # a strip for each class, under the curves
        points = np.column_stack([X[:, 0], heights])
        show_model = _probabilities(ax, view, results, float(heights.min()))
    else:
        plane = _plane(view, held)
        points, show_model = plane.points[view.drawn], _regions(ax, view, plane, results)
    names = [shortened(name) for name in view.class_names]
    faint = plotting.ClassPoints(ax, names, False, markersize=3.5, markeredgewidth=0, alpha=0.5)
    faint.show(points[~is_held], y[~is_held])
    bold = plotting.ClassPoints(ax, names, len(names) <= MOST_IN_LEGEND)
    bold.show(points[is_held], y[is_held])
    crosses = plotting.curve(ax, linestyle="", marker="x", label=_("held out and wrong"), zorder=4)

    @cache
    def mistakes(name: str) -> NDArray:
        return points[is_held & (results[name].predict(X).argmax(axis=1) != y)]

    def show(name: str, positive: int) -> None:
        show_model(name, positive)
        crosses.set_data(*mistakes(name).T)

    return show


class Plane(NamedTuple):
    """Where each row is drawn. A place p in the picture stands for origin + p @ axes."""

    points: NDArray  # (n, 2)
    origin: NDArray  # (d,)
    axes: NDArray  # (2, d)
    names: Sequence[str]


def _plane(view: views.View, held: NDArray) -> Plane:
    """The two features or, if there are more, the plane in which LDA best separates classes."""
    if view.X.shape[1] == 2:
        return Plane(view.X, np.zeros(2), np.eye(2), view.feature_names)
    Z = view.standardised().X
    scores = Z @ np.atleast_2d(models.fit_lda(Z[~held], view.y[~held]).w).T
    first = _principal_component(scores)
    rest = scores if len(view.class_names) > 2 else Z  # two classes have only one score
    second = _principal_component(rest - np.outer(first, first @ rest) / len(Z))
    points = np.column_stack([first, second])
    origin = view.X.mean(axis=0)
    axes = np.linalg.lstsq(points, view.X - origin)[0]
    return Plane(points, origin, axes, [_("a blend of the features"), _("a second blend")])


def _principal_component(columns: NDArray) -> NDArray:
    """The blend of centred columns that varies most, with a standard deviation of 1."""
    direction = np.linalg.eigh(columns.T @ columns)[1][:, -1]
    blend = columns @ direction * np.sign(direction[np.abs(direction) > 1e-6][0])
    return blend / (blend.std() or 1)


def _regions(ax: Axes, view: views.View, plane: Plane, results: Results) -> Show:
    across, up = (views.limits(values) for values in plane.points[view.drawn].T)
    title = _("Where each class wins") if view.X.shape[1] == 2 else _("A slice through the model")
    plotting.label(ax, title, plane.names[0], plane.names[1], across, up)
    shade = plotting.Field(ax, gid="regions")
    boundary = plotting.curve(ax, linewidth=1.3, label=_("boundary"), zorder=2)
    tracer = plotting.Contours(ax, [0], size=100, visible=False)

    @cache
    def regions(name: str) -> tuple[NDArray, NDArray]:
        p = results[name].predict(plane.origin + shade.points @ plane.axes)
        logs, lines = np.log(np.maximum(p, 1e-300)), []
        for k in np.unique(p.argmax(axis=1)):
            tracer.show(logs[:, k] - np.delete(logs, k, axis=1).max(axis=1))
            lines.append(tracer.line.get_xydata())
        return p, np.vstack(lines)

    def show(name: str, _positive: int) -> None:
        p, line = regions(name)
        if p.shape[1] == 2:
            shade.show(p[:, 1])
        else:  # the winner's colour alone: a blend of several can pass for another class's
            shade.show_classes(np.eye(p.shape[1])[p.argmax(axis=1)])
        boundary.set_data(*line.T)

    return show


def _probabilities(ax: Axes, view: views.View, results: Results, lowest: float) -> Show:
    across, count = views.limits(view.X[view.drawn]), len(view.class_names)
    up = _("probability of each class")
    plotting.label(
        ax, _("The fitted curve"), view.feature_names[0], up, across, (lowest - 0.06, 1.06)
    )
    ax.set_yticks([0, 0.5, 1])
    grid = np.linspace(*across, 300)
    dashes = ["-", "--", ":", "-."]
    curves = [
        plotting.curve(ax, plotting.class_colour(k), linestyle=dashes[k % 4 if count > 2 else 0])
        for k in range(count)
    ]

    def show(name: str, positive: int) -> None:
        for curve, p in zip(curves, results[name].predict(grid[:, None]).T, strict=True):
            curve.set_data(grid, p)
        if count == 2:
            ax.set_ylabel(_("probability of {name}").format(name=view.class_names[positive]))
            curves[positive].set_visible(True)
            curves[1 - positive].set_visible(False)

    return show


def of_numbers(ax: Axes, view: views.View, held: NDArray, results: Results) -> Show:
    """The fitted curve, or with several features each row's target against its prediction."""
    X, y, is_held = view.X[view.drawn], view.y[view.drawn], held[view.drawn]
    is_curve, up = X.shape[1] == 1, views.limits(y)
    across = views.limits(X) if is_curve else up
    title = _("The fitted curve") if is_curve else _("Target against prediction")
    name = view.feature_names[0] if is_curve else _("prediction")
    plotting.label(ax, title, name, view.target_name, across, up)
    dots = {"linestyle": "", "markeredgewidth": 0}
    faint = plotting.curve(ax, plotting.GREY, marker=".", alpha=0.5, label=_("training"), **dots)
    bold = plotting.curve(ax, plotting.BLUE, marker="o", markersize=5, label=_("held out"), **dots)
    line = plotting.curve(ax, label=_("fit") if is_curve else _("perfect prediction"))
    grid = np.linspace(*across, 300)

    def show(name: str, _positive: int) -> None:
        predict = results[name].predict
        x = X[:, 0] if is_curve else np.clip(predict(X), *across)  # keep outliers in the panel
        faint.set_data(x[~is_held], y[~is_held])
        bold.set_data(x[is_held], y[is_held])
        line.set_data(grid, predict(grid[:, None]) if is_curve else grid)

    return show
