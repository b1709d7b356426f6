"""A student's work on the website, and its updates. No Python starts, so these run everywhere."""

import os
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import lab, small_edition, website
from tests.browser.small_edition import STUB

MONTH = 30 * 24 * 3600
PATIENCE = 60_000


@pytest.fixture(scope="module")
def sites(browser, tmp_path_factory):
    """The site before and after the instructor publishes again."""
    root = tmp_path_factory.mktemp("sites")
    pyodide = website.write_pyodide(root / "pyodide")
    old, new = (
        website.publish(root / f"site{n}", small_edition.write(root / f"edition{n}", n), pyodide)
        for n in (1, 2)
    )
    for path in old.rglob("*"):  # a browser trusts its copy of an old file for days
        os.utime(path, (time.time() - MONTH,) * 2)
    return old, new


@pytest.fixture(scope="module")
def host(sites):
    with website.host(sites[1]) as running:
        yield running


def at_rest(context):
    """The spinner for a Python that never comes would take half of the tests' time."""
    context.add_init_script(
        """const sheet = new CSSStyleSheet();
        sheet.replaceSync("*, ::before, ::after { animation-duration: 0s !important }");
        document.adoptedStyleSheets = [sheet];"""
    )
    context.set_default_timeout(PATIENCE)
    return context


@pytest.fixture(scope="module")
def profile(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("profile")
    with website.profile(browser.browser_type, home, program="chromium-headless-shell") as context:
        yield at_rest(context)


@pytest.fixture
def student(profile, host):
    """Each test has a lesson of its own, so they share one browser and its cache."""
    blank, questions = list(profile.pages), []

    def agree(dialog):
        if dialog.type != "beforeunload":
            questions.append(dialog.message)
        dialog.accept()

    profile.questions = questions
    profile.on("dialog", agree)
    profile.open = lambda name: website.open_notebook(profile, host.address, name)
    yield profile
    profile.remove_listener("dialog", agree)
    for page in set(profile.pages) - set(blank):
        page.close()
    errors, profile.errors[:] = list(profile.errors), []
    assert errors == []


def answer(page):
    return website.sources(website.cells(page))[-1].removeprefix(STUB)


def stored_answer(page, name):
    return website.stored(page, name)[-1].removeprefix(STUB)


def kept_answers(page, name):
    return [stored_answer(page, copy) for copy in website.kept_copies(page, name)]


def says(page, text):
    page.locator("#logit-message", has_text=text).wait_for()


def press_and_reload(page, button):
    with page.expect_navigation():
        page.locator(button).click()
    website.wait_for_text(page)


def upload(page, path, content):
    path.write_bytes(content)
    website.choose_file(page, page.locator(".jp-id-upload"), path)


def backup(topic, text, language="en", version=2):
    notebook = small_edition.lesson(topic, language, version)
    notebook.cells[-1].source += text
    return nbformat.writes(notebook).encode()


TYPE_AS_THE_LESSON_IS_ASKED_FOR = """() => {
    const toggle = Element.prototype.toggleAttribute;
    document.getElementById("main").toggleAttribute = function (...options) {
        jupyterapp.shell.currentWidget.model.cells.get(3).sharedModel.source += " second";
        return toggle.apply(this, options);
    };
}"""


def test_a_lesson_is_editable_in_one_tab_and_no_answer_is_lost(student):
    first = student.open("tabs.ipynb")
    website.type_answer(first, " # first")
    second = student.open("tabs.ipynb")
    assert answer(second) == " # first"
    says(first, "another tab")
    assert first.locator("#main[inert]").count() == 1
    expect(first.locator("#logit-run")).to_be_disabled()

    # Typed at the last moment, so that only handing the lesson over can save it.
    second.evaluate(TYPE_AS_THE_LESSON_IS_ASKED_FOR)
    press_and_reload(first, "#logit-resume")
    assert answer(first) == " # first second"
    says(second, "another tab")
    assert first.locator(".jp-Dialog").count() == 0 and student.questions == []
    assert website.kept_copies(first, "tabs.ipynb") == []


OVERWRITE_UNSEEN = """(text) => new Promise((done) => {
    indexedDB.open("JupyterLite Storage - /app/").onsuccess = ({ target }) => {
        const writing = target.result.transaction("files", "readwrite");
        const files = writing.objectStore("files");
        files.get("full.ipynb").onsuccess = ({ target: { result: file } }) => {
            file.content.cells.at(-1).source = text;
            files.put({ ...file, last_modified: new Date(Date.now() + 9000).toJSON() }, file.path);
        };
        writing.oncomplete = done;
    };
})"""


def test_the_bar_shows_whether_work_is_saved_and_saving_never_pauses(student, host):
    page = student.open("full.ipynb")
    website.type_answer(page, " # one")
    website.wait_for_bar(page, saved="saved")
    expect(page.locator("#logit-saved")).to_have_text("Saved")
    assert stored_answer(page, "full.ipynb") == " # one"

    # As a tab of the last release would, which knows nothing of this one.
    page.evaluate(OVERWRITE_UNSEEN, " # unseen")
    website.type_answer(page, " two")
    says(page, "is kept in My files")
    website.wait_for_bar(page, saved="saved")
    assert kept_answers(page, "full.ipynb") == [" # unseen"]

    page.evaluate(
        """() => {
            const full = new DOMException("", "QuotaExceededError");
            window.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw full };
        }"""
    )
    website.type_answer(page, " three")
    says(page, "Press “Download”")
    file = website.downloaded(page, page.locator("#logit-download").click)
    assert nbformat.read(file, 4).cells[-1].source == f"{STUB} # one two three"
    page.locator("#logit-fresh").click()  # which must not replace what it cannot keep
    page.locator("#main:not([inert])").wait_for()
    assert page.locator(".jp-Dialog").count() == 0

    page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    website.wait_for_bar(page, saved="saved")
    assert stored_answer(page, "full.ipynb") == " # one two three"
    assert student.questions == []


def test_an_upload_keeps_what_it_replaces_and_asks_only_then(student, host, tmp_path):
    page, file = website.open_files(student, host.address, "zh"), tmp_path / "upload.ipynb"
    upload(page, file, backup("upload", " # 一", "zh"))
    says(page, "已上传为 zh/upload.ipynb")
    upload(page, file, backup("upload", " # English"))
    says(page, "已上传为 upload.ipynb")
    assert student.questions == []

    with student.expect_event("dialog"):
        upload(page, file, backup("upload", " # 二", "zh")[:-200])
    assert "不完整" in student.questions.pop()
    assert stored_answer(page, "zh/upload.ipynb") == " # 一"
    assert stored_answer(page, "upload.ipynb") == " # English"

    lesson = student.open("zh/upload.ipynb")
    website.type_answer(lesson, " 二")
    upload(page, file, backup("upload", " # 三", "zh"))
    says(page, "被替换的文件")
    says(lesson, "另一个标签页")
    page.wait_for_function("!document.querySelector('.jp-Dialog')")
    (question,) = student.questions
    assert "要替换此文件吗" in question and "upload (我的作答" in question
    assert kept_answers(page, "zh/upload.ipynb") == [" # 一 二"]
    assert stored_answer(page, "zh/upload.ipynb") == " # 三"


def test_renaming_survives_a_reload_and_nothing_replaces_a_notebook_unkept(student):
    page = student.open("rename.ipynb")
    save = "([path, content]) => jupyterapp.serviceManager.contents.save(path, content)"

    def store(name, text):
        file = {"type": "file", "format": "text", "content": backup("other", text).decode()}
        page.evaluate(save, [name, file])

    def through_dialog(command, name):
        page.evaluate("(id) => { jupyterapp.commands.execute(id) }", command)
        page.locator(".jp-Dialog input").fill(name)
        page.locator(".jp-Dialog .jp-mod-accept").click()

    store("我的 #1.ipynb", " # renamed over")
    store("target.ipynb", " # written over")
    store("target.ipynb", " # saved over")
    website.type_answer(page, " # mine")
    through_dialog("application:rename", "我的 #1.ipynb")
    page.wait_for_function("jupyterapp.shell.currentWidget.context.path.startsWith('我的')")
    assert stored_answer(page, "我的 #1.ipynb") == " # mine"
    website.type_answer(page, " too")
    website.wait_for_bar(page, saved="saved")
    page.reload()
    website.wait_for_text(page)
    assert (website.path(page), answer(page)) == ("我的 #1.ipynb", " # mine too")
    assert kept_answers(page, "我的 #1.ipynb") == [" # renamed over"]
    page.locator("#logit-fresh").wait_for()  # it still knows its lesson

    page.evaluate("jupyterapp.shell.currentWidget.context.createCheckpoint()")
    website.type_answer(page, " later")
    website.wait_for_bar(page, saved="saved")
    page.evaluate("jupyterapp.shell.currentWidget.context.restoreCheckpoint()")
    assert kept_answers(page, "我的 #1.ipynb")[-1] == " # mine too later"

    page.evaluate("() => { window.open = () => {} }")
    through_dialog("docmanager:save-as", "target.ipynb")
    page.locator(".jp-Dialog .jp-mod-warn").click()
    says(page, "target (my work")
    assert kept_answers(page, "target.ipynb") == [" # written over", " # saved over"]


def test_a_returning_student_gets_each_update_and_a_backup_knows_its_version(
    student, sites, tmp_path
):
    with website.host(sites[0]) as host:
        page = website.open_notebook(student, host.address, "backup.ipynb")
        website.wait_for_bar(page, outdated="false")
        website.type_answer(page, " # mine")
        old_backup = website.downloaded(page, page.locator("#logit-download").click).read_bytes()
        website.wait_for_bar(page, saved="saved")
        page.goto(website.address(host.address, "trees.ipynb"))
        website.type_answer(page, " # trees")
        page.locator("#logit-home").click()
        page.locator(".card:visible", has_text="trees").wait_for()

        host.folder = sites[1]
        page.goto("about:blank")
        page.goto(f"{host.address}/index.html#en")
        page.locator("li:visible", has_text="added").locator(".notebook").click()
        website.wait_for_text(page)
        assert website.path(page) == "added.ipynb"
        page.goto(website.address(host.address, "forests.ipynb"))
        says(page, "You worked on this lesson as trees.ipynb")
        website.type_answer(page, " # forests")
        website.wait_for_bar(page, saved="saved")
        page.reload()
        says(page, "earlier answers to this lesson are in My files, as trees.ipynb")
        page.goto(website.address(host.address, "trees.ipynb"))
        says(page, "no longer has a lesson of this name")

        page.goto(website.address(host.address, "backup.ipynb"))
        says(page, "has a new version")
        assert answer(page) == " # mine"
        with host.failing("carry_worker.js"):  # the kernel, starting meanwhile, is spared
            press_and_reload(page, "#logit-fresh")
        assert "cannot be brought" in student.questions.pop()
        website.wait_for_bar(page, outdated="false")
        assert "v2" in website.stored(page, "backup.ipynb")[1] and answer(page) == ""
        assert kept_answers(page, "backup.ipynb") == [" # mine"]

        page.get_by_role("link", name="My files").click()
        upload(page, tmp_path / "backup.ipynb", old_backup)
        says(page, "Uploaded as")
        page.goto(website.address(host.address, "backup.ipynb"))
        says(page, "has a new version")
        assert answer(page) == " # mine"


STORED_FILES = """() => new Promise((done) => {
    indexedDB.open("JupyterLite Storage - /app/").onsuccess = (opened) => {
        const database = opened.target.result;
        database.transaction("files").objectStore("files").getAll().onsuccess = ({ target }) => {
            database.close();
            done(Object.fromEntries(target.result.map((file) => [file.path, file])));
        };
    };
})"""


def test_work_that_the_last_release_stored_opens_whole(browser, host):
    with website.returning_student(browser, host) as student:
        page = at_rest(student).new_page()
        page.goto(host.address)
        files = page.evaluate(STORED_FILES)
        for name, outdated in [("zh/kept.ipynb", "false"), ("figure.ipynb", "true")]:
            page.goto(website.address(host.address, name))
            website.wait_for_bar(page, outdated=outdated)
            was = files[name]["content"]["cells"]
            assert website.sources(website.cells(page)) == website.sources(was)
            assert "# 我的" in "".join(website.sources(was))
        # All the outputs are there, but for the widget that no Python is behind.
        outputs = [output for output in was[2]["outputs"] if "widget-view" not in str(output)]
        assert website.cells(page)[2]["outputs"] == outputs != was[2]["outputs"]
        page.locator(".jp-OutputArea img").wait_for(state="attached")
        assert page.get_by_text("Loading widget").count() == 0

        (copy,) = website.kept_copies(page, "fresh.ipynb")
        assert "# 我的 fresh" in "".join(website.stored(page, copy))
        assert stored_answer(page, "own.ipynb") == "  # 我的 own"
        table = page.evaluate("jupyterapp.serviceManager.contents.get('成绩.csv', {content: true})")
        assert table["content"] == files["成绩.csv"]["content"]


def test_a_damaged_lesson_leads_to_a_fresh_copy_and_is_kept(student, host):
    page = student.open("fresh.ipynb")
    cut = {"type": "file", "format": "text", "content": '{"cells": [{"source": "mine'}
    page.evaluate("(file) => jupyterapp.serviceManager.contents.save('zh/fresh.ipynb', file)", cut)
    page.goto(website.address(host.address, "zh/fresh.ipynb"))
    says(page, "已损坏")
    expect(page.get_by_role("link", name="我的文件")).to_be_visible()
    file = website.downloaded(page, page.locator("#logit-download").click)
    assert file.read_text("utf-8") == cut["content"]
    press_and_reload(page, "#logit-fresh")
    assert answer(page) == ""
    (copy,) = website.kept_copies(page, "zh/fresh.ipynb")
    assert Path(copy).name in student.questions[0]
    read = "(path) => jupyterapp.serviceManager.contents.get(path, {content: true})"
    assert page.evaluate(read, copy)["content"] == cut["content"]


# There, JupyterLab does not refresh its list of kernels.
AS_IF_IN_THE_BACKGROUND = """Object.defineProperties(document, {
    hidden: { value: true, configurable: true },
    visibilityState: { value: "hidden", configurable: true },
})"""


def test_a_phone_can_run_and_restart_and_nothing_widens_the_page(browser, host):
    size = {"width": 390, "height": 780}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as phone:
        page = at_rest(phone).new_page()
        page.add_init_script(AS_IF_IN_THE_BACKGROUND)
        with host.holding("files/touch.ipynb"):
            page.goto(website.address(host.address, "touch.ipynb"))
            page.locator("#logit-run").tap()
            says(page, "will run when it is ready")
        page.wait_for_function("window.jupyterapp")
        page.evaluate("delete document.hidden, delete document.visibilityState")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        waiting = page.locator(".jp-InputPrompt", has_text="*")
        expect(waiting).to_have_count(2, timeout=PATIENCE)
        assert page.locator(".jp-Dialog").count() == 0

        page.locator("#logit-fresh").wait_for()
        boxes = [item.bounding_box() for item in page.locator("#logit-bar :is(a, button)").all()]
        assert len(boxes) == 6 and len({round(box["y"]) for box in boxes}) == 1
        assert all(box["x"] + box["width"] <= 390 and box["height"] >= 32 for box in boxes)
        page.locator("#logit-restart").tap()
        page.locator(".jp-Dialog .jp-mod-accept").tap()
        expect(waiting).to_have_count(0, timeout=PATIENCE)

        page.get_by_role("menuitem", name="Run", exact=True).tap()
        menu = page.locator(".lm-Menu").bounding_box()
        assert menu["x"] >= 0 and menu["x"] + menu["width"] <= 390
        assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
        page.get_by_role("menuitem", name="Run All Cells", exact=True).tap()
        expect(waiting).to_have_count(2, timeout=PATIENCE)


def test_the_front_page_fits_a_phone_and_follows_the_browsers_language(browser, host):
    with browser.new_context(viewport={"width": 360, "height": 740}, locale="zh-CN") as phone:
        page = phone.new_page()
        page.goto(f"{host.address}/")
        for language, other in [("zh", "English"), ("en", "中文")]:
            page.locator(f"main[lang={language}]").wait_for()
            assert page.locator("main:visible").count() == 1
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            page.locator("nav a", has_text=other).click()


AT_THE_TOP = """(element) => {
    const top = document.querySelector(".jp-WindowedPanel-outer").getBoundingClientRect().top;
    return Math.abs(element.getBoundingClientRect().top - top) < 40;
}"""


@pytest.mark.parametrize(("language", "button"), [("en", "left"), ("zh", "middle")])
def test_a_link_lands_on_its_section_and_stored_outputs_have_no_commas(student, language, button):
    folder = "zh/" if language == "zh" else ""
    review = student.open(f"{folder}review.ipynb")
    expect(review.locator(".jp-OutputArea-output")).to_have_text(["one two"] * 2, timeout=PATIENCE)
    links = review.locator(".jp-RenderedMarkdown a[href*='index.html']")
    with student.expect_page() as opened:
        links.first.click(button=button)
    lesson = opened.value
    lesson.bring_to_front()
    heading = lesson.locator("h3", has_text=small_edition.SECTIONS[language])
    lesson.wait_for_function(AT_THE_TOP, arg=heading.element_handle())
    assert website.path(lesson) == f"{folder}长 lesson.ipynb"

    lesson.goto(links.last.evaluate("(link) => link.href"))
    lesson.wait_for_function(AT_THE_TOP, arg=lesson.locator(".jp-CodeCell").first.element_handle())


def test_a_link_to_an_answer_shows_its_question_and_run_all_stays_there(student, host):
    page = student.open("长 lesson.ipynb")
    page.goto(website.address(host.address, "长 lesson.ipynb") + "#cell-id=part-30")
    question = page.locator(".jp-Cell:has(h2:text-is('en 29'))").element_handle()
    page.wait_for_function(AT_THE_TOP, arg=question)
    page.locator("#logit-run").click()
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(2, timeout=PATIENCE)
    page.wait_for_timeout(1000)  # JupyterLab scrolls a moment later
    page.wait_for_function(AT_THE_TOP, arg=question)


def test_neither_a_job_that_fails_nor_a_tab_that_sleeps_keeps_a_student_from_working(browser, host):
    with browser.new_context() as context:
        broken = "export const followLinks = (app) => app.renamedInTheNextRelease();"
        context.route(
            "**/links.js", lambda r: r.fulfill(body=broken, content_type="text/javascript")
        )
        asleep = context.new_page()
        asleep.goto(host.address)
        hold = "void navigator.locks.request('/app/kept.ipynb', () => new Promise(() => {}))"
        asleep.evaluate(hold)
        page = website.open_notebook(at_rest(context), host.address, "kept.ipynb")
        website.type_answer(page, " # mine")
        lab.command(page, "docmanager:save")
        website.wait_for_bar(page, saved="saved", outdated="false")
        assert stored_answer(page, "kept.ipynb") == " # mine"
