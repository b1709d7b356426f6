"""How wrong outputs relate to the right ones, for an answer that matches no listed mistake."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from helpers.exercises.diagnosis import result_names
from helpers.exercises.exercise import Exercise
from helpers.exercises.trial import Trial, as_arrays, entries_agree, run_trial, same_value
from helpers.messages import _


class _Output(NamedTuple):
    """One result of one call."""

    arguments: tuple
    expected: np.ndarray
    got: np.ndarray


def describe_pattern(exercise: Exercise, shown: Trial, trials: Sequence[Trial]) -> str | None:
    """An error common to all trials, such as a flipped sign. The student sees `shown`."""
    results: dict[str, list[_Output]] = {}
    for trial in sorted(trials, key=lambda trial: trial is not shown):
        expected = run_trial(exercise.solution, trial.arguments).value
        wanted, got = as_arrays(expected, expected), as_arrays(trial.value, expected)
        if exercise.judge or wanted is None or got is None:
            return None
        for name, a, b in zip(result_names(exercise, expected), wanted, got, strict=True):
            results.setdefault(name, []).append(_Output(trial.arguments, a, b))

    with np.errstate(all="ignore"):
        wrong = {
            name: next(_patterns(exercise, outputs), "")
            for name, outputs in results.items()
            if not all(same_value(output.expected, output.got) for output in outputs)
        }
    if "" in results:
        return wrong.get("") or None
    lines = [_("`{name}` is wrong.").format(name=n) + f" {p}".rstrip() for n, p in wrong.items()]
    if wrong and (right := [f"`{name}`" for name in results if name not in wrong]):
        lines.append(_("Already right: {names}.").format(names=", ".join(right)))
    return "\n".join(lines) or None


def _patterns(exercise: Exercise, outputs: list[_Output]) -> Iterator[str]:
    """Every description that fits, the most specific first. `outputs[0]` is the one shown."""
    if all(same_value(o.expected.T, o.got) for o in outputs):
        yield _("The values are right, but transposed: rows and columns have changed places.")
    if any(o.expected.shape != o.got.shape for o in outputs):
        if all(same_value(o.expected.ravel(), o.got.ravel()) for o in outputs):
            yield _("The values are right; only the shape is not.")
        return

    for factors, text in _factors(exercise, outputs):
        if all(same_value(f * o.expected, o.got) for f, o in zip(factors, outputs, strict=True)):
            yield text
    if all(np.allclose(o.got, o.expected, rtol=2e-3, atol=1e-4) for o in outputs):
        yield _(
            "It is close, but differs in the later digits. Do you add a small constant, clip or "
            "round? The exact value is needed here."
        )
    if all(same_value(np.sort(o.expected, axis=None), np.sort(o.got, axis=None)) for o in outputs):
        yield _("The values are right, but in another order.")
    gaps = np.concatenate([(o.got - o.expected).ravel() for o in outputs])
    if len(gaps) > 2 and np.isfinite(gaps).all() and np.allclose(gaps, gaps[0]):
        yield _("It is always off by the same amount, {gap:+.4g}.").format(gap=gaps[0])

    wrong = [~entries_agree(o.expected, o.got) for o in outputs]
    if exercise.bias_last and not any(mask[..., :-1].any() for mask in wrong):
        yield _("The weights' part is right. Only the bias's part, which comes last, is wrong.")
    if exercise.bias_last and not any(mask[..., -1].any() for mask in wrong):
        yield _("The bias's part, which comes last, is right. The weights' part is wrong.")
    if 0 < wrong[0].sum() <= 3 and not wrong[0].all():
        places = ", ".join(f"`{index.tolist()}`" for index in np.argwhere(wrong[0]))
        yield _("For the input below, it is wrong only at index {places}.").format(places=places)


def _factors(exercise: Exercise, outputs: list[_Output]) -> Iterator[tuple[np.ndarray, str]]:
    """The usual factors by which an answer is off, one for each call, and their descriptions."""
    ones = np.ones(len(outputs))
    yield -ones, _("The size is right, but the sign is flipped.")
    yield 2 * ones, _("It is twice the expected value. Is a ½ missing?")
    yield ones / 2, _("It is half the expected value. Is a factor of 2 missing?")
    for position, name in enumerate(exercise.parameters):
        arrays = [o.arguments[position] for o in outputs if position < len(o.arguments)]
        lengths = [len(a) for a in arrays if isinstance(a, list) or getattr(a, "shape", None)]
        if len(lengths) == len(outputs):
            n = np.array(lengths)
            text = _("It is the expected value times `len({name})`: a sum in place of a mean?")
            yield n, text.format(name=name)
            text = _("It is the expected value divided by `len({name})`: a mean in place of a sum?")
            yield 1 / n, text.format(name=name)
