"""Groups, the positive class, the test set and the fitted table, as a student meets them."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn import metrics, model_selection
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from helpers import datasets, figures, workbench
from tests.figures.driver import Driver

pytestmark = pytest.mark.slow


def patients(seed=0, count=30):
    """Eight similar rows for each patient, whose label is a coin toss."""
    rng, who = np.random.default_rng(seed), np.repeat(np.arange(count), 8)
    X = rng.normal(size=(count, 6))[who] + rng.normal(0, 0.05, (len(who), 6))
    frame = pd.DataFrame(X, columns=list("abcdef"))
    frame = frame.assign(patient_id=who, state=rng.choice(["ill", "well"], count)[who])
    return datasets.read_table(frame, target="state"), who


def labelled(rare, common):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2))
    return X, np.where(2 * X[:, 0] + rng.logistic(size=200) > 2, rare, common)


def numbers(row):
    texts = [row[1], *row[2].strip("[]").split(", ")]
    return [float(text.replace("−", "-")) for text in texts]


def test_a_patient_is_not_recognised_across_folds():
    table, who = patients()
    grouped = figures.model_comparison(table)
    assert "“patient_id” stay in one fold" in Driver(grouped).plan.note
    assert "too narrow" in grouped.table.bundle()["text/plain"]
    assert max(scores["auc"] for scores in grouped.scores.values()) < 0.75
    assert figures.model_comparison(table, group=False).scores["network"]["auc"] > 0.95
    theirs = [
        model_selection.cross_val_score(
            QuadraticDiscriminantAnalysis(),
            table.X,
            table.y,
            groups=who,
            cv=model_selection.StratifiedGroupKFold(4, shuffle=True, random_state=seed),
            scoring="roc_auc",
        ).mean()
        for seed in range(20)
    ]
    assert abs(grouped.scores["qda"]["auc"] - np.mean(theirs)) < 3 * np.std(theirs)


def test_the_test_set_shares_no_patient_and_ignores_the_choice_of_features():
    table, _who = patients()
    training, test = workbench.split(table)
    assert not set(training.groups["patient_id"]) & set(test.groups["patient_id"])
    assert len(test.y) + len(training.y) == 240 and 56 <= len(test.y) <= 64
    fewer = workbench.split(table, features=["b"])[1]
    assert np.array_equal(fewer.X, test.X[:, [1]]) and fewer.group_by == "patient_id"
    with pytest.raises(ValueError, match="a, b, c"):
        workbench.split(table, features=["z"])


def test_the_training_rows_remember_the_column_that_grouped_the_split():
    rng = np.random.default_rng(0)
    frame = {"state": np.arange(96) // 8, "x": rng.normal(size=96), "y": rng.integers(2, size=96)}
    table = datasets.read_table(pd.DataFrame(frame), target="y")
    training, _test = workbench.split(table, features=["x"], group="state")
    assert table.group_by is None and training.group_by == "state"


def test_a_table_cut_with_replace_keeps_its_groups():
    table, _who = patients()
    rows = np.arange(240) % 4 > 0
    figure = figures.model_comparison(replace(table, X=table.X[rows], y=table.y[rows]))
    assert "“patient_id” stay in one fold" in Driver(figure).plan.note


@pytest.mark.parametrize(
    ("rare", "common", "positive"),
    [("fraud", "honest", "fraud"), ("阴性", "阳性", "阳性"), ("no", "Yes", "Yes"), (0, 1, 1)],
)
def test_the_positive_class_is_named_and_counted(rare, common, positive):
    X, y = labelled(rare, common)
    driver = Driver(figures.model_comparison((X, y)))
    assert driver.figure.positive == positive and f"“{positive}” is the positive" in driver.verdict
    k = sorted([rare, common]).index(positive)
    found = int(driver.artist(f"true {k}, predicted {k}").get_text())
    assert driver.artist("recall").get_text() == f"{found / np.sum(y == positive):.1%}"
    assert (driver.number("weight of x1") > 0) == (positive == rare)


def test_the_menu_does_what_the_argument_does():
    data = labelled("fraud", "honest")
    by_menu = Driver(figures.model_comparison(data))
    ((heading, fraud),) = by_menu.figure.table.parts()
    assert heading == "odds of fraud against honest" and numbers(fraud[0])[0] > 1
    by_menu.set("positive", 1)
    by_name = Driver(figures.model_comparison(data, positive="honest"))
    assert by_menu.readout == by_name.readout and by_menu.verdict == by_name.verdict
    assert by_menu.figure.table.bundle() == by_name.figure.table.bundle()
    honest = by_menu.figure.table.parts()[0][1]
    assert 1 / np.array(numbers(honest[0]))[[0, 2, 1]] == pytest.approx(numbers(fraud[0]), 0.01)


def test_test_scores_are_those_of_the_positive_class():
    X, y = labelled("low", "normal")
    training, test = workbench.split(datasets.Table(X, y, ("a", "b"), "y"))
    figure = figures.model_comparison(training)
    p, is_low = figure.fits["lda"].predict_proba(test)[:, 0], test.y == "low"
    assert figure.test_scores("lda", test, 0.2) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(is_low, p >= 0.2),
            "auc": metrics.roc_auc_score(is_low, p),
            "loss": metrics.log_loss(is_low, p),
            "recall": metrics.recall_score(is_low, p >= 0.2),
            "precision": metrics.precision_score(is_low, p >= 0.2),
        }
    )


@pytest.mark.parametrize(
    ("data", "now"),
    [("penguins", "penalised_softmax"), ("challenger", "penalised_logistic"), ("galton", "ridge")],
)
def test_old_scene_files_and_names_open(data, now, tmp_path):
    table, path = datasets.load(data), tmp_path / "scene.json"
    driver = Driver(figures.model_comparison(table, "winner"))
    loss = "error" if now == "ridge" else "loss"
    assert driver.state.model == min(driver.figure.scores.items(), key=lambda s: s[1][loss])[0]
    old = {"state": {"model": "penalised", "weights_of": 0, "page": 0}}
    path.write_text(json.dumps(json.loads(driver.session.scene_file()) | old), encoding="utf-8")
    driver.session.load(path.read_bytes())
    assert (driver.state.model, driver.state.positive) == (now, 1)


@pytest.mark.parametrize("rare", ["A rare answer", "Zero opinion"])  # the reference, and not
def test_a_rare_level_is_named_and_the_others_are_reported(rare):
    X, y = labelled("yes", "no")
    question = "How far do you agree that <b>$x$ 龘</b> was taught well?"
    answers = [rare, *np.tile(["Agree", "Strongly disagree"], 100)[1:]]
    frame = pd.DataFrame({"x": X[:, 0], question: answers, "y": y})
    table = figures.model_comparison(datasets.read_table(frame, target="y")).table
    rows = {row[0]: row for row in table.parts()[0][1]}
    assert rows[f"{question} = {rare}"][2] == "separated"
    assert f"“{question} = {rare}” (rows: 1)" in table.bundle()["text/plain"]
    assert "<b>$" not in table.bundle()["text/html"] and "$x" not in table.bundle()["text/html"]
    rest = np.column_stack([X[:, 0], np.array(answers) == "Strongly disagree", np.ones(200)])[1:]
    fit = sm.Logit(y[1:] == "yes", rest).fit(disp=False)
    for j, name in enumerate(["x", f"{question} = Strongly disagree"]):
        assert numbers(rows[name]) == pytest.approx(
            np.exp([fit.params[j], *fit.conf_int()[j]]), 6e-3
        )


def test_each_of_several_classes_is_compared_with_the_commonest():
    rng = np.random.default_rng(0)
    y = rng.choice(3, 300, p=[0.2, 0.5, 0.3])
    X = rng.normal(size=(300, 2)) + 0.5 * y[:, None]
    parts = figures.model_comparison((X, np.array(list("abc"))[y])).table.parts()
    assert [heading for heading, _rows in parts] == ["odds of a against b", "odds of c against b"]
    fit = sm.MNLogit(np.array([1, 0, 2])[y], sm.add_constant(X, prepend=False)).fit(disp=False)
    for k, (_heading, rows) in enumerate(parts):
        expected = np.exp([fit.params[1, k], *fit.conf_int()[k, 1]])
        assert numbers(rows[1]) == pytest.approx(expected, 6e-3)
