"""Input validation: convert arguments to float64 arrays, or raise an error that names the cause.

An array that is already float64 is not copied, so never write to one that comes from here.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.messages import _
from helpers.models.notation import Array

MAX_FEATURES = 2000
MAX_COVARIANCE_ENTRIES = 25_000_000  # in all of QDA's covariances together: 200 MB
MAX_MAGNITUDE = 1e100  # squares of such numbers, and of their inverses, are still finite
SUM_TOLERANCE = 1e-6  # lets float32 probabilities through


def feature_matrix(X: Any, columns: int | None = None, allow_empty: bool = False) -> Array:
    """X as (n, d). To predict, give the number of columns fitted."""
    given = column_names(X)
    table = float_array(X, "X")
    if table.ndim > 2:
        message = _("X must have one row a point and one column a feature, not the shape {shape}.")
        raise ValueError(message.format(shape=table.shape))
    if table.ndim < 2:
        one_point = columns is not None and table.size == columns
        table = table.reshape(1, -1) if one_point else table.reshape(-1, 1)
    finite(table, "X", given)
    if columns is None:
        return _check_training_size(table, given, allow_empty)
    if table.shape[1] != columns:
        message = _("The number of columns in X is {given}, but the model was fitted on {fitted}.")
        raise ValueError(message.format(given=table.shape[1], fitted=columns))
    return table


def column_names(X: Any) -> tuple[str, ...]:
    """A DataFrame's column names; none for an array, or for columns that are only numbered."""
    names = list(getattr(X, "columns", ()))
    return tuple(map(str, names)) if any(isinstance(name, str) for name in names) else ()


def column_name(names: Sequence[str], column: int) -> str:
    return names[column] if names else f"X[:, {column}]"


def float_array(values: ArrayLike, name: str) -> Array:
    """A float64 array of any shape, with NaN for what is missing."""
    array = _array(values, name)
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    if array.dtype == object:  # such as a DataFrame that mixes numbers and booleans
        with suppress(TypeError, ValueError, OverflowError):
            return array.astype(float)
    result = np.empty(array.shape)
    for index, value in np.ndenumerate(array):
        try:
            if isinstance(value, complex | np.complexfloating | np.datetime64 | np.timedelta64):
                raise TypeError
            result[index] = np.nan if _is_missing(value) else float(value)
        except (TypeError, ValueError, OverflowError):
            place = _index_text(name, index, column_names(values))
            message = _("{place} is {value!r}, which is not a real number.")
            raise ValueError(message.format(place=place, value=str(value)[:60])) from None
    return result


def distribution(values: ArrayLike, name: str) -> Array:
    p = np.atleast_1d(float_array(values, name))
    if not (p >= 0).all():
        message = _("{name} must hold probabilities, but it has a negative value or a NaN.")
        raise ValueError(message.format(name=name))
    totals = np.ravel(p.sum(axis=-1))
    for total in totals[np.abs(totals - 1) > SUM_TOLERANCE]:
        message = _(
            "The probabilities in {name} sum to {total:.7g}, not 1. "
            "Give one for every outcome, such as [0.3, 0.7] for a coin."
        )
        raise ValueError(message.format(name=name, total=total))
    return p / p.sum(axis=-1, keepdims=True)


def two_distributions(p: ArrayLike, q: ArrayLike) -> tuple[Array, Array]:
    p, q = distribution(p, "p"), distribution(q, "q")
    sizes = zip(reversed(p.shape[:-1]), reversed(q.shape[:-1]), strict=False)
    if p.shape[-1] != q.shape[-1] or any(a != b and 1 not in (a, b) for a, b in sizes):
        message = _("p and q must cover the same outcomes, but their shapes are {p} and {q}.")
        raise ValueError(message.format(p=p.shape, q=q.shape))
    return p, q


def scores_and_labels(z: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    z, y = np.squeeze(float_array(z, "z")), np.squeeze(float_array(y, "y"))
    if z.shape != y.shape:
        message = _("z and y differ in length: z has the shape {z} and y has {y}.")
        raise ValueError(message.format(z=z.shape, y=y.shape))
    if np.isnan(z).any() or np.isnan(y).any():
        raise ValueError(_("z or y has a missing value (NaN or None)."))
    if not np.isin(y, (0, 1)).all():
        raise ValueError(_("The labels y must be 0 or 1."))
    return z, y


def non_negative(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= MAX_MAGNITUDE:
        message = _("{name} must be a finite number that is not negative, but it is {value!r}.")
        raise ValueError(message.format(name=name, value=value))
    return float(value)


def positive(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not 1 / MAX_MAGNITUDE <= float(value) <= MAX_MAGNITUDE:
        message = _("{name} must be a finite, positive number, but it is {value!r}.")
        raise ValueError(message.format(name=name, value=value))
    return float(value)


def count(value: Any, name: str) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        message = _("{name} must be a whole number that is not negative, but it is {value!r}.")
        raise ValueError(message.format(name=name, value=value))
    return int(value)


def between(value: Any, name: str, least: int, most: int) -> int:
    if not least <= count(value, name) <= most:
        message = _("{name} must be from {least} to {most}, but it is {value}.")
        raise ValueError(message.format(name=name, least=least, most=most, value=value))
    return int(value)


def covariances_fit_in_memory(classes: int, columns: int) -> None:
    if classes * columns**2 > MAX_COVARIANCE_ENTRIES:
        message = _(
            "{classes} covariances of {columns} columns are too large for QDA. "
            "Use fewer columns, fit_lda or fit_naive_bayes."
        )
        raise ValueError(message.format(classes=classes, columns=columns))


def _check_training_size(X: Array, names: Sequence[str], allow_empty: bool) -> Array:
    if not len(X) and not allow_empty:
        raise ValueError(_("X has no rows, so there is nothing to fit."))
    if not 1 <= X.shape[1] <= MAX_FEATURES:
        message = _("X has {count} columns. It needs at least 1 and the limit is {limit}.")
        raise ValueError(message.format(count=X.shape[1], limit=MAX_FEATURES))
    for column in np.flatnonzero(np.abs(X[:1]) < 1 / MAX_MAGNITUDE).tolist():
        if 0 < np.abs(X[:, column]).max() < 1 / MAX_MAGNITUDE:
            message = _("The values of {column} are all below 1e-100. Change its units.")
            raise ValueError(message.format(column=column_name(names, column)))
    return X


def target_column(y: ArrayLike, rows: int) -> NDArray:
    # Left to itself numpy would turn the list ["yes", nan] into the two words "yes" and "nan".
    target = _array(y, "y", object if isinstance(y, list | tuple) else None)
    if target.ndim == 2 and target.shape[1] == 1:
        target = target[:, 0]
    if target.ndim != 1:
        message = _("y must be a single column with one value a row, not of shape {shape}.")
        raise ValueError(message.format(shape=target.shape))
    if len(target) != rows:
        message = _("X and y differ in length: X has {rows} rows and y has {values}.")
        raise ValueError(message.format(rows=rows, values=len(target)))
    return target


def labels(y: NDArray) -> NDArray:
    if y.dtype == object:
        for row, label in enumerate(y):
            if _is_missing(label):
                raise _missing_error(f"y[{row}]")
            if not (np.isscalar(label) or isinstance(label, date)):
                message = _("y[{row}] is {label}. A label must be a number, a word or a date.")
                raise ValueError(message.format(row=row, label=repr(label)[:60]))
        if len({(isinstance(label, str), isinstance(label, Real | np.bool_)) for label in y}) > 1:
            raise ValueError(_("y mixes kinds of label, such as text and numbers. Use one kind."))
        y = np.array(y.tolist())
    for row in np.flatnonzero(y != y).tolist():
        raise _missing_error(f"y[{row}]")
    if y.dtype.kind == "f":
        finite(y.astype(float), "y")
    return y


def _array(values: ArrayLike, name: str, dtype: type | None = None) -> NDArray:
    if np.ma.is_masked(values):
        return np.ma.masked_array(values, dtype=object).filled(np.nan)
    try:
        return np.asarray(values, dtype=dtype)
    except ValueError:
        raise ValueError(_("The rows of {name} differ in length.").format(name=name)) from None


def finite(values: Array, name: str, names: Sequence[str] = ()) -> Array:
    if values.min(initial=0) >= -MAX_MAGNITUDE and values.max(initial=0) <= MAX_MAGNITUDE:
        return values
    index = tuple(np.argwhere(~(np.abs(values) <= MAX_MAGNITUDE))[0])
    if np.isnan(values[index]):
        raise _missing_error(_index_text(name, index, names))
    message = _("{place} is {value}. Every value must be finite, and at most 1e100 in size.")
    raise ValueError(message.format(place=_index_text(name, index, names), value=values[index]))


def _is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA and NaT, detected without importing pandas."""
    if isinstance(value, float | np.floating):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _missing_error(place: str) -> ValueError:
    message = _("{place} is missing (NaN or None). Drop that row or fill it in.")
    return ValueError(message.format(place=place))


def _index_text(name: str, index: tuple[int, ...], names: Sequence[str]) -> str:
    parts = [str(index[0]), repr(names[index[1]])] if names else [str(part) for part in index]
    return f"{name}[{', '.join(parts)}]" if parts else name
