"""Every notebook in real JupyterLab: Run All, then move each figure that turns up."""

import re

import nbformat
import pytest

from helpers import figures
from helpers.delivery import build
from tests.browser import lab

NOTEBOOKS = [build.notebook_path(lab.ROOT, note) for note in build.notes(lab.ROOT)]
NAMES = [path.relative_to(lab.ROOT / "lessons").as_posix() for path in NOTEBOOKS]
SCREEN_ROOM = 640  # of 768 pixels, what JupyterLab's bars leave


@pytest.mark.parametrize("notebook", NAMES)
def test_run_all_and_move_every_figure(browser, server, notebook):
    with server.open(browser, notebook) as page:
        shown = lab.run_all(page)
        names = [figure.get_attribute("data-figure") for figure in shown]
        assert set(names) >= live_figures_in(notebook)
        for figure in shown:
            lab.bring_into_view(figure)
            assert figure.bounding_box()["height"] <= SCREEN_ROOM
            for move in (by_slider, by_mouse, by_keyboard, by_step):
                move(figure)
        assert page.locator(".logit-error:not(:empty)").all_text_contents() == []
        stderr = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert stderr.all_text_contents() == []
        assert formula_faults(page) == []
        assert page.errors == []


def live_figures_in(notebook):
    cells = nbformat.read(lab.ROOT / "lessons" / notebook, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    called = set(re.findall(r"^figures\.(\w+)\(", code, re.MULTILINE))
    return {name for name in called if getattr(figures, name)()._session.plan.is_live}


def repaints(figure, action):
    before = lab.picture(figure)
    with lab.answered(figure):
        action()
    assert figure.locator(".logit-error").text_content() == ""
    return lab.picture(figure) != before


def by_slider(figure):
    def to_far_end(slider):
        at_start = int(slider.input_value()) <= int(slider.get_attribute("max")) / 2
        return lambda: slider.press("End" if at_start else "Home")

    if sliders := figure.locator("input[type=range]").all():
        changed = any(repaints(figure, to_far_end(slider)) for slider in sliders)
        # A step size shows nothing until the next step, which by_step takes.
        assert changed or figure.locator(".logit-step").count()
        reset(figure)


def by_mouse(figure):
    if places := [group[0] for group in lab.handles(figure) if group]:
        pulls = [(35, -25), (-35, 25)]  # a handle may stand at the end of its travel
        page = figure.page
        assert any(repaints(figure, lambda by=by: lab.drag(page, places[0], by)) for by in pulls)
        reset(figure)


def by_keyboard(figure):
    def press(*keys):
        figure.locator(".logit-stage").focus()
        for key in keys * 4:
            figure.page.keyboard.press(key)

    if any(lab.handles(figure)):
        ways = [("ArrowRight", "ArrowUp"), ("ArrowLeft", "ArrowDown")]
        assert any(repaints(figure, lambda keys=keys: press(*keys)) for keys in ways)


def by_step(figure):
    if figure.locator(".logit-step").count():
        assert any(repaints(figure, figure.locator(".logit-step").click) for _press in range(2))


def reset(figure):
    with lab.answered(figure):
        figure.locator(".logit-reset").click()


def formula_faults(page):
    """Formulas that MathJax rejected, and TeX that it never saw."""
    for cell in page.locator(".jp-MarkdownCell").all():
        cell.evaluate("(element) => element.scrollIntoView()")
    page.wait_for_timeout(500)
    return page.evaluate(
        r"""() => [...document.querySelectorAll(".jp-MarkdownCell")].flatMap((cell) => {
            const copy = cell.querySelector(".jp-RenderedMarkdown")?.cloneNode(true);
            if (!copy) return ["a cell is not rendered"];
            const rejected = "mjx-merror, mjx-mtext[style*='red']";
            const faults = [...copy.querySelectorAll(rejected)].map((e) => e.outerHTML);
            copy.querySelectorAll("mjx-container, code, pre").forEach((e) => e.remove());
            const markup = /.{0,30}(\$|\\[a-z]{2}|\*\*).{0,30}/g;
            return [...faults, ...copy.textContent.match(markup) ?? []];
        })"""
    )
