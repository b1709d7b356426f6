import os
import shutil
from pathlib import Path

import pytest

from tests.browser import lab

# A translation has the English code, and the projector shows the figures that JupyterLab does.
# So these repeated runs are sampled, by lesson number, unless `--every-notebook` is given.
TRANSLATIONS_IN_JUPYTERLAB = {"11"}
ENGLISH_ON_THE_PROJECTOR = {"04", "10"}
TRANSLATIONS_ON_THE_PROJECTOR = {"02"}


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--every-notebook"):
        config.hook.pytest_deselected(items=[item for item in items if not is_sampled(item)])
        items[:] = filter(is_sampled, items)


def is_sampled(item):
    if item.path.parent != Path(__file__).parent or not hasattr(item, "callspec"):
        return True
    match item.callspec.params:
        case {"projector": "en", "notebook": notebook}:
            return notebook[:2] in ENGLISH_ON_THE_PROJECTOR
        case {"projector": _, "notebook": notebook}:
            return notebook[:2] in TRANSLATIONS_ON_THE_PROJECTOR
        case {"notebook": str(notebook)} if "/" in notebook:
            return Path(notebook).name[:2] in TRANSLATIONS_IN_JUPYTERLAB
    return True


@pytest.fixture(scope="session")
def browser():
    # The shell is Chromium without its toolbars, which cost a second for each window.
    if not (path := lab.chromium_path(preferred="chromium-headless-shell")):
        reason = "no Chromium or Chrome on PATH; install one, or set CHROMIUM to its program"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with lab.chromium(path) as running:
        yield running


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab") / "我的 课程"
    shutil.copytree(lab.ROOT / "lessons", folder)
    return folder


@pytest.fixture(scope="session")
def server(browser, folder):
    with lab.jupyterlab(folder) as running:
        yield running
