"""Lesson 2's main figure: each point's likelihood, and gradient descent on the log loss."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _

from ...shared import views
from ._one_feature import OneFeatureProblem

MOST_STEMS = 40
GRADIENT_ZOOM = 3  # enlarges its arrow: the gradient is a mean of terms that mostly cancel


@dataclass
class LikelihoodState:
    w: float  # the sliders' values: the end of the trail, clipped to the map
    b: float
    trail: NDArray  # (steps + 1, 2): every (w, b) of the run
    method: str = "gradient"
    step_size: float = 1.0  # the learning rate
    pulls: bool = False

    def start_here(self) -> None:
        self.trail = np.array([[self.w, self.b]])

    def move(self, _index: int, w: float, b: float) -> None:
        self.w, self.b = w, b
        self.start_here()

    def rewind(self) -> None:
        self.move(0, *self.trail[0].tolist())


@live.figure
def likelihood_descent(
    data: views.Data = None, scene: live.SceneName = None, *, gradient: Callable | None = None
) -> live.Plan:
    """Fit a sigmoid by hand, by gradient descent or by Newton's method. `data`: one feature.

    `gradient` is your own `gradient(w_hat, X, y)`, which gradient descent then uses.
    """
    view = views.classes(data, datasets.load("challenger"))
    names = view.class_names if data is not None else [_("no damage"), _("damage")]
    problem = OneFeatureProblem(view.standardised().X, view.y, gradient)
    limit = max(4.0, float(np.ceil(1.4 * np.abs(problem.best).max())))  # of the map's axes
    with_stems = np.unique(np.linspace(0, len(view.drawn) - 1, MOST_STEMS).round().astype(int))

    figure, (fit, plane) = plotting.panels(1.7, 1, height=390)
    update_fit = _draw_likelihood_panel(fit, view, names, with_stems)
    _draw_loss_map(plane, problem, limit)
    update_path = _draw_path_and_pulls(plane, problem, view.drawn[with_stems], limit / 2)
    plotting.legend(figure, columns=8 if data is None else 4)  # class names can be long

    def show(state: LikelihoodState) -> live.Readout:
        w, b = _in_data_units(state.trail[-1], view)
        update_fit(w, b, state.pulls)
        update_path(state)
        return _likelihood_readout(state, problem, w, b)

    def step(state: LikelihoodState) -> None:
        point = problem.step(state.trail[-1], state.method, state.step_size)
        state.trail = np.vstack([state.trail, point])
        state.w, state.b = np.clip(point, -limit, limit).tolist()

    too_many = _("Stems and arrows are drawn for {count} points.").format(count=MOST_STEMS)
    return live.Plan(
        figure,
        show,
        _likelihood_scenes(problem),
        description=_(
            "Left: points with labels 0 and 1, a sigmoid curve, and a stem for each point as long "
            "as its likelihood. Right: a contour map of the loss over weight and bias, with the "
            "present model, each point's pull on it, and the steps that it has taken."
        ),
        controls=_likelihood_controls(limit),
        drags=[
            live.Drag(
                plane, _("the weight and the bias"), lambda s: s.trail[-1], LikelihoodState.move
            )
        ],
        play=live.Play(
            step, lambda s: problem.progress(s.trail), LikelihoodState.rewind, seconds=0.06
        ),
        note=f"{view.note} {too_many if len(view.y) > MOST_STEMS else ''}".strip(),
    )


def _likelihood_scenes(problem: OneFeatureProblem) -> dict[str, live.Scene]:
    def at(w: float, b: float, method: str = "gradient", pulls: bool = False) -> LikelihoodState:
        return LikelihoodState(w, b, np.array([[w, b]]), method, pulls=pulls)

    return {
        "guess": live.Scene(_("A first guess"), at(-0.6, 0.8)),
        "descent": live.Scene(_("Gradient descent"), at(1.0, -2.0, pulls=True)),
        "newton": live.Scene(_("Newton"), at(0.5, 0.5, "newton")),
        "fitted": live.Scene(_("The best fit"), at(*problem.best.tolist())),
    }


def _likelihood_controls(limit: float) -> list[live.Slider | live.Choice]:
    methods = {"gradient": _("gradient"), "newton": _("Newton"), "undamped": _("undamped Newton")}
    return [
        live.Slider("w", _("weight w"), -limit, limit, then=LikelihoodState.start_here),
        live.Slider("b", _("bias b"), -limit, limit, then=LikelihoodState.start_here),
        live.Toggle("pulls", _("show pulls")),
        live.Choice("method", _("method"), methods, then=LikelihoodState.rewind),
        live.Slider(
            "step_size", _("learning rate η"), 0.1, 100, log=True, then=LikelihoodState.rewind
        ),
    ]


def _draw_likelihood_panel(
    ax: Axes, view: views.View, names: list[str], with_stems: NDArray
) -> Callable[[float, float, bool], None]:
    """Draws the points. Returns the function that updates the sigmoid and the stems."""
    x, y = view.X[view.drawn, 0], view.y[view.drawn]
    titles = _("Each solid stem is one point's likelihood"), _("Each arrow is one point's residual")
    y_name = _("probability of {name}").format(name=names[1])
    plotting.label(
        ax, titles[0], view.feature_names[0], y_name, views.limits(x, 0.03), (-0.05, 1.05)
    )
    gap = 0.0143 if len(x) <= MOST_STEMS else 0.0099  # a large table has less room for equal values
    drawn_x = _spread_ties(x, gap * (np.ptp(x) or np.ptp(ax.get_xlim())))
    plotting.ClassPoints(ax, names, markersize=6).show(np.c_[drawn_x, y], y)
    x, y, drawn_x = x[with_stems], y[with_stems], drawn_x[with_stems]
    colours = [plotting.class_colour(k) for k in (0, 1)]
    stems = [
        plotting.curve(ax, c, linewidth=1.8, solid_capstyle="butt", gid="stems") for c in colours
    ]
    links = [plotting.curve(ax, c, linewidth=0.7, linestyle=":", gid="links") for c in colours]
    residuals = [plotting.Arrows(ax, c, head=4, linewidth=1.2, zorder=2) for c in colours]
    grid = np.linspace(*ax.get_xlim(), 200)
    sigmoid = plotting.curve(ax, label=_("model"))
    link_legend = plotting.curve(ax, plotting.GREY, linewidth=1, linestyle=":")
    link_legend.set_label(_("point to its stem"))

    def update(w: float, b: float, pulls: bool) -> None:
        sigmoid.set_data(grid, models.sigmoid(w * grid + b))
        p = models.sigmoid(w * x + b)
        stem_ends, link_ends = (np.c_[end, p, np.nan * p] for end in (1 - y, y))
        tips = y + np.clip(p - y, -0.02, 0.02)  # stop short, or the marker hides the arrowhead
        for k in (0, 1):
            rows = (y == k) & (not pulls)
            stems[k].set_data(np.repeat(drawn_x[rows], 3), stem_ends[rows].ravel())
            links[k].set_data(np.repeat(drawn_x[rows], 3), link_ends[rows].ravel())
            rows = (y == k) & pulls
            residuals[k].show(np.c_[drawn_x, p][rows], np.c_[drawn_x, tips][rows])
        ax.set_title(titles[pulls])
        link_legend.set_visible(not pulls)

    return update


def _draw_loss_map(ax: Axes, problem: OneFeatureProblem, limit: float) -> None:
    span = (-limit, limit)
    title, weight = _("Log loss L: darker is higher"), _("weight w (feature standardised)")
    plotting.label(ax, title, weight, _("bias b"), span, span)
    ax.set_aspect("equal")  # or the gradient would not cross the contours at right angles
    shade = plotting.Field(ax, plotting.LOSS_MAP, size=64, gid="loss map")
    losses = problem.loss_map(shade.points)
    # The loss is roughly quadratic, so its square root has evenly spaced contours.
    height = np.sqrt((losses - losses.min()) / np.ptp(losses))
    shade.show(height)
    plotting.Contours(ax, np.linspace(0.1, 0.9, 9).tolist(), 64, linewidth=0.5).show(height)
    if not problem.separated:
        ax.plot(*problem.best, "+", color=plotting.INK, markersize=9, label=_("lowest loss"))


def _draw_path_and_pulls(
    ax: Axes, problem: OneFeatureProblem, rows: NDArray, scale: float
) -> Callable[[LikelihoodState], None]:
    """A point's pull is (y − p)·x̂, its term of the negative gradient. `scale` lengthens it."""
    X_hat, y = problem.X_hat[rows], problem.y[rows]
    colours = [plotting.class_colour(k) for k in (0, 1)]
    pulls = [plotting.Arrows(ax, c, head=5, linewidth=1, gid="pulls") for c in colours]
    path = plotting.curve(ax, plotting.RED, linewidth=1.2, marker=".", label=_("path"))
    downhill = plotting.Arrows(ax, head=7, linewidth=2.5, gid="mean pull")
    legend_entry = plotting.curve(
        ax, marker=">", label=_("−gradient × {factor}").format(factor=GRADIENT_ZOOM)
    )
    here = plotting.probe(ax, plotting.ACCENT, marker="o", label="(w, b)")

    def update(state: LikelihoodState) -> None:
        point = state.trail[-1]
        tips = point + scale * (y - models.sigmoid(X_hat @ point))[:, None] * X_hat
        for k in (0, 1):
            pulls[k].show(point, tips[(y == k) & state.pulls])
        downhill.show(
            point, point - GRADIENT_ZOOM * scale * state.pulls * problem.mean_gradient(point)
        )
        legend_entry.set_visible(state.pulls)
        path.set(data=state.trail.T, visible=len(state.trail) > 1)
        here.set_data(*point[:, None])

    return update


def _likelihood_readout(
    state: LikelihoodState, problem: OneFeatureProblem, w: float, b: float
) -> live.Readout:
    loss = problem.loss(state.trail[-1])
    values = {
        _("likelihood"): _exp_as_text(-loss),
        _("log loss L"): live.number(loss),
        _("steps"): str(len(state.trail) - 1),
        _("w in the data's units"): live.formatted(w, "z.4g"),
        _("b in the data's units"): live.formatted(b, "z.4g"),
    }
    trains_with = problem.gradient.readout if state.method == "gradient" else {}
    return live.Readout(values | trains_with, problem.verdict(state.trail))


def _in_data_units(point: NDArray, view: views.View) -> tuple[float, float]:
    (centre,), (spread,) = views.centre_and_spread(view.X)
    return point[0] / spread, point[1] - point[0] * centre / spread


def _spread_ties(x: NDArray, gap: float) -> NDArray:
    """Moves equal values slightly apart, so that each has a stem of its own."""
    drawn_x = x.copy()
    for value, count in zip(*np.unique(x, return_counts=True), strict=True):
        if count > 1:
            drawn_x[x == value] += np.linspace(-0.5, 0.5, count) * gap * min(count - 1, 3)
    return drawn_x


def _exp_as_text(log: float) -> str:
    """e^log, even where that is too small for a float."""
    if log > -7:
        return f"{np.exp(log):.2g}"
    power, fraction = divmod(log / np.log(10), 1)
    digits, carry = f"{10**fraction:.1e}".split("e")
    return live.typeset(f"{digits}e{int(power) + int(carry)}")
