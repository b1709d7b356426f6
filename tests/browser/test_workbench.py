"""The workbench in real JupyterLab, with real uploads."""

import numpy as np
from playwright.sync_api import expect

from tests.browser import lab

AWKWARD = ["<b>x</b>", "$x$ and $y$", "a_b 身高", "<i>kind"]


def write_table(path, rows):
    X = np.random.default_rng(0).normal(size=(rows, 3))
    lines = [f"{a};{b};{c};{'<u>' if a + c > b else '$n$'}" for a, b, c in X.tolist()]
    text = "\r\n".join(["A title", ";".join(AWKWARD), *lines, ";;1;<u>"]).replace(".", ",")
    path.write_text(text, encoding="utf-8-sig", newline="")
    return path


def test_upload_choose_fail_and_carry_on(browser, server, folder, tmp_path):
    lab.write_notebook(folder / "bench.ipynb", "from helpers import workbench\nworkbench.show()")
    with server.open(browser, "bench.ipynb") as page:
        lab.run_all(page)
        bench, figure = page.locator(".logit-workbench"), page.locator(".logit-figure")
        summary, error = bench.locator(".logit-summary"), bench.locator(".logit-error")

        def upload(path):
            with page.expect_file_chooser() as chooser:
                bench.locator(".logit-upload").click()
            chooser.value.set_files(path)

        def wait_for(place, text):
            place.filter(has_text=text).wait_for()
            page.locator(".logit-workbench:not([aria-busy=true])").wait_for()

        wait_for(summary, "342 rows")
        still = page.locator(".jp-OutputArea img")
        penguins = still.get_attribute("src")
        upload(write_table(tmp_path / "$s$ 表.csv", 200))
        wait_for(summary, "200 rows")
        assert "missing value: 1 (row 203)" in summary.text_content()
        assert bench.locator("select[name=target] option").all_text_contents() == AWKWARD
        wait_for(figure, f"weight of {AWKWARD[2]}")
        assert all(f"weight of {name}" in figure.text_content() for name in AWKWARD[:3])
        bench.get_by_role("checkbox", name=AWKWARD[2]).uncheck()
        figure.filter(has_not_text=AWKWARD[2]).wait_for()
        wait_for(summary, "200 rows")
        expect(page.locator(".logit-fitted tbody th")).to_have_text(AWKWARD[:2])
        assert page.locator(".jp-OutputArea :is(mjx-container, i, u)").count() == 0
        assert still.get_attribute("src") != penguins and not still.is_visible()

        lab.bring_into_view(figure)
        before = lab.picture(figure)
        with lab.answered(figure):
            figure.locator("select").first.select_option(label="QDA")
        assert lab.picture(figure) != before
        for name in ("<u>", "$n$"):
            figure.get_by_label("positive class").select_option(label=name)
            expect(page.locator(".logit-fitted")).to_contain_text(f"odds of {name} against")

        (tmp_path / "unclear.csv").write_text(
            "x;y\n" + "".join(f"{i},234;{i * i}\n" for i in range(1, 21)), encoding="utf-8"
        )
        upload(tmp_path / "unclear.csv")
        wait_for(error, "“1,234” could mean")
        figure.wait_for(state="detached")
        expect(page.locator(".logit-fitted, .jp-OutputArea img")).to_have_count(0)
        bench.locator("select[name=decimal]").select_option(",")
        wait_for(figure, "training R²")
        assert error.text_content() == ""

        with (tmp_path / "huge.csv").open("wb") as file:
            file.truncate(51_000_000)
        upload(tmp_path / "huge.csv")
        wait_for(error, "50 MB")

        large = write_table(tmp_path / "large.csv", 180_000)
        assert large.stat().st_size > 10 * 2**20  # more than Jupyter takes in one message
        upload(large)
        summary.filter(has_text="Fitting").wait_for()
        assert bench.locator(".logit-file").text_content() == "large.csv"
        assert bench.locator("progress").is_visible()
        wait_for(summary, "180000 rows")

        (tmp_path / "bare.txt").write_text(
            "".join(f"{i % 7}.5  {'ab'[i % 2]}  {i % 5}.5\n" for i in range(20)), encoding="utf-8"
        )
        upload(tmp_path / "bare.txt")
        wait_for(error, "“no header”")
        bench.locator("select[name=header]").select_option(label="no header")
        wait_for(summary, "Features: A, B = b. Target: C.")

        write_table(folder / "named.csv", 30)
        bench.get_by_role("textbox").fill("named.csv")
        bench.get_by_role("textbox").press("Enter")
        wait_for(summary, "Table of 30 rows")
        assert figure.count() == 1 and page.errors == []


UNRELIABLE = """
import time
from helpers import workbench
from helpers.notes.lesson11.figures._comparison import Comparison
from helpers.notes.lesson11.workbench import panel
from helpers.notes.lesson11.workbench.panel import Menus

steps, send, lose = Comparison.steps, Menus.send, []

def endless_when_the_target_is_z_or_w(comparison):
    while comparison.table.target_name in "zw":
        yield 0.5, "Stuck"
        if comparison.table.target_name == "z":
            open("sleeping", "w").close()
        time.sleep(60 if comparison.table.target_name == "z" else 0.1)
    if comparison.table.target_name == "x":
        lose.append("the next reply")
    yield from steps(comparison)

def lossy(menus, message):
    if not (lose and lose.pop()):
        send(menus, message)

Comparison.steps, Menus.send = endless_when_the_target_is_z_or_w, lossy
panel.OPENING_SECONDS = 0  # so the page has to finish the opening
workbench.show("small.csv")
"""


def test_it_recovers_from_an_interrupt_a_stop_and_a_lost_reply(browser, server, folder):
    rows = "".join(f"{i % 4}.5,{i % 5}.5,{i % 3}.5,{i % 7}.5\n" for i in range(20))
    (folder / "small.csv").write_text("w,z,x,y\n" + rows, encoding="utf-8")
    lab.write_notebook(folder / "unreliable.ipynb", UNRELIABLE)
    with server.open(browser, "unreliable.ipynb") as page:
        lab.run_all(page)
        bench = page.locator(".logit-workbench")
        ready = page.locator(".logit-workbench[aria-busy=false]")
        target = bench.locator("select[name=target]")

        ready.filter(has_text="Target: y").wait_for()
        target.select_option("z")
        bench.filter(has_text="Stuck").wait_for()
        while not (folder / "sleeping").exists():
            page.wait_for_timeout(50)
        lab.command(page, "notebook:interrupt-kernel")
        ready.filter(has_text="Stopped. Change a menu").wait_for()
        assert target.input_value() == "z"

        target.select_option("w")
        bench.get_by_role("button", name="Stop").click()
        ready.filter(has_text="Stopped. Change a menu").wait_for()
        assert (
            target.input_value() == "w" and not bench.get_by_text("Stop", exact=True).is_visible()
        )

        target.select_option("x")
        ready.filter(has_text="Target: x").wait_for()
        assert "Waiting" not in bench.text_content() and page.errors == []


def test_it_outlives_anywidgets_limit_keeps_its_keys_and_reopens_as_a_picture(
    browser, server, folder
):
    lab.write_notebook(folder / "late.ipynb", "from helpers import workbench\nworkbench.show()")
    with server.open(browser, "late.ipynb", app="notebooks") as page:
        lab.expire_anywidgets_limit(page)
        lab.run_all(page)
        ready = page.locator(".logit-workbench[aria-busy=false]")
        ready.filter(has_text="342 rows").wait_for()
        ready.get_by_role("checkbox", name="body_mass_g").press("Space")
        page.locator(".logit-figure").filter(has_not_text="body_mass_g").wait_for()
        ready.get_by_role("button", name="All").press("Enter")
        page.locator(".logit-figure").filter(has_text="body_mass_g").wait_for()
        assert page.errors and all("Failed to initialize model" in error for error in page.errors)
        assert page.locator(".jp-OutputArea-child:visible").count() == 2  # with the table

        lab.command(page, "docmanager:save")
        server.close_sessions()
        page.reload()
        page.get_by_text("model not found").wait_for(state="attached")
        assert not page.get_by_text("model not found").is_visible()
        assert page.locator(".jp-OutputArea img").is_visible()
        assert "run all its cells" in page.locator(".logit-still").inner_text()


def test_the_scripts_of_the_menus_and_of_the_figure_speak_chinese(browser, server, folder):
    code = 'from helpers import set_language, workbench\nset_language("zh")\nworkbench.show()'
    lab.write_notebook(folder / "chinese.ipynb", code)
    with server.open(browser, "chinese.ipynb") as page:
        lab.run_all(page)
        expect(page.locator(".logit-upload")).to_contain_text("上传")
        expect(page.locator("select[name=task] option").first).to_have_text("自动")
        expect(page.locator(".logit-reset")).to_have_text("重置")
