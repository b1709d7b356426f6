"""What a reader sees in a figure, as numbers that rewording and restyling leave alone."""

import re

import numpy as np

from helpers import datasets, figures

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
LEAST_POINTS = 3  # fewer markers are a probe or a handle, not data


def table(name):
    """The `data=` with which a scene was saved."""
    return (
        name
        and {
            "iris": lambda: datasets.load("iris"),
            "galton": lambda: datasets.load("galton"),
            "two irises": lambda: datasets.load("iris", classes=["versicolor", "virginica"]),
        }[name]()
    )


def open_figure(name, data, scene):
    arguments = {"data": table(data)} if data else {}
    return getattr(figures, name)(scene=scene, **arguments)


def readout_numbers(figure):
    """Each number of the read-out as it is written, so that its precision is known."""
    text = " ".join(figure._session.readout.values.values())
    return NUMBER.findall(re.sub(r"(?<=\d),(?=\d{3})", "", text.replace("−", "-")))


def point_sets(figure):
    """[count, mean x, mean y] of each set of markers on show."""
    found = []
    for ax in figure._session.plan.figure.axes:
        for line in ax.lines:
            points = line.get_xydata()[np.isfinite(line.get_xydata()).all(axis=1)]
            is_markers = line.get_linestyle() == "None" and len(points) >= LEAST_POINTS
            if is_markers and line.get_visible() and ax.get_visible():
                found.append([len(points), *points.mean(axis=0).tolist()])
    return found


def layer_count(figure):
    """How many of the legend's entries are on show."""
    legends = figure._session.plan.figure.legends
    return sum(text.get_alpha() in (None, 1) for legend in legends for text in legend.get_texts())
