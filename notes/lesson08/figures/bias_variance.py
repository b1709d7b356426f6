"""The same polynomial fitted to many training sets, and its error split into three parts."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared import handles
from . import _polynomial
from ._polynomial import GRID, NOISE, PENALTIES, TRAINING_X, truth

REFITS = 20
TOP = 1.0  # of the error axis
TEST_X = np.linspace(-0.995, 0.995, 200)  # the errors are averaged over these


@dataclass
class RefitsState:
    l2: float
    degree: int = 11


def bias_and_variance(operators: NDArray) -> tuple[NDArray, NDArray]:
    """The squared bias and the variance for each λ, averaged exactly over all training sets.

    A prediction is a weighted sum of the targets. So its mean is that sum of the true values, and
    its variance is σ² times the sum of the squared coefficients.
    """
    coefficients = np.vander(TEST_X, operators.shape[1]) @ operators
    bias = coefficients @ truth(TRAINING_X) - truth(TEST_X)
    return np.mean(bias**2, axis=1), NOISE**2 * np.mean(np.sum(coefficients**2, axis=2), axis=1)


class RefitPanels:
    def __init__(self, left: Axes, right: Axes) -> None:
        rng = np.random.default_rng(0)
        self.targets = rng.normal(truth(TRAINING_X), NOISE, (REFITS, len(TRAINING_X)))
        _polynomial.label_fit_panel(left, _("Fits to {count} training sets").format(count=REFITS))
        pale = plotting.tint(plotting.BLUE, 0.5)
        self.refits = plotting.curve(left, pale, linewidth=0.8, label=_("single fits"))
        self.average = plotting.curve(left, plotting.ORANGE, label=_("average fit"))

        title, measure = _("Where the error comes from"), _("mean squared error")
        _polynomial.label_error_panel(right, title, measure, TOP)
        self.parts = [
            plotting.curve(right, plotting.ORANGE, linestyle="--", label=_("squared bias")),
            plotting.curve(right, plotting.BLUE, linestyle="-.", label=_("variance")),
            plotting.curve(right, plotting.GREY, linewidth=1, label=_("noise σ²")),
            plotting.curve(right, label=_("expected test error")),
        ]
        self.marker = plotting.curve(right, plotting.ACCENT, linewidth=1.5)

    def show(self, state: RefitsState) -> live.Readout:
        operators = _polynomial.ridge_operators(
            TRAINING_X, state.degree, np.append(PENALTIES, state.l2)
        )
        to_curve = np.vander(GRID, state.degree + 1) @ operators[-1]
        curves = np.column_stack([self.targets @ to_curve.T, np.full(REFITS, np.nan)])
        self.refits.set_data(np.tile(np.append(GRID, np.nan), REFITS), curves.ravel())
        self.average.set_data(GRID, to_curve @ truth(TRAINING_X))
        self.marker.set_data([state.l2, state.l2], [0, TOP])

        parts = [*bias_and_variance(operators), np.full(len(operators), NOISE**2)]
        values = {}
        for line, errors in zip(self.parts, [*parts, np.sum(parts, axis=0)], strict=True):
            line.set_data(PENALTIES, errors[:-1])
            values[str(line.get_label())] = live.formatted(errors[-1], ".3f")
        return live.Readout(values)


@live.figure
def bias_variance(scene: live.SceneName = None) -> live.Plan:
    """Refit a polynomial on many training sets, and see λ trade variance for bias."""
    figure, (left, right) = plotting.panels(1.1, 1)
    panels = RefitPanels(left, right)
    plotting.legend(figure, columns=4)
    return live.Plan(
        figure,
        panels.show,
        {
            "overfit": live.Scene(_("Almost no penalty"), RefitsState(1e-8)),
            "balanced": live.Scene(_("Balanced"), RefitsState(0.01)),
            "underfit": live.Scene(_("Too much penalty"), RefitsState(10.0)),
        },
        description=_(
            "Left: twenty fits of one polynomial, each to its own noisy sample, with the average "
            "fit and the true curve. Right: squared bias, variance, noise and their sum against λ."
        ),
        controls=[_polynomial.penalty_slider(), _polynomial.degree_slider()],
        drags=[handles.penalty_drag(right, height=0.9 * TOP)],
    )
