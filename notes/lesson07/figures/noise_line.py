"""Lesson 7's main figure: a line with noise around it, and the loss that the noise implies."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from helpers import datasets, live, plotting
from helpers.messages import _

from ...shared import views
from ._noise import GAUSSIAN, LAPLACE, negative_log_density
from ._sample import LineState, Sample

DENSITY_MAP = LinearSegmentedColormap.from_list(
    "p", [(1, 1, 1), plotting.tint(plotting.ORANGE, 0.7)]
)


def move_line(state: LineState, index: int, _x: float, y: float) -> None:
    state.heights[index] = y


def outlier_handle(state: LineState) -> NDArray:
    return state.outlier if state.shows_outlier else np.empty((0, 2))


def _line_scenes(sample: Sample, copies: int) -> dict[str, live.Scene]:
    corner = np.array([np.interp(0.92, [0, 1], sample.xlim), np.interp(0.07, [0, 1], sample.ylim)])

    def fitted(copies: int = 0, noise: str = GAUSSIAN) -> LineState:
        state = LineState(np.zeros(2), sample.residual_sd, corner, copies, noise)
        sample.fit_line(state)
        sample.fit_sigma(state)
        return state

    rough = fitted()
    rough.heights += sample.residual_sd * np.array([1.6, -0.5])
    rough.sigma = float(f"{0.7 * sample.residual_sd:.2g}")
    return {
        "rough": live.Scene(_("A rough guess"), rough),
        "fitted": live.Scene(_("Most likely"), fitted()),
        "outliers": live.Scene(_("Outliers, Gaussian"), fitted(copies)),
        "laplace": live.Scene(_("Outliers, Laplace"), fitted(copies, LAPLACE)),
        "plain": live.Scene(_("Your line alone"), replace(rough, best_lines=False)),
        "plain_fitted": live.Scene(
            _("Best line, your σ"), replace(fitted(), sigma=rough.sigma, best_lines=False)
        ),
    }


class LinePanel:
    """The points, the reader's line with its density, and the best line for each noise."""

    def __init__(self, ax: Axes, view: views.View, sample: Sample) -> None:
        self.sample = sample
        title = _("Shading: the density p(y | x)")
        plotting.label(ax, title, view.feature_names[0], view.target_name, sample.xlim, sample.ylim)
        self.shade = plotting.Field(ax, DENSITY_MAP, (0, 0.6 / sample.residual_sd), gid="density")
        x, y, size = view.X[view.drawn, 0], view.y[view.drawn], 3 if len(view.y) > 200 else 6
        ax.plot(x, y, "o", color=plotting.BLUE, ms=size, mew=0, alpha=0.55)
        self.line = plotting.curve(ax, plotting.ACCENT, linewidth=2.5, label=_("your line"))
        dashes = {"ls": (0, (3, 3)), "lw": 2}
        dots = {"ls": (0, (0.01, 2.4)), "lw": 4.5, "dash_capstyle": "round"}
        self.best = {
            GAUSSIAN: plotting.curve(ax, label=_("best if Gaussian"), **dashes),
            LAPLACE: plotting.curve(ax, plotting.GREEN, label=_("best if Laplace"), **dots),
        }
        # A white edge keeps a best line visible where the reader's line lies along it.
        for mark in self.best.values():
            edge = withStroke(linewidth=mark.get_linewidth() + 2, foreground="white")
            mark.set_path_effects([edge])
        self.outlier = plotting.probe(
            ax, plotting.RED, marker="X", markersize=10, label=_("outliers")
        )
        self.hint = ax.annotate(
            _("drag to add outliers"), (0, 0), (-11, 0), textcoords="offset points", gid="hint"
        )
        self.hint.set(ha="right", va="center", fontsize=9)

    def show(self, state: LineState) -> None:
        (w, b), ends = self.sample.line(state), np.array(self.sample.xlim)
        residuals = self.shade.points @ [-w, 1] - b
        self.shade.show(np.exp(-negative_log_density(residuals, state.sigma, state.noise)))
        self.line.set_data(ends, w * ends + b)
        for noise, mark in self.best.items():
            heights = np.polyval(self.sample.best_line(state, noise), ends)
            mark.set(data=(ends, heights), visible=state.best_lines)
        self.outlier.set(data=state.outlier[:, None], visible=state.shows_outlier)
        self.outlier.set_color(plotting.RED if state.copies else plotting.GREY)
        self.hint.xy = tuple(state.outlier)
        self.hint.set_visible(state.shows_outlier and not state.copies)
        self.hint.stale = True  # setting xy does not mark it for redrawing


class NoisePanels:
    """Above, the residuals under the assumed density. Below, the loss for each residual."""

    def __init__(self, above: Axes, below: Axes, residual_sd: float) -> None:
        span = (-5 * residual_sd, 5 * residual_sd)
        self.grid = np.linspace(*span, 201)
        plotting.label(
            above, _("Does the noise match?"), "", _("density"), span, (0, 0.8 / residual_sd)
        )
        pale = plotting.tint(plotting.BLUE, 0.45)
        self.bars = plotting.Histogram(above, np.linspace(*span, 26), pale, label=_("residuals"))
        self.density = plotting.curve(above, plotting.ORANGE, label=_("assumed noise"))
        title, name = _("What a residual adds to the loss"), _("residual r = y − (wx + b)")
        plotting.label(below, title, name, _("extra loss"), span, (0, 12.5))
        self.loss = plotting.curve(below, plotting.ORANGE, gid="extra loss")
        for ax in (above, below):
            ax.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))

    def show(self, state: LineState, residuals: NDArray) -> None:
        self.bars.show(residuals)
        losses = negative_log_density(self.grid, state.sigma, state.noise)
        self.density.set_data(self.grid, np.exp(-losses))
        self.loss.set_data(self.grid, losses - losses.min())


@live.figure
def noise_line(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Drag a line through noisy points, under Gaussian or Laplace noise.

    `data`: one feature and a numeric target.
    """
    view = views.numeric_target(data, datasets.load("galton"))
    sample, max_copies = Sample(view.X[:, 0], view.y), max(2, round(len(view.y) / 30))

    figure, (placeholder,) = plotting.panels(1, height=390)
    placeholder.remove()
    axes = figure.subplot_mosaic("PA;PB", width_ratios=[1.45, 1])
    plane = axes["P"]
    left = LinePanel(plane, view, sample)
    right = NoisePanels(axes["A"], axes["B"], sample.residual_sd)
    plotting.legend(figure)

    def show(state: LineState) -> live.Readout:
        (w, b), r = sample.line(state), sample.residuals(state)
        left.show(state)
        right.show(state, r)
        return _line_readout(state, r, w, b)

    def move_outlier(state: LineState, _index: int, x: float, y: float) -> None:
        state.outlier = np.array([x, y])
        state.copies = state.copies or max_copies // 2  # dragging the marker switches outliers on

    return live.Plan(
        figure,
        show,
        _line_scenes(sample, max_copies // 2),
        description=_(
            "Left: points around a straight line, on shading that is darkest along the line. Upper "
            "right: a histogram of the residuals under the density of the assumed noise. Lower "
            "right: the loss for each residual, a parabola for Gaussian noise and a V for Laplace."
        ),
        controls=_line_controls(sample, max_copies),
        drags=[
            live.Drag(plane, _("the line"), lambda s: np.c_[sample.handle_x, s.heights], move_line),
            live.Drag(plane, _("the outliers"), outlier_handle, move_outlier),
        ],
        note=view.note,
    )


def _line_controls(
    sample: Sample, max_copies: int
) -> list[live.Slider | live.Choice | live.Button]:
    return [
        live.Slider("sigma", _("noise level σ"), *sample.sigma_range, 0.01, log=True),
        live.Choice("noise", _("noise"), {GAUSSIAN: _("Gaussian"), LAPLACE: _("Laplace")}),
        live.Slider("copies", _("outliers"), 0, max_copies, 1, whole=True),
        live.Toggle("best_lines", _("best lines")),
        live.Button(_("Fit the line"), sample.fit_line),
        live.Button(_("Fit σ"), sample.fit_sigma),
    ]


def _line_readout(state: LineState, r: NDArray, w: float, b: float) -> live.Readout:
    loss = negative_log_density(r, state.sigma, state.noise).sum()
    return live.Readout(
        {
            _("slope w"): live.number(w, 3),
            _("bias b"): live.number(b),
            _("sum of r²"): live.number(r @ r, 1),
            _("sum of |r|"): live.number(np.abs(r).sum(), 1),
            _("loss L"): live.number(loss, 1),
        }
    )
