"""The points that a figure shows, as numbers that rewording and restyling leave alone."""

import numpy as np

from helpers import datasets, figures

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
