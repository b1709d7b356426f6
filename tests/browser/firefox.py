"""The system's own Firefox, through WebDriver BiDi. Playwright needs a build of its own."""

import contextlib
import itertools
import json
import shutil
import subprocess
import time

import websocket

from tests.browser import lab

PATIENCE = 120  # seconds
KEYS = {"End": "\ue010", "Home": "\ue011"}


def path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextlib.contextmanager
def page(url, profile):
    port = lab.free_port()
    command = [path(), "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        with contextlib.closing(_connect(port)) as socket:
            yield Page(socket, url)
    finally:
        process.terminate()
        process.wait(60)


def _connect(port):
    address = f"ws://127.0.0.1:{port}/session"
    for _attempt in range(5 * PATIENCE):
        with contextlib.suppress(OSError, websocket.WebSocketBadStatusException):
            return websocket.create_connection(address, PATIENCE, suppress_origin=True)
        time.sleep(0.2)
    raise TimeoutError("Firefox did not start")


class Page:
    def __init__(self, socket, url):
        self._socket, self._ids = socket, itertools.count(1)
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 768}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        result = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert result["type"] == "success", result
        return json.loads(result["result"]["value"])

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.1)

    def press(self, key):
        self._act("key", [{"type": kind, "value": KEYS[key]} for kind in ("keyDown", "keyUp")])

    def drag(self, start, by):
        def to(share):
            x, y = (round(place + share * step) for place, step in zip(start, by, strict=True))
            return {"type": "pointerMove", "x": x, "y": y}

        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [to(0), down, to(0.5), to(1), up])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._tab, actions=[source])
