"""Training on separable data: the weights never stop growing, and the test loss rises."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.figures import descent
from helpers.figures.lesson04._training import (
    LAST_STEP,
    Gradient,
    GrowthRun,
    maximum_margin,
    two_gaussian_classes,
)
from helpers.messages import _
from helpers.models import logistic
from helpers.models.notation import augment

PREVIEW = 50  # steps taken at once when λ changes; Play takes the rest

Labelled = tuple[NDArray, NDArray]  # augmented points, and their labels


@live.figure
def weight_growth(
    scene: live.SceneName = None, *, penalized_gradient: Gradient | None = None
) -> live.Plan:
    """Train on 20 separable points, and test on 2,000 more from the same source.

    `penalized_gradient(w_hat, X, y, l2)`: your own function, to train with in place of ours.
    """
    student = live.StudentFunction(
        penalized_gradient, lambda w_hat, X, y, l2: logistic.gradient(w_hat, augment(X), y, l2)
    )
    rng = np.random.default_rng(4)  # a seed whose training points separate
    train, test = two_gaussian_classes(rng, 20), two_gaussian_classes(rng, 2000)
    widest = maximum_margin(*train)

    figure, (plane, lengths, losses) = plotting.panels(1.15, 1, 1)
    update_plane = _draw_training_points(plane, train, widest)
    update_curves = _draw_growth_curves(lengths, losses)
    plotting.legend(figure)

    def show(run: GrowthRun) -> live.Readout:
        warning = descent.descent_warning(run.w, run.losses)
        update_plane(run.w)
        update_curves(run, bool(warning))
        values = _growth_values(run, train, test, widest)
        if run.ready_made and penalized_gradient is not None:
            hint = _("This is the course's run. Press Play to train with your function.")
            return live.Readout(values, hint)
        return live.Readout(values | student.readout, warning)

    def step(run: GrowthRun) -> None:
        run.advance(lambda w_hat, X, y, l2: student(w_hat, X[:, :-1], y, l2), train, test)
        run.ready_made = False

    def begin_again(run: GrowthRun) -> None:
        run.rewind()
        while run.steps < PREVIEW and not run.diverged:
            step(run)

    return live.Plan(
        figure,
        show,
        _growth_scenes(train, test),
        description=_(
            "Left: twenty points that a line separates, with the trained boundary and the "
            "maximum-margin line. Middle: the length of the weights against the number of steps. "
            "Right: with no penalty, the training loss falls while the test loss turns and rises."
        ),
        controls=[
            live.Slider("l2", _("penalty λ"), 0.001, 10, log=True, zero=True, then=begin_again)
        ],
        play=live.Play(step, GrowthRun.progress, GrowthRun.rewind),
    )


def _growth_scenes(train: Labelled, test: Labelled) -> dict[str, live.Scene]:
    def trained(l2: float, steps: int = LAST_STEP) -> GrowthRun:
        run = GrowthRun(l2, ready_made=True)
        while run.steps < steps:
            run.advance(logistic.gradient, train, test)
        return run

    return {
        "unpenalised": live.Scene(_("No penalty"), trained(0.0)),
        "early": live.Scene(_("After 10 steps"), trained(0.0, 10)),
        "penalised": live.Scene(_("Penalty λ = 1"), trained(1.0)),
    }


def _draw_training_points(ax: Axes, train: Labelled, widest: NDArray) -> Callable[[NDArray], None]:
    plotting.label(ax, _("20 training points"), "x₁", "x₂", (-3.2, 3.2), (-3.2, 3.2))
    shade = plotting.Field(ax)
    points = plotting.ClassPoints(ax, [_("class 0"), _("class 1")], markersize=7)
    points.show(train[0][:, :2], train[1])
    boundary = plotting.curve(ax, label=_("boundary"), linewidth=1.5)
    limit = plotting.curve(ax, plotting.GREY, linestyle=":", label=_("maximum margin"))
    limit.set_data(*plotting.line_points(ax, widest[:2], widest[2]))

    def update(w: NDArray) -> None:
        shade.show(models.sigmoid(shade.points @ w[:2] + w[2]))
        boundary.set_data(*plotting.line_points(ax, w[:2], w[2]))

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
        # A student's wrong gradient leaves the usual axes, so widen them to show it.
        lengths.set_ylim(0, descent.DIVERGED_LOSS if going_wrong else 14)
        losses.set_ylim(0, descent.DIVERGED_LOSS if going_wrong else 1)

    return update


def _growth_values(
    run: GrowthRun, train: Labelled, test: Labelled, widest: NDArray
) -> dict[str, str]:
    angle = "—"  # zero weights have no direction, and that of diverged weights means nothing
    if run.w.any() and not run.diverged:
        cosine = np.clip(run.w @ widest / np.hypot.reduce(run.w), -1, 1)
        angle = f"{np.degrees(np.arccos(cosine)):.1f}°"
    return {
        _("steps"): str(run.steps),
        "‖w‖": live.number(np.hypot(*run.w[:2])),
        _("training loss"): live.number(logistic.loss(run.w, *train) / len(train[1]), 3),
        _("test loss"): live.number(logistic.loss(run.w, *test) / len(test[1]), 3),
        _("test accuracy"): f"{np.mean((test[0] @ run.w >= 0) == test[1]):.1%}",
        _("angle to maximum margin"): angle,
    }
