"""The summary and the debugger, in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser import lab

FIRST = "from helpers import exercises\nlesson = exercises.lesson(1)"
LOOPING = """def best_threshold(miss, alarm):
    total = 0
    for cost in (miss, alarm):
        total += cost
    return alarm / total
lesson.check(best_threshold)"""


def run(page, index, source=None):
    page.evaluate(
        """([index, source]) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.deselectAll();
            notebook.activeCellIndex = index;
            if (source) notebook.activeCell.model.sharedModel.setSource(source);
            jupyterapp.commands.execute("notebook:run-cell");
        }""",
        [index, source],
    )


def shows(page, index, text):
    output = page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea")
    expect(output).to_contain_text(text, timeout=60_000)


def test_the_summary_follows_the_notebook(server, browser, folder):
    cells = [FIRST, LOOPING, "lesson.answer('spam_auc', 3 /)", "lesson.progress()"]
    lab.write_notebook(folder / "summary.ipynb", *cells)
    with server.open(browser, "summary.ipynb") as page:
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        shows(page, 2, "Run All stops here")
        run(page, 3)
        shows(page, 3, "spam_auc: not run yet")
        shows(page, 3, "may be old results if the page was reloaded")
        run(page, 0)
        run(page, 2, "lesson.answer('spam_auc', 3 / 4)")
        shows(page, 3, "spam_auc: ✓")
        shows(page, 3, "1 of 3 exercises pass")
        run(page, 1, LOOPING.replace("return", "return return"))
        shows(page, 3, "best_threshold: not run yet")
        run(page, 1, LOOPING + "\n1 / 0")  # the error comes after the check, which stands
        shows(page, 1, "Run All stops here")
        shows(page, 3, "best_threshold: ✓")


def test_a_breakpoint_in_an_answer_is_reached(server, browser, folder):
    short_limit = "\nfrom helpers import user_code\nuser_code.SECONDS = 0.3"
    lab.write_notebook(folder / "debugger.ipynb", FIRST + short_limit, LOOPING)
    with server.open(browser, "debugger.ipynb") as page:
        page.locator(".jp-DebuggerBugButton[aria-disabled=false]").click()
        gutter = page.locator(".jp-Notebook .jp-Cell").nth(1).locator("div.cm-breakpoint-gutter")
        line = page.locator(".jp-Notebook .cm-line", has_text="total += cost")

        def toggle_breakpoint(count):
            gutter.wait_for()
            page.mouse.click(gutter.bounding_box()["x"] + 4, line.bounding_box()["y"] + 6)
            expect(page.locator(".jp-DebuggerBreakpoint")).to_have_count(count, timeout=60_000)

        run(page, 0)
        run(page, 1)
        shows(page, 1, "passes")  # the time limit was in force, and must have left the debugger on
        assert "PYDEV" not in page.locator(".jp-Notebook").inner_text()
        toggle_breakpoint(1)
        run(page, 1)
        page.locator(".jp-DebuggerCallstackFrame", has_text="best_threshold").wait_for()
        toggle_breakpoint(0)
        lab.command(page, "debugger:continue")
        shows(page, 1, "passes")
        assert "PYDEV" not in page.locator(".jp-Notebook").inner_text()
