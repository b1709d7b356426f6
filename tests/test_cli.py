"""The command's options and its plain messages. tests/browser/test_command.py starts servers."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import messages
from helpers.delivery import cli, serving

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
    assert opened == [(home / "LogitLessons/en", None, True)]
    assert (home / "LogitLessons/en" / NAME).is_file()


def test_options_reach_the_server(home, opened):
    assert cli.main(["--folder", "~/mine", "--port", "9000", "--no-browser"]) == 0
    assert opened == [(home / "mine", 9000, False)]


@pytest.mark.parametrize("order", ["copy mine --language fr", "--language fr copy mine"])
def test_a_further_language_speaks_through_its_catalogue(tmp_path, monkeypatch, capsys, order):
    monkeypatch.setattr(messages, "LOCALE", tmp_path)
    entry = 'msgid "Your lessons are in {folder}"\nmsgstr "Voici {folder}"\n'
    (tmp_path / "fr.po").write_text(entry, encoding="utf-8")
    (tmp_path / "class/fr").mkdir(parents=True)
    (tmp_path / "class/fr/01_un.ipynb").write_bytes(b'{"cells": []}')
    assert cli.main(["--from", "class", *order.split()]) == 0
    assert capsys.readouterr().out.startswith("Voici ")
    assert (tmp_path / "mine/01_un.ipynb").is_file()


@pytest.mark.parametrize("arguments", ["--language xx", "--port 70000", "--port -1", "copy", "cp"])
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


def test_an_unwritable_folder_even_if_it_is_up_to_date(complaint, monkeypatch):
    def deny(path, content):  # permissions would not stop root, or a folder's owner on Windows
        raise PermissionError(13, "Permission denied")

    cli.main(["copy", "mine"])
    monkeypatch.setattr(Path, "write_bytes", deny)
    assert "cannot be written to mine" in complaint("--folder", "mine")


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


def test_an_instructors_folder_without_notebooks(complaint):
    assert "no notebooks in" in complaint("copy", "mine", "--from", "nowhere")
    assert not Path("mine").exists()


@pytest.mark.parametrize("setting", [C_LOCALE, {"PYTHONIOENCODING": "cp1252"}])
def test_a_chinese_folder_without_utf8_and_without_importing_jupyter(tmp_path, setting):
    command = [sys.executable, "-X", "importtime", "-m", "helpers", "copy", "我的 课程"]
    done = subprocess.run(command, env=os.environ | setting, capture_output=True, check=True)
    assert done.stdout.startswith(b"Your lessons are in")
    assert (tmp_path / "我的 课程" / NAME).is_file()
    assert b"helpers.delivery.course" in done.stderr
    assert not any(heavy in done.stderr for heavy in [b"jupyter", b"nbformat", b"matplotlib"])


def note(name, code):
    Path("notes").mkdir(exist_ok=True)
    Path("notes", name).write_text(f"# Title\n\n```python\n{code}\n```\n", encoding="utf-8")


def test_build_explains_what_it_lacks(complaint, monkeypatch):
    assert "checkout" in complaint("build")
    note("01_one.md", "1")
    assert "starts with 99" in complaint("build", "01", "99")
    monkeypatch.setitem(sys.modules, "jupytext", None)
    assert ".[build]" in complaint("build")


def test_build_names_the_note_whose_cell_failed():
    def build(*prefixes):
        command = [sys.executable, "-m", "helpers", "build", *prefixes]
        return subprocess.run(command, capture_output=True, text=True, cwd="notes")

    note("01_one.md", "print(6 * 7)")
    note("02_two.md", "1 / 0")
    done = build()
    assert (done.returncode, done.stdout) == (1, "Built lessons/01_one.ipynb\n")
    assert "A cell of 02_two.md failed" in done.stderr
    assert "ZeroDivisionError" in done.stderr
    assert "\x1b" not in done.stderr and "cli.py" not in done.stderr
    assert "42" in Path("lessons/01_one.ipynb").read_text(encoding="utf-8")
    Path("notes/02_two.md").unlink()
    assert build().stdout == "Every notebook is up to date.\n"
