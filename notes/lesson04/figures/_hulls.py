"""Convex hulls in the plane, and the line that separates two of them."""

import numpy as np
from numpy.typing import NDArray

from helpers.models.fitting.separation import TIE, Verdict


def convex_hull(points: NDArray) -> NDArray:
    """(m, 2): the hull's corners, anticlockwise from the leftmost (Andrew's monotone chain)."""
    ordered = [complex(*point) for point in np.unique(points, axis=0).tolist()]
    if len(ordered) < 3:
        return np.unique(points, axis=0)
    corners = _half_hull(ordered) + _half_hull(ordered[::-1])
    return np.column_stack([np.real(corners), np.imag(corners)])


def _half_hull(ordered: list[complex]) -> list[complex]:
    """Walk from end to end, and drop each corner at which the path does not turn left."""
    path: list[complex] = []
    for point in ordered:
        while len(path) > 1 and ((point - path[-1]) / (path[-1] - path[-2])).imag <= 0:
            path.pop()
        path.append(point)
    return path[:-1]


def nearest_on_hull(corners: NDArray, point: NDArray) -> NDArray:
    """The point on a hull's edge that is closest to `point`."""
    edges = _hull_edges(corners)
    squares = np.sum(edges**2, axis=1)
    share = np.sum((point - corners) * edges, axis=1) / np.where(squares > 0, squares, 1)
    places = corners + np.clip(share, 0, 1)[:, None] * edges
    return places[np.argmin(np.sum((places - point) ** 2, axis=1))]


def _hull_edges(corners: NDArray) -> NDArray:
    return np.roll(corners, -1, axis=0) - corners


def _minkowski_difference(zeros: NDArray, ones: NDArray) -> tuple[NDArray, NDArray]:
    """Corners and edges of the set of all differences a − b, for a in `ones` and b in `zeros`.

    It is a convex polygon with the edges of both hulls, in order of angle.
    """
    edges = np.vstack([_hull_edges(ones), -_hull_edges(zeros)])
    back = np.where(edges[:, 0] == 0, edges[:, 1], edges[:, 0]) < 0  # the upper edges
    angles = np.arctan2(np.where(back, -1, 1) * edges[:, 1], np.abs(edges[:, 0]))
    edges = edges[np.lexsort([angles, back])]
    leftmost = ones[0] - max(zeros.tolist())
    return leftmost + np.cumsum(edges, axis=0) - edges, edges


def dividing_line(zeros: NDArray, ones: NDArray) -> tuple[Verdict, NDArray | None]:
    """The verdict, and (w₁, w₂, b) of the line midway between two hulls that do not overlap.

    Two hulls meet exactly when their Minkowski difference contains the origin. In the plane this
    test needs no linear programme, whose solver is slow to load.
    """

    def midway(w: NDArray) -> NDArray:
        return np.append(w, -((zeros @ w).max() + (ones @ w).min()) / 2)

    corners, edges = _minkowski_difference(zeros, ones)
    lengths = np.hypot(*edges.T)
    inwards = edges[lengths > 0, ::-1] * [-1, 1] / lengths[lengths > 0, None]
    depths = -np.sum(inwards * corners[lengths > 0], axis=1)  # the origin's, inside each edge
    if len(depths) and depths.min() > TIE:
        return "none", None
    shortest = nearest_on_hull(corners, np.zeros(2))
    if np.hypot(*shortest) > TIE:
        return "complete", midway(shortest)
    # They touch along an edge, or else all the points lie on one line and may meet end to end.
    for w in [*inwards[depths <= TIE], corners.mean(axis=0)]:
        if (corners @ w).min() >= -TIE * np.hypot(*w) and (corners @ w).max() > TIE:
            return "quasi", midway(w)
    return "none", None
