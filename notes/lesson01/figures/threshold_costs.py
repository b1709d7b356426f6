"""A threshold cuts the cases into four counts, and the two kinds of mistake have their costs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _

from ...shared import views
from ...shared.folds import Folds, Group, draw_folds
from ._confusion import bar_heights, draw_scores, screening_names

CASES = 10_000  # of each class, in the simulation
HIGHEST_COST = 2


@dataclass
class ThresholdState:
    threshold: float
    miss_cost: float
    curve: bool = True
    positive: int = 1  # a class's number, in sorted order


def logit(p: float | NDArray) -> NDArray:
    return np.log(p / (1 - p))


def _screening_test() -> datasets.Table:
    """Measurements are N(−1, 1) and N(1, 1) in equally common classes: the true score is 2x."""
    y = np.repeat([0, 1], CASES)
    scores = 2 * np.random.default_rng(0).normal(2 * y - 1, 1)
    return datasets.Table(scores[:, None], y, ("z",), "y")


def _cross_validated_scores(view: views.View, folds: Folds) -> NDArray:
    """Each row's score from a weakly penalised logistic regression fitted to other rows."""
    if np.any(folds.of_row < 0):
        name = view.class_names[np.bincount(view.y[folds.of_row >= 0], minlength=2).argmin()]
        text = _("Cross-validation needs two rows or groups of each class. “{name}” has only one.")
        raise ValueError(" ".join([text.format(name=name), folds.note]).strip())
    X = view.standardised().X
    X = X / views.bulk_spread(X)
    scores = np.empty(len(X))
    for fold in range(folds.count):
        held_out = folds.of_row == fold
        fit = models.fit_logistic(X[~held_out], view.y[~held_out], l2=1.0)
        scores[held_out] = X[held_out] @ fit.w + fit.b
    return scores


def _draw_costs(
    ax: Axes, cases_for: list[tuple[NDArray, NDArray]], step: float
) -> Callable[[ThresholdState, float], None]:
    title = _("What each threshold costs")
    plotting.label(ax, title, _("threshold"), _("cost per case"), (0, 1), (0, HIGHEST_COST))
    curve = plotting.curve(ax, label=_("cost"))
    cheapest = plotting.curve(ax, plotting.GREEN, linestyle="--", label=_("cheapest in theory"))
    here = plotting.probe(ax, plotting.ACCENT, clip_on=False, gid="this threshold")
    thresholds = np.linspace(step, 1 - step, round(1 / step) - 1)
    cleared_for = [
        [np.searchsorted(np.sort(scores[y == k]), logit(thresholds)) for k in (0, 1)]
        for scores, y in cases_for
    ]

    def update(state: ThresholdState, cost: float) -> None:
        y, (cleared, missed) = cases_for[state.positive][1], cleared_for[state.positive]
        false_alarms, share = np.sum(y == 0) - cleared, y.mean()
        top = min(HIGHEST_COST, 3 * share * max(state.miss_cost, 2))  # a rare class costs little
        ax.set_ylim(0, top)
        curve.set_data(thresholds, (state.miss_cost * missed + false_alarms) / len(y))
        cheapest.set_data([1 / (1 + state.miss_cost)] * 2, [0, top])
        curve.set_visible(state.curve)
        cheapest.set_visible(state.curve)
        here.set_data([state.threshold], [min(cost, top)])
        here.set_marker("^" if cost > top else "D")  # points at a cost above the panel

    return update


def _threshold_scenes(positive: int) -> dict[str, live.Scene]:
    def scene(label: str, miss_cost: float, curve: bool = True) -> live.Scene:
        return live.Scene(label, ThresholdState(0.5, miss_cost, curve, positive))

    return {
        "costly_miss": scene(_("A miss costs 9"), 9.0),
        "equal_costs": scene(_("Equal costs"), 1.0),
        "costly_alarm": scene(_("A miss costs ¼"), 0.25),
        "search": scene(_("Search by hand"), 9.0, curve=False),
    }


@live.figure
def threshold_costs(
    scene: live.SceneName = None,
    *,
    data: views.Data = None,
    positive: object = None,
    group: Group = None,
) -> live.Plan:
    """Move a threshold, and see the four counts and their cost. `data`: two classes.

    `positive` is the class to find. Rows that agree in the column `group` stay in one fold.
    """
    table = views.as_table(data, _screening_test())
    view = views.classes(data, table)
    opening = np.unique(table.y).tolist().index(table.with_positive(positive).positive)
    if data is None:
        scores, names, note = view.X[:, 0], screening_names(), ""
        decimals, highest_miss_cost, menu = 2, 10, []
    else:
        folds, names = draw_folds(table, view.y, group), view.class_names
        scores = _cross_validated_scores(view, folds)
        decimals, highest_miss_cost = 3, 100  # a rare class needs low thresholds
        menu = [live.Choice("positive", _("positive class"), dict(enumerate(names)))]
        note = _(
            "“{name}” is the positive class, unless you choose the other. Each row's probability "
            "comes from a logistic regression fitted to other rows (cross-validation, with a small "
            "penalty)."
        ).format(name=names[opening])
        note = " ".join(filter(None, [note, folds.note, *table.warnings]))
    cases_for = [(-scores, 1 - view.y), (scores, view.y)]  # by which class is positive
    step = 10.0**-decimals

    figure, (cases, costs) = plotting.panels(1.25, 1)
    tallest = [bar_heights(scores[view.y == k]).max() for k in (0, 1)]
    across = _("probability of y = 1, spaced by score")
    update_scores = draw_scores(cases, across, names, [max(tallest)] * 2)
    ticks = np.array([0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999])
    cases.set_xticks(logit(ticks), [str(p) for p in ticks])
    update_costs = _draw_costs(costs, cases_for, step)
    plotting.legend(figure)

    def put_on_top(k: int) -> None:
        room = 0.24 * sum(tallest)  # for the counts in the corners
        cases.set_ylim(-tallest[1 - k] - room, tallest[k] + room)
        for text, name in zip(
            figure.legends[0].get_texts(), [names[1 - k], names[k]], strict=False
        ):
            text.set_text(name)
        if data is not None:
            cases.set_xlabel(
                _("probability of {name} (y = 1), spaced by score").format(name=names[k])
            )

    def show(state: ThresholdState) -> live.Readout:
        put_on_top(state.positive)
        cut, (scores, y) = float(logit(state.threshold)), cases_for[state.positive]
        confusion = update_scores(cut, scores, y)
        total = state.miss_cost * confusion.fn + confusion.fp
        update_costs(state, total / len(y))
        return live.Readout(
            {
                _("cost per case"): live.number(total / len(y), 3),
                _("total cost"): live.number(total, 0),
                _("boundary at z"): live.number(cut),
                **confusion.named_rates(),
                **confusion.named_counts(),
            }
        )

    def move(state: ThresholdState, _index: int, z: float, _y: float) -> None:
        state.threshold = min(max(round(float(models.sigmoid(z)), decimals), step), 1 - step)

    cost_label = _("cost of a miss (a false alarm costs 1)")
    return live.Plan(
        figure,
        show,
        _threshold_scenes(opening),
        description=_(
            "Left: histograms of the predicted probability for the two classes, cut by a threshold "
            "into true and false positives and negatives. Right: the cost per case against the "
            "threshold."
        ),
        controls=[
            live.Slider("threshold", _("threshold"), step, 1 - step, step),
            live.Slider("miss_cost", cost_label, 0.25, highest_miss_cost, 0.25),
            live.Toggle("curve", _("show the cost curve")),
            *menu,
        ],
        drags=[live.Drag(cases, _("threshold"), lambda s: (float(logit(s.threshold)), 0), move)],
        note=note,
    )
