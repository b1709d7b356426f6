"""Colours, markers and fonts: the same in every lesson."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.font_manager import fontManager

# Colours that can be told apart with the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e08600", "#009e73", "#c2340a"
ACCENT = "#8a2be2"  # reserved for marks that can be dragged
INK, GREY, FAINT = "#20242c", "#6b7280", "#d5d9e0"

_CLASS_COLOURS = (BLUE, ORANGE, GREEN, "#cc79a7", "#56b4e9", RED, GREY)
_CLASS_MARKERS = "o^sDvPX<>*ph"


def class_colour(k: int) -> str:
    return _CLASS_COLOURS[k % len(_CLASS_COLOURS)]


def class_marker(k: int) -> str:
    return _CLASS_MARKERS[k % len(_CLASS_MARKERS)]


def tint(colour: str, strength: float = 0.35) -> tuple[float, float, float]:
    """The colour mixed with white, for areas that have marks on top."""
    red, green, blue = 1 - strength * (1 - np.array(to_rgb(colour)))
    return red, green, blue


PROBABILITY_MAP = LinearSegmentedColormap.from_list("p", [tint(BLUE), (1, 1, 1), tint(ORANGE)])
LOSS_MAP = LinearSegmentedColormap.from_list("loss", ["#fffdf2", "#cfe3dc", "#7fa3b8"])

CHINESE_FONT = Path(__file__).parent / "fonts" / "NotoSansSC-GB2312.otf"
fontManager.addfont(CHINESE_FONT)

_SETTINGS: Any = {
    "font.family": ["DejaVu Sans", "Noto Sans SC GB2312"],
    "font.size": 10.5,
    # Formulas are written in Unicode: it draws faster, and a column named $x$ stays $x$.
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.w_pad": 0.06,
    "figure.facecolor": "white",
    "savefig.facecolor": "white",
    "savefig.bbox": None,
    "axes.facecolor": "white",
    "axes.grid": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.formatter.useoffset": False,
    "axes.formatter.use_mathtext": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 9.5,
    "ytick.labelsize": 9.5,
    "lines.linewidth": 2,
    "legend.fontsize": 9.5,
    "legend.facecolor": "white",
    "legend.edgecolor": FAINT,
    "legend.framealpha": 0.9,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.3,
}
_drawing = threading.RLock()
_depth = 0  # swapping the settings takes a millisecond, so nested uses skip it


@contextmanager
def course_style() -> Iterator[None]:
    """Draw in our style and leave the student's own plots as they were.

    JupyterLab may deliver a figure's input on a second thread while cells still run, and
    matplotlib's settings are global, so only one thread draws at a time.
    """
    global _depth
    with _drawing, nullcontext() if _depth else matplotlib.rc_context(_SETTINGS):
        _depth += 1
        try:
            yield
        finally:
            _depth -= 1
