"""Lesson 8's main figure: points narrow the posterior of (w, b), whose mode is the ridge fit."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from helpers import datasets, live, plotting
from helpers.messages import _

from ...shared import views
from ._line_posterior import CIRCLE, LinePosterior

MOST_POINTS, LINES = 100, 15
LEAST_SD, LARGEST_SD = 0.2, 2.0
PATH_PENALTIES = np.append(0, np.logspace(-4, 7, 110))[:, None]
NO_POINTS = np.empty((0, 2))
STANDARD_DRAWS = np.random.default_rng(5).normal(size=(LINES, 2))


@dataclass
class PosteriorState:
    points: NDArray  # (m, 2): those that can be dragged
    whole_table: bool = False  # also use the whole table, when it is too long to drag
    noise_sd: float = 0.8
    prior_sd: float = 0.6
    l2: float = (0.8 / 0.6) ** 2
    bands: bool = False


def update_l2(state: PosteriorState) -> None:
    state.l2 = float(np.clip((state.noise_sd / state.prior_sd) ** 2, 0.01, 100))


def update_sds(state: PosteriorState) -> None:
    """Change σ_w to match λ, and σ too if σ_w reaches the end of its slider."""
    state.prior_sd = float(np.clip(state.noise_sd / state.l2**0.5, LEAST_SD, LARGEST_SD))
    state.noise_sd = float(np.clip(state.prior_sd * state.l2**0.5, LEAST_SD, LARGEST_SD))


def move_point(state: PosteriorState, index: int, x: float, y: float) -> None:
    state.points[index] = x, y


def add_point(state: PosteriorState, x: float, y: float) -> None:
    state.points = np.vstack([state.points, [x, y]])[:MOST_POINTS]


def remove_point(state: PosteriorState, index: int) -> None:
    state.points = np.delete(state.points, index, axis=0)


def _example_table() -> datasets.Table:
    rng = np.random.default_rng(3)
    x = rng.uniform(-1, 1.5, 37)
    y = 1.4 * x + 0.8 + rng.normal(0, 0.8, 37)
    return datasets.Table(np.r_[1.0, -0.6, 0.4, x][:, None], np.r_[2.5, -0.2, 1.1, y], ("x",), "y")


class LinesPanel:
    """The data, with the lines that the posterior finds plausible."""

    def __init__(self, ax: Axes, table: NDArray, names: Sequence[str]) -> None:
        x_limit, y_limit = np.maximum([3.2, 5.0], 1.08 * np.abs(table).max(axis=0))
        title = _("Click to add a point, double-click to remove it")
        plotting.label(ax, title, names[0], names[1], (-x_limit, x_limit), (-y_limit, y_limit))
        self.ends = np.array([[-x_limit, 1], [x_limit, 1], [np.nan, np.nan]])
        self.grid = np.column_stack([np.linspace(-x_limit, x_limit, 41), np.ones(41)])
        self.band = Polygon(NO_POINTS, color=plotting.tint(plotting.BLUE, 0.15), lw=0, gid="band")
        ax.add_patch(self.band)
        self.table_points = plotting.curve(ax, plotting.GREY, ls="", marker=".", ms=4)
        pale = plotting.tint(plotting.BLUE, 0.55)
        self.draws = plotting.curve(ax, pale, linewidth=0.8, label=_("draws from the posterior"))
        self.noise_band = plotting.curve(ax, linewidth=1.2, linestyle=":")
        self.least_squares = plotting.curve(ax, plotting.ORANGE, ls="--", label=_("least squares"))
        self.mode = plotting.curve(ax, linewidth=2.4, label=_("posterior mode (ridge)"))
        dot = {"linestyle": "", "marker": "o", "markeredgecolor": "white", "markeredgewidth": 0.6}
        self.points = plotting.curve(ax, plotting.ACCENT, markersize=8, **dot)

    def show(self, state: PosteriorState, fit: LinePosterior, l2: float) -> None:
        ends, grid = self.ends, self.grid
        mode, root = fit.mode(l2), fit.covariance_root(state.noise_sd, l2)
        self.points.set_data(*state.points.T)
        heights = (mode + STANDARD_DRAWS @ root) @ ends.T
        self.draws.set(data=(np.tile(ends[:, 0], LINES), heights.ravel()), visible=not state.bands)
        self.least_squares.set_data(ends[:, 0], ends @ fit.least_squares)
        self.least_squares.set_visible(fit.has_one_best_line)
        self.mode.set_data(ends[:, 0], ends @ mode)

        margin = 1.96 * np.sqrt(state.noise_sd**2 + np.sum((grid @ root.T) ** 2, axis=1))
        lower, upper = (np.column_stack([grid[:, 0], grid @ mode + s * margin]) for s in (-1, 1))
        self.band.set(xy=np.vstack([lower, upper[::-1]]), visible=state.bands)
        edges = ends @ mode + 1.96 * state.noise_sd * np.array([[-1], [1]])
        self.noise_band.set(data=(np.tile(ends[:, 0], 2), edges.ravel()), visible=state.bands)


class WeightsPanel:
    """Prior, likelihood and posterior in the plane of (w, b)."""

    def __init__(self, ax: Axes) -> None:
        title = _("Each point here is a whole line")
        plotting.label(ax, title, _("slope w"), _("bias b"), (-2.4, 3.4), (-2.1, 2.7))
        ax.set_aspect("equal")
        ax.axhline(0, color=plotting.FAINT, linewidth=1, zorder=0)
        ax.axvline(0, color=plotting.FAINT, linewidth=1, zorder=0)
        self.prior = plotting.curve(ax, plotting.GREY, ls="-.", linewidth=1.5, label=_("prior"))
        self.likelihood = plotting.curve(ax, plotting.ORANGE, ls="--", label=_("likelihood"))
        pale = plotting.tint(plotting.BLUE, 0.2)
        self.posterior = Polygon(NO_POINTS, fc=pale, ec=plotting.BLUE, lw=1.5, label=_("posterior"))
        ax.add_patch(self.posterior)
        self.draws = plotting.curve(ax, plotting.BLUE, ls="", marker=".", ms=4)
        self.path = plotting.curve(ax, plotting.GREEN, ls=":", label=_("ridge path, all λ"))
        self.least_squares = plotting.probe(ax, plotting.ORANGE, marker="s")
        self.mode = plotting.probe(ax, markersize=8)

    def show(self, state: PosteriorState, fit: LinePosterior, l2: float) -> None:
        mode, root = fit.mode(l2), fit.covariance_root(state.noise_sd, l2)
        self.prior.set_data(*(2 * state.prior_sd * CIRCLE).T)
        outline = fit.ellipse(state.noise_sd, 0) if fit.count else NO_POINTS
        self.likelihood.set(data=outline.T, visible=fit.count > 0)
        self.posterior.set_xy(fit.ellipse(state.noise_sd, l2))
        self.draws.set_data(*(mode + STANDARD_DRAWS @ root).T)
        self.path.set(data=fit.mode(PATH_PENALTIES).T, visible=fit.count > 0)
        self.least_squares.set_data(*fit.least_squares[:, None])
        self.mode.set_data(*mode[:, None])


@live.figure
def prior_to_posterior(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Add points, and watch the prior over a line become its posterior. `data`: one feature."""
    view = views.numeric_target(data, _example_table())
    table, names = np.column_stack([view.X, view.y]), [*view.feature_names, view.target_name]
    if data is not None:  # standardise, so that a prior around zero suits any units
        both = dataclasses.replace(view, X=table, feature_names=names).standardised()
        table, names = both.X, both.feature_names

    figure, (left, right) = plotting.panels(1.2, 1, height=390)
    lines, weights = LinesPanel(left, table, names), WeightsPanel(right)
    plotting.legend(figure, columns=4)

    def show(state: PosteriorState) -> live.Readout:
        fit = LinePosterior(np.vstack([state.points, table if state.whole_table else NO_POINTS]))
        l2 = (state.noise_sd / state.prior_sd) ** 2
        lines.table_points.set_data(*(table[view.drawn] if state.whole_table else NO_POINTS).T)
        lines.show(state, fit, l2)
        weights.show(state, fit, l2)
        return _posterior_readout(state, fit, l2)

    scenes = _posterior_scenes(table)
    return live.Plan(
        figure,
        show,
        scenes if data is None else {"all": scenes["all"]} | scenes,
        description=_(
            "Left: a few points, the least-squares line, the flatter ridge line and a fan of "
            "plausible lines. Right: the plane of slope and bias, where the posterior's ellipse "
            "lies between the prior's circle and the likelihood's ellipse."
        ),
        controls=_posterior_controls(),
        drags=[
            live.Drag(
                left,
                _("a point"),
                lambda s: s.points,
                move_point,
                ring=False,
                add=add_point,
                remove=remove_point,
            )
        ],
        note=view.note,
    )


def _posterior_scenes(table: NDArray) -> dict[str, live.Scene]:
    too_long = len(table) > MOST_POINTS
    everything = PosteriorState(NO_POINTS if too_long else table, whole_table=too_long)
    return {
        "few": live.Scene(_("Three points"), PosteriorState(table[:3])),
        "prior": live.Scene(_("No data"), PosteriorState(NO_POINTS)),
        "one_point": live.Scene(_("One point"), PosteriorState(table[:1])),
        "all": live.Scene(_("All the points"), everything),
    }


def _posterior_controls() -> list[live.Slider | live.Choice]:
    return [
        live.Slider("noise_sd", _("noise σ"), LEAST_SD, LARGEST_SD, 0.05, then=update_l2),
        live.Slider("prior_sd", _("prior width σ_w"), LEAST_SD, LARGEST_SD, 0.05, then=update_l2),
        live.Slider("l2", "λ = σ²/σ_w²", 0.01, 100, log=True, then=update_sds),
        live.Toggle("bands", _("error bars")),
    ]


def _posterior_readout(state: PosteriorState, fit: LinePosterior, l2: float) -> live.Readout:
    def pair(values: NDArray) -> str:
        return f"({live.number(values[0])}, {live.number(values[1])})"

    sds = np.linalg.norm(fit.covariance_root(state.noise_sd, l2), axis=0)
    values = {
        _("data points"): str(fit.count),
        _("mode (w, b)"): pair(fit.mode(l2)),
        _("their standard deviations"): pair(sds),
        _("least squares"): pair(fit.least_squares) if fit.has_one_best_line else "—",
    }
    return live.Readout(values, _posterior_verdict(state, fit))


def _posterior_verdict(state: PosteriorState, fit: LinePosterior) -> str:
    if len(state.points) >= MOST_POINTS:
        return _("The figure is full. Remove a point before you add another.")
    if state.bands:
        return _("Shaded: the posterior's 95% band for a new y. Dotted: the mode ± 1.96σ.")
    if not fit.count:
        return _("With no data, the posterior is the prior.")
    if not fit.has_one_best_line:
        return _("Many lines fit equally well. The prior chooses among them.")
    return ""
