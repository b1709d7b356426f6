"""A second panel that a scene can leave out."""

from collections.abc import Callable

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

RIGHT_EDGE = 0.965  # of the figure's width, which leaves room for half of the last tick's label


def side_panel(figure: Figure) -> Callable[[bool], None]:
    """A switch for the right one of two panels. While it is off, the left one takes its room.

    Call this last, after `plotting.legend`: it fixes the layout with both panels in place.
    """
    main, side = figure.axes
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    narrow = main.get_position(original=True)
    wide = Bbox.from_extents(narrow.x0, narrow.y0, RIGHT_EDGE, narrow.y1)
    # The legend lists the left panel's marks first.
    legend, first = figure.legends[0], len(main.get_legend_handles_labels()[0])
    parts = [side, *legend.legend_handles[first:], *legend.get_texts()[first:]]

    def show(visible: bool) -> None:
        if visible != side.get_visible():  # any change to a panel redraws the whole background
            main.set_position(narrow if visible else wide)
            for part in filter(None, parts):
                part.set_visible(visible)

    return show
