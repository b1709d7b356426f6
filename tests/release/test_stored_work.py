"""What people stored with a release still opens, and shows what it showed then."""

import json
from decimal import Decimal
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

from tests.release import observe


def recorded(file):
    paths = sorted(Path(__file__).parent.glob(f"*/{file}.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("record", recorded("notebooks"), ids=lambda record: record["notebook"])
def test_a_released_notebooks_code_runs(record, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for cell in record["cells"]:
        exec(cell, names)


# Iris is quasi-separated, so rounding decides where these softmax weights stop. The release itself
# shows a bias anywhere from 8.973 to 9.001, depending on the processor.
DEPEND_ON_THE_PROCESSOR = {
    ("model_comparison", "iris"): ["2.514", "21.89", "-30.56", "12.64", "8.979"]
}


def agree(then, now, record):
    """Equal to the digits that both show."""
    if then in DEPEND_ON_THE_PROCESSOR.get((record["figure"], record["data"]), []):
        return float(now) == pytest.approx(float(then), rel=0.01)
    unit = max(10.0 ** Decimal(text).as_tuple().exponent for text in (then, now))
    return abs(float(then) - float(now)) <= 0.51 * unit


def assert_shows_the_same(figure, record):
    remaining = observe.readout_numbers(figure)
    for number in record["numbers"]:
        matches = [now for now in remaining if agree(number, now, record)]
        assert matches, f"{number} has left the read-out {figure._session.readout.values}"
        remaining.remove(number if number in matches else matches[0])
    drawn = observe.point_sets(figure)
    for points in record["points"]:
        assert any(np.allclose(points, now, rtol=1e-3, atol=1e-3) for now in drawn), points
    assert observe.layer_count(figure) >= record["layers"]


SCENES = [
    [*group] for _key, group in groupby(recorded("scenes"), lambda r: (r["figure"], r["data"]))
]


@pytest.mark.slow
@pytest.mark.parametrize("records", SCENES, ids=lambda r: f"{r[0]['figure']}-{r[0]['data']}")
def test_released_scenes_show_the_same_data_and_readouts(records, tmp_path):
    path = tmp_path / "scene.json"
    path.write_text(json.dumps(records[-1]["file"]), encoding="utf-8")
    figure = observe.open_figure(records[0]["figure"], records[0]["data"], path)
    session = figure._session
    for record in records:
        if record["file"]:
            with session.changing():
                session.load(json.dumps(record["file"]).encode())
            for field, value in record["file"]["state"].items():
                assert np.asarray(getattr(session.state, field)).tolist() == value
            assert_shows_the_same(figure, record)
        if record["name"]:
            with session.changing():
                session.open(record["name"])
            assert_shows_the_same(figure, record)


def test_a_scene_on_other_points_would_be_noticed():
    record = next(r for r in recorded("scenes") if r["figure"] == "sigmoid_boundary")
    other = observe.open_figure("sigmoid_boundary", "two irises", record["name"])
    with pytest.raises(AssertionError):
        assert_shows_the_same(other, record | {"numbers": []})
