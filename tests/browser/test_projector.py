"""The projector view in Chromium: every shipped lesson, and an instructor's own notebooks."""

import base64
import io
import sys
import time
import urllib.request

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from helpers import figures, messages
from helpers.delivery import course
from helpers.delivery.projector import steps
from tests.browser import lab, running

FULL_HD, HD = (1920, 1080), (1280, 720)
LESSONS = [
    (language, lesson.file)
    for language in messages.languages()
    for lesson in steps.lessons(lab.ROOT / "lessons" / ("" if language == "en" else language))
    if not lesson.problem
]
SLIDE = {"tags": ["slide"]}
expect.set_options(timeout=60_000)

# What is wrong with the current step, with each of its answers open in turn.
FAULTS = r"""() => {
    const step = document.querySelector(".step.current"), faults = [];
    const floor = document.querySelector(".bar").getBoundingClientRect().top;
    const answers = [...step.querySelectorAll(".jp-MarkdownOutput details")];
    if (answers.some((answer) => answer.open)) faults.push("an answer is open already");
    for (const answer of [null, ...answers]) {
        answer?.querySelector("summary").click();
        if (answer && !answer.open) faults.push("an answer does not open");
        const parts = "h1, p, summary, mjx-math, img, pre, canvas, label, button, b, a";
        for (const part of step.querySelectorAll(parts)) {
            const { left, top, right, bottom } = part.getBoundingClientRect();
            const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= floor + 1;
            if (part.checkVisibility() && !inside) faults.push(`clipped: ${part.textContent}`);
        }
        const { scrollWidth, scrollHeight } = document.documentElement;
        if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("it scrolls");
    }
    const text = step.querySelector(".jp-MarkdownOutput")?.cloneNode(true);
    if (text?.querySelector("mjx-merror, mjx-mtext[style*='red']")) faults.push("a bad formula");
    text?.querySelectorAll("mjx-container, code").forEach((e) => e.remove());
    faults.push(...text?.textContent.match(/.{0,30}(\$|\\[a-z]{2}|\*\*).{0,30}/g) ?? []);

    const pictures = [...step.querySelectorAll("canvas, .still")].filter((e) => e.offsetHeight);
    if (!text && pictures.length !== 1) faults.push(`${pictures.length} pictures`);
    for (const { offsetWidth: width, offsetHeight: height } of pictures) {
        if (width < 0.9 * innerWidth && height < 0.55 * innerHeight) faults.push("a small picture");
    }
    const size = parseFloat(getComputedStyle(step).fontSize) / innerHeight;
    if (size < (pictures.length ? 0.0185 : 0.035)) faults.push(`small type: ${size}`);
    return faults;
}"""


@pytest.fixture(scope="module")
def projector(browser, request):
    with running.present("--language", request.param) as server:
        yield server


@pytest.mark.parametrize(("projector", "notebook"), LESSONS, indirect=["projector"])
def test_every_step_of_every_lesson_fits(browser, projector, notebook, request):
    language = request.node.callspec.params["projector"]
    cells = nbformat.read(course.shipped(language) / notebook, 4).cells
    tagged = [cell for cell in cells if "slide" in cell.metadata.get("tags", [])]
    with running.slides(browser, projector, notebook, HD) as page:
        count = sum(not cell.source.lstrip().startswith("<details") for cell in tagged)
        assert page.locator(".step").count() == count + 1  # and the way to the next lesson
        assert not page.locator("body").get_by_text("figures.").filter(visible=True).count()
        faults = []
        for width, height in [HD, FULL_HD] if language == "en" else [HD]:
            page.keyboard.press("Home")
            page.set_viewport_size({"width": width, "height": height})
            for number in range(1, count + 1):
                wait_until_sharp(page)
                faults += [f"{height}p, step {number}: {fault}" for fault in page.evaluate(FAULTS)]
                go_to(page, number + 1)
            assert page.locator(".step.end").is_visible()
        assert faults == []
        assert page.locator(".logit-error:not(:empty), .failure:visible").all_text_contents() == []
        assert running.foreign_requests(page, projector) == []
        assert page.errors == []


def wait_until_sharp(page):
    """A figure at rest has a pixel of its own for each pixel of the screen."""
    page.wait_for_function(
        """() => [...document.querySelectorAll(".current canvas")]
            .every((c) => c.dataset.sharp === "true" && c.width >= c.clientWidth - 2)"""
    )


RUNNING_FIGURE = """
from dataclasses import dataclass

from matplotlib.figure import Figure
from helpers import live

@dataclass
class State:
    ticks: int = 0

@live.figure
def clock():
    def tick(state):
        state.ticks += 1

    return live.Plan(
        Figure(figsize=(8.8, 3.7)),
        lambda state: live.Readout({"ticks": str(state.ticks)}),
        {"start": live.Scene("Start", State())},
        description="A clock",
        play=live.Play(tick, lambda state: state.ticks / 1e6, lambda state: None),
    )

clock()
"""
OWN_NAME = "01 我的 课 #1.ipynb"
OWN_CELLS = [
    new_markdown_cell("# One <i>&amp; {two}\n\n" + "A long opening. " * 150, metadata=SLIDE),
    new_code_cell("from helpers import figures\nsecret = 6 * 7\nprint('not a step')"),
    new_code_cell("def exercise():\n    raise NotImplementedError\nexercise()"),
    new_code_cell("figures.sigmoid_boundary()", metadata=SLIDE),
    new_code_cell("raise ValueError('<b>broken</b>')  # hidden code", metadata=SLIDE),
    new_code_cell("input()"),
    new_code_cell("print(f'<i>{secret}')", metadata=SLIDE),
    new_markdown_cell(
        "Which?\n\n<details><summary>$a<b$</summary>\n\nBecause.\n\n</details>", metadata=SLIDE
    ),
    new_code_cell(RUNNING_FIGURE, metadata=SLIDE),
    new_code_cell("live.figure(lambda: live.Plan.still(Figure(), 'Blank'))()", metadata=SLIDE),
]
FATAL_CELLS = [
    new_code_cell("import os; os._exit(1)", metadata=SLIDE),
    new_markdown_cell("# Two\n\nStill here: $x^2$", metadata=SLIDE),
]


PICTURES = {
    "a PNG file": "![](<图 片/a %231.png>)",
    "a JPEG file": "![](a.jpeg)",
    "an SVG file": "![](a.svg)",
    "a GIF file": "![](a.gif)",
    "an HTML tag": '<img src="a.jpeg" width="3000" height="2000">',
    "a pasted picture": "![](attachment:截图.png)",
    "a pasted picture in a tag": '<img src="attachment:截图.png">',
}
OUTPUTS = {
    "a PNG output": "Image('图 片/a #1.png')",
    "a JPEG output": "Image('a.jpeg')",
    "a GIF output": "Image('a.gif')",
    "an SVG output": "SVG('a.svg')",
    "a bare SVG output": """SVG('<svg width="30" height="20"><circle r="9"/></svg>')""",
    "a linked output": "Image(url='a.gif')",
}
DERIVATION = r"""**Expand.** A matrix stays whole: $$\begin{pmatrix} 1 \\ 2 \end{pmatrix}$$

$$
\begin{aligned}
(a+b)^2 &= (a+b)(a+b) && \text{definition} \\
&= a^2 + \begin{cases} ab \\ ba \end{cases} + b^2 && \text{expand} \\
&= a^2 + 2ab + b^2 && \text{collect}
\end{aligned}
$$

So there are three terms."""
ANSWER = "<details><summary>Worked answer</summary>\n\nIt is $4$, as expected.\n\n</details>"
QUESTION = f"**Question.** Is $2<x$?\n\n{ANSWER}"
LECTURE = {
    "derivation": new_markdown_cell(DERIVATION),
    "problem": new_markdown_cell("# Lecture\n\n**Problem 1.** What is $2^2$?"),
    "": new_markdown_cell(ANSWER),
    "question": new_code_cell(f"from IPython.display import *\nMarkdown({QUESTION!r})"),
    "lost pictures": new_markdown_cell("![](nowhere.png) ![](attachment:lost.png)"),
    "a fault of the page": new_code_cell("display({'text/markdown': ['a']}, raw=True)"),
    **{name: new_markdown_cell(text) for name, text in PICTURES.items()},
    **{name: new_code_cell(code) for name, code in OUTPUTS.items()},
}


def write_lecture(folder):
    (folder / "图 片").mkdir()
    picture, pasted = Image.new("RGB", (1800, 1200), "teal"), io.BytesIO()
    for name in ["图 片/a #1.png", "a.jpeg", "a.gif"]:
        picture.save(folder / name)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="2000" viewBox="0 0 3 2">'
    (folder / "a.svg").write_text(f'{svg}<rect width="3" height="2" fill="#088"/></svg>', "utf-8")
    picture.save(pasted, "png")
    for cell in LECTURE.values():
        cell.metadata.update(SLIDE)
        if "截图" in cell.source:
            content = base64.b64encode(pasted.getvalue()).decode()
            cell.attachments = {"截图.png": {"image/png": content}}
    nbformat.write(new_notebook(cells=[*LECTURE.values()]), folder / "04_lecture.ipynb")


@pytest.fixture(scope="module")
def own(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("projector") / "我的 课程"
    folder.mkdir()
    elsewhere = {"kernelspec": {"name": "conda-env", "display_name": "Conda"}}
    nbformat.write(new_notebook(cells=OWN_CELLS, metadata=elsewhere), folder / OWN_NAME)
    (folder / "02_damaged.ipynb").write_bytes(b"{")
    nbformat.write(new_notebook(cells=FATAL_CELLS), folder / "03_fatal.ipynb")
    figures.sigmoid_boundary(scene="fitted").save_scene(folder / "我的_#1.json")
    write_lecture(folder)
    c_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with running.present("1", "--folder", folder, environment=c_locale) as server:
        yield server


@pytest.fixture(scope="module")
def own_page(browser, own):
    with running.page(browser, own.url, HD) as page:
        running.wait_for_slides(page)
        yield page


def go_to(page, number):
    page.evaluate("(number) => show(number - 1)", number)
    return page.locator(".step.current")


def step_after(page, key):
    page.keyboard.press(key)
    return int(page.locator("#count").text_content().split("/")[0])


def test_arrows_belong_to_a_focused_control_and_the_clicker_never_does(own_page):
    go_to(own_page, 1)
    assert [step_after(own_page, key) for key in ["PageUp", "ArrowRight"]] == [1, 2]
    figure = own_page.locator(".current .logit-figure")
    for control in [figure.locator("input[type=range]").first, figure.locator(".logit-stage")]:
        wait_until_sharp(own_page)
        before = lab.picture(figure)
        control.focus()
        with lab.answered(figure):
            assert step_after(own_page, "ArrowRight") == 2
        assert lab.picture(figure) != before
        assert [step_after(own_page, key) for key in ["PageDown", "ArrowLeft"]] == [3, 2]
    figure.locator(".logit-stage").focus()
    assert [step_after(own_page, key) for key in ["Escape", "ArrowLeft"]] == [2, 1]
    assert own_page.locator(".step:visible").count() == 1
    assert own_page.url.endswith(".ipynb#1")


def test_a_handle_follows_the_mouse(own_page):
    figure = running.show_figure(own_page, "sigmoid_boundary")
    x, y = lab.handles(figure)[-1][0]
    with lab.answered(figure):
        lab.drag(own_page, (x, y), (-40, -30))
    assert lab.handles(figure)[-1][0] == pytest.approx((x - 40, y - 30), abs=3)


def test_after_the_mouse_the_clicker_and_space_still_turn_the_page(own_page):
    figure = running.show_figure(own_page, "sigmoid_boundary")
    with lab.answered(figure):
        lab.drag(own_page, lab.handles(figure)[-1][0], (20, 20))
    assert [step_after(own_page, key) for key in ["ArrowRight", "Shift+Space"]] == [3, 2]
    for control, key in [("input[type=range]", "ArrowRight"), (".logit-reset", "Space")]:
        figure.locator(control).first.click()
        assert [step_after(own_page, key) for key in [key, "PageUp"]] == [3, 2]
    figure.locator(".logit-reset").focus()  # as Tab does
    assert step_after(own_page, "Space") == 2


def test_a_saved_scene_has_a_button_of_its_own(own_page):
    figure = running.show_figure(own_page, "sigmoid_boundary")
    readouts = []
    buttons = figure.locator(".logit-scenes button")
    names = figures.sigmoid_boundary().scenes
    assert buttons.last.text_content() == "我的 #1" and buttons.count() == len(names) + 1
    for index in [names.index("fitted"), 0, len(names)]:
        with lab.answered(figure):
            buttons.nth(index).click()
        readouts.append(figure.locator(".logit-numbers").text_content())
    assert readouts[0] == readouts[2] != readouts[1]


def test_a_figure_answers_after_jupyter_has_given_up_on_its_connection(own_page):
    figure = running.show_figure(own_page, "sigmoid_boundary")
    own_page.evaluate(
        """() => {
            const { kernel } = jupyterapp.widgetManager;
            kernel._reconnectAttempt = kernel._reconnectLimit;
            kernel._ws.close();
        }"""
    )
    for status in ["disconnected", "connected"]:
        own_page.wait_for_function(
            "(status) => jupyterapp.widgetManager.kernel.connectionStatus === status", arg=status
        )
    before = lab.picture(figure)
    with lab.answered(figure):
        lab.drag(own_page, lab.handles(figure)[-1][0], (-30, 20))
    assert lab.picture(figure) != before


def test_a_broken_cell_costs_only_its_own_step(own_page):
    assert "ValueError: <b>broken</b>" in go_to(own_page, 3).inner_text()
    assert go_to(own_page, 4).inner_text().strip() == "<i>42"
    assert "hidden code" not in own_page.content() and "not a step" not in own_page.content()


def test_too_much_text_shrinks_to_fit(own_page):
    go_to(own_page, 1)
    assert [fault.split(":")[0] for fault in own_page.evaluate(FAULTS)] == ["small type"]


def test_an_answer_waits_to_be_asked_for(own_page):
    step = go_to(own_page, 5)
    answer = step.get_by_text("Because.")
    assert step.locator("summary mjx-container").is_visible() and not answer.is_visible()
    own_page.keyboard.press("1")
    assert answer.is_visible()
    assert [step_after(own_page, key) for key in ["PageUp", "PageUp", "PageDown"]] == [5, 4, 5]
    assert not answer.is_visible()


def test_a_figure_with_nothing_to_move_is_shown_large_and_sharp(own_page):
    picture = go_to(own_page, 7).get_by_alt_text("Blank")
    assert picture.evaluate("(image) => image.naturalWidth") >= FULL_HD[0]
    assert own_page.evaluate(FAULTS) == []


def test_leaving_a_step_pauses_its_run(own_page):
    figure = running.show_figure(own_page, "clock")
    figure.locator(".logit-play").click()
    own_page.wait_for_function("document.querySelector('.current progress').value > 0")
    assert figure.locator(".logit-play").get_attribute("data-playing") == "true"
    own_page.keyboard.press("PageUp")
    assert figure.locator(".logit-play").get_attribute("data-playing") == "false"


@pytest.fixture(scope="module")
def lecture(browser, own):
    with running.slides(browser, own, "04_lecture.ipynb", HD) as page:
        yield page
        assert page.errors == []


def lecture_step(page, name):
    return go_to(page, 1 + [*filter(None, LECTURE)].index(name))


@pytest.mark.parametrize("kind", [*PICTURES, *OUTPUTS])
def test_a_picture_is_shown_and_fitted(lecture, kind):
    picture = lecture_step(lecture, kind).locator("img")
    picture.evaluate("(image) => image.decode()")
    box = picture.bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= HD[0]
    assert box["y"] >= 0 and box["y"] + box["height"] <= lecture.locator(".bar").bounding_box()["y"]
    assert box["height"] > HD[1] / 2


def test_a_lost_picture_is_named(lecture):
    notices = lecture_step(lecture, "lost pictures").locator(".failure")
    expect(notices).to_contain_text(["missing or damaged: nowhere.png", "lost.png"])


def test_a_step_that_cannot_be_written_costs_only_itself(lecture):
    assert "This cell failed" in lecture_step(lecture, "a fault of the page").inner_text()


def test_a_derivation_comes_a_line_at_a_time(lecture):
    def after(key):
        number = step_after(lecture, key)
        return number, reasons.filter(visible=True).count(), result.is_visible()

    lecture_step(lecture, "derivation")
    step = lecture.locator(".step").first
    reasons, result = step.locator("mjx-math mjx-mtext"), step.get_by_text("three terms")
    assert after("Escape") == (1, 1, False)
    assert step.locator("mjx-math").first.locator("mjx-mn:visible").count() == 2
    keys = ["Space", "PageDown", "ArrowRight", "PageUp", "PageUp"]
    expected = [(1, 2, False), (1, 3, True), (2, 0, False), (1, 3, True), (1, 2, False)]
    assert [after(key) for key in keys] == expected
    lecture.keyboard.press("End")
    assert after("Home") == (1, 1, False)


@pytest.mark.parametrize("name", ["problem", "question"])
def test_the_next_press_opens_a_lone_answer(lecture, name):
    step = lecture_step(lecture, name)
    number, answer = step_after(lecture, "Escape"), step.get_by_text("as expected")
    assert not answer.is_visible() and step.locator("mjx-container").first.is_visible()
    assert step_after(lecture, "PageDown") == number and answer.is_visible()
    assert step_after(lecture, "PageDown") == number + 1
    lecture_step(lecture, name)
    assert lecture.evaluate(FAULTS) == []


def test_a_page_that_is_cut_off_or_lacks_voilas_script_says_so(browser, own):
    url = f"{own.address}/present/03_fatal.ipynb?token={own.token}"
    with running.page(browser, "about:blank") as page:
        page.route("**/voila.js*", lambda route: route.abort())
        head = page.goto(url).text().partition("<main>")[0]
        expect(page.get_by_role("alert")).to_contain_text("did not load")
        page.route("**/*.ipynb*", lambda route: route.fulfill(content_type="text/html", body=head))
        page.reload()
        expect(page.get_by_text("could not be prepared")).to_be_visible()
        expect(page.get_by_text("Preparing the figures")).to_be_hidden()


def test_a_kernel_or_notebook_that_cannot_be_opened_ends_in_a_message(browser, tmp_path):
    text = nbformat.writes(new_notebook(cells=FATAL_CELLS))
    (tmp_path / "01_a.ipynb").write_text(text, "utf-8")
    (tmp_path / "02_b.ipynb").write_text(text.replace('"nbformat": 4', '"nbformat": 9'), "utf-8")
    (tmp_path / "ipykernel_launcher.py").write_text("raise SystemExit", "utf-8")
    with running.present("1", "--folder", tmp_path) as server:
        for url in [server.url, server.url.replace("01_a", "02_b")]:
            with running.page(browser, url) as page:
                expect(page.locator(".current")).to_contain_text("could not be prepared")


def kernel_ids(server):
    return {kernel["id"] for kernel in server.api("kernels")}


def wait_for_no_kernels_but(server, others):
    deadline = time.monotonic() + 30
    while kernel_ids(server) - others:
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_from_the_menu_to_a_lesson_to_the_next_leaving_no_kernel(browser, own):
    before = kernel_ids(own)
    with running.page(browser, f"{own.address}/present/?token={own.token}", HD) as page:
        assert page.locator("nav a").all_inner_texts() == ["One <i>&amp; {two}", "Two", "Lecture"]
        assert "02_damaged.ipynb cannot be read" in page.locator(".notice").inner_text()
        with page.expect_navigation():
            page.keyboard.press("Enter")
        running.wait_for_slides(page)
        first = kernel_ids(own) - before
        page.keyboard.press("End")
        page.keyboard.press("PageDown")
        page.wait_for_url("**/03_fatal.ipynb*")
        running.wait_for_slides(page)
        assert page.locator(".current .failure").is_visible()
        assert "Still here" in go_to(page, 2).inner_text()
        page.keyboard.press("m")
        page.wait_for_url("**/present/")
        assert running.foreign_requests(page, own) == []
    assert len(first) == 1
    wait_for_no_kernels_but(own, before)


def test_full_screen_lasts_from_lesson_to_lesson_and_back(browser, own):
    def arrive(path):
        page.wait_for_function("(path) => location.href.endsWith(path)", arg=path)
        assert page.evaluate("Boolean(document.fullscreenElement)")

    before = kernel_ids(own)
    with running.page(browser, f"{own.address}/present/03_fatal.ipynb?token={own.token}") as page:
        running.wait_for_slides(page)
        page.keyboard.press("f")
        page.wait_for_function("document.fullscreenElement")
        page.keyboard.press("PageUp")
        last = 1 + sum("tags" in cell.metadata for cell in OWN_CELLS)
        arrive(f".ipynb#{last}")
        running.wait_for_slides(page.frames[-1])
        page.keyboard.press("Space")
        arrive("03_fatal.ipynb#1")
        page.keyboard.press("m")
        arrive("/present/")
        assert len(page.frames) == 2
        page.keyboard.press("f")
        page.wait_for_function("!document.fullscreenElement")
        wait_for_no_kernels_but(own, before)


def test_a_lesson_that_is_left_while_it_loads_leaves_no_kernel(browser, own):
    before = kernel_ids(own)
    with running.page(browser, "about:blank") as page:
        page.route("**/voila.js*", lambda route: route.abort())
        page.goto(f"{own.address}/present/03_fatal.ipynb?token={own.token}")
        assert page.evaluate("window.jupyterapp") is None
        with page.expect_navigation():
            page.keyboard.press("m")
        wait_for_no_kernels_but(own, before)


def test_figures_come_alive_on_a_computer_that_stalls_while_they_load(browser, own):
    with running.page(browser, "about:blank", HD) as page:
        page.add_init_script(
            """const address = URL.createObjectURL;  // anywidget calls it to load a figure's code
            URL.createObjectURL = (blob) => {
                URL.createObjectURL = address;
                setTimeout(() => { for (const end = Date.now() + 2600; Date.now() < end; ); });
                return address(blob);
            };"""
        )
        page.goto(own.url)
        running.wait_for_slides(page)
        assert "ticks" in running.show_figure(page, "clock").inner_text()
        assert page.errors == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send this signal")
def test_it_stops_while_a_lesson_is_still_loading():
    with running.present("1") as server, urllib.request.urlopen(server.url):
        server.process.terminate()
        assert server.process.wait(60) == 0


@pytest.mark.parametrize(
    "path", ["/present/", "/present/03_fatal.ipynb", "/present/a.gif", "/files/03_fatal.ipynb"]
)
def test_without_the_token_there_is_only_the_login_page(own, path):
    with urllib.request.urlopen(own.address + path) as response:
        assert response.url.startswith(f"{own.address}/login")
