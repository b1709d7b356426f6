"""Every live figure beside its rivals, in real JupyterLab: python -m tests.benchmarks.figures."""

import argparse
import compileall
import contextlib
import functools
import itertools
import random
import re
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from helpers import figures
from helpers.delivery import build
from tests.benchmarks.rivals import PYPLOT_LINE, RIVALS
from tests.browser import lab, running

STOPWATCH = Path(__file__).with_name("stopwatch.js")
WARM_UP, SAMPLES = 2, 11
SIDEWAYS = ("ArrowRight", "ArrowLeft")
IMPORT = "from helpers import figures"


class Bench:
    def __init__(self, server, browser, folder, names):
        self.server, self.browser, self.folder, self.names = server, browser, Path(folder), names
        self.serial = itertools.count()

    @contextlib.contextmanager
    def notebook(self, *cells, density=1):
        name = f"{next(self.serial)}.ipynb"
        lab.write_notebook(self.folder / name, *cells)
        with self.server.open(self.browser, name, density) as page:
            page.evaluate(STOPWATCH.read_text(encoding="utf-8"))
            yield page


def show(page, name):
    page.evaluate(
        "(code) => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(code)",
        f"{IMPORT}\nfigures.{name}()",
    )
    lab.run_all(page)
    figure = page.locator(f".logit-figure[data-figure={name}]")
    lab.bring_into_view(figure)
    return figure


def presses(control, rest, keys=SIDEWAYS):
    """Milliseconds from a key press to its frame, for as many presses as are asked for."""
    page = control.page
    for number, key in enumerate(itertools.cycle(keys)):
        control.focus()
        # Long enough for the browser to finish the last picture, and at any phase of its refresh.
        page.wait_for_timeout(random.uniform(150, 167))
        page.keyboard.press(key)
        ms = page.evaluate("watch.first()")
        rest()
        if number >= WARM_UP:
            yield ms


def timed_controls(figure):
    """Presses of the figure's first slider and first handle; with neither, of its first menu."""
    rest = functools.partial(lab.wait_until_sharp, figure)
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


def frame_times(*views):
    """For each view of one figure, the median time of its slower control.

    The views take turns at every press, so that all meet the same noise.
    """
    medians = [
        np.median([list(map(next, control)) for _sample in range(SAMPLES)], axis=0)
        for control in zip(*map(timed_controls, views), strict=True)
    ]
    return np.max(medians, axis=0)


def rival_presses(page):
    lab.command(page, "notebook:run-all-cells")
    handle = page.locator(".noUi-handle")
    handle.scroll_into_view_if_needed()
    page.wait_for_timeout(2000)
    for label in page.locator(".answer").all():
        label.evaluate("(label) => watch.label(label)")
    return presses(handle, lambda: page.wait_for_timeout(300))


def after_dragging(slider):
    slider.evaluate("(slider) => watch.wiggle(slider, (ms) => ms < 3000)")
    return slider.page.evaluate("watch.last()")


def after_pausing(play):
    play.page.locator(".logit-reset").click()
    play.click()
    play.page.wait_for_timeout(250)
    play.evaluate("(button) => button.dataset.playing === 'true' && button.click()")
    return play.page.evaluate("watch.last()")


def lags(figure):
    for measure, selector in [
        (after_dragging, "input[type=range]"),
        (after_pausing, ".logit-play"),
    ]:
        control = figure.locator(selector).first
        yield median(measure(control) for _try in range(3)) if control.count() else None


def idle_seconds(process):
    used = sum(process.cpu_times()[:2])
    time.sleep(5)
    return sum(process.cpu_times()[:2]) - used


def latency(bench):
    rows, double, samples = {}, {}, {name: [] for name in RIVALS}
    with contextlib.ExitStack() as stack:
        plain = stack.enter_context(bench.notebook(""))
        process = kernel()
        dense = stack.enter_context(bench.notebook("", density=2))
        pressing = {
            name: rival_presses(stack.enter_context(bench.notebook(source)))
            for name, source in RIVALS.items()
        }
        for name in bench.names:
            figure = show(plain, name)
            frame, double[name] = frame_times(figure, show(dense, name))
            for rival, times in samples.items():
                times += itertools.islice(pressing[rival], 3)
            rows[name] = [frame, *lags(figure)]
        idle = idle_seconds(process)
    rivals = {name: median(times) for name, times in samples.items()}

    print("| Figure | ms | ms at double density | ms after a drag | ms after Pause |")
    print("|---|---|---|---|---|")
    for name, (frame, *late) in rows.items():
        cells = ["" if ms is None else f"{ms:.0f}" for ms in (frame, double[name], *late)]
        print(f"| `{name}` | {' | '.join(cells)} |")
    print(", ".join(f"{name} {ms:.0f} ms" for name, ms in rivals.items()))
    frames = [row[0] for row in rows.values()]
    middle, slowest = median(frames), max(frames)
    report("interact / median figure", rivals["interact"] / middle, "at least 4")
    report("ipympl / median figure", rivals["ipympl"] / middle, "at least 2.5")
    report("median figure / floor", middle / rivals["floor"], "at most 2")
    report("interact / slowest figure", rivals["interact"] / slowest, "at least 2.5")
    denser = [double[name] / row[0] for name, row in rows.items()]
    report("double / single density, median", median(denser), "at most 1.25")
    report("double / single density, worst", max(denser), "at most 1.25")
    for column, what in [(1, "last value after a drag"), (2, "last frame after Pause")]:
        worst = max((row[column] or 0) / row[0] for row in rows.values())
        report(f"{what}, in frame times, worst", worst, "at most 2")
    report("CPU seconds of a kernel idle for 5 s", idle, "0")


def projector(bench):
    """Each lesson's first figure, in the notebook and then on a 1920 × 1080 projector."""
    ratios = []
    with running.present() as server:
        for note, (_setup, call) in openings().items():
            name = re.match(r"figures\.(\w+)", call)[1]
            with (
                bench.notebook("") as page,
                running.slides(bench.browser, server, f"{note}.ipynb") as screen,
            ):
                screen.evaluate(STOPWATCH.read_text(encoding="utf-8"))
                small, large = frame_times(show(page, name), running.show_figure(screen, name))
            print(f"{name}: notebook {small:.0f} ms, projector {large:.0f} ms")
            ratios.append(large / small)
    report("projector / notebook, median", median(ratios), "at most 1.5")
    report("projector / notebook, worst", max(ratios), "at most 1.5")


def openings():
    """Each lesson's set-up cell and first figure."""
    found = {}
    for note in sorted(lab.ROOT.glob("notes/??_*.md"))[1:11]:
        code = [cell.source for cell in build.convert(note).cells if cell.cell_type == "code"]
        found[note.stem] = code[0], next(c for c in code if re.match(r"figures\.", c))
    return found


def kernel():
    children = psutil.Process().children(recursive=True)
    return next(child for child in children if "ipykernel_launcher" in child.cmdline())


def memory(bench):
    def megabytes():
        return kernel().memory_info().rss / 1e6

    with bench.notebook("") as page:
        sizes = []
        for _run in range(110):
            figure = show(page, "sigmoid_boundary")
            sizes.append(megabytes())
        report("MB grown in 100 re-runs", sizes[-1] - sizes[9], "under 20")
        for frames in (300, 5300):
            figure.locator("input[type=range]").first.evaluate(
                """(slider, frames) => {
                    const {dataset} = document.querySelector(".logit-figure canvas");
                    return watch.wiggle(slider, (ms) => dataset.frame < frames && ms < 6e5);
                }""",
                frames,
            )
            sizes.append(megabytes())
        report("MB grown in 5,000 frames", sizes[-1] - sizes[-2], "under 20")


def first_picture(bench):
    """Each lesson's set-up cell and first figure, on a fresh kernel."""
    notebooks = {"pyplot": PYPLOT_LINE} | openings()
    times = {name: [] for name in notebooks}
    for _round in range(5):
        for name in [*notebooks, "pyplot"]:
            with bench.notebook(*notebooks[name]) as page:
                page.wait_for_timeout(1000)
                page.evaluate("watch.input = performance.now()")
                lab.command(page, "notebook:run-all-cells")
                times[name].append(page.evaluate("watch.first()"))
    print(", ".join(f"{name} {median(ms):.0f} ms" for name, ms in times.items()))
    reference = median(times.pop("pyplot"))
    ratios = [median(ms) / reference for ms in times.values()]
    report("first picture / pyplot's, median lesson", median(ratios), "at most 1.3")
    report("first picture / pyplot's, slowest lesson", max(ratios), "at most 1.3")


def report(what, value, target):
    print(f"{what}: {value:.2f} (target: {target})", flush=True)


def main():
    parts = {part.__name__: part for part in (latency, memory, first_picture, projector)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--figures", nargs="+", choices=figures.__all__, default=figures.__all__)
    options = parser.parse_args()
    compileall.compile_dir(lab.ROOT / "helpers", quiet=1)  # as an install does
    names = [name for name in options.figures if getattr(figures, name)()._session.plan.is_live]
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.jupyterlab(folder) as server,
        lab.chromium() as browser,
    ):
        for part in options.parts:
            parts[part](Bench(server, browser, folder, names))


if __name__ == "__main__":
    main()
