"""The website's reading pages. One site serves every test, and only the last few need Pyodide."""

import contextlib
import functools
import json
import os
import re
from urllib.parse import parse_qs, quote, unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from helpers.delivery.book import pages
from helpers.delivery.book.static import runner
from helpers.delivery.site import folder, packages
from tests.browser import lab, untidy_edition, website

LESSONS = lab.ROOT / "lessons"
NOTEBOOKS = sorted(path.relative_to(LESSONS).as_posix() for path in LESSONS.glob("**/??_*.ipynb"))
FIRST, SECOND, OWN = NOTEBOOKS[1], NOTEBOOKS[2], untidy_edition.NAME
PHONE = {"viewport": {"width": 390, "height": 760}}
needs_pyodide = pytest.mark.skipif(
    not os.environ.get(website.PYODIDE_VARIABLE),
    reason=f"set {website.PYODIDE_VARIABLE} to a folder with a Pyodide distribution",
)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    is_real = os.environ.get(website.PYODIDE_VARIABLE)
    pyodide = website.real_pyodide() if is_real else website.write_pyodide(root / "pyodide")
    edition, site = untidy_edition.write(root / "edition"), root / "www" / "我的 site"
    said = list(folder.write(site, edition, pyodide))
    with website.host(site.parent) as server:
        server.root, server.site, server.said = site, f"{server.address}/{quote(site.name)}", said
        yield server


@pytest.fixture
def visit(browser, host):
    with contextlib.ExitStack() as contexts:
        errors = []

        def open_page(notebook, **options):
            page = contexts.enter_context(browser.new_context(**options)).new_page()
            page.set_default_timeout(180_000)
            page.on("pageerror", errors.append)
            page.goto(f"{host.site}/{quote(pages.address(notebook)) if notebook else ''}")
            return page

        yield open_page
        assert errors == []


@functools.cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@functools.cache
def ids_in(path):
    if path.suffix == ".ipynb":
        return [f"cell-id={cell['id']}" for cell in json.loads(path.read_bytes())["cells"]]
    return [element["id"] for element in parsed(path).select("[id]")]


def test_the_only_warnings_are_about_the_instructors_missing_pictures(host):
    warnings = [line for line in host.said if ".ipynb: " in line or "converted" in line]
    assert [line.split()[-1] for line in warnings] == ["secret.png", "../up.png", "none.png"]


@pytest.mark.parametrize("name", [*NOTEBOOKS, OWN])
def test_every_link_leads_to_its_place(host, name):
    path = host.root / pages.address(name)
    assert len(set(ids_in(path))) == len(ids_in(path))
    for element in parsed(path).select("[href], [src]"):
        link = urlsplit(element.get("href") or element["src"])
        if link.scheme:
            assert element.name == "a" or link.scheme == "data"
            continue
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        assert target.is_file() and target.is_relative_to(host.root.resolve()), element
        if link.query:
            assert parse_qs(link.query)["path"] == [name]
            target = host.root / "app/files" / name
        if link.fragment and target.name != "index.html":
            assert unquote(link.fragment) in ids_in(target), element


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_page_holds_its_whole_notebook_and_is_light(host, name):
    path, cells = host.root / pages.address(name), nbformat.read(LESSONS / name, 4).cells
    main = parsed(path).main
    assert [cell["id"] for cell in main.select(".cell")] == [f"cell-id={c.id}" for c in cells]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert len(main.select("math[display=block]")) >= text.count("$$") // 2
    assert len(main.select("details:not([open]) > summary")) == text.count("<details>")
    assert all(heading.select("a.anchor") for heading in main.select("h1, h2, h3"))
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    pictures = [it.metadata["image/png"] for it in outputs if "image/png" in it.get("data", {})]
    assert [image["alt"] for image in main.select("img")] == [it["alt"] for it in pictures]
    for cell in cells:
        if cell.cell_type == "code" and re.search(r"lesson\.(check|answer)\(", cell.source):
            assert main.find(id=f"cell-id={cell.id}").select(f".task a[href$='={cell.id}']")
    prose = "".join(it for it in main.strings if not it.find_parent(["code", "annotation"]))
    assert re.findall(r".{0,20}(?:\$|\\[a-z]{3,}|\*\*|[Nn]ot attempted|尚未作答)", prose) == []
    parts = [*host.root.glob("read/_book/*/page.*"), *host.root.glob("read/_book/*/*.woff2")]
    parts += [path, *(path.parent / image["src"] for image in main.select("img"))]
    assert sum(part.stat().st_size for part in parts) < 1e6


OVERFLOWING = """() => [...document.querySelectorAll("main *")]
    .filter((it) => !it.parentElement.closest(".scrolls, pre"))
    .filter((it) => it.getBoundingClientRect().right > document.documentElement.clientWidth)
    .map((it) => it.outerHTML.slice(0, 200))"""


def serious_faults(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"][:300]) for fault in serious]


@pytest.mark.parametrize("notebook", ["", *NOTEBOOKS, OWN])
def test_nothing_is_cut_off_on_a_phone_and_axe_finds_no_serious_fault(visit, notebook):
    page = visit(notebook, color_scheme="dark" if notebook.startswith("zh/") else "light", **PHONE)
    page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    assert page.evaluate(OVERFLOWING) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_faults(page) == []


def test_a_reader_without_scripts_finds_the_way_folds_answers_and_takes_the_short_route(visit):
    page = visit("", java_script_enabled=False)
    page.locator(".card").nth(1).click()
    expect(page).to_have_url(re.compile(pages.address(FIRST)))
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(page.locator("figure button").first).to_be_hidden()
    fold = page.locator("main details").first
    expect(fold.locator("p").first).to_be_hidden()
    fold.locator("summary").click()
    expect(fold.locator("p").first).to_be_visible()

    page.get_by_role("switch").check()
    cells = nbformat.read(LESSONS / FIRST, 4).cells
    tagged = [(cell, cell.metadata.get("tags", [])) for cell in cells]
    route = [
        c for c, tags in tagged if "short" in tags or ("signpost" in tags and "\n" in c.source)
    ]
    shown = "(all) => all.filter((it) => it.checkVisibility()).map((it) => it.id)"
    assert page.locator(".cell").evaluate_all(shown) == [f"cell-id={cell.id}" for cell in route]

    page.locator("[rel=next]").click()
    page.get_by_role("link", name="中文").click()
    expect(page).to_have_url(re.compile(pages.address(f"zh/{SECOND}")))
    page.locator("[rel=prev]").click()
    expect(page).to_have_url(re.compile(pages.address(f"zh/{FIRST}")))


def test_the_short_route_is_remembered_until_a_link_leads_off_it(visit):
    page = visit(FIRST)
    page.get_by_role("switch").check()
    page.locator("[rel=next]").click()
    expect(page.get_by_role("switch")).to_be_checked()
    heading = page.locator(".cell:not(.short) h2").first
    page.goto(f"{page.url}#{quote(heading.get_attribute('id'))}")
    expect(page.get_by_role("switch")).not_to_be_checked()
    expect(heading).to_be_in_viewport()


def first_result(page, query):
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".results")).to_be_hidden()
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".results")).to_be_visible()
    return page.locator(".results a").first


@pytest.mark.parametrize(("language", "term"), [("", "odds ratio"), ("zh/", "几率比")])
def test_a_search_leads_first_to_the_section_that_defines_the_term(visit, language, term):
    page = visit(language + NOTEBOOKS[0])
    result = first_result(page, term)
    expect(page.locator(".results p")).to_contain_text("条结果" if language else "Results")
    assert serious_faults(page) == []
    result.click()
    expect(page).to_have_url(re.compile(re.escape(pages.address(language + SECOND)) + "#."))
    expect(page.locator(":target")).to_be_in_viewport()
    in_bold = page.locator("strong", has_text=term).first
    section = in_bold.locator("xpath=preceding::*[self::h2 or self::h3][1]")
    assert section.evaluate("(heading) => Boolean(heading.closest(':target'))")


@pytest.mark.parametrize("language", ["", "zh/"])
def test_the_glossarys_terms_lead_to_their_lessons(visit, language):
    page = visit(language + NOTEBOOKS[13])
    entries = page.locator("main li:has(> strong:first-child):has(> a:last-child[href*=cell-id])")
    read = "(all) => all.map((it) => [it.firstChild.textContent, it.lastElementChild.href])"
    terms = entries.evaluate_all(read)
    assert len(terms) > 10
    for term, address in terms[:: len(terms) // 10]:
        assert first_result(page, term.split(" (")[0]).get_attribute("href") == address, term


def test_an_instructors_notebook_is_shown_and_found_and_runs_no_script(visit, host):
    page = visit(OWN)
    main = page.locator("main")
    expect(main.locator("h1")).to_have_text(untidy_edition.TITLE)
    for text in ["Far x", "A chart", "A menu", "H2O", "example.invalid/film", "The last words."]:
        expect(main.get_by_text(text).last).to_be_visible()
    assert not re.search("document.title|model_id|refresh", main.inner_html())
    assert page.title().startswith(untidy_edition.TITLE)
    for description in ["own", "pasted", "Three trees grow.", "A picture made by the code above"]:
        (picture := main.get_by_alt_text(description, exact=True)).scroll_into_view_if_needed()
        assert picture.evaluate("(it) => it.decode().then(() => it.naturalWidth)") > 100
    secret = untidy_edition.png("red")
    assert not any(path.read_bytes() == secret for path in host.root.rglob("*.png"))
    assert first_result(page, "baobab").get_attribute("href").startswith(page.url)
    expect(first_result(page, "犀牛")).to_have_count(0)
    expect(page.locator(".results")).to_contain_text("Results: 0")


def test_python_is_fetched_only_on_a_touch_and_a_failure_leaves_the_picture(visit, host):
    host.sent.clear()
    page = visit(FIRST)
    figure = page.locator("figure:has(button)").first
    page.locator("[rel=next]").scroll_into_view_if_needed()
    assert not [path for path, _size in host.sent if re.search("/app/|/search/|worker", path)]
    with host.failing("python.json"):
        with host.holding("runner.py"):
            figure.locator("img").click()
            expect(figure.get_by_role("progressbar")).to_be_visible()
        expect(figure.get_by_role("status")).to_contain_text("did not load")
    expect(figure.locator("img")).to_be_visible()
    figure.get_by_role("button").press("Enter")
    expect(figure.get_by_role("status")).not_to_contain_text("did not load")
    figure.get_by_role("link", name="Open the notebook").click()
    website.wait_for_text(page)
    assert website.path(page) == FIRST


def wake(figure):
    figure.locator("img").click()
    figure.and_(figure.page.locator("[data-state=live], [data-state=failed]")).wait_for()
    return figure.get_attribute("data-state")


@needs_pyodide
@pytest.mark.parametrize("name", [*NOTEBOOKS[:11], f"zh/{FIRST}"])
def test_every_figure_comes_alive_as_it_opens_in_a_notebook(visit, host, name):
    host.sent.clear()
    page = visit(name)
    absent, lacking = packages.absent_from(website.real_pyodide()), []
    page.on("console", lambda said: lacking.extend(p for p in absent if f"'{p}'" in said.text))
    plans = json.loads(page.locator("#page-data").text_content())["figures"]
    for figure, plan in zip(page.locator("figure:has(figcaption)").all(), plans, strict=True):
        if not plan["sources"]:
            assert figure.locator("button").count() == 0 and figure.get_by_role("link").count()
            continue
        before, state = len(lacking), wake(figure)
        if state == "failed" and lacking[before:]:
            continue
        assert state == "live", plan
        lab.bring_into_view(figure)
        local = json.loads(runner.open_figure("figure", **plan)[0])["opening"]["readout"]
        assert figure.locator(".logit-numbers b").all_text_contents() == [v for _name, v in local]
        if (slider := figure.locator("input[type=range]").first).count():
            with lab.answered(figure):
                slider.press("End" if slider.input_value() == "0" else "Home")
        expect(figure.locator(".logit-error")).to_be_empty()
    assert len(page.workers) == 1
    assert not [path for path, _size in host.sent if re.search("ipy|widget|jupyter", path)]
    if lacking:
        pytest.skip(f"{len(lacking)} of its figures need {lacking[0]}, which this Pyodide lacks")


@needs_pyodide
def test_an_instructors_figure_reads_its_table_and_module_but_no_private_file(visit):
    page = visit(OWN, **PHONE)
    own, private = page.locator("figure:has(figcaption)").all()
    assert wake(private) == "failed"
    assert wake(own) == "live"
    expect(lab.value(own, "tallest")).to_have_text("112")
    own.get_by_role("slider").press("End")
    expect(lab.value(own, "tallest")).to_have_text("117")
    own.get_by_text("Save / load").click()
    picture = website.downloaded(page, own.get_by_role("button", name="PNG").click)
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_faults(page) == []
