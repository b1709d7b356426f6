"""The manual says what the code does."""

import functools
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import helpers
from helpers import figures
from tests.figures.driver import Driver

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "notes/manual"
PAGES = [ROOT / "README.md", *sorted(MANUAL.glob("*.md"))]
STILL_OR_WORKBENCH = {"loss_surfaces", "model_comparison"}


def read(path):
    return path.read_text(encoding="utf-8")


def public_names():
    parts = {name: getattr(helpers, name) for name in helpers.__all__}
    modules = [part for part in parts.values() if inspect.ismodule(part)]
    inside = {name: getattr(module, name) for module in modules for name in module.__all__}
    return inside | {name: part for name, part in parts.items() if part not in modules}


def documented_calls():
    """(name, arguments) for each `name`, `module.name` or `name(arguments)` in the reference."""
    text = read(MANUAL / "reference.md") + read(MANUAL / "models.md")
    return re.findall(r"`(?:\w+ = )?(?:\w+\.)*(\w+)(?:\(([^`]*)\))?`", text)


def test_the_reference_lists_every_public_name():
    assert public_names().keys() - {name for name, _arguments in documented_calls()} == set()


def test_the_reference_gives_only_arguments_that_exist():
    public = public_names()
    for name, arguments in documented_calls():
        if arguments and callable(public.get(name)):
            parameters = inspect.signature(public[name]).parameters
            if not any(p.kind == p.VAR_KEYWORD for p in parameters.values()):
                outermost = re.sub(r"\([^()]*\)", "", arguments)
                assert set(re.findall(r"(\w+)=", outermost)) <= set(parameters), name


@functools.cache
def scene_labels(figure):
    scenes = getattr(figures, figure)()._session.plan.scenes
    return {name: scene.label for name, scene in scenes.items()}


@pytest.mark.slow
@pytest.mark.parametrize("name", figures.__all__)
def test_the_reference_gives_each_figures_arguments_and_scenes(name):
    function = getattr(figures, name)
    (row,) = re.findall(rf"^\| `{name}\((.*?)\)`(.*)", read(MANUAL / "reference.md"), re.MULTILINE)
    assert re.findall(r"\w+", row[0]) == list(inspect.signature(function).parameters)
    if "scene" in row[0]:
        assert tuple(re.findall(r"`(\w+)`", row[1].split("|")[-2])) == tuple(scene_labels(name))


@pytest.mark.slow
def test_the_teaching_guide_names_scenes_as_their_buttons_do():
    steps = re.findall(r"^  - .*(?:\n    .*)*", read(MANUAL / "teaching.md"), re.MULTILINE)
    figure_and_plan = r"`(\w+)`(?: \(optional\))?:([^`]*)"
    plans = [plan for step in steps for plan in re.findall(figure_and_plan, step)]
    assert {name for name, _plan in plans} >= set(figures.__all__) - STILL_OR_WORKBENCH
    for name, plan in plans:
        labels = set(scene_labels(name).values())
        assert set(re.findall(r"\*(.+?)\*", " ".join(plan.split()))) <= labels, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', read(page)):
        target = page.parent / link if link else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings]


# Stands in for every program that .ci/run starts: it logs its call, and fails if asked to.
FAKE_PROGRAM = """#!/bin/sh
call="$(basename "$0") $*"
echo "$call" >> calls
if [ "$2" = venv ]; then mkdir -p .venv && cp -R programs .venv/bin; fi
[ "$call" != "$FAILING" ]
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason=".ci/run is a POSIX shell script")
def test_ci_runs_the_readmes_test_command_and_fails_with_any_step(tmp_path):
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    (programs := tmp_path / "programs").mkdir()
    for name in ["chromium", "firefox", "python3", "python", "ruff", "mypy", "lint-imports"]:
        (programs / name).write_text(FAKE_PROGRAM, encoding="utf-8")
        (programs / name).chmod(0o755)

    def run(command, failing=""):
        (tmp_path / "calls").write_bytes(b"")
        settings = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "FAILING": failing}
        settings["CHROMIUM"] = "chromium"  # the fake one, so that nothing is installed
        done = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=os.environ | settings)
        return done.returncode, read(tmp_path / "calls").splitlines()

    (command,) = re.findall(r"^python3 .*pytest$", read(ROOT / "README.md"), re.MULTILINE)
    (_status, documented), (status, calls) = run(command), run(".ci/run")
    assert status == 0 and calls[: len(documented)] == documented != []
    assert [call for call in calls if run(".ci/run", failing=call)[0] == 0] == []


def test_the_development_pages_figure_works():
    names = {}
    exec(re.search(r"```python\n(.+?)```", read(MANUAL / "development.md"), re.DOTALL)[1], names)
    driver = Driver(names["steepness"]())
    driver.set("w", 4)
    assert driver.readout == {"slope at 0": "1.00"}
