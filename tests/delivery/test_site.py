"""The folder that `logit-lessons site` writes. tests/browser/test_site.py uses it in a browser."""

import ast
import hashlib
import json
import re
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from helpers.delivery import carry, cli, notebooks, private
from helpers.delivery.course import CourseError
from helpers.delivery.site import folder, lite, packages, preview
from tests.browser.website import write_pyodide

LESSONS = Path(__file__).parents[2] / "lessons"
NOTEBOOKS = sorted(path.relative_to(LESSONS).as_posix() for path in LESSONS.glob("**/??_*.ipynb"))
TABLE = "身高,结果\n1.7,是\n".encode("gbk")


def build(target, *options):
    return cli.main(["site", *map(str, [target, *options])])


def parse(page):
    return BeautifulSoup(page.read_bytes(), "html.parser")


def read_json(path):
    return json.loads(path.read_bytes())


def listed_files(site):
    """What JupyterLite's file browser knows of, by path."""
    listings = map(read_json, (site / "app/api/contents").rglob("all.json"))
    return {entry["path"]: entry for listing in listings for entry in listing["content"]}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site") / "我的 site"
    assert build(site) == 0
    return site


@pytest.fixture
def complaint(capsys):
    def run(*arguments):
        assert build(*arguments) == 1
        return capsys.readouterr().err

    return run


@pytest.mark.slow
def test_every_link_of_every_page_is_relative_and_leads_somewhere(site):
    pages = [site / "index.html", *site.glob("app/*/index.html")]
    assert {"notebooks", "tree", "edit"} <= {page.parent.name for page in pages}
    for page in pages:
        for element in parse(page).select("[href], [src]"):
            link = urlsplit(element.get("href") or element["src"])
            if link.scheme != "data":
                assert not (link.netloc or link.path.startswith("/")), element
                assert (page.parent / unquote(link.path or page.name)).is_file(), element
                query = parse_qs(link.query)
                for key, kind in [("path", "notebook"), ("file-browser-path", "directory")]:
                    for path in set(query.get(key, [])) - {"/"}:
                        assert listed_files(site)[path.lstrip("/")]["type"] == kind, element


@pytest.mark.slow
def test_the_front_page_shows_every_notebook_in_both_languages(site):
    page = parse(site / "index.html")
    cards = {
        unquote(link["href"].split("=")[1]): link.previous_sibling
        for link in page.select(".notebook")
    }
    assert list(cards) == NOTEBOOKS
    for name, card in cards.items():
        assert card["href"] == f"read/{name.removesuffix('.ipynb')}.html"
        language = "zh" if name.startswith("zh/") else "en"
        assert card.find_parent("main")["lang"] == language
        assert nbformat.read(LESSONS / name, 4).cells[0].source.startswith(f"# {card.h2.text}\n")
        if int(Path(name).name[:2]) <= 10:
            assert card.img and re.search("[?？]", card.p.text), name
        assert not re.search(r"[$*\\]", card.text), name
    for link in page.select("a[href^='#']"):
        assert page.find(id=link["href"][1:]) or page.find("main", lang=link["href"][1:])
    assert (
        sum(path.stat().st_size for path in [site / "index.html", *site.glob("pictures/*")]) < 1e6
    )


@pytest.mark.slow
def test_the_notebooks_are_the_courses_own_and_their_links_stay_in_the_site(site):
    for name in NOTEBOOKS:
        published = site / "app/files" / name
        notebook, version = (
            read_json(published),
            notebooks.fingerprint(published.read_bytes(), name),
        )
        assert notebook["metadata"].pop(carry.STAMP)["version"] == version
        assert notebook == read_json(LESSONS / name)
        cells = nbformat.read(published, 4).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        for link in re.findall(r"\]\((?!http)([^)#\s]+)[)#]", text):
            assert (published.parent / link).is_file(), (name, link)


@pytest.mark.slow
def test_only_pyodide_comes_from_another_host(site):
    python = read_json(site / "app/course/python.json")
    assert python["pyodide"] == f"{PYODIDE_CDN_URL}/"
    assert python["packages"].keys() >= {"logit-lessons", "anywidget", "ipywidgets", "chardet"}
    for entry in python["packages"].values():
        wheel = site / "app/course" / entry["file_name"]
        assert hashlib.sha256(wheel.read_bytes()).hexdigest() == entry["sha256"]
        assert not set(entry["depends"]) & {"babel", *packages.ON_DEMAND}


@pytest.mark.slow
def test_the_courses_wheel_is_light_and_imports_only_what_the_browser_has(site):
    (path,) = site.glob("app/course/*/logit_lessons-*.whl")
    with zipfile.ZipFile(path) as wheel:
        names = wheel.namelist()
        trees = [ast.parse(wheel.read(name)) for name in names if name.endswith(".py")]
    assert {"helpers/shipped_notes/lesson01/zh.po", "helpers/live/page/figure.js"} <= set(names)
    assert {"helpers/delivery/carry.py", "helpers/shipped_notes/lesson01/released.json"} <= {*names}
    assert [name for name in names if re.search(r"\.ipynb|\.md|delivery/(cli|.*/)", name)] == []
    imported = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported |= {f"{node.module}.{alias.name}" for alias in node.names}
    for name in (name for name in imported if name.startswith("helpers.delivery.")):
        assert f"helpers/delivery/{name.split('.')[2]}.py" in names
    outside = {name.split(".")[0] for name in imported} - {"helpers", *sys.stdlib_module_names}
    with_others = {"IPython", "PIL", "traitlets", "cycler", "mpl_toolkits"}
    named = [*packages.NEEDS[packages.COURSE], *packages.INSTALLED, *packages.ON_DEMAND]
    assert outside <= with_others | {name.replace("-", "_") for name in named}


@pytest.mark.slow
def test_an_edition_with_its_own_pyodide_replaces_an_older_site(site, tmp_path, capsys):
    target = shutil.copytree(site, tmp_path / "site")
    (target / "CNAME").write_text("course.example", encoding="utf-8")
    text = "# \\<b>树\\</b> & trees\n\nWhich **branch**? <!-- exam --> <img onerror='x'>"
    cells = [nbformat.v4.new_markdown_cell(text), nbformat.v4.new_code_cell('set_language("zh")')]
    files = {
        "14_树 #1.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode(),
        "成绩.csv": TABLE,
        "scenes/Far.json": b"{}",
    }
    hidden = {".private": b"", "previous/old.txt": b"", "key.pdf": b"42", private.LIST: b"key.pdf"}
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, content in (files | hidden).items():
            archive.writestr(f"class/{name}", content)
    pyodide = write_pyodide(tmp_path / "unpacked/pyodide", without=["scipy"])

    assert build(target, "--from", tmp_path / "class.zip", "--pyodide", pyodide.parent) == 0
    said = capsys.readouterr().out
    assert "has no scipy," in said and re.search("Left out as private.*key.pdf", said)
    assert list(target.rglob("key.pdf")) == []
    assert listed_files(target).keys() == {"zh", "zh/scenes", *(f"zh/{name}" for name in files)}
    files["14_树 #1.ipynb"] = carry.stamped(files["14_树 #1.ipynb"])
    assert {name: (target / "app/files/zh" / name).read_bytes() for name in files} == files
    (card,) = parse(target / "index.html").select("main[lang=zh] .card")
    assert (card.h2.text, card.p.strong.text) == ("<b>树</b> & trees", "branch")
    assert not re.search("exam|onerror", str(card))
    assert list(target.glob("read/**/*.html")) == [target / unquote(card["href"])]
    assert parse_qs(urlsplit(card.next_sibling["href"]).query) == {"path": ["zh/14_树 #1.ipynb"]}
    assert read_json(target / "app/course/python.json")["pyodide"] == "../pyodide/"
    assert (target / "app/pyodide/numpy.whl").is_file() and (target / "CNAME").is_file()
    assert list(target.glob("pictures/*")) == []


def test_the_preview_gives_scripts_their_type_whatever_the_system_says(tmp_path):
    kinds = {".js": "javascript", ".mjs": "javascript", ".css": "css", ".wasm": "wasm"}
    # As Windows' registry can.
    spoil = f"[mimetypes.add_type('text/plain', suffix) for suffix in {list(kinds)}]"
    start = f"runpy.run_path({preview.__file__!r}, run_name='__main__')"
    code = f"import mimetypes, runpy; {spoil}; {start}"
    command = [sys.executable, "-u", "-c", code, tmp_path, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127.0.0.1:\d+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for suffix, kind in kinds.items():
                (tmp_path / f"file{suffix}").touch()
                with direct.open(f"{address}/file{suffix}") as response:
                    assert response.headers.get_content_subtype() == kind
        finally:
            server.terminate()


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path, complaint):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert "holds other files" in complaint(tmp_path)
    assert "is a file" in complaint(tmp_path / "index.html")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["mine"]


def test_a_publishers_own_folder_named_read_is_left_alone(tmp_path, complaint):
    (tmp_path / folder.MARKER).touch()
    (tmp_path / "read").mkdir()
    (mine := tmp_path / "read/paper.pdf").touch()
    assert "left alone" in complaint(tmp_path) and mine.is_file()


def test_a_site_is_not_written_into_its_own_edition(tmp_path, complaint):
    assert "apart from" in complaint(tmp_path / "site", "--from", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_build_keeps_the_old_site(tmp_path, complaint, monkeypatch):
    def fail(*_arguments):
        raise CourseError("no room")

    for name in [folder.MARKER, "index.html"]:
        (tmp_path / name).write_text("old", encoding="utf-8")
    monkeypatch.setattr(lite, "run_jupyterlite", fail)
    assert "no room" in complaint(tmp_path)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["old", "old"]


def test_missing_tools_get_the_command_that_installs_them(tmp_path, complaint, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    assert 'pip install --prefer-binary ".[site]"' in complaint(tmp_path)


def test_an_unusable_pyodide_is_refused(tmp_path, complaint):
    (tmp_path / "empty").mkdir()
    for pyodide, reason in [
        (tmp_path / "absent", "does not exist"),
        (tmp_path / "empty", "not a Pyodide distribution"),
        (write_pyodide(tmp_path / "old", python="3.9"), "another version"),
        (write_pyodide(tmp_path / "core", without=["numpy"]), "lacks its packages"),
    ]:
        assert reason in complaint(tmp_path / "site", "--pyodide", pyodide)
    assert not (tmp_path / "site").exists()
