"""The website beside an empty JupyterLite and JupyterLab: python -m tests.benchmarks.website."""

import argparse
import hashlib
import json
import os
import shutil
import tempfile
import time
import zlib
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np

from helpers.delivery.site import folder, lite, packages
from tests.benchmarks import figures
from tests.benchmarks.rivals import PYPLOT_LINE
from tests.browser import lab, website

LESSON, EMPTY = "01_sigmoid.ipynb", "empty.ipynb"
PICTURE = {LESSON: ".logit-figure canvas[data-frame]", EMPTY: ".jp-OutputArea img"}
MEASURES = [("text", "s"), ("first figure", "s"), ("download", "MB"), ("compressed", "MB")]


def build_empty(site, pyodide):
    """JupyterLite as it comes, with the same Pyodide, and a notebook that plots a line."""
    site.mkdir()
    lab.write_notebook(site / EMPTY, *PYPLOT_LINE)
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    config = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{lite.KERNEL_EXTENSION}:kernel": kernel},
    }
    files = {EMPTY: (site / EMPTY).read_bytes()}
    lite.run_jupyterlite(site / "app", files, config, [lite.KERNEL_EXTENSION])
    copy = shutil.copytree(pyodide, site / "app/pyodide")

    # Its kernel would fetch `comm` from PyPI, so serve that from the same host.
    file, wheel = packages.pack("comm", packages.installed_files("comm"))
    (copy / file).write_bytes(wheel)
    lock = json.loads((copy / "pyodide-lock.json").read_bytes())
    lock["packages"]["comm"] = lock["packages"]["six"] | {
        "name": "comm",
        "version": file.split("-")[1],
        "file_name": file,
        "sha256": hashlib.sha256(wheel).hexdigest(),
        "imports": ["comm"],
    }
    (copy / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def first_picture_cell(root, notebook):
    cells = nbformat.read(root / notebook / "app/files" / notebook, 4).cells
    return next(i for i, c in enumerate(cells) if c.source.startswith(("figures.", "plt.")))


def visit(browser, host, root, notebook, profile):
    """Seconds to the text and to the first picture, and megabytes as sent and if compressed."""
    with website.profile(browser.browser_type, profile) as context:
        host.sent.clear()
        start = time.perf_counter()
        page = website.open_notebook(context, f"{host.address}/{notebook}", notebook)
        page.locator(".jp-Cell .cm-line, .jp-RenderedMarkdown h1").locator(
            "visible=true"
        ).first.wait_for()
        text = time.perf_counter() - start
        page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
        website.select(page, first_picture_cell(root, notebook))
        page.evaluate(
            """() => {
                jupyterapp.shell.currentWidget.model.cells.get(
                    jupyterapp.shell.currentWidget.content.activeCellIndex).outputs.clear();
                jupyterapp.commands.execute("notebook:run-all-above");
                jupyterapp.commands.execute("notebook:run-cell");
            }"""
        )
        page.wait_for_function("(css) => document.querySelector(css)", arg=PICTURE[notebook])
        picture, sent = time.perf_counter() - start, list(host.sent)
    paths = [root / unquote(urlsplit(path).path)[1:] for path, _size in sent]
    compressed = sum(len(zlib.compress(p.read_bytes(), 1)) for p in paths if p.is_file())
    return text, picture, sum(size for _path, size in sent) / 1e6, compressed / 1e6


def visits(browser, host, root, rounds):
    results = {LESSON: [], EMPTY: []}
    for number in range(rounds):
        for notebook in list(results)[:: -1 if number % 2 else 1]:
            with tempfile.TemporaryDirectory() as profile:
                both = [visit(browser, host, root, notebook, profile) for _visit in range(2)]
            results[notebook].append(both)
    ours, empty = (np.median(values, axis=0) for values in results.values())
    print("| | Lesson 1 | Empty notebook | Ratio |\n|---|---|---|---|")
    for name, *both in zip(["first visit", "second visit"], ours, empty, strict=True):
        for (what, unit), a, b in zip(MEASURES, *both, strict=True):
            ratio = f"{a / b:.2f}" if b >= 0.05 else ""
            print(f"| {name}: {what} | {a:.1f} {unit} | {b:.1f} {unit} | {ratio} |", flush=True)


def figures_by_name(page):
    return {figure.get_attribute("data-figure"): figure for figure in lab.run_all(page)[::-1]}


def frames(browser, host, root, lessons):
    """Each figure in its lesson's own page, on the website and in JupyterLab by turns."""
    print("\n| A frame of | Website | JupyterLab | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as local, lab.jupyterlab(local) as server:
        bench = figures.Bench(server, browser, local, lessons)
        for note in bench.notes:
            with (
                bench.notebook(note=note) as installed,
                website.profile(browser.browser_type, root / note.notebook.stem) as context,
            ):
                site = f"{host.address}/{LESSON}"
                page = website.open_notebook(context, site, note.name)
                website.wait_for_python(page)
                page.evaluate(figures.STOPWATCH.read_text(encoding="utf-8"))
                ours, theirs = figures_by_name(page), figures_by_name(installed)
                for name in reversed(ours):
                    lab.bring_into_view(ours[name])
                    lab.bring_into_view(theirs[name])
                    a, b = figures.frame_times(ours[name], theirs[name])
                    print(f"| `{name}` | {a:.0f} ms | {b:.0f} ms | {a / b:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    given = os.environ.get(website.PYODIDE_VARIABLE)
    parser.add_argument("--pyodide", type=Path, default=given, required=not given)
    parser.add_argument("--rounds", type=int, default=2, help="pairs of visits to each notebook")
    parser.add_argument("--lessons", nargs="+", choices=figures.LESSONS, default=["01"])
    parts = ["visits", "frames"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    pyodide = packages.find_distribution(options.pyodide)
    with tempfile.TemporaryDirectory() as scratch, lab.chromium() as browser:
        root = Path(scratch)
        list(folder.write(root / LESSON, pyodide=pyodide))
        with website.host(root) as host:
            if "visits" in options.parts:
                build_empty(root / EMPTY, pyodide)
                visits(browser, host, root, options.rounds)
            if "frames" in options.parts:
                frames(browser, host, root, options.lessons)


if __name__ == "__main__":
    main()
