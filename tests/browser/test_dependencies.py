"""A change in a dependency may cost a nicety, and never the student's command."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from traitlets.config import Configurable

from helpers.delivery import lab_tuning
from tests.browser import lab, running


def test_a_jupyterlab_without_its_private_templates_is_still_tuned():
    contents = Configurable()
    lab_tuning.tune(
        SimpleNamespace(contents_manager=contents, web_app=SimpleNamespace(settings={}))
    )
    assert isinstance(contents.notary, lab_tuning.CourseNotary)


@pytest.fixture
def broken_voila(tmp_path):
    (tmp_path / "voila.py").write_text("raise AttributeError('too new')", encoding="utf-8")
    return {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(lab.ROOT)])}


@pytest.mark.slow
def test_the_course_opens_on_its_own_kernel_with_a_broken_voila(broken_voila, tmp_path):
    theirs = tmp_path / "home/data/kernels/python3"
    theirs.mkdir(parents=True)
    (theirs / "kernel.json").write_text('{"argv": ["another python"]}', encoding="utf-8")
    with running.command(home=tmp_path / "home", environment=broken_voila) as server:
        (kernel,) = server.api("kernelspecs")["kernelspecs"].values()
        assert "ipykernel_launcher" in kernel["spec"]["argv"]
        assert server.api("contents/01_sigmoid.ipynb")["type"] == "notebook"


@pytest.mark.slow
def test_the_projector_says_that_voila_is_broken(broken_voila):
    line = [sys.executable, "-m", "helpers", "present", "--no-browser"]
    ended = subprocess.run(line, env=os.environ | broken_voila, capture_output=True, text=True)
    assert ended.returncode == 1 and "Traceback" not in ended.stderr
    assert "Voila" in ended.stderr and "too new" in ended.stderr
