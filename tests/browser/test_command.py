"""`logit-lessons` as a student starts it, on a computer whose own Jupyter is set up otherwise."""

import json
import signal
import sys
import urllib.error
import urllib.request

import psutil
import pytest

from helpers import messages
from helpers.delivery import carry, course, working_folder
from tests.browser import lab, running

C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
OTHER_HABITS = {
    "config/jupyter_server_config.json": {
        "ServerApp": {"ip": "localhost", "token": "", "root_dir": ".", "open_browser": True},
        "IdentityProvider": {"token": ""},
        "LabApp": {"expose_app_in_browser": True},
    },
    "data/kernels/python3/kernel.json": {
        "argv": ["another-python", "{connection_file}"],
        "display_name": "Another Python",
        "language": "python",
    },
}
FILE_MENU = {"en": "File", "zh": "文件"}


@pytest.fixture
def home(tmp_path):
    for name, content in OTHER_HABITS.items():
        path = tmp_path / "home" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content), encoding="utf-8")
    return tmp_path / "home"


@pytest.mark.parametrize("language", messages.languages())
def test_a_student_starts_the_course(browser, home, tmp_path, language):
    folder = tmp_path / "我的 课程"
    folder.mkdir()
    lab.write_notebook(
        folder / "作业 1.ipynb",
        "import pathlib, sys, helpers\npathlib.Path('答案.txt').write_text(sys.prefix, 'utf-8')",
    )
    arguments = ["--folder", folder, "--language", language]
    environment = C_LOCALE | {"PATH": str(home)}
    with (
        running.command(*arguments, home=home, environment=environment) as server,
        running.page(browser, server.url) as page,
    ):
        lab.wait_for_kernel(page)
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00_start_here.ipynb"
        first_menu = page.locator(".lm-MenuBar-itemLabel").first.text_content()
        assert first_menu == FILE_MENU.get(language, first_menu)
        lab.command(page, "docmanager:open", path="作业 1.ipynb")
        lab.wait_for_kernel(page)
        lab.run_all(page)
        assert (folder / "答案.txt").read_text(encoding="utf-8") == sys.prefix
        assert page.locator(".Toastify__toast").all_text_contents() == []
        assert not any("/api/news" in url or "/api/update" in url for url in page.requested)
        assert running.foreign_requests(page, server) == []
        settings = page.evaluate("JSON.parse(window['jupyter-config-data'].text)")
        assert settings["extensionManager"]["can_install"] is False
    assert {p.name for p in folder.glob("0*.ipynb")} == {
        p.name for p in course.shipped(language).glob("0*.ipynb")
    }
    assert not list((home / "config").rglob("*.jupyterlab-*"))


def test_run_all_gets_past_the_cells_that_an_upgrade_carried(browser, home, tmp_path):
    path = tmp_path / "mine/20_trial.ipynb"
    path.parent.mkdir()
    lab.write_notebook(path, "import pathlib", "def twice(x): return 2 * x", "word = 'old'")
    old = json.loads(carry.stamped(path.read_bytes()))
    old["cells"][2]["source"] = "word = 'mine'"
    old["cells"].insert(2, old["cells"][2] | {"id": "added", "source": "twice(1)"})
    ending = ["word = 'new'", "pathlib.Path('end.txt').write_text(word)"]
    lab.write_notebook(path, "import pathlib", "def twice(x, y): return 2 * x", *ending)
    new = json.loads(path.read_bytes())
    for cell, earlier in zip(new["cells"][1:3], old["cells"][1::2], strict=True):
        cell["id"] = earlier["id"]
    path.write_bytes(carry.into(json.dumps(old).encode(), json.dumps(new).encode(), "> Carried"))
    with (
        running.command("--folder", path.parent, home=home) as server,
        running.page(browser, server.url) as page,
    ):
        lab.wait_for_kernel(page)
        lab.command(page, "docmanager:open", path=path.name)
        lab.wait_for_kernel(page)
        lab.run_all(page)
        page.get_by_text("missing 1 required positional argument").wait_for()
        page.get_by_text("it would change word for later cells").wait_for()
        assert (path.parent / "end.txt").read_text(encoding="utf-8") == "new"


def test_jupyterlab_opens_on_what_an_upgrade_changed(browser, home, tmp_path):
    working_folder.update(tmp_path / "mine", "en")
    (tmp_path / "mine/01_sigmoid.ipynb").unlink()
    with (
        running.command("--folder", tmp_path / "mine", home=home) as server,
        running.page(browser, server.url) as page,
    ):
        news = page.locator(".jp-MarkdownViewer li")
        assert news.inner_text().startswith("01_sigmoid.ipynb was missing")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
def test_two_guarded_servers_run_side_by_side_and_stop_with_their_kernels(home, tmp_path):
    with (
        running.command(home=home, port=None) as first,
        running.command("--folder", tmp_path / "other", home=home, port=None) as second,
    ):
        assert (home / "LogitLessons/en/01_sigmoid.ipynb").is_file()
        assert first.address != second.address and first.token != second.token
        for server, stop in [(first, signal.SIGINT), (second, signal.SIGTERM)]:
            process = psutil.Process(server.process.pid)
            listening = [c for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
            assert [c.laddr.ip for c in listening] == ["127.0.0.1"]
            with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
                urllib.request.urlopen(f"{server.address}/api/contents")
            refusal.value.close()
            server.api("kernels", "POST")
            kernels = process.children(recursive=True)
            assert kernels
            server.process.send_signal(stop)
            assert server.process.wait(60) == 0
            assert psutil.wait_procs(kernels, timeout=5)[1] == []
            assert server.output().endswith("Stopped.\n")
