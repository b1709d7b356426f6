"""Five-fold cross-validation: each fold is held out in turn, and the five errors are averaged."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared import handles
from . import _polynomial
from ._polynomial import GRID, HIGHEST_DEGREE, NOISE, PENALTIES, truth

POINTS, FOLDS = 30, 5
TOP = 0.6  # of the error axis
X = np.linspace(-1, 1, POINTS)
Y = np.random.default_rng(1).normal(truth(X), NOISE)


@dataclass
class FoldsState:
    l2: float
    fold: int = 1  # the one held out, counted from 1
    average: bool = False
    seed: int = 2  # of the shuffle


def shuffle(state: FoldsState) -> None:
    state.seed += 1


def fit_and_validate(held_out: NDArray, penalties: NDArray) -> tuple[NDArray, NDArray]:
    """For each λ, the weights fitted without the held-out points, and the error on them."""
    weights = _polynomial.ridge_operators(X[~held_out], HIGHEST_DEGREE, penalties) @ Y[~held_out]
    return weights, _polynomial.mean_squared_errors(weights, X[held_out], Y[held_out])


class FoldPanels:
    def __init__(self, left: Axes, right: Axes) -> None:
        _polynomial.label_fit_panel(left, _("Fit on four folds, validate on one"))
        self.fitted = plotting.curve(left, label=_("ridge fit"))
        self.residuals = plotting.curve(left, plotting.GREEN, linewidth=1.2)
        self.points = plotting.curve(left, plotting.BLUE, ls="", marker="o")
        self.points.set_label(_("training points"))
        self.held_out = plotting.curve(left, plotting.GREEN, ls="", marker="^", markersize=9)
        self.held_out.set_label(_("held-out fold"))

        _polynomial.label_error_panel(right, _("Validation curves"), _("mean squared error"), TOP)
        pale = plotting.tint(plotting.GREEN, 0.4)
        self.other_folds = plotting.curve(right, pale, linewidth=1, label=_("the other folds"))
        self.this_fold = plotting.curve(
            right, plotting.GREEN, ls="--", label=_("this fold's error")
        )
        self.average = plotting.curve(right, plotting.RED, linewidth=2.5)
        self.average.set_label(_("cross-validation error"))
        self.marker = plotting.curve(right, plotting.ACCENT, linewidth=1.5)

    def show(self, state: FoldsState) -> live.Readout:
        fold_of = np.random.default_rng(state.seed).permutation(POINTS) % FOLDS
        results = [
            fit_and_validate(fold_of == k, np.append(PENALTIES, state.l2)) for k in range(FOLDS)
        ]
        weights, errors = (np.array(part) for part in zip(*results, strict=True))
        fold, mean = state.fold - 1, errors.mean(axis=0)

        held, w = fold_of == fold, weights[fold, -1]
        self.fitted.set_data(GRID, np.polyval(w, GRID))
        self.points.set_data(X[~held], Y[~held])
        self.held_out.set_data(X[held], Y[held])
        stems = np.column_stack([Y[held], np.polyval(w, X[held]), np.full(held.sum(), np.nan)])
        self.residuals.set_data(np.repeat(X[held], 3), stems.ravel())

        others = np.delete(errors, fold, axis=0).ravel()  # one line, split by the NaNs in `along`
        along = np.tile(np.append(PENALTIES, np.nan), FOLDS - 1)
        self.other_folds.set(data=(along, others), visible=state.average)
        self.this_fold.set_data(PENALTIES, errors[fold, :-1])
        self.average.set(data=(PENALTIES, mean[:-1]), visible=state.average)
        self.marker.set_data([state.l2, state.l2], [0, TOP])
        return live.Readout(
            {
                _("this fold's error"): live.number(errors[fold, -1], 3),
                _("cross-validation error"): live.number(mean[-1], 3) if state.average else "—",
            }
        )


@live.figure
def cross_validation(scene: live.SceneName = None) -> live.Plan:
    """Hold out each fifth of the points in turn, and choose λ by the average error on them."""
    figure, (left, right) = plotting.panels(1.1, 1)
    panels = FoldPanels(left, right)
    plotting.legend(figure, columns=4)
    return live.Plan(
        figure,
        panels.show,
        {
            "one_fold": live.Scene(_("One fold"), FoldsState(1.0)),
            "all_folds": live.Scene(_("All five folds"), FoldsState(1.0, average=True)),
        },
        description=_(
            "Left: a polynomial fitted to 24 of 30 points, with its residuals at the six "
            "held out. Right: the error on them against λ, and the average over five folds."
        ),
        controls=[
            _polynomial.penalty_slider(),
            live.Slider("fold", _("held-out fold"), 1, FOLDS, 1, whole=True),
            live.Toggle("average", _("average the folds")),
            live.Button(_("Shuffle again"), shuffle),
        ],
        drags=[handles.penalty_drag(right, height=0.9 * TOP)],
    )
