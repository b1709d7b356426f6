"""Says what is wrong with a student's function, in terms that fit any exercise."""

import inspect
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from helpers import user_code
from helpers.exercises.exercise import Exercise, Function
from helpers.exercises.trial import Trial, as_arrays, entries_agree, run_trial, same_value
from helpers.messages import _


def find_fault(exercise: Exercise, function: Function, trial: Trial) -> str | None:
    """A sentence on what is wrong with this call, or None if it was right."""
    if trial.error:
        error = user_code.describe(trial.error, function)
        return error if trial.endless else _("It raised {error}").format(error=error)
    if trial.changed_argument is not None:
        text = _(
            "It changed its argument `{name}`, which belongs to the caller. "
            "Make a new array: `a = a - b`, not `a -= b`."
        )
        name = exercise.parameters[trial.changed_argument]
        return text.format(name=name) + _first_change_in_place(function)
    if trial.value is None:
        return _("It returned None. Is a `return` missing?") + _last_return(function)
    expected = run_trial(exercise.solution, trial.arguments).value
    if not exercise.judge and same_value(expected, trial.value):
        return None
    if malformed := _malformed(exercise, expected, trial):
        return malformed + _last_return(function)
    if exercise.judge:
        return exercise.judge(trial.arguments, np.asarray(trial.value, dtype=float))
    return wrong_value_message()


def wrong_value_message() -> str:
    return _("It gives another value than expected. This is the smallest input on which it does.")


def explain_extreme_input(trial: Trial) -> str:
    """The likely cause of a wrong value at an extreme input, where nothing overflowed."""
    cause = _("Does it clip a value, add a small constant, or divide 0 by 0?")
    if trial.took_log_of_zero:
        cause = _(
            "It takes log 0: a probability this small rounds to 0. "
            "Work out the logarithm from the score, without forming the probability."
        )
    text = _("Ordinary inputs are right, but this extreme one is not.")
    return text if trial.error else f"{text} {cause}"


def _result_names(exercise: Exercise, expected: Any) -> list[str]:
    """A name for each value of a tuple; a single empty name for any other result."""
    if not isinstance(expected, tuple):
        return [""]
    return [*exercise.results] or [f"result[{i}]" for i in range(len(expected))]


def _malformed(exercise: Exercise, expected: Any, trial: Trial) -> str | None:
    names = _result_names(exercise, expected)
    wanted, got = as_arrays(expected, expected) or [], as_arrays(trial.value, expected)
    if got is None and isinstance(expected, tuple):
        text = _("It should return {n} results, separated by commas: `{names}`.")
        return text.format(n=len(expected), names=", ".join(names))
    if got is None:
        return _("It should return a number or one array of numbers.")
    for name, a, b in zip(names, wanted, got, strict=True):
        label = f"`{name}`: " if name else ""
        if a.shape != b.shape and not exercise.judge:
            text = _("It returned shape {got}, where shape {wanted} is needed.")
            single = _("Shape () is a single number.") if () in (a.shape, b.shape) else ""
            return f"{label}{text.format(got=b.shape, wanted=a.shape)} {single}".strip()
        if not np.isfinite(b).all() and np.isfinite(a).all():
            return label + _not_finite(trial)
    return None


def _not_finite(trial: Trial) -> str:
    if trial.overflowed:
        return _("It returned NaN or infinity, after a number overflowed. Look at `np.exp`.")
    if trial.took_log_of_zero:
        return _("It returned NaN or infinity, after taking log 0.")
    return _("It returned NaN or infinity. Look for 0/0, or the log or root of a negative number.")


def _last_return(function: Function) -> str:
    """A line of feedback that points at the last `return`, or else at the last line."""
    pointers = _pointers(function, r"^\s*return") or _pointers(function, r"\S")
    return pointers[-1] if pointers else ""


def _first_change_in_place(function: Function) -> str:
    pointers = _pointers(function, r"[-+*/]=|\] ?=|out=|\.sort\(")
    return pointers[0] if pointers else ""


def _pointers(function: Function, pattern: str) -> list[str]:
    """A line of feedback for each line of its source that matches, if the source can be read."""
    try:
        lines, first = inspect.getsourcelines(function)
    except (OSError, TypeError):
        return []
    text = "\n" + _("See line {line}: `{code}`")
    found = [(n, line) for n, line in enumerate(lines, first) if re.search(pattern, line)]
    return [text.format(line=n, code=line.strip()) for n, line in found]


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
        for name, a, b in zip(_result_names(exercise, expected), wanted, got, strict=True):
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


def format_failure(exercise: Exercise, trial: Trial) -> str:
    """The failing input, with the expected and the returned value."""
    rows = [*zip(exercise.parameters, trial.arguments, strict=False), *_outputs(exercise, trial)]
    return "\n".join(
        f"{name} = " + textwrap.indent(_format(value), " " * (len(name) + 3)).lstrip()
        for name, value in rows
    )


def _outputs(exercise: Exercise, trial: Trial) -> list[tuple[str, Any]]:
    """Of several results, only the wrong ones."""
    returned = [] if trial.error else [(_("returned"), trial.value)]
    if exercise.judge:
        return returned
    expected = run_trial(exercise.solution, trial.arguments).value
    if not isinstance(expected, tuple):
        return [(_("expected"), expected), *returned]
    names = _result_names(exercise, expected)
    got = as_arrays(trial.value, expected)
    rows: list[tuple[str, Any]] = []
    for i, name in enumerate(names):
        if got is None or not same_value(expected[i], got[i]):
            rows.append((_("expected") + f" {name}", expected[i]))
            rows += [(_("returned") + f" {name}", trial.value[i])] if got else []
    return rows if got else rows + returned


def _format(value: Any) -> str:
    if isinstance(value, tuple):
        return ",\n".join(map(_format, value))
    if as_arrays(value, None) is None:
        return getattr(value, "__name__", repr(value))[:200]
    return np.array2string(np.asarray(value), precision=6, separator=", ", threshold=60)
