"""How the suite runs: when it uses workers, what counts as slow, and a stricter nbval."""

import gc
import os
from pathlib import Path

import pytest

# Two kernels with a pool of threads each are slower than with one thread each.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Kernels inherit this, and then print the warnings that Python hides by default.
os.environ["PYTHONWARNINGS"] = "default:::helpers,default:::__main__"
# Containers often set this, and every worker and kernel would then compile `helpers` again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A figure is thousands of objects, and the default of 700 makes the collector run all the time.
gc.set_threshold(50_000)

TESTS = Path(__file__).parent
SLOW_FOLDERS = [TESTS / "browser", TESTS.parent / "lessons"]


def pytest_addoption(parser):
    parser.addoption(
        "--every-notebook",
        action="store_true",
        help="open every notebook in JupyterLab and on the projector, not only the sample",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Named paths run in one process, which starts sooner. `-n 2` still gives them workers."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else None


def pytest_ignore_collect(collection_path, config):
    """The inner loop need not even load these."""
    return (config.option.markexpr == "not slow" and collection_path in SLOW_FOLDERS) or None


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if any(map(item.path.is_relative_to, SLOW_FOLDERS)):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Fail a cell that warns, which nbval by itself would pass."""
    result = yield
    for output in getattr(item, "test_outputs", None) or []:
        if output.get("name") == "stderr":
            pytest.fail(f"The cell wrote to stderr:\n{output['text']}", pytrace=False)
    return result


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    from helpers import set_language

    set_language("en")
