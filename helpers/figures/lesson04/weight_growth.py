"""Training on separable data: the weights never stop growing, and the test loss pays for it."""

import numpy as np

from helpers import live, models, plotting
from helpers.figures.lesson04._training import (
    LAST_STEP,
    RUNAWAY_LOSS,
    Gradient,
    Run,
    simulate,
    widest_margin,
)
from helpers.messages import _
from helpers.models import logistic
from helpers.models.notation import augment

PREVIEW = 50  # steps taken at once when λ changes; Play takes the rest


@live.figure
def weight_growth(
    scene: live.SceneName = None, *, penalized_gradient: Gradient | None = None
) -> live.Plan:
    """Train on 20 separable points, and test on 2,000 more from the same source.

    `penalized_gradient(w_hat, X, y, l2)`: your own function, to train with in place of ours.
    """
    student = live.StudentFunction(
        penalized_gradient, lambda w_hat, X, y, l2: logistic.gradient(w_hat, augment(X), y, l2)
    )
    rng = np.random.default_rng(4)  # a seed whose training points separate
    train, test = simulate(rng, 20), simulate(rng, 2000)
    widest = widest_margin(*train)

    figure, (plane, lengths, losses) = plotting.panels(1.15, 1, 1)
    plotting.label(plane, _("20 training points"), "x₁", "x₂", (-3.2, 3.2), (-3.2, 3.2))
    shade = plotting.Field(plane)
    points = plotting.ClassPoints(plane, [_("class 0"), _("class 1")], markersize=7)
    points.show(train[0][:, :2], train[1])
    boundary = plotting.curve(plane, label=_("boundary"), linewidth=1.5)
    limit = plotting.curve(plane, plotting.GREY, linestyle=":", label=_("maximum margin"))
    limit.set_data(*plotting.line_points(plane, widest[:2], widest[2]))

    time = (1, LAST_STEP)
    plotting.label(lengths, _("Size of the weights"), _("steps"), "‖w‖", time, (0, 14))
    plotting.label(losses, _("Loss on the data"), _("steps"), _("mean loss"), time, (0, 1))
    curves = [
        plotting.curve(lengths),
        plotting.curve(losses, plotting.GREEN, label=_("training loss")),
        plotting.curve(losses, plotting.RED, linestyle="--", label=_("test loss")),
    ]
    for ax in (lengths, losses):
        plotting.log_axis(ax, "x")
        ax.set_xticks([1, 10, 100, 1000, LAST_STEP])
    plotting.legend(figure)

    def show(run: Run) -> live.Readout:
        shade.show(models.sigmoid(shade.points @ run.w[:2] + run.w[2]))
        boundary.set_data(*plotting.line_points(plane, run.w[:2], run.w[2]))
        for column, line in enumerate(curves, start=1):
            line.set_data(run.record[:, 0], run.record[:, column])
        # Only a student's wrong gradient leaves the usual axes, and its climb should be seen.
        climbing = bool(np.any(run.record[:, 2] > np.log(2)))
        lengths.set_ylim(0, RUNAWAY_LOSS if climbing else 14)
        losses.set_ylim(0, RUNAWAY_LOSS if climbing else 1)

        verdict = ""
        if climbing:
            verdict = _(
                "The training loss has climbed above its start. Check your gradient's sign."
            )
        elif run.ready_made and penalized_gradient is not None:
            verdict = _("This is the course's run. Press Play to train with your function.")
        size = np.linalg.norm(run.w)
        angle = np.degrees(np.arccos(np.clip(run.w @ widest / (size or 1), -1, 1)))
        return live.Readout(
            {
                _("steps"): str(run.steps),
                "‖w‖": live.number(np.hypot(*run.w[:2])),
                _("training loss"): live.number(logistic.loss(run.w, *train) / len(train[1]), 3),
                _("test loss"): live.number(logistic.loss(run.w, *test) / len(test[1]), 3),
                _("test accuracy"): f"{np.mean((test[0] @ run.w >= 0) == test[1]):.1%}",
                _("angle to maximum margin"): f"{angle:.1f}°" if size else "—",
                **({} if run.ready_made else student.readout),
            },
            verdict,
        )

    def step(run: Run) -> None:
        run.advance(lambda w_hat, X, y, l2: student(w_hat, X[:, :-1], y, l2), train, test)
        run.ready_made = False

    def begin_again(run: Run) -> None:
        run.rewind()
        while run.steps < PREVIEW and not run.ran_away:
            step(run)

    def ready_made(l2: float, steps: int = LAST_STEP) -> Run:
        run = Run(l2, ready_made=True)
        while run.steps < steps:
            run.advance(logistic.gradient, train, test)
        return run

    return live.Plan(
        figure,
        show,
        {
            "unpenalised": live.Scene(_("No penalty"), ready_made(0.0)),
            "early": live.Scene(_("After 10 steps"), ready_made(0.0, 10)),
            "penalised": live.Scene(_("Penalty λ = 1"), ready_made(1.0)),
        },
        description=_(
            "Left: twenty points that a line separates, with the trained boundary and the "
            "maximum-margin line. Middle: the length of the weights against the number of steps. "
            "Right: with no penalty, the training loss falls while the test loss turns and rises."
        ),
        controls=[
            live.Slider("l2", _("penalty λ"), 0.001, 10, log=True, zero=True, then=begin_again)
        ],
        play=live.Play(step, Run.progress, Run.rewind),
    )
