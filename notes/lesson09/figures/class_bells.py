"""Lesson 9's first figure: Bayes' rule for one measurement, before any model has a name."""

from dataclasses import dataclass

from helpers import live, plotting
from helpers.messages import _

from . import _bells


@dataclass
class Bells:
    prior: float = 0.5  # of class 1
    distance: float = 2.0  # between the two means


@live.figure
def class_bells(scene: live.SceneName = None) -> live.Plan:
    """Set the prior of two Gaussian classes, and watch the posterior follow."""
    figure, (slot,) = plotting.panels(1, height=400)
    update = _bells.draw(slot, _("Class 0 (solid) and class 1 (dashed)"), _("measurement x"))

    def show(state: Bells) -> live.Readout:
        update(state.distance, state.prior)
        crossing = _bells.crossing(state.distance, state.prior)
        return live.Readout({_("the bells cross at x"): live.number(crossing)})

    return live.Plan(
        figure,
        show,
        {
            "equal": live.Scene(_("Equally common"), Bells()),
            "rare": live.Scene(_("Class 1 is rare"), Bells(prior=0.1)),
        },
        description=_(
            "Above: two bells, each a class's density times its prior. Below: class 1's share "
            "of their total height, which is a sigmoid and passes ½ where the bells cross."
        ),
        controls=[
            live.Slider("prior", _("prior of {name}").format(name=_("class 1")), 0.01, 0.99, 0.01),
            live.Slider("distance", _("distance between the means"), 1, 5, 0.1),
        ],
    )
