"""One far point, labelled rightly or wrongly, and what it does to three fits."""

from dataclasses import dataclass

import numpy as np

from helpers import datasets, live, models, plotting
from helpers.figures import views
from helpers.figures.lesson05._losses import ON_SCORE, look
from helpers.figures.lesson05._three_fits import three_fits
from helpers.messages import _
from helpers.models import logistic
from helpers.models.notation import augment


@dataclass
class State:
    x: float
    label: int


def move_outlier(state: State, _index: int, x: float, y: float) -> None:
    state.x, state.label = x, int(y > 0.5)


def two_rows() -> datasets.Table:
    x = np.concatenate([np.linspace(-3, 1, 20), np.linspace(-1, 3, 20)])
    return datasets.Table(x[:, None], np.repeat([_("class 0"), _("class 1")], 20), ("x",), "y")


@live.figure
def outlier_fits(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Drag an extra point, flip its label, and compare three fits. `data`: one feature."""
    view = views.classes(data, two_rows())
    x, y = view.X[:, 0], view.y
    centre, unit = (x.min() + x.max()) / 2, float(np.ptp(x)) or 1.0  # the fits work in these units
    X = augment((view.X - centre) / unit)
    start = logistic.minimise(X, y, l2=1e-3)
    far_label = int(start[0] >= 0)  # the class that belongs on the right

    figure, axes = plotting.panels(1.3, 1)
    titles = _("All the points"), _("Close up: where each fit crosses ½")
    spans = centre + unit * np.array([[-0.8, 5.3], [-0.6, 0.6]])
    grids = [np.linspace(low, high, 200) for low, high in spans]
    for ax, title, span in zip(axes, titles, spans, strict=True):
        plotting.label(ax, title, view.feature_names[0], _("label, and fit"), span, (-0.3, 1.6))
        ax.set_yticks([0, 0.5, 1])
        ax.axhline(0.5, color=plotting.FAINT, linewidth=1, zorder=1)
        points = plotting.ClassPoints(ax, view.class_names, in_legend=ax is axes[0], zorder=1.5)
        points.show(np.column_stack([x, y])[view.drawn], y[view.drawn])
    curves = [
        (plotting.curve(axes[0], **look(k)), plotting.curve(axes[1], **look(k) | {"label": None}))
        for k in range(3)
    ]
    # Nested sizes, so that boundaries which coincide can all be seen.
    crossings = [
        plotting.probe(axes[1], look(k)["colour"], markersize=18 - 6 * k) for k in range(3)
    ]
    outlier = plotting.ClassPoints(axes[0], view.class_names, in_legend=False, markersize=8)
    plotting.legend(figure)

    def show(state: State) -> live.Readout:
        row = [(state.x - centre) / unit, 1]
        fits = three_fits(np.vstack([X, row]), np.append(y, state.label), start)
        outlier.show(np.array([[state.x, state.label]]), np.array([state.label]))
        values = {_("extra point at"): _place(state.x, unit)}
        for k, (w, b) in enumerate(fits):
            for line, grid in zip(curves[k], grids, strict=True):
                z = w * (grid - centre) / unit + b
                line.set_data(grid, z + 0.5 if k == ON_SCORE else models.sigmoid(z))
            crossing = centre - unit * b / w if abs(w) > 1e-9 else None
            crossings[k].set_data([np.nan if crossing is None else crossing], [0.5])
            values[look(k)["label"]] = (
                _("no boundary")
                if crossing is None
                else _("boundary at {x}").format(x=_place(crossing, unit))
            )
        return live.Readout(values)

    near, far = float(centre + unit / 3), float(centre + 5 * unit)
    return live.Plan(
        figure,
        show,
        {
            "far": live.Scene(_("Far, and correct"), State(far, far_label)),
            "near": live.Scene(_("Among its class"), State(near, far_label)),
            "mislabelled": live.Scene(_("Far, and mislabelled"), State(far, 1 - far_label)),
        },
        description=_(
            "Two classes along one feature, an extra point far to the right, and three fits. A "
            "correct far point moves only the least-squares line. A mislabelled one also flattens "
            "the cross-entropy fit, while squared error on the probability ignores it."
        ),
        controls=[live.Choice("label", _("its label"), dict(enumerate(view.class_names)))],
        drags=[live.Drag(axes[0], _("the extra point"), lambda s: (s.x, s.label), move_outlier)],
        note=view.note,
    )


def _place(x: float, unit: float) -> str:
    """To a hundredth of the data's range or finer, whatever its units."""
    decimals = max(0, 2 - int(np.floor(np.log10(unit))))
    return live.formatted(x, f"z.{decimals}f")
