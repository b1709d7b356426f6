"""Every weight against λ, and how far the weights move when some rows are left out."""

import dataclasses
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers import datasets, live, plotting
from helpers.figures import handles, views
from helpers.messages import _

REFITS = 16  # as many as Longley has years
LEAST = 1e-4
DASHES = ["-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1))]


@dataclass
class State:
    l2: float


def standardised(data: views.Data) -> tuple[views.View, NDArray]:
    """Up to six standardised features, and the standardised target."""
    names = datasets.load("longley").feature_names
    if data is not None:  # a view takes as many features as its default has
        spare = views.numeric_target(
            data, datasets.load("longley", features=names[:1])
        ).unused_features
        names = names[: 1 + spare]
    view = views.numeric_target(data, datasets.load("longley", features=names))
    target = dataclasses.replace(view, X=view.y[:, None]).standardised().X[:, 0]
    return dataclasses.replace(view, X=view.standardised().X), target


def moments(X: NDArray, y: NDArray) -> NDArray:
    """[XᵀX | Xᵀy] after centring, which leaves the bias free."""
    centred = X - X.mean(axis=0)
    return centred.T @ np.column_stack([centred, y])


def solve(sums: NDArray, l2: float) -> NDArray:
    """Ridge's weights from one table of moments, or from a stack of them."""
    return np.linalg.solve(sums[..., :-1] + l2 * np.eye(sums.shape[-2]), sums[..., -1:])[..., 0]


@live.figure
def ridge_path(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Watch λ steady the weights of features that overlap. `data`: up to six features."""
    view, y = standardised(data)
    (n, d), X = view.X.shape, view.X
    if n < 2:
        raise ValueError(_("This figure needs at least two rows."))
    whole, part = moments(X, y), np.arange(n) % REFITS
    refits = np.array([moments(X[part != k], y[part != k]) for k in np.unique(part)])
    largest = 10.0 ** np.ceil(np.log10(50 * n))
    strengths = np.geomspace(LEAST, largest, 120)
    path = np.array([solve(whole, l2) for l2 in strengths])
    span = views.limits(np.vstack([path, solve(refits, LEAST)]))

    figure, (paths, spread) = plotting.panels(1.5, 1)
    plotting.log_axis(paths, "x")
    title, measure = _("The ridge path"), _("weight, in standardised units")
    plotting.label(paths, title, _("penalty strength λ"), measure, (LEAST, largest), span)
    title = _("{count} refits, each on fewer rows").format(count=len(refits))
    plotting.label(spread, title, _("feature"), "", (-0.6, d - 0.4), span)
    spread.set_xticks(range(d), [str(j + 1) for j in range(d)])
    dots = []
    for ax in (paths, spread):
        ax.axhline(0, color=plotting.FAINT, linewidth=1, zorder=0)
    for j, name in enumerate(view.feature_names):
        colour = plotting.class_colour(j)
        paths.plot(strengths, path[:, j], color=colour, ls=DASHES[j], label=f"{j + 1}: {name}")
        dots.append(
            plotting.curve(
                spread, colour, linestyle="", marker="o", markersize=3.5, gid=f"refits {j + 1}"
            )
        )
    here = plotting.curve(paths, plotting.ACCENT, linewidth=1.5)
    plotting.legend(figure, columns=6 if data is None else 3)
    beside = np.linspace(-0.28, 0.28, len(refits))

    def show(state: State) -> live.Readout:
        w, others = solve(whole, state.l2), solve(refits, state.l2)
        here.set_data([state.l2, state.l2], span)
        for j, line in enumerate(dots):
            line.set_data(j + beside, others[:, j])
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
            "unsteady": live.Scene(_("Almost no penalty"), State(2e-4)),
            "steady": live.Scene(_("λ = 1"), State(1.0)),
        },
        description=_(
            "Left: each feature's weight against λ. The weights start large and opposed, then draw "
            "together and fade to zero. Right: the weights of several refits at the chosen λ."
        ),
        controls=[live.Slider("l2", _("penalty strength λ"), LEAST, largest, log=True)],
        drags=[handles.penalty_drag(paths, height=0.08 * span[0] + 0.92 * span[1])],
        note=view.note,
    )
