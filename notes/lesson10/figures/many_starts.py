"""Two hundred networks learn XOR side by side, and some of them never do."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _
from helpers.models import mlp

from ...shared.descent import descend

ROWS, COLUMNS, CELLS = 10, 20, 10  # a grid of tiles, each CELLS × CELLS
STARTS, SOLVED_LOSS = ROWS * COLUMNS, 0.1  # a run has solved XOR if its mean loss is lower
TOP = 0.8  # of the loss axis
STEPS = np.arange(0, 1001, 5)  # taken by the end of each frame
DRAWN_FRAMES = np.r_[0:60:5, 60:160:10, 160:201:20]  # a subset, for speed
X = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
Y = np.array([[0.0], [1.0], [1.0], [0.0]])
TILE_OUTLINE = 0.5 + 0.43 * np.array(
    [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1], [np.nan, np.nan]]
)


@dataclass
class Starts:
    width: int
    seed: int
    weights: NDArray  # (STARTS, 4·width + 1)
    losses: NDArray  # (frames so far + 1, STARTS)
    learning_rate: float = 2.0
    scale: float = 1.0  # the standard deviation of the starting weights


def mean_losses(weights: NDArray) -> NDArray:
    return mlp.loss(mlp.forward(mlp.unpack(weights, 2), X)[1], Y) / len(X)


def probability_maps(weights: NDArray, tile: NDArray) -> NDArray:
    """(STARTS, points): each network's p. With mlp.forward this takes four times as long."""
    W, b, V, c = mlp.unpack(weights.astype(np.float32), 2)
    H = (1 + np.tanh((W @ tile.T + b[..., None]) / 2)) / 2  # σ(a) = (1 + tanh(a/2)) / 2
    return (1 + np.tanh(((V @ H)[:, 0] + c) / 2)) / 2


def reset_networks(state: Starts) -> None:
    rng = np.random.default_rng(state.seed)
    state.weights = state.scale * rng.normal(size=(STARTS, 4 * state.width + 1))
    state.losses = mean_losses(state.weights)[None]


def mean_gradients(weights: NDArray) -> NDArray:
    return mlp.pack(mlp.gradient(mlp.unpack(weights, 2), X, Y)) / len(X)


def train_networks(state: Starts) -> None:
    state.weights = descend(state.weights, mean_gradients, state.learning_rate, STEPS[1])
    state.losses = np.vstack([state.losses, mean_losses(state.weights)])


def progress(state: Starts) -> float:
    return (len(state.losses) - 1) / (len(STEPS) - 1)


def _trained_for(width: int, steps: int) -> Starts:
    state = Starts(width, 0, np.empty(0), np.empty(0))
    reset_networks(state)
    while STEPS[len(state.losses) - 1] < steps:
        train_networks(state)
    return state


@live.figure
def many_starts(scene: live.SceneName = None) -> live.Plan:
    """Train 200 networks on XOR's four points, each from its own random start."""
    figure, (wall, losses) = plotting.panels(2.35, 1, height=360)
    update_wall, update_losses = _draw_wall(wall), _draw_losses(losses)
    swatch = {"linestyle": "", "marker": "s", "markersize": 11}
    swatches = [
        plotting.curve(wall, plotting.tint(plotting.class_colour(k)), label=name, **swatch)
        for k, name in enumerate([_("p near 0"), _("p near 1")])
    ]
    plotting.legend(figure, handles=[*swatches, *losses.get_legend_handles_labels()[0]])

    def show(state: Starts) -> live.Readout:
        solved, steps = state.losses[-1] < SOLVED_LOSS, STEPS[: len(state.losses)]
        update_wall(state, solved)
        update_losses(state, solved)
        return live.Readout(
            {
                _("step"): str(steps[-1]),
                _("solved"): _("{count} of {n}").format(count=solved.sum(), n=STARTS),
                _("worst mean loss"): live.number(state.losses[-1].max(), 3),
            },
            _("Same data, same steps. Only the starting weights differ.")
            if len(steps) > 1
            else _("These are the random starts. Press Play to train them all."),
        )

    return live.Plan(
        figure,
        show,
        {
            "narrow": live.Scene(_("Width 2, trained"), _trained_for(2, steps=1000)),
            "wide": live.Scene(_("Width 8, under way"), _trained_for(8, steps=150)),
            "untrained": live.Scene(_("Width 2, untrained"), _trained_for(2, steps=0)),
        },
        description=_(
            "Left: a wall of 200 small probability maps, one for each random start, with the "
            "failures framed. Right: their loss curves. Some fall to zero, and others level off."
        ),
        controls=[
            live.Slider("width", _("width m"), 2, 8, 1, whole=True, then=reset_networks),
            live.Slider("seed", _("seed"), 0, 20, 1, whole=True, then=reset_networks),
            live.Choice(
                "learning_rate", _("learning rate η"), _options(0.1, 0.5, 2), then=reset_networks
            ),
            live.Choice("scale", _("starting scale"), _options(0.1, 1, 10), then=reset_networks),
        ],
        play=live.Play(train_networks, progress, reset_networks, seconds=0.03),
    )


def _options(*values: float) -> dict[float, str]:
    return {float(value): f"{value:g}" for value in values}


def _draw_wall(wall: Axes) -> Callable[[Starts, NDArray], None]:
    plotting.label(
        wall,
        _("Each tile is one network's map of p"),
        _("in each tile, x₁ runs across and x₂ up"),
        "",
        (0, COLUMNS),
        (0, ROWS),
    )
    wall.set(xticks=[], yticks=[], aspect="equal")
    wall.spines[:].set_visible(False)
    size = COLUMNS * CELLS  # a Field is square, so each row of cells is shown twice
    shade = plotting.Field(wall, size=size, gid="tiles")
    wall.vlines(range(COLUMNS + 1), 0, ROWS, "white", linewidth=2.5, zorder=5)
    wall.hlines(range(ROWS + 1), 0, COLUMNS, "white", linewidth=2.5, zorder=5)
    frames = plotting.curve(wall, plotting.RED, linewidth=1.5, zorder=6, gid="frames")
    side = np.linspace(-0.15, 1.15, CELLS, dtype=np.float32)
    tile = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    corners = np.column_stack(np.divmod(np.arange(STARTS), COLUMNS)[::-1])

    def update(state: Starts, solved: NDArray) -> None:
        p = probability_maps(state.weights, tile).reshape(ROWS, COLUMNS, CELLS, CELLS)
        shade.show(p.transpose(0, 2, 1, 3).reshape(-1, size).repeat(2, axis=0).ravel())
        frames.set_data(*(corners[~solved, None] + TILE_OUTLINE).reshape(-1, 2).T)

    return update


def _draw_losses(ax: Axes) -> Callable[[Starts, NDArray], None]:
    plotting.label(ax, _("Their losses"), _("step"), _("mean loss"), (0, STEPS[-1]), (0, TOP))
    thin = {"linewidth": 0.6, "solid_joinstyle": "bevel", "solid_capstyle": "butt", "snap": False}
    end = {"linestyle": "", "markersize": 6, "fillstyle": "none", "clip_on": False, "zorder": 4}
    pale = plotting.tint(plotting.GREY, 0.5)
    paths = [
        plotting.curve(ax, colour, gid=name, **thin)
        for colour, name in [(pale, "solved runs"), (plotting.RED, "failed runs")]
    ]
    ends = [
        plotting.curve(ax, plotting.GREY, marker="o", label=_("solved"), **end),
        plotting.curve(ax, plotting.RED, marker="s", label=_("not solved (framed)"), **end),
    ]
    ax.axhline(SOLVED_LOSS, color=plotting.INK, linewidth=1, linestyle="--", label=_("loss 0.1"))
    text = _("Press Play to draw\na curve for each network.")
    prompt = ax.text(STEPS[-1] / 2, TOP / 2, text, ha="center", color=plotting.GREY, gid="prompt")

    def update(state: Starts, solved: NDArray) -> None:
        steps = STEPS[: len(state.losses)]
        started = len(steps) > 1  # at step 0 the curves' ends would be one blob on the axis
        prompt.set_visible(not started)
        drawn = np.unique(DRAWN_FRAMES.clip(max=len(steps) - 1))
        curves = np.vstack([state.losses[drawn], np.full(STARTS, np.nan)]).T
        for line, mark, chosen in zip(paths, ends, [curves[solved], curves[~solved]], strict=True):
            latest = chosen[:, -2][(chosen[:, -2] <= TOP) & started]
            mark.set_data(np.full(len(latest), steps[-1]), latest)
            line.set_data(np.tile(np.append(steps[drawn], np.nan), len(chosen)), chosen.ravel())

    return update
