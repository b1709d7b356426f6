"""The built site on a plain static host, for its browser tests and its benchmark."""

import contextlib
import functools
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from tests.browser import lab

PYODIDE_VARIABLE = "LOGIT_LESSONS_PYODIDE"
# The kernel's worker and the service worker are out of Playwright's reach, so this holds for them.
NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


class Handler(SimpleHTTPRequestHandler):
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
    """`python -m http.server` on loopback. `sent` lists each body's path and size."""

    request_queue_size = 128
    held = ""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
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
def host(folder):
    with Host(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def profile(browser_type, folder, size=(1366, 768), **options):
    """A browser that keeps its storage and cache in the folder, as a student's does."""
    with browser_type.launch_persistent_context(
        folder,
        executable_path=lab.chromium_path(),
        args=[*lab.QUIET, NO_OTHER_HOSTS],
        viewport={"width": size[0], "height": size[1]},
        **options,
    ) as context:
        context.set_default_timeout(180_000)
        context.errors, context.requested = [], []
        context.on("weberror", lambda event: context.errors.append(str(event.error)))
        context.on("request", lambda request: context.requested.append(request.url))
        yield context


def open_notebook(context, site, name):
    """A page with the notebook's text. Python may still be loading."""
    page = context.new_page()
    page.goto(f"{site}/app/notebooks/index.html?path={quote(name)}")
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
