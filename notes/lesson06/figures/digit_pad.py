"""Softmax on handwriting: ten learned templates, and a pad to draw on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _
from helpers.plotting.axes import WIDTH

from ._handwriting import block_counts, ink_of

MOST_POINTS = 600
HEIGHT = 400
# Left, bottom, width and height in pixels: the square panels must be as tall as the bar chart.
BOXES = np.array(
    [[14, 152, 222, 222], [262, 152, 222, 222], [556, 152, 310, 222], [14, 24, 852, 68]]
)
TEMPLATE_MAP = LinearSegmentedColormap.from_list("w", [plotting.BLUE, "white", plotting.ORANGE])
INK_MAP = LinearSegmentedColormap.from_list("ink", ["white", plotting.INK])


@dataclass
class PadState:
    ink: NDArray

    def put_pen_down(self, _index: int, x: float, y: float) -> None:
        self.ink = np.vstack([self.ink, [x, y, 1]])[:MOST_POINTS]

    def move_pen(self, _index: int, x: float, y: float) -> None:
        if not len(self.ink) or np.hypot(*(self.ink[-1, :2] - [x, y])) > 0.015:
            self.ink = np.vstack([self.ink, [x, y, not len(self.ink)]])[:MOST_POINTS]

    def pen_position(self) -> NDArray:
        return self.ink[-1, :2] if len(self.ink) else np.array([0.1, 0.9])

    def clear(self) -> None:
        self.ink = np.empty((0, 3))


@cache
def _digit_weights() -> tuple[NDArray, NDArray]:
    digits = datasets.load("digits")
    fit = models.fit_softmax(digits.X / 16, digits.y, l2=1.0)
    return np.asarray(fit.w), np.asarray(fit.b)


@live.figure
def digit_pad(scene: live.SceneName = None) -> live.Plan:
    """Draw a digit, and see the ten probabilities that softmax regression gives it."""
    W, b = _digit_weights()

    figure = Figure(figsize=(WIDTH / 100, HEIGHT / 100), dpi=100)
    pad, bitmap, answer, templates = (figure.add_axes(box / ([WIDTH, HEIGHT] * 2)) for box in BOXES)
    update_drawing = _draw_pad_and_pixels(pad, bitmap)
    plotting.label(answer, _("Its answer"), _("digit"), _("probability"), (-0.6, 9.6), (0, 1))
    answer.set(xticks=range(10), yticks=[0, 0.5, 1])
    bars = answer.bar(range(10), 0, color=plotting.GREEN, gid="probabilities")
    _draw_templates(templates, W)

    def show(state: PadState) -> live.Readout:
        counts = block_counts(state.ink)
        update_drawing(state.ink, counts)
        p = models.softmax(W @ counts.ravel() / 16 + b)
        for bar, height in zip(bars, p, strict=True):
            bar.set_height(height if len(state.ink) else 0)
        return _digit_readout(state, p)

    return live.Plan(
        figure,
        show,
        _digit_scenes(),
        description=_(
            "Left: a pad with a handwritten digit. Middle: the drawing as 8 × 8 pixels. Right: a "
            "bar for the probability of each digit. Below: each digit's weights as a small picture."
        ),
        controls=[live.Button(_("Clear"), PadState.clear)],
        drags=[
            live.Drag(
                pad,
                _("the pen"),
                PadState.pen_position,
                PadState.move_pen,
                anywhere=True,
                press=PadState.put_pen_down,
            )
        ],
    )


def _digit_scenes() -> dict[str, live.Scene]:
    three = np.vstack([_arc(0.48, 0.68, 0.17, 150, -90), _arc(0.48, 0.32, 0.19, 90, -150)])
    letter = [(0.3, 0.15), (0.7, 0.85)], [(0.3, 0.85), (0.7, 0.15)]
    return {
        "three": live.Scene(_("A three"), PadState(ink_of(three))),
        "letter": live.Scene(_("The letter X"), PadState(ink_of(*letter))),
    }


def _arc(x: float, y: float, radius: float, start: float, end: float) -> NDArray:
    angles = np.radians(np.linspace(start, end, 20))
    return [x, y] + radius * np.column_stack([1.2 * np.cos(angles), np.sin(angles)])


def _draw_pad_and_pixels(pad: Axes, bitmap: Axes) -> Callable[[NDArray, NDArray], None]:
    plotting.label(pad, _("Draw here"), "", "", (0, 1), (0, 1))
    plotting.label(bitmap, _("The model sees"), _("8 × 8 pixels"), "", (0, 1), (0, 1))
    for ax in (pad, bitmap):
        ax.set(xticks=[], yticks=[], aspect="equal")
        ax.spines[:].set_visible(True)
    trace = plotting.curve(pad, linewidth=7, solid_capstyle="round")
    pixels = plotting.Field(bitmap, INK_MAP, (0, 16), size=128, gid="pixels")
    # A line through one point draws nothing, so each stroke also starts with a dot.
    dots = plotting.curve(
        pad, linestyle="", marker="o", markersize=7, markeredgewidth=0, gid="dots"
    )

    def update(ink: NDArray, counts: NDArray) -> None:
        starts = np.flatnonzero(ink[:, 2])
        trace.set_data(*np.insert(ink[:, :2], starts, np.nan, axis=0).T)
        dots.set_data(*ink[starts, :2].T)
        pixels.show(np.kron(counts[::-1], np.ones((16, 16))).ravel())  # blocks with sharp edges

    return update


def _draw_templates(ax: Axes, W: NDArray) -> None:
    padded = np.pad(W.reshape(10, 8, 8), [(0, 0), (0, 0), (1, 1)])
    limit = np.percentile(np.abs(W), 98)
    extent = (-0.5, 9.5, 0, 0.8)
    ax.imshow(np.hstack(list(padded)), TEMPLATE_MAP, vmin=-limit, vmax=limit, extent=extent)
    ax.vlines(np.arange(0.5, 9), 0, 0.8, color=plotting.FAINT, linewidth=1)
    ax.set(title=_("The templates: ink on orange counts for a digit, ink on blue against it"))
    ax.set(xticks=range(10), yticks=[], frame_on=False)
    ax.tick_params(length=0, labelsize=11)


def _digit_readout(state: PadState, p: NDArray) -> live.Readout:
    if not len(state.ink):
        return live.Readout({_("best guess"): "—"}, _("Hold the mouse button down and draw."))
    first, second = np.argsort(-p)[:2]
    return live.Readout(
        {
            _("best guess"): str(first),
            _("its probability"): live.number(p[first]),
            _("runner-up"): str(second),
            _("runner-up's probability"): f"{p[second]:.2f}",
        },
        _("The pen is empty. Press Clear.") if len(state.ink) >= MOST_POINTS else "",
    )
