"""The command's options and its plain messages. tests/browser/test_command.py starts servers."""

import json
import os
import runpy
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from helpers import messages
from helpers.delivery import cli, course, record, serving

NAME = "01_sigmoid.ipynb"
C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr(serving, "open_lab", lambda *arguments: calls.append(arguments))
    return calls


@pytest.fixture
def complaint(capsys):
    def run(*arguments):
        assert cli.main([str(argument) for argument in arguments]) == 1
        return capsys.readouterr().err

    return run


def test_the_default_folder_is_in_the_home_folder(home, opened):
    assert cli.main([]) == 0
    assert opened == [(home / "LogitLessons/en", None, True, serving.START_PAGE)]
    assert (home / "LogitLessons/en" / NAME).is_file()


def test_options_reach_the_server(home, opened):
    assert cli.main(["--folder", "~/mine", "--port", "9000", "--no-browser"]) == 0
    assert opened == [(home / "mine", 9000, False, serving.START_PAGE)]


@pytest.mark.parametrize("order", ["copy mine --language fr", "--language fr copy mine"])
def test_a_further_language_speaks_through_its_catalogue(tmp_path, monkeypatch, capsys, order):
    monkeypatch.setattr(messages, "PACKAGE", tmp_path)
    entry = 'msgid "Your lessons are in {folder}"\nmsgstr "Voici {folder}"\n'
    (tmp_path / "fr.po").write_text(entry, encoding="utf-8")
    (tmp_path / "class/fr").mkdir(parents=True)
    (tmp_path / "class/fr/01_un.ipynb").write_bytes(b'{"cells": []}')
    assert cli.main(["--from", "class", *order.split()]) == 0
    assert capsys.readouterr().out.startswith("Voici ")
    assert (tmp_path / "mine/01_un.ipynb").is_file()


@pytest.mark.parametrize(
    "arguments",
    [
        "--language xx",
        "--port 70000",
        "--port -1",
        "copy",
        "cp",
        "mark .",
        "mark . --out o --seconds 0",
    ],
)
def test_bad_options_change_nothing(home, capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        cli.main(arguments.split())
    assert "error" in capsys.readouterr().err
    assert not home.exists()


@pytest.mark.parametrize("folder", ["taken", "taken/inside"])
def test_a_file_in_the_folders_place(complaint, folder):
    Path("taken").write_bytes(b"mine")
    assert "taken is a file, not a folder" in complaint("copy", folder)
    assert Path("taken").read_bytes() == b"mine"


def test_a_full_disk_stops_only_a_folder_without_lessons(complaint, capsys, monkeypatch, opened):
    def refuse(path, content):
        raise OSError(28, "No space left on device")

    cli.main(["copy", "mine"])
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert cli.main(["--folder", "mine"]) == 0
    assert "cannot be written to mine: No space left" in capsys.readouterr().out
    assert len(opened) == 1
    assert "cannot be written to new" in complaint("--folder", "new")


def test_jupyterlab_opens_on_the_news_once(opened):
    cli.main(["copy", "mine"])
    Path("mine", NAME).unlink()
    for command in ["copy mine", "--folder mine", "--folder mine"]:
        cli.main(command.split())
    assert [call[-1] for call in opened] == [course.NEWS, serving.START_PAGE]


@pytest.mark.parametrize("command", ["copy mine --edition", "--edition --folder mine"])
def test_an_edition_is_marked_once(opened, command):
    assert cli.main(command.split()) == 0
    Path("mine", NAME).unlink()
    assert cli.main(["--folder", "mine"]) == 0
    assert not Path("mine", NAME).exists()


@pytest.mark.parametrize("command", ["copy mine", "--folder mine"])
@pytest.mark.parametrize("kept_in_record", [True, False], ids=["today", "released"])
def test_a_folder_keeps_its_language_until_told_otherwise(opened, command, kept_in_record):
    def language():
        mine = Path("mine", NAME).read_bytes()
        return next(x for x in ["en", "zh"] if (course.shipped(x) / NAME).read_bytes() == mine)

    cli.main(["copy", "mine", "--language", "zh"])
    if not kept_in_record:
        saved = json.loads(Path("mine", record.RECORD).read_bytes())
        del saved["language"]
        Path("mine", record.RECORD).write_text(json.dumps(saved), encoding="utf-8")
    for option, expected in [("", "zh"), ("--language en", "en"), ("", "en")]:
        assert cli.main(f"{command} {option}".split()) == 0
        assert language() == messages.current_language() == expected


def test_the_default_folder_does_not_become_an_edition_by_accident(complaint, home):
    assert "needs --folder" in complaint("--edition")
    assert not home.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the hub runs a POSIX shell")
@pytest.mark.slow
def test_on_a_hub_the_news_opens_once(home, tmp_path):
    config = MagicMock()
    path = Path(__file__).parents[2] / "notes/manual/jupyterhub_config.py"
    runpy.run_path(str(path), {"get_config": lambda: config})
    programs = {
        "logit-lessons": f'exec "{sys.executable}" -m helpers "$@" >&2',
        "jupyterhub-singleuser": 'printf %s "$JUPYTERHUB_DEFAULT_URL"',
    }
    for name, script in programs.items():
        Path(name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        Path(name).chmod(0o755)

    def first_page():
        variables = {"PATH": f"{tmp_path}:{os.defpath}", "JUPYTERHUB_DEFAULT_URL": "start"}
        done = subprocess.run(config.Spawner.cmd, env=os.environ | variables, capture_output=True)
        return done.stdout.decode()

    assert first_page() == "start"
    (home / "LogitLessons/en" / NAME).unlink()
    assert [first_page(), first_page()] == [f"/lab/tree/LogitLessons/en/{course.NEWS}", "start"]


def test_a_busy_port(complaint):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in complaint("--port", port, "--no-browser")


@pytest.mark.parametrize("shadow", ["helpers.py", "helpers/__init__.py"])
def test_a_shadow_stops_serving_and_not_copying(complaint, capsys, opened, shadow):
    Path("mine", shadow).parent.mkdir(parents=True)
    Path("mine", shadow).touch()
    assert "Rename or move it" in complaint("--folder", "mine")
    assert opened == []
    assert cli.main(["copy", "mine"]) == 0
    assert str(Path("mine/helpers")) in capsys.readouterr().err


def test_a_plain_folder_named_helpers_shadows_nothing(opened):
    Path("mine/helpers").mkdir(parents=True)
    assert cli.main(["--folder", "mine"]) == 0


def test_a_mistyped_instructors_folder(complaint):
    assert "nowhere does not exist" in complaint("copy", "mine", "--from", "nowhere")
    assert not Path("mine").exists()


@pytest.mark.slow
@pytest.mark.parametrize("setting", [C_LOCALE, {"PYTHONIOENCODING": "cp1252"}])
def test_a_chinese_folder_without_utf8_and_without_importing_jupyter(tmp_path, setting):
    command = [sys.executable, "-X", "importtime", "-m", "helpers", "copy", "我的 课程"]
    done = subprocess.run(command, env=os.environ | setting, capture_output=True, check=True)
    assert done.stdout.startswith(b"Your lessons are in")
    assert (tmp_path / "我的 课程" / NAME).is_file()
    assert b"helpers.delivery.course" in done.stderr
    assert not any(heavy in done.stderr for heavy in [b"jupyter", b"nbformat", b"matplotlib"])
