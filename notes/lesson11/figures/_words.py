"""The comparison's numbers as text, its read-out, and the note under it."""

from collections.abc import Iterator

import numpy as np

from helpers import live
from helpers.messages import _
from helpers.models.fitting.design import standardise

from ._comparison import Comparison
from ._pictures import MOST_IN_LEGEND

MOST_NAMED = 3


def score_name(score: str) -> str:
    names = {"accuracy": _("accuracy"), "loss": _("loss"), "error": _("error")}
    return (names | {"auc": "AUC", "r2": "R²"})[score]


def score_text(score: str, value: float) -> str:
    if score == "accuracy" and not np.isnan(value):
        return live.percent(value)
    if score in ("auc", "r2") and abs(value) < 10:  # these have no units, so a tiny one is 0
        return live.formatted(value, "z.3f")
    return digits(value)


def digits(value: float, count: int = 3) -> str:
    """Significant digits, since a column's units can be anything."""
    if np.isnan(value):
        return "—"
    text = f"{value:.0f}" if 10 ** (count - 1) <= abs(value) < 1e6 else f"{value:z#.{count}g}"
    return live.typeset(text) if value else "0"


def readout(comparison: Comparison, model: str, weights_of: int, features: slice) -> live.Readout:
    """The pictured fit's training scores, its weights for one class, and any warnings."""
    if model not in comparison.results:
        return live.Readout({}, _skipped(comparison, [model]))
    result = comparison.results[model]
    fit, sentences = result.fits[0], _warnings(comparison, model)
    values = {
        _("training {score}").format(score=score_name(score)): score_text(score, value)
        for score, value in result.training.items()
        if score != "auc"
    }
    if hasattr(fit, "w"):
        if comparison.classes > 2:
            w, b = fit.w[weights_of], fit.b[weights_of]
        else:  # the fit's own weights are for class 1
            w, b = (fit.w, fit.b) if weights_of else (-fit.w, -fit.b)
        for name, weight in zip(comparison.names[features], w[features], strict=True):
            values[_("weight of {name}").format(name=name)] = digits(weight, 4)
        values[_("bias")] = digits(b, 4)
        sentences.insert(0, _meaning_of_a_weight(comparison, weights_of))
    if comparison.classes == 2:
        name = comparison.view.class_names[weights_of]
        sentences.insert(0, _("“{name}” is the positive class.").format(name=name))
    return live.Readout(values, " ".join([*comparison.table.warnings, *sentences]))


def _meaning_of_a_weight(comparison: Comparison, weights_of: int) -> str:
    view = comparison.view
    if not comparison.classes:
        text = _("A weight is the change in {name} when its feature alone rises by 1.")
        return text.format(name=view.target_name)
    if comparison.classes == 2:
        text = _(
            "A weight is the change in the log-odds of {name} when its feature alone rises by 1."
        )
        return text.format(name=view.class_names[weights_of])
    text = _("A weight is the change in the score of {name} when its feature alone rises by 1.")
    return text.format(name=view.class_names[weights_of])


def _warnings(comparison: Comparison, model: str) -> list[str]:
    fits = comparison.results[model].fits
    if model == "baseline":
        return [_("It ignores the features: the score to beat.")]
    if model in ("lda", "qda", "naive_bayes"):
        return list(dict.fromkeys(note for fit in fits for note in fit.notes))[:MOST_NAMED]
    if model in ("logistic", "softmax") and any(fit.separation != "none" for fit in fits):
        return [
            _(
                "In at least one fold's training rows a class can be separated, so no weights are "
                "best and their size means nothing (lesson 4). Prefer the model with λ."
            )
        ]
    if not getattr(fits[0], "converged", True):
        return [_("Training stopped before the loss had settled.")]
    return []


def note(comparison: Comparison) -> str:
    """Who won, how the scores were found, and what the picture leaves out."""
    view, held, scored = comparison.view, comparison.fold_of == 0, comparison.fold_of >= 0
    if not comparison.is_large:
        text = _(
            "Bars: the mean ± standard deviation over {folds} folds of cross-validation. The "
            "picture, training scores and weights come from the first fold: fitted to {training} "
            "rows (small marks), and scored on {held} (large marks)."
        )
    else:
        text = _(
            "This table is large, so one split is used: fitted to {training} rows (small marks), "
            "and scored on {held} (large marks)."
        )
    split = text.format(folds=len(comparison.folds), training=np.sum(~held), held=np.sum(held))
    remarks = [_ranking(comparison), *_infinite_losses(comparison), comparison.grouping]
    remarks += [split, view.note]
    if skipped := [name for name in comparison.candidates if name not in comparison.results]:
        remarks.append(_skipped(comparison, skipped))
    if comparison.classes and (unscored := np.setdiff1d(view.y, view.y[scored])).size:
        text = _("A class of one row or group cannot be held out, and is not scored: {names}.")
        remarks.append(text.format(names=_listed([view.class_names[k] for k in unscored])))
    if comparison.classes and view.X.shape[1] > 2:
        remarks.append(
            _("The picture flattens all features into a plane; crosses and bars do not.")
        )
    if comparison.classes > MOST_IN_LEGEND:
        remarks.append(_("There are too many classes for a legend."))
    if (redundant := np.flatnonzero(~standardise(view.X[~held]).kept)).size:
        text = _("Constant, or determined by earlier features: {names}.")
        remarks.append(text.format(names=_listed([view.feature_names[j] for j in redundant], 5)))
    return " ".join(filter(None, remarks))


def _ranking(comparison: Comparison) -> str:
    if "baseline" in (comparison.best, *comparison.within_noise):
        text = _("★ marks the least {score}, but no model clearly beats the baseline.")
    elif comparison.within_noise:
        text = _(
            "★ marks the least {score}. Its lead over the models marked ≈ is within the noise."
        )
    else:
        text = _("★ marks the least {score}. Its lead is larger than the noise.")
    return text.format(score=score_name(comparison.loss))


def _infinite_losses(comparison: Comparison) -> Iterator[str]:
    view = comparison.view
    for model, result in comparison.results.items():
        if comparison.classes and len(ruled_out := np.unique(view.y[np.isinf(result.losses)])):
            text, sizes = _("{name} ({rows} rows)"), np.bincount(view.y)
            names = [text.format(name=view.class_names[k], rows=sizes[k]) for k in ruled_out]
            text = _(
                "The loss of {model} is ∞, as it gave a row's true class a probability of 0: "
                "{names}."
            )
            yield text.format(model=comparison.candidates[model].label, names=_listed(names))


def _skipped(comparison: Comparison, names: list[str]) -> str:
    text = _(
        "Skipped, as it could take minutes with this many rows, features and classes: {names}."
    )
    return text.format(names="; ".join(comparison.candidates[name].label for name in names))


def _listed(names: list[str], most: int = MOST_NAMED) -> str:
    return ", ".join(names[:most] + ["…"] * (len(names) > most))
