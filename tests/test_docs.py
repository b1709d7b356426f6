"""The manual says what the code does."""

import functools
import inspect
import re
from pathlib import Path

import pytest

import helpers
from helpers import figures, live

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "notes/manual"
PAGES = [ROOT / "README.md", *sorted(MANUAL.glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def public_names():
    parts = {name: getattr(helpers, name) for name in helpers.__all__} | {"live": live}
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]+`", "code", read(page))
    for link, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', prose):
        target = page.parent / link if link else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings]


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", read(ROOT / "README.md"), re.MULTILINE)
    assert f"\n{command} || failed=1\n" in read(ROOT / ".ci/run")
