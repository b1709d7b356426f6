"""Real JupyterLab in Chromium, for the browser tests, the benchmark and screenshots."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
KERNEL_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && !document.querySelector("#jupyterlab-splash");
}"""
# After Run All, JupyterLab goes on scrolling to the last cell while outputs take their size.
SCROLL = """async (element, block) => {
    for (let steady = 0, tries = 0; steady < 3 && tries < 200; tries++) {
        element.scrollIntoView({block});
        const top = element.getBoundingClientRect().top;
        await new Promise((resolve) => setTimeout(resolve, 100));
        await new Promise(requestAnimationFrame);
        steady = element.getBoundingClientRect().top === top ? steady + 1 : 0;
    }
}"""


def chromium_path(preferred="chromium"):
    names = [os.environ.get("CHROMIUM", preferred), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def chromium(path=None):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path or chromium_path(), args=QUIET)
        yield browser
        browser.close()


def private_environment(home):
    """Jupyter and IPython keep their files under `home`, and never touch the real ones."""
    for plugin, values in SETTINGS.items():
        path = home / "config/lab/user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "IPYTHONDIR": str(home / "ipython"),
    }


@contextlib.contextmanager
def jupyterlab(folder):
    """Serve the folder on loopback, and yield a Lab."""
    port, token = free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
        command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
        command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        with (Path(home) / "log").open("wb") as log:
            environment = private_environment(Path(home))
            server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            lab = Lab(f"http://127.0.0.1:{port}", token)
            lab.wait_until_up()
            yield lab
        finally:
            server.terminate()
            server.wait(60)


class Lab:
    def __init__(self, address, token):
        self.address, self.token = address, token

    def api(self, path, method="GET"):
        url = f"{self.address}/api/{path}?token={self.token}"
        with urllib.request.urlopen(urllib.request.Request(url, method=method)) as response:
            return json.loads(response.read() or "null")

    def wait_until_up(self):
        for _attempt in range(600):
            with contextlib.suppress(OSError):
                return self.api("status")
            time.sleep(0.2)
        raise TimeoutError("JupyterLab did not start")

    @contextlib.contextmanager
    def open(self, browser, notebook, density=1, size=(1366, 768), touch=False, app=None):
        """A page with the notebook open and its kernel ready. `page.errors` collects JS errors.

        `app="notebooks"` opens it in Notebook 7.
        """
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=density,
            has_touch=touch,
        )
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        app = app or f"lab/workspaces/{secrets.token_hex(4)}/tree"
        try:
            page.goto(f"{self.address}/{app}/{notebook}?token={self.token}")
            wait_for_kernel(page)
            if app == "notebooks":
                page.errors.clear()  # Notebook 7.7 throws one as it starts, on any notebook
            yield page
        finally:
            context.close()
            self.close_sessions()

    def close_sessions(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


def write_notebook(path, *sources):
    from helpers.notes.tools.build.notes import METADATA

    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)


def wait_for_kernel(page):
    page.wait_for_function(KERNEL_READY)


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page):
    """Run All, and wait for every live figure's first frame. Returns the figures."""
    command(page, "notebook:run-all-cells")
    return live_figures(page)


def live_figures(page):
    expected = page.evaluate(
        """() => [...jupyterapp.shell.currentWidget.model.cells]
            .flatMap((cell) => cell.outputs?.toJSON() ?? [])
            .filter((output) => output.data?.["application/vnd.jupyter.widget-view+json"]).length"""
    )
    page.wait_for_function(
        """(n) => document.querySelectorAll(".logit-figure canvas[data-frame]").length >= n""",
        arg=expected,
    )
    page.evaluate("async () => await jupyterapp.shell.currentWidget.content.scrollToItem(0)")
    # Playwright's CSS search walks all of a lesson's 60,000 nodes at every use. An id needs none.
    ids = page.evaluate(
        """() => [...document.querySelectorAll(".logit-figure")]
            .map((figure, index) => (figure.id = `figure-${index}`))"""
    )
    return [page.locator(f"xpath=id('{name}')") for name in ids]


def show(page, code):
    """Run this code in the first cell, and return its live figure once that is at rest."""
    page.evaluate(
        "(code) => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(code)",
        code,
    )
    (figure,) = run_all(page)
    bring_into_view(figure)
    return figure


def expire_anywidgets_limit(page):
    """From now on, every widget's code loads too late for anywidget."""
    page.evaluate(
        """() => {
            window.usualTimeout ??= AbortSignal.timeout;
            AbortSignal.timeout = () => ({addEventListener: (_type, abort) => abort()});
        }"""
    )


def bring_into_view(figure):
    """Scroll to the figure, and wait until it is at rest."""
    scroll_to(figure)
    wait_until_sharp(figure)


def scroll_to(element, block="center"):
    element.evaluate(SCROLL, block)


def wait_until_sharp(figure):
    figure.locator("canvas[data-sharp=true]").wait_for()


def picture(figure):
    return figure.locator(".logit-stage canvas").evaluate("(canvas) => canvas.toDataURL()")


@contextlib.contextmanager
def answered(figure):
    """After the input made inside, wait for its frame and for the sharp one that follows."""
    canvas = figure.locator(".logit-stage canvas")
    before = int(canvas.get_attribute("data-frame"))
    yield
    figure.page.wait_for_function(
        "([c, n]) => c.dataset.frame > n && c.dataset.sharp === 'true'",
        arg=[canvas.element_handle(), before + 1],
    )


def value(figure, name):
    """One number of the read-out."""
    return figure.locator(".logit-numbers div", has_text=name).locator("b")


def place(figure, x, y):
    """Where on the page a place is, given in fractions of the picture from its lower left."""
    box = figure.locator(".logit-stage").bounding_box()
    return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]


def handles(figure):
    """For each kind of handle, where its handles are on the page."""
    stage = figure.locator(".logit-stage")
    box = stage.bounding_box()
    return [
        [(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]) for x, y in group]
        for group in stage.evaluate("(element) => element.logitHandles ?? []")
    ]


def drag(page, start, by, steps=4):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=steps)
    page.mouse.up()
