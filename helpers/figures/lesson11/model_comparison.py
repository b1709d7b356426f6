"""The workbench's figure: every model of the course on one table, judged on held-out rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers import datasets, live, plotting
from helpers.figures import views
from helpers.figures.lesson11 import _comparison, _pictures
from helpers.figures.lesson11._comparison import Progress, Result
from helpers.messages import _
from helpers.models._fitting import checks

MOST_NUMBERED_CLASSES = 10
SLOW = 100_000  # cells: from here on the fits take seconds, and say how far they are
WEIGHTS_A_PAGE = 12


@dataclass
class State:
    model: str
    weights_of: int = 0  # a class, when there are more than two
    page: int = 0


@live.figure
def model_comparison(
    data: views.Data = None,
    scene: live.SceneName = None,
    *,
    task: str | None = None,
    l2: float = 1.0,
    seed: int = 0,
    progress: Progress | None = None,
) -> live.Plan:
    """Compare the course's models on held-out rows. `data`: any features, and any target.

    `task` is "classification" or "regression"; by default the target decides. `l2` is the λ of
    the penalised models, on standardised features. `seed` picks the quarter that is held out.
    `progress(share, text)` is called before each fit.
    """
    penguins = datasets.load("penguins", features=["bill_length_mm", "bill_depth_mm"])
    table = views.as_table(data, penguins)
    view = _view(data, table, task)
    held = _comparison.hold_out(view, checks.count(seed, "seed"))
    progress = progress or (lambda _share, text: view.X.size >= SLOW and print(text))
    results = _comparison.compare(view, held, checks.positive(l2, "l2"), progress)
    labels, is_classes = [result.label for result in results.values()], bool(view.class_names)

    figure, (picture, left, right) = plotting.panels(2.9, 1, 1, height=350)
    draw = _pictures.of_classes if is_classes else _pictures.of_numbers
    show_model = draw(picture, view, held, results)
    first, second = np.transpose([result.held_out for result in results.values()])
    score, loss = (_("accuracy"), _("loss")) if is_classes else ("R²", _("error"))
    score_text = "{:.1%}".format if is_classes else _r_squared
    # One wild model must not flatten the other bars.
    longest = min(second.max(), 2 * second[0]) or 1
    bands = [
        _pictures.bars(left, first, [*map(score_text, first)], 1),
        _pictures.bars(right, second, [*map(_digits, second)], longest),
    ]
    left.set(title=_("Held-out {score}").format(score=score), xlabel=_("longer is better"))
    right.set(title=_("Held-out {score}").format(score=loss), xlabel=_("shorter is better"))
    left.set_yticks(range(len(labels)), labels, color=plotting.INK)
    plotting.legend(figure, columns=6)

    names = view.feature_names if data is None else list(table.feature_names)
    pages = range(0, len(names), WEIGHTS_A_PAGE)

    def show(state: State) -> live.Readout:
        result = results[state.model]
        show_model(state.model)
        for band in bands:
            band.set_y(list(results).index(state.model) - 0.5)
        values = {
            _("training {score}").format(score=score): score_text(result.training[0]),
            _("training {score}").format(score=loss): _digits(result.training[1]),
        }
        sentences = [*result.notes]
        if np.isinf(result.held_out[1]):
            sentences.append(_("The loss is ∞: a row's true class got a probability of 0."))
        if result.weights is not None:
            *w, b = result.weights[state.weights_of]
            for j in range(len(w))[pages[state.page] :][:WEIGHTS_A_PAGE]:
                values[_("weight of {name}").format(name=names[j])] = _digits(w[j], 4)
            values[_("bias")] = _digits(b, 4)
            sentences.insert(0, _meaning(view, state))
        return live.Readout(values, " ".join(sentences))

    controls = [live.Choice("model", _("model"), dict(zip(results, labels, strict=True)))]
    if len(view.class_names) > 2:
        controls.append(
            live.Choice("weights_of", _("weights for"), dict(enumerate(view.class_names)))
        )
    if len(pages) > 1:
        spans = [f"{start + 1}–{min(start + WEIGHTS_A_PAGE, len(names))}" for start in pages]
        controls.append(live.Choice("page", _("features"), dict(enumerate(spans))))
    return live.Plan(
        figure,
        show,
        _scenes(results),
        description=_(
            "Left: the table's rows, with the chosen model's boundary or fit. Right: bars that "
            "compare the course's models on the rows that were held out from training."
        ),
        controls=controls,
        note=_note(view, held),
    )


def _view(data: views.Data, table: datasets.Table, task: str | None) -> views.View:
    if task not in (None, "classification", "regression"):
        raise ValueError(_('`task` must be "classification" or "regression".'))
    if task == "classification" or (task is None and _looks_like_classes(table.y)):
        return views.classes(data, table, most=checks.MAX_CLASSES)
    return views.numbers(data, table)


def _looks_like_classes(y: NDArray) -> bool:
    """Text, two values, or a few whole numbers that each keep coming."""
    count = len(np.unique(y))
    if y.dtype.kind not in "iuf" or count <= 2:
        return True
    return count <= min(MOST_NUMBERED_CLASSES, len(y) / 4) and bool(np.all(y % 1 == 0))


def _scenes(results: dict[str, Result]) -> dict[str, live.Scene]:
    best = min(results, key=lambda name: results[name].held_out[1])
    return {
        "linear": live.Scene(_("The plain model"), State("linear")),
        "best": live.Scene(_("Best on held-out rows"), State(best)),
        "baseline": live.Scene(_("The score to beat"), State("baseline")),
    }


def _meaning(view: views.View, state: State) -> str:
    if not view.class_names:
        text = _("A weight is the change in {name} when its feature alone rises by 1.")
        return text.format(name=view.target_name)
    if len(view.class_names) == 2:
        text = _(
            "A weight is the change in the log-odds of {name} when its feature alone rises by 1."
        )
        return text.format(name=view.class_names[1])
    text = _("A weight is the change in the score of {name} when its feature alone rises by 1.")
    return text.format(name=view.class_names[state.weights_of])


def _note(view: views.View, held: NDArray) -> str:
    text = _("Trained on {training} rows (small marks), and scored on {held} others (large marks).")
    remarks = [text.format(training=np.sum(~held), held=np.sum(held)), view.note]
    if view.class_names and view.X.shape[1] > 2:
        remarks.append(
            _("The picture flattens all features into a plane; crosses and bars do not.")
        )
    if len(view.class_names) > _pictures.MOST_IN_LEGEND:
        remarks.append(_("There are too many classes for a legend."))
    if spare := _comparison.redundant(view, held):
        text = _("Constant, or determined by earlier features: {names}.")
        remarks.append(text.format(names=", ".join(spare[:5] + ["…"] * (len(spare) > 5))))
    return " ".join(filter(None, remarks))


def _r_squared(value: float) -> str:
    """It has no units, so a tiny one is simply 0."""
    return live.formatted(value, "z.3f") if abs(value) < 10 else _digits(value)


def _digits(value: float, digits: int = 3) -> str:
    """Significant digits, since a column's units can be anything."""
    if np.isnan(value):
        return "—"
    text = f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e6 else f"{value:z#.{digits}g}"
    return live.typeset(text) if value else "0"
