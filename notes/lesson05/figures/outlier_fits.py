"""One far point, labelled rightly or wrongly, and what it does to three fits."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _
from helpers.models.notation import augment

from ...shared import newton, views
from ._losses import LOSSES, ON_PROBABILITY, ON_SCORE, line_style
from ._three_fits import three_fits

CLASS_SIZES = {20: "20 : 20", 24: "24 : 16", 18: "18 : 22"}  # by the size of class 0


@dataclass
class OutlierState:
    x: float
    label: int
    zeros: int = 20  # the size of class 0 in the built-in data
    on_probability: bool = True

    def shows(self, loss: int) -> bool:
        return self.on_probability or loss != ON_PROBABILITY

    def move(self, _index: int, x: float, y: float) -> None:
        self.x, self.label = x, int(y > 0.5)


def two_rows(zeros: int) -> datasets.Table:
    x = np.concatenate([np.linspace(-3, 1, zeros), np.linspace(-1, 3, 40 - zeros)])
    labels = np.repeat([_("class 0"), _("class 1")], [zeros, 40 - zeros])
    return datasets.Table(x[:, None], labels, ("x",), "y")


class ScaledSample:
    """One feature, centred and divided by its range. The fits work in these units."""

    def __init__(self, view: views.View) -> None:
        self.view, x = view, view.X[:, 0]
        self.centre, self.unit = float(x.min() + x.max()) / 2, float(np.ptp(x)) or 1.0
        self._X = augment(self.scaled(view.X))
        self._start = newton.minimise(self._X, view.y, l2=1e-3)
        self.right_class = int(self._start[0] >= 0)

    def scaled(self, x: NDArray) -> NDArray:
        return (x - self.centre) / self.unit

    def fits_with(self, x: float, label: int) -> NDArray:
        X = np.vstack([self._X, augment(self.scaled(np.array([[x]])))])
        return three_fits(X, np.append(self.view.y, label), self._start)

    def boundary(self, w: float, b: float) -> float:
        """In the feature's own units, or NaN for a flat fit."""
        return self.centre - self.unit * b / w if abs(w) > 1e-9 else np.nan

    def written(self, x: float) -> str:
        """To a hundredth of the data's range or finer, whatever its units."""
        decimals = max(0, 2 - int(np.floor(np.log10(self.unit))))
        return live.formatted(x, f"z.{decimals}f")


@live.figure
def outlier_fits(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Drag an extra point, flip its label, and compare three fits. `data`: one feature."""
    sizes = CLASS_SIZES if data is None else [20]
    samples = {zeros: ScaledSample(views.classes(data, two_rows(zeros))) for zeros in sizes}
    first = samples[20]

    figure, (wide, close) = plotting.panels(1.3, 1)
    update_wide = _draw_fits(wide, _("All the points"), first, (-0.8, 5.3))
    update_close = _draw_fits(close, _("Close up: where each fit crosses ½"), first, (-0.6, 0.6))
    # Nested sizes, so that boundaries which coincide can all be seen.
    diamonds = [
        plotting.probe(close, line_style(k)["colour"], markersize=18 - 6 * k) for k in LOSSES
    ]
    outlier = plotting.ClassPoints(wide, first.view.class_names, in_legend=False, markersize=8)
    plotting.legend(figure, handles=wide.get_legend_handles_labels()[0])

    def show(state: OutlierState) -> live.Readout:
        sample = samples.get(state.zeros, first)
        fits = sample.fits_with(state.x, state.label)
        boundaries = [sample.boundary(w, b) for w, b in fits]
        update_wide(state, sample, fits)
        update_close(state, sample, fits)
        outlier.show(np.array([[state.x, state.label]]), np.array([state.label]))
        for loss, diamond in zip(LOSSES, diamonds, strict=True):
            diamond.set_data([boundaries[loss]], [0.5])
            diamond.set_visible(state.shows(loss))
        return _outlier_readout(state, sample, boundaries)

    controls: list[live.Choice | live.Toggle] = [
        live.Choice("label", _("its label"), dict(enumerate(first.view.class_names)))
    ]
    if data is None:
        controls.append(live.Choice("zeros", _("class sizes"), CLASS_SIZES))
    controls.append(live.Toggle("on_probability", _("squared error on p")))
    return live.Plan(
        figure,
        show,
        _outlier_scenes(first, built_in=data is None),
        description=_(
            "Two classes along one feature, an extra point that can be dragged far to the right, "
            "and a fit under up to three losses. A close-up marks where each fit crosses ½."
        ),
        controls=controls,
        drags=[live.Drag(wide, _("the extra point"), lambda s: (s.x, s.label), OutlierState.move)],
        note=first.view.note,
    )


def _outlier_scenes(sample: ScaledSample, built_in: bool) -> dict[str, live.Scene]:
    near, far = sample.centre + sample.unit / 3, sample.centre + 5 * sample.unit
    label = sample.right_class
    scenes = {
        "far": live.Scene(_("Far, and correct"), OutlierState(far, label)),
        "near": live.Scene(_("Among its class"), OutlierState(near, label)),
        "mislabelled": live.Scene(_("Far, and mislabelled"), OutlierState(far, 1 - label)),
    }
    unequal = {
        "unequal_far": live.Scene(_("Unequal, and far"), OutlierState(far, label, 24)),
        "unequal": live.Scene(_("Unequal classes"), OutlierState(near, label, 24)),
        "two_fits": live.Scene(_("Two fits only"), OutlierState(near, label, 24, False)),
    }
    return unequal | scenes if built_in else scenes


def _draw_fits(
    ax: Axes, title: str, first: ScaledSample, scaled_span: tuple[float, float]
) -> Callable[[OutlierState, ScaledSample, NDArray], None]:
    span = first.centre + first.unit * np.array(scaled_span)
    plotting.label(ax, title, first.view.feature_names[0], _("label, and fit"), span, (-0.3, 1.6))
    ax.set_yticks([0, 0.5, 1])
    ax.axhline(0.5, color=plotting.FAINT, linewidth=1, zorder=1)
    points = plotting.ClassPoints(ax, first.view.class_names, zorder=1.5)
    curves = [plotting.curve(ax, **line_style(loss)) for loss in LOSSES]
    xs = np.linspace(span[0], span[1], 200)

    def update(state: OutlierState, sample: ScaledSample, fits: NDArray) -> None:
        view = sample.view
        points.show(np.column_stack([view.X, view.y])[view.drawn], view.y[view.drawn])
        for loss, (w, b) in zip(LOSSES, fits, strict=True):
            z = w * sample.scaled(xs) + b
            curves[loss].set_data(xs, z + 0.5 if loss == ON_SCORE else models.sigmoid(z))
            curves[loss].set_visible(state.shows(loss))

    return update


def _outlier_readout(
    state: OutlierState, sample: ScaledSample, boundaries: list[float]
) -> live.Readout:
    values = {_("extra point at"): sample.written(state.x)}
    for loss, x in zip(LOSSES, boundaries, strict=True):
        if state.shows(loss):
            found = _("boundary at {x}").format(x=sample.written(x))
            values[line_style(loss)["label"]] = _("no boundary") if np.isnan(x) else found
    return live.Readout(values)
