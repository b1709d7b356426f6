"""The parts of `hidden_space`'s picture: a chequered grid, its warp, and the network diagram."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import NDArray

from helpers import plotting
from helpers.messages import _
from helpers.models import mlp

SQUARES, SEGMENTS = 12, 4  # per side of the grid; per side of a square, so that it can bend
UNIT_COLOURS = (plotting.GREEN, "#b5427f", plotting.GREY)  # unit 1, unit 2, and all the others
UNIT_DASHES = ("--", "-.", (0, (1, 1)))


def grid_squares(limit: float, dark: bool = True) -> NDArray:
    """(squares, corners, 2): outlines of one colour's squares on a board from −limit to limit."""
    corners = np.array([0, 1, 1 + 1j, 1j, 0])
    outline = np.interp(np.linspace(0, 4, 4 * SEGMENTS + 1), range(5), corners)
    points = [i + 1j * j for i, j in np.ndindex(SQUARES, SQUARES) if (i + j) % 2 == dark]
    board = np.add.outer(points, outline)
    return limit * (2 * np.stack([board.real, board.imag], axis=-1) / SQUARES - 1)


class SquaresPatch(PathPatch):
    """All the squares of one colour, as one shape."""

    def __init__(self, ax: Axes, squares: NDArray, **style: Any) -> None:
        codes = np.full(squares.shape[:2], Path.LINETO)
        codes[:, 0] = Path.MOVETO
        self._codes = codes.ravel()
        super().__init__(
            Path(squares.reshape(-1, 2), self._codes),
            **{"linewidth": 0, "snap": False, **style},
        )
        ax.add_artist(self)

    def show(self, squares: NDArray) -> None:
        # Where the grid folds over, opposite windings would cancel and leave holes in the fill.
        x, y = squares[..., 0], squares[..., 1]
        clockwise = np.sum(x[:, :-1] * y[:, 1:] - x[:, 1:] * y[:, :-1], axis=1) < 0
        squares = np.where(clockwise[:, None, None], squares[:, ::-1], squares)
        self.set_path(Path(squares.reshape(-1, 2), self._codes))
        self.stale = True


class HiddenProjection:
    """Hidden space on a unit square, where the output's score is `w @ point + b` exactly.

    Two units are shown as they are. More are split into two groups, and each axis is one group's
    share of the score, stretched so that the `grid` fills the square.
    """

    def __init__(self, network: mlp.Network, grid: NDArray) -> None:
        self._network = network
        (v,), (c,) = network.V, network.c
        if len(v) == 2:
            self._matrix, self._offset, self.w, self.b = np.eye(2), np.zeros(2), v, c
            return
        shares = v[:, None] * np.eye(2)[np.arange(len(v)) % 2]
        reached = mlp.forward(network, grid.reshape(-1, 2))[0] @ shares
        low, span = reached.min(axis=0), np.maximum(np.ptp(reached, axis=0), 1e-9)
        self._matrix, self._offset, self.w, self.b = shares / span, low / span, span, c + low.sum()

    def project(self, points: NDArray) -> NDArray:
        return mlp.forward(self._network, points)[0] @ self._matrix - self._offset


def hidden_lines(network: mlp.Network, limit: float) -> NDArray:
    """(m, 81, 2): points along each unit's line. NaN outside the grid, and after each line."""
    length = np.maximum(np.hypot(*network.W.T), 1e-9)[:, None]
    normal, distances = network.W / length, np.append(np.linspace(-1.5, 1.5, 80), np.nan) * limit
    nearest, along = -network.b[:, None] * normal / length, normal[:, ::-1] * [-1, 1]
    points = nearest[:, None] + distances[:, None] * along[:, None]
    return np.where(np.abs(points).max(axis=2, keepdims=True) <= limit, points, np.nan)


class UnitLines:
    def __init__(self, ax: Axes, in_legend: bool) -> None:
        names = [_("unit 1: h₁ = ½"), _("unit 2: h₂ = ½"), None]
        look = {"linewidth": 1.5, "zorder": 2.5}
        self._lines = [
            plotting.curve(ax, colour, linestyle=dash, label=name if in_legend else None, **look)
            for colour, dash, name in zip(UNIT_COLOURS, UNIT_DASHES, names, strict=True)
        ]

    def show(self, points: NDArray) -> None:
        for line, part in zip(self._lines, np.split(points, [1, 2]), strict=True):
            line.set_data(*part.reshape(-1, 2).T)
            line.set_visible(len(part) > 0)  # even an empty line takes time to draw


class NetworkDiagram:
    """The units and their connections. A thicker line is a larger weight."""

    INPUTS, OUTPUT = np.array([[0, 0.72], [0, 0.28]]), np.array([2, 0.5])

    def __init__(self, ax: Axes) -> None:
        ax.set(title=_("The weights"), xlim=(-0.25, 2.25), ylim=(-0.07, 1.07), yticks=[])
        ax.set_xticks([-0.08, 1, 2.12], [_("input"), _("hidden"), _("output")])
        ax.tick_params(length=0, labelsize=8.5)
        ax.spines[:].set_visible(False)
        self.edges = LineCollection([], zorder=1, gid="connections")
        ax.add_collection(self.edges)
        node = {"marker": "o", "linestyle": "", "markersize": 10, "markeredgecolor": "white"}
        self._units = [plotting.curve(ax, colour, **node) for colour in UNIT_COLOURS]
        ring = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": plotting.GREY}
        for (x, y), name in zip([*self.INPUTS, self.OUTPUT], ["x₁", "x₂", " p "], strict=True):
            ax.text(x, y, name, ha="center", va="center", fontsize=9.5, bbox=ring)
        plotting.curve(ax, plotting.RED, linestyle=(0, (2, 1)), label=_("negative weight"))

    def show(self, network: mlp.Network) -> None:
        m = len(network.W)
        units = np.column_stack([np.ones(m), 0.5 + np.linspace(1, -1, m) * min(0.5, 0.16 * m)])
        weights = np.append(network.W, network.V)
        ends = [(x, unit) for unit in units for x in self.INPUTS]
        self.edges.set(
            segments=ends + [(unit, self.OUTPUT) for unit in units],
            linewidth=0.4 + 7 / np.sqrt(m) * np.tanh(np.abs(weights) / 12),
            color=[plotting.RED if weight < 0 else plotting.INK for weight in weights],
            linestyle=[(0, (2, 1)) if weight < 0 else "-" for weight in weights],
        )
        for line, part in zip(self._units, np.split(units, [1, 2]), strict=True):
            line.set_data(*part.T)
