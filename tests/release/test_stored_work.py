"""What people wrote or stored with a release still runs, and opens whole."""

import json
import sys
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

from tests.release import observe

pytestmark = pytest.mark.slow


def recorded(file):
    return [
        json.loads(line) | {"release": path.parent.name}
        for path in sorted(Path(__file__).parent.glob(f"*/{file}.jsonl"))
        for line in path.read_text("utf-8").splitlines()
    ]


def run(cells):
    names = {"__name__": "__main__"}
    for cell in cells:
        exec(cell, names)
    pyplot.close("all")


@pytest.mark.parametrize(
    "record", recorded("notebooks"), ids=lambda r: f"{r['release']}-{r['notebook']}"
)
def test_a_released_notebooks_code_runs(record, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(record["cells"])


@pytest.mark.parametrize(
    "record", recorded("examples"), ids=lambda r: f"{r['release']}-{r['page']}"
)
def test_a_released_manuals_programs_run(record, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    hours, sleep, luck = np.random.default_rng(0).normal(6, 1, (3, 40))
    result = np.where(hours + luck > 12, "pass", "fail")
    pd.DataFrame({"hours": hours, "sleep": sleep, "result": result}).to_excel("marks.xlsx")
    Path("my_exercises.py").write_text(record["cells"][0], encoding="utf-8")
    try:
        run(record["cells"][record["page"] == "own_exercises" :])
    finally:
        sys.modules.pop("my_exercises", None)


RENAMED_MODELS = [("linear", "logistic"), ("linear", "softmax"), ("penalised", "ridge")]
RENAMED_MODELS += [("penalised", "penalised_logistic"), ("penalised", "penalised_softmax")]


def shows_the_same_points(figure, record):
    drawn = observe.point_sets(figure)
    return all(
        any(np.allclose(points, now, rtol=1e-3, atol=1e-3) for now in drawn)
        for points in record["points"]
    )


def by_figure(records):
    def key(record):
        return record["figure"], record["data"] or ""

    return [[*group] for _key, group in groupby(sorted(records, key=key), key)]


@pytest.mark.parametrize(
    "records", by_figure(recorded("scenes")), ids=lambda r: f"{r[0]['figure']}-{r[0]['data']}"
)
def test_a_released_scene_file_opens_whole_on_the_same_points(records, tmp_path):
    path = tmp_path / "scene.json"
    path.write_text(json.dumps(records[-1]["file"]), encoding="utf-8")
    figure = observe.open_figure(records[0]["figure"], records[0]["data"], path)
    session = figure._session
    assert {record["name"] for record in records} - {None} <= {*figure.scenes, "winner"}
    for record in records:
        if record["file"]:
            with session.changing():
                session.load(json.dumps(record["file"]).encode())
            for field, value in record["file"]["state"].items():
                now = np.asarray(getattr(session.state, field)).tolist()
                assert now == value or (value, now) in RENAMED_MODELS
            # The comparison's points are its folds', which are not stored and may change.
            assert record["figure"] == "model_comparison" or shows_the_same_points(figure, record)


def test_a_scene_on_other_points_would_be_noticed():
    record = next(r for r in recorded("scenes") if r["figure"] == "sigmoid_boundary")
    other = observe.open_figure("sigmoid_boundary", "two irises", record["name"])
    assert not shows_the_same_points(other, record)
