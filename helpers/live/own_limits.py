"""Automatic limits fit the first picture and then stay, so that a change in the data shows."""

import inspect
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryLocator
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FixedLocator
from numpy.typing import NDArray

from helpers.live.checkpoint import is_matplotlib
from helpers.live.own_controls import Point

View = dict[str, tuple[str, tuple[float, float]]]  # each axis's scale and limits

# These choose new limits and leave autoscaling on, so only a call of them gives them away.
_CHOOSE_LIMITS = ("autoscale", "autoscale_view", "margins", "clear", "cla", "imshow", "matshow")


class Limits:
    def __init__(self, figure: Figure, points: list[Point]) -> None:
        self._panels, self._points = figure.axes, points
        self._first: dict[Axes, View] = {}
        self._blank: set[Axes] = set()  # panels with nothing to fit in the first picture
        self.chosen: set[Axes] = set()  # panels whose limits the function has asked for
        for ax in self._panels:
            ax.get_xlim()  # runs the set-up's pending autoscaling once, not in every frame
            vars(ax).update({name: partial(self._note, ax, name) for name in _CHOOSE_LIMITS})

    def _note(self, ax: Axes, method: str, /, *args: Any, **kwargs: Any) -> Any:
        caller = inspect.currentframe().f_back.f_globals.get("__name__", "")  # type: ignore[union-attr]
        if not (is_matplotlib(caller) or caller.startswith(("pandas.", "seaborn."))):
            self.chosen.add(ax)
        return getattr(type(ax), method)(ax, *args, **kwargs)

    def emptied(self) -> list[Axes]:
        """The panels whose data are all outside the first picture's automatic limits."""
        return [ax for ax in self._first if _is_automatic(ax) and self._is_outside(ax)]

    def _is_outside(self, ax: Axes) -> bool:
        low, high = np.sort([limits for _scale, limits in self._first[ax].values()]).T
        has_data = False
        for data in _data(ax):
            overlaps = (data.min(axis=0) <= high).all() and (data.max(axis=0) >= low).all()
            if overlaps and ax not in self._blank:
                return False
            has_data = True
        return has_data

    def cut_data(self) -> bool:
        """Whether automatic limits hide some of the data."""
        for ax in filter(_is_automatic, self._panels):
            if ax.name != "rectilinear" or not (data := list(_data(ax))):
                continue
            sides = zip(_view(ax).items(), np.concatenate(data).T, strict=True)
            for (name, (scale, limits)), values in sides:
                slack = 1e-9 * abs(limits[1] - limits[0])
                is_below = values.min() < min(limits) - slack and scale != "log"  # it never shows 0
                is_cut = is_below or values.max() > max(limits) + slack
                if is_cut and getattr(ax, f"get_autoscale{name}_on")():
                    return True
        return False

    def _has_new_category(self, ax: Axes) -> bool:
        for name, axis in {"x": ax.xaxis, "y": ax.yaxis}.items():
            has_categories = isinstance(axis.get_major_locator(), StrCategoryLocator | FixedLocator)
            if has_categories and getattr(ax, f"get_autoscale{name}_on")():
                ticks, (low, high) = axis.get_majorticklocs(), sorted(self._first[ax][name][1])
                if any(not low <= tick <= high for tick in ticks):
                    return True
        return False

    def apply(self) -> None:
        self.chosen.update(filter(self._has_new_category, self._first))
        panels = [ax for ax in self._panels if ax not in self.chosen]
        emptied = self.emptied()
        for ax in panels:
            if ax.name != "3d" and (ax in emptied or not self._first):
                self._fit(ax, forget=ax in emptied)
        if not self._first:
            self._first = {ax: _view(ax) for ax in self._panels}
            self._blank = {ax for ax in self._panels if not list(_data(ax))}
        free = self.chosen.union(emptied)
        for ax in panels:
            for name, (scale, limits) in _view(ax).items():
                first_scale, first = self._first[ax][name]
                is_turned = (limits[0] < limits[1]) != (first[0] < first[1])
                shared = getattr(ax, f"get_shared_{name}_axes", ax.get_shared_x_axes)()
                is_free = is_turned or scale != first_scale or free & {*shared.get_siblings(ax)}
                if getattr(ax, f"get_autoscale{name}_on")() and not is_free:
                    getattr(ax, f"set_{name}lim")(first, auto=None)

    def _fit(self, ax: Axes, forget: bool) -> None:
        if forget:
            ax.relim()
        points = [np.array([(point.x, point.y)]) for point in self._points if point.ax is ax]
        for data in [*points, *_data(ax)]:
            ax.update_datalim(data)  # `set_data` does not do this
        type(ax).autoscale_view(ax)


def _is_automatic(ax: Axes) -> bool:
    return ax.get_autoscalex_on() or ax.get_autoscaley_on()


def _view(ax: Axes) -> View:
    names = "xyz" if ax.name == "3d" else "xy"
    return {n: (getattr(ax, f"get_{n}scale")(), getattr(ax, f"get_{n}lim")()) for n in names}


def _data(ax: Axes) -> Iterator[NDArray]:
    """Each mark's finite points or corners. Guides such as `axhline` are not data."""
    if ax.name == "3d":  # its marks are projected, so the limits that fit them stand in
        yield np.transpose([limits for _scale, limits in _view(ax).values()])
        return
    marks: list[Any] = [a.get_xydata() for a in ax.lines if a.get_transform() is ax.transData]
    marks += [collection.get_datalim(ax.transData) for collection in ax.collections]
    marks += [np.reshape(image.get_extent(), (2, 2)).T for image in ax.images]
    for patch in ax.patches:
        if patch.get_data_transform() is ax.transData:
            corners = patch.get_path().get_extents(patch.get_patch_transform()).corners()
            if isinstance(patch, Rectangle):  # a bar's value is its end, and not its base
                x, y = corners.T
                corners = corners[
                    ~(np.isin(x, patch.sticky_edges.x) | np.isin(y, patch.sticky_edges.y))
                ]
            marks.append(corners)
    for points in map(np.asarray, marks):
        if len(finite := points[np.isfinite(points).all(axis=1)]):
            yield finite
