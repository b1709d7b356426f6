"""Lesson 3's main figure: the cost of coding the truth P with the forecast Q."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from helpers import live, models, plotting
from helpers.messages import _

OUTCOMES, MOST_DAYS, TOP = 4, 5000, 4.0
NOTCHES = 40  # a dragged bar snaps to fortieths, which include ½, ¼ and ⅛
PLACES = np.arange(OUTCOMES) + np.array([[-0.21], [0.21]])  # of P's bars, and of Q's
HALF_WIDTH = 0.19  # of a bar
NATS_PER = {"bits": np.log(2), "nats": 1.0}


def with_bar(chances: NDArray, index: int, height: float) -> NDArray:
    """One bar set to a height, and the rest shared out among the others as before."""
    height = round(min(max(height, 0), 1) * NOTCHES) / NOTCHES
    others = np.delete(chances, index)
    shares = others / others.sum() if others.any() else np.full(len(others), 1 / len(others))
    return np.insert((1 - height) * shares, index, height)


@dataclass
class ForecastState:
    P: NDArray
    Q: NDArray
    days: int = 100
    seed: int = 0
    unit: str = "bits"
    linked: bool = False
    show_q: bool = True  # Q is hidden only while it is linked to P

    def p_handles(self) -> NDArray:
        return np.c_[PLACES[0], self.P]

    def q_handles(self) -> NDArray:
        return np.c_[PLACES[1], self.Q] if self.show_q else np.empty((0, 2))

    def move_p(self, index: int, _x: float, y: float) -> None:
        self.P = with_bar(self.P, index, y)
        self.copy_p_if_linked()

    def move_q(self, index: int, _x: float, y: float) -> None:
        self.Q = with_bar(self.Q, index, y)
        if self.linked:
            self.P = self.Q.copy()

    def copy_p_if_linked(self) -> None:
        if self.linked:
            self.Q = self.P.copy()

    def link_changed(self) -> None:
        self.show_q = True
        self.copy_p_if_linked()

    def swap(self) -> None:
        self.show_q = True
        self.P, self.Q = self.Q, self.P

    def new_days(self) -> None:
        self.seed += 1

    def more_days(self) -> None:
        self.days = min(int(1.06 * self.days) + 1, MOST_DAYS)

    def first_day(self) -> None:
        self.days = 1

    def progress(self) -> float:
        return np.log(self.days) / np.log(MOST_DAYS)

    def running_cost(self) -> NDArray:
        """After each day drawn from P, the mean surprise so far under Q, in nats."""
        edges = np.cumsum(self.P)
        draws = np.random.default_rng(self.seed).random(self.days) * edges[-1]
        with np.errstate(divide="ignore"):  # what Q rules out is infinitely surprising
            surprises = -np.log(self.Q[np.searchsorted(edges, draws, side="right")])
        return np.cumsum(surprises) / np.arange(1, self.days + 1)


def _draw_distributions(ax: Axes) -> Callable[[ForecastState], None]:
    titles = _("The true probabilities"), _("Truth and forecast")
    plotting.label(ax, titles[1], _("weather"), _("probability"), (-0.55, 3.55), (-0.03, 1.03))
    ax.set_xticks(range(OUTCOMES), [_("sun"), _("cloud"), _("rain"), _("snow")])
    ax.axhline(0, color=plotting.INK, linewidth=1.2)
    truth = _bars(ax, _("truth P"), plotting.GREY, plotting.GREY)
    forecast = _bars(ax, _("forecast Q"), "white", plotting.INK)

    def update(state: ForecastState) -> None:
        truth.set_xy(_outline(PLACES[0], HALF_WIDTH, 0, state.P))
        forecast.set_xy(_outline(PLACES[1], HALF_WIDTH, 0, state.Q))
        forecast.set_visible(state.show_q)
        ax.set_title(titles[state.show_q])

    return update


def _draw_stack(ax: Axes) -> Callable[[float, float, str, bool], None]:
    plotting.label(ax, "", "", _("cost per day"), (-0.7, 0.7), (0, TOP))
    ax.set_xticks([0], ["H(P, Q)"])
    ax.set_gid("stack")
    floor = _bars(ax, _("entropy H(P)"), plotting.tint(plotting.GREEN, 0.5), plotting.GREEN)
    excess = _bars(ax, "KL(P ‖ Q)", plotting.tint(plotting.RED, 0.25), plotting.RED, hatch="//")

    def update(entropy: float, total: float, unit: str, show_q: bool) -> None:
        floor.set_xy(_outline(0, 0.45, 0, entropy))
        excess.set_xy(_outline(0, 0.45, entropy, total))
        if show_q != excess.get_visible():  # new tick labels redraw the whole background
            excess.set_visible(show_q)
            ax.set_xticklabels(["H(P, Q)" if show_q else "H(P)"])
        ax.set_title(_("Mean, in {unit}").format(unit=unit))

    return update


def _draw_days(ax: Axes) -> Callable[[float, float, NDArray, bool], None]:
    plotting.log_axis(ax, "x")
    title = _("Sampled, day by day")
    plotting.label(ax, title, _("days drawn from P"), "", (1, MOST_DAYS), (0, TOP))
    entropy_line = plotting.curve(ax, plotting.GREEN, linestyle=":", label="H(P)", zorder=2.1)
    total_line = plotting.curve(ax, plotting.RED, linestyle="--", label="H(P, Q)")
    so_far = plotting.curve(ax, linewidth=1.5, label=_("cost so far"), zorder=2.2)
    today = plotting.probe(ax)

    def update(entropy: float, total: float, costs: NDArray, show_q: bool) -> None:
        entropy_line.set_data([1, MOST_DAYS], [entropy, entropy])
        total_line.set_data([1, MOST_DAYS], [total, total])
        total_line.set_visible(show_q)
        days = np.unique(np.geomspace(1, len(costs), 250).round().astype(int))
        so_far.set_data(days, costs[days - 1])
        today.set_data([len(costs)], [costs[-1]])

    return update


def _forecast_scenes() -> dict[str, live.Scene]:
    usual, wrong = np.array([4, 2, 1, 1]) / 8, np.array([1, 4, 2, 1]) / 8
    rained = np.array([0.0, 0.0, 1.0, 0.0])
    return {
        "wrong": live.Scene(_("A wrong forecast"), ForecastState(usual, wrong)),
        "honest": live.Scene(_("Q is the truth"), ForecastState(usual, usual, linked=True)),
        "lucky": live.Scene(_("Ten lucky days"), ForecastState(usual, usual, 10, 3, linked=True)),
        "one_hot": live.Scene(_("It rained"), ForecastState(rained, wrong, unit="nats")),
        "truth": live.Scene(_("Only P"), ForecastState(usual, usual, linked=True, show_q=False)),
    }


@live.figure
def cross_entropy_bars(scene: live.SceneName = None) -> live.Plan:
    """Drag two distributions, split their cross-entropy in two, and test it on random days."""
    figure, (bars, stack, days) = plotting.panels(1.25, 0.42, 1.1)
    update_bars = _draw_distributions(bars)
    update_stack, update_days = _draw_stack(stack), _draw_days(days)
    plotting.legend(figure, columns=7)
    units = {"bits": _("bits"), "nats": _("nats")}

    def show(state: ForecastState) -> live.Readout:
        P, Q, size = state.P, state.Q, NATS_PER[state.unit]
        entropy, total = float(models.entropy(P) / size), float(models.cross_entropy(P, Q) / size)
        costs, ceiling = state.running_cost() / size, 2 * TOP  # infinity cannot be drawn
        update_bars(state)
        update_stack(entropy, min(total, ceiling), units[state.unit], state.show_q)
        update_days(entropy, min(total, ceiling), np.minimum(costs, ceiling), state.show_q)
        values = {_("entropy H(P)"): live.number(entropy, 3)}
        if state.show_q:
            values["KL(P ‖ Q)"] = live.number(models.kl_divergence(P, Q) / size, 3)
            values[_("cross-entropy H(P, Q)")] = live.number(total, 3)
        values[_("cost so far")] = live.number(costs[-1], 3)
        return live.Readout(values, _verdict(entropy, total, costs[-1]))

    return live.Plan(
        figure,
        show,
        _forecast_scenes(),
        description=_(
            "Left: bars for the true and the forecast probabilities of sun, cloud, rain and snow. "
            "Middle: their cross-entropy as a stack of entropy and KL divergence. Right: the mean "
            "cost of randomly drawn days, which settles on the cross-entropy."
        ),
        controls=[
            live.Choice("unit", _("unit"), units),
            live.Toggle("linked", _("keep Q = P"), then=ForecastState.link_changed),
            live.Slider("days", _("days"), 1, MOST_DAYS, 0.02, log=True, whole=True),
            live.Button(_("New days"), ForecastState.new_days),
            live.Button(_("Swap P and Q"), ForecastState.swap),
        ],
        drags=[
            live.Drag(bars, name, tops, move, bar=HALF_WIDTH)
            for name, tops, move in [
                (_("a bar of P"), ForecastState.p_handles, ForecastState.move_p),
                (_("a bar of Q"), ForecastState.q_handles, ForecastState.move_q),
            ]
        ],
        play=live.Play(ForecastState.more_days, ForecastState.progress, ForecastState.first_day),
    )


def _verdict(entropy: float, total: float, so_far: float) -> str:
    if np.isinf(total):
        return _("Q rules out something that can happen, so the cross-entropy is infinite.")
    if total > TOP:
        return _("The cross-entropy is above the top of the picture.")
    if so_far < entropy - 1e-3:
        return _("These days were lucky: so far they have cost less than the entropy.")
    return ""


def _bars(ax: Axes, label: str, face: object, edge: str, hatch: str | None = None) -> Polygon:
    bars = Polygon(np.zeros((1, 2)), label=label)
    bars.set(facecolor=face, edgecolor=edge, hatch=hatch, linewidth=1.2)
    ax.add_patch(bars)
    return bars


def _outline(x: float | NDArray, half_width: float, low: float, high: float | NDArray) -> NDArray:
    """The corners of bars that stand on one level, as a single polygon."""
    xs = np.reshape(x, (-1, 1)) + half_width * np.array([-1, -1, 1, 1])
    ys = np.where([False, True, True, False], np.reshape(high, (-1, 1)), low)
    return np.column_stack([xs.ravel(), ys.ravel()])
