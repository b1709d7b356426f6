"""Live figures under a finger, on a tablet and on a phone, as the command serves them."""

import pytest
from playwright.sync_api import expect

from tests.browser import lab, running
from tests.browser.lab import value
from tests.live.toy import IMPORT

TABLET, PHONE = (820, 1180), (388, 800)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with running.command("--folder", folder) as server:
        lab.write_notebook(folder / "toy.ipynb", "", "pass" + "\n#" * 100)
        yield server


def swipe(page, start, by):
    touch = page.context.new_cdp_session(page)
    for step in range(6):
        point = {"x": start[0] + by[0] * step / 5, "y": start[1] + by[1] * step / 5}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    page.wait_for_timeout(200)  # or the page would go on scrolling by itself
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def scrolls(figure, start, by=(0, -60)):
    corner = lab.place(figure, 0, 0)
    swipe(figure.page, start, by)
    return lab.place(figure, 0, 0) != corner


def test_a_swipe_scrolls_unless_it_starts_on_a_handle_or_the_pad(browser, course):
    with course.open(browser, "toy.ipynb", size=TABLET, touch=True) as page:
        expect(page.locator("#filebrowser")).to_be_hidden()
        figure = lab.show(page, IMPORT + "toy()")
        assert scrolls(figure, lab.place(figure, 0.7, 0.4))
        page.touchscreen.tap(*lab.place(figure, 0.8, 0.4))
        expect(value(figure, "<b>$x$")).to_have_text("2")
        x, y = lab.handles(figure)[0][0]
        with lab.answered(figure):
            assert not scrolls(figure, (x + 18, y), (0, -40))  # beyond a mouse's reach
        assert lab.handles(figure)[0][0][1] == pytest.approx(y - 40, abs=2)
        expect(value(figure, "<b>$x$")).to_have_text("2")

        figure = lab.show(page, IMPORT + "pad()")
        assert scrolls(figure, lab.place(figure, 0.75, 0.3))
        assert not scrolls(figure, lab.place(figure, 0.2, 0.3))
        expect(value(figure, "strokes")).to_have_text("1")
        expect(value(figure, "level")).to_have_text("0.5")
        page.touchscreen.tap(*lab.place(figure, 0.75, 0.2))
        expect(value(figure, "level")).to_have_text("0.1")

        page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        figure = lab.show(page, IMPORT + "toy()")
        assert figure.locator(".logit-stage canvas").bounding_box()["width"] == 660
        assert figure.bounding_box()["width"] < PHONE[0]
        assert scrolls(figure, lab.place(figure, 0.4, 0.8), (-100, 0))
        assert page.errors == []


def test_a_half_run_lesson_keeps_its_live_figure_after_a_reload(browser, course):
    with course.open(browser, "01_sigmoid.ipynb") as page:
        expect(page.locator("#filebrowser")).to_be_visible()
        page.evaluate(
            """async () => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = 1 + [...notebook.model.cells].findIndex(
                    (cell) => cell.type === "code" && /^figures\\./m.test(cell.sharedModel.source));
                await jupyterapp.commands.execute("notebook:run-all-above");
                await jupyterapp.commands.execute("docmanager:save");
            }"""
        )
        page.reload()
        lab.wait_for_kernel(page)
        lab.bring_into_view(page.locator(".logit-figure"))
    assert "Warning" not in course.output()
