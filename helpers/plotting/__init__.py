"""The course's style and the marks that lessons share. Marks draw on the axes they are given."""

# ruff: noqa: F401
from helpers.plotting.axes import label, legend, log_axis, panels
from helpers.plotting.marks import (
    Arrows,
    ClassPoints,
    Contours,
    Field,
    Histogram,
    curve,
    line_points,
    probe,
)
from helpers.plotting.style import (
    ACCENT,
    BLUE,
    FAINT,
    GREEN,
    GREY,
    INK,
    LOSS_MAP,
    ORANGE,
    RED,
    class_colour,
    tint,
)
