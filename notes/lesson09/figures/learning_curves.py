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
from helpers.models import gaussian, lda
from helpers.models.notation import augment

from ...shared import newton

SIZES = [20, 50, 100, 200, 500, 1000]
MEAN = np.full(20, 0.35)  # of class 1; class 0's is −MEAN
MIN_REPEATS, MAX_REPEATS = 5, 200
CORRELATIONS, PENALTIES = (0.0, 0.9), (0.01, 10.0)


@dataclass
class Experiment:
    repeats: int = MIN_REPEATS
    correlation: float = 0.9
    l2: float = 0.01


def class_covariance(correlation: float) -> NDArray:
    matrix = np.eye(len(MEAN))
    matrix[:3, :3] += correlation * (1 - np.eye(3))
    return matrix


def exact_error(w: NDArray, b: float, correlation: float) -> float:
    """A line's exact error in per cent: within each class its score is Gaussian."""
    score = NormalDist(w @ MEAN, np.sqrt(w @ class_covariance(correlation) @ w))
    return 50 * (score.cdf(-b) + score.cdf(b))


def _pooled_naive_bayes(X: NDArray, y: NDArray) -> tuple[NDArray, float]:
    """(w, b). With variances shared by the classes, it is LDA with a diagonal covariance."""
    priors, means = gaussian.priors_and_means(X, y)
    W, b = lda.weights(priors, means, np.diag(np.var(X - means[y], axis=0)))
    return W[1] - W[0], b[1] - b[0]


@functools.lru_cache(maxsize=4 * MAX_REPEATS)
def errors_of_repeat(repeat: int, correlation: float, l2: float) -> NDArray:
    """(sizes, 2): the errors of naive Bayes and logistic regression on one growing sample."""
    y = np.arange(SIZES[-1]) % 2
    noise = np.random.default_rng(repeat).normal(size=(len(y), len(MEAN)))
    X = np.outer(2 * y - 1, MEAN) + noise @ np.linalg.cholesky(class_covariance(correlation)).T
    errors = []
    for n in SIZES:
        w_hat = newton.minimise(augment(X[:n]), y[:n].astype(float), l2)
        lines = [_pooled_naive_bayes(X[:n], y[:n]), (w_hat[:-1], w_hat[-1])]
        errors.append([exact_error(w, b, correlation) for w, b in lines])
    return np.array(errors)


def add_repeat(state: Experiment) -> None:
    state.repeats += 1


def share_done(state: Experiment) -> float:
    return (state.repeats - MIN_REPEATS) / (MAX_REPEATS - MIN_REPEATS)


def reset_repeats(state: Experiment) -> None:
    state.repeats = MIN_REPEATS


@live.figure
def learning_curves(scene: live.SceneName = None) -> live.Plan:
    """Measure test error against training size for naive Bayes and logistic regression."""
    for setting in itertools.product(range(MIN_REPEATS), CORRELATIONS, PENALTIES):
        errors_of_repeat(*setting)  # fill the cache, so that changing a setting is instant

    figure, (curves, difference) = plotting.panels(1.15, 1)
    update_curves, update_difference = _draw_curves(curves), _draw_difference(difference)
    plotting.legend(figure)

    def show(state: Experiment) -> live.Readout:
        count = min(max(state.repeats, MIN_REPEATS), MAX_REPEATS)
        runs = np.array([errors_of_repeat(i, state.correlation, state.l2) for i in range(count)])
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
                then=reset_repeats,
            ),
            live.Choice(
                "l2", _("logistic penalty λ"), {p: f"{p:g}" for p in PENALTIES}, then=reset_repeats
            ),
        ],
        play=live.Play(add_repeat, share_done, reset_repeats, seconds=0.02),
    )


def _label_panel(ax: Axes, title: str, measured: str, span: tuple[float, float]) -> None:
    plotting.log_axis(ax, "x")
    plotting.label(ax, title, _("training points n"), measured, (17, 1200), span)
    ax.set_xticks(SIZES)


def _draw_curves(ax: Axes) -> Callable[[NDArray, float], None]:
    _label_panel(ax, _("Learning curves, 20 features"), _("test error (%)"), (4, 20))
    bayes_line = plotting.curve(ax, plotting.RED, ls=":", marker="o", label=_("naive Bayes"))
    logistic_line = plotting.curve(ax, plotting.GREY, ls="-.", marker="s", label=_("logistic"))
    best_line = plotting.curve(ax, plotting.GREEN, ls="--", lw=1.3, label=_("best possible"))

    def update(means: NDArray, correlation: float) -> None:
        best = exact_error(np.linalg.solve(class_covariance(correlation), MEAN), 0, correlation)
        bayes_line.set_data(SIZES, means[:, 0])
        logistic_line.set_data(SIZES, means[:, 1])
        best_line.set_data([17, 1200], [best, best])

    return update


def _draw_difference(ax: Axes) -> Callable[[NDArray], None]:
    _label_panel(ax, _("Who is ahead?"), _("logistic error − naive Bayes error"), (-4, 8))
    ax.axhline(0, color=plotting.GREY, linewidth=1, zorder=3)
    ax.text(1100, 7.2, _("naive Bayes is better"), ha="right", color=plotting.RED, zorder=0)
    ax.text(1100, -3.5, _("logistic is better"), ha="right", color=plotting.GREY, zorder=0)
    difference = plotting.curve(ax, marker="o", markersize=4, label=_("difference in error"))
    band = Polygon(np.ones((1, 2)), color=plotting.FAINT, label=_("± 2 standard errors"))
    ax.add_patch(band)

    def update(gaps: NDArray) -> None:
        gap, half_width = gaps.mean(axis=0), 2 * gaps.std(axis=0, ddof=1) / np.sqrt(len(gaps))
        difference.set_data(SIZES, gap)
        lower, upper = np.c_[SIZES, gap - half_width], np.c_[SIZES, gap + half_width]
        band.set_xy(np.vstack([lower, upper[::-1]]))

    return update
