"""Lesson 9's main figure: shape two classes, and four classifiers draw their boundaries."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.figures import views
from helpers.figures.lesson09 import _clouds, _rivals
from helpers.figures.lesson09._clouds import Clouds
from helpers.figures.lesson09._rivals import GaussianClasses, LogOdds
from helpers.messages import _

EACH, TESTS = 40, 4000  # training and test points per class
ALONG = np.linspace(-6, 6, 121)
STYLES = {  # each boundary's colour, dashes and width
    "lda": (plotting.INK, "-", 2.6),
    "qda": (plotting.GREEN, "--", 2.0),
    "naive_bayes": (plotting.RED, ":", 2.0),
    "logistic": (plotting.GREY, "-.", 1.8),
}


@live.figure
def class_gaussians(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Drag two Gaussian classes under LDA, QDA, naive Bayes and logistic regression.

    `data`: two features and two classes. Its points follow their class's mean and ellipse.
    """
    rng = np.random.default_rng(4)
    example = datasets.Table(rng.normal(size=(2 * EACH, 2)), np.repeat([0, 1], EACH), ("", ""), "")
    view = views.classes(data, example).standardised()
    parts = [_clouds.take_apart(view.X[view.y == k]) for k in (0, 1)]
    *shapes, rounded = (list(column) for column in zip(*parts, strict=True))
    share, spread = float(view.y.mean()), views.bulk_spread(view.X)
    if data is None:
        view = replace(view, class_names=[_("class 0"), _("class 1")], feature_names=["x₁", "x₂"])
        tests, reach = list(rng.normal(size=(2, TESTS, 2))), 4.2
        measured = _("Test errors, on fresh points from the two classes.")
        scenes = _example_scenes()
    else:
        tests, reach = rounded, max(4.2, 1.08 * np.abs(view.X[view.drawn]).max())
        measured = _("Training errors on your own rows, weighted by the prior.")
        scenes = _measured_scenes(shapes, share, reach)
    names, labels = view.class_names, _model_names()
    least, most = min(0.01, share), max(0.99, share)

    figure, (plane, slot) = plotting.panels(1.55, 1, height=400)
    update_classes = _draw_classes(plane, view, reach)
    update_boundaries = _draw_boundaries(plane)
    update_densities = _draw_densities(slot)
    plotting.legend(figure)

    def show(state: Clouds) -> live.Readout:
        own = state.place(rounded)
        X = np.vstack([*own, state.extra])
        y = (np.arange(len(X)) >= len(own[0])).astype(int)
        generative = _rivals.fit_generative(X, y, state.prior, spread)
        fits = {**generative, "logistic": _rivals.fit_discriminative(X, y, spread)}
        update_classes(state, own, generative["lda"])
        update_boundaries(state, fits)
        update_densities(generative["lda"])
        fresh = state.place(tests)
        errors = {
            labels[key]: live.percent(_rivals.error_rate(fit, fresh, state.prior))
            for key, fit in fits.items()
        }
        fitted = _("Thin black: the ellipses that LDA fits.") if state.with_far else ""
        return live.Readout(errors, f"{measured} {fitted}".strip())

    return live.Plan(
        figure,
        show,
        scenes,
        description=_(
            "Left: two classes of points with their ellipses, and the boundaries of LDA, QDA, "
            "naive Bayes and logistic regression. Right: the classes as two bells along LDA's "
            "weight vector, above the sigmoid that their ratio makes."
        ),
        controls=[
            live.Slider("prior", _("prior of {name}").format(name=names[1]), least, most, 0.01),
            live.Toggle("shared", _("same covariance")),
            live.Toggle("with_far", _("five far points")),
            live.Toggle("all_four", _("all four models")),
            live.Choice("shaded", _("shading"), labels),
        ],
        drags=[
            live.Drag(plane, _("a cloud's centre"), lambda s: s.centres, _clouds.move_centre),
            live.Drag(plane, _("an ellipse's rim"), lambda s: s.rims, _clouds.move_rim),
        ],
        note=view.note,
    )


def _model_names() -> dict[str, str]:
    return dict(zip(STYLES, [_("LDA"), _("QDA"), _("naive Bayes"), _("logistic")], strict=True))


def _draw_classes(
    ax: Axes, view: views.View, reach: float
) -> Callable[[Clouds, list[NDArray], GaussianClasses], None]:
    """The points, their ellipses, and the ellipses that LDA fits when far points mislead it."""
    title, span = _("Drag a class by its centre or its rim"), (-1.3 * reach, 1.55 * reach)
    across, up = view.feature_names
    plotting.label(ax, title, across, up, span, (-reach, reach))
    ax.set_aspect("equal")
    points = plotting.ClassPoints(ax, view.class_names, markersize=5.5)
    ellipses = [plotting.curve(ax, plotting.class_colour(k), linewidth=1.3) for k in (0, 1)]
    fitted = [plotting.curve(ax, linewidth=0.8, gid="fitted ellipse") for _k in (0, 1)]
    drawn = [np.isin(np.flatnonzero(view.y == k), view.drawn) for k in (0, 1)]
    circle = 2 * plotting.circle(61)

    def update(state: Clouds, own: list[NDArray], lda: GaussianClasses) -> None:
        shown = np.vstack([own[0][drawn[0]], own[1][drawn[1]], state.extra])
        points.show(shown, np.arange(len(shown)) >= drawn[0].sum())
        for ellipse, ring in zip(ellipses, state.place([circle, circle]), strict=True):
            ellipse.set_data(*ring.T)
        outline = circle @ np.linalg.cholesky(lda.covariances[0]).T
        for ellipse, mean in zip(fitted, lda.means, strict=True):
            ellipse.set(data=(mean + outline).T, visible=state.with_far)

    return update


def _draw_boundaries(ax: Axes) -> Callable[[Clouds, dict[str, LogOdds]], None]:
    shade = plotting.Field(ax, limits=(-0.3, 1.3), size=80)  # pale, under so many marks
    shade.set_gid("shading")
    names = _model_names()
    boundaries = {
        key: plotting.Contours(
            ax, [0], label=names[key], color=colour, linestyle=dashes, linewidth=width, zorder=4
        )
        for key, (colour, dashes, width) in STYLES.items()
    }

    def update(state: Clouds, fits: dict[str, LogOdds]) -> None:
        for key, boundary in boundaries.items():
            wanted = state.all_four or key in ("lda", "logistic", state.shaded)
            z = fits[key](shade.points) if wanted else np.ones(len(shade.points))
            boundary.show(z)
            boundary.line.set_visible(wanted)
            if key == state.shaded:
                shade.show(models.sigmoid(z))

    return update


def _draw_densities(slot: Axes) -> Callable[[GaussianClasses], None]:
    """LDA's two densities along w, above the posterior that they give."""
    place = slot.get_subplotspec()
    assert place is not None
    top, bottom = place.subgridspec(2, 1).subplots(sharex=True)  # type: ignore[misc]
    slot.remove()
    plotting.label(top, _("LDA, seen along w"), "", _("density × prior"), (-6, 6), (0, 0.41))
    across = _("standard deviations along w")
    plotting.label(
        bottom, _("Class 1's share is a sigmoid"), across, "P(y = 1 | x)", (-6, 6), (-0.05, 1.05)
    )
    bells = [
        top.add_patch(Polygon(np.zeros((1, 2)), fc=(colour, 0.25), ec=colour, lw=1.5, ls=dash))
        for colour, dash in [(plotting.BLUE, "-"), (plotting.ORANGE, "--")]
    ]
    for bell in bells:
        bell.set_gid("density")
    share = plotting.curve(bottom, gid="posterior")
    cuts = [plotting.curve(ax, linewidth=1, gid="threshold") for ax in (top, bottom)]

    def update(lda: GaussianClasses) -> None:
        prior, step = lda.prior, lda.means[1] - lda.means[0]
        gap = np.sqrt(abs(step @ np.linalg.solve(lda.covariances[0], step)))
        for bell, centre, weight in zip(
            bells, [-gap / 2, gap / 2], [1 - prior, prior], strict=True
        ):
            height = weight * plotting.bell(ALONG, centre)
            bell.set_xy(np.vstack([[-7, -1], np.column_stack([ALONG, height]), [7, -1]]))
        prior_log_odds = np.log(prior / (1 - prior))
        share.set_data(ALONG, models.sigmoid(gap * ALONG + prior_log_odds))
        for cut in cuts:
            cut.set_data([-prior_log_odds / gap if gap > 1e-6 else np.nan] * 2, [-1, 2])

    return update


def _example_scenes() -> dict[str, live.Scene]:
    means, spreads = np.array([[-1.0, 0.0], [1.0, 0.0]]), np.array([[1.2, 0.55], [1.8, 1.4]])
    start = Clouds(means, np.array([0.8, 2.2]), spreads, np.array([5.4, -3.2]), prior=0.5)
    return _scenes(start, _("Two covariances"))


def _measured_scenes(shapes: list, prior: float, reach: float) -> dict[str, live.Scene]:
    """The reader's own data opens as it was measured."""
    means, angles, spreads = map(np.array, shapes)
    apart = means[1] - means[0] + 1e-9
    far = 0.85 * reach * apart / np.abs(apart).max()
    scenes = _scenes(Clouds(means, angles, spreads, far, prior), _("As measured"))
    return {"different": scenes["different"]} | scenes


def _scenes(start: Clouds, label: str) -> dict[str, live.Scene]:
    shared = replace(start, shared=True)
    return {
        "shared": live.Scene(_("One covariance"), shared),
        "round": live.Scene(_("Round clouds"), replace(shared, spreads=np.full((2, 2), 0.8))),
        "different": live.Scene(label, replace(start, all_four=True, shaded="qda")),
        "far": live.Scene(_("Five far points"), replace(shared, with_far=True)),
    }
