"""The panels of numbers: the bars, and the threshold with its confusion matrix."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from numpy.typing import NDArray

from helpers import live, plotting
from helpers.messages import _

from ._comparison import Comparison, Result
from ._pictures import shortened
from ._words import score_name, score_text

EDGES = np.linspace(0, 1, 21)  # of the histogram's bars


def bars(axes: Sequence[Axes], comparison: Comparison) -> Callable[[str], None]:
    """A panel for each score and a bar for each model. Returns what highlights the chosen model."""
    scores = comparison.results["baseline"].by_fold[0]
    bands = [_bars_of(ax, comparison, score) for ax, score in zip(axes, scores, strict=True)]
    signs = dict.fromkeys(comparison.within_noise, "≈ ") | {comparison.best: "★ "}
    labels = [signs.get(name, "") + model.label for name, model in comparison.candidates.items()]
    axes[0].set_yticks(range(len(labels)), labels, color=plotting.INK)

    def update(model: str) -> None:
        for band in bands:
            band.set_y(list(comparison.candidates).index(model) - 0.5)

    return update


def _bars_of(ax: Axes, comparison: Comparison, score: str) -> Rectangle:
    results, is_loss = comparison.results, score == comparison.loss
    longest = 1.0
    if is_loss:  # capped, so that one wild model does not flatten the other bars
        losses = [result.scores[score] for result in results.values()]
        longest = min(max(losses), 2 * losses[0]) or 1
    for row, name in enumerate(comparison.candidates):
        text = _("skipped")
        if name in results:
            mean, sd = results[name].scores[score], results[name].scores[f"{score}_sd"]
            left, end, right = np.clip(np.nan_to_num([mean - sd, mean, mean + sd]), 0, longest)
            colour = plotting.GREEN if name == comparison.best else plotting.GREY
            ax.barh(row + 0.24, end, height=0.28, color=plotting.tint(colour, 0.6))
            text = f"{mean:.3f}" if score == "loss" and mean < 1 else score_text(score, mean)
            if not np.isnan(sd):
                ax.plot([left, right], [row + 0.24] * 2, color=plotting.INK, linewidth=1.2)
                text = _with_spread(text, sd)
        _write(ax, 0.03 * longest, row - 0.16, text, gid=f"{name} {score}", fontsize=8.5)
    title, better = score_name(score), _("lower is better") if is_loss else _("higher is better")
    ax.set(gid=f"{score} bars", title=title, xlim=(0, 1.05 * longest), xticks=[], yticks=[])
    ax.set_ylim(len(comparison.candidates) - 0.5, -0.5)
    ax.set_xlabel(better, fontsize=9, color=plotting.GREY)
    ax.spines["bottom"].set_visible(False)
    band = Rectangle((0, -0.5), 1.05 * longest, 1, color=plotting.ACCENT, alpha=0.13, linewidth=0)
    ax.add_patch(band).set_zorder(4)
    return band


def _with_spread(mean: str, sd: float) -> str:
    """The spread to the same decimals as the mean, if there is room for it."""
    decimals = len(mean.rstrip("%").partition(".")[2])
    spread = f"{sd:.{decimals}%}" if "%" in mean else f"{sd:.{decimals}f}"
    return mean if "e" in mean or len(mean + spread) > 14 else f"{mean} ± {spread}"


def threshold(
    histogram: Axes, matrix: Axes, comparison: Comparison
) -> Callable[[Result, float, int], None]:
    """Each class's held-out probabilities, and the mistakes that a threshold makes of them."""
    scored, names = comparison.fold_of >= 0, comparison.view.class_names
    y = comparison.view.y[scored]
    title, up = _("Held-out predictions"), _("relative count")
    plotting.label(histogram, title, "", up, (0, 1), (-1.05, 1.05))
    histogram.set_yticks([])
    heights = [
        histogram.stairs(0 * EDGES[1:], EDGES, fill=True, color=plotting.class_colour(k))
        for k in (0, 1)
    ]
    cut = plotting.curve(histogram, plotting.ACCENT, gid="threshold")
    show_counts = _confusion_matrix(matrix, names)

    def update(result: Result, level: float, positive: int) -> None:
        p = result.probabilities[scored] if positive else 1 - result.probabilities[scored]
        histogram.set_xlabel(_("probability of {name}").format(name=names[positive]))
        for k in (0, 1):
            counts = np.histogram(p[y == k], EDGES)[0]
            shares = counts / max(counts.max(), 1)  # or a rare class vanishes
            heights[k].set_data(shares if k == positive else -shares)
        cut.set_data([level, level], [-1.05, 1.05])
        predicted = np.where(p >= level, positive, 1 - positive)
        show_counts(np.bincount(2 * y + predicted, minlength=4).reshape(2, 2), positive)

    return update


def _confusion_matrix(ax: Axes, names: Sequence[str]) -> Callable[[NDArray, int], None]:
    """Its counts are indexed by true class, then predicted class. The positive one is on top."""
    across, up = _("predicted class"), _("true class")
    plotting.label(ax, _("Confusion matrix"), across, up, (-0.5, 1.5), (-0.5, 1.5))
    ax.set_xticks([0, 1], [shortened(name, 12) for name in names])
    ax.set_yticks([0, 1], [shortened(name, 12) for name in names])
    ax.spines[:].set_visible(False)
    cells = {}
    for true, predicted in np.ndindex(2, 2):
        colour = plotting.tint(plotting.class_colour(true), 0.2 if true == predicted else 0.6)
        ax.add_patch(Rectangle((predicted - 0.48, true - 0.48), 0.96, 0.96, color=colour))
        gid = f"true {true}, predicted {predicted}"
        cells[true, predicted] = _write(ax, predicted, true, gid=gid, ha="center", fontsize=11)
    beside: dict[str, Any] = {"transform": ax.transAxes, "in_layout": True}
    rates = {}
    for gid, name, height in [("precision", _("precision"), 0.85), ("recall", _("recall"), 0.35)]:
        _write(ax, 1.06, height, name, **beside)
        rates[gid] = _write(ax, 1.06, height - 0.18, gid=gid, fontsize=11, **beside)

    def update(counts: NDArray, positive: int) -> None:
        limits = (-0.5, 1.5) if positive else (1.5, -0.5)
        ax.set(xlim=limits, ylim=limits)
        for place, text in cells.items():
            text.set_text(str(counts[place]))
        found = counts[positive, positive]
        for name, total in [("precision", counts[:, positive]), ("recall", counts[positive])]:
            rates[name].set_text(live.percent(found / total.sum()) if total.any() else "—")

    return update


def _write(ax: Axes, x: float, y: float, text: str = "", **style: Any) -> Text:
    return ax.text(x, y, text, **{"va": "center", "fontsize": 9, "in_layout": False, **style})
