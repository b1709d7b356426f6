"""Figures and their request handler need no IPython, anywidget or ipywidgets."""

import subprocess
import sys

import pytest

from tests.browser.lab import ROOT

EVERY_FIGURE = """
import json, sys
sys.modules.update(dict.fromkeys(["IPython", "anywidget", "ipywidgets", "traitlets", "comm"]))
from helpers import figures
from helpers.live.handler import Handler, script

assert "export default" in script()
for name in figures.__all__:
    session = getattr(figures, name)()._session
    handler = Handler(session)
    json.dumps(handler.parts())
    last = list(session.plan.scenes)[-1]
    events = [{"type": "scene", "name": last}]
    reply, (picture,) = handler.answer({"view": "a", "events": events, "width": session.width})
    assert "error" not in json.loads(json.dumps(reply)) and reply["scene"] == last, name
    assert picture.startswith(b"\\xff\\xd8"), name
"""


@pytest.mark.slow
def test_every_figure_answers_a_request_without_jupyter():
    subprocess.run([sys.executable, "-c", EVERY_FIGURE], cwd=ROOT, check=True)
