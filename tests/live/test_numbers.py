"""Numbers in read-outs and on axes."""

import numpy as np
import pytest

from helpers import live, plotting
from helpers.plotting.style import course_style


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-1.234, "−1.23"),
        (-1e-15, "0.00"),
        (0.0012, "0.0012"),
        (-0.000069, "−0.000069"),
        (4e-8, "4.0e−08"),
        (3e9, "3.0e+09"),
        (np.inf, "∞"),
    ],
)
def test_numbers_in_a_readout(value, text):
    assert live.number(value) == text


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0.0%"),
        (1e-9, "<0.0001%"),
        (0.0003, "0.03%"),
        (0.256, "25.6%"),
        (0.9997, "99.97%"),
        (1 - 1e-9, ">99.9999%"),
        (1, "100.0%"),
    ],
)
def test_only_none_and_all_are_0_and_100_per_cent(share, text):
    assert live.percent(share) == text


@pytest.mark.parametrize(("top", "last"), [(4e7, "4×10⁷"), (4e-7, "4×10⁻⁷"), (4, "4")])
def test_no_multiplier_stands_over_a_title(top, last):
    with course_style():
        figure, (ax,) = plotting.panels(1)
        plotting.label(ax, "title", "x", "y", (0, 1), (0, top))
        figure.draw_without_rendering()
    ticks = [tick.get_text() for tick in ax.get_yticklabels()]
    assert (ticks[0], ticks[-1], ax.yaxis.get_offset_text().get_text()) == ("0", last, "")
