"""The project's conclusions hold for other splits than the one that the notebook shows."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers.notes.lesson11.figures._comparison import Comparison
from sklearn import metrics

from helpers import datasets, figures, models, workbench
from tests.figures.driver import Driver

pytestmark = pytest.mark.slow
TEXT = (Path(__file__).parents[2] / "notes/lesson11/en.md").read_text(encoding="utf-8")
FEATURES = ["mother_age", "smoker", "weight_gain_lb", "weeks", "sex"]


def split(seed=0, features=FEATURES):
    births = pd.read_csv(datasets.path_of("births"), index_col="record")
    test = births.groupby("low_weight").sample(frac=0.25, random_state=seed)
    parts = births.drop(test.index), test
    return [datasets.read_table(rows, target="low_weight", features=features) for rows in parts]


def compared(data, names, l2=1.0, seed=0):
    """Only these models, and no picture."""
    comparison = Comparison(data, None, l2, seed)
    comparison.candidates = {name: comparison.candidates[name] for name in names}
    list(comparison.steps())
    return comparison


def scores(data, name, **options):
    return compared(data, [name], **options).results[name].scores


@pytest.mark.parametrize("seed", range(6))
def test_the_conclusions_on_any_split(seed):
    table = split(seed)[0]
    comparison = compared(table, ["baseline", "logistic", "network"])
    baseline, logistic, _network = (result.scores for result in comparison.results.values())
    assert abs(logistic["accuracy"] - baseline["accuracy"]) < 0.025 and logistic["auc"] > 0.78
    close = [comparison.best, *comparison.within_noise]
    assert "logistic" in close and "baseline" not in close
    light, heavy = (
        scores(table, "penalised_logistic", l2=l2)["loss"] - logistic["loss"] for l2 in (10, 100)
    )
    p = models.fit_logistic(table).predict_proba(table)[:, 1]
    for low, high in [(0, 0.05), (0.05, 0.2), (0.2, 1)]:
        band = (low < p) & (p <= high)
        assert p[band].mean() == pytest.approx(np.mean(table.y[band] == "yes"), abs=0.06)
    assert abs(light) < 0.005 and heavy > 0.015
    assert scores(split(seed, "auto")[0], "penalised_logistic")["auc"] > 0.98
    assert scores(split(seed, ["mother_age", "smoker"])[0], "logistic")["auc"] < 0.66


def test_the_report():
    training, test = split()
    p, low = models.fit_logistic(training).predict_proba(test)[:, 1], test.y == "yes"
    assert (len(training.y), len(test.y), test.dropped) == (707, 234, 16)
    assert metrics.roc_auc_score(low, p) == pytest.approx(0.86, abs=0.005)
    assert metrics.confusion_matrix(low, p >= 0.1).tolist() == [[184, 32], [5, 13]]
    by_rule = test.X[:, test.feature_names.index("weeks")] < 37
    assert 9 * np.sum(low & ~by_rule) + np.sum(by_rule & ~low) == 78
    assert "before 37 weeks costs 78" in TEXT
    assert 2 * np.sqrt(0.72 * 0.28 / 18) == pytest.approx(0.21, abs=0.005)


@pytest.mark.parametrize(
    ("kind", "score", "least"),
    [("two", "auc", 0.8), ("three", "accuracy", 0.6), ("number", "r2", 0.6)],
)
def test_the_second_part_runs_as_it_stands_on_any_target(kind, score, least, tmp_path, capsys):
    x, noise = np.random.default_rng(0).normal(size=(2, 160))
    y = 2 * x + noise
    targets = {
        "two": np.where(y < -2, "low", "normal"),
        "three": np.digitize(y, [-1, 1]),
        "number": y,
    }
    pd.DataFrame({"x": x, "species": targets[kind]}).to_csv(tmp_path / "mine.csv", index=False)
    *cells, _menus = re.findall(r"```python\n(.*?)```", TEXT.partition("## Part 2")[2], re.DOTALL)
    code = "".join(cells).replace('datasets.path_of("penguins")', "path")
    exec(
        code,
        {
            "datasets": datasets,
            "figures": figures,
            "workbench": workbench,
            "path": tmp_path / "mine.csv",
        },
    )
    printed = capsys.readouterr().out
    assert float(re.findall(rf"{score}: (.+)", printed)[-1]) > least
    assert ("positive class: low" in printed) == (kind == "two")


def test_a_lower_threshold_trades_precision_for_recall():
    driver, seen = Driver(figures.model_comparison(split()[0])), []
    for level in (0.5, 0.1):
        driver.move(0, level, 0)
        seen.append(
            [float(driver.artist(name).get_text()[:-1]) for name in ("precision", "recall")]
        )
    precision_change, recall_change = np.diff(seen, axis=0)[0]
    assert precision_change < -20 and recall_change > 20
