"""What the results of several models have in common."""

from dataclasses import dataclass
from functools import cached_property

from numpy.typing import NDArray

from helpers.models.fitting import inputs, separation
from helpers.models.fitting.inference import Estimates
from helpers.models.notation import Matrix, Vector


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    _columns: inputs.Columns
    _notes: tuple[str, ...]

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self._columns.names

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences on anything unusual, in the table or in the fit."""
        return self._columns.warnings + self._notes


@dataclass(frozen=True, eq=False, repr=False)
class Classifier(Fit):
    classes: NDArray  # (K,), sorted

    def predict_proba(self, X: inputs.Data) -> Matrix:
        """(n, K), in the order of classes."""
        raise NotImplementedError

    def predict(self, X: inputs.Data) -> NDArray:
        """The most probable class of each row."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]


@dataclass(frozen=True, eq=False, repr=False)
class Trained(Classifier):
    converged: bool
    history: Vector  # the summed, penalised loss at the start and after each step


@dataclass(frozen=True, eq=False, repr=False)
class LinearClassifier(Trained):
    _verdict: separation.LazyVerdict

    @cached_property
    def separation(self) -> separation.Verdict:
        """Whether linear scores separate the classes, whatever l2 is."""
        return self._verdict() if callable(self._verdict) else self._verdict


class Inference:
    """Each is (d + 1, …) with the bias last, or None if the fit is penalised or separated."""

    estimates: Estimates

    @property
    def standard_errors(self) -> Vector | None:
        return None if self.estimates.unbounded.any() else self.estimates.errors

    @property
    def p_values(self) -> Vector | None:
        """Each weight's test against 0."""
        return None if self.standard_errors is None else self.estimates.p_values

    @property
    def intervals(self) -> Matrix | None:
        """Each weight's 95% confidence interval."""
        return None if self.standard_errors is None else self.estimates.intervals
