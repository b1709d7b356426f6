"""Every model of the course on one table, judged on held-out rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers import live, plotting
from helpers.datasets import Table
from helpers.live.scenes import fingerprint
from helpers.live.session import Session
from helpers.messages import _
from helpers.plotting.style import course_style

from ...shared import views
from ...shared.folds import Group
from . import _pictures, _score_panels, _words
from ._comparison import Comparison
from ._fitted_table import FittedTable

FEATURES_A_PAGE = 12


@dataclass
class ComparisonState:
    model: str
    weights_of: int = 0  # a class, when there are more than two
    page: int = 0
    threshold: float = 0.5
    positive: int = 1  # a class, when there are two

    def move_threshold(self, _index: int, p: float, _y: float) -> None:
        self.threshold = round(float(np.clip(p, 0.01, 0.99)), 2)

    @property
    def features(self) -> slice:
        return slice(self.page * FEATURES_A_PAGE, (self.page + 1) * FEATURES_A_PAGE)


class ComparisonFigure(live.LiveFigure):
    """The figure of a finished comparison, with its numbers.

    `scores["logistic"]["auc"]` is a bar, and "auc_sd" its spread. `fits["logistic"]` is that model
    fitted to all the rows, in the table's own units. `best` is the name of the starred model, and
    `positive` the positive class, or None unless there are two.
    """

    def __init__(self, comparison: Comparison, scene: live.SceneName = None) -> None:
        self._comparison, self.table = comparison, FittedTable(comparison)
        with course_style():
            plan = _plan(comparison, self.table)
            super().__init__(Session("model_comparison", plan, fingerprint(comparison.data)), scene)
        self.fits, self.best = comparison.fits, comparison.best
        self.positive = comparison.table.positive if comparison.classes else None
        self.scores = {name: dict(result.scores) for name, result in comparison.results.items()}

    def test_scores(self, model: str, test: Table, threshold: float = 0.5) -> dict[str, float]:
        """The scores of `fits[model]` on other rows.

        With two classes, a row is flagged as `positive` from the probability `threshold` up.
        """
        return self._comparison.test_scores(model, test, threshold)

    def take_choices_from(self, old: "ComparisonFigure") -> None:
        """Show the same model as the old figure, or the new winner in place of the old one."""
        before, session = old._session.state, self._session
        with session.changing():
            if old._session.scene == "best" and before.model == old.best:
                session.open("best")
            elif before.model in self._comparison.candidates:
                session.state.model = before.model
            if (old.positive, old._comparison.labels) == (self.positive, self._comparison.labels):
                session.state.positive = before.positive

    def _ipython_display_(self) -> None:
        from IPython.display import display

        super()._ipython_display_()
        self.table.output = display(self.table.bundle(), raw=True, display_id=True)


def model_comparison(
    data: views.Data = None,
    scene: live.SceneName = None,
    *,
    task: str | None = None,
    l2: float = 1.0,
    seed: int = 0,
    positive: object = None,
    group: Group = None,
    progress: Callable[[float, str], object] | None = None,
) -> ComparisonFigure:
    """Compare the course's models by cross-validation. `data`: any features, and any target.

    `task` is "classification" or "regression"; by default the target decides. `l2` is the λ of
    the penalised models, on standardised features. `seed` picks the folds. `positive` is the one
    of two classes whose recall and odds are shown. Rows that agree in the column `group` stay in
    one fold; by default that is the table's identifier, and False ignores all groups.
    `progress(share, text)` is called before each fit. The result has `.scores` and `.fits`.
    """
    comparison, printed = Comparison(data, task, l2, seed, positive, group), ""
    is_slow = sum(comparison.seconds.values()) > 1
    for share, text in comparison.steps():
        if progress:
            progress(share, text)
        elif is_slow and text != printed:
            print(printed := text)
    return ComparisonFigure(comparison, "best" if scene == "winner" else scene)


def _plan(comparison: Comparison, table: FittedTable) -> live.Plan:
    figure, (picture, *bar_axes), below = _layout(comparison.classes)
    draw = _pictures.of_classes if comparison.classes else _pictures.of_numbers
    show_model = draw(picture, comparison.view, comparison.fold_of == 0, comparison.results)
    highlight = _score_panels.bars(bar_axes, comparison)
    show_threshold, drags = None, []
    if below:
        show_threshold = _score_panels.threshold(below[0], below[1], comparison)
        move = ComparisonState.move_threshold
        drags = [live.Drag(below[0], _("threshold"), lambda s: (s.threshold, 0), move)]
    plotting.legend(figure, columns=6)
    if comparison.table.identifiers:
        warning = _("⚠ A feature looks like an identifier, so these scores may mean nothing.")
        figure.suptitle(warning, color=plotting.RED, fontsize=11)

    def show(state: ComparisonState) -> live.Readout:
        drawn = state.model if state.model in comparison.results else "baseline"
        show_model(drawn, state.positive)
        highlight(state.model)
        if show_threshold:
            show_threshold(comparison.results[drawn], state.threshold, state.positive)
        table.follow(state.positive)
        weights_of = state.weights_of if comparison.classes > 2 else state.positive
        return _words.readout(comparison, state.model, weights_of, state.features)

    return live.Plan(
        figure,
        show,
        _scenes(comparison),
        description=_(
            "Left: the table's rows, with the chosen model's boundary or fit. Right: bars that "
            "compare the course's models on held-out rows. Below, for two classes: a threshold "
            "and its confusion matrix."
        ),
        controls=_controls(comparison),
        drags=drags,
        note=_words.note(comparison),
    )


def _layout(classes: int) -> tuple[Figure, list[Axes], list[Axes]]:
    """The figure, its upper row of panels, and for two classes a lower row."""
    if classes != 2:
        return *plotting.panels(3.2, 1, 1, height=340), []
    rows = [[2.5, 1, 1, 1], [2.6, 1]]
    figure, axes = plotting.panels(*rows[0], *rows[1], height=458)  # to fit a laptop's screen
    grid = figure.add_gridspec(2, height_ratios=[250, 175])
    strips = [grid[i].subgridspec(1, len(row), width_ratios=row) for i, row in enumerate(rows)]
    places = [strip[j] for strip in strips for j in range(strip.ncols)]
    for ax, place in zip(axes, places, strict=True):
        ax.set_subplotspec(place)
    return figure, axes[:4], axes[4:]


def _controls(comparison: Comparison) -> list[live.Choice | live.Slider]:
    labels = {name: model.label for name, model in comparison.candidates.items()}
    controls: list[live.Choice | live.Slider] = [live.Choice("model", _("model"), labels)]
    classes = dict(enumerate(comparison.view.class_names))
    if comparison.classes == 2:
        controls.append(live.Choice("positive", _("positive class"), classes))
        controls.append(live.Slider("threshold", _("threshold"), 0.01, 0.99, 0.01))
    if comparison.classes > 2:
        controls.append(live.Choice("weights_of", _("weights for"), classes))
    if (count := len(comparison.names)) > FEATURES_A_PAGE:
        starts = range(0, count, FEATURES_A_PAGE)
        spans = [f"{start + 1}–{min(start + FEATURES_A_PAGE, count)}" for start in starts]
        controls.append(live.Choice("page", _("features"), dict(enumerate(spans))))
    return controls


def _scenes(comparison: Comparison) -> dict[str, live.Scene]:
    renamed = {"linear": comparison.plain, "penalised": comparison.penalised}

    @dataclass
    class State(ComparisonState):
        """Older scene files name these two models alike for every kind of target."""

        def __post_init__(self) -> None:
            self.model = renamed.get(self.model, self.model)

    def scene(label: str, model: str) -> live.Scene:
        return live.Scene(label, State(model, positive=comparison.positive))

    simplest = next((name for name in comparison.results if name != "baseline"), "baseline")
    return {
        "linear": scene(_("The plain model"), simplest),
        "best": scene(_("★ The best model"), comparison.best),
        "baseline": scene(_("The score to beat"), "baseline"),
    }
