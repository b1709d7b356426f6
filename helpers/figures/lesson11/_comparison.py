"""Fit each of the course's models on three quarters of the rows, and score it on the rest."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers import models
from helpers.figures.views import View, centre_and_spread
from helpers.messages import _
from helpers.models._fitting.design import standardise

Progress = Callable[[float, str], object]  # the share that is done, and what is happening now
FEWEST_ROWS = 8
MOST_WEIGHTS = 1000
HIDDEN = 8


class Fitted(NamedTuple):
    """A model of standardised features. w and b are set where it is linear in them."""

    predict: Callable[[NDArray], NDArray]  # (n, K) probabilities, or (n,) numbers
    w: NDArray | None = None
    b: Any = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    label: str
    predict: Callable[[NDArray], NDArray]  # from features in their own units
    held_out: tuple[float, float]  # accuracy and mean cross-entropy, or R² and RMS error
    training: tuple[float, float]
    weights: NDArray | None  # (1 or K, d + 1), in the features' own units, bias last
    notes: tuple[str, ...]


def hold_out(view: View, seed: int) -> NDArray:
    """True for a random quarter of the rows: of each class, so that training sees every class."""
    if len(view.y) < FEWEST_ROWS:
        text = _("To hold rows out, the table needs at least {fewest}, and it has {rows}.")
        raise ValueError(text.format(fewest=FEWEST_ROWS, rows=len(view.y)))
    order = np.random.default_rng(seed).permutation(len(view.y))
    groups = [order[view.y[order] == k] for k in range(len(view.class_names))] or [order]
    held = np.zeros(len(view.y), bool)
    for rows in groups:
        held[rows[: (len(rows) + 2) // 4]] = True
    if not held.any():
        raise ValueError(_("Every row has a class of its own, so there is nothing to learn."))
    return held


def redundant(view: View, held: NDArray) -> list[str]:
    """The features that, in the training rows, are constant or follow from earlier ones."""
    kept = standardise(view.X[~held]).kept
    return [name for name, keep in zip(view.feature_names, kept, strict=True) if not keep]


def compare(view: View, held: NDArray, l2: float, progress: Progress) -> dict[str, Result]:
    classes = len(view.class_names)
    if (weights := (view.X.shape[1] + 1) * (classes if classes > 2 else 1)) > MOST_WEIGHTS:
        text = _(
            "A model would have {found} weights, and the limit is {limit}. Use fewer features."
        )
        raise ValueError(text.format(found=weights, limit=MOST_WEIGHTS))
    X, y = view.X[~held], view.y[~held]
    # From the training rows alone: the held-out rows must not help in any way.
    centre, spread = centre_and_spread(X)
    entries = _classifiers(classes, l2) if classes else _regressions(l2)
    score = _classifier_scores if classes else _regression_scores

    def result(label: str, fit: Callable[[NDArray, NDArray], Fitted]) -> Result:
        fitted = fit((X - centre) / spread, y)

        def predict(points: NDArray) -> NDArray:
            return fitted.predict((points - centre) / spread)

        weights = None
        if fitted.w is not None:
            w = np.atleast_2d(fitted.w) / spread
            weights = np.column_stack([w, fitted.b - w @ centre])
        scores = score(predict(view.X[held]), view.y[held]), score(predict(X), y)
        return Result(label, predict, *scores, weights, fitted.notes)

    results = {}
    for done, (name, (label, fit)) in enumerate(entries.items()):
        progress(done / len(entries), _("Fitting: {model}").format(model=label))
        results[name] = result(label, fit)
    return results


def _classifiers(classes: int, l2: float) -> dict[str, tuple[str, Callable]]:
    linear = models.fit_logistic if classes == 2 else models.fit_softmax
    plain = _("logistic") if classes == 2 else _("softmax")
    penalised = _("{model}, λ = {l2:g}").format(model=plain, l2=l2)
    return {
        "baseline": (_("class shares only"), _class_shares),
        "linear": (plain, partial(_classifier, linear)),
        "penalised": (penalised, partial(_classifier, partial(linear, l2=l2))),
        "lda": (_("LDA"), partial(_classifier, models.fit_lda)),
        "qda": (_("QDA"), partial(_classifier, models.fit_qda)),
        "naive_bayes": (_("naive Bayes"), partial(_classifier, models.fit_naive_bayes)),
        "network": (_("network"), partial(_classifier, partial(models.fit_mlp, hidden=HIDDEN))),
    }


def _regressions(l2: float) -> dict[str, tuple[str, Callable]]:
    return {
        "baseline": (_("the mean only"), _mean),
        "linear": (_("least squares"), partial(_polynomial, 1, 0.0)),
        "penalised": (_("ridge, λ = {l2:g}").format(l2=l2), partial(_polynomial, 1, l2)),
        "cubic": (_("cubic"), partial(_polynomial, 3, 0.0)),
        "penalised_cubic": (_("cubic, λ = {l2:g}").format(l2=l2), partial(_polynomial, 3, l2)),
    }


def _class_shares(_X: NDArray, y: NDArray) -> Fitted:
    shares = np.bincount(y) / len(y)
    note = _("It ignores the features: the score to beat.")
    return Fitted(lambda X: np.tile(shares, (len(X), 1)), notes=(note,))


def _mean(_X: NDArray, y: NDArray) -> Fitted:
    mean, note = y.mean(), _("It ignores the features: the score to beat.")
    return Fitted(lambda X: np.full(len(X), mean), notes=(note,))


def _classifier(fit: Callable, X: NDArray, y: NDArray) -> Fitted:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", models.SeparationWarning)
        model = fit(X, y)
    notes: tuple[str, ...] = ()
    if any(warning.category is models.SeparationWarning for warning in caught):
        notes = (
            _(
                "A class can be separated in the training rows, so no weights are best and the "
                "size of these means nothing (lesson 4). Prefer the model with λ."
            ),
        )
    elif not getattr(model, "converged", True):
        notes = (_("Training stopped before the loss had settled."),)
    return Fitted(model.predict_proba, getattr(model, "w", None), getattr(model, "b", None), notes)


def _polynomial(degree: int, l2: float, X: NDArray, y: NDArray) -> Fitted:
    """Powers of each feature, with no products between features."""

    def powers(X: NDArray) -> NDArray:
        return np.hstack([X**power for power in range(1, degree + 1)])

    fit = models.fit_linear(powers(X), y, l2=l2)
    if degree == 1:
        return Fitted(fit.predict, fit.w, fit.b)
    return Fitted(lambda X: fit.predict(powers(X)))


def _classifier_scores(probabilities: NDArray, y: NDArray) -> tuple[float, float]:
    with np.errstate(divide="ignore"):  # ruling out the true class costs ∞, and is shown so
        loss = -np.log(probabilities[np.arange(len(y)), y]).mean()
    return float(np.mean(probabilities.argmax(axis=1) == y)), float(loss)


def _regression_scores(predictions: NDArray, y: NDArray) -> tuple[float, float]:
    """R² is NaN where y does not vary."""
    error = np.mean((predictions - y) ** 2)
    return float(1 - error / y.var()) if np.ptp(y) else np.nan, float(np.sqrt(error))
