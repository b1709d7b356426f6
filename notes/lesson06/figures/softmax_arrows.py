"""Lesson 6's main figure: one weight arrow per class, and the region where each class wins."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _
from helpers.models import multinomial

from ...shared import descent, views
from ...shared.side_panel import side_panel
from ...shared.student import StudentFunction
from ._readout import number_list
from ._training import STEPS, ArrowsState, SoftmaxProblem

MOST_CLASSES = 6
LEAST_LOSS = 0.01  # the bottom of the loss axis
GAP = np.full((1, 2), np.nan)  # breaks a line into segments


@live.figure
def softmax_arrows(
    data: views.Data = None,
    scene: live.SceneName = None,
    *,
    softmax_gradient: Callable[[NDArray, NDArray, NDArray], NDArray] | None = None,
) -> live.Plan:
    """Drag one weight arrow per class, or train them, with your `softmax_gradient` if given.

    `data`: two features and up to six classes.
    """
    penguins = datasets.load("penguins", features=["bill_length_mm", "flipper_length_mm"])
    view = views.classes(data, penguins, MOST_CLASSES).standardised()
    problem, K = SoftmaxProblem(view.X, view.y), len(view.class_names)
    gradient = StudentFunction(softmax_gradient, multinomial.gradient)
    scenes = _arrows_scenes(problem, K)
    trained = scenes["trained"].state, scenes["two"].state

    figure, (plane, history) = plotting.panels(1.5, 1, height=400)
    update_regions = _draw_class_regions(plane, view)
    update_arrows = _draw_weight_arrows(plane, view.class_names)
    plotting.legend(figure, 7 if data is None else 5)
    update_history = _draw_loss_history(
        history, {s.classes: problem.loss_history(s) for s in trained}
    )
    show_history = side_panel(figure)

    def show(state: ArrowsState) -> live.Readout:
        losses = problem.loss_history(state)
        if state.history != history.get_visible():
            show_history(state.history)
            plane.apply_aspect()  # now, so that a drag is mapped rightly before the next paint
        update_regions(state.active)
        update_arrows(state)
        update_history(losses, state.classes)
        return _arrows_readout(state, problem, losses, gradient.readout)

    return live.Plan(
        figure,
        show,
        scenes,
        description=_(
            "Left: classes of points in a plane that is divided into one region per class, with "
            "one weight arrow per class. Each boundary is at right angles to the line between two "
            "arrows' tips. Right, if shown: the mean loss at each step of training."
        ),
        controls=_arrows_controls(K),
        drags=_arrows_drags(plane),
        play=live.Play(lambda s: problem.step(s, gradient), problem.progress, ArrowsState.rewind),
        note=view.note,
    )


def _arrows_controls(K: int) -> list[live.Slider | live.Choice | live.Toggle]:
    layers = {"arrows": _("arrows"), "differences": _("their differences"), "all": _("everything")}
    classes = {K: _("all"), 2: _("the first two")}
    class_choice = [live.Choice("classes", _("classes"), classes, then=ArrowsState.start_here)]
    return [
        live.Slider("step_size", _("learning rate η"), 0.1, 10, log=True),
        *(class_choice if K > 2 else []),
        live.Toggle("history", _("show the loss curve")),
        live.Choice("layers", _("show"), layers),
    ]


def _arrows_drags(ax: Axes) -> list[live.Drag]:
    return [
        live.Drag(ax, _("a class's arrow"), lambda s: s.tips, ArrowsState.move_arrow),
        live.Drag(ax, _("all arrows together"), lambda s: s.centre_handle, ArrowsState.move_all),
        live.Drag(ax, _("the probe"), lambda s: s.probe_handle, ArrowsState.move_probe),
    ]


def _arrows_scenes(problem: SoftmaxProblem, K: int) -> dict[str, live.Scene]:
    angles = 2 * np.pi * (0.43 + np.arange(K) / K)
    guess = 3.0 * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(K)])

    def after_training(classes: int) -> ArrowsState:
        state = ArrowsState(guess.copy(), guess.copy(), classes)
        while problem.progress(state) < 1:
            problem.step(state)
        return state

    trained, two = after_training(K), after_training(2)
    shifted = ArrowsState(trained.W, trained.start, K, losses=trained.losses)
    shifted.move_all(0, 1.0, -0.9)
    return {
        "rough": live.Scene(_("A rough guess"), ArrowsState(guess, guess.copy(), K)),
        "trained": live.Scene(_("Trained"), trained),
        "shifted": live.Scene(_("Trained, then shifted"), shifted),
        "two": live.Scene(_("Two classes"), two),
        "simple": live.Scene(_("Trained, arrows only"), replace(trained, layers="arrows")),
        "plane": live.Scene(_("The plane alone"), replace(trained, layers="arrows", history=False)),
    }


def _draw_class_regions(ax: Axes, view: views.View) -> Callable[[NDArray], None]:
    X, y = view.X[view.drawn], view.y[view.drawn]
    limit = max(3.2, 1.08 * np.abs(X).max())
    x_name, y_name = view.feature_names
    spans = (-1.45 * limit, 1.45 * limit), (-limit, limit)
    plotting.label(ax, _("The highest score wins"), x_name, y_name, *spans)
    ax.set_aspect("equal")  # so that right angles are drawn as right angles
    shade = plotting.Field(ax, size=70, gid="probabilities")
    points = plotting.ClassPoints(ax, view.class_names, markersize=5)
    boundaries = plotting.curve(ax, linewidth=1.5, label=_("boundaries"), zorder=4)

    def update(W: NDArray) -> None:
        shade.show_classes(models.softmax(shade.points @ W[:, :2].T + W[:, 2]))
        points.show(X, np.where(y < len(W), y, -1))
        for k, line in enumerate(points.lines):
            line.set_visible(k < len(W))
        boundaries.set_data(*_decision_boundaries(ax, W).T)

    return update


def _decision_boundaries(ax: Axes, W: NDArray) -> NDArray:
    """(m, 2): for each pair of classes, the segment where they tie for the highest score."""
    pieces = [GAP]
    for j, k in combinations(range(len(W)), 2):
        ends = plotting.line_points(ax, W[j, :2] - W[k, :2], W[j, 2] - W[k, 2]).T
        if len(ends):
            line = np.linspace(ends[0], ends[1], 1000)
            on_top = line[np.isin((line @ W[:, :2].T + W[:, 2]).argmax(axis=1), [j, k])]
            pieces += [on_top[:1], on_top[-1:], GAP]
    return np.vstack(pieces)


def _draw_weight_arrows(ax: Axes, names: list[str]) -> Callable[[ArrowsState], None]:
    differences = plotting.curve(ax, linestyle="--", linewidth=1, label=_("differences"), zorder=4)
    outline = plotting.Arrows(ax, "white", head=11, linewidth=5.5)
    arrows = [
        plotting.Arrows(ax, plotting.class_colour(k), 11, linewidth=3) for k in range(len(names))
    ]
    # A marker on each arrow shows its class by shape as well as by colour.
    edged = {"markeredgecolor": plotting.INK, "markeredgewidth": 1, "zorder": 5.5}
    markers = plotting.ClassPoints(ax, names, False, markersize=8, **edged)
    centre = plotting.probe(ax, plotting.ACCENT, marker="P", markersize=11, label=_("all arrows"))
    probe = plotting.probe(ax, label=_("probe"))

    def update(state: ArrowsState) -> None:
        tips = state.tips
        differences.set_data(*np.vstack([[a, b, GAP[0]] for a, b in combinations(tips, 2)]).T)
        outline.show([0, 0], tips)
        for k, arrow in enumerate(arrows):
            arrow.show([0, 0], tips[k : k + 1])
        markers.show(0.45 * tips, np.arange(len(tips)))
        centre.set_data(*tips.mean(axis=0)[:, None])
        probe.set_data(*state.probe[:, None])
        differences.set_visible(state.layers != "arrows")
        for mark in (centre, probe):
            mark.set_visible(state.layers == "all")

    return update


def _draw_loss_history(
    ax: Axes, default_runs: dict[int, NDArray]
) -> Callable[[NDArray, int], None]:
    """The present run, beside the default run for as many classes and the loss of guessing."""
    spans = (-5, STEPS + 5), (0.8 * LEAST_LOSS, 1.3 * descent.DIVERGED_LOSS)
    plotting.label(ax, _("Training"), _("steps of gradient descent"), _("mean loss"), *spans)
    plotting.log_axis(ax, "y")
    run = plotting.curve(
        ax, plotting.RED, marker="o", markevery=[-1], zorder=3, label=_("this run")
    )
    default = plotting.curve(
        ax, plotting.FAINT, linewidth=5, label=_("from the rough guess, η = 1")
    )
    chance = plotting.curve(ax, plotting.GREY, linestyle=":", label=_("all classes equally likely"))
    ax.legend(loc="lower left", frameon=False, borderpad=0, labelspacing=0.2)

    def update(losses: NDArray, classes: int) -> None:
        for line, values in [(run, losses), (default, default_runs[classes])]:
            line.set_data(range(len(values)), np.clip(values, LEAST_LOSS, descent.DIVERGED_LOSS))
        chance.set_data([0, STEPS], np.log([classes] * 2))

    return update


def _arrows_readout(
    state: ArrowsState, problem: SoftmaxProblem, losses: NDArray, trains_with: dict
) -> live.Readout:
    z = state.active @ np.append(state.probe, 1)
    wrong, n = problem.mistakes(state.active)
    values = {
        _("mean loss"): live.number(losses[-1], 3),
        _("misclassified"): _("{count} of {n}").format(count=wrong, n=n),
    }
    if state.layers == "all":
        values[_("probe's scores")] = number_list(z, 2)
        values[_("probabilities")] = number_list(models.softmax(z), 3)
        if state.classes == 2:
            values["σ(z₁ − z₂)"] = f"{models.sigmoid(z[0] - z[1]):.3f}"
    return live.Readout(values | trains_with, descent.descent_warning(state.active, losses))
