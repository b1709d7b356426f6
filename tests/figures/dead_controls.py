"""A figure with Play in which some controls do nothing, to show that the tests notice them."""

from dataclasses import dataclass

from helpers import live, plotting

DEAD = ["dead slider", "dead slider that rewinds", "dead toggle", "dead button"]


@dataclass
class State:
    height: float = 1.0
    steps: int = 0
    rate: float = 1.0
    unused: float = 1.0
    ignored: bool = False


def step(state):
    state.height += state.rate
    state.steps += 1


def rewind(state):
    state.height, state.steps = 1.0, 0


@live.figure
def dead_controls(scene=None):
    figure, (ax,) = plotting.panels(1, height=200)
    plotting.label(ax, "climb", "x", "y", (0, 1), (0, 20))
    line = plotting.curve(ax, label="height", gid="the line")

    def show(state):
        line.set_data([0, 1], [0, state.height])
        return live.Readout({"steps": str(state.steps)})

    return live.Plan(
        figure,
        show,
        {"start": live.Scene("Start", State())},
        description="A line that climbs at each step.",
        controls=[
            live.Slider("rate", "rate", 0, 3),  # shows only after a step
            live.Button("rewind", rewind),  # shows only during a run
            live.Slider("unused", DEAD[0], 0, 3),
            live.Slider("unused", DEAD[1], 0, 3, then=rewind),
            live.Toggle("ignored", DEAD[2]),
            live.Button(DEAD[3], lambda state: None),
        ],
        play=live.Play(step, lambda state: state.steps / 10, rewind),
    )
