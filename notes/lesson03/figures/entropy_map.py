"""Where a classifier is unsure, and whether it is as sure as it should be."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _

from ...shared import handles, views

MEAN = np.array([0.8, 0.6])  # of class 1. Class 0 lies opposite, so the true score is 2·MEAN·x.
SIMULATED, SIMULATED_DRAWN, BINS = 20_000, 250, 10
SCALES = np.geomspace(0.1, 10, 41)
DOUBT = LinearSegmentedColormap.from_list("doubt", [(1, 1, 1), plotting.tint(plotting.GREY, 0.6)])


@dataclass
class EntropyState:
    scale: float
    probe: NDArray
    shading: bool = True
    curve: bool = True
    all_panels: bool = True

    def show_all_panels(self) -> None:
        self.all_panels = True

    def show_the_scale(self) -> None:
        """Without shading or the other panels, nothing in the picture would follow the slider."""
        self.shading = self.shading or not self.all_panels

    def move_scale(self, _index: int, x: float, _y: float) -> None:
        self.scale = float(f"{x:.2g}")


@dataclass(frozen=True)
class Classifier:
    """The weights at scale 1, and the points on which they are judged."""

    view: views.View
    w: NDArray
    b: float
    drawn: NDArray
    class_names: list[str]
    note: str

    def score(self, points: NDArray, scale: float) -> NDArray:
        return scale * (points @ self.w + self.b)

    def mean_loss(self, scale: float) -> float:
        y = self.view.y
        return models.cross_entropy_loss(self.score(self.view.X, scale), y) / len(y)


def entropy_at(z: NDArray) -> NDArray:
    """The entropy of a label whose score is z: its loss, averaged over both labels."""
    return np.logaddexp(0, -np.abs(z)) + np.abs(z) * models.sigmoid(-np.abs(z))


def reliability(p: NDArray, y: NDArray) -> NDArray:
    """(2, m): in each bin of p with enough points, the mean of p and the share of ones."""
    bins = np.minimum(p * BINS, BINS - 1).astype(int)
    count, claimed, found = (np.bincount(bins, values, BINS) for values in (None, p, y))
    enough = count >= min(10, len(y) / BINS)
    return np.array([claimed[enough], found[enough]]) / count[enough]


def _simulated() -> datasets.Table:
    rng = np.random.default_rng(1)
    y = rng.integers(2, size=SIMULATED)
    X = rng.normal(size=(SIMULATED, 2)) + np.outer(2 * y - 1, MEAN)
    return datasets.Table(X, y, ("x₁", "x₂"), "y")


def _true_floor() -> float:
    """H(Y | X) of the simulation. Within a class the true score is N(±2, 2²)."""
    offsets = np.linspace(-8, 8, 161)
    return float(np.average(entropy_at(2 + 2 * offsets), weights=np.exp(-(offsets**2) / 2)))


def _classifier(data: views.Data) -> Classifier:
    """The true model of the simulation, or a fit to the reader's data."""
    view = views.classes(data, _simulated())
    if data is None:
        note = _("{drawn} of the {rows} simulated points are drawn; the numbers use all.")
        note = note.format(drawn=SIMULATED_DRAWN, rows=SIMULATED)
        return Classifier(view, 2 * MEAN, 0.0, np.arange(SIMULATED_DRAWN), ["y = 0", "y = 1"], note)
    centre, spread = views.centre_and_spread(view.X)
    spread = spread * views.bulk_spread(view.standardised().X)
    fit = models.fit_logistic((view.X - centre) / spread, view.y, l2=1.0)
    w = fit.w / spread
    note = _("Scale 1 is a logistic fit to your data, with a small penalty.") + " " + view.note
    return Classifier(view, w, fit.b - w @ centre, view.drawn, view.class_names, note.strip())


def _draw_map(ax: Axes, model: Classifier) -> Callable[[EntropyState], None]:
    X, y = model.view.X[model.drawn], model.view.y[model.drawn]
    across, up = (views.limits(column) for column in X.T)
    x_name, y_name = model.view.feature_names
    titles = _("Two classes and their boundary"), _("Entropy: white 0, grey log 2")
    plotting.label(ax, titles[1], x_name, y_name, across, up)
    ax.locator_params(nbins=4)
    shade = plotting.Field(ax, DOUBT, (0, np.log(2)), size=80)
    shade.set_gid("entropy")
    plotting.ClassPoints(ax, model.class_names, markersize=4.5).show(X, y)
    ax.plot(*plotting.line_points(ax, model.w, model.b), color=plotting.INK, linewidth=1, zorder=4)
    probe = plotting.probe(ax, label=_("probe"))

    def update(state: EntropyState) -> None:
        shade.show(entropy_at(model.score(shade.points, state.scale)))
        shade.set_visible(state.shading)
        ax.set_title(titles[state.shading])
        probe.set_data(*state.probe[:, None])

    return update


def _draw_reliability(ax: Axes, model: Classifier) -> Callable[[NDArray], None]:
    span, found = (-0.03, 1.03), _("observed share of {name}").format(name=model.class_names[1])
    plotting.label(ax, _("Reliability diagram"), _("model's probability"), found, span, span)
    ax.plot([0, 1], [0, 1], "--", color=plotting.GREY, linewidth=1, label=_("calibrated"))
    dots = plotting.curve(ax, marker="s", markersize=5, linewidth=1.2, label=_("observed"))
    return lambda z: dots.set_data(*reliability(models.sigmoid(z), model.view.y))


def _draw_losses(
    ax: Axes, model: Classifier, simulated: bool
) -> Callable[[EntropyState, float], None]:
    losses = [model.mean_loss(scale) for scale in SCALES]
    plotting.log_axis(ax, "x")
    top = max(1.0, 1.05 * max(losses))
    plotting.label(ax, _("Mean loss"), _("scale k"), _("nats"), (0.1, 10), (0, top))
    (curve,) = ax.plot(SCALES, losses, color=plotting.RED, label=_("mean loss"))
    if simulated:
        ax.axhline(_true_floor(), color=plotting.GREEN, linestyle=":", label=_("floor H(Y | X)"))
    here = plotting.probe(ax, plotting.ACCENT, marker="o", markersize=9, clip_on=False)
    here.set_in_layout(False)

    def update(state: EntropyState, loss: float) -> None:
        curve.set_visible(state.curve)
        here.set_data([state.scale], [loss])

    return update


def _panel_switch(figure: Figure) -> Callable[[bool], None]:
    """Show all three panels, or the first alone in the middle, with its own legend."""
    plane, *others = figure.axes
    plotting.legend(figure, columns=7)
    ConstrainedLayoutEngine().execute(figure)  # once, so that the three panels keep their places
    figure.set_layout_engine("none")
    plotting.legend(figure, handles=plane.get_legend_handles_labels()[0])
    every_legend, plane_legend = figure.legends
    beside = plane.get_position()
    alone = beside.translated(0.5 - beside.intervalx.mean(), 0)

    def update(all_panels: bool) -> None:
        if all_panels == plane_legend.get_visible():
            plane.set_position(beside if all_panels else alone)
            plane_legend.set_visible(not all_panels)
            for part in [every_legend, *others]:
                part.set_visible(all_panels)

    plane_legend.set_visible(False)
    return update


def _entropy_scenes(plane: Axes) -> dict[str, live.Scene]:
    spot = plane.transLimits.inverted().transform((0.7, 0.4))
    return {
        "honest": live.Scene(_("Honest"), EntropyState(1.0, spot)),
        "timid": live.Scene(_("Timid"), EntropyState(0.25, spot)),
        "overconfident": live.Scene(_("Overconfident"), EntropyState(5.0, spot)),
        "points": live.Scene(_("Only the points"), EntropyState(1.0, spot, False, False)),
        "plane": live.Scene(_("Only the plane"), EntropyState(1.0, spot, False, False, False)),
    }


@live.figure
def entropy_map(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Scale a classifier's confidence, and see its entropy and its loss. `data`: two features."""
    model = _classifier(data)
    figure, (plane, calibration, losses) = plotting.panels(1.3, 1, 1, height=350)
    update_map, update_reliability = _draw_map(plane, model), _draw_reliability(calibration, model)
    update_losses = _draw_losses(losses, model, simulated=data is None)
    update_panels = _panel_switch(figure)

    def show(state: EntropyState) -> live.Readout:
        z, at_probe = (model.score(points, state.scale) for points in (model.view.X, state.probe))
        loss = model.mean_loss(state.scale)
        update_panels(state.all_panels)
        update_map(state)
        update_reliability(z)
        update_losses(state, loss)
        return live.Readout(
            {
                _("probe's p"): live.number(float(models.sigmoid(at_probe))),
                _("probe's entropy"): live.number(float(entropy_at(at_probe))),
                _("mean entropy"): live.number(entropy_at(z).mean()),
                _("mean loss"): live.number(loss),
                _("accuracy"): live.percent(np.mean((z >= 0) == model.view.y)),
            }
        )

    def on_the_curve(state: EntropyState) -> list[tuple[float, float]]:
        return [(state.scale, model.mean_loss(state.scale))] if state.all_panels else []

    return live.Plan(
        figure,
        show,
        _entropy_scenes(plane),
        description=_(
            "Left: two classes of points and their boundary, which can be shaded by entropy. "
            "Middle: the observed share of class 1 against the model's probability. Right: the "
            "mean loss against the factor by which every score is multiplied."
        ),
        controls=[
            live.Slider(
                "scale",
                _("scale k of every score"),
                0.1,
                10,
                0.05,
                log=True,
                then=EntropyState.show_the_scale,
            ),
            live.Toggle("shading", _("shade by entropy")),
            live.Toggle("curve", _("show the loss curve"), then=EntropyState.show_all_panels),
        ],
        drags=[
            handles.probe_drag(plane),
            live.Drag(losses, _("scale k"), on_the_curve, EntropyState.move_scale),
        ],
        note=model.note,
    )
