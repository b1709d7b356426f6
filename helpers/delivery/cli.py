"""The command `logit-lessons`. Jupyter is imported only to serve or build, so `copy` is quick."""

import argparse
import inspect
import io
import os
import pkgutil
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from helpers.delivery import course, record, working_folder
from helpers.delivery.course import CourseError
from helpers.messages import SOURCE_LANGUAGE, _, current_language, languages, set_language


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _prepare_for_any_text()
    try:
        options = vars(_parse(arguments))
        # A command is the name of a function, whose arguments are called as its options are.
        run = pkgutil.resolve_name(f"helpers.delivery.{options['run']}")
        values = [options[name] for name in inspect.signature(run).parameters]
        for line in run(*values) or []:
            print(line)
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


def study(
    folder: Path | None, origin: Path | None, edition: bool, port: int | None, browser: bool
) -> None:
    if edition and not folder:
        raise CourseError(_("--edition needs --folder, to say which folder is your edition."))
    folder = folder or Path.home() / "LogitLessons" / current_language()
    _bring_up_to_date(folder, origin, edition)
    course.refuse_shadow(folder)
    from helpers.delivery import serving

    page = course.NEWS if working_folder.take_news(folder) else serving.START_PAGE
    serving.open_lab(folder, port, browser, page)


def copy(folder: Path, origin: Path | None, edition: bool) -> None:
    _bring_up_to_date(folder, origin, edition)
    try:
        course.refuse_shadow(folder)
    except CourseError as warning:  # no failure, which would keep a student out of a hub
        print(warning, file=sys.stderr)


def _bring_up_to_date(folder: Path, origin: Path | None, edition: bool) -> None:
    messages = working_folder.update(folder, current_language(), origin, edition)
    print(*messages, _("Your lessons are in {folder}").format(folder=folder.resolve()), sep="\n")


def build(prefixes: list[str], same_meaning: bool) -> Iterable[str]:
    folders = [Path.cwd(), *Path.cwd().parents]
    root = next((it for it in folders if any(it.glob("notes/lesson[0-9][0-9]/*.md"))), None)
    if root is None:
        raise CourseError(_("Run this in a checkout of the course: the folder that holds notes/."))
    if not (find_spec("jupytext") and find_spec("helpers.notes.tools")):  # a wheel has no tools
        text = _("Building needs the authors' tools. In the checkout, run: {command}")
        raise CourseError(text.format(command=f'{course.INSTALL} -e ".[build]"'))
    from helpers.notes.tools.build import command

    return command.build(root, prefixes, same_meaning)


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on ~nobody)


def _between(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            message = _("Give a whole number from {least} to {most}.")
            raise argparse.ArgumentTypeError(message.format(least=least, most=most))
        return int(text)

    return whole_number


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    # The language comes first, so that help and complaints are in it too.
    early = argparse.ArgumentParser(prog="logit-lessons", add_help=False)
    early.add_argument("--language", choices=languages(), default=SOURCE_LANGUAGE)
    set_language(early.parse_known_args(arguments)[0].language)
    # An option may stand before or after its command, so the parsers have no defaults of their own.
    defaults = argparse.Namespace(folder=None, origin=None, edition=False, port=None, browser=True)
    options = _parser().parse_args(arguments, defaults)
    if options.folder and "language" not in options:
        set_language(record.language_of(options.folder))
    return options


def _parser() -> argparse.ArgumentParser:
    description = _("Copy the lessons to your working folder, and open JupyterLab there.")
    parser = argparse.ArgumentParser(
        prog="logit-lessons", description=description, argument_default=argparse.SUPPRESS
    )
    commands = parser.add_subparsers(title=_("other commands"))

    def command(name: str, run: str, text: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=text, argument_default=argparse.SUPPRESS)
        subparser.set_defaults(run=run)
        _add_language(subparser)
        return subparser

    parser.set_defaults(run="cli:study")
    _add_language(parser)
    text = _("the working folder (default: LogitLessons/<language> in your home folder)")
    parser.add_argument("--folder", type=_folder, metavar="DIR", help=text)
    _add_copy_options(parser)
    _add_server_options(parser)

    copy = command("copy", "cli:copy", _("only copy the lessons"))
    copy.add_argument("folder", type=_folder, metavar="DIR", help=_("the folder to copy them to"))
    _add_copy_options(copy)

    present = command("present", "projector.server:present", _("show a lesson on a projector"))
    text = _("the lesson (default: a menu)")
    present.add_argument("number", nargs="?", type=int, default=None, metavar="N", help=text)
    text = _("show the notebooks in this folder, in place of the course's own")
    present.add_argument("--folder", type=_folder, metavar="DIR", help=text)
    _add_server_options(present)

    text = _("check handed-in notebooks, by running their code")
    mark = command("mark", "marking.batch:mark", text)
    text = _("the folder or zip file of hand-ins")
    mark.add_argument("handed_in", type=_folder, metavar="FOLDER_OR_ZIP", help=text)
    mark.add_argument("--out", type=_folder, required=True, help=_("the folder for the results"))
    _add_origin(mark, _("your edition, for its exercises and tables"))
    text = _("the time limit for one statement (default: 15)")
    mark.add_argument("--seconds", type=_between(1, 3600), default=15, help=text)

    text = _("write the course as a website that needs no install")
    site = command("site", "site.folder:write", text)
    site.add_argument("target", type=_folder, metavar="DIR", help=_("the folder for the website"))
    _add_origin(site, _("publish an instructor's folder or zip file"))
    text = _("a Pyodide distribution to put in the site, in place of its CDN")
    site.add_argument("--pyodide", type=_folder, default=None, metavar="PATH", help=text)

    pdf = command(
        "pdf", "book.pdf:write", _("write the course, each lesson and its slides as PDFs")
    )
    pdf.add_argument("out", type=_folder, metavar="OUT", help=_("the folder for the results"))
    _add_origin(pdf, _("publish an instructor's folder or zip file"))

    quiz = command("quiz", "quiz.command:write", _("write a quiz for paper, Canvas and Moodle"))
    quiz.add_argument("out", type=_folder, metavar="OUT", help=_("the folder for the results"))
    text = _("the lessons to ask about (default: all)")
    quiz.add_argument("--lessons", type=int, nargs="+", default=[], metavar="N", help=text)
    text = _("how many questions (default: 10)")
    quiz.add_argument("--count", type=_between(1, 100), default=10, metavar="N", help=text)
    text = _("how many versions of the paper (default: 2)")
    quiz.add_argument("--versions", type=_between(1, 99), default=2, metavar="N", help=text)
    text = _("the seed on an earlier key, to get that quiz again (default: a random one)")
    quiz.add_argument("--seed", type=_between(0, 10**18), default=None, metavar="N", help=text)
    text = _("a file with kinds of question of your own")
    quiz.add_argument(
        "--questions", dest="own", type=_folder, default=None, metavar="FILE.py", help=text
    )

    build = command("build", "cli:build", _("make lessons/ from notes/, in a checkout"))
    text = _("such as 04 or zh/ (default: every notebook that a change affects)")
    build.add_argument("prefixes", nargs="*", default=[], metavar="PREFIX", help=text)
    text = _("the changes to the English text need no new translation")
    build.add_argument("--same-meaning", action="store_true", default=False, help=text)
    return parser


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=languages(), help=_("the language of the course"))


def _add_origin(parser: argparse.ArgumentParser, text: str) -> None:
    parser.add_argument("--from", dest="origin", type=_folder, metavar="FOLDER", help=text)


def _add_copy_options(parser: argparse.ArgumentParser) -> None:
    text = _("take the lessons from an instructor's folder or zip file, now and from now on")
    _add_origin(parser, text)
    text = _("mark the folder as an instructor's edition, which stays as you leave it")
    parser.add_argument("--edition", action="store_true", help=text)


def _add_server_options(parser: argparse.ArgumentParser) -> None:
    text = _("the port to serve on (default: a free one)")
    parser.add_argument("--port", type=_between(0, 65535), help=text)
    text = _("only print the address")
    parser.add_argument("--no-browser", dest="browser", action="store_false", help=text)
