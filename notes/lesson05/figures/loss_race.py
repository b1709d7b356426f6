"""Lesson 5's main figure: gradient descent on two losses, from one start at one learning rate."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.messages import _

from ...shared import descent, outlines, views
from ._landscape import Landscape, one_feature
from ._losses import CROSS_ENTROPY, ON_PROBABILITY, line_style, loss_title

RACED = CROSS_ENTROPY, ON_PROBABILITY
PREVIEW, LAST_STEP = 100, 3000  # steps taken at once after a change; Play takes the rest
NEAR = 0.02  # a run arrives when its accuracy is this near to the best fit's
GOAL = "#f5e663"


@dataclass
class Race:
    trails: NDArray  # (steps + 1, 2 losses, 2): each run's (w, b), from the start on
    arrivals: NDArray  # (2,): the step at which each run arrived, or −1
    step_size: float = 2.0

    @property
    def steps(self) -> int:
        return len(self.trails) - 1

    def advance(self, land: Landscape, steps: int) -> None:
        def gradients(both: NDArray) -> NDArray:
            return np.array([land.gradient(loss, both[loss]) for loss in RACED])

        places = [self.trails[-1]]
        for _step in range(min(steps, LAST_STEP - self.steps)):
            places.append(descent.descend(places[-1], gradients, self.step_size))
        good = in_goal(land, np.array(places))
        arriving = (self.arrivals < 0) & good.any(axis=0)
        self.arrivals = np.where(arriving, self.steps + good.argmax(axis=0), self.arrivals)
        self.trails = np.concatenate([self.trails[:-1], places])

    def restart(self, land: Landscape, steps: int = PREVIEW) -> None:
        self.trails, self.arrivals = self.trails[:1], np.array([-1, -1])
        self.advance(land, steps)


def in_goal(land: Landscape, weights: NDArray) -> NDArray:
    return land.accuracy(weights) >= land.accuracy(land.best) - NEAR


@live.figure
def loss_race(data: views.Data = None, scene: live.SceneName = None) -> live.Plan:
    """Race gradient descent on cross-entropy and on squared error. `data`: one feature."""
    view = one_feature(data)
    land = Landscape.of(view.X[:, 0], view.y)

    figure, (*maps, fits) = plotting.panels(1, 1, 1)
    updates = [_draw_loss_map(ax, land, loss) for loss, ax in zip(RACED, maps, strict=True)]
    updates.append(_draw_current_models(fits, view))
    plotting.legend(figure)

    def show(race: Race) -> live.Readout:
        for update in updates:
            update(race)
        return _race_readout(race, land)

    def move_start(race: Race, _index: int, w: float, b: float) -> None:
        race.trails = np.array([[[w, b], [w, b]]])
        race.restart(land)

    restart = partial(Race.restart, land=land)
    return live.Plan(
        figure,
        show,
        _race_scenes(land),
        description=_(
            "Contour maps of cross-entropy and of squared error over a weight and a bias, each "
            "with the trail of gradient descent from the same start, and the two fitted curves."
        ),
        controls=[live.Slider("step_size", _("learning rate η"), 0.5, 10, 0.5, then=restart)],
        drags=[
            live.Drag(ax, _("the start"), lambda s: s.trails[0, 0], move_start, anywhere=True)
            for ax in maps
        ],
        play=live.Play(
            lambda race: race.advance(land, 1 + race.steps // 40),
            lambda race: race.steps / LAST_STEP,
            partial(restart, steps=0),
        ),
        note=view.note,
    )


def _race_scenes(land: Landscape) -> dict[str, live.Scene]:
    def starting(w: float, b: float, steps: int = PREVIEW) -> Race:
        """Scenes are laid out for a rising curve, and mirrored for data with a falling one."""
        start = [w if land.best[0] >= 0 else -w, b]
        race = Race(np.array([[start, start]]), np.array([-1, -1]))
        race.advance(land, steps)
        return race

    return {
        "wrong": live.Scene(_("Confidently wrong"), starting(-7.0, 2.5)),
        "unsure": live.Scene(_("Wrong, but unsure"), starting(-0.5, 0.0)),
        "plateau": live.Scene(_("Far out on a plateau"), starting(-7.0, -7.0)),
        "ready": live.Scene(_("Before the first step"), starting(-7.0, 2.5, steps=0)),
    }


def _draw_loss_map(ax: Axes, land: Landscape, loss: int) -> Callable[[Race], None]:
    square, style = (-land.reach, land.reach), line_style(loss)
    plotting.label(ax, loss_title(loss), _("weight w"), _("bias b"), square, square)
    colour = plotting.Field(ax, plotting.LOSS_MAP, size=60)
    colour.set_gid(f"map {loss}")
    heights = land.mean_loss(loss, colour.points)
    shares = (heights - heights.min()) / (np.ptp(heights) or 1)
    colour.show(shares)
    plotting.Contours(ax, np.linspace(0.015, 0.96, 12).tolist(), 60, linewidth=0.5).show(shares)
    # Accuracy depends only on the direction of (w, b), so the goal is a wedge.
    rim = 2 * land.reach * outlines.circle(721)
    name = _("goal: nearly the best accuracy") if loss == CROSS_ENTROPY else None
    ax.fill(*(rim.T * in_goal(land, rim)), color=GOAL, linewidth=0, zorder=1, label=name)
    marker = plotting.probe(ax, style["colour"], clip_on=False, in_layout=False)
    trail = plotting.curve(ax, **style, zorder=4)

    def update(race: Race) -> None:
        trail.set_data(*race.trails[:, loss].T)
        marker.set_data(*np.clip(race.trails[-1, loss], *square)[:, None])  # stays on the map

    return update


def _draw_current_models(ax: Axes, view: views.View) -> Callable[[Race], None]:
    span, feature = views.limits(view.X), textwrap.fill(view.feature_names[0], 24)
    chance = _("probability of {name}").format(name=view.class_names[1])
    plotting.label(ax, _("The two models now"), feature, chance, span, (-0.08, 1.08))
    points = plotting.ClassPoints(ax, view.class_names, zorder=1.5)
    points.show(np.column_stack([view.X, view.y])[view.drawn], view.y[view.drawn])
    curves = [plotting.curve(ax, **line_style(k) | {"label": None}, gid="model") for k in RACED]
    xs = np.linspace(*span, 150)

    def update(race: Race) -> None:
        for curve, (w, b) in zip(curves, race.trails[-1], strict=True):
            curve.set_data(xs, models.sigmoid(w * xs + b))

    return update


def _race_readout(race: Race, land: Landscape) -> live.Readout:
    values = {_("steps"): str(race.steps)}
    for loss, now in zip(RACED, race.trails[-1], strict=True):
        text = _("mean loss {loss}, {accuracy} right, arrived at step {step}")
        if race.arrivals[loss] < 0:
            text = _("mean loss {loss}, {accuracy} right, not arrived yet")
        values[line_style(loss)["label"]] = text.format(
            loss=live.number(float(land.mean_loss(loss, now)), 3),
            accuracy=live.percent(round(float(land.accuracy(now)), 9), 0),
            step=race.arrivals[loss],
        )
    return live.Readout(values)
