"""Naive Bayes against logistic regression as the training set grows, measured repeat by repeat."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _
from helpers.models import logistic
from helpers.models.notation import augment

SIZES = [20, 50, 100, 200, 500, 1000]
MEAN = np.full(20, 0.35)  # of class 1; class 0 lies opposite
FEWEST, MOST = 5, 200  # repeats
CORRELATIONS, PENALTIES = (0.0, 0.9), (0.01, 10.0)


@dataclass
class Experiment:
    repeats: int = FEWEST
    correlation: float = 0.9
    l2: float = 0.01


def covariance(correlation: float) -> NDArray:
    matrix = np.eye(len(MEAN))
    matrix[:3, :3] += correlation * (1 - np.eye(3))
    return matrix


def error(w: NDArray, b: float, correlation: float) -> float:
    """A line's exact error in per cent: within each class its score is Gaussian."""
    score = NormalDist(w @ MEAN, np.sqrt(w @ covariance(correlation) @ w))
    return 50 * (score.cdf(-b) + score.cdf(b))


@functools.lru_cache(maxsize=4 * MOST)
def measure(repeat: int, correlation: float, l2: float) -> NDArray:
    """(sizes, 2): the errors of naive Bayes and logistic regression on one growing sample."""
    y = np.arange(SIZES[-1], dtype=float) % 2
    noise = np.random.default_rng(repeat).normal(size=(len(y), len(MEAN)))
    X = np.outer(2 * y - 1, MEAN) + noise @ np.linalg.cholesky(covariance(correlation)).T
    errors = []
    for n in SIZES:
        zeros, ones = X[0:n:2], X[1:n:2]
        w = (ones.mean(0) - zeros.mean(0)) / ((ones.var(0) + zeros.var(0)) / 2)
        rival = logistic.minimise(augment(X[:n]), y[:n], l2)
        lines = [(w, -w @ X[:n].mean(0)), (rival[:-1], rival[-1])]
        errors.append([error(weights, bias, correlation) for weights, bias in lines])
    return np.array(errors)


def one_more(state: Experiment) -> None:
    state.repeats += 1


def restart(state: Experiment) -> None:
    state.repeats = FEWEST


@live.figure
def learning_curves(scene: live.SceneName = None) -> live.Plan:
    """Measure test error against training size for naive Bayes and logistic regression."""
    for setting in itertools.product(range(FEWEST), CORRELATIONS, PENALTIES):
        measure(*setting)  # now, so that a change of setting has nothing to fit

    figure, (curves, lead) = plotting.panels(1.15, 1)
    update_curves, update_difference = _draw_curves(curves), _draw_difference(lead)
    plotting.legend(figure)

    def show(state: Experiment) -> live.Readout:
        count = min(max(state.repeats, FEWEST), MOST)
        runs = np.array([measure(i, state.correlation, state.l2) for i in range(count)])
        means = runs.mean(axis=0)
        update_curves(means, state.correlation)
        update_difference(runs[..., 1] - runs[..., 0])
        pair = _("naive Bayes {first:.1f}%, logistic {second:.1f}%")
        values = {
            f"n = {SIZES[i]}": pair.format(first=means[i, 0], second=means[i, 1]) for i in (0, -1)
        }
        return live.Readout(values | {_("repeats"): str(count)})

    return live.Plan(
        figure,
        show,
        {"crossover": live.Scene(_("The crossover"), Experiment())},
        description=_(
            "Left: test error against the number of training points. Naive Bayes starts lower, and "
            "logistic regression ends lower. Right: their difference, which crosses zero."
        ),
        controls=[
            live.Choice(
                "correlation",
                _("correlation of three features"),
                {c: f"{c:g}" for c in CORRELATIONS},
                then=restart,
            ),
            live.Choice(
                "l2", _("logistic penalty λ"), {p: f"{p:g}" for p in PENALTIES}, then=restart
            ),
        ],
        play=live.Play(one_more, lambda s: (s.repeats - FEWEST) / (MOST - FEWEST), restart, 0.02),
    )


def _label(ax: Axes, title: str, measured: str, span: tuple[float, float]) -> None:
    plotting.log_axis(ax, "x")
    plotting.label(ax, title, _("training points n"), measured, (17, 1200), span)
    ax.set_xticks(SIZES)


def _draw_curves(ax: Axes) -> Callable[[NDArray, float], None]:
    _label(ax, _("Learning curves, 20 features"), _("test error (%)"), (4, 20))
    bayes = plotting.curve(ax, plotting.RED, ls=":", marker="o", label=_("naive Bayes"))
    rival = plotting.curve(ax, plotting.GREY, ls="-.", marker="s", label=_("logistic"))
    floor = plotting.curve(ax, plotting.GREEN, ls="--", lw=1.3, label=_("best possible"))

    def update(means: NDArray, correlation: float) -> None:
        best = error(np.linalg.solve(covariance(correlation), MEAN), 0, correlation)
        bayes.set_data(SIZES, means[:, 0])
        rival.set_data(SIZES, means[:, 1])
        floor.set_data([17, 1200], [best, best])

    return update


def _draw_difference(ax: Axes) -> Callable[[NDArray], None]:
    _label(ax, _("Who is ahead?"), _("logistic error − naive Bayes error"), (-4, 8))
    ax.axhline(0, color=plotting.GREY, linewidth=1, zorder=3)
    ax.text(1100, 7.2, _("naive Bayes is better"), ha="right", color=plotting.RED, zorder=0)
    ax.text(1100, -3.5, _("logistic is better"), ha="right", color=plotting.GREY, zorder=0)
    difference = plotting.curve(ax, marker="o", markersize=4, label=_("difference in error"))
    band = Polygon(np.ones((1, 2)), color=plotting.FAINT, label=_("± 2 standard errors"))
    ax.add_patch(band)

    def update(gaps: NDArray) -> None:
        gap, room = gaps.mean(axis=0), 2 * gaps.std(axis=0, ddof=1) / np.sqrt(len(gaps))
        difference.set_data(SIZES, gap)
        band.set_xy(np.column_stack([SIZES + SIZES[::-1], np.r_[gap - room, (gap + room)[::-1]]]))

    return update
