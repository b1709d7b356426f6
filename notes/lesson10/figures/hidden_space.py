"""Lesson 10's main figure: the hidden layer bends the plane until one line is enough."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.messages import _
from helpers.models import mlp

from ...shared import descent, views
from . import _marks, _shapes, _training
from ._training import BATCH_SIZE, STEPS, NetworkRun, Trainer

LOWEST_LOSS, HIGHEST_LOSS = 1e-3, 100.0  # the ends of the loss axis
Update = Callable[[NetworkRun, NDArray, NDArray], None]  # the state, and the drawn X and y


@live.figure
def hidden_space(
    data: views.Data = None, scene: live.SceneName = None, *, backward: Callable | None = None
) -> live.Plan:
    """Place or train a network's hidden lines, and watch them warp the plane.

    `data`: two features, two classes. `backward`: your function from the exercise, to train with.
    """
    tables = {"xor": _shapes.xor()}
    if data is None:
        tables |= {n: getattr(_shapes, n)() for n in ("circles", "moons", "spirals")}
    shapes = {name: views.classes(data, table).standardised() for name, table in tables.items()}
    trainer, first = Trainer(shapes, backward), shapes["xor"]
    limit = max(2.0, *(1.04 * np.abs(view.X[view.drawn]).max() for view in shapes.values()))
    names = first.class_names if data is not None else [_("class 0"), _("class 1")]
    marker_size = 5.5 if len(first.drawn) < 300 else 4

    figure, (plane, hidden, weights_panel, loss_panel) = _panels(first, limit)
    update_plane = _draw_plane(plane, names, marker_size, limit)
    update_hidden = _draw_hidden_space(hidden, names, marker_size, limit)
    diagram, update_loss = _marks.NetworkDiagram(weights_panel), _draw_loss(loss_panel)
    plotting.legend(figure)

    def show(state: NetworkRun) -> live.Readout:
        view, (loss, wrong) = shapes[state.shape], trainer.loss_and_mistakes(state)
        X, y, losses = view.X[view.drawn], view.y[view.drawn], np.append(state.losses, loss)
        update_plane(state, X, y)
        update_hidden(state, X, y)
        update_loss(state, losses)
        diagram.show(state.network)
        values = _network_values(state, loss, wrong, len(view.y)) | trainer.backward.readout
        return live.Readout(values, _network_verdict(state, losses, wrong))

    batches = _("Each step of descent uses up to {rows} rows, in turn.").format(rows=BATCH_SIZE)
    return live.Plan(
        figure,
        show,
        _network_scenes(trainer),
        description=_(
            "Left: two classes in the plane, with one line for each hidden unit and the "
            "network's curved boundary. Middle: the same points, moved by the hidden "
            "layer, and cut by one straight line. Right: the network's weights, and its loss."
        ),
        controls=_network_controls(several_shapes=data is None),
        drags=[
            live.Drag(plane, _("a hidden line"), lambda s: s.line_handles, trainer.move_line),
            live.Drag(plane, _("an arrow's tip"), lambda s: s.tip_handles, trainer.rotate_line),
        ],
        play=live.Play(trainer.train_one_frame, trainer.progress, _training.rewind),
        note=f"{first.note} {batches if len(first.y) > BATCH_SIZE else ''}".strip(),
    )


def _network_controls(several_shapes: bool) -> list[live.Slider | live.Choice]:
    controls: list[live.Slider | live.Choice] = [
        live.Slider("warp", _("warp"), 0, 1, 0.02),
        live.Slider(
            "width", _("width m"), 2, _training.MAX_WIDTH, 1, whole=True, then=_training.randomise
        ),
        live.Slider("seed", _("seed"), 0, 20, 1, whole=True, then=_training.randomise),
        live.Slider("step_size", _("learning rate η"), 0.1, 10, 0.1, log=True),
        live.Toggle("with_output", _("show output unit")),
        live.Toggle("with_grid", _("show grid")),
    ]
    if several_shapes:
        options = {
            "xor": _("XOR"),
            "circles": _("circles"),
            "moons": _("moons"),
            "spirals": _("spirals"),
        }
        controls.append(live.Choice("shape", _("data set"), options, then=_training.randomise))
    return controls


def _network_scenes(trainer: Trainer) -> dict[str, live.Scene]:
    folded = trainer.with_hidden_layer("xor", [[3, 1.9], [1.9, 3]], [2.7, -2.7], [-2.1, -1.3])
    crossed = trainer.with_hidden_layer("xor", [[3, 0], [0, 3]], [0, 0], [1.8, 1.8])
    wider = trainer.random_start(
        "circles" if "circles" in trainer.shapes else "xor", 3, 1, steps=400
    )
    start = trainer.random_start("xor", 2, 6)
    return {
        "folded": live.Scene(_("Two lines, one fold"), folded),
        "by_hand": live.Scene(_("Your turn"), crossed),
        "random_start": live.Scene(_("A random start"), start),
        "three_units": live.Scene(_("Three units"), wider),
        "hidden_only": live.Scene(
            _("Hidden units only"), replace(folded, with_output=False, with_grid=False)
        ),
        "training": live.Scene(_("Ready to train"), replace(start, with_grid=False)),
    }


def _panels(view: views.View, limit: float) -> tuple[Figure, list[Axes]]:
    figure, (plane, hidden, weights_panel) = plotting.panels(1, 1, 0.5, height=375)
    grid = figure.add_gridspec(2, 3, width_ratios=[1, 1, 0.5], height_ratios=[1.25, 1])
    for ax, cell in [(plane, grid[:, 0]), (hidden, grid[:, 1]), (weights_panel, grid[0, 2])]:
        ax.set_subplotspec(cell)
    across, up = view.feature_names
    side, square = (-limit, limit), (-0.06, 1.06)
    plotting.label(plane, _("The input plane"), across, up, side, side)
    plotting.label(hidden, _("The same points in hidden space"), "", "", square, square)
    for ax, name in [(plane, "input plane"), (hidden, "hidden space")]:
        ax.set_aspect("equal", anchor="N")
        ax.set_gid(name)
    hidden.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    hidden.set_yticks([0, 0.5, 1], ["0", "½", "1"])
    return figure, [plane, hidden, weights_panel, figure.add_subplot(grid[1, 2])]


def _draw_plane(ax: Axes, names: list[str], marker_size: float, limit: float) -> Update:
    shade = plotting.Field(ax, size=60, gid="probabilities")
    grid = _marks.SquaresPatch(
        ax, _marks.grid_squares(limit), facecolor=plotting.INK, alpha=0.07, gid="flat grid"
    )
    points = plotting.ClassPoints(ax, names, markersize=marker_size)
    lines = _marks.UnitLines(ax, in_legend=True)
    boundary = plotting.Contours(
        ax, [0], 60, color=plotting.INK, linewidth=2, label=_("boundary, p = ½")
    )
    arrows = plotting.Arrows(ax, plotting.ACCENT, head=7, linewidth=1.8)

    def update(state: NetworkRun, X: NDArray, y: NDArray) -> None:
        z = mlp.forward(state.network, shade.points)[1][:, 0]
        shade.show(models.sigmoid(z))
        boundary.show(z)
        shade.set_visible(state.with_output)
        boundary.line.set_visible(state.with_output)
        grid.set_visible(state.with_grid)
        points.show(X, y)
        lines.show(_marks.hidden_lines(state.network, limit))
        arrows.show(state.line_handles, state.tip_handles)

    return update


def _draw_hidden_space(ax: Axes, names: list[str], marker_size: float, limit: float) -> Update:
    dark_squares, light_squares = _marks.grid_squares(limit), _marks.grid_squares(limit, dark=False)
    shade = plotting.Field(ax, size=50)
    light = _marks.SquaresPatch(ax, light_squares, facecolor="white")
    look = {"facecolor": plotting.FAINT, "edgecolor": plotting.GREY, "linewidth": 0.3}
    dark = _marks.SquaresPatch(ax, dark_squares, gid="warped grid", **look)
    points = plotting.ClassPoints(ax, names, in_legend=False, markersize=marker_size, gid="warped")
    lines = _marks.UnitLines(ax, in_legend=False)
    output_line = plotting.curve(ax, zorder=4, gid="output line")

    def update(state: NetworkRun, X: NDArray, y: NDArray) -> None:
        space, t = _marks.HiddenProjection(state.network, dark_squares), state.warp

        def warped(points: NDArray) -> NDArray:
            return (1 - t) * (points / limit + 1) / 2 + t * space.project(points)

        for patch, squares in [(light, light_squares), (dark, dark_squares)]:
            patch.show(warped(squares))
            patch.set_visible(state.with_grid)
        points.show(warped(X), y)
        unit_lines = _marks.hidden_lines(state.network, limit)
        lines.show(warped(unit_lines[: 2 if state.width == 2 else 0]))
        with_output = bool(state.with_output and t == 1)  # its line is straight only at warp 1
        shade.set_visible(with_output)
        if with_output:
            shade.show(models.sigmoid(shade.points @ space.w + space.b))
        output_line.set_data(*plotting.line_points(ax, with_output * space.w, space.b))
        ax.set(**_hidden_labels(state.width))

    return update


def _draw_loss(ax: Axes) -> Callable[[NetworkRun, NDArray], None]:
    plotting.log_axis(ax, "x")
    plotting.log_axis(ax, "y")
    plotting.label(ax, "", _("step"), _("mean loss"), (0.5, STEPS[-1]), (LOWEST_LOSS, HIGHEST_LOSS))
    ax.set(xticks=[1, 30, 1000], yticks=[0.01, 1, 100])
    ax.axhspan(np.log(2), HIGHEST_LOSS, color=plotting.FAINT, alpha=0.6, linewidth=0)
    ax.text(45, 9, _("worse than guessing"), ha="center", va="center", fontsize=8)
    trace = plotting.curve(ax, linewidth=1.6, gid="loss curve")
    now, level = plotting.probe(ax, clip_on=False), plotting.curve(ax, linewidth=1, linestyle=":")

    def update(state: NetworkRun, losses: NDArray) -> None:
        steps = np.maximum(STEPS[: len(losses)], 0.5)  # step 0 stands at the axis's left end
        heights = np.clip(losses, LOWEST_LOSS, HIGHEST_LOSS)
        trace.set_data(steps, heights)
        now.set_data(steps[-1:], heights[-1:])
        level.set_data([0.5, STEPS[-1]], heights[[-1, -1]])
        for part in (ax, trace, now, level):  # the painter draws these even if ax is hidden
            part.set_visible(state.with_output)

    return update


def _hidden_labels(width: int) -> dict[str, str]:
    if width == 2:
        return {"xlabel": _("h₁, the output of unit 1"), "ylabel": _("h₂, the output of unit 2")}
    return {"xlabel": _("odd units' share of z"), "ylabel": _("even units' share of z")}


def _network_values(state: NetworkRun, loss: float, wrong: int, n: int) -> dict[str, str]:
    weights = ", ".join(live.number(round(v, 1), 1) for v in state.network.V[0])
    count = _("{count} of {n}").format(count=wrong, n=n)
    return {
        _("on the wrong side"): count if state.with_output else "—",  # of a boundary not shown
        _("mean loss"): live.number(loss, 3),
        _("step"): str(STEPS[len(state.losses)]),
        _("output weights v"): weights,
    }


def _network_verdict(state: NetworkRun, losses: NDArray, wrong: int) -> str:
    # Small rises are normal for a network, so only a large one gets a warning.
    if descent.has_diverged(state.weights, losses) or losses[-1] > 1.5 * max(losses[0], 0.7):
        return descent.descent_warning(state.weights, losses)
    if state.warp < 1:
        return _("At warp 0 the points are as on the left. At warp 1 they are in hidden space.")
    if not state.with_output:
        return _("The output unit is hidden. Turn it on to see where it draws its boundary.")
    if not wrong:
        return _("In hidden space, one straight line separates the classes.")
    if len(losses) == len(STEPS):
        return _("The run is over, with points still wrong. Try another seed, or more units.")
    return _("The straight line in hidden space still leaves points on the wrong side.")
