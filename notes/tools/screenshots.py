"""Screenshots of a lesson in real JupyterLab: python -m notes.tools.screenshots 01 DIR."""

import argparse
import shutil
import tempfile
from pathlib import Path
from typing import Any

from tests.browser import lab


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", help="such as 01 or zh/01")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--pages", action="store_true", help="the text too, in tall pages")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, lab.jupyterlab(work) as server:
        shutil.copytree(lab.ROOT / "lessons", work, dirs_exist_ok=True)
        options.folder.mkdir(parents=True, exist_ok=True)
        with lab.chromium() as browser:
            for lesson in options.lessons:
                notebook = next(Path(work).glob(f"{lesson}*.ipynb")).relative_to(work).as_posix()
                with server.open(browser, notebook) as page:
                    shoot(page, options.folder / lesson.replace("/", "_"), options)


def shoot(page: Any, stem: Path, options: argparse.Namespace) -> None:
    if options.dark:
        lab.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    for number, figure in enumerate(lab.run_all(page)):
        lab.bring_into_view(figure)
        path = f"{stem}_{number}_{figure.get_attribute('data-figure')}"
        figure.screenshot(path=f"{path}.png")
        print(f"{path}.png", f"{figure.bounding_box()['height']:.0f} px high")
        if places := [group[0] for group in lab.handles(figure) if group]:
            with lab.answered(figure):
                lab.drag(page, places[0], (45, 30))
            figure.screenshot(path=f"{path}_dragged.png")
    if options.pages:
        page.set_viewport_size({"width": 1366, "height": 1900})
        page.evaluate(
            "document.querySelectorAll('.jp-MarkdownCell details').forEach(d => d.open = true)"
        )
        scroller = page.locator(".jp-WindowedPanel-outer").last
        for number in range(30):
            top = scroller.evaluate("(e, top) => (e.scrollTop = top, e.scrollTop)", 1700 * number)
            page.wait_for_timeout(700)
            scroller.screenshot(path=f"{stem}_page{number}.png")
            if top < 1700 * number - 1:
                break
    print("JavaScript errors:", page.errors)


if __name__ == "__main__":
    main()
