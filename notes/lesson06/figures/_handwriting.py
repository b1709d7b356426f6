"""From pen strokes to the 8 × 8 counts of the digits data.

A digit in the data fills the height of a 32 × 32 bitmap. It is narrow, upright and centred, and
has about as much ink as any other, so a 1 is thick. A drawing is recognised only if it is
normalised likewise.

Ink is an array (m, 3): x, y, and 1 where the pen comes down or 0 where it moves on.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

SIDE, WIDTH, HEIGHT = 32, 15, 27  # in pixels: the bitmap, and the box that the pen's path fills
MEAN_INK = 313  # how many pixels are inked in the data's average digit
THINNEST, THICKEST = 4.0, 11.0  # pen widths, in pixels
MAX_STRETCH = 1.5  # of width relative to height; without it a straight 1 would become a block
DOT_SHARE = 0.1  # a stroke is a dot if it is smaller than this share of the largest stroke
SUPERSAMPLE = 4  # strokes are drawn this much larger, for smooth edges


def ink_of(*strokes: ArrayLike) -> NDArray:
    """Join strokes, each a list of (x, y)."""
    paths = [np.asarray(stroke, dtype=float) for stroke in strokes]
    return np.vstack([np.column_stack([path, np.arange(len(path)) == 0]) for path in paths])


def strokes_of(ink: NDArray) -> list[NDArray]:
    return [path for path in np.split(ink[:, :2], np.flatnonzero(ink[:, 2])) if len(path)]


def block_counts(ink: NDArray) -> NDArray:
    """(8, 8), top row first: how many of each block's 16 pixels are inked."""
    if not len(ink):
        return np.zeros((8, 8))
    strokes = strokes_of(ink)
    sizes = [np.ptp(stroke, axis=0).max() for stroke in strokes]
    # Dots are drawn, but a stray one must not move, shrink or thin the digit.
    lines = [s for s, size in zip(strokes, sizes, strict=True) if size >= DOT_SHARE * max(sizes)]
    to_bitmap = _bitmap_transform(ink_of(*lines))
    lines = [to_bitmap(line) for line in lines]
    trial_pen = 5.5
    pen = np.clip(trial_pen * MEAN_INK / _rasterise(lines, trial_pen).sum(), THINNEST, THICKEST)
    with_dots = _rasterise([to_bitmap(stroke) for stroke in strokes], THINNEST)
    return np.rint(np.maximum(_rasterise(lines, pen), with_dots))


def _bitmap_transform(ink: NDArray) -> Callable[[NDArray], NDArray]:
    """The map from pad to bitmap that makes this ink upright, full height and centred."""
    points, previous = ink[:, :2], np.roll(ink[:, :2], 1, axis=0)
    # Sample along each segment, so that the result does not depend on the pen's speed.
    along = np.linspace(previous, points, 17)[1::2].reshape(-1, 2)
    lengths = np.tile(np.hypot(*(points - previous).T) * (ink[:, 2] == 0) + 1e-9, 8)
    centre = np.average(along, axis=0, weights=lengths)
    dx, dy = (along - centre).T
    slant = np.clip(lengths @ (dx * dy) / (lengths @ dy**2 + 1e-9), -0.5, 0.5)
    x, y = (points - centre).T
    middle = (y.min() + y.max()) / 2
    x = x - slant * y
    y_scale = HEIGHT / max(np.ptp(y), np.ptp(x) / 2, 1e-6)
    x_scale = min(WIDTH / max(np.ptp(x), 1e-6), MAX_STRETCH * y_scale)

    def transform(stroke: NDArray) -> NDArray:
        x, y = (stroke - centre).T
        return SIDE / 2 + np.column_stack([x_scale * (x - slant * y), y_scale * (middle - y)])

    return transform


def _rasterise(strokes: list[NDArray], pen: float) -> NDArray:
    bitmap = Image.new("L", (SIDE * SUPERSAMPLE, SIDE * SUPERSAMPLE))
    canvas, radius = ImageDraw.Draw(bitmap), SUPERSAMPLE * pen / 2
    for stroke in strokes:
        canvas.line((SUPERSAMPLE * stroke).ravel().tolist(), fill=255, width=round(2 * radius))
        for x, y in (SUPERSAMPLE * stroke).tolist():
            canvas.ellipse((x - radius, y - radius, x + radius, y + radius), fill=255)
    return np.asarray(bitmap.reduce(4 * SUPERSAMPLE), dtype=float) * 16 / 255
