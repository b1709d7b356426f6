"""A fit's data, given as X and y or as a Table, and the new rows that it is asked to predict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.limits import MAX_CLASSES
from helpers.messages import _
from helpers.models.fitting import checks
from helpers.models.notation import Matrix, Vector

Data = Any  # an array, a DataFrame, or a `datasets.Table`, which the models may not import


@dataclass(frozen=True)
class Columns:
    """The features that a model was fitted on."""

    count: int
    names: tuple[str, ...]  # empty if X had none
    encode: Callable[[Any], ArrayLike] | None  # a Table's way to turn categories into 0/1 columns
    warnings: tuple[str, ...] = ()  # a Table's, such as that gaps cost many rows

    def read(self, rows: Data) -> Matrix:
        """New rows as (n, count), with named columns put in the fitted order."""
        given = checks.column_names(rows)
        is_encoded = sorted(given) == sorted(self.names)
        if _is_table(rows):
            given, rows = tuple(rows.feature_names), rows.X
        elif self.encode and (given or isinstance(rows, Mapping)) and not is_encoded:
            given, rows = (), self.encode(rows)
        is_in_order = not given or not self.names or given == self.names
        if not is_in_order and sorted(given) != sorted(set(self.names)):
            message = _("X has the columns {given}, but the model was fitted on {fitted}.")
            raise ValueError(message.format(given=list(given), fitted=list(self.names)))
        X = checks.feature_matrix(rows, self.count)
        return X if is_in_order else X[:, [given.index(name) for name in self.names]]


def classification(X: Data, y: ArrayLike | None) -> tuple[Matrix, NDArray, NDArray, Columns]:
    """X as (n, d), each row's class number, the sorted classes, and the columns."""
    X, y, columns = _read(X, y)
    classes, y = np.unique(checks.labels(y), return_inverse=True)
    if len(classes) == 1:
        message = _("y has only one class, {label!r}. A classifier needs at least two.")
        raise ValueError(message.format(label=classes.tolist()[0]))
    if len(classes) > MAX_CLASSES:
        message = _("y has {count} classes and the limit is {limit}. For a number, use fit_linear.")
        raise ValueError(message.format(count=len(classes), limit=MAX_CLASSES))
    return X, y, classes, columns


def regression(X: Data, y: Any, allow_empty: bool = False) -> tuple[Matrix, Vector, Columns]:
    """X as (n, d), y as (n,), and the columns."""
    X, y, columns = _read(X, y, allow_empty)
    return X, checks.finite(checks.float_array(y, "y"), "y"), columns


def _read(data: Data, y: Any, allow_empty: bool = False) -> tuple[Matrix, NDArray, Columns]:
    if _is_table(data):
        X, y = checks.feature_matrix(data.X, allow_empty=allow_empty), data.y if y is None else y
        encode, warnings = getattr(data, "encode", None), getattr(data, "warnings", ())
        columns = Columns(X.shape[1], tuple(data.feature_names), encode, tuple(warnings))
    elif y is None:
        raise ValueError(_("There is no y. Give X and y, a single column, or give a Table alone."))
    else:
        X = checks.feature_matrix(data, allow_empty=allow_empty)
        columns = Columns(X.shape[1], checks.column_names(data), None)
    return X, checks.target_column(y, len(X)), columns


def _is_table(data: object) -> bool:
    return all(hasattr(data, name) for name in ("feature_names", "X", "y"))
