"""The projector's server: a menu, and Voila's renderer with our own page."""

import os
import re
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import AuthenticatedFileHandler, JupyterHandler
from jupyter_server.serverapp import ServerApp
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tornado.web import StaticFileHandler, authenticated
from traitlets.config import Config

from helpers.delivery import converters, course, serving, working_folder
from helpers.delivery.course import CourseError
from helpers.delivery.projector import steps
from helpers.media_types import WIDGET_VIEW
from helpers.messages import _, current_language


def _without_voila(error: Exception) -> CourseError:
    message = _("The projector needs Voila, which does not load: {error}")
    return CourseError(message.format(error=repr(error)))


try:
    from voila.configuration import VoilaConfiguration
    from voila.paths import collect_template_paths
    from voila.tornado.handler import TornadoVoilaHandler
except Exception as error:
    raise _without_voila(error) from error

HERE = Path(__file__).parent
CELL_SECONDS = 30
# A page that closes shuts its kernel down; this catches those of a browser that crashed. Idle time
# runs from a kernel's last activity and through a laptop's sleep, so the limit is a whole day.
ABANDONED_KERNELS = {"cull_idle_timeout": 24 * 3600, "cull_busy": True}
SUMMARY = re.compile(r"<summary>.*?</summary>", re.DOTALL)
FORMULA = re.compile(r"\$[^$]+\$")
FORMULA_IN_ROW = re.compile(r"\$(?! \|)[^$]+(?<!\| )\$(?!\d)")  # and not two cells with prices
TABLE_ROW = re.compile(r"^ *\|.*", re.MULTILINE)


def present(folder: Path | None, number: int | None, port: int | None, browser: bool) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if not folder:  # a copy, so that no cell can write into the installed package
            folder = Path(scratch)
            working_folder.update(folder, current_language())
        folder = course.edition(folder, current_language())
        course.refuse_shadow(folder)
        _serve(folder, number, port, browser)


def _serve(folder: Path, number: int | None, port: int | None, open_browser: bool) -> None:
    page = "/present/" + ("" if number is None else steps.numbered(folder, number).file)
    arguments = serving.server_arguments(folder, page, port, open_browser)
    arguments += serving.as_arguments("MappingKernelManager", ABANDONED_KERNELS)
    # If a kernel that a cell has killed came back at once, Voila would wait for that cell's answer.
    arguments += serving.as_arguments("KernelManager", {"autorestart": False})
    os.environ["LOGIT_LESSONS_PROJECTED"] = str(folder)  # for the kernels' figures
    server = ServerApp.instance(jpserver_extensions={"voila.server_extension": True})
    server.initialize(arguments, find_extensions=False)
    routes = [
        ("/present/?", Menu),
        ("/present/([^/]+[.]ipynb)", Slides),
        ("/present/(.+)", AuthenticatedFileHandler, {"path": str(folder)}),  # pictures
        ("/projector/(.*)", StaticFileHandler, {"path": HERE / "static"}),
    ]
    server.web_app.add_handlers(".*$", routes)
    serving.run(server)


class Menu(JupyterHandler):
    @authenticated
    def get(self) -> None:
        _show_menu(self)


class Slides(TornadoVoilaHandler):
    def initialize(self) -> None:
        # A cell that fails or hangs costs its own step, and the others still run.
        executor = {"allow_errors": True, "timeout": CELL_SECONDS, "interrupt_on_timeout": True}
        config = Config(VoilaExecutor=executor)
        voila = VoilaConfiguration(
            config=config,
            prelaunch_hook=lambda _handler, notebook, cwd: steps.choose_cells(notebook),
            attempt_fix_notebook=False,
            allow_template_override="NO",
            allow_theme_override="NO",
            show_tracebacks=True,  # the page takes an error's last line from it
        )
        paths = [str(HERE / "templates"), *collect_template_paths(["voila", "nbconvert"], "lab")]
        super().initialize(config=config, template_paths=paths, voila_configuration=voila)

    @authenticated
    async def get(self, path: str) -> None:
        lessons = steps.lessons(Path(self.contents_manager.root_dir))
        lesson = next((lesson for lesson in lessons if lesson.file == path), None)
        if lesson is None or lesson.problem:
            self.set_status(404)
            missing = _("There is no notebook {name}.").format(name=path)
            return _show_menu(self, lesson.problem if lesson else missing)
        ready = [other for other in lessons if not other.problem]
        place = ready.index(lesson)
        self.traitlet_config.VoilaConfiguration.resources = {
            "lesson": lesson,
            "previous": place > 0 and ready[place - 1],
            "next": place + 1 < len(ready) and ready[place + 1],
            "attempt": _attempt,
            "markdown": _markdown,
            "widget_view": WIDGET_VIEW,
            "translate": _,
            "language": current_language(),
            "xsrf": self.xsrf_token.decode(),  # the page needs it to stop its kernel
        }
        await super().get(path)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else status_code
        _show_menu(self, _("This lesson could not be prepared.") + f" {error}")


async def _attempt(fallback: Callable[..., Awaitable[str]], caller: Callable[..., Any]) -> str:
    """Render a block of the page, or else `fallback`. After an error Voila would wait for ever."""
    try:
        return await caller()
    except Exception as error:
        return await fallback(type(error).__name__, str(error))


def _markdown(text: str) -> str:
    """The < of $a<b$ would open a tag in a <summary>, and the | of $P(y|x)$ end a table's cell."""

    def protect_summary(summary: re.Match[str]) -> str:
        return FORMULA.sub(lambda formula: formula[0].replace("<", "&lt;"), summary[0])

    def without_bars(formula: re.Match[str]) -> str:
        return formula[0].replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")

    text = SUMMARY.sub(protect_summary, text)
    text = TABLE_ROW.sub(lambda row: FORMULA_IN_ROW.sub(without_bars, row[0]), text)
    return markdown2html_mistune(text)


def _show_menu(handler: JupyterHandler, notice: str = "") -> None:
    lessons = steps.lessons(Path(handler.contents_manager.root_dir))
    ready = [lesson for lesson in lessons if not lesson.problem]
    problems = [it.problem for it in lessons if it.is_damaged and it.problem != notice]
    if not ready:
        problems.append(_('To present a notebook, give some of its cells the tag "slide".'))
    values = {"lessons": ready, "notices": filter(None, [notice, *problems])}
    handler.finish(converters.render("projector/templates/menu.html.j2", **values))
