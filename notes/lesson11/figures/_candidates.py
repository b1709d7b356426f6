"""The models that are compared. Each is fitted to a Table, and predicts from its own units."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers import models
from helpers.datasets import Table
from helpers.messages import _
from helpers.models.fitting import inputs

from ...shared.views import centre_and_spread

HIDDEN = 8


class Candidate(NamedTuple):
    label: str
    fit: Callable[[Table], Any]
    seconds: float = 0.0  # a rough estimate for one fit on a laptop


def classifiers(rows: int, features: int, classes: int, l2: float) -> dict[str, Candidate]:
    """By their names in `.scores` and `.fits`."""
    linear: Callable = models.fit_logistic if classes == 2 else models.fit_softmax
    key, label = ("logistic", _("logistic")) if classes == 2 else ("softmax", _("softmax"))
    penalised = _("{model}, λ = {l2:g}").format(model=label, l2=l2)
    weights = weight_count(features, classes)
    newton = rows * weights * min(weights, 400) / 1e9
    network = rows * (200 + 20 * classes + features) / 2e6
    # Without a penalty, softmax may need a linear programme to test for separation.
    separation_test = (weights / 200) ** 3 if classes > 2 else 0
    return {
        "baseline": Candidate(_("class shares only"), ClassShares),
        key: Candidate(label, linear, newton + separation_test),
        f"penalised_{key}": Candidate(penalised, partial(_standardised, linear, l2), newton),
        "lda": Candidate(_("LDA"), models.fit_lda),
        "qda": Candidate(_("QDA"), models.fit_qda),
        "naive_bayes": Candidate(_("naive Bayes"), models.fit_naive_bayes),
        "network": Candidate(_("network"), partial(models.fit_mlp, hidden=HIDDEN), network),
    }


def regressions(rows: int, features: int, l2: float) -> dict[str, Candidate]:
    seconds = rows * features * (features + 300) / 2e9
    ridge, cubic = _("ridge, λ = {l2:g}").format(l2=l2), _("cubic, λ = {l2:g}").format(l2=l2)
    return {
        "baseline": Candidate(_("the mean only"), Mean),
        "linear": Candidate(_("least squares"), models.fit_linear, seconds),
        "ridge": Candidate(ridge, partial(_standardised, models.fit_linear, l2), seconds),
        "cubic": Candidate(_("cubic"), Cubic, 6 * seconds),
        "penalised_cubic": Candidate(cubic, partial(Cubic, l2=l2), 6 * seconds),
    }


def weight_count(features: int, classes: int) -> int:
    return (features + 1) * (classes if classes > 2 else 1)


def _standardised(fit: Callable, l2: float, table: Table) -> Any:
    """Fit standardised features, so that a penalty treats all alike, and convert the weights."""
    centre, spread = centre_and_spread(table.X)
    scaled = fit(replace(table, X=(table.X - centre) / spread), l2=l2)
    w = scaled.w / spread
    return replace(scaled, w=w, b=scaled.b - w @ centre)


@dataclass(init=False)
class ClassShares:
    """Gives every row the classes' shares of the training rows."""

    classes: NDArray
    shares: NDArray

    def __init__(self, table: Table) -> None:
        _X, y, self.classes, self._columns = inputs.classification(table, None)
        self.shares = np.bincount(y) / len(y)

    def predict_proba(self, X: inputs.Data) -> NDArray:
        return np.tile(self.shares, (len(self._columns.read(X)), 1))

    def predict(self, X: inputs.Data) -> NDArray:
        return self.classes[self.predict_proba(X).argmax(axis=1)]


@dataclass(init=False)
class Mean:
    """Gives every row the training rows' mean."""

    mean: float

    def __init__(self, table: Table) -> None:
        _X, y, self._columns = inputs.regression(table, None)
        self.mean = float(y.mean())

    def predict(self, X: inputs.Data) -> NDArray:
        return np.full(len(self._columns.read(X)), self.mean)


class Cubic:
    """Least squares on x, x² and x³ of each standardised feature, with no products."""

    def __init__(self, table: Table, l2: float = 0.0) -> None:
        X, y, self._columns = inputs.regression(table, None)
        self._centre, self._spread = centre_and_spread(X)
        self._fit = models.fit_linear(self._powers(X), y, l2=l2)

    def predict(self, X: inputs.Data) -> NDArray:
        return self._fit.predict(self._powers(self._columns.read(X)))

    def _powers(self, X: NDArray) -> NDArray:
        Z = (X - self._centre) / self._spread
        return np.hstack([Z, Z**2, Z**3])
