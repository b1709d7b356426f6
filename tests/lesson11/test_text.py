"""The project's conclusions hold for other splits than the one that the notebook shows."""

import numpy as np
import pandas as pd
import pytest
from helpers.notes.lesson11.figures._comparison import Comparison
from sklearn import metrics

from helpers import datasets, figures, models
from tests.figures.driver import Driver

pytestmark = pytest.mark.slow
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
    comparison = compared(table, ["baseline", "linear", "network"])
    baseline, logistic, _network = (result.scores for result in comparison.results.values())
    assert abs(logistic["accuracy"] - baseline["accuracy"]) < 0.025 and logistic["auc"] > 0.78
    close = [comparison.best, *comparison.within_noise]
    assert "linear" in close and "baseline" not in close
    light, heavy = (
        scores(table, "penalised", l2=l2)["loss"] - logistic["loss"] for l2 in (10, 100)
    )
    assert abs(light) < 0.005 and heavy > 0.015
    assert scores(split(seed, "auto")[0], "penalised")["auc"] > 0.98
    assert scores(split(seed, ["mother_age", "smoker"])[0], "linear")["auc"] < 0.66


def test_the_report():
    training, test = split()
    p, low = models.fit_logistic(training).predict_proba(test)[:, 1], test.y == "yes"
    assert (len(training.y), len(test.y), test.dropped) == (707, 234, 16)
    assert metrics.roc_auc_score(low, p) == pytest.approx(0.86, abs=0.005)
    assert metrics.confusion_matrix(low, p >= 0.1).tolist() == [[184, 32], [5, 13]]
    assert 2 * np.sqrt(0.72 * 0.28 / 18) == pytest.approx(0.21, abs=0.005)


def test_a_lower_threshold_trades_precision_for_recall():
    driver, seen = Driver(figures.model_comparison(split()[0])), []
    for level in (0.5, 0.1):
        driver.move(0, level, 0)
        seen.append(
            [float(driver.artist(name).get_text()[:-1]) for name in ("precision", "recall")]
        )
    precision_change, recall_change = np.diff(seen, axis=0)[0]
    assert precision_change < -20 and recall_change > 20
