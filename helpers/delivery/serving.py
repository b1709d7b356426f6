"""A Jupyter server for one person, in this process, and JupyterLab on it."""

import asyncio
import contextlib
import json
import secrets
import signal
import socket
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from tornado.platform.asyncio import BaseAsyncIOLoop

from helpers.delivery.course import CourseError
from helpers.delivery.lab_tuning import tune
from helpers.delivery.language_packs import locale_of
from helpers.delivery.record import write
from helpers.messages import SOURCE_LANGUAGE, _, current_language

LOOPBACK = "127.0.0.1"
START_PAGE = "00_start_here.ipynb"

# Importing Voila turns on warnings that are meant for Jupyter's developers.
with contextlib.suppress(Exception):  # only the projector needs Voila to work
    import voila  # noqa: F401
warnings.filterwarnings("ignore", category=DeprecationWarning, module="traitlets")


def server_arguments(folder: Path, page: str, port: int | None, open_browser: bool) -> list[str]:
    """Settings as a command line, because that outranks the user's own Jupyter configuration."""
    settings: dict[str, Any] = {
        "ip": LOOPBACK,
        "base_url": "/",
        "root_dir": folder.resolve(),
        "default_url": quote(page),
        "open_browser": open_browser,
        "use_redirect_file": False,  # a sandboxed browser may not read that file
        "allow_root": True,
        "allow_remote_access": False,
        "log_level": "ERROR",
        "kernel_spec_manager_class": "jupyter_client.kernelspec.KernelSpecManager",
    }
    if port is not None:
        _check_port(port)
        settings |= {"port": port, "port_retries": 0}
    return [
        *as_arguments("ServerApp", settings),
        f"--IdentityProvider.token={secrets.token_hex(24)}",
        "--MappingKernelManager.transport_encryption=auto",  # or each kernel prints a warning
    ]


def as_arguments(section: str, settings: dict[str, Any]) -> Iterable[str]:
    return (f"--{section}.{name}={value}" for name, value in settings.items())


def _check_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        text = _("Port {port} is in use or not allowed. Choose another, or leave out --port.")
        raise CourseError(text.format(port=port)) from error


def run(server: ServerApp) -> None:
    """Serve until Ctrl-C or SIGTERM, then shut every kernel down."""

    def announce() -> None:
        print(_("Open this address in a browser:"))
        origin, token = server.connection_url.rstrip("/"), server.identity_provider.token
        print(f"\n    {origin}{server.default_url}?token={token}\n")
        print(_("Leave this window open while you work. Press Ctrl-C here to stop."))

    def stop(_number: int, _frame: Any) -> None:
        server.log.setLevel("CRITICAL")  # pages that are cut off would log tracebacks
        loop.call_soon_threadsafe(server.stop)

    assert server.kernel_spec_manager is not None
    # With no folders to search, "python3" is the Python that runs this command.
    server.kernel_spec_manager.kernel_dirs = []
    loop = cast(BaseAsyncIOLoop, server.io_loop).asyncio_loop
    loop.call_soon(announce)
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    server.start()
    # A page that is still loading holds a worker thread, which would keep Python from exiting.
    if unfinished := asyncio.all_tasks(loop):
        for task in unfinished:
            task.cancel()
        loop.run_until_complete(asyncio.wait(unfinished, timeout=5))
    print(_("Stopped."))


def open_lab(folder: Path, port: int | None, open_browser: bool, first: str) -> None:
    from jupyterlab.labapp import LabApp

    page = f"/lab/tree/{first}" if (folder / first).is_file() else "/lab"
    arguments = server_arguments(folder, page, port, open_browser)
    # Each working folder has its own menus' language and open tabs, apart from the user's own.
    private = folder.resolve() / ".jupyterlab"
    with contextlib.suppress(OSError):  # a full disk should not keep a student from the lessons
        _write_lab_settings(private / "settings")
    settings = {
        "default_url": page,
        "open_browser": open_browser,
        "user_settings_dir": private / "settings",
        "workspaces_dir": private / "workspaces",
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
        "expose_app_in_browser": True,  # for the script that `tune` adds
    }
    server = LabApp.initialize_server([*arguments, *as_arguments("LabApp", settings)])
    tune(server)
    run(server)


def _write_lab_settings(folder: Path) -> None:
    locale = locale_of(current_language()) or SOURCE_LANGUAGE
    settings = {
        "translation-extension/plugin": {"locale": locale},
        "docmanager-extension/plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }
    for plugin, values in settings.items():
        path = folder / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        write(path, json.dumps(values).encode())
