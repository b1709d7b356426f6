"""Lesson 6's main figure: one weight arrow per class, and the regions that the arrows win."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.figures import handles, views
from helpers.figures.lesson06 import _descent
from helpers.figures.lesson06._descent import HOPELESS, STEPS, Descent, State
from helpers.messages import _
from helpers.models import multinomial

ARROW = 0.5  # an arrow's length per unit of ‖w‖
MOST_CLASSES = 6
LEAST_LOSS = 0.01  # the foot of the loss axis
GAP = np.full((1, 2), np.nan)


def tips(state: State) -> NDArray:
    return ARROW * state.active[:, :2]


def move_arrow(state: State, index: int, x: float, y: float) -> None:
    state.W[index, :2] = x / ARROW, y / ARROW
    _descent.begin_here(state)


def move_all(state: State, _index: int, x: float, y: float) -> None:
    shift = np.append([x, y] - tips(state).mean(axis=0), 0) / ARROW
    state.W, state.start = state.W + shift, state.start + shift  # the losses so far still hold


def borders(ax: Axes, W: NDArray) -> NDArray:
    """(m, 2): for each pair of classes, the stretch of their tie on which no other beats them."""
    pieces = [GAP]
    for j, k in combinations(range(len(W)), 2):
        ends = plotting.line_points(ax, W[j, :2] - W[k, :2], W[j, 2] - W[k, 2]).T
        if len(ends):
            line = np.linspace(ends[0], ends[1], 1000)
            on_top = line[np.isin((line @ W[:, :2].T + W[:, 2]).argmax(axis=1), [j, k])]
            pieces += [on_top[:1], on_top[-1:], GAP]
    return np.vstack(pieces)


def _scenes(descent: Descent, K: int) -> dict[str, live.Scene]:
    angles = 2 * np.pi * (0.43 + np.arange(K) / K)
    guess = 3.0 * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(K)])

    def after_training(classes: int) -> State:
        state = State(guess.copy(), guess.copy(), classes)
        while _descent.progress(state) < 1:
            descent.step(state)
        return state

    trained, two = after_training(K), after_training(2)
    shifted = State(trained.W, trained.start, K, losses=trained.losses)
    move_all(shifted, 0, 1.0, -0.9)
    return {
        "rough": live.Scene(_("A rough guess"), State(guess, guess.copy(), K)),
        "trained": live.Scene(_("Trained"), trained),
        "shifted": live.Scene(_("Trained, then shifted"), shifted),
        "two": live.Scene(_("Two classes"), two),
    }


def _loss_curves(ax: Axes) -> list[Line2D]:
    """The reader's own run, and two yardsticks for it."""
    limits = (-5, STEPS + 5), (0.8 * LEAST_LOSS, 1.3 * HOPELESS)
    plotting.label(ax, _("Training"), _("steps of gradient descent"), _("mean loss"), *limits)
    plotting.log_axis(ax, "y")
    curves = [
        plotting.curve(ax, plotting.RED, marker="o", markevery=[-1], zorder=3, label=_("this run")),
        plotting.curve(
            ax, plotting.FAINT, linewidth=5, label=_("from the rough guess, step size 1")
        ),
        plotting.curve(ax, plotting.GREY, linestyle=":", label=_("all classes equally likely")),
    ]
    ax.legend(loc="lower left", frameon=False, borderpad=0, labelspacing=0.2)
    return curves


def _readout(state: State, descent: Descent, losses: NDArray, whose: dict) -> live.Readout:
    z = state.active @ np.append(state.probe, 1)
    wrong, n = descent.mistakes(state.active)
    values = {
        _("mean loss"): live.number(losses[-1], 3),
        _("misclassified"): _("{count} of {n}").format(count=wrong, n=n),
        _("probe's scores"): live.number_list(z, 2),
        _("probabilities"): live.number_list(models.softmax(z), 3),
    }
    if state.classes == 2:
        values["σ(z₁ − z₂)"] = f"{models.sigmoid(z[0] - z[1]):.3f}"
    climbing = losses[-1] > 1.001 * losses[0]
    warning = _("The loss has risen. Is the gradient's sign wrong, or the step too large?")
    return live.Readout(values | whose, warning if climbing else "")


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
    X, y, K = view.X[view.drawn], view.y[view.drawn], len(view.class_names)
    descent = Descent(view.X, view.y)
    gradient = live.StudentFunction(softmax_gradient, multinomial.gradient)
    reach = max(3.2, 1.08 * np.abs(X).max())

    figure, (plane, record) = plotting.panels(1.5, 1, height=400)
    x_name, y_name = view.feature_names
    limits = (-1.45 * reach, 1.45 * reach), (-reach, reach)
    plotting.label(plane, _("The highest score wins"), x_name, y_name, *limits)
    plane.set_aspect("equal")  # or the right angles would not look right
    shade = plotting.Field(plane, size=70)
    points = plotting.ClassPoints(plane, view.class_names, markersize=5)
    border = plotting.curve(plane, linewidth=1.5, label=_("boundaries"), zorder=4)
    sides = plotting.curve(plane, linestyle="--", linewidth=1, label=_("differences"), zorder=4)
    halo = plotting.Arrows(plane, "white", head=11, linewidth=5.5)
    arrows = [plotting.Arrows(plane, plotting.class_colour(k), 11, linewidth=3) for k in range(K)]
    badges = plotting.ClassPoints(
        plane,
        view.class_names,
        in_legend=False,
        markersize=8,
        markeredgecolor=plotting.INK,
        markeredgewidth=1,
        zorder=5.5,
    )  # so that an arrow's class shows by shape too
    centre = plotting.probe(
        plane, plotting.ACCENT, marker="P", markersize=11, label=_("all arrows")
    )
    probe = plotting.probe(plane, label=_("probe"))

    plotting.legend(figure, 7 if data is None else 5)
    history, example, chance = _loss_curves(record)
    scenes = _scenes(descent, K)
    runs = {s.classes: descent.record(s) for s in (scenes["trained"].state, scenes["two"].state)}

    def show(state: State) -> live.Readout:
        W, ends = state.active, tips(state)
        shade.show_classes(models.softmax(shade.points @ W[:, :2].T + W[:, 2]))
        points.show(X, np.where(y < state.classes, y, -1))
        for k, line in enumerate(points.lines):
            line.set_visible(k < state.classes)
        border.set_data(*borders(plane, W).T)
        sides.set_data(*np.vstack([[a, b, GAP[0]] for a, b in combinations(ends, 2)]).T)
        halo.show([0, 0], ends)
        for k, arrow in enumerate(arrows):
            arrow.show([0, 0], ends[k : k + 1])
        badges.show(0.45 * ends, np.arange(len(ends)))
        centre.set_data(*ends.mean(axis=0)[:, None])
        probe.set_data(*state.probe[:, None])
        losses = descent.record(state)
        for line, run in [(history, losses), (example, runs[state.classes])]:
            line.set_data(np.arange(len(run)), np.clip(run, LEAST_LOSS, HOPELESS))
        chance.set_data([0, STEPS], np.log([state.classes] * 2))
        return _readout(state, descent, losses, gradient.readout)

    options = {K: _("all"), 2: _("the first two")}
    fewer = [live.Choice("classes", _("classes"), options, then=_descent.begin_here)]
    return live.Plan(
        figure,
        show,
        scenes,
        description=_(
            "Left: classes of points in a plane that is divided into one region per class, with "
            "one weight arrow per class. Each boundary is at right angles to the line between two "
            "arrows' tips. Right: the mean loss at each step of training."
        ),
        controls=[
            live.Slider("step_size", _("step size"), 0.1, 10, log=True),
            *(fewer if K > 2 else []),
        ],
        drags=[
            live.Drag(plane, _("a class's arrow"), tips, move_arrow),
            live.Drag(plane, _("all arrows together"), lambda s: tips(s).mean(axis=0), move_all),
            handles.probe(plane),
        ],
        play=live.Play(lambda s: descent.step(s, gradient), _descent.progress, _descent.rewind),
        note=view.note,
    )
