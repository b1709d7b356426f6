"""The command `logit-lessons`. Jupyter is imported only to serve or build, so `copy` is quick."""

import argparse
import io
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from helpers.delivery import course
from helpers.delivery.course import CourseError
from helpers.messages import SOURCE_LANGUAGE, _, current_language, languages, set_language


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _prepare_for_any_text()
    try:
        options = _parse(arguments)
        options.run(options)
    except (CourseError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _prepare_for_any_text() -> None:
    # In the C locale neither Jupyter nor a kernel could open a file with a Chinese name.
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    if sys.flags.utf8_mode:
        os.environ["PYTHONUTF8"] = "1"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)


def _study(options: argparse.Namespace) -> None:
    folder = options.folder or Path.home() / "LogitLessons" / current_language()
    _bring_up_to_date(folder, options.origin)
    _refuse_shadow(folder)
    from helpers.delivery import serving

    serving.open_lab(folder, options.port, options.browser)


def _copy(options: argparse.Namespace) -> None:
    _bring_up_to_date(options.target, options.origin)
    if warning := course.shadow_warning(options.target):
        print(warning, file=sys.stderr)  # no failure, which would keep a student out of a hub


def _present(options: argparse.Namespace) -> None:
    from helpers.delivery.projector import server

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if options.folder:
            folder = course.edition(options.folder, current_language())
            _refuse_shadow(folder)
        else:  # a copy, so that no cell can write into the installed package
            folder = Path(scratch)
            list(course.copy(folder, current_language()))
        server.present(folder, options.number, options.port, options.browser)


def _bring_up_to_date(folder: Path, origin: Path | None) -> None:
    for message in course.copy(folder, current_language(), origin):
        print(message)
    print(_("Your lessons are in {folder}").format(folder=folder.resolve()))


def _refuse_shadow(folder: Path) -> None:
    if warning := course.shadow_warning(folder):
        raise CourseError(warning)


def _build(options: argparse.Namespace) -> None:
    root = next(filter(_is_checkout, [Path.cwd(), *Path.cwd().parents]), None)
    if root is None:
        raise CourseError(_("Run this in a checkout of the course: the folder that holds notes/."))
    if find_spec("jupytext") is None:
        raise CourseError(
            _('Building needs jupytext. In the checkout, run: python -m pip install -e ".[build]"')
        )
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    from helpers.delivery import build

    names = [note.relative_to(root / "notes").as_posix() for note in build.notes(root)]
    for prefix in options.prefixes:
        if not any(name.startswith(prefix) for name in names):
            raise CourseError(_("No note's name starts with {prefix}.").format(prefix=prefix))
    stale = (n for n in names if not build.is_fresh(root, root / "notes" / n))
    chosen = [n for n in names if n.startswith(tuple(options.prefixes))] or list(stale)
    for name in chosen:
        try:
            path = build.build(root, root / "notes" / name)
        except (CellExecutionError, DeadKernelError) as error:
            raise CourseError(
                _("A cell of {note} failed, so its notebook was left as it was.").format(note=name)
                + "\n"
                + re.sub(r"\x1b\[[\d;]*m", "", str(error)).rstrip()
            ) from error
        print(_("Built {path}").format(path=path.relative_to(root).as_posix()))
    if not chosen:
        print(_("Every notebook is up to date."))


def _is_checkout(folder: Path) -> bool:
    return any(folder.glob("notes/[0-9][0-9]_*.md"))


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on ~nobody)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(_("A port is a whole number from 0 to 65535."))
    return int(text)


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    # The language comes first, so that help and complaints are in it too.
    early = argparse.ArgumentParser(prog="logit-lessons", add_help=False)
    early.add_argument("--language", choices=languages(), default=SOURCE_LANGUAGE)
    set_language(early.parse_known_args(arguments)[0].language)
    # An option may stand before or after its command, so the parsers have no defaults of their own.
    defaults = argparse.Namespace(folder=None, origin=None, port=None, browser=True)
    return _parser().parse_args(arguments, defaults)


def _parser() -> argparse.ArgumentParser:
    language, origin, server = (
        argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
        for _group in range(3)
    )
    language.add_argument("--language", choices=languages(), help=_("the language of the course"))
    origin.add_argument(
        "--from",
        dest="origin",
        type=_folder,
        metavar="DIR",
        help=_("take the lessons from an instructor's folder, now and from now on"),
    )
    server.add_argument("--port", type=_port, help=_("the port to serve on (default: a free one)"))
    server.add_argument(
        "--no-browser", dest="browser", action="store_false", help=_("only print the address")
    )

    parser = argparse.ArgumentParser(
        prog="logit-lessons",
        description=_("Copy the lessons to your working folder, and open JupyterLab there."),
        parents=[language, origin, server],
    )
    parser.add_argument(
        "--folder",
        type=_folder,
        metavar="DIR",
        help=_("the working folder (default: LogitLessons/<language> in your home folder)"),
    )
    parser.set_defaults(run=_study)
    commands = parser.add_subparsers(title=_("other commands"))

    copy = commands.add_parser("copy", parents=[language, origin], help=_("only copy the lessons"))
    copy.add_argument("target", type=_folder, metavar="DIR", help=_("the folder to copy them to"))
    copy.set_defaults(run=_copy)

    present = commands.add_parser(
        "present", parents=[language, server], help=_("show a lesson on a projector")
    )
    present.add_argument(
        "number", nargs="?", type=int, metavar="N", help=_("the lesson (default: a menu)")
    )
    present.add_argument(
        "--folder",
        type=_folder,
        metavar="DIR",
        default=argparse.SUPPRESS,
        help=_("show the notebooks in this folder, in place of the course's own"),
    )
    present.set_defaults(run=_present)

    build = commands.add_parser(
        "build", parents=[language], help=_("make lessons/ from notes/, in a checkout")
    )
    build.add_argument(
        "prefixes",
        nargs="*",
        metavar="PREFIX",
        help=_("such as 04 or zh/ (default: every note that has changed)"),
    )
    build.set_defaults(run=_build)
    return parser
