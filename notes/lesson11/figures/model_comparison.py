"""The workbench's figure: every model of the course on one table, judged on held-out rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers import live, plotting
from helpers.figures import views
from helpers.live.live_figure import open_scene
from helpers.live.scenes import fingerprint
from helpers.live.session import Session
from helpers.messages import _
from helpers.plotting.style import course_style

from . import _pictures, _score_panels, _words
from ._comparison import Comparison

FEATURES_A_PAGE = 12


@dataclass
class ComparisonState:
    model: str
    weights_of: int = 0  # a class, when there are more than two
    page: int = 0
    threshold: float = 0.5

    def move_threshold(self, _index: int, p: float, _y: float) -> None:
        self.threshold = round(float(np.clip(p, 0.01, 0.99)), 2)

    @property
    def features(self) -> slice:
        return slice(self.page * FEATURES_A_PAGE, (self.page + 1) * FEATURES_A_PAGE)


class ComparisonFigure(live.LiveFigure):
    """The figure of a finished comparison, with its numbers.

    `scores["logistic"]["auc"]` is a bar, and "auc_sd" its spread. `fits["logistic"]` is that model
    fitted to all the rows, in the table's own units.
    """

    def __init__(self, comparison: Comparison) -> None:
        with course_style():
            session = Session("model_comparison", _plan(comparison), fingerprint(comparison.data))
        super().__init__(session)
        self.fits = comparison.fits
        self.scores = {
            comparison.candidates[name].key: dict(result.scores)
            for name, result in comparison.results.items()
        }


def model_comparison(
    data: views.Data = None,
    scene: live.SceneName = None,
    *,
    task: str | None = None,
    l2: float = 1.0,
    seed: int = 0,
    progress: Callable[[float, str], object] | None = None,
) -> ComparisonFigure:
    """Compare the course's models by cross-validation. `data`: any features, and any target.

    `task` is "classification" or "regression"; by default the target decides. `l2` is the λ of
    the penalised models, on standardised features. `seed` picks the folds.
    `progress(share, text)` is called before each fit. The result has `.scores` and `.fits`.
    """
    comparison, printed = Comparison(data, task, l2, seed), ""
    is_slow = sum(comparison.seconds.values()) > 1
    for share, text in comparison.steps():
        if progress:
            progress(share, text)
        elif is_slow and text != printed:
            print(printed := text)
    figure = ComparisonFigure(comparison)
    if scene is not None:
        open_scene(figure._session, scene)
    return figure


def _plan(comparison: Comparison) -> live.Plan:
    lines = min(len(comparison.names), FEATURES_A_PAGE)
    figure, (picture, *bar_axes), below = _layout(comparison, lines)
    draw = _pictures.of_classes if comparison.classes else _pictures.of_numbers
    show_model = draw(picture, comparison.view, comparison.fold_of == 0, comparison.results)
    highlight = _score_panels.bars(bar_axes, comparison)
    show_threshold, show_page, drags = None, None, []
    if "histogram" in below:
        show_threshold = _score_panels.threshold(below["histogram"], below["matrix"], comparison)
        move = ComparisonState.move_threshold
        drags = [live.Drag(below["histogram"], _("threshold"), lambda s: (s.threshold, 0), move)]
    if "table" in below:
        show_page = _score_panels.fitted_table(below["table"], comparison, lines)
    plotting.legend(figure, columns=6)
    if comparison.table.identifiers:
        warning = _("⚠ A feature looks like an identifier, so these scores may mean nothing.")
        figure.suptitle(warning, color=plotting.RED, fontsize=11)

    def show(state: ComparisonState) -> live.Readout:
        drawn = state.model if state.model in comparison.results else "baseline"
        show_model(drawn)
        highlight(state.model)
        if show_threshold:
            show_threshold(comparison.results[drawn], state.threshold)
        if show_page:
            show_page(state.features)
        return _words.readout(comparison, state.model, state.weights_of, state.features)

    return live.Plan(
        figure,
        show,
        _scenes(comparison),
        description=_(
            "Left: the table's rows, with the chosen model's boundary or fit. Right: bars that "
            "compare the course's models on held-out rows. Below, for two classes: a threshold "
            "and its confusion matrix; for two classes or a number: the fitted weights."
        ),
        controls=_controls(comparison),
        drags=drags,
        note=_words.note(comparison),
    )


def _layout(comparison: Comparison, lines: int) -> tuple[Figure, list[Axes], dict[str, Axes]]:
    """The figure, its upper row of panels, and the lower row's panels by name."""
    above = [2.5, 1, 1, 1] if comparison.classes == 2 else [3.2, 1, 1]
    below = {"histogram": 1.7, "matrix": 1.25} if comparison.classes == 2 else {}
    if comparison.classes <= 2 and "linear" in comparison.results:
        below["table"] = 4
    lower = 0 if not below else max(18 * lines + 65, 180 if comparison.classes else 0)
    upper = 278 if below else 340  # two rows and the controls have to fit a laptop's screen
    figure, axes = plotting.panels(*above, *below.values(), height=upper + lower)
    rows = [above, [*below.values()]] if below else [above]
    grid = figure.add_gridspec(len(rows), height_ratios=[upper - 20, lower][: len(rows)])
    strips = [grid[i].subgridspec(1, len(row), width_ratios=row) for i, row in enumerate(rows)]
    places = [strip[j] for strip in strips for j in range(strip.ncols)]
    for ax, place in zip(axes, places, strict=True):
        ax.set_subplotspec(place)
    return figure, axes[: len(above)], dict(zip(below, axes[len(above) :], strict=True))


def _controls(comparison: Comparison) -> list[live.Choice | live.Slider]:
    labels = {name: model.label for name, model in comparison.candidates.items()}
    controls: list[live.Choice | live.Slider] = [live.Choice("model", _("model"), labels)]
    if comparison.classes == 2:
        controls.append(live.Slider("threshold", _("threshold"), 0.01, 0.99, 0.01))
    if comparison.classes > 2:
        classes = dict(enumerate(comparison.view.class_names))
        controls.append(live.Choice("weights_of", _("weights for"), classes))
    if (count := len(comparison.names)) > FEATURES_A_PAGE:
        starts = range(0, count, FEATURES_A_PAGE)
        spans = [f"{start + 1}–{min(start + FEATURES_A_PAGE, count)}" for start in starts]
        controls.append(live.Choice("page", _("features"), dict(enumerate(spans))))
    return controls


def _scenes(comparison: Comparison) -> dict[str, live.Scene]:
    results = comparison.results
    simplest = next((name for name in results if name != "baseline"), "baseline")
    first_fold = min(results, key=lambda name: results[name].by_fold[0][comparison.loss])
    return {
        "linear": live.Scene(_("The plain model"), ComparisonState(simplest)),
        "winner": live.Scene(_("★ Best overall"), ComparisonState(comparison.best)),
        "best": live.Scene(_("Best on the first fold"), ComparisonState(first_fold)),
        "baseline": live.Scene(_("The score to beat"), ComparisonState("baseline")),
    }
