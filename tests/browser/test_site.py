"""The website in Chromium, as a student meets it. Python is the Pyodide that a variable names."""

import base64
import io
import re
from pathlib import Path
from urllib.parse import quote

import nbformat
import openpyxl
import pytest
from PIL import Image

from helpers.delivery.site import packages
from tests.browser import lab, small_edition, test_lessons, website
from tests.browser.website import choose_file, downloaded

SUB_PATH = "my class/课程"
LESSON = "01_sigmoid.ipynb"
MODULES = {"scipy": "scipy", "pandas": "pandas", "scikit-learn": "sklearn"}
HEAVY_WHEEL = re.compile(r"/(scipy|pandas|scikit_learn)-")


@pytest.fixture(scope="module")
def pyodide():
    return website.real_pyodide()


@pytest.fixture(scope="module")
def host(pyodide, browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    website.publish(root / SUB_PATH, None, pyodide)
    with website.host(root) as running:
        running.site = f"{running.address}/{quote(SUB_PATH)}"
        yield running


@pytest.fixture
def student(browser, host, tmp_path):
    host.sent.clear()
    with website.profile(browser.browser_type, tmp_path / "profile") as context:
        yield context
        own = (f"{host.address}/", "blob:", "data:")
        assert [url for url in context.requested if not url.startswith(own)] == []
        assert context.errors == []


def ready(student, host, notebook):
    page = website.open_notebook(student, host.site, notebook)
    website.wait_for_python(page)
    return page


def printed(cell):
    """A cell's text, without what describes its pictures."""
    texts = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if output["output_type"] == "error":
            texts.append(f"{output['ename']}: {output['evalue']}")
        elif not any(kind.startswith(("image/", "application/")) for kind in data):
            texts.append("".join(output.get("text") or data.get("text/plain", "")))
    return "".join(texts)


def error_of(cell):
    return next((out for out in cell.get("outputs", []) if out["output_type"] == "error"), None)


def run_past_errors(page):
    """Run All, and after each error go on with the next cell."""
    lab.command(page, "notebook:run-all-cells")
    start = 0
    while failed := [i for i, c in enumerate(website.cells(page)) if i >= start and error_of(c)]:
        start = failed[0] + 1
        if start == len(website.cells(page)):
            break
        website.select(page, start)
        lab.command(page, "notebook:run-all-below")


@pytest.mark.parametrize("notebook", test_lessons.NAMES)
def test_a_lesson_prints_the_same_and_its_figures_move(student, host, pyodide, notebook):
    page = ready(student, host, notebook)
    run_past_errors(page)
    absent = [MODULES[name] for name in packages.absent_from(pyodide) if name in MODULES]
    may_be_heavy = Path(notebook).name[:2] in ("04", "11", "12")
    untried, differences = [], []
    shipped = nbformat.read(lab.ROOT / "lessons" / notebook, 4).cells
    code = [
        pair for pair in zip(shipped, website.cells(page), strict=False) if "outputs" in pair[0]
    ]
    for expected, cell in code:
        error = error_of(cell) or {"ename": "", "evalue": ""}
        lacks_package = any(f"'{module}'" in error["evalue"] for module in absent)
        if may_be_heavy and (lacks_package or (untried and "NameError" in error["ename"])):
            untried.append(expected.source)
        elif not cell["execution_count"] or printed(cell) != printed(expected):
            differences.append(f"{expected.source}\n---\n{printed(expected)}\n---\n{printed(cell)}")
    assert not differences, "\n=======\n".join(differences)

    used = set()
    for figure in lab.live_figures(page):
        if (name := figure.get_attribute("data-figure")) not in used:
            used.add(name)
            lab.bring_into_view(figure)
            move(figure)
    wanted = test_lessons.figures_called_in(notebook) - test_lessons.STILL_FIGURES
    assert used >= {name for name in wanted if f"figures.{name}(" not in "".join(untried)}
    assert page.locator(".logit-error:not(:empty)").all_text_contents() == []
    assert may_be_heavy or not any(HEAVY_WHEEL.search(path) for path, _size in host.sent)
    if untried:
        pytest.skip(
            f"{len(code) - len(untried)} of {len(code)} cells and {len(used)} figures pass; "
            f"the rest need a Pyodide with {', '.join(absent)}"
        )


def move(figure):
    """Use its slider, handle and Step, and open each scene."""
    pictures = {lab.picture(figure)}
    for use in (test_lessons.by_slider, test_lessons.by_mouse, test_lessons.by_step):
        use(figure)
    for scene in figure.locator(".logit-scenes button").all():
        test_lessons.repaints(figure, scene.click)
        pictures.add(lab.picture(figure))
    for menu in figure.locator(".logit-controls select").all()[:1]:
        other = menu.evaluate("(menu) => (menu.selectedIndex + 1) % menu.length")
        test_lessons.repaints(figure, lambda m=menu, i=other: m.select_option(index=i))
        pictures.add(lab.picture(figure))
    assert len(pictures) > 1 or figure.locator("input[type=range]").count()


def outputs(page):
    """Run All, and return what each cell printed."""
    lab.command(page, "notebook:run-all-cells")
    return list(map(printed, website.cells(page)))


def picture_in(file):
    return Image.open(io.BytesIO(file.read_bytes()))


def test_a_lesson_can_be_read_while_python_loads_and_links_lead_on(student, host):
    page = student.new_page()
    page.goto(f"{host.site}/#zh")
    assert page.locator(".card:visible img").first.evaluate("(i) => i.decode().then(() => i.width)")
    with host.holding("pyodide.asm.wasm"):
        page.locator(".notebook:visible").first.click()
        page.locator(".jp-RenderedMarkdown h1").wait_for()
        page.locator(".jp-OutputArea img").wait_for()
        assert page.locator("#logit-bar[data-state=loading] progress").is_visible()
        page.get_by_role("menuitem", name="运行").wait_for()
    website.wait_for_python(page)
    with student.expect_page() as opened:
        page.locator(".jp-RenderedMarkdown a[href*='02_maximum']").first.click()
    lesson = opened.value
    website.wait_for_text(lesson)
    assert website.path(lesson) == "zh/02_maximum_likelihood.ipynb"
    lesson.get_by_role("link", name="我的文件").click()
    lesson.locator(".jp-DirListing-item[title*='zh']", has_text=LESSON).wait_for()
    lesson.reload()
    lesson.get_by_role("button", name="上传").wait_for()
    lesson.locator("#logit-bar a").first.click()
    lesson.locator("main[lang=zh]").wait_for()


OWN_GRADIENT = """
def gradient(w_hat, X, y):
    X_hat = np.column_stack([X, np.ones(len(y))])
    return SIGN * X_hat.T @ (models.sigmoid(X_hat @ w_hat) - y)
"""


def test_the_checker_hints_and_a_students_function_in_a_figure(student, host):
    page = ready(student, host, LESSON)
    website.replace_cells(
        page,
        "import numpy as np\nfrom helpers import exercises, figures, models\n"
        "lesson = exercises.lesson(2)",
        "lesson.progress()",
        OWN_GRADIENT.replace("SIGN", "-1") + "lesson.check(gradient)",
        "def gradient(w_hat, X, y):\n    while True: pass\nlesson.check(gradient)",
        "def gradient(w_hat, X, y):\n    return nothing\nlesson.check(gradient)",
        "lesson.hint('gradient')",
        "lesson.solution('gradient')",
        OWN_GRADIENT.replace("SIGN", "1") + "lesson.check(gradient)",
        "figures.likelihood_descent(scene='descent', gradient=gradient)",
    )
    _, progress, wrong, endless, broken, hint, solution, right, _ = outputs(page)
    assert "1 of 3 exercises pass" in progress
    assert "sign" in wrong and "loop" in endless and "return nothing" in broken and "✓" in right
    assert "Hint 1 of" in hint and "def gradient" in solution
    (figure,) = lab.live_figures(page)
    lab.bring_into_view(figure)
    test_lessons.by_step(figure)
    assert lab.value(figure, "trains with").text_content() == "your function"

    website.run(page, "before = len(__import__('ipywidgets').widgets.widget._instances)")
    lab.run_all(page)
    count = "print(len(__import__('ipywidgets').widgets.widget._instances) - before)"
    assert website.run(page, count) == "0\n"


def test_scenes_exports_and_chinese_text_in_pictures(student, host):
    page = ready(student, host, f"zh/{LESSON}")
    start = "from helpers import figures, set_language\nset_language('zh')\n"
    website.replace_cells(page, f"{start}shown = figures.likelihood_descent(scene='newton')\nshown")
    (figure,) = lab.run_all(page)
    lab.bring_into_view(figure)

    def menu(label):
        figure.locator(".logit-files summary").click()
        return figure.locator(".logit-files button", has_text=label)

    assert picture_in(downloaded(page, menu("PNG").click)).width > 1500
    assert downloaded(page, menu("PDF").click).read_bytes().startswith(b"%PDF")
    assert b"NotoSansSC" in downloaded(page, menu("SVG").click).read_bytes()
    assert picture_in(downloaded(page, menu("GIF").click)).n_frames > 2
    lab.wait_until_sharp(figure)
    scene, numbers = downloaded(page, menu("保存").click), figure.locator(".logit-numbers")
    saved = numbers.text_content()
    test_lessons.reset(figure)
    assert numbers.text_content() != saved
    with lab.answered(figure):
        choose_file(page, menu("场景").last, scene)
    assert numbers.text_content() == saved

    code = "shown.save_scene('场景.json'); shown.save('图.png')\n"
    code += "print(figures.likelihood_descent(scene='场景.json').scenes == shown.scenes)"
    assert website.run(page, code) == "True\n"
    file = page.evaluate("jupyterapp.serviceManager.contents.get('zh/图.png', {content: true})")
    assert Image.open(io.BytesIO(base64.b64decode(file["content"]))).width > 1500
    # matplotlib warns of a glyph that no font has.
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0


def test_the_workbench_takes_uploads_and_fetches_a_reader_when_needed(
    student, host, pyodide, tmp_path
):
    page = ready(student, host, LESSON)
    bench = page.locator(".logit-workbench")

    def upload(path, expected):
        choose_file(page, bench.locator(".logit-upload"), path)
        done = page.locator(".logit-workbench[aria-busy=false]", has_text=path.name)
        done.wait_for()
        assert bench.locator(".logit-error").text_content() == ""
        assert expected in bench.locator(".logit-summary").text_content()

    def fetched():
        wheels = re.findall(r"/(\w+)-[^/]*\.whl", " ".join(path for path, _size in host.sent))
        return [name for name in packages.ON_DEMAND if name.replace("-", "_") in wheels]

    assert fetched() == []
    website.replace_cells(page, "from helpers import workbench\nworkbench.show()")
    lab.run_all(page)
    bench.get_by_text("342 rows").wait_for()
    rows = [["身高", "体重"], *([150 + i, 50 + i * 7 % 13] for i in range(40))]
    (tmp_path / "表.csv").write_text("\n".join(f"{a},{b}" for a, b in rows), encoding="gbk")
    upload(tmp_path / "表.csv", "Target: 体重")
    assert fetched() == ["chardet"]
    figure = page.locator(".logit-figure")
    lab.bring_into_view(figure)
    move(figure)
    if "python-calamine" not in packages.absent_from(pyodide):
        workbook = openpyxl.Workbook()
        for row in rows[:31]:
            workbook.active.append(row)
        workbook.save(tmp_path / "table.xlsx")
        upload(tmp_path / "table.xlsx", "30 rows")
        assert fetched() == ["chardet", "python-calamine"]


@pytest.fixture(scope="module")
def versions(pyodide, tmp_path_factory):
    root = tmp_path_factory.mktemp("versions")
    return [
        website.publish(root / f"site{n}", small_edition.write(root / f"edition{n}", n), pyodide)
        for n in (1, 2)
    ]


def update(page):
    """Take the new version, and return the notice on top and the other cells' text."""
    with page.expect_navigation():
        page.locator("#logit-bar[data-outdated=true] #logit-fresh").click()
    website.wait_for_bar(page, outdated="false")
    notice, *others = website.sources(website.cells(page))
    return notice, others


def with_answer(topic, language, text):
    *course, stub = website.sources(small_edition.lesson(topic, language, version=2).cells)
    return [*course, stub + text]


def test_work_survives_a_restart_and_goes_into_a_new_version(browser, versions, tmp_path):
    def visit():
        return website.profile(browser.browser_type, tmp_path / "profile")

    with website.host(versions[0]) as host:
        with visit() as student:
            page = website.open_notebook(student, host.address, "zh/backup.ipynb")
            website.type_answer(page, " # 我的")
            website.wait_for_bar(page, saved="saved")
            read = "print(helpers.datasets.read_table('表.csv', target='体重').y.sum())"
            website.wait_for_python(page)
            assert website.run(page, f"import helpers; {read}") == "20\n"
        host.folder = versions[1]
        with visit() as student:
            page = website.open_notebook(student, host.address, "zh/backup.ipynb")
            notice, cells = update(page)
            assert cells == with_answer("backup", "zh", " # 我的")
            (copy,) = website.kept_copies(page, "zh/backup.ipynb")
            assert "新版本" in notice and Path(copy).name in notice
            assert "v1" in website.stored(page, copy)[1]
            assert student.errors == []


@pytest.mark.parametrize(("name", "topic"), [("backup", "backup"), ("forests", "trees")])
def test_work_that_the_last_release_stored_goes_into_a_new_version(browser, versions, name, topic):
    with website.host(versions[1]) as host, website.returning_student(browser, host) as student:
        page = website.open_notebook(student, host.address, f"{name}.ipynb")
        assert update(page)[1] == with_answer(topic, "en", f"  # 我的 {topic}")


def test_a_tap_at_once_runs_the_lesson_and_so_does_one_after_a_restart(browser, versions):
    options = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
    with website.host(versions[1]) as host, browser.new_context(**options) as phone:
        phone.set_default_timeout(180_000)
        page = phone.new_page()
        page.goto(website.address(host.address, "figure.ipynb"))
        page.locator("#logit-run").tap()
        page.locator(".logit-stage canvas[data-frame]").wait_for()
        website.run(page, "before = True")
        page.locator("#logit-restart").tap()
        page.locator(".jp-Dialog .jp-mod-accept").tap()
        website.replace_cells(page, "print('before' in dir(), 'at all')")
        page.locator("#logit-run").tap()
        page.get_by_text("False at all").wait_for()
