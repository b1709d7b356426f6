"""Drives a figure through the messages that the page sends, with no browser."""

import io

import numpy as np
from matplotlib.lines import Line2D
from PIL import Image

from helpers import figures, live
from helpers.live.handler import Handler


def _names(mark):
    label = mark.get_label()  # an Axis returns a Text here, and a group of bars has no gid
    gid = mark.get_gid() if hasattr(mark, "get_gid") else None
    return gid, label.lstrip("\u200b") if isinstance(label, str) else None


class Driver:
    def __init__(self, figure):
        self.figure, self.session = figure, figure._session
        self.plan = self.session.plan
        # test_every_figure.py paints every opening with the shipped data, so only others need it.
        if self.session.name not in figures.__all__ or self.session._data is not None:
            self.session.paint(self.session.width)
        self.handler = Handler(self.session)

    @property
    def state(self):
        return self.session.state

    @property
    def readout(self):
        return self.session.readout.values

    @property
    def verdict(self):
        return self.session.readout.verdict

    def send(self, *events):
        """Returns the reply, which may hold an error."""
        reply, self.buffers = self.handler.answer(
            {"view": "", "events": events, "width": self.session.width}
        )
        return reply

    def do(self, *events):
        reply = self.send(*events)
        assert "error" not in reply, f"{reply['error']} after {events}"
        return reply

    def frame(self):
        self.do()
        return np.asarray(Image.open(io.BytesIO(self.buffers[0])).convert("RGB"))

    def set(self, field, value):
        """Put the control of this field at the position nearest to the value."""
        index = [getattr(control, "field", None) for control in self.plan.controls].index(field)
        position = self.plan.controls[index].position_of(value)
        return self.do({"type": "set", "control": index, "position": position})

    def press(self, label):
        index = [isinstance(c, live.Button) and c.label for c in self.plan.controls].index(label)
        return self.do({"type": "set", "control": index, "position": 0})

    def at(self, drag, x, y):
        to_picture = self.plan.drags[drag].ax.transData - self.plan.figure.transFigure
        return to_picture.transform((x, y)).tolist()

    def move(self, drag, x, y, index=0, first=True):
        """Drag a handle to (x, y) in data coordinates."""
        at = self.at(drag, x, y)
        return self.do({"type": "move", "drag": drag, "index": index, "at": at, "first": first})

    def play(self, steps=2000):
        """Play to the end, or for so many steps, without painting."""
        self.do({"type": "start"})
        with self.session.changing():
            for _step in range(steps):
                self.session.step()

    def number(self, name):
        return float(self.readout[name].replace("−", "-").rstrip("%°"))

    def artists(self, name):
        """The panels and marks with this label or gid, without the legend's copies of them."""
        panels = self.plan.figure.axes
        marks = [mark for ax in panels for mark in [ax, *ax.get_children(), *ax.containers]]
        found = [mark for mark in marks if name in _names(mark)]
        assert found, f"0 artists are called {name!r}"
        return found

    def artist(self, name):
        """The only panel or mark with this label or gid."""
        found = self.artists(name)
        assert len(found) == 1, f"{len(found)} artists are called {name!r}"
        return found[0]

    def line(self, name):
        """(m, 2): the data of the first line with this label or gid."""
        lines = [artist for artist in self.artists(name) if isinstance(artist, Line2D)]
        assert lines, f"no line is called {name!r}"
        return lines[0].get_xydata()

    def sweep(self, paint=False):
        """Fire every control across its range, ends included. Yields after each event.

        Painting takes most of the time. test_every_figure.py paints every sweep of shipped data.
        """
        for event in self._events():
            if paint:
                self.do(event)
            else:
                self.handler._apply([event])
            yield event

    def _events(self):
        for index, control in enumerate(self.plan.controls):
            last = getattr(control, "positions", 0)
            count = 5 if isinstance(control, live.Slider) else last + 1
            for position in np.unique(np.linspace(0, last, count).round()):
                yield {"type": "set", "control": index, "position": int(position)}
                if self.plan.play:
                    yield {"type": "step"}
            yield {"type": "reset"}
        for index, drag in enumerate(self.plan.drags):
            left, bottom, right, top = drag.ax.get_position().extents
            middle = [0.4 * left + 0.6 * right, 0.4 * bottom + 0.6 * top]
            for at in [[0, 0], [0, 1], [1, 1], [1, 0], middle]:
                yield {"type": "move", "drag": index, "index": 0, "at": at, "first": True}
                if self.plan.play:
                    yield {"type": "step"}
            if drag.add:
                yield {"type": "add", "drag": index, "at": middle}
            if drag.remove:
                yield {"type": "remove", "drag": index, "index": 0}
            yield {"type": "reset"}
        for name in self.plan.scenes:
            yield {"type": "scene", "name": name}
            if self.plan.play:
                yield from [{"type": "start"}, {"type": "step"}, {"type": "step"}]
