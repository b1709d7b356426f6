"""A class's outline (its convex hull), and the gap between two outlines."""

import numpy as np
from numpy.typing import NDArray

from helpers.models._fitting.separation import TIE, Verdict


def outline(points: NDArray) -> NDArray:
    """(m, 2): the corners of an elastic band round the points, anticlockwise from the left."""
    ordered = [complex(*point) for point in np.unique(points, axis=0).tolist()]
    if len(ordered) < 3:
        return np.unique(points, axis=0)
    corners = _one_side(ordered) + _one_side(ordered[::-1])
    return np.column_stack([np.real(corners), np.imag(corners)])


def _one_side(ordered: list[complex]) -> list[complex]:
    """Walk from end to end, and drop each corner at which the path does not turn left."""
    path: list[complex] = []
    for point in ordered:
        while len(path) > 1 and ((point - path[-1]) / (path[-1] - path[-2])).imag <= 0:
            path.pop()
        path.append(point)
    return path[:-1]


def nearest(corners: NDArray, point: NDArray) -> NDArray:
    """The place on an outline that is closest to the point."""
    edges = _edges(corners)
    squares = np.sum(edges**2, axis=1)
    share = np.sum((point - corners) * edges, axis=1) / np.where(squares > 0, squares, 1)
    places = corners + np.clip(share, 0, 1)[:, None] * edges
    return places[np.argmin(np.sum((places - point) ** 2, axis=1))]


def _edges(corners: NDArray) -> NDArray:
    return np.roll(corners, -1, axis=0) - corners


def _arrows(zeros: NDArray, ones: NDArray) -> tuple[NDArray, NDArray]:
    """Corners and edges of the outline of all arrows from within `zeros` to within `ones`.

    This is their Minkowski difference. It has the edges of both, in order of angle.
    """
    edges = np.vstack([_edges(ones), -_edges(zeros)])
    back = np.where(edges[:, 0] == 0, edges[:, 1], edges[:, 0]) < 0  # the way back, along the top
    angles = np.arctan2(np.where(back, -1, 1) * edges[:, 1], np.abs(edges[:, 0]))
    edges = edges[np.lexsort([angles, back])]
    leftmost = ones[0] - max(zeros.tolist())
    return leftmost + np.cumsum(edges, axis=0) - edges, edges


def dividing_line(zeros: NDArray, ones: NDArray) -> tuple[Verdict, NDArray | None]:
    """The verdict, and (w₁, w₂, b) of the line midway between two outlines that do not overlap.

    The outlines meet if an arrow between them has length 0, so ask where the origin lies among
    the arrows. In the plane that needs no linear programme, whose solver is slow to load.
    """

    def midway(w: NDArray) -> NDArray:
        return np.append(w, -((zeros @ w).max() + (ones @ w).min()) / 2)

    arrows, edges = _arrows(zeros, ones)
    lengths = np.hypot(*edges.T)
    inwards = edges[lengths > 0, ::-1] * [-1, 1] / lengths[lengths > 0, None]
    depths = -np.sum(inwards * arrows[lengths > 0], axis=1)  # of the origin, within each edge
    if len(depths) and depths.min() > TIE:
        return "none", None
    shortest = nearest(arrows, np.zeros(2))
    if np.hypot(*shortest) > TIE:
        return "complete", midway(shortest)
    # They touch along an edge, or else all the points lie on one line and may meet end to end.
    for w in [*inwards[depths <= TIE], arrows.mean(axis=0)]:
        if (arrows @ w).min() >= -TIE * np.hypot(*w) and (arrows @ w).max() > TIE:
            return "quasi", midway(w)
    return "none", None
