from statistics import NormalDist

import numpy as np
import pytest
from scipy.special import expit

from helpers import datasets, figures, models
from tests.figures.driver import Driver


@pytest.mark.slow
def test_boundary_map_and_readout_follow_the_model():
    driver = Driver(figures.sigmoid_boundary())
    shade = driver.plan.figure.axes[0].images[0]
    for _event in driver.sweep():
        w, b = driver.state.w, driver.state.b
        z = w @ driver.state.probe + b
        assert driver.number("probe's score z") == pytest.approx(z, abs=0.006)
        assert driver.number("probability") == pytest.approx(expit(z), abs=0.0006)
        assert driver.line("decision boundary") @ w + b == pytest.approx(0, abs=1e-9)
        assert np.allclose(shade.values, expit(shade.points @ w + b))
        wrong = np.sum(driver.line("Adelie") @ w + b >= 0)
        wrong += np.sum(driver.line("Chinstrap") @ w + b < 0)
        assert driver.readout["on the wrong side"] == f"{wrong} of 219"


def test_the_boundary_goes_where_it_is_dragged_and_turns_about_that_point():
    driver = Driver(figures.sigmoid_boundary())
    driver.move(1, 1.0, -0.5)
    driver.move(0, 2.0, -1.0)
    assert driver.state.foot == pytest.approx([1.0, -0.5])
    assert driver.state.w == pytest.approx([2.0, -1.0])


def test_scaling_the_weights_keeps_the_distance_and_changes_the_probability():
    timid, bold = (Driver(figures.sigmoid_boundary(scene=name)) for name in ("timid", "bold"))
    assert timid.readout["distance z/‖w‖"] == bold.readout["distance z/‖w‖"]
    assert bold.number("probability") - timid.number("probability") > 0.1
    assert int(bold.readout["on the wrong side"].split()[0]) < 12


def test_zero_weights_are_explained():
    driver = Driver(figures.sigmoid_boundary())
    driver.set("w1", 0)
    driver.set("w2", 0)
    assert "no boundary" in driver.verdict and len(driver.line("decision boundary")) == 0


def test_own_data_in_any_units():
    X = np.random.default_rng(0).normal(size=(3000, 3)) * [5000, 0.001, 1]
    y = np.where(X[:, 0] / 5000 + X[:, 1] * 1000 > 0, "$yes$", "_no")
    driver = Driver(figures.sigmoid_boundary((X, y), "fitted"))
    assert int(driver.readout["on the wrong side"].split()[0]) < 30
    assert len(driver.line("$yes$")) + len(driver.line("_no")) == 1000
    assert "1000 of the 3000" in driver.plan.note
    assert [t.get_text() for t in driver.plan.figure.legends[0].texts][:2] == ["$yes$", "_no"]


@pytest.mark.parametrize("far", [999, 99_999])
def test_one_far_correct_point_does_not_spoil_the_good_line(far):
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal(size=(60, 2)) + 2 * y[:, None]
    X[1, 0] = far
    fit = models.fit_logistic(X, y)
    driver = Driver(figures.sigmoid_boundary((X, y), "fitted"))
    wrong = int(driver.readout["on the wrong side"].split()[0])
    assert wrong <= np.sum((X @ fit.w + fit.b >= 0) != y) + 1


def test_neither_class_hides_the_other_on_the_sigmoid():
    below, above = Driver(figures.sigmoid_boundary()).artists("on the sigmoid")
    gap = above.get_transform().transform((0, 0.5)) - below.get_transform().transform((0, 0.5))
    assert gap[0] == 0 and gap[1] > 2 * above.get_markersize()


@pytest.mark.slow
def test_threshold_counts_match_the_normal_distribution():
    driver = Driver(figures.threshold_costs())
    for _event in driver.sweep():
        t, price = driver.state.threshold, driver.state.miss_cost
        cut = np.log(t / (1 - t)) / 2
        misses, alarms = driver.number("false negatives"), driver.number("false positives")
        assert misses / 10_000 == pytest.approx(NormalDist(1).cdf(cut), abs=0.015)
        assert alarms / 10_000 == pytest.approx(1 - NormalDist(-1).cdf(cut), abs=0.015)
        drawn = np.interp(t, *driver.line("cost").T)
        assert drawn == pytest.approx((price * misses + alarms) / 20_000)
        marker = driver.artist("this threshold")
        assert marker.get_xydata()[0] == pytest.approx([t, min(drawn, 2)])
        assert (marker.get_marker() == "^") == (drawn > 2)
        assert driver.line("cheapest in theory")[0, 0] == pytest.approx(1 / (1 + price))


def test_the_solid_bars_are_the_mistakes_at_the_dragged_threshold():
    driver = Driver(figures.threshold_costs())
    driver.move(0, -np.log(9), 0)
    assert driver.state.threshold == 0.1 and driver.number("boundary at z") == -2.2
    for bars, name in [("healthy (y = 0)", "false positives"), ("ill (y = 1)", "false negatives")]:
        heights, edges, _baseline = driver.artist(bars).get_data()
        assert abs(heights) @ np.diff(edges) / 0.4 == pytest.approx(driver.number(name), rel=0.03)


def test_the_search_hides_the_answer_and_ends_where_the_lesson_says():
    driver = Driver(figures.threshold_costs("search"))
    assert not any(driver.artist(name).get_visible() for name in ["cost", "cheapest in theory"])
    thresholds, costs = driver.line("cost").T
    assert thresholds[costs.argmin()] == pytest.approx(0.12)
    assert np.interp(0.1, thresholds, costs) < costs.min() + 0.005


def test_own_data_is_scored_on_rows_that_the_fit_has_not_seen():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 80)), np.where(np.arange(200) < 20, "rare", "common")
    driver = Driver(figures.threshold_costs(data=(X, y)))
    assert driver.number("true positives") + driver.number("false negatives") == 20
    assert driver.number("recall") <= 25  # on its own rows, a fit to this noise finds nearly all
    assert "“rare” is the positive class" in driver.plan.note


@pytest.mark.slow
def test_a_rare_class_in_a_real_table_is_found_by_a_low_threshold():
    features = ["mother_age", "smoker", "weeks", "visits"]
    table = datasets.read_table(datasets.path_of("births"), target="low_weight", features=features)
    driver = Driver(figures.threshold_costs(data=table))
    recall, cost = driver.number("recall"), driver.number("total cost")
    driver.set("threshold", 0.1)
    assert driver.number("recall") > recall + 20 and driver.number("total cost") < cost
    for _event in driver.sweep(paint=True):
        drawn = np.interp(driver.state.threshold, *driver.line("cost").T)
        assert drawn == pytest.approx(driver.number("cost per case"), abs=6e-4)


@pytest.mark.parametrize(
    ("y", "cause"),
    [([0, 0, 0, 1], "“1” has only one"), ([0, 1, 2, 2], "at most 2"), ([1] * 4, "only one")],
)
def test_unsuitable_classes_are_refused(y, cause):
    with pytest.raises(ValueError, match=cause):
        figures.threshold_costs(data=(np.arange(4.0), y))


@pytest.mark.slow
def test_the_roc_figure_matches_the_normal_distribution():
    driver = Driver(figures.roc_curve())
    for _event in driver.sweep():
        cut, gap, share = driver.state.cut, driver.state.gap, driver.state.ill / 10_000
        rates = [1 - NormalDist(mean, 2).cdf(cut) for mean in (-gap / 2, gap / 2)]
        assert driver.line("this threshold")[0] == pytest.approx(rates, abs=0.006)
        assert driver.number("recall") == pytest.approx(100 * rates[1], abs=0.6)
        accuracy = share * rates[1] + (1 - share) * (1 - rates[0])
        assert driver.number("accuracy") == pytest.approx(100 * accuracy, abs=0.1)
        assert np.abs(driver.line("ROC curve") - rates).max(axis=1).min() < 0.01
        if driver.state.curve:
            assert driver.number("AUC") == pytest.approx(NormalDist().cdf(gap / 8**0.5), abs=0.006)


def test_a_rare_illness_keeps_the_recall_and_ruins_the_precision():
    driver = Driver(figures.roc_curve("counts"))
    assert [driver.number("precision"), driver.number("recall")] == [84.1, 84.1]
    driver.set("ill", 100)
    assert [driver.number("precision"), driver.number("recall")] == [5.1, 84.0]


def test_the_histogram_takes_the_room_until_the_curve_is_shown():
    driver = Driver(figures.roc_curve("histogram"))
    cases, roc = driver.plan.figure.axes
    assert not roc.get_visible() and cases.get_position().x1 > 0.9
    driver.set("curve", True)
    assert roc.get_visible() and cases.get_position().x1 < roc.get_position().x0
