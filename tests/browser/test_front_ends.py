"""One whole lesson in Notebook 7, and one in Firefox."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser import firefox, lab
from tests.browser.test_lessons import by_keyboard, by_mouse, by_slider, by_step, figures_called_in

COLLECT_ERRORS = """(errors = [], ["error", "unhandledrejection"].forEach((type) =>
    addEventListener(type, (event) => errors.push(String(event.message ?? event.reason)))))"""


def test_a_lesson_in_notebook_7(browser, server):
    with server.open(browser, "01_sigmoid.ipynb", app="notebooks") as page:
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        figures = {figure.get_attribute("data-figure"): figure for figure in lab.run_all(page)}
        assert set(figures) == figures_called_in("01_sigmoid.ipynb")
        for figure in figures.values():
            lab.bring_into_view(figure)
            for use in (by_slider, by_mouse, by_keyboard, by_step):
                use(figure)
        expect(page.locator(".logit-still:visible")).to_have_count(0)
        assert page.errors == []


def test_a_lesson_in_firefox(server, tmp_path):
    if not firefox.path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Firefox on PATH")
    notebook = "03_entropy.ipynb"
    url = f"{server.address}/lab/workspaces/firefox/tree/{notebook}?token={server.token}"
    with firefox.page(url, tmp_path) as page:
        page.wait_for(f"({lab.KERNEL_READY})()")
        page.evaluate(COLLECT_ERRORS)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
        for name in sorted(figures_called_in(notebook)):
            page.wait_for(f"!!(figure = document.querySelector('[data-figure={name}]'))")
            page.evaluate(f"({lab.SCROLL})(figure, 'center')")
            use_in_firefox(page)
        faults = ".logit-error:not(:empty), [data-mime-type='application/vnd.jupyter.stderr']"
        assert page.evaluate(f'document.querySelectorAll("{faults}").length') == 0
        assert page.evaluate("errors") == []
    server.close_sessions()


def use_in_firefox(page):
    """The page's `figure` follows a dragged handle, and a slider moved by the keyboard."""
    is_sharp = "figure.querySelector('canvas').dataset.sharp === 'true'"
    readout = "figure.querySelector('.logit-readout').textContent"

    def changes(action):
        page.wait_for(is_sharp)
        page.evaluate(f"before = [{readout}, figure.querySelector('canvas').toDataURL()]")
        action()
        page.wait_for(f"{is_sharp} && {readout} !== before[0]")
        assert page.evaluate("figure.querySelector('canvas').toDataURL() !== before[1]")

    assert not page.evaluate(
        "figure.closest('.jp-Cell').querySelector('.logit-still').checkVisibility()"
    )
    handle = page.evaluate(
        """((stage) => {
            const box = stage.getBoundingClientRect(), [[x, y]] = stage.logitHandles.flat();
            return [box.left + x * box.width, box.bottom - y * box.height];
        })(figure.querySelector('.logit-stage[tabindex]'))"""
    )
    changes(lambda: page.drag(handle, (35, 25)))
    page.evaluate("figure.querySelector('input[type=range]').focus()")
    changes(lambda: (page.press("Home"), page.press("End")))
