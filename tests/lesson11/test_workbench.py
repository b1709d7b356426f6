"""The workbench, driven by the messages that its page sends."""

import base64
import gc
import subprocess
import sys
import weakref
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from helpers.notes.lesson11.workbench import panel
from ipywidgets.widgets.widget import _instances as open_widgets

from helpers import workbench
from helpers.live import cells

pytestmark = pytest.mark.slow  # every change fits all the models and draws them

ROWS = "".join(f"{2 * i},{i * 7 % 5},n{i},{'<i>' if i % 3 else '_$c$'}\n" for i in range(24))
TABLE = "<b>,$x$,name,a_b\n" + ROWS


class Page:
    def __init__(self, monkeypatch):
        self.sent, self.outputs = [], []
        monkeypatch.setattr(panel.Menus, "send", lambda _menus, reply: self.sent.append(reply))
        monkeypatch.setattr(panel, "display", self.display)
        show = panel.Panel.display
        monkeypatch.setattr(panel.Panel, "display", lambda p: show(setattr(self, "panel", p) or p))

    def display(self, bundle, **_options):
        self.outputs.append(dict(bundle))
        output = self.outputs[-1]
        return SimpleNamespace(update=lambda new, **_options: output.clear() or output.update(new))

    def open(self, path=None):
        self.outputs.clear()
        workbench.show(path)
        return self.panel.menus.opening

    def ask(self, content=b"", **event):
        """Carries on, as the page does, until the work is done."""
        status = self.ask_once(event)
        while progress := status["progress"]:
            if (start := progress.get("wanted")) is None:
                status = self.ask_once({"type": "step"})
            else:
                piece = base64.b64encode(content[start : start + 100])
                status = self.ask_once({"type": "piece", "start": start, "content": piece})
        return status

    def ask_once(self, *events):
        self.panel._receive(None, {"view": "", "serial": len(self.sent), "events": events}, [])
        assert self.sent[-1]["serial"] == len(self.sent) - 1
        return self.sent[-1]["status"]

    def upload(self, content, name="mine.csv"):
        return self.ask(content, type="upload", name=name, size=len(content))

    def choose(self, **choices):
        return self.ask(type="choose", choices=choices)

    @property
    def session(self):
        return self.panel.figure.session


@pytest.fixture
def page(monkeypatch):
    page = Page(monkeypatch)
    page.open()
    yield page
    page.panel.close()


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, helpers; helpers.workbench.show; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"matplotlib", "ipywidgets", "pandas", "scipy"} & set(loaded.stdout.split())


def test_it_opens_on_the_penguins_with_a_still_picture_and_a_table(page):
    status = page.panel.status
    assert (status["target"], status["features"]) == (
        "species",
        ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"],
    )
    assert [list(output) for output in page.outputs] == [
        ["image/png", "text/plain"],
        ["text/html", "text/plain"],
        [panel.WIDGET_VIEW],
        ["text/html", "text/plain"],
    ]


def test_a_new_file_replaces_the_name_and_the_results_at_once(page):
    status = page.ask_once({"type": "upload", "name": "new.csv", "size": len(TABLE)})
    assert (status["file"], status["columns"], page.panel.figure) == ("new.csv", [], None)
    assert page.outputs[0] == page.outputs[3] == panel.NOTHING
    assert page.ask_once()["progress"]["wanted"] == 0  # a lost piece is asked for again
    assert page.ask(TABLE.encode(), type="step")["error"] == ""
    assert "$x$" in page.outputs[3]["text/plain"]


def test_the_grouping_column_and_the_positive_class_can_be_chosen(page):
    rows = [f"{i // 2},{'pqrst'[i % 5]},{i * 7 % 11}.5,{'ab'[i % 3 > 0]}" for i in range(40)]
    status = page.upload("\n".join(["patient_id,school,x,y", *rows]).encode())
    assert status["groups"] == ["patient_id", "school"] and "patient_id" in page.session.plan.note
    assert "odds of a against b" in page.outputs[3]["text/plain"]
    with page.session.changing():
        page.session.state.positive = 1
    assert "odds of b against a" in page.outputs[3]["text/plain"]
    page.choose(group="=school")
    assert "“school” stay" in page.session.plan.note
    assert "odds of b against a" in page.outputs[3]["text/plain"]
    page.choose(group="none")
    assert "stay in one fold" not in page.session.plan.note


def test_an_upload_keeps_its_names(page):
    status = page.upload(TABLE.encode())
    assert (status["file"], status["columns"]) == ("mine.csv", ["<b>", "$x$", "name", "a_b"])
    assert {"weight of <b>", "weight of $x$"} <= set(page.session.readout.values)
    picture = page.session.plan.figure
    assert picture.axes[0].get_ylabel() == "$x$"
    assert not picture.axes[0].yaxis.label.get_parse_math()
    assert {"<i>", "_$c$"} <= {text.get_text() for text in picture.legends[0].get_texts()}


def test_the_first_guess_passes_over_serial_numbers_and_remarks(page):
    rows = [
        f"{2024001 + i},{i * 7 % 11},{i % 5},{'是否'[i % 2]},{'补考' * (i == 3)}" for i in range(24)
    ]
    status = page.upload("\n".join(["学号,时长,睡眠,及格,备注", *rows, "合计,1,1,,"]).encode("gbk"))
    assert (status["target"], status["features"], status["error"]) == ("及格", ["时长", "睡眠"], "")
    status = page.upload(("x,y\n" + "".join(f"{i},{i * i}\n" for i in range(24))).encode())
    assert (status["features"], status["error"]) == (["x"], "")
    assert "“x” looks like an identifier" in status["summary"]


def test_it_starts_from_numbers_and_categories_and_says_what_it_left_out(page):
    rows = [f"{i * 37 % 101},{i % 7},{'ab'[i % 2]},{i % 5}.5" for i in range(24)]
    status = page.upload("\n".join(["Student ID,hours,group,mark", *rows]).encode())
    assert status["features"] == status["suitable"] == ["hours", "group"]
    assert "“Student ID” was left out" in status["summary"] and "group = b" in status["summary"]
    summary = page.choose(features=["Student ID", "hours"])["summary"]
    assert "Warning: “Student ID”" in summary and "left out" not in summary


def test_messages_name_the_menus(page):
    for content, menu in [(b"x;y\n1,234;2", "decimal"), (b"\0\1\2\xff", "encoding")]:
        error = page.upload(content)["error"]
        assert f"“{menu}” menu" in error and "=" not in error
    error = page.upload("".join(f"{i % 7}.5 {i % 3}.5\n" for i in range(12)).encode())["error"]
    assert "“no header”" in error and "=" not in error
    status = page.choose(header="none")
    assert (status["target"], status["features"], status["error"]) == ("B", ["A"], "")


def test_a_sheet_with_no_table_keeps_the_sheet_menu(page, tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Read me": ["first"]}).to_excel(book, sheet_name="cover", index=False)
        pd.DataFrame({"x": [1, 5, 2] * 4, "y": np.arange(12) / 2}).to_excel(book, sheet_name="data")
    assert page.ask(type="path", path=str(tmp_path / "book.xlsx"))["sheet"] == "data"
    status = page.choose(sheet="cover")
    assert (status["sheets"], status["sheet"]) == (["cover", "data"], "cover")
    assert "Only one column" in status["error"] and "comma" not in status["error"]
    assert page.choose(sheet="data")["target"] == "y" and page.panel.figure


def test_an_interrupt_stops_the_work(page, monkeypatch):
    def interrupt(*_arguments, **_options):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("helpers.models.fit_linear", interrupt)
        status = page.choose(target="body_mass_g")
    assert status["error"].startswith("Stopped") and page.panel.figure is None
    assert page.choose(target="body_mass_g")["error"] == ""


def test_stop_acts_between_fits_and_keeps_the_new_choices(page, monkeypatch):
    monkeypatch.setattr(panel, "SLICE_SECONDS", 0)
    assert page.ask_once({"type": "choose", "choices": {"target": "body_mass_g"}})["progress"]
    assert page.ask_once({"type": "step"})["progress"]["share"] == 1 / 20
    assert page.ask_once()["progress"]["share"] == 1 / 20  # asking again does no work
    status = page.ask_once({"type": "stop"})
    assert status["error"].startswith("Stopped") and status["target"] == "body_mass_g"
    assert page.panel.figure is None and page.ask(type="stop") == page.ask(type="step") == status
    assert page.ask(type="split")["error"] == "" and "training R²" in page.session.readout.values


def test_a_slow_opening_is_left_for_the_page_to_finish(page, monkeypatch, tmp_path):
    monkeypatch.setattr(panel, "OPENING_SECONDS", 0)
    (tmp_path / "slow.csv").write_text(TABLE, encoding="utf-8")
    page.panel.close()
    assert page.open(tmp_path / "slow.csv")["progress"] and page.panel.figure is None
    assert page.ask(type="step")["summary"] and page.panel.figure


def test_a_new_split_highlights_the_new_winner(page):
    noise = np.random.default_rng(4).normal(size=(24, 2))
    page.upload(pd.DataFrame(noise, columns=["x", "y"]).to_csv(index=False).encode())
    with page.session.changing():
        page.session.open("best")
    shown = set()
    for _split in range(4):
        page.ask(type="split")
        assert page.session.state == page.session.plan.scenes["best"].state
        shown.add(page.session.state.model)
    assert len(shown) > 1


def test_every_encoding_on_the_menu_reads_its_own_files(page):
    for encoding in map(str.lower, page.panel.menus.parts["encodings"]):
        name = "𬎆°" if encoding == "gb18030" else "t°"
        rows = "".join(f"{i % 7}.5,{i % 5}.5\n" for i in range(12))  # a regression is quick to fit
        page.upload(f"x,{name}\n{rows}".encode(encoding))
        assert page.choose(encoding=encoding)["target"] == name


def test_the_menus(page):
    page.session.state.model, before = "penalised_softmax", page.session.readout
    page.ask(type="split")
    assert page.session.state.model == "penalised_softmax" and page.session.readout != before
    automatic = page.choose(target="body_mass_g")["features"]
    assert automatic == ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "species"]
    assert "weight of species = Gentoo" in page.session.readout.values
    page.choose(features=["bill_length_mm", "bill_depth_mm"])
    assert page.choose(target="bill_depth_mm")["features"] == ["bill_length_mm"]
    assert "training R²" in page.session.readout.values
    page.choose(features=["body_mass_g"])
    assert "weight of body_mass_g" in page.session.readout.values


def test_errors_show_in_place_and_the_workbench_lives_on(page, tmp_path):
    mistakes = {
        "A feature is needed": lambda: page.choose(features=[]),
        "numeric target": lambda: page.choose(task="regression"),
        "is empty": lambda: page.upload(b""),
        "damaged": lambda: page.upload(b"PK\x03\x04 cut short"),
        "50 MB": lambda: page.ask(type="upload", name="huge.csv", size=10**9),
        "There is no file": lambda: page.ask(type="path", path=str(tmp_path / "nothing.csv")),
    }
    for message, mistake in mistakes.items():
        assert page.upload(TABLE.encode())["error"] == "" and page.panel.figure
        assert message in mistake()["error"]
        assert page.panel.box.children == (page.panel.menus,)


def test_encoding_decimal_and_sheet_can_be_settled(page, tmp_path):
    text = "x;身高\n" + "".join(f"{i},500;{i * i}\n" for i in range(1, 20))
    assert "could mean" in page.upload(text.encode("gbk"))["error"]
    assert page.choose(decimal=",")["error"] == ""
    assert "cannot be read" in page.choose(encoding="utf-8")["error"]
    assert page.choose(encoding="gbk")["target"] == "身高" and page.panel.figure

    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name in ["old", "new"]:
            pd.DataFrame({"x": range(12), name: range(12)}).to_excel(book, sheet_name=name)
    status = page.ask(type="path", path=f' "{tmp_path / "book.xlsx"}" ')
    assert (status["target"], status["features"]) == ("old", ["x"])
    assert page.choose(sheet="new")["target"] == "new"


def test_a_wrong_path_opens_a_workbench_that_says_so(page, tmp_path):
    page.panel.close()
    assert "There is no file" in page.open(tmp_path / "nothing.csv")["error"]
    assert page.upload(TABLE.encode())["error"] == ""


def test_changes_and_re_runs_leak_nothing(page, monkeypatch):
    count, picture = len(open_widgets), weakref.ref(page.session.plan.figure)
    page.ask(type="split")
    gc.collect()
    assert len(open_widgets) == count and picture() is None

    page.panel.close()
    monkeypatch.setattr(cells, "current_run", lambda: ("this cell", "first run"))
    page.open()
    picture = weakref.ref(page.session.plan.figure)
    monkeypatch.setattr(cells, "current_run", lambda: ("this cell", "second run"))
    page.open()
    gc.collect()
    assert len(open_widgets) == count and picture() is None
