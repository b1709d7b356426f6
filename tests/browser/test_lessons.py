"""The notebooks in real JupyterLab: Run All, then use each figure that turns up."""

import contextlib
import re

import nbformat
import pytest
from helpers.notes.tools.build.notes import METADATA, every_note

from helpers.messages import languages
from tests.browser import lab
from tests.figures.dead_controls import DEAD

NOTEBOOKS = [note.notebook for note in every_note(lab.ROOT)]
NAMES = [path.relative_to(lab.ROOT / "lessons").as_posix() for path in NOTEBOOKS]
SCREEN_ROOM = 640  # of 768 pixels, what JupyterLab's bars leave
STILL_FIGURES = {"loss_surfaces"}
CONTROLS = ".logit-controls :is(input, select, button)"
IN_FRONT = "(path) => jupyterapp.shell.currentWidget.context.path === path"
DISCARD = """async () => {
    const panel = jupyterapp.shell.currentWidget;
    await panel.sessionContext.shutdown();
    panel.dispose();
}"""

# One batch of input, so that the page waits once for the kernel: open a scene (or reset), take
# some steps, change a control, and take some more.
TRIAL = """(figure, {scene, before, after, control, position, selector}) => {
    const steps = (count) => { while (count--) figure.querySelector(".logit-step").click(); };
    const opener = figure.querySelectorAll(".logit-scenes button")[scene];
    (opener ?? figure.querySelector(".logit-reset")).click();
    steps(before);
    const input = figure.querySelectorAll(selector)[control];
    if (input?.matches("button")) input.click();
    else if (input) {
        input[{range: "value", checkbox: "checked"}[input.type] ?? "selectedIndex"] = position;
        for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
    }
    steps(after);
}"""
# For each control: its label, and a position other than its present one (null for a button).
OTHER_POSITIONS = """(inputs) => inputs.map((input) => {
    if (input.matches("button")) return [input.textContent, null];
    const label = input.closest("label").querySelector("span").textContent;
    if (input.matches("select")) return [label, (input.selectedIndex + 1) % input.length];
    if (input.type === "checkbox") return [label, !input.checked];
    return [label, (+input.value + Math.ceil(0.37 * input.max)) % (+input.max + 1)];
})"""
SHOWN = """(figure) => [
    figure.querySelector("canvas").toDataURL(),
    figure.querySelector(".logit-readout").textContent,
    figure.querySelector("progress")?.value,
]"""


@pytest.fixture(scope="module")
def tab(browser, server, folder):
    """Opens one notebook after another in the same window, as a student does."""

    @contextlib.contextmanager
    def opened(notebook):
        page.errors.clear()
        lab.command(page, "docmanager:open", path=notebook)
        try:
            page.wait_for_function(IN_FRONT, arg=notebook)
            lab.wait_for_kernel(page)
            yield page
        finally:
            page.evaluate(DISCARD)

    lab.write_notebook(folder / "blank.ipynb", "")
    with server.open(browser, "blank.ipynb") as page:
        yield opened


@pytest.mark.parametrize("notebook", NAMES)
def test_run_all_and_use_every_figure(tab, notebook):
    with tab(notebook) as page:
        used = set()
        for figure in lab.run_all(page):
            lab.bring_into_view(figure)
            assert figure.bounding_box()["height"] <= SCREEN_ROOM
            assert figure.locator("canvas").get_attribute("aria-label")
            if (name := figure.get_attribute("data-figure")) not in used:
                used.add(name)
                for use in (by_slider, by_mouse, by_keyboard, by_step):
                    use(figure)
                assert idle_controls(figure) == [], name
        assert used >= figures_called_in(notebook) - STILL_FIGURES
        assert page.locator(".logit-error:not(:empty)").all_text_contents() == []
        stderr = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert stderr.all_text_contents() == []
        assert formula_faults(page) == []
        assert page.errors == []


@pytest.mark.parametrize("language", languages()[1:])
def test_every_translated_passage_renders(tab, folder, language):
    """Only a sample of these notebooks runs here, so all their text is shown on one page."""
    cells = []
    for path in sorted((folder / language).glob("*.ipynb")):
        texts = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown"]
        cells.append(nbformat.v4.new_markdown_cell("\n\n".join(texts)))
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
    nbformat.write(notebook, folder / f"text_{language}.ipynb")
    with tab(f"text_{language}.ipynb") as page:
        page.wait_for_function(
            """(n) => document.querySelectorAll(".jp-RenderedMarkdown h1").length >= n""",
            arg=len(cells),
        )
        assert formula_faults(page) == []


def test_a_faulty_formula_would_be_noticed_far_below_the_screen(tab, folder):
    texts = ["Fine: $x^2$"] * 60 + [r"$\frac{1}$ Unclosed: $\alpha"]
    cells = [nbformat.v4.new_markdown_cell(text) for text in texts]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
    nbformat.write(notebook, folder / "faulty.ipynb")
    with tab("faulty.ipynb") as page:
        lab.run_all(page)
        rejected, unseen = formula_faults(page)
        assert "mjx-merror" in rejected and "Unclosed" in unseen


def test_dead_controls_are_noticed_in_a_figure_with_play(tab, folder):
    source = (lab.ROOT / "tests/figures/dead_controls.py").read_text(encoding="utf-8")
    lab.write_notebook(folder / "dead.ipynb", source, "dead_controls()")
    with tab("dead.ipynb") as page:
        (figure,) = lab.run_all(page)
        lab.bring_into_view(figure)
        assert idle_controls(figure) == DEAD


def figures_called_in(notebook):
    cells = nbformat.read(lab.ROOT / "lessons" / notebook, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return set(re.findall(r"^figures\.(\w+)\(", code, re.MULTILINE))


def idle_controls(figure):
    """The labels of the controls that change no picture, read-out or run, in any scene."""

    def shown_after(**trial):
        with lab.answered(figure):
            figure.evaluate(TRIAL, trial | {"selector": CONTROLS})
        assert figure.locator(".logit-error").text_content() == ""
        return figure.evaluate(SHOWN)

    timings = [(0, 0), (0, 2), (2, 0)] if figure.locator(".logit-step").count() else [(0, 0)]
    idle, controls = list(range(figure.locator(CONTROLS).count())), []
    for scene in range(max(1, figure.locator(".logit-scenes button").count())):
        for before, after in timings:
            if not idle:
                return []
            setting = {"scene": scene, "before": before, "after": after}
            untouched = shown_after(**setting)
            controls = figure.locator(CONTROLS).evaluate_all(OTHER_POSITIONS)
            for index in list(idle):
                position = controls[index][1]
                if before and position is not None:
                    continue  # during a run, even a dead slider may rewind it
                if shown_after(**setting, control=index, position=position) != untouched:
                    idle.remove(index)
    return [controls[index][0] for index in idle]


def repaints(figure, action):
    before = lab.picture(figure)
    with lab.answered(figure):
        action()
    assert figure.locator(".logit-error").text_content() == ""
    return lab.picture(figure) != before


def by_slider(figure):
    """A real key press reaches the kernel, which sends back the slider's new value."""
    for slider in figure.locator("input[type=range]").all()[:1]:
        before = slider.get_attribute("aria-valuetext")
        at_start = int(slider.input_value()) <= int(slider.get_attribute("max")) / 2
        with lab.answered(figure):
            slider.press("End" if at_start else "Home")
        assert slider.get_attribute("aria-valuetext") != before
        reset(figure)


def by_mouse(figure):
    if places := [group[0] for group in lab.handles(figure) if group]:
        pulls = [(35, -25), (-35, 25)]  # a handle may stand at the end of its travel
        page = figure.page
        assert any(repaints(figure, lambda by=by: lab.drag(page, places[0], by)) for by in pulls)
        reset(figure)  # or the keyboard may find the handle at the end of its travel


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
    return page.evaluate(
        r"""async () => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const cells = notebook.widgets.filter((cell) => cell.model.type === "markdown");
            function faults({node}) {
                const copy = node.querySelector(".jp-RenderedMarkdown")?.cloneNode(true);
                if (!copy?.childElementCount) return ["a cell is not rendered"];
                const rejected = "mjx-merror, mjx-mtext[style*='red']";
                const found = [...copy.querySelectorAll(rejected)].map((e) => e.outerHTML);
                copy.querySelectorAll("mjx-container, code, pre").forEach((e) => e.remove());
                const markup = /.{0,30}(\$|\\[a-z]{2}|\*\*).{0,30}/g;
                return [...found, ...copy.textContent.match(markup) ?? []];
            }
            for (const cell of cells) {
                // JupyterLab may put off a cell until it comes into view.
                for (let tries = 0; tries < 50 && faults(cell).length; tries++) {
                    notebook.scrollToCell(cell).catch(() => {});
                    await new Promise((resolve) => setTimeout(resolve, 100));
                }
            }
            return cells.flatMap(faults);
        }"""
    )
