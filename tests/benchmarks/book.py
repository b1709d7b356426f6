"""A reading page beside the notebook page and JupyterLab: python -m tests.benchmarks.book."""

import argparse
import os
import tempfile
import time
from pathlib import Path

import numpy as np

from helpers.delivery.book import pages
from helpers.delivery.site import folder, packages
from tests.benchmarks import figures
from tests.benchmarks import website as notebook_page
from tests.benchmarks.website import LESSON
from tests.browser import lab, website

FRAME = ".logit-figure canvas[data-frame]"

PRESSES = 25  # a frame takes two to four screen refreshes, so a median of a few presses jumps


def megabytes(host):
    return sum(size for _path, size in host.sent) / 1e6


def visit(browser, host, profile):
    """Seconds from the address to the text, and to the first live frame if touched at once."""
    with website.profile(browser.browser_type, profile) as context:
        host.sent.clear()
        start = time.perf_counter()
        page = context.new_page()
        page.goto(f"{host.address}/{LESSON}/{pages.address(LESSON)}", wait_until="commit")
        page.locator("main h1").wait_for()
        text = time.perf_counter() - start
        page.wait_for_load_state("domcontentloaded")
        page.locator("[data-wake]").first.click()
        page.wait_for_function("(css) => document.querySelector(css)", arg=FRAME)
        return text, time.perf_counter() - start, megabytes(host)


def visits(browser, host, root, rounds):
    ways = [
        lambda profile: visit(browser, host, profile),
        lambda profile: notebook_page.visit(browser, host, root, LESSON, profile)[:3],
    ]
    results = {way: [] for way in ways}
    for number in range(rounds):
        for way in ways[:: -1 if number % 2 else 1]:
            with tempfile.TemporaryDirectory() as profile:
                results[way].append(way(profile))
    print("| Lesson 1, first visit | Reading page | Notebook page | Ratio |\n|---|---|---|---|")
    measures = [("text", "s"), ("first live frame", "s"), ("downloaded by then", "MB")]
    medians = (np.median(values, axis=0) for values in results.values())
    for (what, unit), a, b in zip(measures, *medians, strict=True):
        print(f"| {what} | {a:.2f} {unit} | {b:.2f} {unit} | {a / b:.2f} |", flush=True)


def weights(browser, host, root):
    """What each page downloads if it is read to its end, and no figure is touched."""
    sizes = {}
    for path in sorted((root / LESSON / pages.FOLDER).rglob("??_*.html")):
        with browser.new_context() as context:
            host.sent.clear()
            page = context.new_page()
            page.goto(f"{host.address}/{path.relative_to(root).as_posix()}")
            page.evaluate(
                """() => Promise.all([document.fonts.ready,
                    ...[...document.images].map((it) => ((it.loading = "eager"), it.decode()))])"""
            )
            sizes[path.relative_to(root / LESSON).as_posix()] = megabytes(host)
    heaviest = max(sizes, key=sizes.get)
    print(f"\nThe heaviest of {len(sizes)} pages, {heaviest}: {sizes[heaviest]:.2f} MB", flush=True)


def frames(browser, host, root, lessons):
    """Each figure on its reading page and in JupyterLab by turns."""
    print("\n| A frame of | Reading page | JupyterLab | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as local, lab.jupyterlab(local) as server:
        bench = figures.Bench(server, browser, local, lessons)
        for note in bench.notes:
            with (
                bench.notebook(note=note) as installed,
                website.profile(browser.browser_type, root / note.notebook.stem) as context,
            ):
                theirs, page = notebook_page.figures_by_name(installed), context.new_page()
                page.goto(f"{host.address}/{LESSON}/{pages.address(note.notebook.name)}")
                page.evaluate(figures.STOPWATCH.read_text(encoding="utf-8"))
                for figure in page.locator("figure:has(button)").all():
                    figure.locator("img").click()
                    name = figure.locator(".logit-figure").get_attribute("data-figure")
                    if other := theirs.pop(name, None):
                        lab.bring_into_view(figure)
                        lab.bring_into_view(other)
                        a, b = figures.frame_times(figure, other, samples=PRESSES)
                        print(f"| `{name}` | {a:.0f} ms | {b:.0f} ms | {a / b:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    given = os.environ.get(website.PYODIDE_VARIABLE)
    parser.add_argument("--pyodide", type=Path, default=given, required=not given)
    parser.add_argument("--rounds", type=int, default=4, help="first visits to each page")
    parser.add_argument("--lessons", nargs="+", choices=figures.LESSONS, default=["01"])
    options = parser.parse_args()
    pyodide = packages.find_distribution(options.pyodide)
    with tempfile.TemporaryDirectory() as scratch, lab.chromium() as browser:
        root = Path(scratch)
        list(folder.write(root / LESSON, pyodide=pyodide))
        with website.host(root) as host:
            visits(browser, host, root, options.rounds)
            weights(browser, host, root)
            frames(browser, host, root, options.lessons)


if __name__ == "__main__":
    main()
