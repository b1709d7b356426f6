"""Live figures beside their rivals, in the lessons' own pages: python -m tests.benchmarks.figures.

Prints the Markdown tables of the performance page.
"""

import argparse
import compileall
import contextlib
import functools
import itertools
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
import numpy as np
import psutil
from helpers.notes.tools.build.notes import METADATA, Note

from tests.benchmarks.rivals import PYPLOT_LINE, RIVALS
from tests.browser import lab, running

STOPWATCH = Path(__file__).with_name("stopwatch.js")
SAMPLES = 7
RIVAL_SAMPLES = {"floor": 5, "ipympl": 2, "interact": 1}  # after each figure
SIDEWAYS = ("ArrowRight", "ArrowLeft")
LESSONS = [f"{number:02}" for number in range(1, 11)]


class Bench:
    def __init__(self, server, browser, folder, lessons):
        self.server, self.browser, self.folder = server, browser, Path(folder)
        self.notes = [Note(lab.ROOT, int(number)) for number in lessons]
        self.serial = itertools.count()

    @contextlib.contextmanager
    def notebook(self, *code, note=None, density=1):
        """A page with the note's cells, if there is a note, and then these code cells."""
        name = f"{next(self.serial)}.ipynb"
        notebook = note.convert() if note else nbformat.v4.new_notebook(metadata=METADATA)
        notebook.cells += map(nbformat.v4.new_code_cell, code)
        nbformat.write(notebook, self.folder / name)
        with self.server.open(self.browser, name, density) as page:
            page.evaluate(STOPWATCH.read_text(encoding="utf-8"))
            yield page


def presses(control, rest, keys=SIDEWAYS):
    """Milliseconds from a key press to its frame, for as many presses as are asked for."""
    page = control.page
    for number, key in enumerate(itertools.cycle(keys)):
        control.evaluate("(control) => control.focus({preventScroll: true})")
        # Long enough for the browser to finish the last picture, and at any phase of its refresh.
        page.wait_for_timeout(random.uniform(100, 117))
        page.keyboard.press(key)
        ms = page.evaluate("watch.first()")
        rest()
        if number:  # the first press fills the caches
            yield ms


def timed_controls(figure):
    """Presses of the figure's first slider and first handle; with neither, of its first menu."""
    rest = functools.partial(figure.evaluate, "(figure) => watch.sharp(figure)")
    sliders, has_handle = figure.locator("input[type=range]").all()[:1], any(lab.handles(figure))
    for slider in sliders:
        at_end = slider.input_value() == slider.get_attribute("max")
        yield presses(slider, rest, SIDEWAYS[:: -1 if at_end else 1])
    if has_handle:
        yield presses(figure.locator(".logit-stage"), rest)
    if not (sliders or has_handle):
        menu = figure.locator("select").first
        at_top = menu.evaluate("(menu) => menu.selectedIndex === 0")
        yield presses(menu, rest, ("ArrowUp", "ArrowDown")[:: -1 if at_top else 1])


def frame_times(*views, samples=SAMPLES):
    """For each view of one figure, the median time of its slower control.

    The views take turns at every press, so that all meet the same noise.
    """
    medians = [
        np.median([list(map(next, control)) for _sample in range(samples)], axis=0)
        for control in zip(*map(timed_controls, views), strict=True)
    ]
    return np.max(medians, axis=0)


def run_with_rivals(page):
    """Run All. Returns the figures by name, and each rival's slider with its presses."""
    lab.command(page, "notebook:run-all-cells")
    page.locator(".rival-interact").wait_for(state="attached")
    page.locator(".rival-answer").evaluate("(label) => watch.label(label)")
    figures = {}
    for figure in page.locator(".logit-figure").all():
        figures.setdefault(figure.get_attribute("data-figure"), figure)
    rest = functools.partial(page.wait_for_timeout, 100)
    sliders = {name: page.locator(f".rival-{name} .noUi-handle") for name in RIVALS}
    return figures, {name: (slider, presses(slider, rest)) for name, slider in sliders.items()}


def time_lesson(page, known):
    """Each new figure's milliseconds, and each rival's. The rivals take a turn after each."""
    figures, rivals = run_with_rivals(page)
    times, samples = {}, {name: [] for name in rivals}
    for name, figure in figures.items():
        if name in known:
            continue
        lab.bring_into_view(figure)
        (times[name],) = frame_times(figure)
        for rival, (slider, pressing) in rivals.items():
            lab.scroll_to(slider, "start")
            samples[rival] += itertools.islice(pressing, RIVAL_SAMPLES[rival])
    return times, {name: median(ms) for name, ms in samples.items()}


def frames(bench):
    rows = {}
    for note in bench.notes:
        with bench.notebook(*RIVALS.values(), note=note) as page:
            times, rivals = time_lesson(page, rows)
        print(
            note.notebook.stem,
            {k: round(ms) for k, ms in (times | rivals).items()},
            file=sys.stderr,
        )
        for name, ms in times.items():
            ratios = ms / rivals["floor"], rivals["ipympl"] / ms, rivals["interact"] / ms
            rows[name] = ms, rivals["floor"], *ratios
    by_speed = sorted(rows, key=lambda name: rows[name][2])
    summary = {
        f"median of {len(rows)}": np.median(list(rows.values()), axis=0),
        f"quickest, `{by_speed[0]}`": rows[by_speed[0]],
        f"slowest, `{by_speed[-1]}`": rows[by_speed[-1]],
    }
    print("| Figure | ms | Floor, ms | Times the floor | Faster than ipympl | Than `interact` |")
    print("|---|---|---|---|---|---|")
    for name, (ms, floor, *ratios) in summary.items():
        print(f"| {name} | {ms:.0f} | {floor:.0f} |", *(f"{ratio:.2f} × |" for ratio in ratios))
    print(flush=True)


def opening(note):
    """A lesson's set-up cell and first figure."""
    code = [cell.source for cell in note.convert().cells if cell.cell_type == "code"]
    return code[0], next(source for source in code if "\nfigures." in f"\n{source}")


def screens(bench):
    """The first figure at double pixel density, and on a 1920 × 1080 projector."""
    note = bench.notes[0]
    code = "\n".join(opening(note))
    with (
        running.present() as server,
        bench.notebook("") as single,
        bench.notebook("", density=2) as double,
        running.slides(bench.browser, server, note.name) as screen,
    ):
        screen.evaluate(STOPWATCH.read_text(encoding="utf-8"))
        figure = lab.show(single, code)
        projected = running.show_figure(screen, figure.get_attribute("data-figure"))
        plain, dense, large = frame_times(figure, lab.show(double, code), projected)
    report("double pixel density against single", f"{dense / plain:.2f} × as long")
    report("projector view against the notebook", f"{large / plain:.2f} × as long")


def kernel():
    children = psutil.Process().children(recursive=True)
    return next(child for child in children if "ipykernel_launcher" in child.cmdline())


def long_use(bench):
    """What a figure costs after much use: lag, idle processor time and memory."""
    code = "from helpers import figures\nfigures.likelihood_descent()"

    def megabytes():
        return kernel().memory_info().rss / 1e6

    def after_dragging():
        slider.evaluate("(slider) => watch.wiggle(slider, (ms) => ms < 3000)")
        return page.evaluate("watch.last()")

    def after_pausing():
        figure.locator(".logit-reset").click()
        play.click()
        page.wait_for_timeout(250)
        play.evaluate("(button) => button.dataset.playing === 'true' && button.click()")
        return page.evaluate("watch.last()")

    with bench.notebook("") as page:
        sizes = []
        for _run in range(35):
            figure = lab.show(page, code)
            sizes.append(megabytes())
        report("memory after 30 re-runs of a cell", f"{sizes[-1] - sizes[4]:+.1f} MB")
        slider, play = figure.locator("input[type=range]").first, figure.locator(".logit-play")
        (frame,) = frame_times(figure)
        for what, measure in [("3 s of dragging", after_dragging), ("Pause", after_pausing)]:
            lag = median(measure() for _try in range(3)) / frame
            report(f"last frame after {what}", f"{lag:.1f} frame times")
        before = megabytes()
        slider.evaluate(
            """(slider) => {
                const {dataset} = document.querySelector(".logit-figure canvas");
                const last = +dataset.frame + 1000;
                return watch.wiggle(slider, (ms) => dataset.frame < last && ms < 6e5);
            }"""
        )
        report("memory after 1,000 frames", f"{megabytes() - before:+.1f} MB")
        lab.wait_until_sharp(figure)
        used = sum(kernel().cpu_times()[:2])
        time.sleep(5)
        report(
            "processor time of a kernel idle for 5 s",
            f"{sum(kernel().cpu_times()[:2]) - used:.2f} s",
        )


def first_picture(bench):
    """Each lesson's set-up cell and first figure on a fresh kernel, in turns with pyplot."""

    def until_painted(cells):
        with bench.notebook(*cells) as page:
            page.wait_for_timeout(500)
            page.evaluate("watch.input = performance.now()")
            lab.command(page, "notebook:run-all-cells")
            return page.evaluate("watch.first()")

    pairs = [(until_painted(opening(note)), until_painted(PYPLOT_LINE)) for note in bench.notes]
    ours, pyplot = np.transpose(pairs)
    ratios = ours / np.median(pyplot)
    result = f"median lesson {np.median(ratios):.2f} ×, slowest {ratios.max():.2f} ×"
    report("first picture against pyplot's", result)


def report(what, result):
    print(f"| {what} | {result} |", flush=True)


def main():
    parts = {part.__name__: part for part in (frames, screens, long_use, first_picture)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=["frames"])
    parser.add_argument("--lessons", nargs="+", choices=LESSONS, default=LESSONS)
    options = parser.parse_args()
    start = time.monotonic()
    compileall.compile_dir(lab.ROOT / "helpers", quiet=1)  # as an install does
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.jupyterlab(folder) as server,
        lab.chromium() as browser,
    ):
        bench = Bench(server, browser, folder, options.lessons)
        if "frames" in options.parts:
            frames(bench)
        if others := [parts[part] for part in options.parts if part != "frames"]:
            print("| Measure | Result |\n|---|---|")
            for part in others:
                part(bench)
    print(f"Took {(time.monotonic() - start) / 60:.1f} minutes.", file=sys.stderr)


if __name__ == "__main__":
    main()
