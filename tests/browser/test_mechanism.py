"""What only a browser can show about the live-figure mechanism."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers import figures
from tests.browser import lab
from tests.browser.lab import value
from tests.browser.test_lessons import repaints
from tests.live.toy import IMPORT

# Follows code that makes `figure`, and shows it as a busy machine would.
SLOWLY = """
import time
paint = figure._session.paint
figure._session.paint = lambda width: time.sleep(0.3) or paint(width)
figure"""
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def shared_page(browser, server, folder):
    lab.write_notebook(folder / "toy.ipynb", "")
    with server.open(browser, "toy.ipynb", density=2) as page:
        yield page


@pytest.fixture
def page(shared_page):
    shared_page.errors.clear()
    yield shared_page
    assert shared_page.errors == []


@pytest.fixture
def figure(page):
    return lab.show(page, IMPORT + "toy()")


def test_points_errors_and_playing(figure):
    page, count = figure.page, value(figure, "<b>$x$")
    canvas, stage = figure.locator("canvas"), figure.locator(".logit-stage")
    assert int(canvas.get_attribute("width")) == 2 * round(canvas.bounding_box()["width"])
    expect(page.locator(".jp-OutputArea img")).to_be_hidden()
    expect(page.locator(".logit-still")).to_be_hidden()

    with lab.answered(figure):
        stage.dblclick(position={"x": 600, "y": 80})
    expect(count).to_have_text("2")
    page.mouse.dblclick(*lab.handles(figure)[0][0])
    expect(count).to_have_text("1")
    for key, expected in [("+", "2"), ("Delete", "1"), ("Delete", "0"), ("+", "1")]:
        stage.press(key)
        expect(count).to_have_text(expected)
    assert page.locator(".jp-Cell").count() <= 2, "a key reached JupyterLab's own shortcuts"

    slider = figure.locator("input[type=range]")
    slider.press("ArrowRight")
    expect(value(figure, "slope")).to_have_text("1.1")
    figure.locator(".logit-reset").press("Enter")
    expect(value(figure, "slope")).to_have_text("1.0")
    slider.press("End")
    expect(figure.locator(".logit-error")).to_have_text("ZeroDivisionError: too steep")
    expect(slider).to_have_value("10")
    first = int(canvas.get_attribute("data-frame"))
    with lab.answered(figure):
        slider.evaluate(
            """(input) => { for (let i = 0; i <= 77; i++) {
                input.value = i; input.dispatchEvent(new Event("input")); } }"""
        )
    expect(value(figure, "slope")).to_have_text("7.7")
    assert int(canvas.get_attribute("data-frame")) - first <= 4, "78 inputs must not queue up"
    expect(figure.locator(".logit-error")).to_be_hidden()

    play, steps = figure.locator(".logit-play"), value(figure, "steps")
    play.click()
    expect(steps).not_to_have_text("0")
    play.click()
    lab.wait_until_sharp(figure)
    paused = canvas.get_attribute("data-frame")
    page.wait_for_timeout(600)
    assert canvas.get_attribute("data-frame") == paused and int(steps.text_content()) < 200
    play.click()
    expect(steps).to_have_text("200")
    expect(play).to_have_text("Play")


def test_downloads_and_loading_a_scene(page, tmp_path):
    figure = lab.show(page, IMPORT + "toy(length=20)")

    def download(label):
        figure.locator("summary").click()
        with page.expect_download() as started:
            figure.get_by_role("button", name=label).click()
        started.value.save_as(tmp_path / started.value.suggested_filename)
        return (tmp_path / started.value.suggested_filename).read_bytes()

    figure.get_by_role("button", name="Steep").click()
    assert json.loads(download("Save scene"))["state"]["slope"] == 8
    assert download("PDF").startswith(b"%PDF")
    assert download("GIF").startswith(b"GIF")
    figure.get_by_role("button", name="Flat").click()
    expect(value(figure, "slope")).to_have_text("1.0")
    figure.locator("input[type=file]").set_input_files(tmp_path / "toy.json")
    expect(value(figure, "slope")).to_have_text("8.0")
    figure.locator("input[type=file]").set_input_files(tmp_path / "toy.pdf")
    expect(figure.locator(".logit-error")).to_contain_text("damaged")


def test_an_export_has_no_rings(figure):
    def has_ring(png):
        pixels = np.asarray(Image.open(png).convert("RGB"), dtype=int)
        return (np.abs(pixels - (138, 43, 226)).max(axis=2) < 30).any()

    assert has_ring(io.BytesIO(figure.locator("canvas").screenshot()))
    figure.locator("summary").click()
    with figure.page.expect_download() as started:
        figure.get_by_role("button", name="PNG").click()
    assert not has_ring(started.value.path())


def test_changes_outside_the_marks_appear(page):
    code = """from matplotlib.figure import Figure
from helpers import live
ax = Figure().add_subplot(xlim=(0, 1), ylim=(0, 1))
note = ax.annotate("a", (0.1, 0.9), (0.7, 0.7), arrowprops={})
def update(title, arrow, colour):
    ax.figure.suptitle(str(title))
    note.xy = 0.1, 0.9 - arrow / 2
    ax.set_facecolor("grey" if colour else "white")
live.interact(ax.figure, update, title=False, arrow=False, colour=False)"""
    figure = lab.show(page, code)
    for name in ("title", "arrow", "colour"):
        assert repaints(figure, figure.get_by_role("checkbox", name=name).check), name


def test_a_sliders_longest_value_has_room(page):
    figure = lab.show(page, "from helpers import figures\nfigures.polynomial_ridge('wild')")
    label = figure.locator(".logit-slider", has_text="λ")
    slider, text, tracks = label.locator("input"), label.locator(".logit-value"), set()
    for position, shown in [(0, "1e−09"), (51, "0.000126")]:
        slider.fill(str(position))
        expect(text).to_have_text(shown)
        assert label.evaluate("(label) => label.scrollWidth <= label.clientWidth")
        assert text.evaluate("(text) => text.scrollWidth <= text.clientWidth")
        tracks.add(slider.bounding_box()["width"])
    assert len(tracks) == 1 and min(tracks) >= 100


def test_small_numbers_are_shown_in_decimals(page):
    figure = lab.show(page, "from helpers import figures\nfigures.coin_likelihood('hundred')")
    expect(value(figure, "share of the peak")).to_have_text("0.03%")


def test_a_diverging_gradient_gets_a_sentence(page):
    code = """from helpers import figures
figures.weight_growth("penalised", penalized_gradient=lambda w, *_: -1e300 * (w + 1))"""
    figure = lab.show(page, code)
    figure.locator(".logit-play").click()
    expect(figure.locator(".logit-verdict")).to_contain_text("diverged")
    expect(value(figure, "angle")).to_have_text("—")
    assert "nan" not in figure.locator(".logit-readout").text_content()


def test_the_digit_pad_shows_a_tap_and_reads_a_quick_zero(page):
    figure = lab.show(page, "from helpers import figures\nfigure = figures.digit_pad()" + SLOWLY)
    left, bottom, right, top = figures.digit_pad()._session.plan.drags[0].ax.get_position().extents
    start, end = np.array([lab.place(figure, left, bottom), lab.place(figure, right, top)])
    assert repaints(figure, lambda: page.mouse.click(*start + 0.1 * (end - start)))
    expect(value(figure, "best guess")).to_have_text("3")
    figure.get_by_role("button", name="Clear").click()
    angles = np.linspace(0, 2 * np.pi, 24)
    zero = start + (end - start) * (0.5 + np.c_[0.25 * np.sin(angles), 0.4 * np.cos(angles)])
    page.mouse.move(*zero[0])
    page.mouse.down()
    for point in zero:
        page.mouse.move(*point)
    page.mouse.up()
    expect(value(figure, "best guess")).to_have_text("0")


def test_controls_tell_the_truth(page):
    figure = lab.show(page, IMPORT + "def rule(points):\n    return 1 // 0\ntoy(rule=rule)")
    flat, error = figure.get_by_role("button", name="Flat"), figure.locator(".logit-error")
    expect(flat).to_have_attribute("aria-pressed", "true")
    figure.locator("input[type=range]").press("ArrowRight")
    expect(flat).to_have_attribute("aria-pressed", "false")

    figure.locator(".logit-step").click()
    expect(error.locator("code")).to_have_text("return 1 // 0")
    assert "`" not in error.text_content()

    figure.locator("summary").click()
    expect(figure.get_by_role("button", name="PDF")).to_be_visible()
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="PDF")).to_be_hidden()

    figure.locator("input[type=range]").press("Shift+Tab")
    expect(figure.locator(".logit-tip")).to_contain_text("Arrow keys")
    assert figure.locator(".logit-tip").bounding_box()["y"] >= lab.place(figure, 0, 0)[1]
    height = figure.bounding_box()["height"]
    page.keyboard.press("Tab")
    expect(figure.locator(".logit-tip")).to_be_hidden()
    assert figure.bounding_box()["height"] == height, "a click below the figure would miss"


def test_rewind_keeps_the_settings(figure):
    figure.locator("input[type=range]").press("ArrowRight")
    figure.locator(".logit-step").click()
    expect(value(figure, "steps")).to_have_text("1")
    figure.locator(".logit-rewind").click()
    expect(value(figure, "steps")).to_have_text("0")
    expect(value(figure, "slope")).to_have_text("1.1")


def test_a_pen_keeps_every_point_and_a_bar_is_taken_anywhere(page):
    figure = lab.show(page, IMPORT + "figure = pad()" + SLOWLY)
    lab.drag(page, lab.place(figure, 0.1, 0.5), (90, 0), steps=30)
    expect(value(figure, "points")).to_have_text("32")  # the press, and its own move
    figure.locator(".logit-stage").focus()
    for key in ["Space", "ArrowDown", "ArrowDown", "Space", "ArrowRight"]:
        page.keyboard.press(key)
    expect(value(figure, "points")).to_have_text("35")
    expect(value(figure, "strokes")).to_have_text("2")

    x, y = lab.handles(figure)[1][0]
    lab.drag(page, (x + 50, y + 80), (0, 65))
    expect(value(figure, "height")).to_have_text("0.5")


def test_an_interrupted_step_is_undone(page, folder):
    rule = "import time\nrule = lambda _: (open('stepping', 'w').close(), time.sleep(600))\n"
    figure = lab.show(page, IMPORT + rule + "toy(rule=rule)")
    figure.locator(".logit-step").click()
    while not (folder / "stepping").exists():
        page.wait_for_timeout(50)
    lab.command(page, "notebook:interrupt-kernel")
    expect(figure.locator(".logit-error")).to_contain_text("Interrupted")
    assert_answers(figure)
    expect(value(figure, "steps")).to_have_text("0")


def test_an_error_ends_a_run_and_its_message_stays(page):
    rule = "divisors = iter(range(-3, 200))\n"
    rule += "rule = lambda points: points.sum(axis=1) + 0 // next(divisors)\n"
    figure = lab.show(page, IMPORT + rule + "figure = toy(rule=rule)" + SLOWLY)
    # A second reply during a run makes the page ask for each step before the last is answered.
    figure.evaluate(
        """(root) => {
            root.querySelector(".logit-play").click();
            root.querySelector("input[type=range]").dispatchEvent(new Event("input"));
        }"""
    )
    expect(figure.locator(".logit-play")).to_have_text("Play")
    lab.wait_until_sharp(figure)
    assert "ZeroDivisionError" in figure.locator(".logit-error").text_content()
    expect(value(figure, "steps")).to_have_text("3")


def test_only_slow_requests_light_the_busy_sign(figure):
    page = figure.page
    page.evaluate(
        """() => {
            window.statuses = [];
            const {statusChanged} = jupyterapp.shell.currentWidget.sessionContext;
            statusChanged.connect((_context, status) => statuses.push(status));
        }"""
    )
    assert repaints(figure, lambda: figure.locator("input[type=range]").press("Home"))
    assert page.evaluate("statuses") == []
    assert repaints(figure, figure.locator(".logit-step").click)
    assert page.evaluate("statuses")[:2] == ["busy", "idle"]


def assert_answers(figure):
    figure.locator("input[type=range]").press("Home")
    expect(value(figure, "slope")).to_have_text("0.0")
    expect(figure.locator(".logit-error")).to_be_hidden()


def test_the_page_recovers_from_a_lost_reply(page):
    lose_one = """
from helpers.live.widget import FigureWidget
def send(widget, reply, buffers):
    if reply["sharp"]:
        super(FigureWidget, widget).send(reply, buffers)
    else:
        del FigureWidget.send
FigureWidget.send = send
toy()"""
    assert_answers(lab.show(page, IMPORT + lose_one))


def test_a_figure_answers_after_anywidgets_time_limit(page):
    lab.expire_anywidgets_limit(page)
    assert_answers(lab.show(page, IMPORT + "toy()"))
    page.evaluate("() => { AbortSignal.timeout = usualTimeout }")
    expect(page.get_by_text("Failed to initialize model")).to_have_count(0)
    assert page.errors and all("Failed to initialize model" in error for error in page.errors)
    page.errors.clear()


def test_the_still_picture_is_hidden_without_jupyterlabs_classes(figure):
    outputs = figure.page.locator(".jp-OutputArea-child").element_handles()
    for output in outputs:
        output.evaluate("(output) => output.removeAttribute('class')")
    assert [output.is_visible() for output in outputs] == [False, False, True]


def test_a_figure_of_ones_own_is_shown_once_and_follows_its_point(page):
    code = """import matplotlib.pyplot as plt
from helpers import live
figure, ax = plt.subplots()
ax.set(xlim=(0, 2), ylim=(0, 2))
live.interact(figure, lambda p: {"right": bool(p[0] > 1.5)}, p=live.Point(ax, 1, 1))"""
    figure = lab.show(page, code)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(0)
    assert figure.locator("canvas").bounding_box()["height"] == 480
    lab.drag(page, lab.handles(figure)[0][0], (200, 0))
    expect(value(figure, "right")).to_have_text("True")


def test_a_picture_and_advice_remain_after_a_restart_and_on_reopening(figure):
    page = figure.page
    lab.command(page, "docmanager:save")
    page.evaluate("async () => await jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_kernel(page)
    figure.locator("input[type=range]").press("Home")
    expect(figure.locator(".logit-error")).to_contain_text("Run All Cells")
    expect(figure.locator("canvas")).to_be_visible()
    page.reload()
    lab.wait_for_kernel(page)
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    expect(page.locator(".logit-still")).to_contain_text("run all its cells. A toy.")
    missing = page.get_by_text("model not found")
    expect(missing).to_have_count(1)
    expect(missing).to_be_hidden()
    assert len(lab.run_all(page)) == 1
