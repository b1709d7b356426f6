"""Lesson 2's main figure: each point's likelihood, and the way down the loss."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.figures import views
from helpers.figures.lesson02._descent import MOST_STEPS, Problem, diverged
from helpers.messages import _

MOST_STEMS = 40
MAGNIFIED = 3  # the mean pull is far shorter than the pulls that it averages


@dataclass
class State:
    w: float  # w and b follow the end of the trail, as far as the map reaches
    b: float
    trail: NDArray  # (steps + 1, 2)
    method: str = "gradient"
    step_size: float = 1.0
    pulls: bool = False


def start_here(state: State) -> None:
    state.trail = np.array([[state.w, state.b]])


def move_point(state: State, _index: int, w: float, b: float) -> None:
    state.w, state.b = w, b
    start_here(state)


def rewind(state: State) -> None:
    move_point(state, 0, *state.trail[0].tolist())


@live.figure
def likelihood_descent(
    data: views.Data = None, scene: live.SceneName = None, *, gradient: Callable | None = None
) -> live.Plan:
    """Fit a sigmoid by hand, by gradient descent or by Newton's method. `data`: one feature.

    `gradient` is your own `gradient(w_hat, X, y)`, which gradient descent then uses.
    """
    view = views.classes(data, datasets.load("challenger"))
    problem = Problem(view.standardised().X, view.y, gradient)
    x, y = view.X[:, 0], view.y
    (centre,), (spread,) = views.centre_and_spread(view.X)
    reach = max(4.0, float(np.ceil(1.4 * np.abs(problem.best).max())))
    names = view.class_names if data is not None else [_("no damage"), _("damage")]

    figure, (fit, plane) = plotting.panels(1.5, 1, height=390)
    titles = [
        _("Each solid stem is one point's likelihood"),
        _("Each arrow is one point's residual"),
    ]
    plotting.label(
        fit,
        titles[0],
        view.feature_names[0],
        _("probability of {name}").format(name=names[1]),
        views.limits(x[view.drawn], 0.05),
        (-0.05, 1.05),
    )
    places = _side_by_side(x[view.drawn], gap=0.009 * np.ptp(fit.get_xlim()))
    plotting.ClassPoints(fit, names, markersize=7).show(np.c_[places, y[view.drawn]], y[view.drawn])
    few = np.linspace(0, len(places) - 1, min(len(places), MOST_STEMS)).round().astype(int)
    stem_x, X_few, y_few = places[few], problem.X_hat[view.drawn[few]], y[view.drawn[few]]
    colours = [plotting.class_colour(k) for k in (0, 1)]
    stems = [plotting.curve(fit, c, linewidth=2.5, solid_capstyle="butt") for c in colours]
    links = [plotting.curve(fit, c, linewidth=0.9, linestyle=":") for c in colours]
    residuals = [plotting.Arrows(fit, c, head=5, linewidth=1.2, zorder=2) for c in colours]
    grid = np.linspace(*fit.get_xlim(), 200)
    curve = plotting.curve(fit, label=_("model"))
    link_key = plotting.curve(fit, plotting.GREY, linewidth=1, linestyle=":")
    link_key.set_label(_("point to its stem"))

    _draw_map(plane, problem, reach)
    pulls = [plotting.Arrows(plane, c, head=5, linewidth=1) for c in colours]
    path = plotting.curve(plane, plotting.RED, linewidth=1.2, marker=".", label=_("path"))
    mean_pull = plotting.Arrows(plane, head=7, linewidth=2.5)
    pull_key = plotting.curve(plane, marker=">")
    pull_key.set_label(_("mean pull × {factor}").format(factor=MAGNIFIED))
    here = plotting.probe(plane, plotting.ACCENT, marker="o")
    plotting.legend(figure, columns=7)

    def show(state: State) -> live.Readout:
        point = state.trail[-1]
        curve.set_data(grid, models.sigmoid(point[0] * (grid - centre) / spread + point[1]))
        p, scale = models.sigmoid(X_few @ point), reach / 2
        stem_ends, link_ends = (np.c_[end, p, np.nan * p] for end in (1 - y_few, y_few))
        tips = y_few + np.clip(p - y_few, -0.02, 0.02)  # short of the marker, which would hide them
        for k in (0, 1):
            own = (y_few == k) & (not state.pulls)
            stems[k].set_data(np.repeat(stem_x[own], 3), stem_ends[own].ravel())
            links[k].set_data(np.repeat(stem_x[own], 3), link_ends[own].ravel())
            own = (y_few == k) & state.pulls
            residuals[k].show(np.c_[stem_x, p][own], np.c_[stem_x, tips][own])
            pulls[k].show(point, point + scale * (k - p[own, None]) * X_few[own])
        mean_pull.show(point, point + MAGNIFIED * scale * state.pulls * problem.mean_pull(point))
        fit.set_title(titles[state.pulls])
        link_key.set_visible(not state.pulls)
        pull_key.set_visible(state.pulls)
        path.set_data(*state.trail.T)
        here.set_data(*point[:, None])

        loss, w = problem.loss(point), point[0] / spread
        values = {
            _("likelihood"): _exp_as_text(-loss),
            _("loss L"): live.number(loss),
            _("steps"): str(len(state.trail) - 1),
            _("w in the data's units"): live.formatted(w, "z.4g"),
            _("b in the data's units"): live.formatted(point[1] - w * centre, "z.4g"),
        }
        whose = problem.gradient.readout if state.method == "gradient" else {}
        return live.Readout(values | whose, _verdict(problem, state.trail))

    def step(state: State) -> None:
        point = problem.step(state.trail[-1], state.method, state.step_size)
        state.trail = np.vstack([state.trail, point])
        state.w, state.b = np.clip(point, -reach, reach).tolist()

    def at(w: float, b: float, method: str = "gradient", pulls: bool = True) -> State:
        return State(float(w), float(b), np.array([[w, b]]), method, pulls=pulls)

    best_w, best_b = problem.best
    methods = {"gradient": _("gradient"), "newton": _("Newton"), "undamped": _("undamped Newton")}
    too_many = _("Stems and arrows are drawn for {count} points.").format(count=MOST_STEMS)
    return live.Plan(
        figure,
        show,
        {
            "guess": live.Scene(_("A first guess"), at(-0.6, 0.8, pulls=False)),
            "descent": live.Scene(_("Gradient descent"), at(1.0, -2.0)),
            "newton": live.Scene(_("Newton"), at(0.5, 0.5, "newton", pulls=False)),
            "fitted": live.Scene(_("The best fit"), at(best_w, best_b, pulls=False)),
        },
        description=_(
            "Left: points with labels 0 and 1, a sigmoid curve, and a stem for each point as long "
            "as its likelihood. Right: a contour map of the loss over weight and bias, with the "
            "present model, each point's pull on it, and the steps that it has taken."
        ),
        controls=[
            live.Slider("w", _("weight w"), -reach, reach, then=start_here),
            live.Slider("b", _("bias b"), -reach, reach, then=start_here),
            live.Toggle("pulls", _("show pulls")),
            live.Choice("method", _("method"), methods, then=rewind),
            live.Slider("step_size", _("step size η (mean loss)"), 0.1, 100, log=True, then=rewind),
        ],
        drags=[live.Drag(plane, _("the weight and the bias"), lambda s: s.trail[-1], move_point)],
        play=live.Play(step, lambda s: problem.progress(s.trail), rewind, seconds=0.06),
        note=f"{view.note} {too_many if len(y) > MOST_STEMS else ''}".strip(),
    )


def _draw_map(plane: Axes, problem: Problem, reach: float) -> None:
    span = (-reach, reach)
    title, weight = _("The loss L: darker is higher"), _("weight w (feature standardised)")
    plotting.label(plane, title, weight, _("bias b"), span, span)
    plane.set_aspect("equal")  # or the pull would not cross the contours at right angles
    shade = plotting.Field(plane, plotting.LOSS_MAP, size=64)
    losses = problem.loss_map(shade.points)
    # The square root of a bowl is a cone, whose contours are evenly spaced.
    height = np.sqrt((losses - losses.min()) / np.ptp(losses))
    shade.show(height)
    plotting.Contours(plane, np.linspace(0.1, 0.9, 9).tolist(), 64, linewidth=0.5).show(height)
    if not problem.separated:
        plane.plot(*problem.best, "+", color=plotting.INK, markersize=9, label=_("lowest loss"))


def _verdict(problem: Problem, trail: NDArray) -> str:
    if diverged(trail[-1]):
        return _("The steps diverged: the point has left the map far behind.")
    if len(trail) > 1 and problem.loss(trail[-1]) > problem.loss(trail[-2]) + 1e-9:
        return _("The loss went up: the step is too long, or it points the wrong way.")
    if problem.separated:
        return _("A threshold separates these classes, so the loss has no lowest point (lesson 4).")
    if problem.balanced(trail[-1]):
        return _("The pulls cancel: this is the maximum-likelihood fit.")
    if len(trail) > MOST_STEPS:
        return _("Not at the bottom after {count} steps.").format(count=MOST_STEPS)
    return ""


def _side_by_side(x: NDArray, gap: float) -> NDArray:
    """Moves a few equal values slightly apart, so that each has a stem of its own."""
    places = x.copy()
    for value, count in zip(*np.unique(x, return_counts=True), strict=True):
        if count > 1:
            places[x == value] += np.linspace(-0.5, 0.5, count) * gap * min(count - 1, 3)
    return places


def _exp_as_text(log: float) -> str:
    """e^log, even where that is too small for a float."""
    if log > -7:
        return f"{np.exp(log):.2g}"
    power, fraction = divmod(log / np.log(10), 1)
    digits, carry = f"{10**fraction:.1e}".split("e")
    return live.typeset(f"{digits}e{int(power) + int(carry)}")
