"""A figure's `data=`, checked and named, with a sample of its rows to draw."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.datasets import Table
from helpers.messages import _
from helpers.models.fitting import checks, inputs

from .names import display_names

Data = Table | tuple[ArrayLike, ArrayLike] | None
MOST_DRAWN = 1000
LONGEST_NAME = 32


@dataclass(frozen=True)
class View:
    """Fit all of X and y, draw the rows `drawn`, and give `note` to the Plan."""

    X: NDArray  # (n, d)
    y: NDArray  # (n,): class numbers 0 … K − 1, or the numeric target
    feature_names: list[str]
    target_name: str
    class_names: list[str]  # empty for a numeric target
    unused_features: int

    @cached_property
    def drawn(self) -> NDArray:
        """Every row, or a fixed random sample of a large table in which every class appears."""
        order = np.random.default_rng(0).permutation(len(self.y))
        firsts = np.unique(self.y[order], return_index=True)[1][: len(self.class_names)]
        rest = np.delete(order, firsts)
        return np.sort(np.concatenate([order[firsts], rest])[:MOST_DRAWN])

    @property
    def note(self) -> str:
        remarks = []
        if len(self.y) > MOST_DRAWN:
            text = _("A random {drawn} of the {rows} rows are drawn; fits and numbers use all.")
            remarks.append(text.format(drawn=MOST_DRAWN, rows=len(self.y)))
        if self.unused_features:
            text = _("Only these columns are used: {names}.")
            remarks.append(text.format(names=", ".join(self.feature_names)))
        return " ".join(remarks)

    def standardised(self) -> "View":
        """Each feature with mean 0 and standard deviation 1. Saved scenes use these units."""
        centre, spread = centre_and_spread(self.X)
        names = [_("{name}, standardised").format(name=name) for name in self.feature_names]
        return dataclasses.replace(self, X=(self.X - centre) / spread, feature_names=names)


def centre_and_spread(X: NDArray) -> tuple[NDArray, NDArray]:
    """Each column's mean and standard deviation, chosen so that a constant becomes exactly 0."""
    varies = np.ptp(X, axis=0) > 0
    return np.where(varies, X.mean(axis=0), X[0]), np.where(varies, X.std(axis=0), 1)


def bulk_spread(Z: NDArray) -> NDArray:
    """For each standardised column: 1, or less if outliers have squeezed most rows together.

    A penalty or a least width that suits a spread of 1 must be scaled by this.
    """
    lower, upper = np.percentile(Z, [10, 90], axis=0)
    return np.where(upper > lower, np.minimum(upper - lower, 1), 1)


def limits(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """Axis limits with room around the values."""
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low) or max(abs(low), 1) / 2
    return low - room, high + room


def classes(data: Data, default: Table, most: int = 2) -> View:
    """Labelled points with as many features as `default` has, in two to `most` classes."""
    view = _first_features(data, default)
    labels, numbers = np.unique(view.y, return_inverse=True)
    if len(labels) < 2:
        raise ValueError(_("This figure needs two classes, and the data has only one."))
    if len(labels) > most:
        raise ValueError(
            _("This figure shows at most {most} classes, and the data has {found}.").format(
                most=most, found=len(labels)
            )
        )
    return dataclasses.replace(view, y=numbers, class_names=[_axis_name(c, data) for c in labels])


def numeric_target(data: Data, default: Table) -> View:
    """Points with as many features as `default` has, and a numeric target."""
    view = _first_features(data, default)
    if view.y.dtype.kind not in "biuf":
        raise ValueError(_("This figure needs a numeric target, and this one holds text."))
    return dataclasses.replace(view, y=view.y.astype(float))


def as_table(data: Data, default: Table) -> Table:
    """All of the data as a Table. Raises unless features are finite and each row has a target."""
    if data is None:
        return default
    if isinstance(data, Table):
        X, y = _checked_arrays(data.X, data.y)
        return dataclasses.replace(data, X=X, y=y)
    if not isinstance(data, tuple | list) or len(data) != 2:
        raise TypeError(_("`data` must be a pair (X, y), or a Table from datasets.read_table."))
    X, y = _checked_arrays(*data)
    names = checks.column_names(data[0]) or tuple(f"x{j + 1}" for j in range(X.shape[1]))
    return Table(X, y, names, str(getattr(data[1], "name", None) or "y"))


def _checked_arrays(X: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray]:
    """Whole numbers and booleans keep their type, as they may be the names of classes."""
    if any(isinstance(label, str) for label in np.asarray(y, dtype=object).flat):
        features, numbers, labels, _columns = inputs.classification(X, y)
        return features, labels[numbers]
    features = inputs.regression(X, y)[0]
    return features, np.array(np.ravel(y).tolist())


def _first_features(data: Data, default: Table) -> View:
    table = as_table(data, default)
    needed, found = default.X.shape[1], table.X.shape[1]
    if found < needed:
        raise ValueError(
            _("This figure needs {needed} features, and the data has {found}.").format(
                needed=needed, found=found
            )
        )
    names = [_axis_name(name, data) for name in table.feature_names[:needed]]
    target = _axis_name(table.target_name, data)
    return View(table.X[:, :needed], table.y, names, target, [], found - needed)


def _axis_name(name: object, data: Data) -> str:
    """Our own names are translated. The reader's stay as they are, but must fit an axis."""
    text = " ".join(str(name).split())
    if data is None:
        return display_names().get(text, text)
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"
