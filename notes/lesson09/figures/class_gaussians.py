"""Lesson 9's main figure: shape two classes, and four classifiers draw their boundaries."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import datasets, live, models, plotting
from helpers.messages import _

from ...shared import outlines, views
from . import _bells, _classifiers, _clouds
from ._classifiers import GaussianClasses, LogOdds
from ._clouds import Clouds

TRAINING_POINTS, TEST_POINTS = 40, 4000  # per class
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
    view = views.classes(data, _gaussian_sample(rng)).standardised()
    *shapes, whitened = zip(*(_clouds.whiten(view.X[view.y == k]) for k in (0, 1)), strict=True)
    share, spread = float(view.y.mean()), views.bulk_spread(view.X)
    if data is None:
        view = replace(view, class_names=[_("class 0"), _("class 1")], feature_names=["x₁", "x₂"])
        tests, limit = tuple(rng.normal(size=(2, TEST_POINTS, 2))), 4.2
        caption = _("Test errors, on fresh points from the two classes.")
        scenes = _example_scenes()
    else:
        tests, limit = whitened, max(4.2, 1.08 * np.abs(view.X[view.drawn]).max())
        caption = _("Training errors on your own rows, weighted by the prior.")
        scenes = _measured_scenes(shapes, share, limit)

    figure, (plane, slot) = plotting.panels(1.55, 1, height=400)
    update_classes = _draw_classes(plane, view, limit)
    update_boundaries = _draw_boundaries(plane)
    update_bells = _bells.draw(slot, _("LDA, seen along w"), _("standard deviations along w"))
    plotting.legend(figure)

    def show(state: Clouds) -> live.Readout:
        training = state.unwhiten(whitened)
        X = np.vstack([*training, state.far_points])
        y = (np.arange(len(X)) >= len(training[0])).astype(int)
        generative = _classifiers.fit_generative(X, y, state.prior, spread)
        logistic = _classifiers.fit_discriminative(X, y, spread)
        fits: dict[str, LogOdds] = {**generative, "logistic": logistic}
        update_classes(state, training, generative["lda"])
        update_boundaries(state, fits)
        update_bells(_distance_between_means(generative["lda"]), state.prior)
        return _error_readout(state, fits, state.unwhiten(tests), caption)

    return live.Plan(
        figure,
        show,
        scenes,
        description=_(
            "Left: two classes of points with their ellipses, and the boundaries of LDA, QDA, "
            "naive Bayes and logistic regression. Right: the classes as two bells along LDA's "
            "weight vector, above the sigmoid that their ratio makes."
        ),
        controls=_cloud_controls(view.class_names[1], share),
        drags=[
            live.Drag(
                plane, _("a cloud's centre"), lambda s: s.centre_handles, _clouds.move_centre
            ),
            live.Drag(plane, _("an ellipse's rim"), lambda s: s.rim_handles, _clouds.move_rim),
        ],
        note=view.note,
    )


def _gaussian_sample(rng: np.random.Generator) -> datasets.Table:
    X, y = rng.normal(size=(2 * TRAINING_POINTS, 2)), np.repeat([0, 1], TRAINING_POINTS)
    return datasets.Table(X, y, ("", ""), "")


def _cloud_controls(class_name: str, share: float) -> list[live.Slider | live.Choice]:
    least, most = min(0.01, share), max(0.99, share)
    return [
        live.Slider("prior", _("prior of {name}").format(name=class_name), least, most, 0.01),
        live.Toggle("shared", _("same covariance")),
        live.Toggle("with_far", _("five far points")),
        live.Toggle("all_four", _("all four models")),
        live.Choice("shaded", _("shading"), _model_names()),
    ]


def _error_readout(
    state: Clouds, fits: dict[str, LogOdds], test_points: list[NDArray], caption: str
) -> live.Readout:
    errors = {
        name: live.percent(_classifiers.error_rate(fits[key], test_points, state.prior))
        for key, name in _model_names().items()
        if _is_drawn(key, state)
    }
    ellipses = _("Thin black: the ellipses that LDA fits.") if state.with_far else ""
    return live.Readout(errors, f"{caption} {ellipses}".strip())


def _is_drawn(model: str, state: Clouds) -> bool:
    return state.all_four or model in ("lda", "logistic", state.shaded)


def _distance_between_means(lda: GaussianClasses) -> float:
    """The Mahalanobis distance."""
    difference = lda.means[1] - lda.means[0]
    return float(np.sqrt(abs(difference @ np.linalg.solve(lda.covariances[0], difference))))


def _model_names() -> dict[str, str]:
    return dict(zip(STYLES, [_("LDA"), _("QDA"), _("naive Bayes"), _("logistic")], strict=True))


def _draw_classes(
    ax: Axes, view: views.View, limit: float
) -> Callable[[Clouds, list[NDArray], GaussianClasses], None]:
    """The points, their ellipses, and the ellipses that LDA fits when far points mislead it."""
    title, span = _("Drag a class by its centre or its rim"), (-1.3 * limit, 1.55 * limit)
    across, up = view.feature_names
    plotting.label(ax, title, across, up, span, (-limit, limit))
    ax.set_aspect("equal")
    points = plotting.ClassPoints(ax, view.class_names, markersize=5.5)
    ellipses = [plotting.curve(ax, plotting.class_colour(k), linewidth=1.3) for k in (0, 1)]
    fitted = [plotting.curve(ax, linewidth=0.8, gid="fitted ellipse") for _k in (0, 1)]
    drawn = [np.isin(np.flatnonzero(view.y == k), view.drawn) for k in (0, 1)]
    circle = 2 * outlines.circle(61)

    def update(state: Clouds, training: list[NDArray], lda: GaussianClasses) -> None:
        shown = np.vstack([training[0][drawn[0]], training[1][drawn[1]], state.far_points])
        points.show(shown, np.arange(len(shown)) >= drawn[0].sum())
        for ellipse, ring in zip(ellipses, state.unwhiten([circle, circle]), strict=True):
            ellipse.set_data(*ring.T)
        outline = circle @ np.linalg.cholesky(lda.covariances[0]).T
        for ellipse, mean in zip(fitted, lda.means, strict=True):
            ellipse.set(data=(mean + outline).T, visible=state.with_far)

    return update


def _draw_boundaries(ax: Axes) -> Callable[[Clouds, dict[str, LogOdds]], None]:
    shade = plotting.Field(ax, limits=(-0.3, 1.3), size=80, gid="shading")  # wide limits: pale
    names = _model_names()
    boundaries = {
        key: plotting.Contours(
            ax, [0], label=names[key], color=colour, linestyle=dashes, linewidth=width, zorder=4
        )
        for key, (colour, dashes, width) in STYLES.items()
    }

    def update(state: Clouds, fits: dict[str, LogOdds]) -> None:
        for key, boundary in boundaries.items():
            wanted = _is_drawn(key, state)
            z = fits[key](shade.points) if wanted else np.ones(len(shade.points))
            boundary.show(z)
            boundary.line.set_visible(wanted)
            if key == state.shaded:
                shade.show(models.sigmoid(z))

    return update


def _example_scenes() -> dict[str, live.Scene]:
    means, spreads = np.array([[-1.0, 0.0], [1.0, 0.0]]), np.array([[1.2, 0.55], [1.8, 1.4]])
    start = Clouds(means, np.array([0.8, 2.2]), spreads, np.array([5.4, -3.2]), prior=0.5)
    return _cloud_scenes(start, _("Two covariances"))


def _measured_scenes(shapes: list, prior: float, limit: float) -> dict[str, live.Scene]:
    """The reader's own data opens as it was measured."""
    means, angles, spreads = map(np.array, shapes)
    apart = means[1] - means[0] + 1e-9
    far = 0.85 * limit * apart / np.abs(apart).max()
    scenes = _cloud_scenes(Clouds(means, angles, spreads, far, prior), _("As measured"))
    return {"different": scenes["different"]} | scenes


def _cloud_scenes(start: Clouds, label: str) -> dict[str, live.Scene]:
    shared = replace(start, shared=True)
    return {
        "shared": live.Scene(_("One covariance"), shared),
        "round": live.Scene(_("Round clouds"), replace(shared, spreads=np.full((2, 2), 0.8))),
        "different": live.Scene(label, replace(start, all_four=True, shaded="qda")),
        "far": live.Scene(_("Five far points"), replace(shared, with_far=True)),
        "qda": live.Scene(_("QDA"), replace(start, shaded="qda")),
    }
