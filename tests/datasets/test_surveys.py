"""Made-up answers in the layouts that survey tools export."""

import json

import numpy as np
import pandas as pd
import pytest

from helpers import set_language
from helpers.datasets import read_table, sources

ROWS = 60
HOURS = [4 + i * 5 % 7 for i in range(ROWS)]
FACULTY = ["arts", "law"] * 30
CAME = ["yes", "no", "no"] * 20
TIMES = [f"2024-03-{1 + i // 3:02} 10:{i:02}:07" for i in range(ROWS)]
AGREE = ["Agree", "Disagree", "Agree", "Neutral", "Agree"] * 12


@pytest.fixture(params=["csv", "xlsx"])
def save(request, tmp_path):
    def save(columns):
        frame, path = pd.DataFrame(columns).T, tmp_path / f"survey.{request.param}"
        write = frame.to_csv if request.param == "csv" else frame.to_excel
        write(path, header=False, index=False)
        return path

    return save


def qualtrics(tags, only=None):
    columns = [
        ("StartDate", "Start Date", TIMES),
        ("IPAddress", "IP Address", [f"192.0.2.{i}" for i in range(ROWS)]),
        ("Finished", "Finished", ["True"] * 59 + ["False"]),
        ("ResponseId", "Response ID", [f"R_{i * 7919:x}" for i in range(ROWS)]),
        ("RecipientEmail", "Recipient Email", [""] * ROWS),
        ("UserLanguage", "User Language", ["EN"] * ROWS),
        ("Q1", "Hours slept,\nlast night", HOURS),
        ("Q2", "Your faculty", FACULTY),
        ("Q3", "Did you attend?", CAME),
    ]
    return [
        [name, wording, *[json.dumps({"ImportId": name})] * tags, *cells]
        for name, wording, cells in columns
        if only is None or name in only
    ]


@pytest.mark.parametrize("tags", [0, 1])
def test_qualtrics(save, tags):
    path = save(qualtrics(tags))
    frame = pd.read_csv(path) if path.suffix == ".csv" else pd.read_excel(path, engine="openpyxl")
    for source in [path, frame]:
        table = read_table(source, target="Q3")
        assert table.feature_names == ("Finished", "Q1", "Q2 = law")
        assert (table.X[:, 1].tolist(), table.y.tolist()) == (HOURS, CAME)
        assert sum("more headings" in note for note in table.notes) == 1 + tags
    assert read_table(path, target="Did you attend?").y.tolist() == CAME
    assert sources.from_bytes(path.read_bytes()).names[-1] == "Q3"


@pytest.mark.parametrize("tags", [0, 1])
def test_a_survey_with_no_numbers(save, tags):
    assert read_table(save(qualtrics(tags, only=["Q2", "Q3"])), target="Q3").y.tolist() == CAME


@pytest.mark.parametrize("statements", [2, 20])
def test_surveymonkey(save, statements):
    path = save(
        [
            ["Respondent ID", "", *range(114000000001, 114000000001 + 7 * ROWS, 7)],
            ["Collector ID", "", *[431200987] * ROWS],
            ["Start Date", "", *TIMES],
            ["Email Address", "", *[""] * ROWS],
            ["Hours slept", "Open-Ended Response", *HOURS],
            ["Your faculty", "Response", *FACULTY],
            ["", "Other (please specify)", *[""] * 59, "music"],
            ["How do you travel?", "Bus", *["Bus", "Bus", ""] * 20],
            ["", "Bicycle", *["", "", "Bicycle"] * 20],
            *(["" if k else "Rate", f"Talk {k}", *np.roll(AGREE, k)] for k in range(statements)),
            ["Did you attend?", "Response", *CAME],
        ]
    )
    table = read_table(path, target="Did you attend?")
    assert (table.X[:, 0].tolist(), table.y.tolist()) == (HOURS, CAME)
    assert list(table.levels)[:3] == ["Your faculty", "Rate - Talk 0", "Rate - Talk 1"]
    assert sources.from_bytes(path.read_bytes()).names[-1] == "Did you attend?"
    assert len(read_table(path, target="Rate - Talk 1").y) == ROWS


def test_google_forms_has_one_row_of_headings(save):
    columns = [
        ["Timestamp", *TIMES],
        ["Rate [Talk]", "Never heard it", *AGREE[1:]],
        ["Came", *CAME],
    ]
    table = read_table(save(columns), target="Came")
    assert table.y.tolist() == CAME and list(table.levels) == ["Rate [Talk]"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_wenjuanxing(tmp_path, language):
    columns = {
        "序号": range(1, ROWS + 1),
        "提交答卷时间": TIMES,
        "所用时间": [f"{40 + i * 3}秒" for i in range(ROWS)],
        "来源": ["微信"] * ROWS,
        "来源详情": ["N/A"] * ROWS,
        "来自IP": [f"192.0.2.{i}(北京-北京)" for i in range(ROWS)],
        "1、您的性别：": ["男", "女"] * 30,
        "2、睡眠时长": [*HOURS[:58], "(空)", "(跳过)"],
        "3、是否参加": ["是", "否", "是"] * 20,
    }
    pd.DataFrame(columns).to_csv(tmp_path / "问卷.csv", index=False, encoding="gbk")
    set_language(language)
    table = read_table(tmp_path / "问卷.csv", target="3、是否参加")
    assert table.feature_names == ("1、您的性别： = 男", "2、睡眠时长")
    assert (table.X[:, 1].tolist(), table.positive) == (HOURS[:58], "是")


def test_a_row_of_units(save):
    path = save([["sleep", "h", *HOURS], ["study", "h", *HOURS[::-1]], ["came", "", *CAME]])
    assert read_table(path, target="came").X[:, 0].tolist() == HOURS


def test_a_column_with_no_name_keeps_its_letter_under_a_row_of_units(save):
    columns = [["sleep", "h", *HOURS], ["study", "h", *HOURS[::-1]], ["", "", *HOURS]]
    path = save([[""] * (ROWS + 2), *columns, ["came", "", *CAME]])
    assert read_table(path, target="came", features=["[D]"]).X[:, 0].tolist() == HOURS
