"""A polynomial with a weight for every point, and its errors as λ changes."""

import functools
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ...shared import handles
from . import _polynomial
from ._polynomial import GRID, NOISE, PENALTIES, TRAINING_X, truth

TOP = 1.2  # of the error axis


@dataclass
class PolynomialState:
    l2: float
    degree: int = 11
    seed: int = 0
    validation: bool = False  # whether the validation set is shown
    test: bool = True


@functools.lru_cache(maxsize=4)
def samples(seed: int) -> dict[str, tuple[NDArray, NDArray]]:
    """The x and y of each of the three sets."""
    rng = np.random.default_rng([8, seed])
    test_x = rng.uniform(-1, 1, 500)
    training_y, test_y = rng.normal(truth(TRAINING_X), NOISE), rng.normal(truth(test_x), NOISE)
    validation_x = rng.uniform(-1, 1, 30)
    return {
        "training": (TRAINING_X, training_y),
        "validation": (validation_x, rng.normal(truth(validation_x), NOISE)),
        "test": (test_x, test_y),
    }


def resample(state: PolynomialState) -> None:
    state.seed += 1


class PolynomialPanels:
    def __init__(self, left: Axes, right: Axes) -> None:
        _polynomial.label_fit_panel(left, _("The fit"))
        self.fitted = plotting.curve(left, label=_("ridge fit"))
        self.points = plotting.curve(left, plotting.BLUE, ls="", marker="o")
        self.points.set_label(_("training points"))
        self.held_out = plotting.curve(left, plotting.GREEN, ls="", marker="^", markersize=4)
        self.held_out.set_label(_("validation points"))

        title, measure = _("The error at every λ"), _("root mean squared error")
        _polynomial.label_error_panel(right, title, measure, TOP)
        right.axhline(NOISE, color=plotting.FAINT, linewidth=1.5, zorder=1)
        right.text(70, NOISE - 0.02, _("noise σ"), color=plotting.GREY, va="top", ha="right")
        self.errors = {
            "training": plotting.curve(right, plotting.BLUE, ls="--", label=_("training error")),
            "validation": plotting.curve(right, plotting.GREEN, label=_("validation error")),
            "test": plotting.curve(right, plotting.RED, ls="-.", label=_("test error")),
        }
        self.marker = plotting.curve(right, plotting.ACCENT, linewidth=1.5)

    def show(self, state: PolynomialState) -> live.Readout:
        sets = samples(state.seed)
        x, y = sets["training"]
        weights = _polynomial.ridge_operators(x, state.degree, np.append(PENALTIES, state.l2)) @ y
        self.fitted.set_data(GRID, np.polyval(weights[-1], GRID))
        self.points.set_data(x, y)
        self.held_out.set(data=sets["validation"], visible=state.validation)
        self.marker.set_data([state.l2, state.l2], [0, TOP])

        shown = {"training": True, "validation": state.validation, "test": state.test}
        values = {}
        for name, line in self.errors.items():
            errors = np.sqrt(_polynomial.mean_squared_errors(weights, *sets[name]))
            line.set(data=(PENALTIES, errors[:-1]), visible=shown[name])
            values[str(line.get_label())] = live.number(errors[-1], 3) if shown[name] else "—"
        values[_("length of the weights")] = live.number(float(np.linalg.norm(weights[-1])), 1)
        return live.Readout(values)


@live.figure
def polynomial_ridge(scene: live.SceneName = None) -> live.Plan:
    """Fit a polynomial to twelve noisy points, and see what λ does to its errors."""
    figure, (left, right) = plotting.panels(1.1, 1)
    panels = PolynomialPanels(left, right)
    plotting.legend(figure, columns=4)
    return live.Plan(
        figure,
        panels.show,
        {
            "validation": live.Scene(
                _("Choose by validation"), PolynomialState(1e-8, validation=True, test=False)
            ),
            # Its own sample, so that the other scenes' test set is still unseen.
            "training": live.Scene(
                _("Training set only"), PolynomialState(1e-8, seed=3, test=False)
            ),
            "wild": live.Scene(_("Almost no penalty"), PolynomialState(1e-8)),
            "balanced": live.Scene(_("Balanced"), PolynomialState(0.01)),
            "stiff": live.Scene(_("Too much penalty"), PolynomialState(10.0)),
        },
        description=_(
            "Left: a polynomial that swings wildly to pass through twelve noisy points. Right: its "
            "error against λ, on the training points and, if switched on, on held-out points."
        ),
        controls=[
            _polynomial.penalty_slider(),
            _polynomial.degree_slider(),
            live.Toggle("validation", _("validation set")),
            live.Toggle("test", _("test set")),
            live.Button(_("New noise"), resample),
        ],
        drags=[handles.penalty_drag(right, height=0.9 * TOP)],
    )
