"""Panels, their labels and their legend."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator, ScalarFormatter

WIDTH = 880  # pixels at 100 dpi: a notebook's column on a 1366 × 768 screen
FADED = 0.25
_SUPERSCRIPTS = str.maketrans("-−0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class _MultiplierInTicks(ScalarFormatter):
    """Ticks such as 2×10⁷. matplotlib would write "1e7" above the y axis, over the title."""

    def __call__(self, value: float, position: int | None = None) -> str:
        text, exponent = super().__call__(value, position), super().get_offset().partition("e")[2]
        if not exponent:
            return text
        return f"{text}×10{exponent.translate(_SUPERSCRIPTS)}" if text.strip("0.") else "0"

    def get_offset(self) -> str:
        return ""


def panels(*widths: float, height: int = 370) -> tuple[Figure, list[Axes]]:
    """A row of panels with the given relative widths."""
    figure = Figure(figsize=(WIDTH / 100, height / 100), dpi=100, layout="constrained")
    row = figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0]
    for ax in row:
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]))
        ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
        ax.yaxis.set_major_formatter(_MultiplierInTicks(useOffset=False))
    return figure, list(row)


def label(
    ax: Axes,
    title: str,
    x: str,
    y: str,
    xlim: tuple[float, float],
    ylim: tuple[float, float],
) -> None:
    """Name a panel and its axes, and fix its limits so that they never jump."""
    ax.set(title=title, xlabel=x, ylabel=y, xlim=xlim, ylim=ylim)
    if type(ax.yaxis.get_major_formatter()) is ScalarFormatter:  # axes not made by `panels`
        ax.yaxis.set_major_formatter(_MultiplierInTicks(useOffset=False))


def legend(figure: Figure, columns: int = 6, handles: Sequence[Any] | None = None) -> None:
    """One legend under all panels, where it hides no data, of every mark that has a label."""
    if handles is None:
        handles = [mark for ax in figure.axes for mark in ax.get_legend_handles_labels()[0]]
    # matplotlib skips labels that start with "_", so ClassPoints hides one behind U+200B.
    names = [mark.get_label().lstrip("\u200b") for mark in handles]
    figure.legend(
        handles, names, loc="outside lower center", ncols=columns, frameon=False, borderpad=0
    )


def fade_legend(figure: Figure) -> None:
    """Fade the legend entries of hidden marks. Removing them would shift the layout."""
    marks = [mark for ax in figure.axes for mark in ax.get_children()]
    hidden = {str(mark.get_label()).lstrip("\u200b") for mark in marks if not mark.get_visible()}
    for figure_legend in figure.legends:
        for symbol, text in zip(
            figure_legend.legend_handles, figure_legend.get_texts(), strict=True
        ):
            alpha = FADED if text.get_text() in hidden else None
            if symbol and alpha != text.get_alpha():
                symbol.set_alpha(alpha)
                text.set_alpha(alpha)


def log_axis(ax: Axes, which: Literal["x", "y"]) -> None:
    """A logarithmic axis with ticks such as 10⁴, written without mathtext."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(FuncFormatter(lambda value, _position: _power_of_ten(value)))
    axis.set_minor_locator(NullLocator())


def _power_of_ten(value: float) -> str:
    if 0.01 <= value <= 1000:
        return f"{value:g}"
    return "10" + str(round(np.log10(value))).translate(_SUPERSCRIPTS)
