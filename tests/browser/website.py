"""The built site on a plain static host, for its browser tests and its benchmark."""

import contextlib
import json
import os
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

from helpers.delivery.site import folder, packages
from tests.browser import lab

PYODIDE_VARIABLE = "LOGIT_LESSONS_PYODIDE"
RELEASED_STORAGE = Path(__file__).with_name("site_storage_7a7fabc.json")
# The kernel's worker and the service worker are out of Playwright's reach, so this holds for them.
NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def real_pyodide():
    if not (path := os.environ.get(PYODIDE_VARIABLE)):
        pytest.skip(f"set {PYODIDE_VARIABLE} to a folder with a Pyodide distribution")
    return packages.find_distribution(Path(path))


def write_pyodide(path, python=PYODIDE_PYTHON_VERSION, without=()):
    """A distribution's layout, whose Python never finishes loading."""
    names = ["contourpy", "ipython", "jedi", "matplotlib", "micropip", "numpy", "pillow"]
    names += ["typing-extensions", "pandas", "python-calamine", "scikit-learn", "scipy"]
    entries = {name: {"file_name": f"{name}.whl", "depends": []} for name in names}
    path.mkdir(parents=True)
    for name in set(names) - set(without):
        (path / f"{name}.whl").touch()
    script = "export const loadPyodide = () => new Promise(() => {});"
    (path / "pyodide.mjs").write_text(script, encoding="utf-8")
    lock = {"info": {"python": f"{python}.0"}, "packages": entries}
    (path / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return path


def publish(target, origin, pyodide):
    list(folder.write(target, origin, pyodide))
    return target


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, server):
        super().__init__(request, address, server, directory=server.folder)

    def translate_path(self, path):
        is_missing = self.server.missing and path.endswith(self.server.missing)
        return super().translate_path("/missing" if is_missing else path)

    def copyfile(self, source, destination):
        while self.server.held and self.path.endswith(self.server.held):
            time.sleep(0.05)
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        with contextlib.suppress(ConnectionError):
            destination.write(content)

    def log_message(self, *_arguments):
        pass


class Host(ThreadingHTTPServer):
    """A host that sends no cache headers. `sent` lists each body's path and size."""

    request_queue_size = 128
    held = missing = ""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = root
        self.address, self.sent = f"http://127.0.0.1:{self.server_port}", []

    @contextlib.contextmanager
    def holding(self, name):
        """This file does not arrive until the block ends."""
        self.held = name
        try:
            yield
        finally:
            self.held = ""

    @contextlib.contextmanager
    def failing(self, name):
        self.missing = name
        try:
            yield
        finally:
            self.missing = ""


@contextlib.contextmanager
def host(root):
    with Host(root) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def profile(browser_type, home, size=(1366, 768), program="chromium"):
    """A browser that keeps its storage and cache in `home`, as a student's does."""
    with browser_type.launch_persistent_context(
        home,
        executable_path=lab.chromium_path(program),
        args=[*lab.QUIET, NO_OTHER_HOSTS],
        viewport={"width": size[0], "height": size[1]},
    ) as context:
        context.set_default_timeout(180_000)
        context.errors, context.requested = [], []
        context.on("weberror", lambda event: context.errors.append(str(event.error)))
        context.on("request", lambda request: context.requested.append(request.url))
        yield context


@contextlib.contextmanager
def returning_student(browser, server):
    """A browser with the storage that release 7a7fabc wrote."""
    storage = json.loads(RELEASED_STORAGE.read_text("utf-8").replace("ORIGIN", server.address))
    with browser.new_context(storage_state={"cookies": [], "origins": [storage]}) as context:
        context.set_default_timeout(180_000)
        yield context


def address(site, name):
    return f"{site}/app/notebooks/index.html?path={quote(name)}"


def open_notebook(context, site, name):
    """A page with the notebook's text. Python may still be loading."""
    page = context.new_page()
    page.goto(address(site, name))
    wait_for_text(page)
    return page


def wait_for_text(page):
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")


def wait_for_python(page):
    bar = page.locator("#logit-bar:is([data-state=ready], [data-state=failed])")
    assert bar.get_attribute("data-state") == "ready"
    lab.wait_for_kernel(page)


def path(page):
    return page.evaluate("jupyterapp.shell.currentWidget.context.path")


def cells(page):
    return page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")


def sources(notebook_cells):
    return ["".join(cell["source"]) for cell in notebook_cells]


def open_files(context, site, folder_name=""):
    page = context.new_page()
    page.goto(f"{site}/app/tree/index.html?file-browser-path=/{folder_name}")
    page.locator(".jp-DirListing-item", has_text=".ipynb").first.wait_for()
    return page


def choose_file(page, button, path):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(path)


def downloaded(page, action):
    with page.expect_download() as download:
        action()
    return Path(download.value.path())


def type_answer(page, text):
    """Type at the end of the exercise in one of small_edition's lessons."""
    page.locator(".jp-CodeCell .cm-content", has_text="def answer").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def wait_for_bar(page, **states):
    selector = "".join(f"[data-{name}={state}]" for name, state in states.items())
    page.locator(f"#logit-bar{selector}").wait_for()


def stored(page, name):
    """The cells' text in the browser's copy of a notebook."""
    read = "(path) => jupyterapp.serviceManager.contents.get(path, {content: true, format: 'json'})"
    return sources(page.evaluate(read, name)["content"]["cells"])


def kept_copies(page, name):
    """The paths of the copies that were kept of a file, oldest first."""
    parent, _slash, file = name.rpartition("/")
    read = "(path) => jupyterapp.serviceManager.contents.get(path, {content: true})"
    listing = sorted(page.evaluate(read, parent)["content"], key=lambda entry: entry["created"])
    return [entry["path"] for entry in listing if entry["name"].startswith(f"{Path(file).stem} (")]


def select(page, index):
    page.evaluate("(i) => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", index)


def replace_cells(page, *sources):
    page.evaluate(
        """(sources) => {
            const { sharedModel } = jupyterapp.shell.currentWidget.model;
            const count = sharedModel.cells.length;
            const cell = (source) => ({ cell_type: "code", source, metadata: { trusted: true } });
            sharedModel.insertCells(0, sources.map(cell));
            sharedModel.deleteCellRange(sources.length, sources.length + count);
        }""",
        sources,
    )


def run(page, code):
    """Run code in the notebook's kernel, and return what it printed, or its error."""
    return page.evaluate(
        """async (code) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const request = kernel.requestExecute({ code });
            let text = "";
            request.onIOPub = ({ content }) => (text += content.text ?? content.evalue ?? "");
            await request.done;
            return text;
        }""",
        code,
    )
