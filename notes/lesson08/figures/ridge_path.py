"""Every weight against λ, and how far the weights move when some rows are left out."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, plotting
from helpers.messages import _

from ...shared import handles, views

REFITS = 16  # as many as Longley has years
MIN_L2 = 1e-4
DASHES = ["-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1))]


@dataclass
class PathState:
    l2: float


def _standardised_data(data: views.Data) -> tuple[views.View, NDArray]:
    """Up to six standardised features, and the standardised target."""
    names = datasets.load("longley").feature_names
    if data is not None:  # a view takes as many features as its default has
        one_feature = views.numeric_target(data, datasets.load("longley", features=names[:1]))
        names = names[: 1 + one_feature.unused_features]
    view = views.numeric_target(data, datasets.load("longley", features=names))
    target = dataclasses.replace(view, X=view.y[:, None]).standardised().X[:, 0]
    return dataclasses.replace(view, X=view.standardised().X), target


def normal_equations(X: NDArray, y: NDArray) -> NDArray:
    """[XᵀX | Xᵀy] after centring, which leaves the bias unpenalised."""
    centred = X - X.mean(axis=0)
    return centred.T @ np.column_stack([centred, y])


def ridge_weights(equations: NDArray, l2: float) -> NDArray:
    """For one result of `normal_equations`, or for a stack of them."""
    gram, targets = equations[..., :-1], equations[..., -1:]
    return np.linalg.solve(gram + l2 * np.eye(gram.shape[-1]), targets)[..., 0]


@live.figure
def ridge_path(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Watch λ steady the weights of features that overlap. `data`: up to six features."""
    view, y = _standardised_data(data)
    n, X = len(y), view.X
    if n < 2:
        raise ValueError(_("This figure needs at least two rows."))
    all_rows, fold = normal_equations(X, y), np.arange(n) % REFITS
    refits = np.array([normal_equations(X[fold != k], y[fold != k]) for k in np.unique(fold)])
    max_l2 = 10.0 ** np.ceil(np.log10(50 * n))
    penalties = np.geomspace(MIN_L2, max_l2, 120)
    path = np.array([ridge_weights(all_rows, l2) for l2 in penalties])
    span = views.limits(np.vstack([path, ridge_weights(refits, MIN_L2)]))

    figure, (left, right) = plotting.panels(1.5, 1)
    update_path = _draw_ridge_path(left, view.feature_names, penalties, path, span)
    update_refits = _draw_refits(right, len(refits), X.shape[1], span)
    plotting.legend(figure, columns=6 if data is None else 3)

    def show(state: PathState) -> live.Readout:
        w, others = ridge_weights(all_rows, state.l2), ridge_weights(refits, state.l2)
        update_path(state.l2)
        update_refits(others)
        return live.Readout(
            {
                "‖w‖": live.number(np.sqrt(w @ w)),
                _("widest range of a weight"): live.number(np.ptp(others, axis=0).max()),
                _("training error"): live.number(np.sqrt(np.mean((y - X @ w) ** 2)), 3),
            }
        )

    return live.Plan(
        figure,
        show,
        {
            "unsteady": live.Scene(_("Almost no penalty"), PathState(2e-4)),
            "steady": live.Scene(_("λ = 1"), PathState(1.0)),
        },
        description=_(
            "Left: each feature's weight against λ. The weights start large and opposed, then draw "
            "together and fade to zero. Right: the weights of several refits at the chosen λ."
        ),
        controls=[live.Slider("l2", _("penalty strength λ"), MIN_L2, max_l2, log=True)],
        drags=[handles.penalty_drag(left, height=0.08 * span[0] + 0.92 * span[1])],
        note=view.note,
    )


def _draw_ridge_path(
    ax: Axes, names: list[str], penalties: NDArray, path: NDArray, span: tuple[float, float]
) -> Callable[[float], None]:
    plotting.log_axis(ax, "x")
    title, measure = _("The ridge path"), _("weight, in standardised units")
    plotting.label(ax, title, _("penalty strength λ"), measure, (MIN_L2, penalties[-1]), span)
    ax.axhline(0, color=plotting.FAINT, linewidth=1, zorder=0)
    for j, name in enumerate(names):
        colour = plotting.class_colour(j)
        ax.plot(penalties, path[:, j], color=colour, ls=DASHES[j], label=f"{j + 1}: {name}")
    marker = plotting.curve(ax, plotting.ACCENT, linewidth=1.5)
    return lambda l2: marker.set_data([l2, l2], span)


def _draw_refits(
    ax: Axes, count: int, d: int, span: tuple[float, float]
) -> Callable[[NDArray], None]:
    title = _("{count} refits, each on fewer rows").format(count=count)
    plotting.label(ax, title, _("feature"), "", (-0.6, d - 0.4), span)
    ax.set_xticks(range(d), [str(j + 1) for j in range(d)])
    ax.axhline(0, color=plotting.FAINT, linewidth=1, zorder=0)
    dots = [
        plotting.curve(
            ax, plotting.class_colour(j), ls="", marker="o", ms=3.5, gid=f"refits {j + 1}"
        )
        for j in range(d)
    ]

    def update(weights: NDArray) -> None:
        for j, line in enumerate(dots):
            line.set_data(j + np.linspace(-0.28, 0.28, count), weights[:, j])

    return update
