"""Score the course's models on one table by cross-validation."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers import datasets, models
from helpers.limits import MAX_CLASSES
from helpers.messages import _
from helpers.models.fitting import checks

from ...shared import views
from ...shared.classifier_scores import auc
from ...shared.folds import Group, draw_folds
from . import _candidates
from ._candidates import Candidate

FEWEST_ROWS = 8
LARGE_TABLE = 10_000  # rows or groups; from here on the first fold alone gives steady scores
MOST_WEIGHTS = 1000
MOST_SECONDS = 60  # estimated, for one model's fits together
MOST_NUMBERED_CLASSES = 10


@dataclass
class Result:
    """One model's scores, and each row's outcome under the fit that did not see that row."""

    losses: NDArray  # (n,): log loss or squared error; NaN for a row that is never held out
    probabilities: NDArray  # (n,): of class 1
    fits: list[Any] = field(default_factory=list)  # one for each fold
    by_fold: list[dict[str, float]] = field(default_factory=list)
    training: dict[str, float] = field(default_factory=dict)  # of the first fold's fit

    def predict(self, X: NDArray) -> NDArray:
        """From the first fold's fit, which the figure draws."""
        return _predict(self.fits[0], X)

    @cached_property
    def scores(self) -> dict[str, float]:
        """Each score's mean and standard deviation over the folds in which it is defined."""
        summary = {}
        for score in self.by_fold[0]:
            values = np.array([fold[score] for fold in self.by_fold])
            values = values[~np.isnan(values)]
            has_spread = len(values) > 1 and np.isfinite(values).all()
            summary[score] = float(values.mean()) if len(values) else np.nan
            summary[f"{score}_sd"] = float(values.std(ddof=1)) if has_spread else np.nan
        return summary


class Comparison:
    """Making one checks the arguments. Going through `steps()` fills `results`."""

    def __init__(
        self,
        data: views.Data,
        task: str | None = None,
        l2: float = 1.0,
        seed: int = 0,
        positive: object = None,
        group: Group = None,
    ) -> None:
        penguins = datasets.load("penguins", features=["bill_length_mm", "bill_depth_mm"])
        self.data, table = data, views.as_table(data, penguins).with_positive(positive)
        self.view = view_of(data, table, task)
        self.classes = len(self.view.class_names)  # 0 for a numeric target
        self.table = table if self.classes else replace(table, y=self.view.y)
        self.labels = np.unique(table.y).tolist() if self.classes else []
        self.positive = self.labels.index(table.positive) if self.classes == 2 else 1
        self.names = self.view.feature_names if data is None else list(table.feature_names)
        self.loss = "loss" if self.classes else "error"  # the score that ranks the models
        classes = self.view.y if self.classes else None
        folds = draw_folds(table, classes, group, checks.count(seed, "seed"))
        self.is_large, self.grouping = folds.groups >= LARGE_TABLE, folds.note
        self.folds = range(1 if self.is_large else folds.count)
        self.fold_of = np.where(folds.of_row < len(self.folds), folds.of_row, -1)
        self.candidates = self._choose_candidates(checks.positive(l2, "l2"))
        _baseline, self.plain, self.penalised, *_others = self.candidates
        self.results: dict[str, Result] = {}  # lacks the models that would take too long

    @property
    def seconds(self) -> dict[str, float]:
        """The estimated time of each model that is not skipped."""
        times = {name: c.seconds * len(self.folds) for name, c in self.candidates.items()}
        return {name: time for name, time in times.items() if time <= MOST_SECONDS}

    def steps(self) -> Iterator[tuple[float, str]]:
        """Yields the share done and a text before each fit, so a caller can stop between fits."""
        names, rows = list(self.seconds), len(self.view.y)
        for done, name in enumerate(names):
            text = _("Fitting: {model}").format(model=self.candidates[name].label)
            result = Result(np.full(rows, np.nan), np.full(rows, np.nan))
            for fold in self.folds:
                yield (done + fold / len(self.folds)) / len(names), text
                self._validate(name, self.fold_of == fold, result)
            self.results[name] = result

    @cached_property
    def best(self) -> str:
        return min(self.results, key=lambda name: self.results[name].scores[self.loss])

    @cached_property
    def within_noise(self) -> list[str]:
        """The runners-up, down to the last one whose gap to the best could be luck."""
        ranked = sorted(self.results, key=lambda name: self.results[name].scores[self.loss])
        # A model that loses to the baseline would pass only because its losses vary wildly.
        runners_up = ranked[1 : ranked.index("baseline") + 1]
        while runners_up and not self._gap_could_be_luck(runners_up[-1]):
            runners_up.pop()
        return runners_up

    @cached_property
    def fits(self) -> "FinalFits":
        return FinalFits(self.table, {name: self.candidates[name] for name in self.results})

    def test_scores(self, name: str, test: datasets.Table, threshold: float) -> dict[str, float]:
        fit = self.fits[name]
        predictions = _predict(fit, test)
        if not self.classes:
            return _scores(predictions, test.y.astype(float))
        if unseen := set(test.y.tolist()) - set(self.labels):
            text = _("The test rows have a class that the training rows lack: {name}.")
            raise ValueError(text.format(name=unseen.pop()))
        y = np.searchsorted(self.labels, test.y)
        scores = _scores(predictions, y)
        if self.classes == 2:
            is_positive, flagged = y == self.positive, predictions[:, self.positive] >= threshold
            scores["accuracy"] = float(np.mean(flagged == is_positive))
            scores["recall"] = float(flagged[is_positive].mean()) if is_positive.any() else np.nan
            scores["precision"] = float(is_positive[flagged].mean()) if flagged.any() else np.nan
        return scores

    def _gap_could_be_luck(self, name: str) -> bool:
        """Whether this model's mean loss is within two standard errors of the best one's."""
        gaps = self.results[name].losses - self.results[self.best].losses
        by_row = gaps[self.fold_of >= 0]
        by_fold = [gaps[self.fold_of == fold].mean() for fold in self.folds]
        # Row-wise errors ignore the variation between fits, so take the larger of the two.
        return by_row.mean() <= 2 * max(_standard_error(by_row), _standard_error(by_fold))

    def _choose_candidates(self, l2: float) -> dict[str, Candidate]:
        rows, features = self.view.X.shape
        if (weights := _candidates.weight_count(features, self.classes)) > MOST_WEIGHTS:
            text = _(
                "A model would have {found} weights, and the limit is {limit}. Use fewer features."
            )
            raise ValueError(text.format(found=weights, limit=MOST_WEIGHTS))
        if self.classes:
            return _candidates.classifiers(rows, features, self.classes, l2)
        return _candidates.regressions(rows, features, l2)

    def _validate(self, name: str, held: NDArray, result: Result) -> None:
        X, y = self.view.X, self.view.y
        training = datasets.Table(X[~held], self.table.y[~held], self.table.feature_names, "y")
        fit = fit_quietly(self.candidates[name], training)
        predictions = _predict(fit, X[held])
        result.losses[held] = _losses(predictions, y[held])
        if self.classes:
            result.probabilities[held] = predictions[:, -1]
        if not result.fits:
            result.training = _scores(_predict(fit, X[~held]), y[~held])
        result.fits.append(fit)
        result.by_fold.append(_scores(predictions, y[held]))


class FinalFits(Mapping[str, Any]):
    """Each model fitted to every row. A fit can be slow, so it is made when first asked for."""

    def __init__(self, table: datasets.Table, candidates: dict[str, Candidate]) -> None:
        self._fits = {
            key: cache(partial(fit_quietly, model, table)) for key, model in candidates.items()
        }

    def __getitem__(self, key: str) -> Any:
        return self._fits[key]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._fits)

    def __len__(self) -> int:
        return len(self._fits)

    def __repr__(self) -> str:
        return f"fits: {list(self)}"


def view_of(data: views.Data, table: datasets.Table, task: str | None) -> views.View:
    """With class names if the task is classification."""
    if len(table.y) < FEWEST_ROWS:
        text = _("To hold rows out, the table needs at least {fewest}, and it has {rows}.")
        raise ValueError(text.format(fewest=FEWEST_ROWS, rows=len(table.y)))
    if task not in (None, "classification", "regression"):
        raise ValueError(_('`task` must be "classification" or "regression".'))
    if task == "classification" or (task is None and _looks_like_classes(table.y)):
        return views.classes(data, table, most=MAX_CLASSES)
    return views.numeric_target(data, table)


def _looks_like_classes(y: NDArray) -> bool:
    """Text, two values, or a few whole numbers that each occur several times."""
    count = len(np.unique(y))
    if y.dtype.kind not in "iuf" or count <= 2:
        return True
    return count <= min(MOST_NUMBERED_CLASSES, len(y) / 4) and bool(np.all(y % 1 == 0))


def fit_quietly(model: Candidate, table: datasets.Table) -> Any:
    with warnings.catch_warnings():  # the fit's notes and the read-out say it instead
        warnings.simplefilter("ignore", models.SeparationWarning)
        return model.fit(table)


def _standard_error(values: NDArray | list[float]) -> float:
    return float(np.std(values, ddof=1) / np.sqrt(len(values))) if len(values) > 1 else 0.0


def _predict(fit: Any, X: NDArray | datasets.Table) -> NDArray:
    """(n, K) probabilities from a classifier, and (n,) numbers from a regression."""
    return getattr(fit, "predict_proba", fit.predict)(X)


def _losses(predictions: NDArray, y: NDArray) -> NDArray:
    if predictions.ndim == 1:
        return (predictions - y) ** 2
    with np.errstate(divide="ignore"):  # a probability of 0 for the true class costs ∞
        return -np.log(predictions[np.arange(len(y)), y])


def _scores(predictions: NDArray, y: NDArray) -> dict[str, float]:
    """R² and AUC are NaN where y does not vary."""
    loss = float(_losses(predictions, y).mean())
    if predictions.ndim == 1:
        return {"r2": float(1 - loss / y.var()) if np.ptp(y) else np.nan, "error": loss**0.5}
    scores = {"accuracy": float(np.mean(predictions.argmax(axis=1) == y))}
    if predictions.shape[1] == 2:
        scores["auc"] = auc(predictions[:, 1], y) if np.ptp(y) else np.nan
    return scores | {"loss": loss}
