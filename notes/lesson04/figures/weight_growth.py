"""Training on separable data: the weights never stop growing, and the test loss rises."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.messages import _
from helpers.models import logistic
from helpers.models.notation import augment

from ...shared import descent
from ...shared.student import StudentFunction
from ._training import (
    LAST_STEP,
    Gradient,
    GrowthRun,
    maximum_margin,
    train_and_test,
)

PREVIEW = 50  # steps taken at once when λ changes; Play takes the rest


@live.figure
def weight_growth(
    scene: live.SceneName = None, *, penalized_gradient: Gradient | None = None
) -> live.Plan:
    """Train on 20 separable points, and test on 2,000 more from the same source.

    `penalized_gradient(w_hat, X, y, l2)`: your own function, to train with in place of ours.
    """
    student = StudentFunction(
        penalized_gradient, lambda w_hat, X, y, l2: logistic.gradient(w_hat, augment(X), y, l2)
    )
    widest = {typical: maximum_margin(*train_and_test(typical)[0]) for typical in (False, True)}

    figure, (plane, lengths, losses) = plotting.panels(1.15, 1, 1)
    update_plane = _draw_training_points(plane)
    update_curves = _draw_growth_curves(lengths, losses)
    plotting.legend(figure)

    def show(run: GrowthRun) -> live.Readout:
        warning = descent.descent_warning(run.w, run.losses)
        update_plane(run, widest[run.typical])
        update_curves(run, bool(warning))
        values = _growth_values(run, widest[run.typical])
        if run.ready_made and penalized_gradient is not None:
            hint = _("This is the course's run. Press Play to train with your function.")
            return live.Readout(values, hint)
        return live.Readout(values | student.readout, warning)

    def step(run: GrowthRun) -> None:
        run.advance(lambda w_hat, X, y, l2: student(w_hat, X[:, :-1], y, l2))
        run.ready_made = False

    def begin_again(run: GrowthRun) -> None:
        run.rewind()
        while run.steps < PREVIEW and not run.diverged:
            step(run)

    return live.Plan(
        figure,
        show,
        _growth_scenes(),
        description=_(
            "Left: twenty points that a line separates, with the trained boundary. Middle: the "
            "length of the weights against the number of steps. Right: the training loss and the "
            "test loss against the number of steps."
        ),
        controls=[
            live.Slider("l2", _("penalty λ"), 0.001, 10, log=True, zero=True, then=begin_again),
            live.Toggle("show_maximum_margin", _("show maximum margin")),
        ],
        play=live.Play(step, GrowthRun.progress, GrowthRun.rewind),
    )


def _growth_scenes() -> dict[str, live.Scene]:
    def trained(l2: float, steps: int = LAST_STEP, typical: bool = False) -> GrowthRun:
        run = GrowthRun(l2, ready_made=True, typical=typical, show_maximum_margin=not typical)
        while run.steps < steps:
            run.advance(logistic.gradient)
        return run

    return {
        "typical": live.Scene(_("Typical sample"), trained(0.0, 10, typical=True)),
        "typical_penalised": live.Scene(_("Typical sample, λ = 1"), trained(1.0, typical=True)),
        "unpenalised": live.Scene(_("Lucky sample"), trained(0.0)),
        "early": live.Scene(_("Lucky, 10 steps"), trained(0.0, 10)),
        "penalised": live.Scene(_("Lucky, λ = 1"), trained(1.0)),
    }


def _draw_training_points(ax: Axes) -> Callable[[GrowthRun, NDArray], None]:
    titles = {False: _("20 training points (lucky)"), True: _("20 training points (typical)")}
    plotting.label(ax, titles[True], "x₁", "x₂", (-3.2, 3.2), (-3.2, 3.2))
    shade = plotting.Field(ax)
    points = plotting.ClassPoints(ax, [_("class 0"), _("class 1")], markersize=7)
    boundary = plotting.curve(ax, label=_("boundary"), linewidth=1.5)
    limit = plotting.curve(ax, plotting.GREY, linestyle=":", label=_("maximum margin"))

    def update(run: GrowthRun, widest: NDArray) -> None:
        (X, y), w = train_and_test(run.typical)[0], run.w
        ax.set_title(titles[run.typical])
        points.show(X[:, :2], y)
        shade.show(models.sigmoid(shade.points @ w[:2] + w[2]))
        boundary.set_data(*plotting.line_points(ax, w[:2], w[2]))
        limit.set_data(*plotting.line_points(ax, widest[:2], widest[2]))
        limit.set_visible(run.show_maximum_margin)

    return update


def _draw_growth_curves(lengths: Axes, losses: Axes) -> Callable[[GrowthRun, bool], None]:
    steps = (1, LAST_STEP)
    plotting.label(lengths, _("Size of the weights"), _("steps"), "‖w‖", steps, (0, 14))
    plotting.label(losses, _("Loss on the data"), _("steps"), _("mean loss"), steps, (0, 1))
    curves = [
        plotting.curve(lengths),
        plotting.curve(losses, plotting.GREEN, label=_("training loss")),
        plotting.curve(losses, plotting.RED, linestyle="--", label=_("test loss")),
    ]
    for ax in (lengths, losses):
        plotting.log_axis(ax, "x")
        ax.set_xticks([1, 10, 100, 1000, LAST_STEP])

    def update(run: GrowthRun, going_wrong: bool) -> None:
        for column, line in enumerate(curves, start=1):
            line.set_data(run.record[:, 0], run.record[:, column])
        longest, highest = (24, 2) if run.typical else (14, 1)
        # A student's wrong gradient leaves the usual axes, so widen them to show it.
        lengths.set_ylim(0, descent.DIVERGED_LOSS if going_wrong else longest)
        losses.set_ylim(0, descent.DIVERGED_LOSS if going_wrong else highest)

    return update


def _growth_values(run: GrowthRun, widest: NDArray) -> dict[str, str]:
    train, test = train_and_test(run.typical)
    values = {
        _("steps"): str(run.steps),
        "‖w‖": live.number(np.hypot(*run.w[:2])),
        _("training loss"): live.number(logistic.loss(run.w, *train) / len(train[1]), 3),
        _("test loss"): live.number(logistic.loss(run.w, *test) / len(test[1]), 3),
        _("test accuracy"): live.percent(np.mean((test[0] @ run.w >= 0) == test[1])),
    }
    if not run.show_maximum_margin:
        return values
    angle = "—"  # zero weights have no direction, and that of diverged weights means nothing
    if run.w.any() and not run.diverged:
        cosine = np.clip(run.w @ widest / np.hypot.reduce(run.w), -1, 1)
        angle = f"{np.degrees(np.arccos(cosine)):.1f}°"
    return values | {_("angle to maximum margin"): angle}
