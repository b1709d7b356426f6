"""A fit's data, given as X and y or as a Table, and the new rows that it is asked to predict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeGuard

from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models.fitting import checks
from helpers.models.notation import Matrix, Vector


class TableLike(Protocol):
    """What the models need of a `datasets.Table`, which they may not import."""

    @property
    def X(self) -> NDArray: ...
    @property
    def y(self) -> NDArray: ...
    @property
    def feature_names(self) -> tuple[str, ...]: ...


Data = ArrayLike | TableLike


@dataclass(frozen=True)
class Columns:
    """The features that a model was fitted on."""

    count: int
    names: tuple[str, ...]  # empty if X had none
    encode: Callable[[Any], ArrayLike] | None  # a Table's way to turn categories into 0/1 columns
    warnings: tuple[str, ...] = ()  # a Table's, such as that gaps cost many rows

    def read(self, rows: Data) -> Matrix:
        """New rows as (n, count), with named columns put in the fitted order."""
        given: tuple[str, ...]
        values: Any
        if _is_table(rows):
            given, values = tuple(rows.feature_names), rows.X
        else:
            given, values = checks.column_names(rows), rows
            is_encoded = sorted(given) == sorted(self.names)
            if self.encode and (given or isinstance(rows, Mapping)) and not is_encoded:
                given, values = (), self.encode(rows)
        is_in_order = not given or not self.names or given == self.names
        if not is_in_order and sorted(given) != sorted(set(self.names)):
            message = _("X has the columns {given}, but the model was fitted on {fitted}.")
            raise ValueError(message.format(given=list(given), fitted=list(self.names)))
        X = checks.feature_matrix(values, self.count)
        return X if is_in_order else X[:, [given.index(name) for name in self.names]]


def classification(X: Data, y: ArrayLike | None) -> tuple[Matrix, NDArray, NDArray, Columns]:
    """X as (n, d), each row's class number, the sorted classes, and the columns."""
    features, class_numbers, classes = checks.classification_arrays(*_arrays(X, y))
    return features, class_numbers, classes, _columns(X, features.shape[1])


def regression(
    X: Data, y: ArrayLike | None, *, allow_empty: bool = False
) -> tuple[Matrix, Vector, Columns]:
    """X as (n, d), y as (n,), and the columns."""
    features, target = checks.regression_arrays(*_arrays(X, y), allow_empty=allow_empty)
    return features, target, _columns(X, features.shape[1])


def _is_table(data: object) -> TypeGuard[TableLike]:
    return all(hasattr(data, name) for name in ("feature_names", "X", "y"))


def _arrays(X: Any, y: ArrayLike | None) -> tuple[ArrayLike, ArrayLike]:
    if _is_table(X):
        return X.X, X.y if y is None else y
    if y is None:
        raise ValueError(_("There is no y. Give X and y, a single column, or give a Table alone."))
    return X, y


def _columns(data: Data, count: int) -> Columns:
    if _is_table(data):
        encode, warnings = getattr(data, "encode", None), getattr(data, "warnings", ())
        return Columns(count, tuple(data.feature_names), encode, tuple(warnings))
    return Columns(count, checks.column_names(data), None)
